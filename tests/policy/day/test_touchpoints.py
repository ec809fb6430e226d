from datetime import UTC, date, datetime, timedelta

import pytest

from atlas.domain.day import Touchpoint
from atlas.domain.parsing.weekdays import WEEKDAYS
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import plan_day
from atlas.policy.day.silence import count_after, is_return
from atlas.policy.day.touchpoints import decide, owed_after
from atlas.policy.decisions import Reason, Send, Situation, StandDown

TUESDAY, SATURDAY, SUNDAY = date(2026, 1, 13), date(2026, 1, 17), date(2026, 1, 18)
FIRST, SECOND = date(2026, 4, 1), date(2026, 4, 2)
SUNDAY_FIRST, SATURDAY_FIRST, SUNDAY_SECOND = date(2026, 3, 1), date(2026, 8, 1), date(2026, 8, 2)
SLOTS = ("morning", "nudge", "midsession", "debrief", "evening")
PERSISTENT, WAIT = {"silence_preference": "be_persistent"}, {"nudge_preference": "wait"}
ENGAGED = {"spoke_today": True, "has_plan": True}


def named(names):
    return frozenset(map(Touchpoint, names.split()))


def setting(kind, day=TUESDAY, prefers=None, sent="", owed="", **facts):
    profile = Profile(name="T", timezone="UTC", session_start="09:30", session_end="16:00", **(prefers or {}))
    plan = plan_day(profile, day, "t1")
    situation = Situation(sent_today=named(sent), owed=named(owed), **{"active_days_last_month": 5, **facts})
    return plan.slot(kind), plan, profile, situation


def wake(kind, *args, late=timedelta(0), **facts):
    """The decision in words: "morning softer" is a message with a cue, and "no morning: paused" is a stand-down."""
    slot, plan, profile, situation = setting(kind, *args, **facts)
    decision = decide(slot, plan, profile, situation, slot.due + late)
    if isinstance(decision, Send):
        return " ".join([decision.touchpoint, *sorted(decision.cues)])
    return f"no {decision.touchpoint}: {decision.reason}"


def owes(kind, *args, late=timedelta(0), **facts):
    slot, plan, profile, situation = setting(kind, *args, **facts)
    decision = decide(slot, plan, profile, situation, slot.due + late)
    return " ".join(sorted(owed_after(decision, slot, plan, situation)))


def whole_day(*args, **facts):
    """What goes out to a trader who does not answer."""
    sent = []
    for kind in SLOTS:
        outcome = wake(kind, *args, sent=" ".join(each.split()[0] for each in sent), **facts)
        sent += [] if outcome.startswith("no ") else [outcome]
    return sent


def at(hour, minute=0):
    return datetime(2026, 1, 13, hour, minute, tzinfo=UTC)


def test_the_morning_goes_only_to_a_trader_who_wants_it_and_has_no_plan():
    assert wake("morning") == wake("morning", spoke_today=True) == "morning"
    assert wake("morning", **ENGAGED) == "no morning: already_planned"
    assert wake("morning", spoke_today=True, walked_away=True) == "no morning: walked_away"
    assert wake("morning", prefers=WAIT) == "no morning: preference"


def test_the_nudge_follows_an_ignored_morning_for_a_persistent_trader_at_count_zero():
    assert wake("nudge", prefers=PERSISTENT, sent="morning") == "nudge"
    assert wake("nudge", sent="morning") == "no nudge: preference"
    assert wake("nudge", prefers=PERSISTENT, sent="morning", silence=1) == "no nudge: silence"
    assert wake("nudge", prefers=PERSISTENT, sent="morning", spoke_today=True) == "no nudge: nothing_ignored"
    assert wake("nudge", prefers=PERSISTENT) == "no nudge: nothing_ignored"


