"""How much a prompt holds."""

import random
from datetime import timedelta

from atlas.coach.agenda.agenda import agenda_for
from atlas.coach.model.prompt import build_prompt
from atlas.domain.messages import CoachMessage, Message, TraderMessage
from atlas.domain.user_md.document import set_fields
from atlas.services.model.messages import CoachTurn
from benchmarks.aged_traders import FORM, RULES, portrait
from tests.coach.desk import MONDAY, NOOR, Desk, release
from tests.insight.journals import day, lifelike


def talk_shown(desk, said="Still here"):
    context = desk.context(TraderMessage(text=said))
    turns = build_prompt(context, agenda_for(context), ()).request.turns
    return [turn.text for turn in turns if isinstance(turn, CoachTurn)]


def after_much_talk(desk):
    desk.at(MONDAY, "13:00")
    desk.messages = [Message(n, desk.now, desk.today, CoachMessage(text=f"{n:03} {'x' * 150}")) for n in range(30)]
    return desk


def test_older_talk_gives_way_to_a_full_form_and_profile_except_in_a_review():
    light, full = after_much_talk(Desk()), after_much_talk(Desk(set_fields(NOOR, FORM | RULES)))
    full.files["PROFILE.md"] = portrait(release().lines, random.Random(0))
    whole, cut = talk_shown(light), talk_shown(full)
    assert len(whole) == 30
    assert 7 <= len(cut) < 30
    assert cut == whole[-len(cut) :]
    full.messages[-1] = Message(29, full.now, full.today, CoachMessage(text="Well?", flow="weekly", asked="feeling"))
    assert len(talk_shown(full)) == 30


def aged(days):
    desk = Desk(set_fields(NOOR, FORM | RULES)).at(day(days), "08:40")
    desk.chronicle, desk.files["PROFILE.md"] = lifelike(days), portrait(release().lines, random.Random(0))
    return desk


def prompt_of(desk):
    context = desk.context(TraderMessage(text="Still here"))
    return build_prompt(context, agenda_for(context), ())


def test_the_interviews_stories_leave_the_prompt_after_a_month_but_not_the_record_or_a_review():
    story = FORM["recent_example"]
    assert story in prompt_of(aged(29)).request.system[1].text
    older = prompt_of(aged(31))
    assert story not in older.request.system[1].text
    assert FORM["pattern_detail"] in older.request.system[1].text
    assert any(story in text for text in older.record)
    review = aged(34).at(day(34), "18:00")
    review.messages = [Message(0, review.now, review.today, CoachMessage(text="Well?", flow="weekly", asked="feeling"))]
    assert story in prompt_of(review).request.system[1].text


def test_yesterdays_log_serves_the_days_first_sitting_and_claims_are_checked_against_it_all_day():
    desk = aged(30)
    first = prompt_of(desk).request.system[1].text
    entry = first.removesuffix("</data>").splitlines()[-1]
    assert entry.startswith("#")
    desk.messages = [Message(0, desk.now, desk.today, TraderMessage(text="Morning"))]
    desk.now += timedelta(minutes=59)
    assert prompt_of(desk).request.system[1].text == first
    desk.now += timedelta(minutes=1)
    later = prompt_of(desk)
    assert entry not in later.request.system[1].text
    assert f"memory/daily/{day(29)}.md" in later.request.system[1].text
    assert any(entry in text for text in later.record)


def test_earlier_talk_keeps_its_start_while_a_sitting_grows():
    desk = after_much_talk(aged(30))
    desk.chronicle, desk.now = Desk().chronicle, desk.now + timedelta(hours=2)
    before = talk_shown(desk)
    desk.messages += [Message(n, desk.now, desk.today, CoachMessage(text="y" * 150)) for n in range(30, 34)]
    assert 7 <= len(before) < 30
    assert talk_shown(desk) == [*before, *["y" * 150] * 4]
