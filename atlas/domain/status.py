"""Where a tenant stands: ids, states and times, and nothing that the trader said."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from atlas.domain.operating.bots import FIRST_BOT
from atlas.domain.status_groups import (
    BudgetStatus,
    JanitorStatus,
    RecordStatus,
    SafetyStatus,
    SilenceStatus,
    only_known,
)
from atlas.domain.timed_tasks import TimedTask

CODE_LASTS = timedelta(days=7)


class TenantState(StrEnum):
    INVITED = "invited"
    ACTIVE = "active"
    GRACE = "grace"
    # The subscription is paused at Stripe. A trader's own /pause is in USER.md, and leaves them active.
    PAUSED = "paused"
    ARCHIVED = "archived"
    WIPED = "wiped"


COACHED_STATES = (TenantState.ACTIVE, TenantState.GRACE)
DORMANT_STATES = (TenantState.PAUSED, TenantState.ARCHIVED)


class Notice(StrEnum):
    """Fixed lines that would nag if they came every time that their cause does."""

    BASIC_COACH = "basic_coach"
    DISCLOSURE = "disclosure"
    SLOW_DOWN = "slow_down"
    ARCHIVED = "archived"
    MINOR = "minor"
    CRISIS = "crisis"
    HOLD = "hold"
    UNSURE = "unsure"
    RUIN = "ruin"
    GAMBLING = "gambling"
    RULES = "rules"
    DELAYED = "delayed"


class AlertKind(StrEnum):
    CRISIS = "crisis"
    MINOR = "minor"
    GONE_SILENT = "gone_silent"
    UNREACHABLE = "unreachable"
    LINK_UNOPENED = "link_unopened"
    SECOND_SEAT = "second_seat"
    PAID_TWICE = "paid_twice"
    REFUNDED = "refunded"
    REFUND_FAILED = "refund_failed"
    DISPUTED = "disputed"
    CANCEL_FAILED = "cancel_failed"
    SUBSCRIPTION_UNMATCHED = "subscription_unmatched"
    SUBSCRIPTION_NOT_FOUND = "subscription_not_found"
    SUBSCRIPTION_UNCLEAR = "subscription_unclear"
    PIECE_HELD = "piece_held"
    GIVEN_UP = "given_up"
    SET_ASIDE = "set_aside"
    WEBHOOK_REPAIRED = "webhook_repaired"
    DOCUMENT_DAMAGED = "document_damaged"
    NEWER_FORMAT = "newer_format"
    MODEL_REJECTED = "model_rejected"
    MODEL_CEILING = "model_ceiling"


class TenantStatus(SilenceStatus, SafetyStatus, BudgetStatus, JanitorStatus, RecordStatus):
    """One row of `tenants`. A writing transaction changes it by these methods, and saves it when it commits."""

    id: str
    state: TenantState
    created_at: datetime
    onboarded: bool = False
    on_telegram: bool = False
    # The bot that they last wrote to, or else the one that their invitation names.
    bot: int = FIRST_BOT
    # Links are signed with it, so a relink ends the earlier ones.
    relinked_at: datetime | None = None
    # A turn commits only if this is still what it read. A new inbox row leaves it alone.
    version: int = 0
    day: date | None = None
    # USER.md's pause, repeated here so that it can be listed without a key. One with no end is `date.max`.
    paused_until: date | None = None
    paused_by_operator: bool = False
    # When Atlas last said that it is an AI, or this stretch of talk began.
    disclosed_at: datetime | None = None
    notices: Annotated[dict[Notice, datetime], only_known(Notice)] = Field(default_factory=dict)

    @property
    def coached(self) -> bool:
        return self.state in COACHED_STATES and not self.minor

    @property
    def archived_on_hold(self) -> bool:
        """Not coached, but still checked on the next day."""
        return self.state in DORMANT_STATES and self.hold_since is not None and not self.minor

    def move_to(self, state: TenantState) -> None:
        self.state = state
        self.forget_notice(Notice.ARCHIVED)

    def stop_waiting(self) -> None:
        super().stop_waiting()
        self.forget_notice(Notice.DELAYED)

    def note_pause(self, until: date | None) -> None:
        if until != self.paused_until:
            self.paused_until, self.paused_by_operator = until, False

    def credit_pause_to_operator(self) -> None:
        self.paused_by_operator = self.paused_until is not None

    def finish_onboarding(self) -> None:
        self.onboarded = True

    def restart_onboarding(self) -> None:
        """A safety hold stays, with its check."""
        self.onboarded, self.day, self.owed = False, None, frozenset()
        self.returned_on, self.missed_sundays, self.janitor_waiting_since = None, 0, None
        self.errands = {task: due for task, due in self.errands.items() if task is TimedTask.HOLD_CHECK}

    def link_telegram(self, *, linked: bool) -> None:
        self.on_telegram = linked

    def move_to_bot(self, bot: int) -> None:
        self.bot = bot

    def relink(self, now: datetime) -> None:
        # Links are signed with this time, so it must differ from the last one even if the clock has gone back.
        self.relinked_at = max(now, self.relinked_at + timedelta(microseconds=1)) if self.relinked_at else now
        self.close_export()
        self.mark_reachable()

    def open_day(self, day: date) -> None:
        self.day = day
        self.raise_version()

    def raise_version(self) -> None:
        """No turn that read an earlier version can commit."""
        self.version += 1

    def supersede_turns(self) -> None:
        """Make any turn that is under way start again, and have the workflow look afresh."""
        self.raise_version()
        self.wake()

    def restart_disclosure_clock(self, now: datetime) -> None:
        self.disclosed_at = now

    def claim_notice(self, notice: Notice, now: datetime, gap: timedelta = timedelta(days=1)) -> bool:
        """True, and noted, unless the same notice was given within the gap."""
        last = self.notices.get(notice)
        if last is not None and now - last < gap:
            return False
        self.note_notice(notice, now)
        return True

    def note_notice(self, notice: Notice, now: datetime) -> None:
        self.notices[notice] = now

    def forget_notice(self, notice: Notice) -> None:
        self.notices.pop(notice, None)
