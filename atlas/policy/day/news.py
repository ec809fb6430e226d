"""The operator's calendar of big news days: a CSV file, or plain lines of a date and a title."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date

from atlas.domain.errors import AtlasError
from atlas.domain.parsing.dates import find_dates, order_shown_by
from atlas.domain.parsing.encodings import decode_text
from atlas.domain.parsing.printable import printable
from atlas.domain.parsing.weekdays import weekday_number

MAX_BYTES = 256 * 1024
MAX_TITLE = 200

_DATE_HEADINGS = ("date", "event date", "release date", "day", "when")
_TITLE_HEADINGS = ("title", "event", "event name", "subject", "name", "news", "release", "description", "what")
_PROBLEMS_SHOWN = 5
_PUNCTUATION = ' \t,;:|-–—*•"“”'


class CalendarError(AtlasError):
    """Its text names the lines that are wrong."""


def parse_calendar(raw: bytes) -> dict[date, str]:
    """Each news day's title, in date order. Several events on one day are joined."""
    if len(raw) > MAX_BYTES:
        raise CalendarError(f"The news calendar is larger than the limit of {MAX_BYTES // 1024} KB.")
    try:
        rows = list(_rows(printable(decode_text(raw))))
    except ValueError as error:
        raise CalendarError(f"The news calendar {error}.") from None
    day_first = order_shown_by("\n".join(when for _, when, _ in rows))
    titles: dict[date, dict[str, None]] = {}
    problems: list[str] = []
    for number, when, title in rows:
        # Lines above the first event that hold no date are a title or a header.
        is_heading = not titles and not problems and title is None
        try:
            if event := _event(when, title, day_first, may_be_heading=is_heading):
                titles.setdefault(event[0], {})[event[1]] = None
        except ValueError as error:
            problems.append(f"line {number}: {error}")
    if problems:
        more = f" And {len(problems) - _PROBLEMS_SHOWN} more." if len(problems) > _PROBLEMS_SHOWN else ""
        raise CalendarError(f"The news calendar, {'. '.join(problems[:_PROBLEMS_SHOWN])}.{more}")
    if not titles:
        raise CalendarError('The news calendar holds no events; write one a line, such as "2026-01-28, FOMC".')
    return {day: "; ".join(titles[day]) for day in sorted(titles)}


def _rows(text: str) -> Iterator[tuple[int, str, str | None]]:
    """A line's number, the text that holds its date and, where a header says which column it is, its title."""
    lines = ["" if re.match(r'\s*+"?(?:#|sep=|```)', line) else line for line in text.split("\n")]
    for at, line in enumerate(lines[:20]):
        for delimiter in ",;\t|":
            if columns := _columns(line, delimiter):
                yield from _table(lines[at + 1 :], at + 1, delimiter, columns)
                return
    for number, line in enumerate(lines, 1):
        if line.strip(_PUNCTUATION):
            yield number, " ".join(line.split()), None


def _columns(line: str, delimiter: str) -> tuple[int, int, int] | None:
    """Where the date and the title are, and how many columns the header has."""
    cells = [" ".join(re.findall(r"[a-z]+", cell.lower())) for cell in line.split(delimiter)]
    when = next((cells.index(name) for name in _DATE_HEADINGS if name in cells), None)
    title = next((cells.index(name) for name in _TITLE_HEADINGS if name in cells), None)
    return None if when is None or title is None else (when, title, len(cells))


def _table(
    lines: list[str], above: int, delimiter: str, columns: tuple[int, int, int]
) -> Iterator[tuple[int, str, str]]:
    when, title, width = columns
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row] + [""] * (width - len(row))
            if sum(cell.count("\n") for cell in row) > 2 or any(re.search(r"\n\d+[-/.]\d", cell) for cell in row):
                raise csv.Error
            if not "".join(cells).strip(_PUNCTUATION) or _columns(delimiter.join(cells), delimiter):
                continue
            if len(cells) > width and re.fullmatch(r"\d{4}", cells[when + 1]):  # An unquoted "Jan 28, 2026".
                cells[when : when + 2] = [f"{cells[when]}, {cells[when + 1]}"]
            words = cells[title:] if title == width - 1 else [cells[title]]
            yield above + reader.line_num, cells[when], ", ".join(filter(None, words))
    except csv.Error:
        raise ValueError(f"has a quote that is never closed, on or before line {above + reader.line_num}") from None


def _event(when: str, title: str | None, day_first: bool | None, *, may_be_heading: bool) -> tuple[date, str] | None:
    written = next(iter(find_dates(when[: 2 * MAX_TITLE], day_first=day_first)), None)
    if written is None:
        if may_be_heading and not re.match(r"\W*\d+[-/.]\d", when):
            return None
        raise ValueError(f'"{when[:40]}" holds no date; write it as YYYY-MM-DD')
    if written.year is None or written.last_day:
        raise ValueError(f'"{when[written.start : written.end]}" is not one full date; write it as YYYY-MM-DD')
    if title is None:
        before, after = (part.strip(_PUNCTUATION) for part in (when[: written.start], when[written.end :]))
        title = f"{before if weekday_number(before.rstrip('.')) is None else ''} {after}".strip()
    if not title:
        raise ValueError("the date has no title beside it")
    if len(title) > MAX_TITLE:
        raise ValueError(f"the title is longer than {MAX_TITLE} characters")
    return written.in_year(written.year), title
