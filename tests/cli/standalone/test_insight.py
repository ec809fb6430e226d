import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from lxml import html
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.domain.errors import AtlasError
from tests.insight.traders import PLANTED, Habits, declined, lived, sequence

REAL = Path(__file__).parents[4] / "shared/statements"
ORDINARY = [(30, 2, net) for net in (120, -100, -100, 120, 120)]


def journal(tmp_path, trades, symbol="ES", currencies=("USD",)):
    rows = [
        f"{t.opened_at},{t.closed_at},{symbol},{t.quantity},{t.net},{currencies[n % len(currencies)]}"
        for n, t in enumerate(trades)
    ]
    path = tmp_path / "journal.csv"
    path.write_text("\n".join(["Open time,Close time,Symbol,Size,PnL,Currency", *rows]))
    return path


def insight(*arguments):
    return CliRunner().invoke(app, ["insight", *map(str, arguments)], catch_exceptions=False).stdout


def as_json(*arguments):
    return json.loads(insight(*arguments, "--json"))


def test_a_short_steady_journal_has_figures_no_cycles_and_no_verdict(tmp_path):
    path = journal(tmp_path, sequence(ORDINARY * 4))
    found = as_json(path)
    assert [found[key] for key in ("expectancy", "win_rate", "state", "cycles")] == [32, 0.6, "insufficient_data", []]
    assert "32.00 USD" in insight(path)


def test_a_position_closed_in_pieces_is_one_trade_and_the_net_comes_first(tmp_path):
    first, second = sequence([(30, 1, 5), (30, 1, -55)])
    pieces = [replace(first, closed_at=first.closed_at + timedelta(minutes=later)) for later in range(5)]
    path = journal(tmp_path, [*pieces, second])
    assert [as_json(path)[key] for key in ("trades", "win_rate", "net", "expectancy")] == [2, 0.5, -30, -15]
    assert insight(path).split("\n\n")[1].split()[:3] == ["Net", "-30.00", "USD"]


def test_planted_sequences_are_listed_in_order(tmp_path):
    steps = [(gap or 30, size, net) for _, planted in PLANTED.values() for gap, size, net in (*ORDINARY, *planted)]
    found = as_json(journal(tmp_path, sequence(steps)))
    assert [cycle["kind"] for cycle in found["cycles"]] == ["revenge", "revenge", "greed", "fear"]


@pytest.mark.parametrize(("degree", "states"), [(0, {"healthy"}), (1.5, {"degrading", "anomalous"})])
def test_a_long_journal_is_set_against_its_own_baseline(tmp_path, degree, states):
    habits = Habits(trades=8, imports=True)
    _, trades = lived([habits] * 25 + [declined(habits, degree)] * 7, 1)
    assert as_json(journal(tmp_path, [trade for _, trade in trades]))["state"] in states


def test_currencies_are_never_added_together(tmp_path):
    trades = sequence([(30, 1, net) for net in (10, 20, -5_000) * 4])
    found = as_json(journal(tmp_path, trades, currencies=("USD", "USD", "JPY")))
    assert (found["expectancy"], found["currency"], found["deepest_fall"]) == (15, "USD", 0)
    assert [(each["unit"], each["expectancy"]) for each in found["by_currency"]] == [("USD", 15), ("JPY", -5_000)]


def test_the_page_stands_alone_and_a_symbol_stays_text(tmp_path):
    trades = sequence([*ORDINARY, (30, 2, -100), (5, 6, -300)])
    path, out = journal(tmp_path, trades, symbol="<img src=x>"), tmp_path / "report.html"
    insight(path, "--html", out)
    page = html.fromstring(out.read_bytes())
    assert page.xpath("//svg//circle")
    assert page.xpath("//script | //img | //link | //@src | //@href") == []
    assert "<img src=x>" in page.text_content().lower()
    for bad, why in ((path, "the statement itself"), (tmp_path / "no/such.html", "Cannot write")):
        with pytest.raises(AtlasError, match=why):
            insight(path, "--html", bad)


@pytest.mark.skipif(not REAL.is_dir(), reason="the real broker files are not part of the repository")
@pytest.mark.slow
def test_every_real_statement_gives_a_report(tmp_path):
    for expected in json.loads((REAL / "expected.json").read_text()):
        found = as_json(REAL / expected["file"], "--html", tmp_path / "report.html")
        assert found["net"] == expected["net"]
        assert found["trades"] == sum(each["trades"] for each in found["by_currency"]) <= found["positions"]
        page = html.fromstring((tmp_path / "report.html").read_bytes())
        if bars := page.xpath("//svg[starts-with(@aria-label, 'Trades on each day')]/rect/title/text()"):
            assert sum(int(bar.rpartition(" ")[2]) for bar in bars) == found["trades"]
        assert 0 <= found["win_rate"] <= 1
        assert (found["state"] == "insufficient_data") == (found["trading_days"] < 20), expected["file"]