def test_the_midsession_needs_a_trader_who_spoke_and_is_still_trading():
    assert wake("midsession", **ENGAGED, last_heard_at=at(9, 20)) == "midsession"
    assert wake("midsession") == "no midsession: not_heard_today"
    assert wake("midsession", **ENGAGED, walked_away=True) == "no midsession: walked_away"
    assert wake("midsession", **ENGAGED, debriefed=True) == "no midsession: already_debriefed"
    assert wake("midsession", prefers={"check_in_frequency": "reactive"}, **ENGAGED) == "no midsession: preference"


def test_the_midsession_does_not_interrupt_a_conversation():
    due = setting("midsession")[0].due
    assert wake("midsession", **ENGAGED, last_heard_at=due - timedelta(minutes=9)) == "no midsession: mid_conversation"
    assert wake("midsession", **ENGAGED, last_heard_at=due - timedelta(minutes=10)) == "midsession"


def test_the_debrief_comes_once_and_is_short_after_a_walk_away():
    assert wake("debrief", **ENGAGED) == "debrief"
    assert wake("debrief", **ENGAGED, walked_away=True) == "debrief short_debrief"
    assert wake("debrief", **ENGAGED, debriefed=True) == "no debrief: already_debriefed"
    assert wake("debrief") == "no debrief: not_heard_today"


@pytest.mark.parametrize("kind", ["midsession", "debrief"])
def test_an_ignored_morning_stands_down_the_midsession_and_the_debrief(kind):
    assert wake(kind, sent="morning") == f"no {kind}: morning_unanswered"
    assert wake(kind, sent="morning", spoke_today=True, last_heard_at=at(6)) == f"no {kind}: morning_unanswered"
    assert wake(kind, sent="morning", spoke_today=True, last_heard_at=at(11)) == kind


def test_a_morning_that_was_answered_before_the_session_moved_stays_answered():
    facts = {"spoke_today": True, "morning_sent_at": at(6), "last_heard_at": at(6, 5)}
    assert wake("debrief", sent="morning", **facts) == "debrief"


def test_an_ignored_midsession_does_not_cancel_the_debrief():
    assert wake("debrief", sent="morning midsession", spoke_today=True, last_heard_at=at(9, 20)) == "debrief"


def test_the_evening_note_fits_the_day():
    assert wake("evening", **ENGAGED, debriefed=True) == "evening"
    assert wake("evening", **ENGAGED, walked_away=True) == "evening no_debrief walked_away"
    assert wake("evening", **ENGAGED, debriefed=True, news_tomorrow=True) == "evening news_tomorrow"
    assert wake("evening", SUNDAY, news_tomorrow=True) == "weekly news_tomorrow"
    assert wake("evening", SATURDAY) == "no evening: day_off"


def test_on_a_short_evening_the_debrief_takes_in_the_note_or_the_note_goes_alone():
    short = {"wind_down_time": "17:00"}
    assert wake("debrief", prefers=short, **ENGAGED, news_tomorrow=True) == "debrief news_tomorrow takes_in_evening"
    assert wake("evening", prefers=short, **ENGAGED, debrief_took_evening=True) == "no evening: in_debrief"
    assert wake("evening", prefers=short, **ENGAGED, debriefed=True) == "evening"


def test_a_review_is_never_folded_into_the_debrief():
    short = {"wind_down_time": "17:00"}
    assert [wake(kind, FIRST, short, **ENGAGED) for kind in ("debrief", "evening")] == ["debrief", "monthly"]


def test_a_debrief_chosen_for_wind_down_is_one_message_with_the_note():
    chosen = {"debrief_time": "21:00"}
    assert wake("evening", prefers=chosen, **ENGAGED) == "no evening: in_debrief"
    assert wake("debrief", prefers=chosen, **ENGAGED) == "debrief takes_in_evening"
    assert wake("evening", prefers=chosen) == "evening no_debrief silent_all_day"


