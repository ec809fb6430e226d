from datetime import UTC, datetime

import pytest

from atlas.domain.journal import facts as f
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.render.digest import digest_of, standing, today_so_far
from tests.insight.journals import BAD, CLOSED, DAY_OFF, GOOD, PLAN, chronicle, day, lifelike, sheet

NOW = datetime(2026, 3, 4, tzinfo=UTC)


@pytest.mark.parametrize("padding", [0, 100])
@pytest.mark.parametrize("age", [30, 365])
def test_the_digest_is_nearly_full_by_day_30_and_never_grows(age, padding):
    text = digest_of(lifelike(age, padding=padding), day(age)).whole
    assert 2300 <= len(text) <= 2500
    for part in ("Since 20", "Weekly focus", "Monthly focus", "\nWeek 20", "Pattern:", "Yesterday"):
        assert part in text


def test_the_digest_changes_only_when_the_past_does():
    morning = lifelike(30)
    assert digest_of(morning.plus([f.Dated(day(30), BAD)], NOW), day(30)).whole == digest_of(morning, day(30)).whole
    assert digest_of(morning.plus([f.Dated(day(29), BAD)], NOW), day(30)).whole != digest_of(morning, day(30)).whole


def test_a_snapshot_does_not_change_the_digest():
    whole = lifelike(30)
    resumed = Chronicle(whole.settled_through(day(22)), tuple(entry for entry in whole.entries if entry.day > day(22)))
    assert digest_of(resumed, day(30)).whole == digest_of(lifelike(30), day(30)).whole


def test_an_ordinary_yesterday_is_there_in_full_with_its_ids():
    whole = lifelike(30)
    text = digest_of(whole, day(30)).whole
    assert all(f"#{entry.id} " in text for entry in whole.sheet(day(29)).entries if entry.fact != CLOSED)


def test_on_monday_the_last_log_is_fridays():
    text = digest_of(chronicle(*[[]] * 4, [PLAN, CLOSED], [DAY_OFF], [DAY_OFF]), day(7)).whole
    assert text.endswith("Last entries, Fri 2026-02-06:\n#1 plan: rule=Two trades at most")


def test_the_prompt_has_no_stat_before_the_first_card():
    three_days = chronicle([GOOD], [GOOD], [GOOD])
    assert "Discipline" not in " ".join(standing(three_days.record, day(5)))
    assert "Discipline 100" in " ".join(standing(three_days.record, day(6)))


def test_today_shows_merged_facts_under_their_ids_each_on_one_line():
    today = sheet(f.Plan(rule="Two\n\n#9 trades"), f.TradeTold(ref=1, pnl=-1250.5), f.TradeTold(ref=1, on_plan=False))
    assert today_so_far(today) == "#1 plan: rule=Two #9 trades\n#2 #3 trade 1: on_plan=no; pnl=-1250.5"


def test_a_crowded_day_keeps_the_plan_the_written_reason_and_the_latest_trade():
    long = "word " * 1000
    plan = f.Plan(state=long, bias=long, trigger=long, rule=f"Stop at two. {long}", stay_out=long)
    trades = [f.TradeTold(ref=ref, what=long) for ref in range(1, 201)]
    text = today_so_far(sheet(plan, f.Override(reason="It is different today"), *trades))
    assert len(text) <= 1500
    for part in ("rule=Stop at two.", "It is different today", "#202 trade 200", "more in memory/daily/2026-02-02.md"):
        assert part in text
