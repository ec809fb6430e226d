from datetime import date, time, timedelta

import pytest

from atlas.domain.day import Touchpoint
from atlas.domain.journal.facts import Answer, Quote
from atlas.domain.messages import TraderMessage, Voice
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.user_md.document import read_fields
from atlas.insight.record.chronicle import Chronicle
from atlas.policy.day.rhythm import plan_day
from tests.coach.desk import INTERVIEW, MONDAY, Desk, newcomer


def up_to(item, desk=None):
    desk = desk or newcomer()
    while desk.last.asked != item:
        desk.answer(INTERVIEW.get(desk.last.asked) or ("Skip" if "Skip" in desk.labels else desk.labels[0]))
    return desk


def fields(desk):
    return read_fields(desk.files["USER.md"])


@pytest.mark.slow
def test_the_interview_fills_the_form_and_ends_with_a_profile_task():
    desk = newcomer()
    desk.finish(**INTERVIEW)
    profile = desk.profile
    assert (profile.name, profile.timezone, profile.session_timezone) == ("Priya", "Europe/London", "America/New_York")
    assert (profile.session_start, profile.session_end, profile.wind_down_time) == (time(9, 30), time(12), time(22, 30))
    assert (profile.markets, profile.primary_pattern) == (("NQ", "gold"), "stop_moving")
    assert (profile.pattern_detail, profile.recent_example) == (INTERVIEW["habit"], INTERVIEW["example"])
    assert date(2026, 12, 28) in profile.days_off
    assert desk.onboarded
    assert list(desk.timed_tasks) == [TimedTask.PORTRAIT]
    desk.at(MONDAY, "22:20").wake("evening")
    assert INTERVIEW["habit"] in desk.last.text


def test_a_day_off_gets_its_first_note_as_a_timed_task():
    desk = Desk("", onboarded=False).at(MONDAY + timedelta(5), "15:00")
    desk.answer("/start")
    desk.finish(**INTERVIEW)
    assert desk.timed_tasks[TimedTask.FIRST_NOTE] == desk.at(MONDAY + timedelta(5), "22:15").now


def test_skipping_all_that_can_be_skipped_still_gives_a_working_form():
    desk = newcomer()
    for _ in range(50):
        if not desk.onboarded:
            desk.answer("Skip" if "Skip" in desk.labels else INTERVIEW.get(desk.last.asked) or desk.labels[0])
    assert desk.onboarded
    assert "skipped" not in desk.files["USER.md"]


