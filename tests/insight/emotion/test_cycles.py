import random
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from atlas.domain.trading.trades import Side, positions_of
from atlas.insight.chance import chance_of_excess
from atlas.insight.emotion.bets import bets_of
from atlas.insight.emotion.cycles import cycles_in
from atlas.insight.emotion.expectancy import edge_of, r_multiple
from tests.insight.traders import PLANTED, sequence, with_planted

ORDINARY = [(30, 2, net) for net in (120, -100, -100, 120, 120, -100, 120, -100, 120, 120)]


def kinds(trades):
    return [cycle.kind for cycle in cycles_in(bets_of(trades))]


def among_ordinary(*steps):
    return sequence([*ORDINARY, *((30 if gap is None else gap, size, net) for gap, size, net in steps), *ORDINARY])


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_sequence_is_found_and_nothing_else(name):
    kind, steps = PLANTED[name]
    assert kinds(among_ordinary(*steps)) == [kind]
    assert kinds(sequence([(gap or 30, size, net) for gap, size, net in steps] + ORDINARY[:3])) == [kind]


@pytest.mark.parametrize("name", ["revenge, bigger", "revenge, same size"])
def test_without_entry_times_nothing_is_called_revenge(name):
    trades = among_ordinary(*PLANTED[name][1])
    assert kinds([replace(each, opened_at=None) for each in trades]) == []


def test_two_exits_from_one_position_are_no_revenge():
    trades = among_ordinary((30, 2, -100), (1, 4, -250))
    trades[11] = replace(trades[11], opened_at=trades[10].opened_at)
    assert kinds(trades) == []


def test_orders_opened_in_the_same_second_are_no_revenge():
    trades = among_ordinary((30, 2, -100), (1, 4, -250))
    moment = trades[10].opened_at
    trades[10:12] = replace(trades[10], closed_at=moment), replace(trades[11], opened_at=moment)
    assert kinds(trades) == []


def test_a_copy_in_another_account_is_no_re_entry():
    trades = sequence(ORDINARY * 2)
    lag = timedelta(seconds=1)
    copies = [replace(t, account="b", opened_at=t.opened_at + lag, closed_at=t.closed_at + lag) for t in trades]
    assert (len(bets_of([*trades, *copies])), kinds([*trades, *copies])) == (len(trades), [])


def test_sequences_of_all_kinds_in_one_file_do_not_hide_each_other():
    steps = [step for _ in range(3) for _, planted in PLANTED.values() for step in (*planted, *ORDINARY)]
    assert kinds(among_ordinary(*steps)) == ["revenge", "revenge", "greed", "fear"] * 3


@pytest.mark.parametrize("pause", [0, 0.5, 3, 30, 1440])
@pytest.mark.parametrize("nets", [(-100,), (120,), (120, -100, -100, 120, 120)])
def test_constant_size_and_pace_show_nothing_however_fast_or_unlucky(pause, nets):
    assert kinds(sequence([(pause, 2, net) for net in nets * 20])) == []


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([(30, 2, -100), (90, 4, 100)], id="bigger, but after a long pause"),
        pytest.param([(30, 2, -100), (1, 1, 100)], id="quick, but smaller"),
        pytest.param([(30, 2, 100), (1, 2, 100)], id="quick after a win"),
        pytest.param([(30, 2, 100), (30, 3, 100), (30, 3, 100)], id="one step up"),
        pytest.param([(30, 2, -100), (30, 1, 50), (30, 1, 50)], id="small for two trades"),
        pytest.param([(30, 2, 100), (30, 1, 50), (30, 1, 50), (30, 1, 50)], id="small after a win"),
        pytest.param([(30, 2, 100), (30, 1, -50), (10, 2, 50)], id="back to the usual size"),
    ],
)
def test_a_near_miss_is_no_cycle(steps):
    assert kinds(among_ordinary(*steps)) == []


def test_a_loose_style_is_no_cycle_but_an_outsized_bet_still_shows():
    def found(planted):
        chance = random.Random(3)
        return kinds(with_planted(chance, lambda: chance.expovariate(1 / 30), lambda: chance.randint(1, 4), planted)[0])

    assert found([]) == []
    assert found([(None, 2, -100), (5, 9, -400)]) == ["revenge"]


def test_scaling_out_reversing_and_changing_instrument_are_not_revenge():
    trades = among_ordinary((30, 2, -100), (30, 2, 100))
    loss, after = trades[10:12]
    pieces = [replace(loss, quantity=Decimal(1), closed_at=loss.closed_at - timedelta(seconds=n)) for n in (20, 0)]
    assert kinds([*trades[:10], *pieces, *trades[11:]]) == []
    for change in ({"side": Side.SHORT, "opened_at": loss.closed_at}, {"instrument": "F", "quantity": Decimal(500)}):
        assert kinds([*trades[:11], replace(after, **change), *trades[12:]]) == []


def test_a_file_with_no_sizes_still_shows_a_rushed_entry():
    trades = [replace(each, quantity=None) for each in among_ordinary((30, 2, -100), (0.5, 2, -100))]
    (cycle,) = cycles_in(bets_of(trades))
    assert (cycle.kind, cycle.size_change) == ("revenge", None)


def test_dates_alone_cannot_show_revenge():
    trades = among_ordinary(*PLANTED["revenge, bigger"][1])
    assert kinds([replace(t, opened_at=None, closed_at=t.closed_at.replace(hour=0, minute=0)) for t in trades]) == []


def test_fishers_test_gives_the_tea_tasters_odds():
    assert chance_of_excess(4, 4, 0, 4) == pytest.approx(1 / 70)
    assert chance_of_excess(3, 4, 1, 4) == pytest.approx(17 / 70)
    assert chance_of_excess(0, 0, 0, 0) == 1


def test_expectancy_is_the_average_trade_and_claims_a_sign_only_beyond_luck():
    few = edge_of([300, 300, -100, -100, 0], "USD")
    assert (few.win_rate, few.average_win, few.average_loss, few.expectancy) == (0.4, 300, 100, 80)
    assert [edge_of([300, -100] * n, None).is_clear for n in (5, 20)] == [False, True]
    assert not edge_of([110, -100] * 20, None).is_clear


@pytest.mark.parametrize(
    ("side", "stop", "r"), [("long", 98, 2.5), ("short", 104, -1.25), ("long", 101, None), ("long", None, None)]
)
def test_r_is_the_move_over_the_risk(side, stop, r):
    prices = {"entry_price": Decimal(100), "exit_price": Decimal(105), "stop": stop and Decimal(stop)}
    assert r_multiple(*positions_of([replace(sequence(ORDINARY)[0], side=Side(side), **prices)])) == r
