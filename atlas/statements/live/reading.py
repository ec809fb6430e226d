"""Reads a batch of fills. One bad fill refuses the batch, and the error names it and its field."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal, InvalidOperation

from atlas.domain.errors import AtlasError
from atlas.domain.trading.fills import LiveFill
from atlas.statements.cells.contracts import contract_for
from atlas.statements.errors import UnknownContract
from atlas.statements.tables.row import clean_name

MOST_IN_A_BATCH = 5_000
LONGEST_TEXT = 128
FURTHEST_AHEAD = timedelta(days=1)
EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
_LARGEST, _SMALLEST, _MOST_DIGITS = Decimal("1e12"), Decimal("1e-18"), 30
_CURRENCY = re.compile(r"[A-Z][A-Z0-9]{1,9}")
# Other fields are passed over. To pass over these would be to overstate the net.
_OTHER_NAMES_FOR_FEE = ("fees", "commission")


class BadFill(AtlasError):
    def __init__(self, field: str, problem: str, index: int | None = None, ids: Sequence[str] = ()) -> None:
        super().__init__(f"{field if index is None else f'fills[{index}].{field}'}: {problem}")
        self.field, self.problem, self.index = field, problem, index
        self.ids = ids
        """Of every fill that was refused with it."""


class TooManyFills(AtlasError):
    pass


def read_batch(body: bytes, now: datetime) -> list[LiveFill]:
    try:
        listed = json.loads(body, parse_float=Decimal, parse_constant=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        raise BadFill("body", "is not JSON. Send a list of fills.") from None
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise BadFill("body", "must be a JSON list of fills, each an object, even if there is only one.")
    if len(listed) > MOST_IN_A_BATCH:
        raise TooManyFills(f"A request may hold {MOST_IN_A_BATCH:,} fills at most. Send them in parts.")
    fills = []
    for index, fields in enumerate(listed):
        try:
            fills.append(read_fill(fields, now))
        except BadFill as bad:
            ids = [str(each["id"])[:LONGEST_TEXT] for each in listed if isinstance(each.get("id"), str | int)]
            raise BadFill(bad.field, bad.problem, index, list(filter(_is_text, ids))) from None
    return fills


def read_fill(fields: Mapping[str, object], now: datetime) -> LiveFill:
    """Numbers may be given as text, and `at` as a datetime."""
    given = {name: value for name, value in fields.items() if value is not None and value != ""}
    for name in ("id", "at", "symbol", "side", "quantity", "price"):
        if name not in given:
            raise BadFill(name, "is required.")
    for name in _OTHER_NAMES_FOR_FEE:
        if name in given and "fee" not in given:
            raise BadFill(name, "is called fee here.")
    texts = {
        name: _text(name, given[name]) for name in ("id", "account", "symbol", "side", "currency") if name in given
    }
    numbers: dict[str, Decimal] = {
        name: _number(name, given[name])
        for name in ("quantity", "price", "fee", "multiplier", "position")
        if name in given
    }
    if not isinstance(cancelled := given.get("cancelled", False), bool):
        raise BadFill("cancelled", "must be true or false.")
    texts |= {"side": texts["side"].lower(), "symbol": clean_name(texts["symbol"]).upper()}
    if texts["side"] not in ("buy", "sell"):
        raise BadFill("side", "must be buy or sell.")
    if "currency" in texts:
        texts["currency"] = texts["currency"].upper()
        if not _CURRENCY.fullmatch(texts["currency"]):
            raise BadFill("currency", "must be a code such as USD.")
    _check_figures(texts["symbol"], numbers)
    return LiveFill.model_validate({**texts, **numbers, "at": _moment(given["at"], now), "cancelled": cancelled})


def _check_figures(symbol: str, numbers: Mapping[str, Decimal]) -> None:
    for name in ("quantity", "multiplier"):
        if numbers.get(name, 1) <= 0:
            raise BadFill(name, "must be above zero.")
    if "multiplier" in numbers:
        return
    if numbers["price"] < 0:
        raise BadFill("price", "may be below zero only in a fill that gives its multiplier.")
    try:
        contract_for(symbol)
    except UnknownContract:
        problem = f"is required, since the symbol {symbol} does not show what one point of one unit is worth."
        raise BadFill("multiplier", problem) from None


def _is_text(text: str) -> bool:
    return text.isprintable() and bool(text.strip()) and len(text) <= LONGEST_TEXT


def _text(name: str, value: object) -> str:
    if type(value) not in (str, int) or not _is_text(str(value)):
        raise BadFill(name, f"must be printable text of 1 to {LONGEST_TEXT} characters.")
    return str(value)


def _number(name: str, value: object) -> Decimal:
    try:
        number = Decimal(str(value)) if isinstance(value, str | int | float | Decimal) else None
    except InvalidOperation:
        number = None
    if number is None or not number.is_finite():
        raise BadFill(name, "must be a number.")
    if number and (not _SMALLEST <= number.copy_abs() < _LARGEST or len(number.as_tuple().digits) > _MOST_DIGITS):
        raise BadFill(name, f"must be from {_SMALLEST:e} up to {_LARGEST:e} in size, in {_MOST_DIGITS} digits at most.")
    return number or Decimal(0)


def _moment(value: object, now: datetime) -> datetime:
    try:
        at = datetime.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        at = None
    if not isinstance(at, datetime) or at.tzinfo is None:
        raise BadFill("at", "must be a time with its zone, such as 2026-12-31T14:31:07Z.")
    if at < EARLIEST or at - now > FURTHEST_AHEAD:
        raise BadFill("at", "is before 2000, or more than a day in the future.")
    return at.astimezone(UTC)
