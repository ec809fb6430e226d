"""Who a trader is and when they trade: USER.md, once it has been read and checked."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import Final, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, field_validator

from atlas.domain.parsing.clock_times import minutes_between
from atlas.domain.parsing.weekdays import WEEKDAYS, WORKING_WEEK
from atlas.domain.parsing.zones import zone_named
from atlas.domain.trading.rules import FreeRule, Limit, Rule
from atlas.domain.user_md.days_off import DaysOff
from atlas.domain.user_md.exchanges import Closure, closure_at, exchanges_named

FURTHER_NOTICE: Final = "further notice"


class CheckIn(StrEnum):
    PROACTIVE = "proactive"
    REACTIVE = "reactive"


class NudgePreference(StrEnum):
    NUDGE = "nudge"
    WAIT = "wait"


class SilencePreference(StrEnum):
    RESPECT_SPACE = "respect_space"
    BE_PERSISTENT = "be_persistent"


class DebriefDepth(StrEnum):
    DEEP = "deep"
    QUICK = "quick"


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    name: str
    country: str | None = None
    onboarding_started: str = ""
    onboarding_completed: str = ""
    coaching_start_date: str = ""

    markets: tuple[str, ...] = ()
    style: str = ""
    timeframes: tuple[str, ...] = ()
    instruments: tuple[str, ...] = ()
    experience_years: str = ""
    experience_response: str = ""
    profitability: str = ""
    profitability_detail: str = ""

    primary_pattern: str = ""
    pattern_detail: str = ""
    pattern_trigger: str = ""
    recent_example: str = ""
    coaching_insight: str = ""
    trial_through_line: str = ""

    routine_morning: str = ""
    routine_during: str = ""
    routine_post: str = ""
    routine_gaps: str = ""
    routine_compliance_estimate: str = ""
    routine_commitments: tuple[str, ...] = ()

    previous_psych_work: str = ""
    previous_detail: str = ""
    goal_90day: str = ""
    goal_process: tuple[str, ...] = ()

    communication_style: str = ""
    check_in_frequency: CheckIn = CheckIn.PROACTIVE
    nudge_preference: NudgePreference = NudgePreference.NUDGE
    silence_preference: SilencePreference = SilencePreference.RESPECT_SPACE
    debrief_depth: DebriefDepth = DebriefDepth.DEEP
    voice_notes: bool = True

    timezone: str
    session_timezone: str | None = None
    session_start: time
    session_end: time
    trading_days: tuple[str, ...] = WORKING_WEEK
    wind_down_time: time = time(21)
    debrief_time: time | None = None
    days_off: DaysOff = DaysOff()
    exchange: str = ""
    paused_until: date | Literal["further notice"] | None = None

    daily_loss_limit: Decimal | None = None
    daily_loss_limit_reason: str = ""
    max_trades_per_day: int | None = None
    max_trades_per_day_reason: str = ""
    max_losses_in_a_row: int | None = None
    max_losses_in_a_row_reason: str = ""
    max_size: Decimal | None = None
    max_size_reason: str = ""
    wait_after_loss_minutes: int | None = None
    wait_after_loss_minutes_reason: str = ""
    no_trading_after: time | None = None
    no_trading_after_reason: str = ""
    own_rules: tuple[str, ...] = ()

    next_session_focus: str = ""
    calibration_complete: bool = False

    other_fields: tuple[tuple[str, str], ...] = ()

    @field_validator("timezone", "session_timezone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        return None if name is None else zone_named(name)

    @field_validator("trading_days")
    @classmethod
    def _are_weekdays(cls, days: tuple[str, ...]) -> tuple[str, ...]:
        if not set(days) <= set(WEEKDAYS):
            raise ValueError(f"each day must be one of {', '.join(WEEKDAYS)}")
        return days

    @property
    def zone(self) -> ZoneInfo:
        """The clock at home, for wind-down and a chosen debrief time."""
        return ZoneInfo(self.timezone)

    @property
    def session_zone(self) -> ZoneInfo:
        """The clock of the session's hours, which also gives each day its date."""
        return ZoneInfo(self.session_timezone or self.timezone)

    @property
    def limits(self) -> dict[Rule, Limit]:
        return {rule: limit for rule in Rule if (limit := getattr(self, rule)) is not None}

    def reason_for(self, rule: Rule) -> str:
        return str(getattr(self, rule.reason_field))

    @property
    def free_rules(self) -> list[FreeRule]:
        """Each of `own_rules` is written "RULE because REASON"."""
        return [FreeRule(*re.split(r"(?i)[,;]? because:? ", text, maxsplit=1)) for text in self.own_rules]

    @property
    def unmeasured_limits(self) -> dict[Rule, str]:
        """Words under a rule's field that are no limit, such as "2% of my account". The coach still reads them."""
        return {Rule(name): text for name, text in self.other_fields if name in tuple(Rule)}

    def trades_on(self, day: date) -> bool:
        closure = self.closure_on(day)
        return self._means_to_trade_on(day) and (closure is None or closure.closes_at is not None)

    def closure_on(self, day: date) -> Closure | None:
        """The exchange's holiday or half day, if it takes all or part of a session that they would have traded."""
        if not self.exchange or not self._means_to_trade_on(day):
            return None
        opens = datetime.combine(day, self.session_start, self.session_zone)
        length = timedelta(minutes=minutes_between(self.session_start, self.session_end)) or timedelta(days=1)
        closure = closure_at(exchanges_named(self.exchange), opens + length / 2)
        if closure is None or closure.closes_at is None:
            return closure
        if closure.closes_at <= opens:
            return Closure(closure.name)
        return closure if closure.closes_at < opens + length else None

    def closures(self, first: date, days: int) -> dict[date, Closure]:
        ahead = (first + timedelta(days=number) for number in range(days))
        return {day: closure for day in ahead if (closure := self.closure_on(day))}

    def _means_to_trade_on(self, day: date) -> bool:
        return WEEKDAYS[day.weekday()] in self.trading_days and day not in self.days_off

    def paused_on(self, day: date) -> bool:
        """`paused_until` is the first day back, so that day itself is coached."""
        if isinstance(self.paused_until, date):
            return day < self.paused_until
        return self.paused_until == FURTHER_NOTICE
