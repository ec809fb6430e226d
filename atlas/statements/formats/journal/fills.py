"""A journal with one row for each fill."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract
from atlas.statements.formats.actions import action_of, is_unfilled
from atlas.statements.formats.journal.checks import JournalRows
from atlas.statements.formats.journal.columns import JournalColumns
from atlas.statements.formats.journal.contracts import JournalContracts
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill
from atlas.statements.statement import Amount
from atlas.statements.tables.fees import Fees, signs_in
from atlas.statements.tables.layout import Field
from atlas.statements.tables.row import ZERO, TypedRow

_LARGEST_UNLISTED_FEE = Decimal(25), Decimal("0.02")  # An amount, plus a share of the fill's value.


def read_fills(columns: JournalColumns, rows: JournalRows, book: StatementBuilder) -> list[Fill]:
    is_signed = all(signs_in(columns.table.cells(Field.QUANTITY)))
    trading = [row for row in rows.trading if _is_fill(row, book)]
    rows.trading = trading
    fees, contracts = columns.fees(trading), JournalContracts(trading, book)
    fills = [_fill(row, is_signed, contracts, fees, book) for row in trading]
    cash = columns.cash_columns()
    proven = [at for at in cash if _fits(at, trading, fills, with_fees=True)]
    if not proven and cash and (mixed := columns.fees_of_both_signs()):
        turned = Fees({at: -sign if at in mixed else sign for at, sign in fees.signs.items()})
        others = [replace(fill, fee=turned.paid(row)) for row, fill in zip(trading, fills, strict=True)]
        if proven := [at for at in cash if _fits(at, trading, others, with_fees=True)]:
            fills = others
    if not proven or not any(fill.fee for fill in fills):
        columns.ask_about_the_rest(lambda at: at in cash or _fits(at, trading, fills, with_fees=False))
        warn_of_rebates(columns, fees, book)
    for at in cash:
        if at not in proven and not _fits(at, trading, fills, with_fees=False):
            fills = [_with_fee_from_cash(at, columns, row, fill) for row, fill in zip(trading, fills, strict=True)]
        rows.check_totals(at, lambda row, at=at: row.total(at))  # type: ignore[misc]
    if columns.has(Field.BALANCE) and not any(fill.contract.is_future for fill in fills):
        received = {row.number: _received(fill) for row, fill in zip(trading, fills, strict=True)}
        if fault := rows.balance_fault(Field.BALANCE, lambda row: received[row.number]):
            raise fault
    return fills


def warn_of_rebates(columns: JournalColumns, fees: Fees, book: StatementBuilder) -> None:
    for at in columns.fees_of_both_signs():
        if sign := fees.signs.get(at):
            paid, earned = ("positive", "negative")[::sign]
            book.warn(f'In "{columns.names[at]}", {paid} amounts were read as costs and {earned} ones as rebates.')


def _is_fill(row: TypedRow, book: StatementBuilder) -> bool:
    if action_of(row) is None and not (row.has_figure(Field.QUANTITY) and row.has_figure(Field.PRICE)):
        book.leave_out(row)
        return False
    is_empty_order = row.text(Field.QUANTITY) and not row.has_figure(Field.QUANTITY)
    return not is_unfilled(row) and not is_empty_order


def _fill(row: TypedRow, is_signed: bool, contracts: JournalContracts, fees: Fees, book: StatementBuilder) -> Fill:
    action = action_of(row)
    if action is None and is_signed:
        action = Side.LONG if row.quantity() > 0 else Side.SHORT, Effect.UNSTATED
    side, effect = action or (row.side(), Effect.UNSTATED)
    price = ZERO if effect is Effect.REMOVES else row.price(Field.PRICE)
    contract, fee = contracts.of(row, price), fees.paid(row)
    if price < 0 and not contract.is_future:
        raise row.refusal(Field.PRICE, "is below zero, so the column holds cash and not a price")
    currency = row.currency(Field.PRICE) or contract.currency
    if (
        fee
        and row.text(Field.FEE_CURRENCY)
        and currency
        and (paid_in := row.currency(Field.PRICE, Field.FEE_CURRENCY)) != currency
    ):
        book.other_fees[paid_in] += fee
        fee = ZERO
    return Fill(
        account=row.text(Field.ACCOUNT),
        instrument=row.instrument(),
        at=row.time(Field.DATE, Field.TIME),
        side=side,
        quantity=row.size(),
        price=price,
        fee=fee,
        contract=contract
        if currency == contract.currency
        else Contract(contract.point_value, currency, contract.is_future),
        effect=Effect.UNSTATED if row.word(Field.SIDE) == "short" else effect,  # Beside Long, it only means a sale.
    )


def _value(fill: Fill) -> Decimal:
    return fill.quantity * fill.price * fill.contract.point_value


def _received(fill: Fill) -> Decimal:
    return (_value(fill) if fill.side is Side.SHORT else -_value(fill)) - fill.fee


def _fits(at: int, rows: Sequence[TypedRow], fills: Sequence[Fill], *, with_fees: bool) -> bool:
    """Whether the column is each fill's cash, to the cent."""
    return all(
        abs(abs(row.total(at)) - abs(_received(fill) if with_fees else _value(fill))) <= CENT
        for row, fill in zip(rows, fills, strict=True)
    )


def _with_fee_from_cash(at: int, columns: JournalColumns, row: TypedRow, fill: Fill) -> Fill:
    """Only a column that is known to be the net cash can stand for fees that the file does not list."""
    cash, value = abs(row.total(at)), _value(fill)
    fee = cash - value if fill.side is Side.LONG else value - cash
    fixed, share = _LARGEST_UNLISTED_FEE
    if columns.is_net_cash(at) and abs(fee) <= fixed + value * share:
        return replace(fill, fee=fee)
    if abs(fee - fill.fee) > CENT:
        expected = Amount(abs(_received(fill)), None)
        raise row.refusal(at, f"is not the cash of this fill: its price, quantity and fees come to {expected}")
    return fill
