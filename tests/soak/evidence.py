"""What can be seen of a soak from outside Atlas. Times are seconds on the monotonic clock."""

from dataclasses import dataclass, field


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


@dataclass
class Chat:
    """One trader's. A trader either writes or stays quiet, so all that a quiet one receives is unprompted."""

    trader: int
    written: list[Written] = field(default_factory=list)
    received: list[Received] = field(default_factory=list)
    touchpoints_due: int = 0
    stripe_statuses: list[str] = field(default_factory=list)
    """Each that their subscription has had, oldest first."""
    # The rest is what `atlas tenant` says at the end.
    state: str | None = None
    exported: list[str] = field(default_factory=list)
    """Their own messages."""
    touchpoints_tried: int = 0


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
    exits: list[str] = field(default_factory=list)
    """Atlas processes that had been serving and ended by themselves, or ended badly when asked to."""
    still_behind: list[str] = field(default_factory=list)
    """What had not caught up when the time for recovery ran out."""
