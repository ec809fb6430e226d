"""thinkorswim's account statement. Fills are in Account Trade History, and their fees in the cash sections."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from operator import attrgetter

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract, contract_for, is_currency_pair
from atlas.statements.cells.currencies import quote_currency
from atlas.statements.cells.dates import DateOrder
from atlas.statements.cells.options import option_in
from atlas.statements.formats.format import Format
from atlas.statements.pairing.builder import CENT, StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill, in_time_order, portion
from atlas.statements.pairing.round_trips import pair_round_trips
from atlas.statements.tables.layout import Field, Layout
from atlas.statements.tables.row import ZERO, TypedRow, clean_name, records
from atlas.statements.tables.table import Document, Table

_HISTORY = Layout(
    required={
        Field.TIME: "Exec Time",
        Field.SIDE: "Side",
        Field.QUANTITY: "Qty",
        Field.INSTRUMENT: "Symbol",
        Field.PRICE: "Price",
        Field.ASSET_CLASS: "Type",
    },
    optional={Field.EFFECT: "Pos Effect", Field.EXPIRY: "Exp", Field.STRIKE: "Strike"},
    marks="Pos Effect|Spread",
    never="Time Placed",
    in_sections=True,
    usual_date_order=DateOrder.MONTH_FIRST,
)
_CASH = Layout(
    required={
        Field.DATE: "Exec Date|Date",
        Field.TIME: "Exec Time|Time",
        Field.KIND: "Type",
        Field.DESCRIPTION: "Description",
    },
    optional={Field.FEE: "Misc Fees", Field.COMMISSION: "Commissions & Fees", Field.AMOUNT: "Amount"},
    in_sections=True,
    usual_date_order=DateOrder.MONTH_FIRST,
)
_HOLDINGS = Layout(
    required={Field.INSTRUMENT: "Symbol", Field.QUANTITY: "Qty", Field.ENTRY_PRICE: "Trade Price"},
    optional={},
    in_sections=True,
)
_SHARE = Contract(Decimal(1), "USD")
_SHARE_OPTION = Contract(Decimal(100), "USD")
_FUTURES_OPTION_SIZE = re.compile(r" 1/(\d{1,9})\b")
_EXECUTION = re.compile(r"\b(?:BOT|SOLD) \S+ (.*)")
_PRICE = re.compile(r"@(\d{0,15}\.?\d{1,15})\b")
_REMOVAL = re.compile(r"expir|assign|exercis", re.IGNORECASE)
_DELIVERY = re.compile(r"(BOT|SOLD) [-+]?(\d{1,9}(?:\.\d{1,4})?) ([A-Z.]{1,6}) UPON ")
_SIZE_REMOVED = re.compile(r"(?:EXPIRATION|ASSIGNMENT|EXERCISE|EXP:) [-+]?([1-9]\d{0,8})(?:\.0+)? ")
_WEEKLY_INDEX = re.compile(r"^(SPX|NDX|RUT|VIX)[WP]\b")
_ALL_THAT_IS_HELD = Decimal(10**9)

_Clue = tuple[str, datetime, str, Decimal | None]


def _read(tables: list[Table], book: StatementBuilder) -> None:
    fills = _without_false_closes(list(_fills(tables, book)), tables[0].document)
    cash = list(records(tables[0].document.tables(_CASH)))
    charges = [row for row in cash if row.word(Field.KIND) == "trd"]
    if fills and not charges:
        book.warn("The file has no cash rows for its trades, so fees are missing from the result.")
    deliveries = [row for row in cash if row.word(Field.KIND) in ("rad", "exp")]
    settled = filter(None, (_settlement(row, book) for row in deliveries))
    traded = in_time_order(_with_fees(fills, charges, book), attrgetter("at"))
    pair_round_trips(sorted([*traded, *settled], key=attrgetter("at")), book)
    _check_cash(fills, charges, book)


def _settlement(row: TypedRow, book: StatementBuilder) -> Fill | None:
    """An option's expiry, assignment or exercise, and the shares that it delivers, are in the cash section alone."""
    description = row.text(Field.DESCRIPTION).upper()
    delivery, option = _DELIVERY.match(description), option_in(description)
    if delivery and Decimal(delivery[2]):
        instrument, quantity, contract, effect = delivery[3], Decimal(delivery[2]), _SHARE, Effect.UNSTATED
    elif not _REMOVAL.search(description):
        return None
    elif option:
        size = _SIZE_REMOVED.search(description)
        quantity = Decimal(size[1]) if size else _ALL_THAT_IS_HELD
        instrument, contract, effect = _WEEKLY_INDEX.sub(r"\1", option.name), _SHARE_OPTION, Effect.REMOVES
    else:
        book.warn(
            f"Row {row.number} does not name in full the option that expired or was assigned, so it counts as open."
        )
        return None
    return Fill(
        account="",
        instrument=instrument,
        at=row.time(Field.DATE, Field.TIME),
        side=Side.LONG if delivery and delivery[1] == "BOT" else Side.SHORT,
        quantity=quantity,
        price=abs(row.total(Field.AMOUNT)) / quantity / contract.point_value,
        fee=-row.total(Field.FEE, Field.COMMISSION),
        contract=contract,
        effect=effect,
        value=abs(row.total(Field.AMOUNT)),
    )


