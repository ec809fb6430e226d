from datetime import date, timedelta
from itertools import product

import pytest
from pydantic import ValidationError

from atlas.domain.journal.facts import PressureType
from atlas.insight.record.recollections import LoggedPressure
from atlas.insight.record.record import Record
from atlas.insight.record.series import Series
from atlas.version import installed_version

KIND = next(iter(PressureType))
ITEMS = tuple(
    LoggedPressure(day=date(2026, 3, 2) + timedelta(days=number), type=KIND, text=f'a "line"\nand\u2028家 {number}')
    for number in range(5)
)


def stored(items):
    return Record(pressures=items).model_dump_json()


def opened(snapshot):
    return Record.model_validate_json(snapshot).pressures


@pytest.mark.parametrize("settled", [0, 3, 5])
def test_stored_items_and_later_ones_read_as_one_tuple(settled):
    series = opened(stored(ITEMS[:settled])).plus(ITEMS[settled:])
    assert [series[place] for place in range(-5, 5)] == [*ITEMS, *ITEMS]
    assert tuple(reversed(series)) == ITEMS[::-1]
    for place in (-6, 5):
        with pytest.raises(IndexError):
            series[place]
    ends = (None, -9, -2, 0, 1, 3, 4, 9)
    for part in (slice(*each) for each in product(ends, ends, (None, -2))):
        assert series[part] == ITEMS[part]
        assert series[part][1:] == ITEMS[part][1:]
        assert series[part].digest() == Series(ITEMS[part]).digest()
    assert stored(series) == stored(ITEMS)
    assert series[1:].digest() != series[:-1].digest()


def test_an_item_is_parsed_only_when_it_is_read():
    series = opened(stored(ITEMS).replace("2026-03-03", "never"))
    assert opened(stored(series.plus(ITEMS[:1])))[2:] == (*ITEMS[2:], ITEMS[0])
    with pytest.raises(ValidationError):
        series[1]


def test_another_releases_snapshot_opens_whole_or_not_at_all():
    newer = stored(ITEMS).replace(installed_version(), "99.0.0")
    assert opened(newer) == ITEMS
    with pytest.raises(ValidationError):
        opened(newer.replace(KIND.value, "unheard_of"))
