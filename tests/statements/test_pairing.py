# ruff: noqa: DTZ001 (most broker files give no zone)
"""Whatever the fills, pairing neither makes nor loses quantity or money."""

from datetime import datetime, timedelta
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.domain.trading.trades import Side
from atlas.statements.cells.contracts import Contract
from atlas.statements.pairing.builder import StatementBuilder
from atlas.statements.pairing.fills import Effect, Fill
from atlas.statements.pairing.realised import Profit, pair_realised
from atlas.statements.pairing.round_trips import pair_round_trips

START = datetime(2026, 3, 16, 9, 30)
POINT_VALUE = 5
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
cents = st.integers(0, 100_000).map(lambda count: Decimal(count) / 100)


def fill(minute, signed, price, fee=0, *, account="a", instrument="X", **stated):
    return Fill(
        account=account,
        instrument=instrument,
        at=START + timedelta(minutes=minute),
        side=Side.LONG if signed > 0 else Side.SHORT,
        quantity=Decimal(abs(signed)),
        price=Decimal(price),
        fee=Decimal(fee),
        contract=Contract(Decimal(POINT_VALUE), "USD"),
        **stated,
    )


@st.composite
def histories(draw, realised=st.just(Decimal(0)), effects=st.just(Effect.UNSTATED)):  # noqa: B008
    return [
        fill(
            minute,
            draw(st.sampled_from([-7, -3, -2, -1, Decimal("-0.5"), Decimal("0.5"), 1, 2, 3, 7])),
            draw(cents),
            draw(cents),
            account=draw(st.sampled_from("ab")),
            instrument=draw(st.sampled_from("XY")),
            realised=draw(realised),
            effect=draw(effects),
        )
        for minute in range(draw(st.integers(0, 20)))
    ]


def signed(item):
    return item.quantity if item.side is Side.LONG else -item.quantity


def flattened(fills):
    held = {}
    for each in fills:
        held[each.account, each.instrument] = held.get((each.account, each.instrument), 0) + signed(each)
    exits = [
        fill(99, -size, 100, 1, account=account, instrument=name) for (account, name), size in held.items() if size
    ]
    return fills + exits


def round_trips(fills):
    book = StatementBuilder("test")
    pair_round_trips(fills, book)
    return book


@seeded
@given(histories())
def test_round_trips_from_flat_to_flat_conserve_money_and_quantity(history):
    fills = flattened(history)
    book = round_trips(fills)

    assert book.open_positions == []
    assert sum(trade.gross for trade in book.trades) == sum(-signed(each) * each.price * POINT_VALUE for each in fills)
    assert sum(trade.fees for trade in book.trades) == sum(each.fee for each in fills)
    assert sum(trade.quantity for trade in book.trades) * 2 == sum(each.quantity for each in fills)


@seeded
@given(histories())
def test_what_is_not_closed_stays_open_whichever_way_the_file_runs(fills):
    book = round_trips(fills)

    assert sum(map(signed, book.open_positions)) == sum(map(signed, fills))
    assert round_trips(fills[::-1]).trades == book.trades


@seeded
@given(histories(st.just(Decimal(0)) | cents.map(lambda amount: amount - 500), st.sampled_from(Effect)))
def test_stated_profit_and_every_fee_reach_the_net(fills):
    before_fees, after_fees = StatementBuilder("test"), StatementBuilder("test")
    pair_realised(fills, before_fees, Profit.BEFORE_FEES)
    pair_realised(fills, after_fees, Profit.AFTER_FEES)

    assert before_fees.close("", times_have_zone=False).total.value == sum(each.realised - each.fee for each in fills)
    assert after_fees.close("", times_have_zone=False).total.value == sum(each.realised for each in fills)


def test_reversal_ends_one_trade_and_shares_its_fee_with_the_next():
    long, short = round_trips([fill(0, 1, 100), fill(1, -3, 102, 3), fill(2, 2, 101)]).trades

    assert (long.side, long.quantity, long.gross, long.fees) == (Side.LONG, 1, 10, 1)
    assert (short.side, short.quantity, short.gross, short.fees) == (Side.SHORT, 2, 10, 2)


def test_scaling_in_and_out_is_one_trade_at_average_prices():
    (trade,) = round_trips([fill(0, 1, 100), fill(1, 3, 104), fill(2, -2, 105), fill(3, -2, 107)]).trades

    assert (trade.quantity, trade.entry_price, trade.exit_price, trade.gross) == (4, 103, 106, 60)


def test_exit_listed_before_its_entry_in_the_same_minute_still_closes_it():
    (trade,) = round_trips([fill(0, -1, 101, effect=Effect.CLOSES), fill(0, 1, 100)]).trades

    assert (trade.side, trade.gross) == (Side.LONG, 5)


def test_close_at_break_even_is_a_trade_and_a_hedge_is_not():
    book = StatementBuilder("test")
    pair_realised([fill(0, 2, 100), fill(1, -1, 100), fill(2, -1, 105)], book, Profit.BEFORE_FEES)

    assert [(trade.quantity, trade.net) for trade in book.trades] == [(1, 0)]
    assert sorted(map(signed, book.open_positions)) == [-1, 1]
