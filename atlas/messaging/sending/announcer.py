"""Moves announcements into the outbox, a few at a time, as each trader's hours allow."""

import time
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from atlas.clock import Clock
from atlas.domain.delivery import IN_FLIGHT, DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage
from atlas.item_faults import fault_contained
from atlas.policy.announcements import LASTS, AnnouncementOutcome, next_chance, why_left_out
from atlas.shared.lines import Lines
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.announcements import announcement_recipients as recipients
from atlas.tenants.db.tables.announcements import announcements
from atlas.tenants.db.tables.core import outbox, tenants
from atlas.tenants.fleet.bot_list import ON_A_MISSING_BOT
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.records.announcements import take_direct_message
from atlas.tenants.records.language import their_lines
from atlas.tenants.registry import Registry
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import TenantTransaction

ANNOUNCEMENTS = "announcements"
# For each bot, under a second's sending. A chat's messages go in order, so a long queue would hold up its reply.
MOST_QUEUED = 20
_AT_ONCE = 200
_AFTER_A_FAULT_SECONDS = 60.0
# Their hours may change meanwhile.
_LONGEST_WAIT_SECONDS = 3600.0
_DUE = (
    sa.select(recipients.c.tenant_id, *announcements.c["id", "at", "text"], tenants.c.bot)
    .add_columns(ON_A_MISSING_BOT.label("bot_is_missing"))
    .join_from(recipients, announcements, recipients.c.announcement_id == announcements.c.id)
    .join(tenants, tenants.c.id == recipients.c.tenant_id)
    .where(recipients.c.due <= sa.bindparam("now"))
    .order_by(recipients.c.due, announcements.c.at)
    .limit(_AT_ONCE)
)
# Retries are left out, or twenty chats that keep failing would stop everyone else's.
_QUEUED = (
    sa.select(tenants.c.bot, sa.func.count())
    .join_from(outbox, tenants)
    .group_by(tenants.c.bot)
    .where(outbox.c.delivery.in_(IN_FLIGHT), outbox.c.urgency == int(Urgency.ANNOUNCEMENT), outbox.c.not_before == 0)
)


def as_sent(lines: Lines, text: str) -> str:
    return f"{lines.say('billing.announcement')}\n\n{text}"


@dataclass(frozen=True)
class Announcer:
    fleet: Fleet
    registry: Registry
    releases: Releases
    clock: Clock

    def post_due(self) -> None:
        with self.fleet.reading() as connection:
            queued = Counter(dict(connection.execute(_QUEUED).all()))
            due = connection.execute(_DUE, {"now": time.time()}).all()
        lines = self.releases.current().lines
        for row in due:
            tenant_id, announcement_id, made_at, text, bot = row.tenant_id, row.id, row.at, row.text, row.bot
            if row.bot_is_missing:
                self._put_off(tenant_id, announcement_id, made_at)
            if row.bot_is_missing or queued[bot] >= MOST_QUEUED:
                continue
            posted = None
            with fault_contained(ANNOUNCEMENTS, tenant=tenant_id):
                with self.registry.open(tenant_id).writing() as tx:
                    in_outbox = self._post(tx, announcement_id, made_at, text, lines)
                posted = in_outbox
            if posted is None:
                self._put_off(tenant_id, announcement_id, made_at)
            queued[bot] += bool(posted)

    def _post(self, tx: TenantTransaction, its_id: str, made_at: datetime, text: str | None, lines: Lines) -> bool:
        """The message commits with the note that it was posted, so neither a crash nor a second process repeats it."""
        now, own = self.clock.now(), recipients.c.announcement_id == its_id
        if not tx.scope.rows(tx.scope.select(recipients, own, recipients.c.due.is_not(None)).with_for_update()):
            return False
        if outcome := why_left_out(tx.status) or (AnnouncementOutcome.EXPIRED if now >= made_at + LASTS else None):
            take_direct_message(tx.scope, its_id)
            tx.scope.update(recipients, own, due=None, outcome=outcome)
            return False
        today = advance_to_today(tx, now)
        chance = next_chance(tx.status, tx.documents.profile, today, now)
        if chance.start > now:
            wait = min((chance.start - now).total_seconds(), _LONGEST_WAIT_SECONDS)
            tx.scope.update(recipients, own, due=time.time() + wait)
            return False
        words = as_sent(their_lines(tx, lines), text or take_direct_message(tx.scope, its_id))
        terms = DeliveryTerms(Urgency.ANNOUNCEMENT, now, chance.end)
        (message_id,) = tx.outbox.post([CoachMessage(text=words, unprompted=True)], now, today.day, terms)
        tx.scope.update(recipients, own, due=None, outcome=AnnouncementOutcome.POSTED, message_id=message_id)
        return True

    def _put_off(self, tenant_id: str, its_id: str, made_at: datetime) -> None:
        """For a trader whose record does not open, or whose bot is missing."""
        theirs = recipients.c.tenant_id == tenant_id, recipients.c.announcement_id == its_id, recipients.c.due >= 0
        values: dict[str, object] = {"due": time.time() + _AFTER_A_FAULT_SECONDS}
        if self.clock.now() >= made_at + LASTS:
            values = {"due": None, "outcome": AnnouncementOutcome.EXPIRED}
        with self.fleet.writing() as connection:
            connection.execute(recipients.update().where(*theirs), values)
