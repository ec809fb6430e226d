"""Bybit's closed P&L. The profit is after fees; newer exports list the fees and drop the side."""

from datetime import UTC
from decimal import Decimal

from atlas.domain.trading.trades import Side
from atlas.statements.cells.currencies import quote_currency
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import StatementBuilder
from atlas.statements.pairing.fills import price_gain
from atlas.statements.tables.layout import Field, Layout
from atlas.statements.tables.row import TypedRow
from atlas.statements.tables.table import Table

_FEES = {Field.COMMISSION: "Opening Fee", Field.FEE: "Closing Fee", Field.SWAP: "Funding Fee"}
_LAYOUT = Layout(
    required={
        Field.INSTRUMENT: "Contracts|Market",
        Field.QUANTITY: "Qty|Order Quantity",
        Field.ENTRY_PRICE: "Entry Price",
        Field.EXIT_PRICE: "Exit Price|Filled Price",
        Field.NET: "Closed P&L|Realized P&L",
        Field.EXIT_TIME: "Filled/Settlement Time|Trade Time|Transaction Time",
    },
    optional={Field.CLOSING_SIDE: "Closing Direction|Trade Type", **_FEES},
    marks="Exit Type|Opening Fee|Closed P&L|Filled/Settlement Time",
    never="Symbol|Ticker|Instrument",
    usual_zone=UTC,
)
_CLOSES = {"sell": Side.LONG, "closelong": Side.LONG, "buy": Side.SHORT, "closeshort": Side.SHORT}


def _read(tables: list[Table], book: StatementBuilder) -> None:
    for row in book.entries(tables, totals_of=Field.NET):
        instrument, quantity, net = row.instrument(), row.size(), row.money(Field.NET)
        entry_price, exit_price = row.money(Field.ENTRY_PRICE), row.money(Field.EXIT_PRICE)
        fees = row.total(*_FEES)
        side = _side(row, (exit_price - entry_price) * (net + fees))
        is_inverse = quote_currency(instrument) == "USD"  # Sized in dollars and settled in the coin.
        if not fees and not is_inverse:
            fees = price_gain(side, entry_price, exit_price) * quantity - net
        book.add_trade(
            instrument=instrument,
            side=side,
            quantity=quantity,
            opened_at=None,
            closed_at=row.time(Field.EXIT_TIME),
            entry_price=entry_price,
            exit_price=exit_price,
            net=net,
            fees=fees,
            currency=instrument.removesuffix("USD") if is_inverse else _settlement_currency(instrument),
        )


def _side(row: TypedRow, move_times_gross: Decimal) -> Side:
    """Where the file has no side, a trade that gained as the price rose was long."""
    return _CLOSES.get(row.word(Field.CLOSING_SIDE)) or (Side.LONG if move_times_gross >= 0 else Side.SHORT)


def _settlement_currency(instrument: str) -> str | None:
    return "USDC" if instrument.endswith("PERP") else quote_currency(instrument.partition("-")[0])


CLOSED_PNL = Format("bybit-closed-pnl", "Bybit", _LAYOUT, _read)
