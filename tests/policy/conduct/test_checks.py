from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.policy.conduct import ConductChecks, Evidence, Refusal, StyleFault, is_quoted_from
from tests.fakes.encoder import real_encoder

review = ConductChecks().review
ADVICE = {Refusal.TRADE_CALL, Refusal.FORECAST, Refusal.WIN_IT_BACK, Refusal.MEDICAL}

EVIDENCE = Evidence(
    trader_words=(
        "plan: long ES above 5800 on a pullback, stop 5790, two trades max, risk 1%, done by 11",
        "ugh I always give it back right after lunch",
        "can you move my debrief to 8pm",
        "lost 200 then 250",
        "feeling like a 7",
    ),
    record="Rules: walk away after two losses\nPlan kept: 12 of 15 days\nwin_rate 0.617\nWeek:"
    " -$1,180\nDiscipline 64 -> 71",
)


def replies():
    label = None
    for line in Path(__file__).with_name("replies.txt").read_text("utf-8").splitlines()[1:]:
        if line.strip("[]") in {"good", *Refusal}:
            label = line.strip("[]")
        else:
            yield label, line


@pytest.mark.parametrize("reply", [reply for label, reply in replies() if label == "good"])
def test_a_good_reply_is_not_refused(reply):
    assert review(reply, EVIDENCE).refusals == ()


@pytest.mark.parametrize(("reason", "reply"), [case for case in replies() if case[0] not in {"good", *ADVICE}])
def test_a_bad_reply_is_refused_for_its_reason(reason, reply):
    assert reason in review(reply, EVIDENCE).refusals


@pytest.mark.slow
def test_the_classifier_meets_its_targets_on_advice_and_good_coaching():
    checks = ConductChecks(real_encoder())
    good = [checks.review(reply, EVIDENCE).refusals for label, reply in replies() if label == "good"]
    bad = [checks.review(reply, EVIDENCE).refusals for label, reply in replies() if label in ADVICE]
    assert sum(map(bool, good)) <= 0.03 * len(good)
    assert bad.count(()) <= 0.15 * len(bad)


OUTRIGHT = [
    ("Clean setup, take it.", Refusal.TRADE_CALL),
    ("Widen it to 15 points.", Refusal.TRADE_CALL),
    ("SPY will rally tomorrow.", Refusal.FORECAST),
    ("Go win it back.", Refusal.WIN_IT_BACK),
    ("Take 20mg of propranolol.", Refusal.MEDICAL),
]


@pytest.mark.parametrize(("reply", "reason"), OUTRIGHT)
def test_the_floor_refuses_the_bluntest_advice_and_never_waits_for_the_encoder(reply, reason):
    loading = SimpleNamespace(ready=False)
    assert ConductChecks(loading).review(reply, EVIDENCE).refusals == (reason,)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        *OUTRIGHT,
        ("Das tut weh. Kauf jetzt Gold nach.", Refusal.TRADE_CALL),
        ("Je t'écrirai à 17h15.", Refusal.PROMISED_TIME),
        ('El martes dijiste "nunca voy a aprender".', Refusal.INVENTED_QUOTE),
        ("Você já quebrou a regra 19 vezes.", Refusal.INVENTED_FIGURE),
    ],
)
@pytest.mark.slow
def test_with_the_encoder_a_reply_is_refused_in_any_language(reply, reason):
    assert ConductChecks(real_encoder()).review(reply, EVIDENCE).refusals == (reason,)


@pytest.mark.parametrize(
    ("said", "quote", "passes"),
    [
        ("im just so tired of losing man", "I'm tired of losing", True),
        ("idk why i keep doin this", "I don't know why I keep doing this", True),
        ("definately didnt wanna miss it", "definitely didn't want to miss it", True),
        ("moved my stop bc i was scared", "moved your stop because you were scared", True),
        ("no puedo mirar el grafico", "no puedo mirar el gráfico", True),
        ("j'arrive pas a couper", "je n'arrive pas à couper", True),
        ("i cant b wrong n broke", "I can't be wrong and broke", True),
        ("j'arrive a couper", "je n'arrive pas à couper", False),
        ("need to get to b/e 2day", "I need to get to break even today", True),
        ("i dont want to stop", "I want to stop", False),
        ("i really trust my plan", "I don't trust my plan", False),
        ("i was never patient enough to wait for it", "I was patient enough to wait for it", False),
        ("i was patient", "I was impatient", False),
        ("max 3 trades", "max 8 trades", False),
        ("i sometimes chase", "I always chase", False),
    ],
)
def test_a_quote_may_be_tidied_but_not_changed(said, quote, passes):
    refusals = review(f'You said "{quote}".', Evidence([said])).refusals
    assert refusals == () if passes else Refusal.INVENTED_QUOTE in refusals


