"""Interactive Brokers' activity statement and Flex reports. Realised profit is after commission."""

import re
from collections import defaultdict
from decimal import Decimal

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract, contract_for
from atlas.statements.cells.currencies import NATIONAL_CODES
from atlas.statements.errors import StatementError
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill, Split
from atlas.statements.pairing.realised import Profit, pair_realised
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.statement import Amount
from atlas.statements.tables.layout import Field, Layout
from atlas.statements.tables.row import ZERO, TypedRow, records
from atlas.statements.tables.table import Table

_ACTIVITY_COLUMNS = (
    "Trades|Header|DataDiscriminator|Asset Category|Currency|Symbol|Date/Time|Quantity|T. Price|C. Price|Proceeds"
    "|Comm/Fee|Basis|Realized P/L|MTM P/L|Code"
)
_FLEX_FRAMING = frozenset({"BOF", "BOA", "BOS", "EOS", "EOA", "EOF"})
_FLEX_TRADE_SECTIONS = frozenset({"TRNT", "TCNF"})
_CODE_SEPARATOR = re.compile(r"[;, ]+")


def _activity_in_english(header: list[str], _: list[str]) -> list[str] | None:
    fits = len(header) == 16 and all(header) and header[1:3] == ["Header", "DataDiscriminator"]
    return _ACTIVITY_COLUMNS.split("|") if fits and header[5] != "Account" and header[3] != "Asset Category" else None


_ACTIVITY = Layout(
    required={
        Field.KIND: "Header",
        Field.INSTRUMENT: "Symbol|代码",
        Field.TIME: "Date/Time|日期/时间",
        Field.QUANTITY: "Quantity|数量",
    },
    optional={
        Field.PRICE: "T. Price|交易价格",
        Field.NET: "Realized P/L|已实现的损益",
        Field.STATUS: "DataDiscriminator",
        Field.ASSET_CLASS: "Asset Category",
        Field.ACCOUNT: "Account|账户",
        Field.CURRENCY: "Currency|货币",
        Field.COMMISSION: "Comm/Fee|佣金/税",
        Field.EFFECT: "Code|代码",
    },
    marks="T. Price|Comm/Fee|佣金/税",
    in_sections=True,
    translate=_activity_in_english,
)
_FLEX = Layout(
    required={
        Field.INSTRUMENT: "Symbol|Description|UnderlyingSymbol|Conid",
        Field.DATE: "DateTime|TradeDate",
        Field.QUANTITY: "Quantity",
    },
    optional={
        Field.TIME: "TradeTime",
        Field.EXIT_DATE: "TradeDate",  # Stands in where a booking has no DateTime.
        Field.PRICE: "TradePrice|Price",
        Field.NET: "FifoPnlRealized",
        Field.SIDE: "Buy/Sell",
        Field.EFFECT: "Open/CloseIndicator|Code",
        Field.STATUS: "LevelOfDetail",
        Field.ASSET_CLASS: "AssetClass|AssetCategory",
        Field.ACCOUNT: "ClientAccountID|AccountId",
        Field.CURRENCY: "CurrencyPrimary|Currency",
        Field.RATE: "FXRateToBase",
        Field.MULTIPLIER: "Multiplier",
        Field.COMMISSION: "IBCommission|Commission",
        Field.TAX: "Taxes|Tax",
    },
    marks="FifoPnlRealized|IBCommission|Open/CloseIndicator|IBOrderID|IBExecID|ExecID|TRNT",
    never="ActionDescription|ActionID|TransferCompany|FifoPnlUnrealized|TotalCommission",
    in_sections=True,
)
_CORPORATE_ACTIONS = Layout(
    required={Field.DESCRIPTION: "Description|ActionDescription", Field.TIME: "Date/Time", Field.QUANTITY: "Quantity"},
    optional={Field.ACCOUNT: "ClientAccountID|AccountId|Account"},
    never="TradePrice|T. Price",
    in_sections=True,
)
_SPLIT = re.compile(r"([A-Z0-9. ]{1,20}?)(?:\.OLD)? ?(?:\(\w+\))? SPLIT ([1-9]\d{0,5}) FOR ([1-9]\d{0,5})\b")


def _splits(tables: list[Table]) -> set[Split]:
    """A set, since a reverse split has one row for the old shares and one for the new."""
    return {
        Split(
            account=row.text(Field.ACCOUNT),
            instrument=match[1],
            at=row.time(Field.TIME),
            ratio=Decimal(match[2]) / Decimal(match[3]),
        )
        for row in records(tables[0].document.tables(_CORPORATE_ACTIONS))
        if (match := _SPLIT.match(row.text(Field.DESCRIPTION).upper()))
    }


def _read_activity(tables: list[Table], book: StatementBuilder) -> None:
    rows = [row for row in records(tables) if not _is_forex(row)]
    # A statement may list an order, then its executions, then the lots that it closed.
    orders = _one_level([row for row in rows if row.word(Field.KIND) == "data"], "order", "订单", "trade", "execution")
    if any(Field.NET not in row.table.columns for row in orders):
        raise StatementError("The Trades section has no Realized P/L column. Export the standard activity statement.")
    pair_realised([_fill(row) for row in orders if row.quantity()], book, Profit.AFTER_FEES, _splits(tables))
    _add_unfilled_profit(orders, book)
    _use_activity_totals(rows, book)