@pytest.mark.parametrize(
    ("day", "message", "owed"),
    [
        (SUNDAY, "weekly", "weekly"),
        (FIRST, "monthly", "monthly"),
        (SECOND, "letter", ""),
        (SATURDAY_FIRST, "monthly", "monthly"),
        (SUNDAY_FIRST, "monthly takes_in_week", "monthly"),
        (SUNDAY_SECOND, "letter", "weekly"),
    ],
)
def test_one_evening_message_a_day(day, message, owed):
    for prefers in ({}, {"trading_days": WEEKDAYS}):
        assert (wake("evening", day, prefers), owes("evening", day, prefers)) == (message, owed)


def test_a_thin_month_has_no_review_and_no_letter():
    assert wake("evening", SATURDAY_FIRST, active_days_last_month=4) == "no monthly: thin_month"
    assert wake("evening", SUNDAY_SECOND, active_days_last_month=4) == "weekly"
    assert wake("evening", FIRST, active_days_last_month=4).startswith("evening")
    assert owes("evening", SECOND, active_days_last_month=4) == ""


def test_a_missed_review_is_offered_once_in_the_next_morning():
    assert wake("morning", owed="weekly monthly") == "morning offer_monthly offer_weekly"
    assert wake("morning", owed="weekly", missed_sundays=2) == "morning offer_weekly two_sundays_missed"
    assert owes("morning", owed="weekly monthly letter") == "letter"
    assert owes("morning", owed="weekly", **ENGAGED) == "weekly"
    assert wake("debrief", prefers=WAIT, owed="weekly") == "debrief daily_knock offer_weekly"


def test_a_review_or_letter_that_an_outage_swallowed_is_owed():
    late = timedelta(hours=3)
    assert wake("evening", SUNDAY, late=late) == "no weekly: expired"
    assert [owes("evening", day, late=late) for day in (SUNDAY, FIRST, SECOND)] == ["weekly", "monthly", "letter"]


def test_a_letter_that_the_budget_cannot_cover_waits_a_day():
    slot, plan, _, situation = setting("evening", SECOND)
    assert owed_after(StandDown(Touchpoint.LETTER, Reason.BUDGET), slot, plan, situation) == {"letter"}
    assert (wake("evening", SATURDAY, owed="letter"), owes("evening", SATURDAY, owed="letter")) == ("letter", "")


def test_a_pause_drops_reviews_and_keeps_the_letter():
    assert owes("evening", SUNDAY_SECOND, {"paused_until": "further notice"}, owed="monthly") == "letter"


@pytest.mark.parametrize("kind", SLOTS)
def test_nothing_stale_goes_out(kind):
    facts = {"sent": "morning"} if kind == "nudge" else {"spoke_today": True}
    slot = setting(kind)[0]
    assert wake(kind, prefers=PERSISTENT, late=slot.expires - slot.due - timedelta(seconds=1), **facts).startswith(kind)
    assert wake(kind, prefers=PERSISTENT, late=slot.expires - slot.due, **facts) == f"no {kind}: expired"


@pytest.mark.parametrize("kind", SLOTS)
def test_a_pause_a_hold_or_a_block_stops_everything(kind):
    assert wake(kind, prefers={"paused_until": "2026-01-14"}, spoke_today=True) == f"no {kind}: paused"
    assert wake(kind, on_hold=True, spoke_today=True) == f"no {kind}: on_hold"
    assert wake(kind, unreachable=True) == f"no {kind}: unreachable"


@pytest.mark.parametrize(
    ("kind", "sent"), [*zip(SLOTS, SLOTS, strict=True), ("morning", "silence"), ("evening", "letter")]
)
def test_a_changed_schedule_repeats_nothing(kind, sent):
    assert wake(kind, prefers=PERSISTENT, sent=sent, spoke_today=True) == f"no {kind}: already_sent"


