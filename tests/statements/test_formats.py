# ruff: noqa: DTZ001 (most broker files give no zone)
import pickle
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import pytest
from pydantic import TypeAdapter

from atlas.domain.trading.trades import Side, Trade
from atlas.statements.errors import StatementError
from atlas.statements.reader import read_statement
from tests.statements.sample_files import FOLDER, SAMPLES, amounts, edited, nets, read, sample, without_lines


def test_every_sample_has_an_expected_result():
    assert {path.name for path in FOLDER.iterdir()} == SAMPLES.keys()


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_gives_the_result_worked_out_by_hand(name):
    statement, expected = read(sample(name)), SAMPLES[name]

    assert statement.format == expected.format
    assert nets(statement) == amounts(expected.nets)
    assert str(statement.total) == expected.total
    assert len(statement.open_positions) == expected.open_positions
    assert statement.times_have_zone == expected.has_zone
    assert all(trade.net == trade.gross - trade.fees for trade in statement.trades)
    assert all("base currency" in warning or "do not end flat" in warning for warning in statement.warnings)


@pytest.mark.parametrize("name", SAMPLES)
def test_account_numbers_and_names_are_not_kept(name):
    assert "secret" not in repr(read(sample(name))).lower()


@pytest.mark.parametrize("name", SAMPLES)
def test_result_survives_json_and_a_process_boundary(name):
    statement, adapter = read(sample(name)), TypeAdapter(tuple[Trade, ...])

    assert adapter.validate_json(adapter.dump_json(statement.trades)) == statement.trades
    assert pickle.loads(pickle.dumps(statement)) == statement


def test_mt4_trade_carries_its_prices_costs_and_stop():
    statement = read(sample("mt4.htm"))
    won, lost = statement.trades

    assert statement.broker == "Example Markets Ltd"
    assert (won.instrument, won.side, won.quantity) == ("USDJPY", Side.LONG, 1)
    assert (won.opened_at, won.closed_at) == (datetime(2026, 3, 16, 9), datetime(2026, 3, 17, 11, 30))
    assert [won.entry_price, won.exit_price, won.stop, won.fees] == amounts("150.125 152 149.5 2.75")
    assert (lost.side, lost.stop) == (Side.SHORT, None)


def test_mt4_is_read_in_another_language_and_code_page():
    text = sample("mt4.htm").replace("<head>", '<head><meta content="text/html; charset=windows-1251">')
    labels = {"Ticket": "Ордер", "Price": "Цена", "Profit": "Прибыль", "Currency": "Валюта", "Example": "Пример"}
    for english, russian in labels.items():
        text = text.replace(english, russian)

    statement = read_statement(text.encode("cp1251"))

    assert statement.trades == read(sample("mt4.htm")).trades
    assert (statement.broker, len(statement.open_positions)) == ("Пример Markets Ltd", 1)


def test_mt5_is_read_in_another_language():
    labels = {"Time": "Hora", "Position": "Posición", "Symbol": "Símbolo", "Price": "Precio", "Company": "Empresa"}
    statement = edited("mt5.html", *labels.items())

    assert statement.trades == read(sample("mt5.html")).trades
    assert (statement.broker, len(statement.open_positions)) == ("Example-Live", 1)


def test_mt5_report_without_positions_is_read_from_its_deals():
    statement = without_lines("mt5.html", "hidden", "<td>Position</td>")

    assert nets(statement) == amounts(SAMPLES["mt5.html"].nets)


@pytest.mark.parametrize(("volume", "quantity"), [("0.5 / 0.5", "0.5"), ("1.5K", "1500")])
def test_mt5_volume_spellings(volume, quantity):
    assert edited("mt5.html", ("<td>0.5<", f"<td>{volume}<")).trades[0].quantity == Decimal(quantity)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("mt4.htm", "1 096.95", "1 099.95"),
        ("mt5.html", "<td>1 229.95", "<td>1 239.95"),
        ("ctrader.htm", "1 022.05", "1 022.15"),
        ("ctrader.csv", "Transactions", "Totals,,,,,,-5.00,\nTransactions"),
        ("ninjatrader-trades.csv", "$1163.50", "$1263.50"),
        ("tradingview-trades.csv", "61.00", "71.00"),
        ("ibkr-activity.csv", "USD,,,,,,-80,-1,0,-81", "USD,,,,,,-80,-1,0,-91"),
        ("thinkorswim.csv", "/MESM26", "MESM26"),
    ],
)
def test_total_that_the_trades_do_not_reach_is_a_warning(name, old, new):
    assert any("add up to" in warning for warning in edited(name, (old, new)).warnings)