def _use_activity_totals(rows: list[TypedRow], book: StatementBuilder) -> None:
    """Each currency's rows end in a Total. For a foreign currency a second one follows, in the base currency."""
    stated: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    converted: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    own_total = None
    for row in rows:
        if not row.word(Field.KIND).startswith("total"):
            own_total = None
        elif own_total is None:
            own_total = Amount(row.total(Field.NET), row.currency(Field.NET))
            stated[own_total.currency] += own_total.value
            converted[own_total.currency] += own_total.value
        elif (base := row.currency(Field.NET)) != own_total.currency and base and own_total.currency in converted:
            converted[own_total.currency] -= own_total.value
            converted[base] += row.total(Field.NET)
            own_total = Amount(ZERO, base)
    found: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    for trade in book.trades:
        found[trade.currency] += trade.net
    for currency, total in stated.items():
        if currency:
            book.check_total(
                f"realised total in {currency}", total, found[currency] - book.other_fees[currency], slack=CENT
            )
    remaining = [Amount(value, currency) for currency, value in converted.items() if value]
    if converted != stated and len(remaining) == 1 and found.keys() <= stated.keys():
        book.converted_total = remaining[0]


def _read_flex(tables: list[Table], book: StatementBuilder) -> None:
    rows = [
        row
        for row in records(filter(_is_trade_section, tables))
        if row.cells[0] not in _FLEX_FRAMING and (row.is_dated() or row.text(Field.STATUS))
    ]
    executions = _one_level(rows, "execution", "order")
    executions = [row for row in executions if not _is_forex(row) or row.total(Field.NET)]
    fills = [_fill(row) for row in executions if row.quantity()]
    if any(Field.NET not in row.table.columns for row in executions):
        pair_round_trips(fills, book, _splits(tables))
        return
    pair_realised(fills, book, Profit.AFTER_FEES, _splits(tables))
    _add_unfilled_profit(executions, book)
    rates = [row.optional(Field.RATE) for row in executions]
    if any(rate not in (None, 1) for rate in rates) and None not in rates:
        base = next((row.currency(Field.NET) for row, rate in zip(executions, rates, strict=True) if rate == 1), None)
        total = sum((row.total(Field.NET) * row.money(Field.RATE) for row in executions), ZERO)
        book.converted_total = Amount(total, base)


def _is_trade_section(table: Table) -> bool:
    for row in (table.header, table.row_above):
        if row and len(row.cells) > 1 and row.cells[0] in ("HEADER", "BOS"):
            return row.cells[1] in _FLEX_TRADE_SECTIONS
    return True


def _one_level(rows: list[TypedRow], *levels: str) -> list[TypedRow]:
    """The rows of the first level of detail that the file has. Every other level repeats them."""
    present = {row.word(Field.STATUS) for row in rows}
    level = next((level for level in levels if level in present), "")
    if rows and level not in present:
        raise rows[0].refusal(Field.STATUS, "is a summary; choose executions or orders as the level of detail")
    return [row for row in rows if row.word(Field.STATUS) == level]


def _add_unfilled_profit(rows: list[TypedRow], book: StatementBuilder) -> None:
    """An adjustment can realise profit with no quantity. It counts, but is no trade."""
    for row in rows:
        if not row.quantity():
            book.other_fees[row.currency(Field.NET)] -= row.total(Field.NET)


def _is_forex(row: TypedRow) -> bool:
    """A currency conversion, which is not a trade."""
    asset_class = row.word(Field.ASSET_CLASS)
    if asset_class in ("forex", "cash"):
        return True
    base, _, quote = row.text(Field.INSTRUMENT).partition(".")
    return base in NATIONAL_CODES and quote in NATIONAL_CODES and "cfd" not in asset_class


def _fill(row: TypedRow) -> Fill:
    has_profit = Field.NET in row.table.columns
    # The sign decides, since a cancelled sell is marked SELL (Ca.) and has a positive quantity.
    is_sell = row.quantity() < 0 or row.word(Field.SIDE) == "sell"
    is_booking = row.text(Field.EXIT_DATE) and not row.text(Field.DATE)
    return Fill(
        account=row.text(Field.ACCOUNT),
        instrument=row.instrument(),
        at=row.time(Field.EXIT_DATE if is_booking else Field.DATE, Field.TIME),
        side=Side.SHORT if is_sell else Side.LONG,
        quantity=row.size(),
        price=row.total(Field.PRICE) if has_profit else row.money(Field.PRICE),
        fee=-row.total(Field.COMMISSION, Field.TAX),
        contract=Contract(_multiplier(row, has_profit), row.currency(Field.NET)),
        effect=_effect(row),
        realised=row.total(Field.NET),
    )


def _multiplier(row: TypedRow, has_profit: bool) -> Decimal:
    if multiplier := row.optional(Field.MULTIPLIER):
        return multiplier
    if has_profit or row.word(Field.ASSET_CLASS) == "stk":
        return Decimal(1)
    if row.word(Field.ASSET_CLASS) == "fut":
        return contract_for(row.instrument()).point_value
    raise row.refusal(Field.MULTIPLIER, "is needed where the report has no FifoPnlRealized")


def _effect(row: TypedRow) -> Effect:
    codes = _CODE_SEPARATOR.split(row.text(Field.EFFECT).upper())
    if "C" in codes:
        return Effect.CLOSES_OR_REVERSES if "O" in codes else Effect.CLOSES
    return Effect.OPENS if "O" in codes else Effect.UNSTATED


ACTIVITY = Format("ibkr-activity", "Interactive Brokers", _ACTIVITY, _read_activity)
FLEX = Format("ibkr-flex-{kind}", "Interactive Brokers", _FLEX, _read_flex)
