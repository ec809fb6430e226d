"""What workflows and activities exchange. All of it lands in Temporal's history: ids, enums and times only."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from atlas.domain.day import DayPlan, Phase, Touchpoint
from atlas.domain.timed_tasks import TimedTask

TRADER_WORKFLOW = "TraderWorkflow"
WAKE_SIGNAL = "ring"


class Activity(StrEnum):
    PLAN_DAY = "plan_day"
    CLOSE_DAY = "close_day"
    TAKE_TURN = "take_turn"
    RUN_TOUCHPOINT = "run_touchpoint"
    RUN_TIMED_TASK = "run_errand"
    POLL_FEEDS = "poll_feeds"


_ROUTINE = frozenset(Activity) - {Activity.TAKE_TURN}


class Priority(IntEnum):
    """Temporal's priority keys: the lower goes first."""

    REPLY = 2
    ROUTINE = 4

    @classmethod
    def of(cls, activity: str) -> "Priority":
        return cls.ROUTINE if activity in _ROUTINE else cls.REPLY


class WakeReason(StrEnum):
    """A signal only wakes the workflow: what has happened is in the database."""

    MESSAGE = "message"
    CHANGE = "change"


@dataclass(frozen=True)
class Queues:
    control: str
    agent: str

    @classmethod
    def under(cls, prefix: str) -> "Queues":
        return cls(f"{prefix}-control", f"{prefix}-agent")


@dataclass(frozen=True)
class Trader:
    tenant_id: str
    queues: Queues


@dataclass(frozen=True)
class Job:
    tenant_id: str
    touchpoint: Touchpoint | None = None
    errand: TimedTask | None = None
    failed_after: float | None = None
    """Seconds since a first attempt began beside the workflow, if that failed."""


@dataclass(frozen=True)
class BudgetWindow:
    spent: bool
    ends_at: datetime


@dataclass(frozen=True)
class Schedule:
    """What is ahead for a trader. Every activity ends by reading it afresh, so the workflow's state is only a cache."""

    now: datetime
    coached: bool
    """Also true of an archived trader until the check of their safety hold has gone."""
    plan: DayPlan
    """Its slots are those still to come."""
    errands: tuple[tuple[TimedTask, datetime], ...]
    unread: bool
    silence_days: int
    budget: BudgetWindow
    burst_seconds: float = 0
    """Above 0 only in the histories of 0.1.0, whose workflows waited out a burst themselves."""
    wants_nudges: bool = True
    in_one_process: bool = False
    """The process that read this runs both workflows and turns."""

    def ahead(self) -> list[tuple[Touchpoint | TimedTask | None, datetime]]:
        """None stands for the end of the day."""
        return [*self.errands, *((slot.touchpoint, slot.due) for slot in self.plan.slots), (None, self.plan.ends_at)]

    def next_wake_up(self) -> tuple[Touchpoint | TimedTask | None, datetime]:
        """Overdue tasks come first: a new profile precedes the first morning."""
        overdue = [(task, due) for task, due in self.errands if due <= self.now]
        return min(overdue or self.ahead(), key=lambda wake_up: wake_up[1])


@dataclass(frozen=True)
class WorkflowStatus:
    phase: Phase
    silence_days: int
    budget: BudgetWindow
    next_wake_up: str
    next_wake_at: datetime


def trader_workflow_id(tenant_id: str) -> str:
    return f"trader-{tenant_id}"