def test_ctrader_dates_are_day_first_in_the_headers_zone():
    closed_at = read(sample("ctrader.htm")).trades[0].closed_at

    assert closed_at == datetime(2026, 3, 2, 9, 30, 0, 480_000, timezone(timedelta(hours=1)))


def test_tradovate_trade_that_was_sold_first_is_short():
    long, short, bond = read(sample("tradovate-performance.csv")).trades

    assert (long.side, short.side, bond.side) == (Side.LONG, Side.SHORT, Side.SHORT)
    assert (short.entry_price, short.closed_at) == (21000, datetime(2026, 3, 17, 10, 15))
    assert [bond.entry_price, bond.exit_price] == amounts("110.5625 110.515625")


@pytest.mark.parametrize(("sides", "warned"), [("Buy Sell Buy Sell", False), ("Sell Buy Sell", True)])
def test_tradovate_orders_that_begin_inside_a_position_are_warned_of(sides, warned):
    rows = [f"{side},MESM6,6100,1,03/16/2026 09:3{n}:00,Filled" for n, side in enumerate(sides.split())]
    statement = read("\n".join(["B/S,Contract,avgPrice,filledQty,Fill Time,Status", *rows]))

    assert statement.format == "tradovate-orders"
    assert ["do not end flat in MESM6" in warning for warning in statement.warnings] == [True] * warned


def test_unknown_contract_takes_its_point_value_from_the_notional():
    assert nets(edited("tradovate-orders.csv", ("MESM6", "QQZM6"))) == amounts("60 -12.50")


def test_unknown_contract_with_no_profit_column_is_refused():
    with pytest.raises(StatementError, match="value of a point in QQZ"):
        edited("ninjatrader-executions.csv", ("MNQ", "QQZ"))


def test_exit_from_before_the_file_does_not_open_a_position():
    statement = without_lines("ninjatrader-executions.csv", ",f,")

    assert (nets(statement), statement.open_positions) == ([76], ())
    assert "opened before the file begins" in statement.warnings[0]


def test_ninjatrader_profit_shown_in_points_is_refused():
    with pytest.raises(StatementError, match="not in money"):
        edited("ninjatrader-trades.csv", ("$1201.00", "60.05"), ("($37.50)", "-7.50"))


def test_ninjatrader_american_spelling_settles_the_date_order_and_says_so():
    statement = edited("ninjatrader-executions.csv", ("3/16/", "3/4/"))

    assert statement.trades[0].closed_at == datetime(2026, 3, 4, 12, 50)
    assert "month first" in statement.warnings[0]


def test_thinkorswim_keeps_fees_when_a_spreadsheet_drops_seconds_and_rewrites_expiries():
    statement = edited(
        "thinkorswim.csv", ("26 09:45:10", "2026 9:45"), ("26 09:31:05", "2026 9:31"), (",17 APR 26,", ",17-Apr-26,")
    )

    assert nets(statement) == amounts(SAMPLES["thinkorswim.csv"].nets)
    assert statement.trades[1].instrument == "WXYZ 17 APR 26 50 CALL"


def test_thinkorswim_says_when_expired_options_are_missing_from_the_result():
    removal = "3/17/26,23:00:00,RAD,,REMOVAL OF OPTION DUE TO EXPIRATION 2 WXYZ,,,,\n"

    assert "expired" in edited("thinkorswim.csv", ("\nFutures Statements", f"{removal}\nFutures")).warnings[0]


