"""NinjaTrader's Trades and Executions grids, which follow the user's locale and choice of columns."""

import re

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import FUTURES, Contract, contract_for, futures_root
from atlas.statements.cells.dates import DateOrder
from atlas.statements.errors import AmbiguousDates, StatementError
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill, price_gain
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.tables.layout import TIME_FIELDS, Field, Layout
from atlas.statements.tables.row import ZERO, TypedRow
from atlas.statements.tables.table import Table

_FEES = {
    Field.COMMISSION: "Commission|Kommission|Comisión|Comissão",
    Field.CLEARING_FEE: "Clearing Fee",
    Field.EXCHANGE_FEE: "Exchange Fee",
    Field.FEE: "IP Fee",
    Field.REGULATORY_FEE: "NFA Fee",
}
_SIDE = "Market pos.|Market position|Pos. marché.|Mercado pos."
_TRADES = Layout(
    required={
        Field.INSTRUMENT: "Instrument|Instrumento",
        Field.SIDE: _SIDE,
        Field.EXIT_TIME: "Exit time|Heure de sortie|Tiempo de salida",
        Field.NET: "Profit|Ganancias",
    },
    optional={
        Field.ID: "Trade number|Trade #|Numéro d'ordre",
        Field.ACCOUNT: "Account|Account display name|Compte|Cuenta",
        Field.QUANTITY: "Qty|Quantity|Qté|Cant.",
        Field.ENTRY_TIME: "Entry time|Heure d'entrée|Tiempo de entrada",
        Field.ENTRY_PRICE: "Entry price|Prix d'entrée|Precio de entrada",
        Field.EXIT_PRICE: "Exit price|Prix de sortie|Precio de salida",
        Field.RUNNING_TOTAL: "Cum. net profit|Cum. profit|Profit net cum.",
        **_FEES,
    },
    marks=_SIDE,
)
_EXECUTIONS = Layout(
    required={
        Field.INSTRUMENT: "Instrument",
        Field.SIDE: "Action",
        Field.QUANTITY: "Quantity|Qty",
        Field.PRICE: "Price",
        Field.TIME: "Time",
    },
    optional={
        Field.ACCOUNT: "Account|Account display name",
        Field.EFFECT: "E/X",
        Field.POSITION: "Position",
        **_FEES,
    },
    marks="E/X|Account display name|Connection",
    never="State",  # The Orders grid, whose rows are not fills.
)
_AMERICAN_TIME = re.compile(r"[1-9]\d?/[1-9]\d?/\d{4} \d+:\d\d:\d\d [AP]M")


def _read_trades(tables: list[Table], book: StatementBuilder) -> None:
    _assume_american_dates(tables, book)
    rows = list(book.entries(tables, totals_of=Field.NET))
    for row in rows:
        book.add_trade(
            instrument=row.instrument(),
            side=row.side(),
            quantity=row.optional_size(),
            opened_at=row.optional_time(Field.ENTRY_TIME),
            closed_at=row.time(Field.EXIT_TIME),
            entry_price=row.optional_price(Field.ENTRY_PRICE),
            exit_price=row.optional_price(Field.EXIT_PRICE),
            net=row.money(Field.NET),
            fees=row.total(*_FEES),
            currency=row.currency(Field.NET) or _future(row.instrument()).currency,
            account=row.text(Field.ACCOUNT),
        )
    if rows and rows[0].currency(Field.NET) is None:
        _refuse_profit_in_points(book)
    if rows and len(tables) == 1 and {Field.ID, Field.RUNNING_TOTAL} <= tables[0].columns.keys():
        last = max(rows, key=lambda row: row.total(Field.ID))
        book.check_total("Cum. net profit", last.total(Field.RUNNING_TOTAL), slack=CENT)


def _future(instrument: str) -> Contract:
    return FUTURES.get(futures_root(instrument) or "", Contract(ZERO, None))


def _refuse_profit_in_points(book: StatementBuilder) -> None:
    """The grid can show profit in points or ticks under the same header. Only the currency sign goes."""
    agree = disagree = 0
    for trade in book.trades:
        if trade.side and trade.quantity and trade.entry_price and trade.exit_price:
            points = price_gain(trade.side, trade.entry_price, trade.exit_price) * trade.quantity
            if expected := points * _future(trade.instrument).point_value:
                matches = min(abs(trade.gross - expected), abs(trade.net - expected)) <= abs(expected) / 10
                agree, disagree = agree + matches, disagree + (not matches)
    if disagree > agree:
        raise StatementError(
            "The Profit column is not in money. Set NinjaTrader's display to Currency and export again."
        )


def _read_executions(tables: list[Table], book: StatementBuilder) -> None:
    _assume_american_dates(tables, book)
    fills = [
        Fill(
            account=row.text(Field.ACCOUNT),
            instrument=row.instrument(),
            at=row.time(Field.TIME),
            side=row.side(),
            quantity=row.size(),
            price=row.price(Field.PRICE),
            fee=row.total(*_FEES),
            contract=contract_for(row.instrument()),
            effect=_effect(row),
        )
        for row in book.entries(tables)
    ]
    pair_round_trips(fills, book)


def _effect(row: TypedRow) -> Effect:
    if row.word(Field.EFFECT) != "exit":
        return Effect.UNSTATED
    # Position reads `2 L`, `1 S` or `-` after the fill.
    now_on_own_side = row.word(Field.POSITION).endswith("l" if row.side() is Side.LONG else "s")
    is_known = Field.POSITION in row.table.columns
    return Effect.CLOSES if is_known and not now_on_own_side else Effect.CLOSES_OR_REVERSES


def _assume_american_dates(tables: list[Table], book: StatementBuilder) -> None:
    """Windows writes 4/6/2026 2:59:02 PM, with no leading zeros, for the United States and little else."""
    table = tables[0]
    times = [text for text in table.cells(*TIME_FIELDS) if text]
    if times and all(map(_AMERICAN_TIME.fullmatch, times)):
        try:
            table.date_order()
        except AmbiguousDates as doubt:
            table.document.settled_order = DateOrder.MONTH_FIRST
            book.warn(f"Dates such as {doubt.example} are in the American style, and were read with the month first.")


TRADES = Format("ninjatrader-trades", "NinjaTrader", _TRADES, _read_trades)
EXECUTIONS = Format("ninjatrader-executions", "NinjaTrader", _EXECUTIONS, _read_executions)
