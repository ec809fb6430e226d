"""A single execution, and what both ways of pairing executions need."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise
from typing import TypeVar

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract
from atlas.statements.limits import MAX_SPLITS, too_large

_FINEST = Decimal("1e-10")
_Item = TypeVar("_Item")


class Effect(Enum):
    """What the file says a fill did to the position."""

    UNSTATED = auto()
    OPENS = auto()
    CLOSES = auto()
    CLOSES_OR_REVERSES = auto()
    SELLS_FOR_THE_DAY = auto()  # May open a short, but one left overnight was a sale of shares bought earlier.
    REMOVES = auto()  # An option's expiry, exercise or assignment: it closes whichever side is held.


@dataclass(frozen=True, slots=True, kw_only=True)
class Fill:
    account: str
    instrument: str
    at: datetime
    side: Side  # LONG for a buy, SHORT for a sell.
    quantity: Decimal
    price: Decimal
    fee: Decimal
    contract: Contract
    effect: Effect = Effect.UNSTATED
    realised: Decimal = Decimal(0)
    value: Decimal | None = None  # The money that changed hands before fees, where the file states it.


@dataclass(frozen=True, slots=True, kw_only=True)
class Split:
    """A change in the number of shares held, with no money: by `ratio`, or else by `added` shares."""

    account: str
    instrument: str
    at: datetime
    added: Decimal = Decimal(0)
    ratio: Decimal | None = None
    replaces: bool = False  # `added` is the whole new holding.

    def applied(self, held: Decimal, side: Side) -> Decimal:
        """Where more was held than the file shows, the file's part may not be known, and is left as it is."""
        if self.ratio:
            return average(held * self.ratio, Decimal(1)) or held
        becomes = self.added if self.replaces else held + self.added * (1 if side is Side.LONG else -1)
        return becomes if becomes > 0 else held


def splits_in_order(splits: Iterable[Split]) -> list[Split]:
    """Each one goes through every lot that is held, hence the limit."""
    ordered = sorted(splits, key=lambda split: split.at)
    if len(ordered) > MAX_SPLITS:
        raise too_large(f"{MAX_SPLITS} splits")
    return ordered


def opposite(side: Side) -> Side:
    return Side.SHORT if side is Side.LONG else Side.LONG


def price_gain(side: Side, entry: Decimal, exit_: Decimal) -> Decimal:
    return exit_ - entry if side is Side.LONG else entry - exit_


def portion(amount: Decimal, part: Decimal, whole: Decimal) -> Decimal:
    """`part / whole` of an amount. Callers subtract it from what remains, so rounding loses nothing."""
    return amount if part == whole else average(amount * part, whole)


def average(value: Decimal, quantity: Decimal) -> Decimal:
    mean = value / quantity
    rounded = mean.quantize(_FINEST)
    return mean if mean == rounded else rounded


def in_time_order(items: Sequence[_Item], at: Callable[[_Item], datetime]) -> list[_Item]:
    """Oldest first. Items that share a time keep their true order, whichever way the file runs."""
    times = [at(item) for item in items]
    trend = sum((earlier < later) - (earlier > later) for earlier, later in pairwise(times))
    return sorted(reversed(items) if trend < 0 else items, key=at)