@pytest.mark.parametrize("by_model", [False, True])
def test_the_frame_and_disclosure_go_out_by_code(by_model):
    desk = Desk("", onboarded=False)
    frame, question = desk.turn(
        TraderMessage(text="/start"), model=desk.model("Yo!") if by_model else None
    ).coach_messages
    assert "I'm an AI, not a therapist or a financial adviser" in frame.text
    assert (question.asked, desk.labels) == ("name", ["Skip ahead as a sample trader"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [("ana", "Ana"), ("Hi, I'm José!", "José"), ("my name is Mary Jo", "Mary Jo"), ("Iman", "Iman"), ("李明", "李明")],
)
def test_a_name_is_taken_as_people_give_it(typed, name):
    desk = newcomer()
    desk.answer(typed)
    assert fields(desk)["name"] == name


@pytest.mark.parametrize(
    ("item", "typed"),
    [("name", "hello"), ("name", "skip"), ("place", "the moon"), ("hours", "mornings"), ("days_off", "31 Feb 2027")],
)
@pytest.mark.slow
def test_an_unreadable_answer_is_asked_again(item, typed):
    desk = up_to(item)
    assert desk.answer(typed).facts == ()
    assert desk.last.asked == item


def test_a_wrong_read_back_is_corrected_and_read_back_again():
    desk = up_to("schedule_ok")
    assert "9:30am to 12pm, New York time" in desk.last.text
    desk.answer("Change the hours", "8 to 11am")
    assert "8am to 11am, London time" in desk.last.text
    assert desk.last.asked == "schedule_ok"


def test_the_browsers_zone_is_one_tap():
    desk = newcomer("/start tz=Europe/Lisbon")
    desk.answer("Al", "I'm on Lisbon time")
    assert (fields(desk)["timezone"], desk.last.asked) == ("Europe/Lisbon", "markets")


def test_reminders_run_from_the_last_answer_and_lead_back_to_the_same_question():
    desk = up_to("habit")
    assert desk.timed_tasks[TimedTask.LAST_REMINDER] - desk.timed_tasks[TimedTask.FIRST_REMINDER] == timedelta(days=2)
    desk.now = desk.timed_tasks[TimedTask.FIRST_REMINDER]
    assert desk.turn(occasion=TimedTask.FIRST_REMINDER).timed_tasks == {}
    desk.answer("sorry, been busy")
    assert desk.last.asked == "habit"
    assert "pattern_detail" not in fields(desk)


def test_it_resumes_after_its_answers_have_left_the_chronicle():
    desk = up_to("habit")
    desk.chronicle = Chronicle(desk.chronicle.record, ())
    desk.at(MONDAY + timedelta(60), "10:00").answer("/start", "That's right")
    asked = []
    while desk.last.asked != "habit":
        asked.append(desk.last.asked)
        desk.answer("Skip")
    assert asked == ["style"]  # It was skipped, so the form has no trace of it.


@pytest.mark.parametrize("hour", range(24))
def test_the_sample_traders_morning_is_due_at_once(hour):
    desk = Desk("", onboarded=False).at(MONDAY + timedelta(5), f"{hour:02}:52")
    desk.turn(TraderMessage(text="/start", choice="/start tz=Asia/Kolkata"))
    desk.answer("Skip ahead as a sample trader")
    morning = plan_day(desk.profile, desk.today, "any").slot(Touchpoint.MORNING)
    assert morning.due <= desk.now < morning.expires
    assert (desk.onboarded, desk.profile.timezone, desk.timed_tasks) == (True, "Asia/Kolkata", {})
    assert desk.files["PROFILE.md"]


@pytest.mark.slow
def test_the_sample_button_cannot_overwrite_a_finished_form():
    desk = newcomer()
    sample = desk.tap_of("Skip ahead as a sample trader")
    desk.finish(**INTERVIEW)
    desk.turn(sample)
    assert desk.profile.name == "Priya"


def test_the_models_paraphrase_gives_way_to_the_traders_words():
    desk = up_to("habit")
    reported = Answer(item="habit", text="Trader widens stops"), Answer(item="pattern", text="stops")
    desk.turn(
        TraderMessage(text="i keep dragging the damn stop"), model=desk.model("When?", *reported, asked="trigger")
    )
    assert (fields(desk)["pattern_detail"], fields(desk)["primary_pattern"]) == (
        "i keep dragging the damn stop",
        "stop_moving",
    )


def test_an_answer_that_the_model_moved_on_from_is_kept():
    desk = up_to("example")
    desk.turn(TraderMessage(text="last Friday, twice"), model=desk.model("And at your best?", asked="best"))
    assert fields(desk)["recent_example"] == "last Friday, twice"


def test_code_reads_a_place_back_in_place_of_the_models_next_question():
    desk = up_to("place")
    reported = Answer(item="place", text="Chicago"), Answer(item="place_ok", text="yes")
    said, asked = desk.turn(
        TraderMessage(text="Chicago"), model=desk.model("Good town. What do you trade?", *reported, asked="markets")
    ).coach_messages
    assert (said.text, said.voice) == ("Good town.", Voice.MODEL)
    assert (asked.asked, desk.labels) == ("place_ok", ["That's right", "No, change it"])


def test_a_place_that_only_the_model_understood_is_asked_again():
    desk = up_to("place")
    desk.turn(
        TraderMessage(text="up north"), model=desk.model("What do you trade?", Answer(item="place", text="up north"))
    )
    assert desk.last.asked == "place"
    assert "timezone" not in fields(desk)


def test_a_model_that_reports_nothing_still_gets_a_newcomer_through():
    desk = newcomer()
    for _ in range(50):
        if not desk.onboarded:
            text = INTERVIEW.get(desk.last.asked) or ("Skip" if "Skip" in desk.labels else desk.labels[0])
            said = desk.tap_of(text) if text in desk.labels else TraderMessage(text=text)
            desk.turn(said, model=desk.model("I see. And what else?"))
    assert desk.onboarded
    assert (desk.profile.name, desk.profile.pattern_detail) == ("Priya", INTERVIEW["habit"])


def test_a_read_back_that_they_talk_past_is_put_once():
    desk = up_to("place_ok")
    reply = desk.model("Which kind?", Answer(item="markets", text="NQ"), asked="instruments")
    desk.turn(TraderMessage(text="yep, and I trade NQ"), model=reply)
    assert (desk.last.text, desk.last.asked) == ("Which kind?", "instruments")
    assert desk.transcript.count("I have you on London time") == 1


@pytest.mark.parametrize("reported", [(), (Answer(item="place", text="Lisbon"),)])
def test_a_read_back_that_they_dispute_is_not_taken_as_accepted(reported):
    desk = up_to("place_ok")
    words = "Lisbon these days" if reported else "no, that's an hour out"
    desk.turn(TraderMessage(text=words), model=desk.model("What do you trade?", *reported, asked="markets"))
    assert desk.last.asked == "place_ok"


@pytest.mark.parametrize("reported", [(), ("style", "A mix")])
def test_an_answer_that_is_none_of_the_choices_is_kept_in_their_words(reported):
    desk, words = up_to("style"), "Scalps mostly, with one swing a month"
    facts = [Answer(item=reported[0], text=reported[1])] if reported else []
    desk.turn(TraderMessage(text=words), model=desk.model("Which charts?", *facts, asked="timeframes"))
    assert fields(desk)["style"] == words


def test_the_basic_coach_keeps_such_an_answer_on_a_tap():
    desk = up_to("tried")
    desk.answer("meditation and a journal", "That was my answer")
    assert fields(desk)["previous_psych_work"] == "meditation and a journal"


def test_a_setting_that_cannot_take_their_answer_is_asked_again():
    desk = up_to("depth")
    reply = desk.model("Voice notes?", Answer(item="depth", text="depends"), asked="voice")
    desk.turn(TraderMessage(text="depends on the day"), model=reply)
    assert (desk.last.asked, "need a tap" in desk.last.text) == ("depth", True)


@pytest.mark.parametrize("typed", [False, True])
def test_a_buttons_label_is_never_their_quote(typed):
    desk, label = up_to("pattern"), "Trying to win it back"
    said = TraderMessage(text=label) if typed else desk.tap_of(label)
    desk.turn(said, model=desk.model("What sets it off?", Quote(text=label), asked="trigger"))
    assert desk.chronicle.record.quotes == ()
