"""One row of a table, read as typed values. A cell that cannot be read refuses the file, by row and column."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import is_quoted_in_fractions
from atlas.statements.cells.currencies import currency_code
from atlas.statements.cells.numbers import read_fraction, read_number
from atlas.statements.errors import StatementError
from atlas.statements.files.grid import Row
from atlas.statements.tables.layout import Column, Field, key_of
from atlas.statements.tables.table import Table, has_digit

ZERO = Decimal(0)

_NOTHING = frozenset({"", "-", "--", "—", "–", "N/A", "n/a"})
_LONGEST_NAME = 60
_LONGEST_QUOTE = 40
_TOTAL = re.compile(r"(?:grand|sub|overall|net)?totals?|sum|summe|gesamt|average")
_FIGURE = re.compile(r"[1-9]")
_COIN = re.compile(r"[A-Z][A-Z0-9]{1,9}")
_NOT_MONEY = frozenset({"PIP", "PIPS", "PT", "PTS", "POINTS", "TICK", "TICKS", "RR"})
_THOUSANDS = {"K": 1_000, "M": 1_000_000}
_BUYING = "buy b bot bought long l buytoopen buytocover buytoclose bto btc cover kauf achat acheter longue compra"
_SELLING = "sell s sld sold short sellshort selltoopen selltoclose sto stc ss verkauf vente vendre courte venta venda"
_SIDES = dict.fromkeys(_BUYING.split(), Side.LONG) | dict.fromkeys(_SELLING.split(), Side.SHORT)

keyword = lru_cache(maxsize=1024)(key_of)


class TypedRow:
    __slots__ = ("_columns", "cells", "number", "table")

    def __init__(self, table: Table, row: Row) -> None:
        self.table = table
        self.number, self.cells = row
        self._columns = table.columns

    def text(self, field: Column) -> str:
        at = self._columns.get(field)
        if at is None or at >= len(self.cells):
            return ""
        cell = self.cells[at]
        return "" if cell in _NOTHING else cell

    def with_cells(self, cells: Mapping[Field, str]) -> "TypedRow":
        """This row with other text in some fields, which need not have columns."""
        if not cells:
            return self
        row = TypedRow(self.table, Row(self.number, self.cells + [""] * (len(self.table.labels) - len(self.cells))))
        for field, text in cells.items():
            if field in row._columns:
                row.cells[row._columns[field]] = text
            else:
                row._columns = {**row._columns, field: len(row.cells)}
                row.cells.append(text)
        return row

    def has_figure(self, field: Column) -> bool:
        """Whether the cell holds a digit other than zero."""
        return _FIGURE.search(self.text(field)) is not None

    def word(self, field: Column) -> str:
        return keyword(self.text(field))

    def instrument(self) -> str:
        name = clean_name(self.text(Field.INSTRUMENT)).upper().rstrip(".")
        if not name:
            raise self.refusal(Field.INSTRUMENT, "is not a name")
        return name

    def side(self, field: Field = Field.SIDE) -> Side:
        """LONG for a buy, SHORT for a sell."""
        side = _SIDES.get(self.word(field))
        if side is None:
            raise self.refusal(field, "is not buy, sell, long or short")
        return side

    def names_a_side(self) -> bool:
        return self.word(Field.SIDE) in _SIDES

    def money(self, field: Column) -> Decimal:
        value, unit = self._number(field)
        if unit and not _currency_in(unit):
            raise self.refusal(field, "is not an amount of money")
        return value

    def optional(self, field: Column) -> Decimal | None:
        return self.money(field) if self.text(field) else None

    def total(self, *fields: Column) -> Decimal:
        """The sum of the cells that are filled."""
        total = ZERO
        for field in fields:
            if field in self._columns and self.text(field):
                total += self.money(field)
        return total

    def price(self, field: Field) -> Decimal:
        if is_quoted_in_fractions(self.text(Field.INSTRUMENT)) and (fraction := read_fraction(self.text(field))):
            return fraction
        return self.money(field)

    def optional_price(self, field: Field) -> Decimal | None:
        return self.price(field) if self.text(field) else None

    def optional_size(self) -> Decimal | None:
        return self.size() if self.text(Field.QUANTITY) else None

    def quantity(self) -> Decimal:
        """Signed as written, in whatever unit follows it."""
        value, unit = self._number(Field.QUANTITY, before=" / ")  # MetaTrader writes "0.5 / 0.5".
        return value * _THOUSANDS.get(unit.upper(), 1)

    def size(self) -> Decimal:
        size = abs(self.quantity())
        if not size:
            raise self.refusal(Field.QUANTITY, "is not a quantity above zero")
        return size

    def currency(self, amount: Field, column: Field = Field.CURRENCY) -> str | None:
        """From the currency column, else the sign beside the amount, else the amount's header."""
        if named := self.text(column):
            code = _currency_in(clean_name(named).upper().rstrip("."))
            if code is None:
                raise self.refusal(column, "is not a currency")
            return code
        unit = self._number(amount)[1] if self.text(amount) else ""
        return _currency_in(unit) if unit else self.table.currency_of(amount)

    def time(self, field: Field, clock: Field | None = None) -> datetime:
        """The time in `field`, with the time of day from `clock` where the two are separate columns."""
        text, clock_text = self.text(field), self.text(clock) if clock else ""
        if clock and not text and (clock_text or field not in self._columns):
            field, text, clock_text = clock, clock_text, ""
        try:
            moment = self.table.times.read(text, clock_text)
        except ValueError as error:
            raise self.refusal(field, str(error), f"{text} {clock_text}".strip()) from None
        document, has_zone = self.table.document, moment.tzinfo is not None
        if document.has_zone not in (None, has_zone):
            raise self.refusal(field, "differs from earlier times: give a time zone on all of them or on none")
        document.has_zone = has_zone
        return moment

    def optional_time(self, field: Field) -> datetime | None:
        return self.time(field) if self.text(field) else None

    def is_dated(self) -> bool:
        return self.table.is_dated(self.cells)

    def is_total(self) -> bool:
        """Labelled as a total and undated, which a share called TOTAL is not."""
        return not self.is_dated() and _TOTAL.match(key_of(next(filter(None, self.cells), ""))) is not None

    def is_remark(self) -> bool:
        """A note, a row of units or an unlabelled sum: it names no time, and no instrument beside figures."""
        if self.is_dated():
            return False
        figures = [cell for cell in self.cells if has_digit(cell)]
        return not figures or (not self.text(Field.INSTRUMENT) and not self.text(Field.SIDE))

    def refusal(self, field: Column, problem: str, text: str | None = None) -> StatementError:
        at, labels = self._columns.get(field), self.table.labels
        if text is None:
            text = self.cells[at] if at is not None and at < len(self.cells) else ""
        column = clean_name(labels[at].text) if at is not None and at < len(labels) else str(field).replace("_", " ")
        if not text:
            return StatementError(f"Row {self.number} has no value for {column}.")
        return StatementError(f'Row {self.number}, {column}: "{clean_name(text)[:_LONGEST_QUOTE]}" {problem}.')

    def _number(self, field: Column, before: str = "") -> tuple[Decimal, str]:
        text = self.text(field)
        if before and before in text:
            text = text.partition(before)[0]
        try:
            return read_number(text, lambda: self.table.decimal_mark(field))
        except ValueError as error:
            raise self.refusal(field, str(error)) from None


def records(tables: Iterable[Table]) -> Iterator[TypedRow]:
    return (TypedRow(table, row) for table in tables for row in table.rows)


@lru_cache(maxsize=4096)
def clean_name(text: str) -> str:
    """One short, printable line: names from a file end up in terminals, chats and prompts."""
    words = unicodedata.normalize("NFKC", text[: _LONGEST_NAME * 2]).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:_LONGEST_NAME]


def _currency_in(unit: str) -> str | None:
    return currency_code(unit) or (unit if _COIN.fullmatch(unit) and unit not in _NOT_MONEY else None)
