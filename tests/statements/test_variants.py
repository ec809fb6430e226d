# ruff: noqa: DTZ001 (most broker files give no zone)
"""The same file, as Windows, other locales and spreadsheets save it, gives the same trades."""

import csv
import io
import re
from datetime import datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from atlas.statements.reader import read_statement
from tests.statements.sample_files import SAMPLES, read, sample

TABLES = [name for name in SAMPLES if name.endswith(".csv")]
NUMBER = re.compile(r"[-+$(]*[\d, ]*\.?\d+\)?")
DATE = re.compile(r"\b(?:(?P<y>2026)-03-(?P<d>\d\d)|0?3/(?P<day>\d\d)/(?:20)?26)\b")


def rows_of(name):
    return list(csv.reader(io.StringIO(sample(name))))


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def decimal_comma(cell):
    return cell.translate(str.maketrans(".,", ",.")) if NUMBER.fullmatch(cell) else cell


def dates_as(pattern):
    def respell(match):
        return datetime(2026, 3, int(match["d"] or match["day"])).strftime(pattern)

    return lambda rows: saved(each_cell(rows, lambda cell: DATE.sub(respell, cell)))


def typed(cell):
    if re.fullmatch(r"-?\d+(\.\d+)?", cell):
        return float(cell)
    if re.fullmatch(r"\d\d:\d\d(:\d\d)?", cell):
        return datetime.fromisoformat(f"2026-01-01 {cell}").time()
    if re.fullmatch(r"2026-\d\d-\d\d( [\d:]+)?", cell):
        return datetime.fromisoformat(cell)
    return cell.lstrip("=") or None


def workbook(rows, epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    book.active.append(["My notes"])
    sheet = book.create_sheet()
    for row in [[], *each_cell(rows, typed)]:
        sheet.append([None, *row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def padded(rows):
    width = max(map(len, rows)) + 2
    return saved([row + [""] * (width - len(row)) for row in [*rows, [], []]])


RESAVES = {
    "semicolons and decimal commas": lambda rows: saved(each_cell(rows, decimal_comma), delimiter=";"),
    "quoted decimal commas": lambda rows: saved(each_cell(rows, decimal_comma)),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "title": lambda rows: saved([["Trades, March, by day, all accounts"], ["Exported", "04/01/2026"], [], *rows]),
    "separator hint": lambda rows: b"sep=;\n" + saved(rows, delimiter=";"),
    "padded": padded,
    "spaces": lambda rows: saved(each_cell(rows, lambda cell: f" {cell} ")),
    "each line in one cell": lambda rows: saved([[saved([row]).decode().strip()] for row in rows if len(row) > 2]),
    "upper-case header": lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "day first": dates_as("%d/%m/%Y"),
    "dotted dates": dates_as("%d.%m.%Y"),
    "named months": dates_as("%d-%b-%y"),
    "workbook": workbook,
    "workbook from a Mac": lambda rows: workbook(rows, CALENDAR_MAC_1904),
}


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.slow
def test_resaved_table_gives_the_same_trades(resave):
    for name in TABLES:
        statement, original = read_statement(RESAVES[resave](rows_of(name))), read(sample(name))

        assert (statement.trades, statement.total) == (original.trades, original.total), name


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.slow
def test_encoding_and_line_ends_change_nothing(encoding, line_end):
    for name in SAMPLES:
        text = sample(name).replace("1 ", "1\xa0") if name.endswith("htm") else sample(name)

        assert read_statement(text.replace("\n", line_end).encode(encoding)) == read(sample(name)), name


@pytest.mark.parametrize("name", ["mt4.htm", "mt5.html", "ctrader.htm"])
def test_report_saved_as_a_workbook_gives_the_same_trades(name):
    page = re.sub(r'<td class="hidden".*?</td>', "", sample(name)).replace("&nbsp;", " ")
    rows = [re.findall(r"<td.*?>(.*?)</td>", line) for line in page.splitlines()]

    statement = read_statement(workbook(rows))

    assert statement.trades == read(sample(name)).trades
    assert statement.format.endswith("-xlsx")


@pytest.mark.parametrize("name", TABLES)
def test_column_order_does_not_matter(name):
    rows = rows_of(name)
    if name == "ibkr-flex.csv":
        rows = rows[2:8]  # Its section markers are not columns.
    width = max(map(len, rows))

    assert read_statement(saved([[*row, *[""] * (width - len(row))][::-1] for row in rows])).trades == (
        read(sample(name)).trades
    )
