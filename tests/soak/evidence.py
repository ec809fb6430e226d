"""What can be seen of a soak from outside Atlas. Times are seconds on the monotonic clock."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    MODEL = "model"
    BASIC = "basic coach"
    BOUNDARY = "budget's boundary"
    CRISIS = "crisis reply"
    APOLOGY = "apology"
    DELAYED = "notice of a delay"
    SLOW_DOWN = "slow down"
    PAYMENT_NOTICE = "payment notice"
    FAREWELL = "farewell"
    REMINDER_SET = "reminder's confirmation"
    REMINDER = "reminder"
    RULE_NEAR = "rule near"
    RULE_REACHED = "rule reached"
    ANNOUNCEMENT = "announcement"


@dataclass
class Written:
    word: str
    at: float
    crisis: bool = False
    acknowledged: bool = False


@dataclass(frozen=True)
class Received:
    text: str
    at: float


@dataclass(frozen=True)
class Send:
    """A call that Telegram saw, whether or not the message arrived."""

    text: str
    began: float
    ended: float
    unclear: bool
    """Its answer did not say whether it arrived."""


@dataclass(frozen=True)
class Owed:
    """A message that Atlas is to begin by itself."""

    name: str
    """As `atlas tenant why` has it."""
    word: str = ""
    """One that tells it from others of that name."""


@dataclass(frozen=True)
class WakeUp:
    name: str
    at: float
    sent: bool
    reason: str


@dataclass
class Chat:
    """One trader's. A trader either writes or stays quiet, so all that a quiet one receives is unprompted."""

    trader: int
    written: list[Written] = field(default_factory=list)
    received: list[Received] = field(default_factory=list)
    sends: list[Send] = field(default_factory=list)
    owed: list[Owed] = field(default_factory=list)
    """Oldest first."""
    fills: list[str] = field(default_factory=list)
    """The ids of those that were acknowledged."""
    stripe_statuses: list[str] = field(default_factory=list)
    """Each that their subscription has had, oldest first."""
    # The rest is what `atlas tenant` says at the end.
    state: str | None = None
    exported: list[str] = field(default_factory=list)
    """Their own messages."""
    exported_fills: list[str] = field(default_factory=list)
    wake_ups: list[WakeUp] = field(default_factory=list)


@dataclass
class Announcement:
    mark: str
    at: float
    owed_to: set[int]
    """The traders whom nothing would excuse it from reaching."""
    outcomes: dict[str, int] = field(default_factory=dict)
    """As `atlas announce --list` last had them."""


@dataclass(frozen=True)
class ModelCall:
    body: str
    usage: dict | None
    """None if it was not billed."""


@dataclass
class Evidence:
    chats: list[Chat]
    model_calls: list[ModelCall] = field(default_factory=list)
    public: dict[str, bytes] = field(default_factory=dict)
    """Logs, metrics and Temporal's files, by name."""
    announcements: list[Announcement] = field(default_factory=list)
    blows: list[tuple[float, float]] = field(default_factory=list)
    """From when until when the process that sends, or its storage, was struck."""
    exits: list[str] = field(default_factory=list)
    """Atlas processes that had been serving and ended by themselves, or ended badly when asked to."""
    still_behind: list[str] = field(default_factory=list)
    """What had not caught up when the time for recovery ran out."""
