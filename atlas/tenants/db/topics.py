"""What a write announces. It is read off the statement itself, so no writer has to remember."""

import time
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from atlas.domain.delivery import Delivery, Urgency
from atlas.domain.status import TenantState
from atlas.tenants.db.tables.announcements import announcement_recipients
from atlas.tenants.db.tables.attachments import attachments, imports
from atlas.tenants.db.tables.billing import billing_events, subscriptions
from atlas.tenants.db.tables.core import alerts, messages, outbox, releases, routes, tenants
from atlas.tenants.db.tables.deferred_updates import deferred_updates
from atlas.tenants.db.tables.fills import fed_positions


class Topic(StrEnum):
    ALERTS = "alerts"
    ANNOUNCEMENTS = "announcements"
    ATTACHMENTS = "attachments"
    AWAITING_REPLY = "awaiting_reply"
    BILLING_CHORES = "billing_chores"
    BILLING_REVIEWS = "billing_reviews"
    CHECKPOINTS = "checkpoints"
    CONVERSATION = "conversation"
    DEFERRED_UPDATES = "deferred_updates"
    EXPORTS = "exports"
    HOLD_ENDED = "hold_ended"
    OUTBOX = "outbox"
    RELEASES = "releases"
    STRIPE_EVENTS = "stripe_events"
    UNSCREENED = "unscreened"
    WAKE_FLAGS = "wake_flags"
    WAYS_IN = "ways_in"
    WIPES = "wipes"
    # No write announces this one.
    SWEEP = "sweep"
    # Other processes are not told of this one.
    ANY_WRITE = "any_write"


def _anything(_: object) -> bool:
    return True


def _is_set(value: object) -> bool:
    return value is not None


# The column that says when each row of a queue is due, in real time.
QUEUES: Mapping[Topic, sa.Column[float]] = {
    Topic.ANNOUNCEMENTS: announcement_recipients.c.due,
    Topic.BILLING_CHORES: subscriptions.c.chores_due,
    Topic.BILLING_REVIEWS: subscriptions.c.review_due,
    Topic.CHECKPOINTS: tenants.c.checkpoint_due,
    Topic.DEFERRED_UPDATES: deferred_updates.c.not_before,
    Topic.EXPORTS: tenants.c.export_due,
    Topic.STRIPE_EVENTS: billing_events.c.due,
    Topic.WAKE_FLAGS: tenants.c.wake_due,
}
# Any insert, update or delete.
_TABLES = {
    alerts: (Topic.ALERTS,),
    attachments: (Topic.ATTACHMENTS,),
    # The chat page shows the day's tally.
    fed_positions: (Topic.CONVERSATION,),
    imports: (Topic.CONVERSATION,),
    messages: (Topic.CONVERSATION,),
    releases: (Topic.RELEASES,),
    routes: (Topic.CONVERSATION, Topic.WAYS_IN),
}
# An insert or update that gives the column such a value.
_VALUES: list[tuple[sa.Column[Any], Callable[[Any], bool], Topic]] = [
    *((column, _is_set, topic) for topic, column in QUEUES.items() if topic is not Topic.WAKE_FLAGS),
    # Intake's flag is only a fallback for its own signal, and the sweep finds it before it is due.
    (tenants.c.wake_due, lambda due: due is not None and due <= time.time(), Topic.WAKE_FLAGS),
    (tenants.c.waiting_since, _is_set, Topic.AWAITING_REPLY),
    (tenants.c.waiting_since, _anything, Topic.CONVERSATION),
    (tenants.c.unscreened_from, _is_set, Topic.UNSCREENED),
    (tenants.c.day, _anything, Topic.CONVERSATION),
    (tenants.c.epoch, _anything, Topic.CONVERSATION),
    (tenants.c.relinked_at, _anything, Topic.CONVERSATION),
    (tenants.c.bot, _anything, Topic.WAYS_IN),
    (tenants.c.hold_since, lambda since: since is None, Topic.HOLD_ENDED),
    (tenants.c.state, lambda state: state == TenantState.WIPED, Topic.WIPES),
    (outbox.c.delivery, lambda delivery: delivery == Delivery.QUEUED, Topic.OUTBOX),
    (outbox.c.not_before, lambda moment: moment > 0, Topic.OUTBOX),
    (outbox.c.urgency, lambda urgency: urgency == Urgency.CRISIS, Topic.ALERTS),
    (outbox.c.shown_at, _is_set, Topic.ALERTS),
]
_VALUES_IN = {
    table: [(of.name, test, topic) for of, test, topic in _VALUES if of.table is table]
    for table in {of.table for of, _, _ in _VALUES}
}


def topics_of(table: sa.Table, values: Mapping[str, object]) -> set[Topic]:
    """For one row that was written with these values."""
    given = [topic for name, test, topic in _VALUES_IN.get(table, ()) if name in values and test(values[name])]
    return {Topic.ANY_WRITE, *_TABLES.get(table, ()), *given}
