"""One schema for SQLite and PostgreSQL.

Each table says who may reach it. Whatever a trader said, or is said about them, sits in a `sealed` column of a
private table.
"""

from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Double, Index, Integer, LargeBinary, String, Text
from sqlalchemy.schema import SchemaItem

metadata = sa.MetaData()


class Reach(StrEnum):
    # The tenant's own handle, and no other.
    PRIVATE = "private"
    # Ids, states, times and amounts: the tenant's own handle, and the fleet's.
    FLEET = "fleet"
    # Nothing about any trader.
    PLATFORM = "platform"


class Instant(sa.TypeDecorator[datetime]):
    """A moment in UTC. SQLite keeps no zone, so it is put back on the way out."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


def table(name: str, reach: Reach, *parts: SchemaItem) -> sa.Table:
    return sa.Table(name, metadata, *parts, info={"reach": reach})


def tenant_table(name: str, reach: Reach, *parts: SchemaItem) -> sa.Table:
    return table(name, reach, Column("tenant_id", String, sa.ForeignKey("tenants.id"), primary_key=True), *parts)


tenants = table(
    "tenants",
    Reach.FLEET,
    Column("id", String, primary_key=True),
    Column("state", String, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("onboarded", Boolean, nullable=False),
    Column("on_telegram", Boolean, nullable=False),
    Column("bot", BigInteger, nullable=False, server_default="0"),
    Column("relinked_at", Instant),
    Column("version", Integer, nullable=False),
    Column("last_id", Integer, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("pending_attachments", Integer, nullable=False, server_default="0"),
    Column("last_imported_id", Integer, nullable=False, server_default="0"),
    Column("last_fill_number", Integer, nullable=False, server_default="0"),
    Column("erasing", Boolean, nullable=False, server_default=sa.false()),
    Column("export_due", Double, index=True),
    Column("export_to", String),
    Column("checkpoint", BigInteger, nullable=False, server_default="0"),
    Column("checkpoint_due", Double, index=True),
    Column("awaits_checkpoint", Boolean, nullable=False, server_default=sa.false()),
    Column("wake_due", Double, index=True),
    Column("next_wake_at", Instant, index=True),
    Column("scheduled_since", Instant),
    Column("waiting_since", Double, index=True),
    Column("day", Date),
    Column("last_heard_id", Integer, nullable=False),
    Column("last_heard_at", Instant),
    Column("disclosed_at", Instant),
    Column("silence_days", Integer, nullable=False),
    Column("soft_touches", Integer, nullable=False),
    Column("missed_sundays", Integer, nullable=False),
    Column("returned_on", Date),
    Column("unreachable_since", Instant),
    Column("hold_since", Instant),
    Column("safety_asked_at", Instant),
    Column("unscreened_from", Integer, index=True),
    Column("minor", Boolean, nullable=False),
    Column("paused_until", Date),
    Column("paused_by_operator", Boolean, nullable=False, server_default=sa.false()),
    Column("plan", String),
    Column("daily_budget", BigInteger),
    Column("budget_day", Date),
    Column("budget_until", Instant),
    Column("budget_spent", Boolean, nullable=False),
    Column("janitor_ran_at", Instant),
    Column("janitor_waiting_since", Instant),
    Column("janitor_seen_id", Integer, nullable=False),
    Column("janitor_read_id", Integer, nullable=False),
    Column("janitor_missed", Boolean, nullable=False),
    Column("owed", JSON, nullable=False),
    Column("errands", JSON, nullable=False),
    Column("notices", JSON, nullable=False),
)

# Chat ids, invitation codes and links, found by keyed hash.
routes = table(
    "routes",
    Reach.FLEET,
    Column("digest", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("tenant_id", String, sa.ForeignKey("tenants.id"), nullable=False, index=True),
)

# Keyed hashes of the words in a trader's names, by which an operator finds them.
name_keys = tenant_table("name_keys", Reach.FLEET, Column("digest", String, primary_key=True, index=True))

documents = tenant_table(
    "documents",
    Reach.PRIVATE,
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("sealed", LargeBinary, nullable=False),
)

# The conversation. The trader's rows that are not yet read are the inbox.
messages = tenant_table(
    "messages",
    Reach.PRIVATE,
    Column("id", Integer, primary_key=True),
    Column("role", String, nullable=False),
    Column("at", Instant, nullable=False),
    Column("day", Date, nullable=False),
    Column("status", String, nullable=False),
    Column("channel", String),
    # A keyed hash of the sender's own id for the message, by which a repeat is known.
    Column("origin", String),
    Column("sealed", LargeBinary, nullable=False),
    # An attachment's bytes, apart so that reading the conversation need not fetch them. 0.1.0 kept them in `sealed`.
    Column("sealed_file", LargeBinary),
    Index("ix_messages_status", "tenant_id", "status", "id"),
    Index("ix_messages_at", "tenant_id", "at"),
    Index("ix_messages_origin", "tenant_id", "origin", unique=True),
)

outbox = tenant_table(
    "outbox",
    Reach.FLEET,
    Column("message_id", Integer, primary_key=True),
    Column("channel", String, nullable=False),
    Column("urgency", Integer, nullable=False),
    Column("delivery", String, nullable=False),
    Column("parts_sent", Integer, nullable=False),
    Column("doubts", Integer, nullable=False),
    Column("interrupted", Boolean, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("waiting_since", Double),
    Column("due_at", Instant, nullable=False),
    Column("expires_at", Instant),
    Column("yields_after", Integer),
    Column("sent_at", Instant),
    # When the web chat first fetched it. Kept for crisis replies only.
    Column("shown_at", Instant),
    # The span that posted it, if traces are on.
    Column("trace_parent", String),
    Index("ix_outbox_delivery", "delivery", "due_at"),
)

journal = tenant_table(
    "journal",
    Reach.PRIVATE,
    Column("id", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("day", Date, nullable=False),
    Column("sealed", LargeBinary, nullable=False),
    Index("ix_journal_day", "tenant_id", "day"),
)

days = tenant_table(
    "days",
    Reach.FLEET,
    Column("day", Date, primary_key=True),
    Column("plan", JSON, nullable=False),
    Column("spoke", Boolean, nullable=False),
    Column("has_plan", Boolean, nullable=False),
    Column("walked_away", Boolean, nullable=False),
    Column("debriefed", Boolean, nullable=False),
    Column("debrief_took_evening", Boolean, nullable=False),
)

# Every wake-up, with the message that it sent or the reason that it stood down.
wakeups = tenant_table(
    "wakeups",
    Reach.FLEET,
    Column("id", Integer, primary_key=True),
    Column("day", Date, nullable=False),
    Column("slot", String),
    Column("touchpoint", String, nullable=False),
    Column("at", Instant, nullable=False),
    Column("reason", String),
    Column("message_id", Integer),
    Index("ix_wakeups_day", "tenant_id", "day"),
)

# One row for each model call. `amount` is the reservation until the call is settled.
ledger = tenant_table(
    "ledger",
    Reach.FLEET,
    Column("id", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("day", Date, nullable=False),
    Column("allowance", String, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("settled", Boolean, nullable=False),
    Column("overran", Boolean, nullable=False),
    Column("usage", JSON),
    Column("plan", String),
    Index("ix_ledger_day", "tenant_id", "allowance", "day"),
)

# How each turn went, for the conduct audit. `events` holds enum values only.
turns = tenant_table(
    "turns",
    Reach.FLEET,
    Column("id", Integer, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("release", String, nullable=False),
    Column("flow", String, nullable=False),
    Column("voice", String, nullable=False),
    # Joined by spaces, so that both databases can index and group by them.
    Column("events", String, nullable=False),
    # The first that it posted.
    Column("message_id", Integer),
    Column("attempt", Integer),
    Column("waited_seconds", Double),
    Column("model_seconds", Double),
    Column("total_seconds", Double),
    Column("trace_id", String),
    Index("ix_turns_conduct", "release", "voice", "events", "at"),
)

alerts = table(
    "alerts",
    Reach.FLEET,
    Column("id", String, primary_key=True),
    Column("tenant_id", String, sa.ForeignKey("tenants.id"), index=True),
    Column("kind", String, nullable=False),
    Column("raised_at", Instant, nullable=False),
    Column("notified_at", Instant),
    Column("acknowledged_at", Instant, index=True),
    # For a crisis: what became of helplines that are not in the outbox, and what the operator last heard of them.
    Column("reply", String),
    Column("reply_told", String),
    # The subscription or charge to look up at Stripe.
    Column("stripe_id", String),
    # For an alert about the model: why it was refused, or how near the ceiling is.
    Column("cause", String),
)

# The newest release that has not been rolled back is the current one.
releases = table(
    "releases",
    Reach.PLATFORM,
    Column("number", Integer, primary_key=True),
    Column("published_at", Instant, nullable=False),
    Column("rolled_back", Boolean, nullable=False),
    Column("overlay", Text, nullable=False),
)

leases = table(
    "leases",
    Reach.PLATFORM,
    Column("name", String, primary_key=True),
    Column("holder", String, nullable=False),
    Column("until", Double, nullable=False),
)

# What each recent commit on PostgreSQL announced: ids and topics. See `relays`.
notifications = table(
    "notifications",
    Reach.PLATFORM,
    Column("transaction_id", BigInteger, primary_key=True),
    Column("at", Double, primary_key=True),
    Column("payload", String, nullable=False),
)
