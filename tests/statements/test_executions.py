from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from atlas.domain.trading.trades import Side, positions_of
from atlas.statements.errors import StatementError, UnknownContract
from atlas.statements.executions import Execution, pair_executions
from tests.statements.sample_files import amounts, nets


def fill(hour, signed, price, symbol="MESH7", account="A", **more):
    return Execution(
        id=str(hour),
        at=datetime(2026, 12, 14, tzinfo=UTC) + timedelta(hours=hour),
        account=account,
        symbol=symbol,
        side=Side.LONG if signed > 0 else Side.SHORT,
        quantity=Decimal(abs(signed)),
        price=Decimal(price),
        **more,
    )


def test_order_and_repeats_change_nothing():
    fills = [fill(1, 2, 6000, fee=Decimal(1)), fill(2, -1, 6004), fill(3, -1, 5999)]

    (position,) = pair_executions([*reversed(fills), *fills]).positions

    assert (position.quantity, position.net, position.currency, position.opened_at) == (2, 14, "USD", fills[0].at)


def test_money_counts_on_the_day_it_is_realised_and_the_trade_once_it_is_flat():
    fills = [fill(1, 1, 6000), fill(2, 1, 6010), fill(3, -1, 6004), fill(27, -1, 6008)]
    partly, wholly = pair_executions(fills[:3]), pair_executions(fills)

    assert (partly.total.value, partly.positions, partly.closed_rows) == (20, [], 0)
    assert [position.is_open for position in positions_of(partly.trades)] == [True]
    assert (nets(wholly), wholly.trades[0]) == (amounts("20 -10"), partly.trades[0])
    assert ([position.net for position in wholly.positions], wholly.closed_rows) == ([10], 1)


def test_accounts_are_kept_apart():
    fills = [fill(hour, size, 6000 + hour, account=name) for name in "AB" for hour, size in ((1, 1), (2, -1))]

    assert len({position.account for position in pair_executions(fills).positions}) == 2


@pytest.mark.parametrize(("symbol", "net"), [("AAPL", 1), ("BTCUSDT", 1), ("ABCD  260320C00050000", 100), ("/ES", 50)])
def test_known_contract_needs_no_multiplier(symbol, net):
    assert nets(pair_executions([fill(1, 1, 10, symbol), fill(2, -1, 11, symbol)])) == [net]


@pytest.mark.parametrize("symbol", ["QQZH7", "ES", "EURUSD", "ABCD 50 CALL", "NIFTY26MAR22000CE"])
def test_unknown_contract_is_an_error_unless_its_multiplier_is_given(symbol):
    with pytest.raises(UnknownContract, match=symbol):
        pair_executions([fill(1, 1, 10, symbol)])
    seven = {"multiplier": Decimal(7)}
    assert nets(pair_executions([fill(1, 1, 10, symbol, **seven), fill(2, -1, 11, symbol, **seven)])) == [7]


@pytest.mark.parametrize("bad", [fill(1, 0, 10), fill(1, 1, "NaN"), fill(1, 1, 10, " "), fill(1, 1, "1e99")])
def test_fill_that_makes_no_sense_is_refused(bad):
    with pytest.raises(StatementError, match="A fill needs"):
        pair_executions([bad])
