"""Cuts one account's fills in one symbol into positions, and has each priced by the code that prices a statement."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from decimal import Decimal, localcontext

from atlas.domain.trading.fills import FedPosition, StoredFill
from atlas.domain.trading.trades import Side
from atlas.statements.executions import Execution, pair_executions
from atlas.statements.pairing.builder import digest
from atlas.statements.pairing.fills import portion
from atlas.statements.statement import ARITHMETIC
from atlas.statements.tables.row import ZERO


@dataclass
class _FillRun:
    first: StoredFill | None
    """None for a position that began before these fills, and is already on record."""
    is_long: bool
    held: Decimal = ZERO
    most_held: Decimal = ZERO
    reverses: Decimal = ZERO
    entry_seen: bool = True
    exit_seen: bool = True
    parts: list[Execution] = field(default_factory=list)

    def take(self, part: Execution) -> None:
        self.parts.append(part)
        self.held += part.quantity if part.side is Side.LONG else -part.quantity
        self.most_held = max(self.most_held, abs(self.held))

    def lose_sight(self) -> None:
        if self.held:
            self.held, self.exit_seen = ZERO, False


def fed_positions(fills: Iterable[StoredFill], zone: tzinfo, reverses: Decimal = ZERO) -> list[FedPosition]:
    """`fills` are in order, and begin flat or by reversing a holding of `reverses`. Money falls on `zone`'s dates.

    Where a fill says that something else was held than the earlier ones come to, fills are missing. A position whose
    entry is among them gets no price.
    """
    runs = [_FillRun(None, reverses > 0, reverses)]
    with localcontext(ARITHMETIC):
        for stored in fills:
            if stored.fill.cancelled:
                continue
            if (before := stored.held_before) not in (None, runs[-1].held):
                runs[-1].lose_sight()
                if before:
                    runs.append(_FillRun(stored, before > 0, before, abs(before), entry_seen=False))
            _apply(stored, _execution(stored, zone), runs)
            if stored.said_flat_after:
                runs[-1].lose_sight()
    return [_position(run, run.first) for run in runs if run.first]


def _apply(stored: StoredFill, whole: Execution, runs: list[_FillRun]) -> None:
    held, change = runs[-1].held, stored.fill.change
    if held and held * (held + change) >= 0:
        runs[-1].take(whole)
        return
    closing = replace(whole, quantity=abs(held), fee=portion(whole.fee, abs(held), whole.quantity))
    if held:
        runs[-1].take(closing)
    runs.append(_FillRun(stored, change > 0, reverses=held))
    runs[-1].take(replace(whole, quantity=whole.quantity - closing.quantity, fee=whole.fee - closing.fee))


def _execution(stored: StoredFill, zone: tzinfo) -> Execution:
    fill = stored.fill
    return Execution(
        id=fill.id,
        at=fill.at.astimezone(zone),
        account=fill.account,
        symbol=fill.symbol,
        side=Side.LONG if fill.side == "buy" else Side.SHORT,
        quantity=fill.quantity,
        price=fill.price,
        fee=fill.fee,
        currency=fill.currency,
        multiplier=fill.multiplier,
    )


def _position(run: _FillRun, first: StoredFill) -> FedPosition:
    fill = first.fill
    rows = pair_executions(run.parts).trades if run.entry_seen else ()
    rows = tuple(replace(row, opened_at=fill.at, closed_at=row.closed_at.astimezone(UTC)) for row in rows)
    return FedPosition(
        source=first.source,
        account=digest(fill.account),
        instrument=fill.symbol,
        side=Side.LONG if run.is_long else Side.SHORT,
        opened_at=fill.at,
        last_fill_at=run.parts[-1].at.astimezone(UTC),
        first_fill=fill.id,
        reverses=run.reverses,
        most_held=run.most_held,
        held=abs(run.held),
        rows=rows if run.exit_seen else (*rows[:-1], *(replace(row, leaves_open=False) for row in rows[-1:])),
        entry_seen=run.entry_seen,
        exit_seen=run.exit_seen,
    )