SESSION = "name: Dana\ntimezone: America/New_York\nsession_start: 09:30\nsession_end: 16:00\n"
A_BAD_MONDAY = """Open time,Close time,Symbol,Size,PnL,Currency
2026-03-02 09:35,2026-03-02 09:40,ES,1,-300,USD
2026-03-02 09:42,2026-03-02 09:50,ES,1,-350,USD
2026-03-02 10:30,2026-03-02 10:40,ES,3,-500,USD
2026-03-02 11:45,2026-03-02 11:50,ES,1,120,USD
2026-03-03 09:35,2026-03-03 09:40,ES,1,200,USD
2026-03-03 12:00,2026-03-03 12:10,ES,1,80,USD
"""


def with_rules(tmp_path, rules, text=A_BAD_MONDAY):
    (tmp_path / "USER.md").write_text(SESSION + rules)
    (tmp_path / "trades.csv").write_text(text)
    return tmp_path / "trades.csv", "--profile", tmp_path / "USER.md"


def breaches(found):
    return [(each["rule"], each["date"], each["trades"], each["net"]) for each in found["breaches"]]


def test_each_rule_has_its_trades_and_a_trade_that_broke_several_is_left_out_once(tmp_path):
    rules = (
        "daily_loss_limit: $600\nmax_trades_per_day: 3\nmax_losses_in_a_row: 2\nmax_size: 2\n"
        "wait_after_loss_minutes: 10\nno_trading_after: 11:30\n"
    )
    found = as_json(*with_rules(tmp_path, rules))
    assert breaches(found) == [
        ("daily_loss_limit", "2026-03-02", 2, -380),
        ("max_trades_per_day", "2026-03-02", 1, 120),
        ("max_losses_in_a_row", "2026-03-02", 2, -380),
        ("max_size", "2026-03-02", 1, -500),
        ("wait_after_loss_minutes", "2026-03-02", 1, -350),
        ("no_trading_after", "2026-03-02", 1, 120),
        ("no_trading_after", "2026-03-03", 1, 80),
    ]
    assert (found["net"], found["net_if_kept"], found["rule_gaps"]) == (-750, -100, [])


def test_it_says_so_when_breaking_a_rule_paid(tmp_path):
    said = " ".join(insight(*with_rules(tmp_path, "no_trading_after: 11:30")).split())
    assert "that paid: they made $200 together. The net was -$750; without them it is -$950." in said


@pytest.mark.slow
def test_a_file_on_another_clock_is_read_on_it(tmp_path):
    arguments = with_rules(tmp_path, "no_trading_after: 11:30")
    assert "session's clock" in as_json(*arguments)["warnings"][-1]
    assert as_json(*arguments, "--zone", "London")["breaches"] == []
    with pytest.raises(AtlasError, match="names no one time zone"):
        insight(*arguments, "--zone", "xyzzy plugh")


def test_a_file_of_dates_keeps_its_days_and_says_which_rules_it_cannot_show(tmp_path):
    text = "Date,Symbol,PnL\n2026-03-02,ES,-50\n2026-03-02,NQ,-70\n2026-03-03,ES,10\n"
    rules = "max_trades_per_day: 1\nwait_after_loss_minutes: 10\nno_trading_after: 11:30\nmax_size: 1"
    found = as_json(*with_rules(tmp_path, rules, text))
    assert breaches(found) == [("max_trades_per_day", "2026-03-02", 1, -70)]
    unchecked = {gap["rule"] for gap in found["rule_gaps"] if not gap["checked"]}
    assert unchecked == {"wait_after_loss_minutes", "no_trading_after", "max_size"}
    assert "could not be checked there: wait after a loss, last entry" in " ".join(found["warnings"])
    assert "can't be held against" in insight(*with_rules(tmp_path, "no_trading_after: 11:30", text))


def test_another_currency_is_listed_and_never_subtracted(tmp_path):
    found = as_json(*with_rules(tmp_path, "no_trading_after: 11:30", A_BAD_MONDAY.replace("80,USD", "80,EUR")))
    assert [each["currency"] for each in found["breaches"]] == ["USD", "EUR"]
    assert (found["net"], found["net_if_kept"]) == (-830, -950)


def test_a_profile_with_no_figure_gives_no_breaches_and_says_why(tmp_path):
    found = as_json(*with_rules(tmp_path, "daily_loss_limit: 2% of my account"))
    assert "breaches" not in found
    assert "“2% of my account” is no figure" in found["warnings"][-1]
