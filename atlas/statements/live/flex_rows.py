"""The rows of an Interactive Brokers Flex report, as live fills. The trader chose its columns and its date format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from decimal import Decimal, InvalidOperation

from atlas.domain.trading.fills import LiveFill
from atlas.statements.live.reading import BadFill, read_fill

Row = Mapping[str, str]

_DATE = r"(\d{4})-?(\d\d)-?(\d\d)"
_MOMENT = re.compile(_DATE + r"[;, T]*(\d\d):?(\d\d):?(\d\d)(?: [A-Z]{2,5})?")
_COLUMN = {"id": "Trade ID", "at": "Date/Time", "side": "Quantity", "fee": "Commission"}


@dataclass(frozen=True)
class FlexFills:
    fills: list[LiveFill]
    refusal: BadFill | None
    """The first. No fill in a symbol is given if one of them was refused, since the rest would pair wrongly."""


def read_flex_rows(rows: Sequence[Row], zone: tzinfo, known: Iterable[LiveFill], now: datetime) -> FlexFills:
    """`known` are the fills of earlier reports."""
    executions = [row for row in rows if row.get("levelOfDetail", "EXECUTION").upper() == "EXECUTION"]
    if rows and not executions:
        return FlexFills([], BadFill("Level of Detail", "must include Executions."))
    fills: dict[tuple[str, str], LiveFill] = {}
    closing, refusals = set(), dict[str, BadFill]()
    for row in (row for row in executions if row.get("assetCategory") != "CASH"):
        try:
            fill = read_fill(_as_posted(row, zone), now)
        except BadFill as bad:
            column = _COLUMN.get(bad.field, bad.field.title())
            refusals.setdefault(" ".join(row.get("symbol", "").upper().split()), BadFill(column, bad.problem))
            continue
        fills[fill.account, fill.id] = fill
        codes = set(re.split("[;, ]+", row.get("openCloseIndicator") or row.get("code", "")))
        if "C" in codes and "O" not in codes:
            closing.add((fill.account, fill.id))
    whole = {key: fill for key, fill in fills.items() if " ".join(fill.symbol.split()) not in refusals}
    return FlexFills(_with_unseen_entries_marked(whole, closing, known), next(iter(refusals.values()), None))


def report_date(text: str) -> date | None:
    try:
        return date(*map(int, parts.groups())) if (parts := re.fullmatch(_DATE, text)) else None
    except ValueError:
        return None


def _with_unseen_entries_marked(
    fills: Mapping[tuple[str, str], LiveFill], closing: set[tuple[str, str]], known: Iterable[LiveFill]
) -> list[LiveFill]:
    """A sale of what was bought before the first report must not read as a new short."""
    every = {(fill.account, fill.id): fill for fill in known} | dict(fills)
    held: defaultdict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for key, fill in sorted(every.items(), key=lambda item: item[1].at):
        if fill.cancelled:
            continue
        book = fill.account, fill.symbol
        held[book] = held[book] + fill.change if fill.position is None else fill.position
        if key in closing and held[book] * fill.change > 0:
            held[book] = Decimal(0)
            every[key] = fill.model_copy(update={"position": Decimal(0)})
    return [every[key] for key in fills]


def _as_posted(row: Row, zone: tzinfo) -> dict[str, object]:
    is_cancel = "Cancel" in row.get("transactionType", "") or "(Ca.)" in row.get("buySell", "")
    if is_cancel and not row.get("origTradeID"):
        raise BadFill("Orig Trade ID", "is needed to tell which trade was cancelled.")
    quantity, commission = _figure(row, "quantity", "quantity"), _figure(row, "fee", "commission", "ibCommission")
    tax = _figure(row, "tax", "tax", "taxes") if row.get("tax") or row.get("taxes") else 0
    charged_in = row.get("commissionCurrency") or row.get("ibCommissionCurrency")
    if commission and charged_in and charged_in != row.get("currency", charged_in):
        raise BadFill("fee", "is in another currency than its trade, and Atlas has no rate for it.")
    multiplier = row.get("multiplier") or (1 if row.get("assetCategory") == "STK" else None)
    if multiplier is None:
        raise BadFill("multiplier", "is required.")
    return {
        "id": row.get("origTradeID" if is_cancel else "tradeID"),
        "at": _moment(row, zone),
        "account": row.get("accountId"),
        "symbol": row.get("symbol"),
        "side": "sell" if quantity < 0 or row.get("buySell") == "SELL" else "buy",
        "quantity": quantity.copy_abs(),
        "price": row.get("price") or row.get("tradePrice"),
        "fee": -(commission + tax),
        "currency": row.get("currency"),
        "multiplier": multiplier,
        "cancelled": is_cancel,
    }


def _figure(row: Row, field: str, *columns: str) -> Decimal:
    if (text := next((row[column] for column in columns if column in row), None)) is None:
        raise BadFill(field, "is required.")
    try:
        figure = Decimal(text or 0)
    except InvalidOperation:
        raise BadFill(field, "must be a number.") from None
    if not figure.is_finite() or figure.copy_abs() >= 10**12:
        raise BadFill(field, "must be a number.")
    return figure


def _moment(row: Row, zone: tzinfo) -> datetime:
    parts = _MOMENT.fullmatch(row.get("dateTime") or f"{row.get('tradeDate', '')};{row.get('tradeTime', '')}")
    try:
        return datetime.fromisoformat("{}{}{}T{}{}{}".format(*parts.groups()) if parts else "").replace(tzinfo=zone)
    except ValueError:
        raise BadFill("at", "is required, with dates as yyyyMMdd and times as HHmmss.") from None
