"""The result of reading a file."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from atlas.domain.trading.trades import OpenPosition, Position, Trade, positions_of
from atlas.statements.cells.currencies import NATIONAL_CODES

# Wide enough that no product of a price, a size and a point value within the limits loses a cent.
ARITHMETIC = Context(prec=90)


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    currency: str | None

    @property
    def rounded(self) -> Decimal:
        """To the cent, except in a coin such as BTC, where a hundredth is a lot of money."""
        is_coin = self.currency is not None and self.currency not in NATIONAL_CODES and "US" not in self.currency
        step = Decimal("1e-8" if is_coin else "0.01")
        return ARITHMETIC.plus(self.value.quantize(step, ROUND_HALF_UP, ARITHMETIC))

    def __str__(self) -> str:
        return f"{self.rounded:,f} {self.currency or ''}".strip()


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    format: str
    broker: str
    trades: tuple[Trade, ...]  # Every row of realised money, in the order of closing.
    open_positions: tuple[OpenPosition, ...]
    net: Mapping[str | None, Decimal]  # By currency (None: the file names none), after `other_fees`.
    other_fees: Mapping[str | None, Decimal]  # Charged in the file, but part of no closed trade.
    total: Amount  # One figure: converted at the file's own rates, or else the main currency alone, with a warning.
    warnings: tuple[str, ...]
    times_have_zone: bool
    partial_exits: int = 0  # Rows of `trades` that Atlas cut from fills, and that left a position open.

    @property
    def closed_rows(self) -> int:
        """The broker's own count: its closed rows, or the round trips where it lists only fills."""
        return len(self.trades) - self.partial_exits

    @property
    def positions(self) -> list[Position]:
        """Those that came back to flat, worked out anew on each use. The net also has the partial exits of others."""
        return [position for position in positions_of(self.trades) if not position.is_open]
