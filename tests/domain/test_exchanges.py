from datetime import date, time

import pytest

from atlas.domain.user_md.document import ProfileError, parse_user_md
from atlas.domain.user_md.exchanges import EXCHANGES, exchanges_named
from atlas.policy.day.preview import preview
from atlas.policy.day.rhythm import plan_day
from tests.fakes.traders import local, user_md


def trader(exchange, **fields):
    return parse_user_md(user_md(**{"exchange": exchange, "session_end": "16:00", **fields}))


def year_of(profile):
    closures = profile.closures(date(2027, 1, 1), 365)
    off = " ".join(f"{day:%m-%d}" for day in closures if not profile.trades_on(day))
    return off, [f"{day:%m-%d}" for day in closures if profile.trades_on(day)]


def test_the_published_calendars_of_2027():
    assert year_of(trader("NYSE")) == ("01-01 01-18 02-15 03-26 05-31 06-18 07-05 09-06 11-25 12-24", ["11-26"])
    assert year_of(trader("xetra", timezone="Europe/Berlin")) == ("01-01 03-26 03-29 12-24 12-31", [])
    assert year_of(trader("London Stock Exchange", timezone="Europe/London"))[1] == ["12-24", "12-31"]
    assert year_of(trader("XASX", timezone="Australia/Sydney"))[1] == ["12-24", "12-31"]


@pytest.mark.parametrize("exchange", EXCHANGES, ids=lambda exchange: exchange.name)
def test_every_exchange_has_holidays_and_an_hour_for_its_half_days(exchange):
    profile = trader(exchange.name, timezone=exchange.zone)
    assert exchanges_named(profile.exchange) == (exchange,)
    closures = profile.closures(date(2026, 1, 1), 365).values()
    assert any(closure.closes_at is None for closure in closures)
    assert any(closure.closes_at for closure in closures) == (exchange.early_close is not None)


def test_a_holiday_is_silent_and_a_half_day_moves_the_check_and_the_debrief():
    messages = preview(trader("NYSE"), date(2026, 11, 26), 2)
    assert {message.day for message in messages} == {date(2026, 11, 27)}
    due = {message.touchpoint: message.at for message in messages}
    assert local("2026-11-27 11:05") <= due["midsession"] <= local("2026-11-27 11:25")
    assert local("2026-11-27 13:50") <= due["debrief"] <= local("2026-11-27 14:10")


@pytest.mark.parametrize(("start", "end", "closes"), [("09:30", "11:30", time(11, 30)), ("14:00", "16:00", None)])
def test_a_half_day_leaves_an_earlier_session_whole_and_takes_a_later_one(start, end, closes):
    profile = trader("NYSE", session_start=start, session_end=end)
    plan = plan_day(profile, date(2026, 11, 27), "")
    assert (plan.closes_at.astimezone(profile.zone).time() if plan.trading else None) == closes


def test_the_date_is_the_exchanges_own():
    night = {"session_start": "01:30", "session_end": "07:00", "trading_days": "Tue-Sat"}
    sydney = trader("NYSE", timezone="Australia/Sydney", **night)
    assert [sydney.trades_on(date(2026, 11, day)) for day in (26, 27, 28)] == [True, False, True]
    assert plan_day(sydney, date(2026, 11, 28), "").closes_at == local("2026-11-27 13:00")
    evenings = trader("CME", session_start="18:00", session_end="21:00")
    assert [evenings.trades_on(date(2026, 11, day)) for day in (25, 26)] == [False, True]


def test_of_several_exchanges_the_one_that_is_open_decides():
    king_day = date(2027, 1, 18)
    assert plan_day(trader("NYSE and CME"), king_day, "").closes_at == local("2027-01-18 13:00")
    assert [trader(names).trades_on(king_day) for names in ("NYSE, Nasdaq", "NYSE, Binance")] == [False, True]


def test_an_exchange_with_no_calendar_is_kept_and_a_slip_is_refused():
    assert trader("Binance").closures(date(2026, 12, 1), 60) == {}
    with pytest.raises(ProfileError, match="did you mean Nasdaq"):
        trader("Nasdaqq")
