from datetime import date, timedelta

import pytest

from atlas.coach.basic.portrait import ARCHETYPES
from atlas.coach.reports.long_form import check_letter, check_portrait
from atlas.domain.journal.facts import Archetype, Letter, Period
from atlas.domain.timed_tasks import TimedTask
from atlas.insight.render.reviews import review_material
from tests.coach.desk import MONDAY, NOOR, Desk, release

pytestmark = pytest.mark.slow

SUNDAY = MONDAY + timedelta(6)
QUOTED = ("pattern_detail", "pattern_trigger", "recent_example", "best_day", "goal_90day", "trial_through_line")
BARE = 'name: Al\ntimezone: UTC\nsession_start: "09:00"\nsession_end: "13:00"\n'


def with_days(count, user_md=NOOR):
    desk = Desk(user_md)
    desk.turn(occasion=TimedTask.PORTRAIT)
    for number in range(count):
        slip = {"trades": "Lost, off plan", "slip": "Tried to win it back"} if number == 1 else {}
        desk.trade_a_day(MONDAY + timedelta(number), takeaway=f"lesson number {number}", **slip)
    return desk


def test_every_archetype_can_be_picked():
    picks = {option.value for option in release().flows["onboarding"].item("pattern").buttons}
    assert {ARCHETYPES[pick] for pick in picks} == set(Archetype)


@pytest.mark.parametrize("pattern", ARCHETYPES)
@pytest.mark.parametrize("words", ["", "a " * 900, "extraordinarily " * 100])
def test_a_profile_keeps_its_form_however_little_or_much_they_said(pattern, words):
    desk = Desk(BARE + f"primary_pattern: {pattern}\n" + "".join(f"{field}: {words}\n" for field in QUOTED))
    first = desk.turn(occasion=TimedTask.PORTRAIT)
    check_portrait(desk.files["PROFILE.md"], release().lines)
    desk.trade_a_day(MONDAY, takeaway=words or "fine", slip="Moved my stop")
    rewrite = desk.turn(occasion=TimedTask.PORTRAIT)
    check_portrait(desk.files["PROFILE.md"], release().lines)
    assert (len(first.coach_messages), len(rewrite.coach_messages)) == (3, 2)
    assert desk.chronicle.record.portrait.primary is ARCHETYPES[pattern]
    assert "moving your stop, named once" in desk.files["PROFILE.md"]


def test_the_weekly_review_reads_the_week_shows_the_card_and_sets_a_focus():
    desk = with_days(4)
    desk.at(SUNDAY, "20:50").wake("weekly")
    desk.answer("uneven")
    assert "4 days" in desk.last.text
    assert "75%" in desk.last.text
    assert "The hardest was Tuesday, when you wrote “lesson number 1.”" in desk.last.text
    card, question = desk.answer("That's it", "I felt owed", "stand up").coach_messages
    assert (card.attachment is not None, question.asked) == (True, "focus")
    assert desk.profile.calibration_complete
    desk.finish(focus="walk after a loss")
    desk.at(SUNDAY + timedelta(1), "08:40").wake("morning")
    assert "“walk after a loss.”" in desk.last.text


def test_calibration_goes_on_after_too_few_days():
    desk = with_days(2)
    desk.at(SUNDAY, "20:50").wake("weekly")
    desk.finish()
    assert not desk.profile.calibration_complete


def test_the_tone_is_checked_in_the_third_week():
    desk = with_days(1)
    desk.at(SUNDAY + timedelta(14), "20:50").wake("weekly")
    desk.finish(tone="Go easier")
    assert desk.profile.communication_style == "20_tough_80_supportive"


def test_a_met_goal_is_renewed_in_the_monthly_review():
    desk = with_days(1)
    desk.at(date(2026, 6, 1), "20:50").wake("monthly")
    desk.finish(goal="I got there", new_goal="size stays put")
    assert desk.profile.goal_90day == "size stays put"
    assert desk.chronicle.record.form_changed["goal_90day"] == date(2026, 6, 1)


def test_a_monthly_review_on_a_sunday_sets_the_weeks_focus_too():
    desk = Desk().at(date(2026, 3, 1), "20:50")
    desk.wake("monthly")
    desk.finish(focus="one setup")
    assert desk.sheet.review(Period.WEEK).focus == "one setup"


def test_the_letter_quotes_dated_moments_and_is_recorded():
    desk = with_days(5)
    desk.at(date(2026, 4, 2), "20:50").wake("letter")
    check_letter(desk.last.text, review_material(desk.chronicle.record, Period.MONTH, desk.today), set())
    assert "The hardest day was 3 March" in desk.last.text
    assert "“lesson number 1.”" in desk.last.text
    assert "Your profile said to watch for trying to win a loss back" in desk.last.text
    assert desk.sheet.facts(Letter) == (Letter(month="2026-03", text=desk.last.text),)


def test_a_letter_with_no_words_to_quote_invents_none():
    desk = Desk(BARE).at(date(2026, 4, 2), "20:50")
    desk.wake("letter")
    assert "“" not in desk.last.text


def test_the_profile_is_written_again_once_at_month_three():
    desk = with_days(1)
    desk.trade_a_day(MONDAY + timedelta(weeks=11))
    assert TimedTask.PORTRAIT not in desk.timed_tasks
    desk.trade_a_day(MONDAY + timedelta(weeks=12))
    assert desk.timed_tasks.pop(TimedTask.PORTRAIT)
    desk.turn(occasion=TimedTask.PORTRAIT)
    desk.trade_a_day(MONDAY + timedelta(weeks=13))
    assert TimedTask.PORTRAIT not in desk.timed_tasks
