"""What one step of polling found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from atlas.domain.trading.connections import FlexConnection, HyperliquidConnection
from atlas.domain.trading.fills import LiveFill


@dataclass(frozen=True)
class FeedProblem:
    line: str
    """Its key under `connect.problem`."""
    values: dict[str, object] = field(default_factory=dict)
    is_told: bool = False
    """Only the trader can put it right, so they get a message."""


@dataclass(frozen=True)
class PollStep:
    connection: HyperliquidConnection | FlexConnection
    fills: Sequence[LiveFill] | None = None
    """None unless the broker has said what there is. An empty list makes the feed fresh."""
    problem: FeedProblem | None = None
