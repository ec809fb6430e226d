"""Tradovate's Performance report (paired fills) and Orders report. Neither carries fees."""

from decimal import Decimal

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import FUTURES, Contract, contract_for, futures_root
from atlas.statements.cells.dates import DateOrder
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import StatementBuilder
from atlas.statements.pairing.fills import Fill
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.tables.layout import Field, Layout
from atlas.statements.tables.row import ZERO, TypedRow, records
from atlas.statements.tables.table import Table

# The report has no side column. These fields hold the buy as the entry and the sell as the exit; a short swaps them.
_PERFORMANCE = Layout(
    required={
        Field.INSTRUMENT: "symbol|Contract",
        Field.QUANTITY: "qty|Paired Qty",
        Field.ENTRY_PRICE: "buyPrice",
        Field.EXIT_PRICE: "sellPrice",
        Field.ENTRY_TIME: "boughtTimestamp",
        Field.EXIT_TIME: "soldTimestamp",
        Field.NET: "pnl|P/L",
    },
    optional={
        Field.ENTRY_ID: "buyFillId",
        Field.EXIT_ID: "sellFillId",
        Field.CURRENCY: "Currency",
        Field.ACCOUNT: "Account",
    },
    marks="boughtTimestamp|soldTimestamp",
    usual_date_order=DateOrder.MONTH_FIRST,
)
_ORDERS = Layout(
    required={
        Field.INSTRUMENT: "Contract",
        Field.SIDE: "B/S",
        Field.QUANTITY: "filledQty",
        Field.PRICE: "decimalFillAvg|avgPrice|Avg Fill Price",
        Field.TIME: "Fill Time",
    },
    optional={
        Field.ACCOUNT: "Account",
        Field.STATUS: "Status",
        Field.NOTIONAL: "Notional Value",
        Field.CURRENCY: "Currency",
    },
    marks="Fill Time|lastCommandId",
    usual_date_order=DateOrder.MONTH_FIRST,
)


def _read_performance(tables: list[Table], book: StatementBuilder) -> None:
    for row in book.entries(tables, totals_of=Field.NET):
        bought = row.time(Field.ENTRY_TIME), row.price(Field.ENTRY_PRICE)
        sold = row.time(Field.EXIT_TIME), row.price(Field.EXIT_PRICE)
        is_short = (sold[0], _sequence(row, Field.EXIT_ID)) < (bought[0], _sequence(row, Field.ENTRY_ID))
        (opened_at, entry_price), (closed_at, exit_price) = (sold, bought) if is_short else (bought, sold)
        book.add_trade(
            instrument=row.instrument(),
            side=Side.SHORT if is_short else Side.LONG,
            quantity=row.size(),
            opened_at=opened_at,
            closed_at=closed_at,
            entry_price=entry_price,
            exit_price=exit_price,
            net=row.money(Field.NET),
            fees=ZERO,
            currency=row.currency(Field.NET) or "USD",
            account=row.text(Field.ACCOUNT),
            reference=row.text(Field.ENTRY_ID) + row.text(Field.EXIT_ID),
        )


def _sequence(row: TypedRow, fill_id: Field) -> tuple[int, str]:
    """Fill ids rise with time, and so settle a trade that opened and closed within one timestamp."""
    return len(row.text(fill_id)), row.text(fill_id)


def _read_orders(tables: list[Table], book: StatementBuilder) -> None:
    fills = [
        Fill(
            account=row.text(Field.ACCOUNT),
            instrument=row.instrument(),
            at=row.time(Field.TIME),
            side=row.side(),
            quantity=row.size(),
            price=row.price(Field.PRICE),
            fee=ZERO,
            contract=_contract(row),
        )
        for row in records(tables)
        # An order that was cancelled after filling in part still traded that part.
        if (row.word(Field.STATUS) == "filled" or (row.is_dated() and row.total(Field.QUANTITY)))
    ]
    pair_round_trips(fills, book)
    # No column marks an exit. A file that begins inside a position shows it only by not coming back to flat.
    if unsettled := sorted({position.instrument for position in book.open_positions}):
        book.warn(
            f"The orders do not end flat in {', '.join(unsettled)}. If a position was open when the file begins, "
            "its trades are paired wrongly: send the Performance report, or export from a day that began flat."
        )


def _contract(row: TypedRow) -> Contract:
    instrument = row.instrument()
    if futures_root(instrument) not in FUTURES and row.text(Field.NOTIONAL) and row.price(Field.PRICE):
        point_value = abs(row.money(Field.NOTIONAL) / row.price(Field.PRICE)) / row.size()
        # The notional is rounded to the cent, which leaves noise in the quotient's later digits.
        return Contract(Decimal(f"{point_value:.4g}"), row.currency(Field.NOTIONAL) or "USD")
    if futures_root(instrument) is None:
        raise row.refusal(Field.INSTRUMENT, "is not a futures contract; send the Performance report instead")
    return contract_for(instrument)


PERFORMANCE = Format("tradovate-performance", "Tradovate", _PERFORMANCE, _read_performance)
ORDERS = Format("tradovate-orders", "Tradovate", _ORDERS, _read_orders)
