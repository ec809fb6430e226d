"""Random trades, written in each layout, read back with the same net and as the same positions."""

import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.statements.reader import read_statement
from tests.statements.layouts import LAYOUTS, START, TWO_TRIPS, Trip, written
from tests.statements.test_variants import RESAVES

prices = st.integers(100, 300_000).map(lambda count: Decimal(count) / 100 + Decimal("0.0025"))
fees = st.integers(0, 40).map(lambda count: Decimal(count) / 100)
trips = st.builds(Trip, st.booleans(), st.integers(1, 50), prices, st.tuples(prices, prices), fees)


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(trips, min_size=1, max_size=5))
def test_random_trades_read_back_in_every_layout(made):
    for name, layout in LAYOUTS.items():
        text, net = written(layout, made)

        statement = read_statement(text.encode(), day=START.date())

        assert (statement.format, statement.total.value, statement.open_positions) == (layout.format, net, ()), name
        if layout.has_entry_times:
            held = [(position.side == "long", position.quantity) for position in statement.positions]
            assert held == [(trip.is_long, trip.half * 2) for trip in made], name


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.slow
def test_every_layout_reads_as_a_spreadsheet_saves_it(resave):
    for name, layout in LAYOUTS.items():
        text, net = written(layout, TWO_TRIPS)

        statement = read_statement(RESAVES[resave](list(csv.reader(io.StringIO(text)))), day=START.date())

        assert statement.total.value == net, name
        assert statement.trades == read_statement(text.encode(), day=START.date()).trades, name
