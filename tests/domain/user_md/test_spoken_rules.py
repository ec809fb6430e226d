import pytest

from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.document import parse_user_md
from atlas.domain.user_md.spoken_rules import StatedRule, stated_rules

DANA = parse_user_md("name: Dana\ntimezone: America/New_York\nsession_start: 09:30\nsession_end: 16:00\n")


@pytest.mark.parametrize(
    ("text", "rule", "limit"),
    [
        ("My daily loss limit is $600", Rule.DAILY_LOSS, "$600"),
        ("raise my daily loss limit to 1.2k", Rule.DAILY_LOSS, "1200"),
        ("I stop when I'm down £1,000", Rule.DAILY_LOSS, "£1000"),
        ("I don't lose more than 300 a day", Rule.DAILY_LOSS, "300"),
        ("No more than three trades a day.", Rule.TRADES, "3"),
        ("4 trades max", Rule.TRADES, "4"),
        ("two losses in a row and I'm done", Rule.LOSSES_IN_A_ROW, "2"),
        ("never more than 2 contracts", Rule.SIZE, "2"),
        ("I take a 15-minute break after every loss", Rule.WAIT, "15"),
        ("no new trades after 3", Rule.LAST_ENTRY, "15:00"),
    ],
)
def test_a_limit_is_found_in_a_sentence(text, rule, limit):
    assert stated_rules(text, DANA) == [StatedRule(rule, limit)]


@pytest.mark.parametrize(
    "text",
    [
        "I took 3 trades",
        "I hit my daily loss limit of 600 yesterday",
        "my friend's daily loss limit is 600",
        "my daily loss limit is 2% of the account",
        "no trades after lunch",
        "my stop is at 6000",
        "stop at -20",
        "2 losses in a row",
        "only 2 trades today",
    ],
)
def test_what_only_mentions_a_figure_sets_no_limit(text):
    assert [each.rule for each in stated_rules(text, DANA)] == [None]


def test_several_rules_share_their_sentences_reason():
    assert stated_rules("Max 3 trades and $500 daily loss, because I get sloppy. No phone, no chat rooms", DANA) == [
        StatedRule(Rule.TRADES, "3", "I get sloppy"),
        StatedRule(Rule.DAILY_LOSS, "$500", "I get sloppy"),
        StatedRule(None, "No phone, no chat rooms"),
    ]


def test_a_bare_figure_is_a_limit_only_in_answer_to_the_question():
    text = "$600 a day, 3 trades, 2 micros; wait_after_loss_minutes: 10"
    assert {each.rule for each in stated_rules(text, DANA)} == {None}
    assert [(each.rule, each.words) for each in stated_rules(text, DANA, were_asked=True)] == [
        (Rule.DAILY_LOSS, "$600"),
        (Rule.TRADES, "3"),
        (Rule.SIZE, "2"),
        (Rule.WAIT, "10"),
    ]
