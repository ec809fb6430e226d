import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.statements import limits
from atlas.statements.errors import StatementError, StatementTooLarge, UnknownFormat
from atlas.statements.reader import read_statement
from tests.statements.layouts import LAYOUTS, TWO_TRIPS, written
from tests.statements.sample_files import SAMPLES, read, sample

JOURNAL = "Date,Symbol,P&L,Notes\n2026-03-16,ABCD,5,calm\n"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
RELATIONSHIP = f'<Relationships><Relationship Id="a" Type="{OFFICE}/{{}}" Target="{{}}"/></Relationships>'
WORKSHEET = "<x:worksheet><x:sheetData>{}</x:sheetData></x:worksheet>"


def archive(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def workbook(rows):
    return archive(
        {
            "_rels/.rels": RELATIONSHIP.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets><sheet name="a" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": RELATIONSHIP.format("worksheet", "/xl/worksheets/sheet.xml"),
            "xl/worksheets/sheet.xml": rows if isinstance(rows, bytes) else WORKSHEET.format(rows),
        }
    )


def open_document(rows):
    sheet = f'<office:document-content><table:table table:name="a">{rows}</table:table></office:document-content>'
    mime = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": mime, "META-INF/manifest.xml": "<manifest/>", "content.xml": sheet})


def open_document_row(*cells, times=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rest = '<table:table-cell table:number-columns-repeated="1020"/>'
    row = '<table:table-row table:number-rows-repeated="{}">{}{}</table:table-row>'
    return row.format(times, "".join(map(cell.format, cells)), rest)


def text_row(*cells):
    return "<x:row>" + "".join(f'<x:c t="str"><x:f>A1</x:f><x:v>{cell}</x:v></x:c>' for cell in cells) + "</x:row>"


SHEET = text_row("Date", "Symbol", "Profit") + text_row("2026-03-16", "ABCD", "5")


def test_workbook_may_hold_utf16_prefixed_tags_and_formulas():
    assert read_statement(workbook(WORKSHEET.format(SHEET).encode("utf-16"))).total.value == 5


def test_open_document_is_read_despite_its_million_empty_rows():
    rows = open_document_row("Date", "Symbol", "Profit") + open_document_row("2026-03-16", "ABCD", "5", times=2)

    assert read_statement(open_document(rows + open_document_row(times=1_048_000))).total.value == 10


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b"\x89PNG\r\n", "is a picture"),
        (bytes(range(256)), "neither text nor"),
        (archive({"trades.csv": JOURNAL}), "ZIP archive"),
        (b"<rss><channel/></rss>", "not an Interactive Brokers Flex"),
        (b"<html><body>Please sign in</body></html>", "no table of trades"),
        (b"Date,Payee,Amount\n2026-03-16,Grocer,-20\n", "no table of trades"),
        (b"Date,Symbol,Open,High,Low,Close\n2026-03-16,ABCD,1,2,1,2\n", "no table of trades"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_get_the_cause_and_the_supported_formats(content, cause):
    with pytest.raises(UnknownFormat, match=rf"{cause}.*Interactive Brokers.*MetaTrader 5.*journal"):
        read_statement(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (JOURNAL + "2026-03-17,ABCD,1,250.00,rushed\n", "Row 3 has more cells than the header"),
        (JOURNAL + '2026-03-17,ABCD,1,"rushed\n2026-03-18,ABCD,2,calm\n', "Row 3 has a quotation mark"),
        (JOURNAL + ",ABCD,7,\n", "Row 3 has no value for Date"),
        (JOURNAL + "2026-03-17,ABCD,,\n", "Row 3 has no value for P&L"),
        (sample("ninjatrader-trades.csv")[:-20], "Row 3 ends early"),
        (sample("mt4.htm")[:1500], "cut off"),
        (sample("ibkr-flex.xml")[:500], "cut off"),
        (sample("mt5.html").replace("<td>sell<", "<td>swap<"), "is not buy, sell"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><FlexQueryResponse/>', "document type"),
        (JOURNAL.encode("utf-16")[:-1], "UTF-16 text is damaged"),
        (workbook(SHEET)[:-30], "workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", "workbook is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_damaged_file_is_refused_whole(content, cause):
    with pytest.raises(StatementError, match=cause):
        read_statement(content if isinstance(content, bytes) else content.encode())


def test_header_alone_is_an_empty_statement_that_says_so():
    statement = read("Date,Symbol,P&L\n")

    assert (statement.trades, statement.warnings) == ((), ("The file holds no closed trades.",))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * (limits.MAX_BYTES + 1), "20 MB"),
        (lambda: b"1\n" * (limits.MAX_ROWS + 1), "200,000 rows"),
        (lambda: b"<table>" + b"<tr>" * (limits.MAX_ROWS + 1), "200,000 rows"),
        (lambda: workbook("<row/>" * (limits.MAX_ROWS + 1)), "200,000 rows"),
        (lambda: b"a," * (limits.MAX_CELLS + 1), "4,000,000 cells"),
        (lambda: workbook("".join(f'<row><c r="ALA{n}"><v>1</v></c></row>' for n in range(5000))), "4,000,000 cells"),
        (lambda: workbook(f'{SHEET}<row><c r="ZZ150000"><v>1</v></c></row>'), "4,000,000 cells"),
        (lambda: open_document(open_document_row("1", times=1_000_000)), "200,000 rows"),
        (lambda: workbook('<row><c r="XFD1"><v>1</v></c></row>'), "1,000 columns"),
        (lambda: b"<table><tr>" + b"<td>" * 2000, "1,000 columns"),
        (lambda: workbook(b" " * limits.MAX_UNPACKED_BYTES), "100 MB once unpacked"),
        (lambda: archive(dict.fromkeys(map(str, range(1001)), "")), "1,000 parts"),
        (lambda: b"<a>" * 101, "levels of nesting"),
        (lambda: b"<html>" + b"<div>" * 3000, "levels of nesting"),
        (lambda: f"Date,Symbol,P&L{',Fee' * 21}\n2026-03-16,ABCD,5{',1' * 21}".encode(), "20 columns of fees"),
        (lambda: JOURNAL.encode() * 3001, "3,000 headings"),
    ],
)
@pytest.mark.slow
def test_file_past_a_limit_is_refused(make, limit):
    with pytest.raises(StatementTooLarge, match=limit):
        read_statement(make())


WHOLE_FILES = [
    *(sample(name).encode() for name in SAMPLES),
    workbook(SHEET),
    *(written(layout, TWO_TRIPS)[0].encode() for layout in LAYOUTS.values()),
]
SPLINTERS = [
    b"",
    b",",
    b";",
    b'"',
    b"\n",
    b"\x00",
    b"\xff",
    b"-",
    b"0",
    b".",
    b":",
    b"/",
    b"<",
    b"(",
    b"9" * 40,
    b"1e99",
]


@st.composite
def mangled_files(draw):
    content = draw(st.sampled_from(WHOLE_FILES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        source = draw(st.integers(0, len(content)))
        patch = draw(st.sampled_from([*SPLINTERS, content[source : source + 30]]) | st.binary(max_size=4))
        content = content[:start] + patch + content[start + draw(st.sampled_from([0, 1, 2, 5, 20, 10_000])) :]
    return content


@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(mangled_files())
def test_mangled_input_gives_a_sound_statement_or_the_clear_error(content):
    try:
        statement = read_statement(content)
    except StatementError as error:
        message = str(error)
    else:
        message = str(statement.total)
        assert all(trade.net.is_finite() and trade.instrument for trade in statement.trades)
    assert message.isprintable()