def _fills(tables: list[Table], book: StatementBuilder) -> Iterator[Fill]:
    at = None
    for row in book.entries(tables):
        at = at if at and not row.text(Field.TIME) else row.time(Field.TIME)  # Later legs of a spread have no time.
        instrument, contract = _holding(row)
        yield Fill(
            account="",
            instrument=instrument,
            at=at,
            side=row.side(),
            quantity=row.size(),
            price=row.price(Field.PRICE),
            fee=ZERO,
            contract=contract,
            effect=Effect.CLOSES if row.word(Field.EFFECT) == "toclose" else Effect.UNSTATED,
        )


def _without_false_closes(fills: list[Fill], document: Document) -> list[Fill]:
    """Pos Effect is fixed when an order is placed, so a forgotten stop opens a position while marked TO CLOSE.

    An instrument whose fills cancel out, and which is not held now, began flat whatever its fills claim.
    """
    held = {_underlying(row.text(Field.INSTRUMENT).upper()) for row in records(document.tables(_HOLDINGS))}
    change: defaultdict[str, Decimal] = defaultdict(Decimal)
    for fill in fills:
        change[fill.instrument] += fill.quantity if fill.side is Side.LONG else -fill.quantity
    began_flat = {name for name, quantity in change.items() if not quantity and _underlying(name) not in held}
    return [
        replace(fill, effect=Effect.UNSTATED)
        if fill.effect is Effect.CLOSES and fill.instrument in began_flat
        else fill
        for fill in fills
    ]


def _holding(row: TypedRow) -> tuple[str, Contract]:
    symbol, kind = row.instrument(), row.word(Field.ASSET_CLASS)
    if kind not in ("call", "put"):
        return symbol, _outright(symbol, kind)
    expiry = row.text(Field.EXPIRY)
    if expiry.isdigit() or "-" in expiry:  # A spreadsheet has turned 18 JUN 26 into a date.
        expiry = row.time(Field.EXPIRY).strftime("%d %b %y").lstrip("0")
    name = clean_name(f"{symbol} {expiry} {row.price(Field.STRIKE).normalize():f} {kind}").upper()
    if size := _FUTURES_OPTION_SIZE.search(symbol):
        return name, Contract(Decimal(size[1]), "USD")
    return name, contract_for(_underlying(symbol)) if symbol.startswith("/") else _SHARE_OPTION


def _outright(symbol: str, kind: str) -> Contract:
    if is_currency_pair(symbol) and "/" in symbol:
        return Contract(Decimal(1), quote_currency(symbol))
    return contract_for(symbol) if "/" in symbol and kind not in ("stock", "etf") else _SHARE


def _with_fees(fills: list[Fill], charges: list[TypedRow], book: StatementBuilder) -> list[Fill]:
    """No id links a cash row to its fills. It goes to the closest match, and is shared among them by size."""
    matching: defaultdict[_Clue, list[int]] = defaultdict(list)
    for index, fill in enumerate(fills):
        for clue in _clues(fill.at, _underlying(fill.instrument), fill.price):
            matching[clue].append(index)
    symbols = {_underlying(fill.instrument) for fill in fills}
    owed: defaultdict[_Clue | None, Decimal] = defaultdict(Decimal)
    for row in charges:
        if fee := -row.total(Field.FEE, Field.COMMISSION):
            owed[next((clue for clue in _cash_clues(row, symbols) if clue in matching), None)] += fee
    fees = [ZERO] * len(fills)
    for match, fee in owed.items():
        if match is None:
            book.warn(f"Fees of {fee:,f} USD in the cash sections match no fill, and were left out.")
            continue
        quantity = sum((fills[index].quantity for index in matching[match]), ZERO)
        for index in matching[match]:
            share = portion(fee, fills[index].quantity, quantity)
            fees[index] += share
            fee, quantity = fee - share, quantity - fills[index].quantity
    return [replace(fill, fee=fee) if fee else fill for fill, fee in zip(fills, fees, strict=True)]


def _cash_clues(row: TypedRow, symbols: set[str]) -> list[_Clue]:
    description = row.text(Field.DESCRIPTION).upper()
    execution, price = _EXECUTION.search(description), _PRICE.search(description)
    words = map(_underlying, execution[1].split() if execution else ())
    symbol = next((word for word in words if word in symbols), "")
    return _clues(row.time(Field.DATE, Field.TIME), symbol, Decimal(price[1]) if price else None)


def _clues(at: datetime, symbol: str, price: Decimal | None) -> list[_Clue]:
    """Best first. A spread's cash row has no leg's price, and a spreadsheet drops the seconds of fills."""
    minute = at.replace(second=0)
    return [
        ("second", at, symbol, price),
        ("second", at, symbol, None),
        ("minute", minute, symbol, price),
        ("minute", minute, symbol, None),
        ("day", minute.replace(hour=0, minute=0), symbol, None),
    ]


def _underlying(name: str) -> str:
    return name.partition(" ")[0].partition(":")[0]


def _check_cash(fills: list[Fill], charges: list[TypedRow], book: StatementBuilder) -> None:
    """Shares and their options move cash in full, so the two sections must agree. Futures and forex do not."""
    is_masked = any("*" in row.text(Field.AMOUNT) for row in charges)
    if charges and not is_masked and not any("/" in fill.instrument for fill in fills):
        stated = sum((row.total(Field.AMOUNT) for row in charges), ZERO)
        paid = (
            fill.quantity * fill.price * fill.contract.point_value * (1 if fill.side is Side.SHORT else -1)
            for fill in fills
        )
        book.check_total("cash from trading", stated, sum(paid, ZERO), slack=CENT * len(fills))


STATEMENT = Format("thinkorswim-statement", "thinkorswim", _HISTORY, _read)
