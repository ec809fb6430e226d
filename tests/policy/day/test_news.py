from datetime import date

import pytest

from atlas.policy.day.news import MAX_BYTES, CalendarError, parse_calendar

EXPECTED = {date(2026, 1, 28): "Fed decision", date(2026, 2, 6): "Jobs report"}


@pytest.mark.parametrize(
    "text",
    [
        "2026-01-28 Fed decision\n2026-02-06 Jobs report",
        "# Big days\n\n- 2026-02-06: Jobs report\n- Wed, Jan 28, 2026 – Fed decision\n",
        "```\n2026-01-28 | Fed decision\n2026-02-06 | Jobs report\n```",
        "Fed decision\t28 January 2026\nJobs report\t6 Feb 2026\n",
        '"2026-01-28","Fed decision"\r\n"2026-02-06","Jobs report"\r\n,\r\n',
        "date,title\n2026-01-28,Fed decision\n2026-01-28,Fed decision\n2026-02-06,Jobs report\n",
        "sep=;\nMy calendar;;\n;;\nImpact;Event;Date\nHigh;Fed decision;28.01.2026\nHigh;Jobs report;06.02.2026\n",
        "Exported 2026-01-02\nDate, Time, Event\n1/28/26, 14:00, Fed decision\n2/6/26, 08:30, Jobs report\n",
        "Date,Event\nJan 28, 2026,Fed decision\n2026-02-06T08:30:00,Jobs report\n",
        "| Date | Event |\n|---|---|\n| 2026-01-28 | Fed decision |\n| 2026-02-06 | Jobs report |\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_calendars_as_people_save_them(text, encoding):
    assert parse_calendar(text.encode(encoding)) == EXPECTED


def test_events_of_one_day_are_joined():
    raw = b'date,title\n2026-01-28,"Fed, then press"\n2026-01-28,GDP\n'
    assert parse_calendar(raw) == {date(2026, 1, 28): "Fed, then press; GDP"}


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"01/02/2026 CPI", "line 1.*day or the month first"),
        (b"2026-01-28 Fed\n2026-02-30 CPI\nsoon, GDP", "line 2.*line 3"),
        (b"date,title\n2026-01-28,", "line 2.*no title"),
        (b"Jan 28 Fed", "line 1.*full date"),
        (b'date,title\n2026-01-28,"Fed\n2026-02-06,Jobs\n', "never closed"),
        (b"2026-01-28 " + b"x" * 201, "200 characters"),
        (b"date,title\n", "no events"),
        (b"PK\x03\x04", "plain text"),
        (b"\n" * (MAX_BYTES + 1), "256 KB"),
    ],
    ids=range(9),
)
def test_a_bad_calendar_is_refused_with_the_cause(raw, words):
    with pytest.raises(CalendarError, match=words):
        parse_calendar(raw)


def test_colour_codes_are_no_part_of_a_title():
    assert list(parse_calendar(b"date,title\n2026-01-28,\x1b[32mFed decision\x1b[0m\n").values()) == ["Fed decision"]
