"""Pairs fills that carry no profit, first in and first out, in one account and instrument.

A round trip gives one row for each day on which it realised money, so nearly always one row in all.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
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
    portion,
    price_gain,
    splits_in_order,
)
from atlas.statements.questions import Beginning, UnknownBeginning
from atlas.statements.tables.row import ZERO

_EXITS = (Effect.CLOSES, Effect.CLOSES_OR_REVERSES, Effect.REMOVES)
_INSTRUMENTS_NAMED = 5


def pair_round_trips(
    fills: Sequence[Fill], book: StatementBuilder, splits: Iterable[Split] = (), *, may_begin_holding: bool = False
) -> None:
    """`may_begin_holding` is for files that mark no exits: where it would change the result, the trader is asked."""
    histories: defaultdict[tuple[str, str], list[Fill]] = defaultdict(list)
    for fill in in_time_order(fills, attrgetter("at")):
        histories[fill.account, fill.instrument].append(fill)
    if may_begin_holding:
        _settle_beginning(histories, book)
    splits_of: defaultdict[tuple[str, str], deque[Split]] = defaultdict(deque)
    for split in splits_in_order(splits):
        splits_of[split.account, split.instrument].append(split)
    unmatched = sum(_Holding(book, splits_of[key]).pair(history) for key, history in histories.items())
    if unmatched:
        book.warn(
            f"Fills that close a position opened before the file begins were left out: {unmatched:,}. "
            "Export from an earlier date to include them."
        )


def _settle_beginning(histories: dict[tuple[str, str], list[Fill]], book: StatementBuilder) -> None:
    """What a history leaves over is either still open, or was closed from before the file by its first fills."""
    doubtful, unsettled = {}, set()
    for key, history in histories.items():
        left = sum((fill.quantity if fill.side is Side.LONG else -fill.quantity for fill in history), ZERO)
        first = history[0]
        is_marked = any(fill.effect is not Effect.UNSTATED for fill in history)
        if not left or is_marked or all(fill.side is first.side for fill in history):
            continue
        # Shares that are left over were simply bought. A future is as often sold first.
        if (left < 0 and not first.contract.is_future) or (
            first.contract.is_future and (left > 0) is (first.side is Side.LONG)
        ):
            doubtful[key] = left
        elif first.contract.is_future:
            unsettled.add(first.instrument)
    if unsettled:
        book.warn(f"The fills in {_some_of(unsettled)} do not end flat. They were read as beginning flat.")
    if doubtful and book.began is None:
        raise UnknownBeginning(_some_of({name for _, name in doubtful}))
    if book.began is Beginning.HOLDING:
        for key, left in doubtful.items():
            histories[key] = _without_earlier_holding(histories[key], Side.LONG if left > 0 else Side.SHORT, abs(left))
        if doubtful:
            book.warn("The fills that closed what you held when the file begins were left out.")


def _some_of(instruments: set[str]) -> str:
    return ", ".join(sorted(instruments)[:_INSTRUMENTS_NAMED])


def _without_earlier_holding(history: list[Fill], closed_by: Side, held: Decimal) -> list[Fill]:
    kept = []
    for fill in history:
        closed = min(held, fill.quantity) if fill.side is closed_by else ZERO
        held -= closed
        if rest := fill.quantity - closed:
            value = fill.value and portion(fill.value, rest, fill.quantity)
            kept.append(replace(fill, quantity=rest, fee=portion(fill.fee, rest, fill.quantity), value=value))
    return kept


@dataclass(slots=True)
class _Lot:
    """Part of a fill. `points` is its price times its quantity, and `value` is that in money."""

    quantity: Decimal = ZERO
    points: Decimal = ZERO
    value: Decimal = ZERO
    fees: Decimal = ZERO

    def take(self, quantity: Decimal) -> "_Lot":
        whole = self.quantity
        if quantity == whole:
            taken = _Lot(whole, self.points, self.value, self.fees)
        else:
            taken = _Lot(quantity, *(portion(part, quantity, whole) for part in (self.points, self.value, self.fees)))
        self.quantity -= quantity
        self.points -= taken.points
        self.value -= taken.value
        self.fees -= taken.fees
        return taken

    def add(self, other: "_Lot") -> None:
        self.quantity += other.quantity
        self.points += other.points
        self.value += other.value
        self.fees += other.fees


@dataclass(slots=True)
class _RoundTrip:
    first: Fill
    last_exit: datetime
    held: Decimal = ZERO
    lots: deque[_Lot] = field(default_factory=deque)
    entries: _Lot = field(default_factory=_Lot)  # With `exits`, what has been closed since the last row.
    exits: _Lot = field(default_factory=_Lot)


class _Holding:
    def __init__(self, book: StatementBuilder, splits: deque[Split]) -> None:
        self._book = book
        self._splits = splits
        self._trip: _RoundTrip | None = None
        self._unmatched = 0

    def pair(self, history: list[Fill]) -> int:
        """Books the trades, and returns how many fills closed something that the file never opened."""
        for at, simultaneous in groupby(history, attrgetter("at")):
            self._move_to(at)
            # Within one timestamp an exit may be listed before its entry, so it waits for one.
            waiting: deque[Fill] = deque()
            for fill in simultaneous:
                if fill.effect in _EXITS:
                    waiting.append(fill)
                else:
                    self._apply(fill)
                while waiting and self._covers(waiting[0]):
                    self._apply(waiting.popleft())
            for fill in waiting:
                if self._can_close(fill):
                    self._apply(fill)
                else:
                    self._unmatched += 1
        self._move_to(None)
        if trip := self._trip:
            self._book.open_positions.append(
                OpenPosition(
                    instrument=trip.first.instrument,
                    side=trip.first.side,
                    quantity=trip.held,
                    opened_at=trip.first.at,
                    entry_price=average(sum((lot.points for lot in trip.lots), ZERO), trip.held),
                )
            )
        return self._unmatched

    def _can_close(self, fill: Fill) -> bool:
        return self._trip is not None and (self._trip.first.side is not fill.side or fill.effect is Effect.REMOVES)

    def _covers(self, fill: Fill) -> bool:
        trip = self._trip
        return trip is not None and trip.held >= fill.quantity and self._can_close(fill)

    def _move_to(self, at: datetime | None) -> None:
        """Ends the day, if `at` is on a later one, and applies the splits up to then. None is the end of the file."""
        trip = self._trip
        if trip and trip.first.effect is Effect.SELLS_FOR_THE_DAY and (not at or at.date() > trip.first.at.date()):
            self._unmatched += len(trip.lots)
            trip.lots.clear()
            self._book_row(trip)
        elif trip and (not at or at.date() > trip.last_exit.date()):
            self._book_row(trip)
        while self._splits and (not at or self._splits[0].at <= at):
            self._split(self._splits.popleft())

    def _split(self, split: Split) -> None:
        if not (trip := self._trip):
            return
        held, becomes = trip.held, split.applied(trip.held, trip.first.side)
        trip.held = becomes
        for lot in trip.lots:
            share = portion(becomes, lot.quantity, held) if lot.quantity else ZERO
            held, becomes, lot.quantity = held - lot.quantity, becomes - share, share

    def _apply(self, fill: Fill) -> None:
        points = fill.quantity * fill.price
        rest = _Lot(fill.quantity, points, points * fill.contract.point_value, fill.fee)
        if fill.value is not None:
            rest.value = fill.value
        if self._trip and self._can_close(fill):
            self._close(self._trip, rest, fill.at)
        if rest.quantity and fill.effect is Effect.CLOSES:
            self._unmatched += 1
        elif rest.quantity and fill.effect is not Effect.REMOVES:
            self._trip = self._trip or _RoundTrip(fill, fill.at)
            self._trip.lots.append(rest)
            self._trip.held += rest.quantity

    def _close(self, trip: _RoundTrip, exit_: _Lot, at: datetime) -> None:
        while exit_.quantity and trip.lots:
            closed = min(exit_.quantity, trip.lots[0].quantity)
            trip.held -= closed
            trip.entries.add(trip.lots[0].take(closed))
            trip.exits.add(exit_.take(closed))
            if not trip.lots[0].quantity:
                trip.lots.popleft()
        trip.last_exit = at
        if not trip.lots:
            self._book_row(trip)

    def _book_row(self, trip: _RoundTrip) -> None:
        first, entries, exits = trip.first, trip.entries, trip.exits
        if not trip.lots:
            self._trip = None
        if not exits.quantity:
            return
        trip.entries, trip.exits = _Lot(), _Lot()
        fees = entries.fees + exits.fees
        self._book.partial_exits += bool(trip.lots)
        self._book.add_trade(
            instrument=first.instrument,
            side=first.side,
            quantity=exits.quantity,
            opened_at=first.at,
            closed_at=trip.last_exit,
            entry_price=average(entries.points, exits.quantity),
            exit_price=average(exits.points, exits.quantity),
            net=price_gain(first.side, entries.value, exits.value) - fees,
            fees=fees,
            currency=first.contract.currency,
            account=first.account,
            leaves_open=bool(trip.lots),
        )
