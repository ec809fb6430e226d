# ruff: noqa: DTZ001 (most broker files give no zone)
from datetime import datetime

import pytest

from atlas.domain.trading.trades import Side
from atlas.statements.errors import StatementError
from tests.statements.sample_files import amounts, nets, read, sample


def test_date_symbol_and_profit_are_enough():
    (trade,) = read("date,ticker,pnl\n2026-03-16,abcd,-12.5\n").trades

    assert (trade.instrument, trade.closed_at, trade.net) == ("ABCD", datetime(2026, 3, 16), -12.5)
    assert (trade.side, trade.quantity, trade.opened_at, trade.currency) == (None, None, None, None)


def test_exit_clock_before_the_entry_clock_is_the_next_day():
    overnight = read(sample("journal.csv")).trades[1]

    assert (overnight.opened_at, overnight.closed_at) == (datetime(2026, 3, 16, 23, 40), datetime(2026, 3, 17, 0, 10))
    assert (overnight.side, overnight.stop) == (Side.SHORT, 6105)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Entry time,Exit time", "2026-03-16 09:30,2026-03-17 10:00"),
        ("opened_at,closed_at", "2026-03-16T09:30:00,2026-03-17T10:00:00"),
        ("Entry date,Entry time,Exit date,Exit time", "2026-03-16,9:30 AM,2026-03-17,10:00 AM"),
        ("Date,Time,Exit date,Exit time", "2026-03-16,09:30,2026-03-17,10:00"),
        ("Date,Entry time,Exit time", "2026-03-17,2026-03-16 09:30,2026-03-17 10:00"),
    ],
)
def test_times_may_be_laid_out_in_any_usual_way(header, cells):
    (trade,) = read(f"Symbol,P&L,{header}\nABCD,5,{cells}\n").trades

    assert (trade.opened_at, trade.closed_at) == (datetime(2026, 3, 16, 9, 30), datetime(2026, 3, 17, 10))


@pytest.mark.parametrize(("profit", "fees"), [("100", "2"), ("98", "2"), ("100", "-2")])
def test_prices_show_whether_a_plain_profit_column_is_after_fees(profit, fees):
    statement = read(f"Date,Symbol,Side,Qty,Entry,Exit,P&L,Fees\n2026-03-16,ABCD,Buy,100,10,11,{profit},{fees}\n")

    assert (nets(statement), statement.warnings) == ([98], ())


@pytest.mark.parametrize(("symbol", "net"), [("ABCD", "5"), ("MNQM6", "10"), ("ES", "250")])
def test_profit_is_worked_out_where_the_journal_has_none(symbol, net):
    statement = read(f"Date,Symbol,Side,Qty,Entry,Exit,Result\n2026-03-16,{symbol},Short,2,5000,4997.5,Win\n")

    assert nets(statement) == amounts(net)
    assert any("worked out" in warning for warning in statement.warnings)


@pytest.mark.parametrize("symbol", ["EURUSD", "XAU/USD", "ABCD 50 CALL"])
def test_profit_is_not_guessed_for_lots_of_unknown_size(symbol):
    with pytest.raises(StatementError, match="trades in lots of unknown size"):
        read(f"Date,Symbol,Side,Qty,Entry,Exit\n2026-03-16,{symbol},Long,1,1.10,1.20\n")


def test_currencies_are_kept_apart():
    statement = read("Date,Symbol,P&L\n2026-03-16,A,$5\n2026-03-17,B,$6\n2026-03-18,C,€7\n")

    assert (statement.net, str(statement.total)) == ({"USD": 11, "EUR": 7}, "11.00 USD")
    assert "7.00 EUR" in statement.warnings[0]


def test_share_called_total_is_a_trade_and_a_note_is_reported():
    statement = read("Symbol,Date,P&L\nTOTAL,2026-03-16,5\ntook the afternoon off,,\nTotal,,5\n")

    assert (nets(statement), statement.warnings) == ([5], ("Rows that are not trades were left out: 3.",))


def test_cancelled_orders_are_not_fills():
    orders = "2026-03-16,A,Buy,1,10,Filled\n2026-03-17,A,Sell,1,99,Cancelled\n2026-03-18,A,Sell,1,12,Filled\n"

    assert nets(read(f"Date,Symbol,Side,Qty,Price,Status\n{orders}")) == [2]


def test_names_reach_the_result_as_one_short_printable_line():
    (trade,) = read(f'Date,Symbol,P&L\n2026-03-16,"A\x1b[31m\nB{"C" * 500}",5\n').trades

    assert trade.instrument.isprintable()
    assert len(trade.instrument) == 60


def test_profit_column_of_words_is_named_in_the_refusal():
    with pytest.raises(StatementError, match='Row 2, Result: "Win" is not a number'):
        read("Date,Symbol,Result\n2026-03-16,ABCD,Win\n")