@pytest.mark.parametrize(
    ("count", "usual", "persistent", "waiting", "sunday"),
    [
        (0, ["morning", "evening"], ["morning", "nudge", "evening"], ["debrief daily_knock", "evening"], "weekly"),
        (1, ["morning softer"], ["morning softer"], ["debrief daily_knock softer"], "weekly"),
        (2, ["morning softer"], ["morning softer"], ["debrief daily_knock softer"], "weekly"),
        (3, ["silence"], ["silence pointed"], ["silence"], "weekly"),
        (4, [], [], [], "weekly"),
        (5, [], [], [], "soft_touch"),
        (40, [], [], [], "soft_touch"),
    ],
)
def test_the_silence_ladder(count, usual, persistent, waiting, sunday):
    for prefers, expected in (({}, usual), (PERSISTENT, persistent), (WAIT, waiting)):
        sent = whole_day(prefers=prefers, silence=count)
        assert [each.removesuffix(" no_debrief silent_all_day") for each in sent] == expected
        assert wake("evening", SUNDAY, prefers, silence=count) == sunday


def test_the_fourth_soft_touch_is_the_last():
    touches = [wake("evening", SUNDAY, silence=9, soft_touches=count) for count in (2, 3, 4)]
    assert touches == ["soft_touch", "soft_touch last_soft_touch", "no soft_touch: stopped"]


def test_from_count_three_reviews_lapse_and_the_letter_is_held():
    assert [wake("evening", day, silence=2) for day in (FIRST, SECOND)] == ["monthly", "letter"]
    assert [wake("evening", day, silence=3) for day in (FIRST, SECOND)] == ["no monthly: silence", "no letter: silence"]
    assert [owes("evening", day, silence=3) for day in (SUNDAY, FIRST, SECOND)] == ["", "", "letter"]
    assert wake("evening", SUNDAY_FIRST, silence=3) == "weekly"
    assert owes("morning", silence=3, owed="weekly monthly letter") == "letter"


def test_a_return_brings_no_recap_and_the_letter_comes_the_day_after():
    back = {"spoke_today": True, "returned_today": True, "debriefed": True}
    assert wake("morning", owed="weekly letter", **back) == "morning just_returned"
    assert wake("evening", owed="letter", **back) == "evening just_returned"
    assert owes("evening", SECOND, **back) == "letter"
    assert wake("evening", owed="letter") == "letter"


def test_a_word_from_the_trader_restores_the_day_at_once():
    assert wake("debrief", silence=3, sent="silence", spoke_today=True) == "debrief"
    assert [is_return(count) for count in (2, 3, 9)] == [False, True, True]


@pytest.mark.parametrize(
    ("day", "count"),
    [
        ({}, 3),
        ({"spoke": True}, 0),
        ({"spoke": True, "trading": False, "paused": True}, 0),
        ({"trading": False}, 2),
        ({"paused": True}, 2),
        ({"undelivered": True}, 2),
    ],
)
def test_only_a_trading_day_on_which_atlas_got_through_adds_to_the_count(day, count):
    assert count_after(2, **{"trading": True, "paused": False, "spoke": False, "undelivered": False, **day}) == count


def test_every_reason_has_its_own_explanation():
    assert len({reason.explanation for reason in Reason}) == len(Reason)


def test_the_midsession_check_leaves_a_break_alone_and_follows_no_other_message_closely():
    due = setting("midsession")[0].due
    nine, hour, earlier = (due - timedelta(minutes=minutes) for minutes in (9, 60, 90))

    def check(**facts):
        return wake("midsession", **ENGAGED, **facts)

    assert check(on_a_break=True) == "no midsession: on_a_break"
    assert check(break_checked_at=nine, wrote_first_at=nine, last_heard_at=hour) == "no midsession: on_a_break"
    assert check(break_checked_at=hour, wrote_first_at=hour, last_heard_at=earlier) == "no midsession: on_a_break"
    assert check(wrote_first_at=nine, last_heard_at=hour) == "no midsession: just_wrote"
    assert check(break_checked_at=earlier, wrote_first_at=earlier, last_heard_at=hour) == "midsession"
