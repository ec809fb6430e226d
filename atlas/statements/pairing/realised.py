"""Pairs fills that state their own profit: each close is a trade, and the file's figure is never recomputed.

Such files may begin in the middle of a position. Earlier fills only supply the entry and its share of the fees.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from itertools import groupby
from operator import attrgetter

from atlas.domain.trading.trades import OpenPosition, Side
from atlas.statements.pairing.builder import StatementBuilder
from atlas.statements.pairing.fills import (
    Effect,
    Fill,
    Split,
    average,
    in_time_order,
    opposite,
    portion,
    price_gain,
    splits_in_order,
)
from atlas.statements.tables.row import ZERO

# Brokers round their average entry price; this is that rounding as a share of the position's value.
_ROUNDING = Decimal("1e-6")


class Profit(Enum):
    BEFORE_FEES = auto()
    AFTER_FEES = auto()  # Both the entry's and the exit's.


@dataclass(slots=True)
class _Position:
    opened_at: datetime
    quantity: Decimal = ZERO
    cost: Decimal = ZERO
    fees: Decimal = ZERO


_Positions = dict[tuple[str, str, str | None, Side], _Position]


def pair_realised(
    fills: Sequence[Fill], book: StatementBuilder, profit: Profit, splits: Iterable[Split] = (), *, nets: bool = False
) -> None:
    """`nets` says that the account cannot hold both sides, so any fill against a position closes it."""
    pending = deque(splits_in_order(splits))
    positions: _Positions = {}  # By side as well, since a hedging account holds both at once.
    for fill in _whole_orders(in_time_order(fills, attrgetter("at"))):
        while pending and pending[0].at <= fill.at:
            _apply(pending.popleft(), positions)
        holding = (fill.account, fill.instrument, fill.contract.currency)
        against = (*holding, opposite(fill.side))
        held = positions.get(against)
        closed = _quantity_closed(fill, held, nets)
        closing_fee = portion(fill.fee, closed, fill.quantity)
        if closed:
            _close(fill, closed, closing_fee, held, book, profit)
            if held and not held.quantity:
                del positions[against]
        if opened := fill.quantity - closed:
            position = positions.setdefault((*holding, fill.side), _Position(fill.at))
            position.quantity += opened
            position.cost += opened * fill.price
            position.fees += fill.fee - closing_fee
    for (_, instrument, currency, side), position in positions.items():
        book.open_positions.append(
            OpenPosition(
                instrument=instrument,
                side=side,
                quantity=position.quantity,
                opened_at=position.opened_at,
                entry_price=average(position.cost, position.quantity) or None,
            )
        )
        if profit is Profit.BEFORE_FEES:
            book.other_fees[currency] += position.fees


def _apply(split: Split, positions: _Positions) -> None:
    for (account, instrument, _, side), position in positions.items():
        if (account, instrument) == (split.account, split.instrument):
            position.quantity = split.applied(position.quantity, side)


def _whole_orders(fills: list[Fill]) -> Iterator[Fill]:
    """An order that the exchange filled in pieces at one moment was one decision, and becomes one fill."""

    def order(fill: Fill) -> tuple[object, ...]:
        return fill.at, fill.account, fill.instrument, fill.side, fill.effect, fill.contract, bool(fill.realised)

    for _, group in groupby(fills, order):
        first, *rest = pieces = list(group)
        if not rest:
            yield first
            continue
        quantity = sum((piece.quantity for piece in pieces), ZERO)
        yield replace(
            first,
            quantity=quantity,
            price=average(sum((piece.quantity * piece.price for piece in pieces), ZERO), quantity),
            fee=sum((piece.fee for piece in pieces), ZERO),
            realised=sum((piece.realised for piece in pieces), ZERO),
            effect=Effect.CLOSES if first.realised and not sum(piece.realised for piece in pieces) else first.effect,
        )


def _quantity_closed(fill: Fill, held: _Position | None, nets: bool) -> Decimal:
    if fill.effect is Effect.CLOSES:
        return fill.quantity
    if fill.effect is Effect.CLOSES_OR_REVERSES:
        return min(fill.quantity, held.quantity) if held else fill.quantity
    if held and fill.effect is Effect.UNSTATED and (nets or _explains(held, fill)):
        return min(fill.quantity, held.quantity)
    return fill.quantity if fill.realised else ZERO


def _explains(held: _Position, fill: Fill) -> bool:
    """Whether closing what the file shows as held gives the stated profit, with or without the fees."""
    quantity = min(fill.quantity, held.quantity)
    cost = portion(held.cost, quantity, held.quantity)
    gross = price_gain(opposite(fill.side), cost, quantity * fill.price) * fill.contract.point_value
    fees = portion(held.fees, quantity, held.quantity) + portion(fill.fee, quantity, fill.quantity)
    slack = abs(cost) * fill.contract.point_value * _ROUNDING
    return abs(gross - fill.realised) <= slack or abs(gross - fees - fill.realised) <= slack


def _close(
    fill: Fill, quantity: Decimal, fees: Decimal, held: _Position | None, book: StatementBuilder, profit: Profit
) -> None:
    opened_at = entry_price = None
    if held:
        known = min(quantity, held.quantity)
        cost, entry_fees = portion(held.cost, known, held.quantity), portion(held.fees, known, held.quantity)
        if known == quantity:
            opened_at, entry_price = held.opened_at, average(cost, known)
        held.quantity -= known
        held.cost -= cost
        held.fees -= entry_fees
        fees += entry_fees
    book.add_trade(
        instrument=fill.instrument,
        side=opposite(fill.side),
        quantity=quantity,
        opened_at=opened_at,
        closed_at=fill.at,
        entry_price=entry_price or None,
        exit_price=fill.price,
        net=fill.realised if profit is Profit.AFTER_FEES else fill.realised - fees,
        fees=fees,
        currency=fill.contract.currency,
        account=fill.account,
        leaves_open=bool(held.quantity) if held else None,
        entry_is_inferred=True,
    )
