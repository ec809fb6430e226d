"""How a cast is divided among processes."""

from datetime import UTC, datetime, timedelta

import pytest

from atlas.settings import Settings
from atlas.simulation.shares import Share, divide
from atlas.simulation.traders.cast import cast_of

START = datetime(2026, 3, 8, 15, tzinfo=UTC)


def whole(traders, days, model_of=None):
    return Share(cast_of(traders, 1, START), START, START + timedelta(days=days), model_of is None, model_of)


@pytest.mark.parametrize(
    ("traders", "days", "cores", "processes"),
    [(5, 30, 2, 2), (5, 30, 1, 1), (5, 3, 8, 1), (1, 730, 8, 1), (200, 1, 64, 4)],
)
def test_each_trader_is_in_one_share_and_no_process_starts_for_little(traders, days, cores, processes):
    shares = divide(cast := whole(traders, days), cores)

    assert [bool(share.cast) for share in shares] == [True] * processes
    assert sorted(each.name for share in shares for each in share.cast) == sorted(each.name for each in cast.cast)


def test_the_one_who_floods_has_less_company():
    flooded, other = divide(whole(5, 30), 2)

    assert (len(flooded.cast), len(other.cast)) == (2, 3)
    assert any(trader.floods_on for trader in flooded.cast)


def test_a_real_models_key_stays_in_one_process():
    cast = whole(5, 30, Settings.model_construct())

    assert divide(cast, 8) == [cast]
