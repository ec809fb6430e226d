"""A journal with one row for each trade, or with fills that state their own profit."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import FUTURES, Contract, futures_root
from atlas.statements.formats.fill_list import stated_fill
from atlas.statements.formats.journal import names
from atlas.statements.formats.journal.checks import JournalRows
from atlas.statements.formats.journal.columns import JournalColumns
from atlas.statements.formats.journal.contracts import JournalContracts
from atlas.statements.formats.journal.fills import warn_of_rebates
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import price_gain
from atlas.statements.pairing.realised import Profit, pair_realised
from atlas.statements.questions import ColumnRole
from atlas.statements.tables.fees import signs_in
from atlas.statements.tables.layout import TIME_FIELDS, Field
from atlas.statements.tables.row import ZERO, TypedRow

_DateAndClock = tuple[Field, Field]
_USUAL_POINT_VALUES = (1, 100, 100_000)


class JournalTrades:
    def __init__(self, columns: JournalColumns, rows: JournalRows, book: StatementBuilder) -> None:
        self._columns, self._rows, self._book = columns, rows, book
        self._result = columns.result
        self._fees = columns.fees(rows.trading)
        self._is_signed = signs_in(row.text(self._result or Field.NET) for row in rows.trading)[1] > 0
        self._has_shorts_by_sign = signs_in(columns.table.cells(Field.QUANTITY))[1] > 0
        self._written: dict[int, Decimal] = {}  # This and the next two go by the number of each closed row.
        self._paid: dict[int, Decimal] = {}
        self._currencies: dict[int, str] = {}
        self._contracts = JournalContracts([] if self._result else rows.trading, book)

    def read(self) -> None:
        are_fills = self._are_fills()
        closed = [row for row in self._rows.trading if are_fills or self._is_closed(row)]
        for row in closed:
            self._written[row.number], self._paid[row.number] = self._profit(row), self._fees.paid(row)
            if self._result and (currency := row.currency(self._result)):
                self._currencies[row.number] = currency
        is_net = self._result is Field.NET or self._settle(closed)
        self._check(is_net)
        if are_fills and self._result:
            self._book_fills(self._result, is_net)
            return
        for row in self._rows.trading:
            if row.number in self._written:
                self._book_trade(row, is_net)
            else:
                self._book.add_open_row(row, _still_open_since(row, self._result))

    def _as_written(self, row: TypedRow) -> Decimal:
        return self._written.get(row.number, ZERO)

    def _less_fees(self, row: TypedRow) -> Decimal:
        return self._as_written(row) - self._paid.get(row.number, ZERO)

    def _is_closed(self, row: TypedRow) -> bool:
        has_result = row.text(self._result or Field.EXIT_PRICE) or row.text(Field.EXIT_PRICE) or row.text(Field.LOSS)
        return bool(has_result) and row.word(Field.STATUS) != "open"

    def _are_fills(self) -> bool:
        """Buys and sells at one price each, of which a good part realise nothing but their fee."""
        columns, rows, result = self._columns, self._rows.trading, self._result
        if not result or not columns.has(Field.PRICE, Field.SIDE, Field.QUANTITY):
            return False
        if any(map(columns.has, (Field.ENTRY_PRICE, Field.EXIT_PRICE, Field.EXIT_TIME, Field.EXIT_DATE))):
            return False
        opening = sum(row.total(result) in (ZERO, -self._fees.paid(row)) for row in rows)
        return opening * 5 >= len(rows) and len({row.word(Field.SIDE) for row in rows}) > 1

    def _profit(self, row: TypedRow) -> Decimal:
        """The row's result with its true sign, before any fee is taken off."""
        if self._result is None:
            return self._points(row) * self._contract(row).point_value
        if row.text(Field.LOSS):
            return row.total(self._result) - abs(row.money(Field.LOSS))
        profit = row.money(self._result) if row.text(Field.EXIT_PRICE) else row.total(self._result)
        if profit > 0 and row.word(Field.OUTCOME) in names.LOSSES:
            if self._is_signed:
                raise row.refusal(self._result, "is a gain, in a row that is marked as a loss")
            return -profit
        if profit > 0 and not self._is_signed and not self._columns.has(Field.LOSS) and self._looks_lost(row):
            raise row.refusal(self._result, "is a gain, but the row shows a loss; write losses with a minus")
        return profit

    def _looks_lost(self, row: TypedRow) -> bool:
        side = self._side(row)
        if side is None or not row.text(Field.ENTRY_PRICE) or not row.text(Field.EXIT_PRICE):
            return row.word(Field.OUTCOME) in names.STOPS
        return price_gain(side, row.price(Field.ENTRY_PRICE), row.price(Field.EXIT_PRICE)) < 0

    def _settle(self, closed: Sequence[TypedRow]) -> bool:
        """Whether the profit is after fees. A balance proves it, or a gross column, or the prices, or the trader."""
        columns, rows = self._columns, self._rows
        if columns.has(Field.BALANCE) and sum(bool(row.text(Field.BALANCE)) for row in closed) > 1:
            if not rows.balance_fault(Field.BALANCE, self._less_fees):
                return False
            if self._result is Field.PROFIT and not rows.balance_fault(Field.BALANCE, self._as_written):
                return True
        if self._result is Field.PROFIT and columns.has(Field.GROSS):
            return True
        columns.ask_about_the_rest(lambda at: all(self._repeats(row, at) for row in closed))
        warn_of_rebates(columns, self._fees, self._book)
        if self._result is not Field.PROFIT or not any(self._paid.values()):
            return False
        shown = next((shown for row in closed if (shown := self._prices_show_net(row)) is not None), None)
        if shown is None:
            raise columns.question_about(columns.table.columns[Field.PROFIT], (ColumnRole.NET, ColumnRole.GROSS))
        return shown

    def _repeats(self, row: TypedRow, at: int) -> bool:
        """Whether the cell is only the row's profit again, or the value of its position."""
        figure = abs(row.total(at))
        prices = filter(None, map(row.optional_price, (Field.PRICE, Field.ENTRY_PRICE, Field.EXIT_PRICE)))
        values = [price * row.size() for price in prices] if row.has_figure(Field.QUANTITY) else []
        return any(abs(figure - abs(each)) <= CENT for each in (self._as_written(row), self._less_fees(row), *values))

    def _prices_show_net(self, row: TypedRow) -> bool | None:
        paid, written = self._paid[row.number], self._as_written(row)
        if not paid:
            return None
        if not self._columns.has(Field.EXIT_PRICE) and self._columns.has(Field.PRICE):
            return {-paid: True, ZERO: False}.get(written)  # A fill that opens a position.
        if self._side(row) and all(map(row.text, (Field.ENTRY_PRICE, Field.EXIT_PRICE, Field.QUANTITY))):
            future = FUTURES.get(futures_root(row.instrument()) or row.instrument())
            for point_value in (future.point_value if future else 1, *_USUAL_POINT_VALUES):
                shortfall = self._points(row) * point_value - written
                if abs(shortfall) < CENT or abs(shortfall - paid) < CENT:
                    return abs(shortfall) >= CENT
        return None

    def _check(self, is_net: bool) -> None:
        rows, result = self._rows, self._result
        net = self._as_written if is_net else self._less_fees
        if result:
            rows.check_totals(result, self._as_written, net, lambda row: row.total(result))
        for column in filter(self._columns.has, (Field.BALANCE, Field.RUNNING_TOTAL)):
            fault = rows.balance_fault(column, net)
            if fault and (column is Field.BALANCE or rows.balance_fault(column, self._as_written)):
                raise fault

    def _book_fills(self, result: Field, is_net: bool) -> None:
        fills = []
        for row in self._rows.trading:
            paid = self._paid[row.number]
            gross = self._as_written(row) + (paid if is_net and row.has_figure(result) else ZERO)
            fills.append(stated_fill(row, gross, paid, row.currency(result)))
        if is_net and not any(
            fill.fee and row.total(result) == -fill.fee for row, fill in zip(self._rows.trading, fills, strict=True)
        ):
            # The entries' fees are inside the exits' profit.
            fills = [
                replace(fill, realised=self._as_written(row))
                for row, fill in zip(self._rows.trading, fills, strict=True)
            ]
            pair_realised(fills, self._book, Profit.AFTER_FEES, nets=True)
        else:
            pair_realised(fills, self._book, Profit.BEFORE_FEES, nets=True)

    def _book_trade(self, row: TypedRow, is_net: bool) -> None:
        opened_at, closed_at = _times(row)
        fees = self._paid[row.number]
        net = self._as_written(row) if is_net else self._less_fees(row)
        if self._result is None:
            currency = row.currency(Field.EXIT_PRICE) or self._contract(row).currency
            self._book.warn("The journal has no profit column, so profit was worked out from prices and sizes.")
        else:
            currency = self._currencies.get(row.number)
            if is_net and row.text(Field.GROSS):
                fees = row.money(Field.GROSS) - net
        self._book.add_trade(
            instrument=row.instrument(),
            side=self._side(row),
            quantity=row.optional_size(),
            opened_at=opened_at,
            closed_at=closed_at,
            entry_price=row.optional_price(Field.ENTRY_PRICE),
            exit_price=row.optional_price(Field.EXIT_PRICE),
            net=net,
            fees=fees,
            currency=currency,
            stop=row.optional_price(Field.STOP),
            account=row.text(Field.ACCOUNT),
        )

    def _side(self, row: TypedRow) -> Side | None:
        if row.text(Field.SIDE) and not _is_other_kind_of_type(row):
            return row.side()
        return Side.SHORT if self._has_shorts_by_sign and row.text(Field.QUANTITY) and row.quantity() < 0 else None

    def _contract(self, row: TypedRow) -> Contract:
        return self._contracts.of(row, row.price(Field.ENTRY_PRICE))

    def _points(self, row: TypedRow) -> Decimal:
        side = self._side(row) or (Side.LONG if self._has_shorts_by_sign else row.side())
        return price_gain(side, row.price(Field.ENTRY_PRICE), row.price(Field.EXIT_PRICE)) * row.size()


