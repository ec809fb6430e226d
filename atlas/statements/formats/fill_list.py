"""Reads any export that lists fills or orders with no profit. A broker declares its columns and its habits."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract, contract_for
from atlas.statements.cells.options import option_in
from atlas.statements.errors import StatementError
from atlas.statements.formats.actions import action_of, is_unfilled
from atlas.statements.formats.corporate_actions import CORPORATE_ACTIONS, CorporateActions
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.tables.fees import Fees
from atlas.statements.tables.layout import Field
from atlas.statements.tables.row import ZERO, TypedRow, records
from atlas.statements.tables.table import Table

SHARE = Contract(Decimal(1), "USD")
SHARE_OPTION = Contract(Decimal(100), "USD")

Cells = Mapping[Field, str]


class Cash(Enum):
    """What the AMOUNT column holds. Where a row has one it decides the money, since prices are rounded."""

    AFTER_FEES = auto()
    BEFORE_FEES = auto()
    EITHER = auto()  # Before fees where it is exactly price times quantity.


def us_security(row: TypedRow) -> tuple[str, Contract]:
    """A share, however much its name looks like a future's, or an option on one. A future begins with a slash."""
    name = row.instrument()
    if name.startswith("/"):
        return name, contract_for(name)
    if option := option_in(name):
        return option.name, SHARE_OPTION
    return name, SHARE


def named_contract(row: TypedRow) -> tuple[str, Contract]:
    return row.instrument(), contract_for(row.instrument())


@dataclass(frozen=True, kw_only=True)
class FillList:
    """Call it with the tables. Rows whose SIDE is no word for a fill, an expiry or a split are no trades."""

    holding: Callable[[TypedRow], tuple[str, Contract]] = us_security
    rewrite: Callable[[TypedRow], Cells] | None = None  # Cells to read in place of a row's own.
    plain_sell: Effect = Effect.UNSTATED  # CLOSES where the broker has another word for selling shares short.
    cash: Cash = Cash.AFTER_FEES
    newest_first: bool = False  # Decides only where every fill has the same time.

    def __call__(self, tables: list[Table], book: StatementBuilder) -> None:
        fills: list[Fill] = []
        moves = CorporateActions()
        for table in tables:
            fees, at = Fees.of(table), None
            for row in self._rows(table):
                if row.word(Field.SIDE) in CORPORATE_ACTIONS:
                    moves.add(row)
                elif (action := action_of(row)) is None:
                    if row.is_dated() and row.text(Field.INSTRUMENT) and row.has_figure(Field.QUANTITY):
                        book.leave_out(row)
                elif not is_unfilled(row):
                    # The later legs of a spread may have no time.
                    at = at if at and not row.is_dated() else row.time(Field.DATE, Field.TIME)
                    fills.append(self._fill(row, at, *action, fees.paid(row)))
        _check_cash(fills)
        fills = _without_repeated_removals(fills[::-1] if self.newest_first else fills)
        pair_round_trips(moves.renamed(fills), book, moves.splits(), may_begin_holding=True)
        _warn_of_lapsed_options(fills, book)

    def _rows(self, table: Table) -> Iterator[TypedRow]:
        rows = records([table])
        return (row.with_cells(self.rewrite(row)) for row in rows) if self.rewrite else rows

    def _fill(self, row: TypedRow, at: datetime, side: Side, effect: Effect, fee: Decimal) -> Fill:
        instrument, contract = self.holding(row)
        quantity = abs(row.total(Field.FILLED)) or row.size()
        fee += quantity * abs(row.total(Field.FEE_PER_UNIT))
        value: Decimal | None
        if effect is Effect.REMOVES:
            price, value = ZERO, abs(row.total(Field.AMOUNT))  # An index option settles in cash.
        else:
            price = row.price(Field.PRICE) if row.text(Field.PRICE) or not row.text(Field.AMOUNT) else ZERO
            value, fee = self._money(row, side, quantity * price * contract.point_value, fee)
        if side is Side.SHORT and effect is Effect.UNSTATED and contract.point_value == 1 and not contract.is_future:
            effect = self.plain_sell
        return Fill(
            account=row.text(Field.ACCOUNT),
            instrument=instrument,
            at=at,
            side=side,
            quantity=quantity,
            price=price,
            fee=fee,
            contract=contract,
            effect=_stated_effect(row) or effect,
            value=value,
        )

    def _money(self, row: TypedRow, side: Side, priced: Decimal, fee: Decimal) -> tuple[Decimal | None, Decimal]:
        """The fill's value and its fee. Brokers sign cash either way or not at all."""
        if not row.text(Field.AMOUNT):
            return None, fee
        cash, paying = row.money(Field.AMOUNT), 1 if side is Side.LONG else -1
        if gross := row.total(Field.NOTIONAL):
            return abs(gross), paying * (cash * Decimal(1).copy_sign(gross) - abs(gross))
        if self.cash is Cash.BEFORE_FEES or (self.cash is Cash.EITHER and abs(abs(cash) - priced) < CENT / 2):
            return abs(cash), fee
        # A sale for less than its fees costs money.
        return (-abs(cash) if side is Side.SHORT and 0 < priced < fee else abs(cash)) - paying * fee, fee


def _stated_effect(row: TypedRow) -> Effect | None:
    return Effect.CLOSES if row.word(Field.EFFECT) == "close" else None


def _check_cash(fills: list[Fill]) -> None:
    """A bond or an adjusted option may differ. Where most rows do, the columns are not what their names say."""
    priced = [(fill.quantity * fill.price * fill.contract.point_value, fill.value) for fill in fills if fill.price]
    stated = [(expected, value) for expected, value in priced if value is not None]
    if sum(expected < 0 or abs(expected - value) > expected / 2 for expected, value in stated) * 2 > len(stated):
        raise StatementError("In most rows the amount is not the price times the quantity. Export the file again.")


def _without_repeated_removals(fills: list[Fill]) -> list[Fill]:
    """A cash-settled option has one row for the cash and another for its removal."""
    settled = {(fill.instrument, fill.at.date()) for fill in fills if fill.effect is Effect.REMOVES and fill.value}
    return [
        fill
        for fill in fills
        if fill.effect is not Effect.REMOVES or fill.value or (fill.instrument, fill.at.date()) not in settled
    ]


def _warn_of_lapsed_options(fills: list[Fill], book: StatementBuilder) -> None:
    last = max((fill.at.date() for fill in fills), default=None)
    options = (option_in(position.instrument) for position in book.open_positions)
    if lapsed := sum(1 for option in options if option and last and option.expiry < last):
        book.warn(
            f"Options still open past their expiry: {lapsed:,}. The file does not say whether they expired or were "
            "exercised, so they are not in the net."
        )


def stated_fill(row: TypedRow, gross: Decimal, fee: Decimal, currency: str | None) -> Fill:
    """A fill for `pair_realised`, from a row that states the profit which it realised."""
    side, effect = action_of(row) or (row.side(), Effect.UNSTATED)
    return Fill(
        account=row.text(Field.ACCOUNT),
        instrument=row.instrument(),
        at=row.time(Field.DATE, Field.TIME),
        side=side,
        quantity=row.size(),
        price=row.price(Field.PRICE),
        fee=fee,
        contract=Contract(Decimal(1), currency),
        effect=effect,
        realised=gross,
    )
