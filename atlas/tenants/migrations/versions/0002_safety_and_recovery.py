"""What release 0.2.0 adds for the crisis path, keys, links and billing."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _keep_the_safety_question_open()
    _date_each_relink()
    _erase_and_export_in_steps()
    _number_the_checkpoints()
    _name_stripes_objects()
    _record_what_a_crisis_reply_came_to()
    _set_failed_updates_aside()
    _give_alerts_a_cause()
    _keep_recent_notifications()
    _seal_files_apart()
    _spare_a_turn_needless_reads()
    _mark_what_the_encoder_has_not_read()
    _keep_live_fills()
    _keep_plans_and_revenue()
    _queue_announcements()
    _time_and_trace_turns()
    _list_traders_by_name_and_pause()
    _hold_several_bots()


def _keep_the_safety_question_open() -> None:
    op.add_column("tenants", sa.Column("safety_asked_at", sa.DateTime(timezone=True), nullable=True))
    moments = (sa.column(name, sa.DateTime(timezone=True)) for name in ("safety_asked_at", "last_heard_at"))
    tenants = sa.table("tenants", sa.column("id"), sa.column("notices", sa.JSON), *moments)
    # Whoever has not written since they were asked has yet to answer.
    for row in op.get_bind().execute(sa.select(tenants)).all():
        if "unsure" in row.notices and row.last_heard_at is not None:
            asked_at = datetime.fromisoformat(row.notices["unsure"]).astimezone(UTC)
            unanswered = sa.and_(tenants.c.id == row.id, tenants.c.last_heard_at <= asked_at)
            op.execute(tenants.update().where(unanswered).values(safety_asked_at=asked_at))


def _date_each_relink() -> None:
    op.add_column("tenants", sa.Column("relinked_at", sa.DateTime(timezone=True), nullable=True))


def _erase_and_export_in_steps() -> None:
    op.add_column("tenants", sa.Column("erasing", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("tenants", sa.Column("export_due", sa.Double(), nullable=True))
    op.add_column("tenants", sa.Column("export_to", sa.String(), nullable=True))
    op.create_index("ix_tenants_export_due", "tenants", ["export_due"], unique=False)


def _number_the_checkpoints() -> None:
    op.add_column("tenants", sa.Column("checkpoint", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("tenants", sa.Column("checkpoint_due", sa.Double(), nullable=True))
    op.add_column("tenants", sa.Column("awaits_checkpoint", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_tenants_checkpoint_due", "tenants", ["checkpoint_due"], unique=False)
    # `version` has only ever risen, so it orders a database against its own backups. A trader whom a restore took for
    # wiped because their key was missing was not wiped by anyone, and must not be recorded as that.
    op.execute(
        "UPDATE tenants SET checkpoint = version, checkpoint_due = 0 WHERE id NOT IN "
        "(SELECT tenant_id FROM audit_log WHERE action = 'wiped' AND detail = 'no key at restore')"
    )


def _name_stripes_objects() -> None:
    op.add_column("alerts", sa.Column("stripe_id", sa.String(), nullable=True))
    op.add_column("billing_events", sa.Column("charge", sa.String(), nullable=True))


def _record_what_a_crisis_reply_came_to() -> None:
    op.add_column("alerts", sa.Column("reply", sa.String(), nullable=True))
    op.add_column("alerts", sa.Column("reply_told", sa.String(), nullable=True))
    op.add_column("outbox", sa.Column("shown_at", sa.DateTime(timezone=True), nullable=True))
    # Whoever wrote again after a crisis reply in the web chat had it in front of them.
    op.execute(
        "UPDATE outbox SET shown_at = sent_at WHERE urgency = 0 AND channel = 'web' "
        "AND message_id < (SELECT last_heard_id FROM tenants WHERE tenants.id = outbox.tenant_id)"
    )


def _set_failed_updates_aside() -> None:
    op.create_table(
        "deferred_updates",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("received_at", sa.Double(), nullable=False),
        sa.Column("not_before", sa.Double(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
    )
    op.create_table(
        "deferred_bodies",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("own_key", sa.Boolean(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
    )
    scope = "current_setting('atlas.scope', true)"
    own = f"tenant_id = {scope}"
    for name, rule in (("deferred_updates", f"{own} OR {scope} = 'fleet'"), ("deferred_bodies", own)):
        if op.get_bind().dialect.name == "postgresql":
            op.execute(f"ALTER TABLE {name} ENABLE ROW LEVEL SECURITY")
            op.execute(f"ALTER TABLE {name} FORCE ROW LEVEL SECURITY")
            op.execute(f"CREATE POLICY own_rows ON {name} USING ({rule})")


def _give_alerts_a_cause() -> None:
    op.add_column("alerts", sa.Column("cause", sa.String(), nullable=True))


def _keep_recent_notifications() -> None:
    op.create_table(
        "notifications",
        sa.Column("transaction_id", sa.BigInteger(), primary_key=True),
        sa.Column("at", sa.Double(), primary_key=True),
        sa.Column("payload", sa.String(), nullable=False),
    )


def _seal_files_apart() -> None:
    op.add_column("messages", sa.Column("sealed_file", sa.LargeBinary(), nullable=True))


def _mark_what_the_encoder_has_not_read() -> None:
    op.add_column("tenants", sa.Column("unscreened_from", sa.Integer(), nullable=True))
    op.create_index("ix_tenants_unscreened_from", "tenants", ["unscreened_from"], unique=False)


def _spare_a_turn_needless_reads() -> None:
    op.add_column("tenants", sa.Column("last_imported_id", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("tenants", sa.Column("pending_attachments", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE tenants SET last_imported_id = last_id, "
        "pending_attachments = (SELECT count(*) FROM attachments WHERE attachments.tenant_id = tenants.id)"
    )


def _keep_live_fills() -> None:
    op.add_column("tenants", sa.Column("last_fill_number", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "fills",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("book", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
    )
    op.create_index("ix_fills_book", "fills", ["tenant_id", "book", "at"], unique=False)
    op.create_table(
        "fed_positions",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("book", sa.String(), primary_key=True),
        sa.Column("opened_at", sa.DateTime(timezone=True), primary_key=True),
        sa.Column("place", sa.Integer(), primary_key=True),
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
    )
    op.create_index("ix_fed_positions_until", "fed_positions", ["tenant_id", "until"], unique=False)
    for name in ("fills", "fed_positions") if op.get_bind().dialect.name == "postgresql" else ():
        op.execute(f"ALTER TABLE {name} ENABLE ROW LEVEL SECURITY")
        op.execute(f"ALTER TABLE {name} FORCE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY own_rows ON {name} USING (tenant_id = current_setting('atlas.scope', true))")


def _keep_plans_and_revenue() -> None:
    op.add_column("tenants", sa.Column("plan", sa.String(), nullable=True))
    op.add_column("tenants", sa.Column("daily_budget", sa.BigInteger(), nullable=True))
    op.add_column("ledger", sa.Column("plan", sa.String(), nullable=True))
    op.create_table(
        "revenue_changes",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("plan", sa.String(), nullable=True),
        sa.Column("currency", sa.String(), nullable=True),
        sa.Column("monthly", sa.BigInteger(), nullable=True),
    )
    _wall_off("revenue_changes", open_to_the_fleet=True)
    op.create_table(
        "past_spend",
        sa.Column("at", sa.DateTime(timezone=True), primary_key=True),
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("plan", sa.String(), primary_key=True),
        sa.Column("amount", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "past_turns",
        *(sa.Column(name, sa.String(), primary_key=True) for name in ("release", "voice", "events")),
        sa.Column("at", sa.DateTime(timezone=True), primary_key=True),
        sa.Column("rows", sa.Integer(), nullable=False),
    )
    op.create_table(
        "past_counts",
        sa.Column("source", sa.String(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), primary_key=True),
        sa.Column("outcome", sa.String(), primary_key=True),
        sa.Column("rows", sa.Integer(), nullable=False),
    )
    op.create_table(
        "pruning",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("cutoff", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "wiped_days",
        sa.Column("day", sa.Date(), primary_key=True),
        sa.Column("spoke", sa.Integer(), nullable=False),
        sa.Column("debriefed", sa.Integer(), nullable=False),
    )


def _queue_announcements() -> None:
    op.create_table(
        "announcements",
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("actor", sa.String(), nullable=False),
        sa.Column("text", sa.Text(), nullable=True),
        sa.Column("recipients", sa.Integer(), nullable=False),
    )
    op.create_index("ix_announcements_digest", "announcements", ["digest"], unique=False)
    op.create_table(
        "announcement_recipients",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("announcement_id", sa.String(), primary_key=True),
        sa.Column("due", sa.Double(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("message_id", sa.Integer(), nullable=True),
    )
    op.create_index("ix_announcement_recipients_due", "announcement_recipients", ["due"], unique=False)
    op.create_index("ix_announcement_recipients_announcement", "announcement_recipients", ["announcement_id"])
    _wall_off("announcement_recipients", open_to_the_fleet=True)
    op.create_table(
        "direct_messages",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("announcement_id", sa.String(), primary_key=True),
        sa.Column("sealed", sa.LargeBinary(), nullable=False),
    )
    _wall_off("direct_messages", open_to_the_fleet=False)


def _list_traders_by_name_and_pause() -> None:
    """Both are filled in later, since that takes each trader's key."""
    op.add_column("tenants", sa.Column("paused_until", sa.Date(), nullable=True))
    op.add_column("tenants", sa.Column("paused_by_operator", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "name_keys",
        sa.Column("tenant_id", sa.String(), sa.ForeignKey("tenants.id"), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
    )
    op.create_index("ix_name_keys_digest", "name_keys", ["digest"], unique=False)
    _wall_off("name_keys", open_to_the_fleet=True)


def _time_and_trace_turns() -> None:
    for name in ("message_id", "attempt"):
        op.add_column("turns", sa.Column(name, sa.Integer(), nullable=True))
    for name in ("waited_seconds", "model_seconds", "total_seconds"):
        op.add_column("turns", sa.Column(name, sa.Double(), nullable=True))
    op.add_column("turns", sa.Column("trace_id", sa.String(), nullable=True))
    op.add_column("outbox", sa.Column("trace_parent", sa.String(), nullable=True))


def _hold_several_bots() -> None:
    op.add_column("tenants", sa.Column("bot", sa.BigInteger(), nullable=False, server_default="0"))
    op.create_table(
        "bots",
        sa.Column("key", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("id", sa.BigInteger(), nullable=False, unique=True),
        sa.Column("username", sa.String(), nullable=True),
        sa.Column("has_token", sa.Boolean(), nullable=False),
    )


def _wall_off(table: str, *, open_to_the_fleet: bool) -> None:
    scope = "current_setting('atlas.scope', true)"
    rule = f"tenant_id = {scope}" + (f" OR {scope} = 'fleet'" if open_to_the_fleet else "")
    if op.get_bind().dialect.name == "postgresql":
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
        op.execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY own_rows ON {table} USING ({rule})")