def _still_open_since(row: TypedRow, stated: Field | None) -> datetime:
    """A row with no result is an open position only if it has an entry and no exit time."""
    has_ended = row.text(Field.EXIT_DATE) or row.text(Field.EXIT_TIME)
    if row.word(Field.STATUS) != "open" and (has_ended or not row.text(Field.ENTRY_PRICE)):
        raise row.refusal(stated or Field.EXIT_PRICE, "is not a number")
    opened_at, only_time = _times(row)
    return opened_at or only_time


def _times(row: TypedRow) -> tuple[datetime | None, datetime]:
    """When the trade opened and closed. A lone time stands for the close."""
    entry, exit_ = _time_cells(tuple(filter(row.text, TIME_FIELDS)))
    opened_at, closed_at = row.time(*entry) if entry else None, row.time(*exit_)
    if opened_at and closed_at < opened_at and closed_at.date() == opened_at.date():
        # An exit with no clock fell later that day; one with a clock and no date of its own, after midnight.
        if not row.text(exit_[1]):
            closed_at = opened_at
        elif exit_[0] is not Field.EXIT_DATE:
            closed_at += timedelta(days=1)
    return opened_at, closed_at


@cache
def _time_cells(filled: tuple[Field, ...]) -> tuple[_DateAndClock | None, _DateAndClock]:
    """Which of a row's filled cells give the entry, and which the exit."""

    def first(*fields: Field) -> Field:
        return next((field for field in fields if field in filled), fields[-1])

    plain = Field.DATE, Field.TIME
    entry = first(Field.ENTRY_DATE, Field.DATE), first(Field.ENTRY_TIME, Field.TIME)
    has_entry = Field.ENTRY_DATE in filled or Field.ENTRY_TIME in filled
    if Field.EXIT_DATE not in filled and Field.EXIT_TIME not in filled:
        closes_later = Field.ENTRY_DATE in filled and Field.DATE in filled
        return (entry, plain if closes_later else entry) if has_entry else (None, plain)
    has_entry = has_entry or Field.TIME in filled or (Field.DATE in filled and Field.EXIT_DATE in filled)
    exit_day = first(Field.EXIT_DATE, Field.DATE, Field.ENTRY_DATE, Field.ENTRY_TIME, Field.EXIT_DATE)
    return entry if has_entry else None, (exit_day, Field.EXIT_TIME)


def _is_other_kind_of_type(row: TypedRow) -> bool:
    """Type and Position may as well say Stock, Scalp or 2."""
    is_vague = not row.table.labels[row.table.columns[Field.SIDE]].keys.isdisjoint(
        {"type", "tradetype", "transactiontype", "position"}
    )
    return is_vague and not row.names_a_side()
