from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.domain.journal.facts import Outcome, TradeTold
from atlas.domain.trading.trades import Side, positions_of
from atlas.insight.record.imported import match
from tests.fakes.trades import trade

OPEN = datetime(2026, 3, 16, 13, 30, tzinfo=UTC)


def made(instrument, net, start, end=None, side=Side.LONG):
    opened, closed = (OPEN + timedelta(minutes=minutes) for minutes in (start, end or start + 5))
    return trade(closed, net, instrument=instrument, opened_at=opened, side=side)


DAY = positions_of([made("MESM6", 90, 0), made("NQ JUN26", -412.5, 20, side=Side.SHORT), made("EURUSD", -60, 40)])


@pytest.mark.parametrize(
    ("told", "instrument"),
    [
        ({"outcome": Outcome.WIN}, "MESM6"),
        ({"pnl": -400}, "NQ JUN26"),
        ({"pnl": 60, "outcome": Outcome.LOSS}, "EURUSD"),
        ({"what": "faded eur/usd"}, "EURUSD"),
        ({"what": "took /ES at the open"}, "MESM6"),
        ({"what": "a long that failed", "outcome": Outcome.LOSS}, "EURUSD"),
        ({"what": "NQ, went fine", "outcome": Outcome.WIN}, "NQ JUN26"),
        ({}, "MESM6"),
    ],
)
def test_a_told_trade_finds_its_row(told, instrument):
    matching = match([TradeTold(ref=1, **told)], DAY)
    assert [position.instrument for _, position in matching.pairs] == [instrument]
    assert len(matching.unmentioned) == 2


def test_a_vague_mention_does_not_take_the_row_of_a_precise_one():
    told = [TradeTold(ref=1, outcome=Outcome.LOSS), TradeTold(ref=2, pnl=-410)]
    assert [position.instrument for _, position in match(told, DAY).pairs] == ["EURUSD", "NQ JUN26"]


def test_a_win_that_the_file_does_not_have_hides_no_loss():
    told = [TradeTold(ref=ref, outcome=Outcome.WIN) for ref in (1, 2)]
    matching = match(told, DAY)
    assert (len(matching.unmentioned), [trade for trade, _ in matching.pairs]) == (2, [told[0]])


def test_scaling_out_is_one_trade_and_getting_back_in_is_another():
    rows = [made("ES", 50, 0, 5), made("ES", 100, 0, 9), made("ES", -20, 7, 12), made("ES", -75, 12, 15)]
    assert [position.net for position in positions_of(rows)] == [130, -75]


@given(
    st.lists(st.tuples(st.sampled_from(["ES", "NQ"]), st.integers(-500, 500), st.integers(0, 60)), max_size=8),
    st.lists(st.tuples(st.sampled_from([None, "ES", "NQ"]), st.none() | st.integers(-500, 500)), max_size=6),
)
def test_every_trade_is_counted_exactly_once(rows, mentions):
    held = positions_of([made(*row) for row in rows])
    told = [TradeTold(ref=ref, what=what, pnl=pnl) for ref, (what, pnl) in enumerate(mentions, 1)]
    matching = match(told, held)
    counted = [*(position for _, position in matching.pairs), *matching.unmentioned]
    assert (len(counted), sum(each.net for each in counted)) == (len(held), Decimal(sum(row[1] for row in rows)))
    assert len({trade.ref for trade, _ in matching.pairs}) == len(matching.pairs)