@pytest.mark.parametrize(("holdings", "count"), [("", 3), ("Equities\nSymbol,Qty,Trade Price\nABCD,-100,21.25\n", 2)])
def test_thinkorswim_fill_marked_to_close_is_believed_only_if_holdings_bear_it_out(holdings, count):
    statement = edited("thinkorswim.csv", ("+100,TO OPEN", "+100,TO CLOSE"), ("Options\n", f"{holdings}Options\n"))

    assert len(statement.trades) == count


@pytest.mark.parametrize(
    "names",
    [
        "资产分类,货币,代码,日期/时间,数量,交易价格,收盘价格,收益,佣金/税,基础,已实现的损益,按市值计算的损益,代码",
        "Klasse,Währung,Symbol,Datum/Zeit,Menge,T.-Kurs,Schlusskurs,Erlös,Prov./Gebühr,Basis,Real. G&V,MTM-G&V,Code",
    ],
)
def test_ibkr_activity_is_read_in_another_language(names):
    english = sample("ibkr-activity.csv").splitlines()[5].partition("DataDiscriminator,")[2]

    assert edited("ibkr-activity.csv", (english, names)).trades == read(sample("ibkr-activity.csv")).trades


def test_binance_pieces_of_one_order_are_one_trade_and_open_fees_stay_in_the_net():
    statement = read(sample("binance.csv"))
    from_before, whole = statement.trades

    assert (from_before.side, from_before.opened_at, from_before.entry_price) == (Side.SHORT, None, None)
    assert (whole.quantity, whole.fees) == (Decimal("0.2"), 12)
    assert whole.opened_at == datetime(2026, 3, 16, 10, tzinfo=UTC)
    assert statement.other_fees == {"USDT": 1}


def test_fee_in_another_coin_is_never_added_to_the_net():
    statement = edited("binance.csv", ("6.00,USDT", "0.01,BNB"))

    assert statement.net == {"USDT": Decimal("155.50"), "BNB": Decimal("-0.01")}
    assert str(statement.total) == "155.50 USDT"
    assert "leaves out -0.01000000 BNB" in statement.warnings[0]


def test_binance_short_years_come_first():
    assert edited("binance.csv", ("2026-", "26-")).trades == read(sample("binance.csv")).trades


@pytest.mark.parametrize("name", ["bybit.csv", "bybit-without-side.csv"])
def test_bybit_side_is_the_positions_not_the_closing_orders(name):
    assert [trade.side for trade in read(sample(name)).trades] == [Side.LONG, Side.SHORT]


@pytest.mark.parametrize("name", ["ibkr-activity.csv", "ibkr-flex.csv"])
def test_ibkr_trades_keep_their_own_currency(name):
    assert read(sample(name)).net.keys() == {"EUR", "USD"}


def test_ibkr_currencies_stay_apart_when_the_file_has_no_rate():
    statement = without_lines("ibkr-activity.csv", "660,-3.3")

    assert str(statement.total) == "198.50 USD"
    assert "leaves out 100.00 EUR" in statement.warnings[0]


def test_flex_rows_may_carry_section_codes():
    header, *rows = sample("ibkr-flex.csv").splitlines()[2:8]
    text = "\n".join([f'"HEADER","TRNT",{header}', *(f'"DATA","TRNT",{row}' for row in rows)])

    assert read(text).trades == read(sample("ibkr-flex.csv")).trades


def test_flex_fill_that_crosses_zero_closes_one_trade_and_opens_the_next():
    short, long = read(sample("ibkr-flex.xml")).trades

    assert (short.side, short.quantity, short.gross) == (Side.SHORT, 100, 50)
    assert (long.side, long.quantity, long.gross) == (Side.LONG, 50, -10)


def test_flex_without_realised_profit_is_paired_from_prices():
    assert nets(edited("ibkr-flex.xml", ("fifoPnlRealized", 'assetCategory="STK" mtmPnl'))) == amounts("48 -11.50")


def test_export_that_lacks_a_column_is_not_taken_for_a_journal():
    with pytest.raises(StatementError, match='TopstepX, but has no "Fees" column'):
        edited("topstepx.csv", (",Fees,", ",Other,"))


def test_a_title_in_place_of_the_company_is_not_taken_for_the_broker():
    assert edited("mt4.htm", ("Example Markets Ltd", "Un-official Statement")).broker.startswith("MetaTrader")