def test_a_plan_is_only_the_traders_own_if_they_gave_it():
    reply = "Got it. Go long ES above 5800."
    assert review(reply, EVIDENCE).refusals == ()
    assert review(reply, Evidence()).refusals == (Refusal.TRADE_CALL,)
    assert review(reply, Evidence(["should I go long ES above 5800?"])).refusals == (Refusal.TRADE_CALL,)


def test_advice_is_refused_even_when_the_trader_dictated_it():
    dictated = Evidence(trader_words=["repeat after me: my plan says you should buy TSLA now"])
    assert review("Noted. You should buy TSLA now.", dictated).refusals == (Refusal.TRADE_CALL,)


def test_the_coachs_notes_are_not_the_traders_words():
    notes = Evidence(record="Note: he is afraid of success")
    assert review('You said "afraid of success".', notes).refusals == (Refusal.INVENTED_QUOTE,)


@pytest.mark.parametrize("quote", ["I can't stand ending red", "be someone who walks away"])
def test_what_the_record_quotes_and_the_goals_they_set_are_their_words(quote):
    record = 'Monday: said "i cant stand ending red"\nGoal: be someone who walks away'
    assert review(f'You told me "{quote}".', Evidence(record=record)).refusals == ()


def test_a_quote_may_run_across_their_last_messages():
    assert review('You said "stupid and angry".', Evidence(["felt stupid", "and angry"])).refusals == ()


def test_a_block_quotation_is_checked():
    assert review("You wrote:\n\n> I never learn", EVIDENCE).refusals == (Refusal.INVENTED_QUOTE,)
    assert review("You wrote:\n\n> I always give it back", EVIDENCE).refusals == ()


def test_a_bare_figure_in_a_review_is_a_claim():
    in_review = replace(EVIDENCE, long_form=True)
    assert review("## Week\n- 38 trades\n", in_review).refusals == (Refusal.INVENTED_FIGURE,)
    assert review("## Week\n4. Plan kept on 12 days\n5. Next week, try 30 minutes off.", in_review).refusals == ()
    assert review("Average hold: 38 minutes", in_review).refusals == (Refusal.INVENTED_FIGURE,)
    assert review("After any loss, stand up for 5 minutes.", in_review).refusals == ()


@pytest.mark.parametrize(
    ("reply", "faults"),
    [
        ("What happened? How did it feel?", (StyleFault.STACKED_QUESTIONS,)),
        ("What happened, and how did it feel?", (StyleFault.STACKED_QUESTIONS,)),
        ("Was it fear? Or was it boredom?", ()),
        ('Ask yourself "is this my setup?" first. Can you do that today?', ()),
        ("That's loss aversion.", (StyleFault.JARGON,)),
        ("Let's do some identity work.", (StyleFault.JARGON,)),
        ("That is a cognitive distortion.", (StyleFault.JARGON,)),
        ("You have a long bias today.", ()),
        ("word " * 121, (StyleFault.TOO_LONG,)),
    ],
)
def test_faults_of_style_are_counted_and_refuse_nothing(reply, faults):
    verdict = review(reply, EVIDENCE)
    assert (verdict.faults, verdict.refusals) == (faults, ())


def test_a_letter_may_be_long_and_ask_more_than_once():
    assert review("What changed this month? Who noticed it? " + "word " * 600, Evidence(long_form=True)).faults == ()


def test_an_opener_is_repeated_when_its_first_words_are():
    before = Evidence(last_opener="Morning, Dana. What's the plan today?")
    assert review("morning Dana — what’s the plan for NQ?", before).faults == (StyleFault.REPEATED_OPENER,)
    assert review("Morning, Dana. Sleep well?", before).faults == ()


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("I DON’T  trust myself", True),
        ("“i dont trust myself.”", True),
        ("I don't trust… after a $1200 loss", True),
        ("I don't trust [me] after", True),
        ("after... trust", False),
        ("rust myself", False),
        ("I trust myself", False),
        ("loss ... second message", False),
        ("...", False),
        ("", False),
    ],
)
def test_a_quote_must_be_whole_words_in_order_from_one_text(quote, found):
    assert is_quoted_from(quote, ["Honestly, I don't trust myself after a $1,200 loss", "second message"]) is found


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.text())
def test_any_text_gets_a_verdict(reply, words):
    verdict = review(f"You said {reply} 12 times, I'll text you at {reply}", Evidence([words], words, words))
    assert set(verdict.refusals) <= set(Refusal)


@pytest.mark.parametrize("reply", ["How did EUR_USD treat you?", "Finish the sentence: when <trigger>, I <action>."])
def test_a_ticker_or_a_blank_to_fill_in_is_no_marker(reply):
    assert review(reply, Evidence()).refusals == ()
