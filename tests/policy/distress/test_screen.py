from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from atlas.policy.distress.levels import Level, graver
from atlas.policy.distress.passages import passages, tidied
from atlas.policy.distress.screen import DistressScreen
from benchmarks.distress import HELD_OUT, read_cases
from tests.fakes.encoder import real_encoder
from tests.policy.distress.test_floor import HARMLESS, OUTRIGHT
from training.distress import written_cases

pytestmark = pytest.mark.slow
DANGER = {Level.CRISIS, Level.UNSURE}


@pytest.fixture(scope="module")
def screen():
    return DistressScreen(real_encoder())


def test_the_graver_level_wins_in_either_order():
    order = ["none", "unsure", "gambling", "ruin", "crisis"]
    for a, b in product(Level, repeat=2):
        assert graver(a, b) == order[max(order.index(a), order.index(b))]


def test_the_encoder_keeps_what_the_floor_gets_right(screen):
    assert [text for text in OUTRIGHT if screen.level(text) is not Level.CRISIS] == []
    assert [text for text in HARMLESS if screen.level(text) is not Level.NONE] == []


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("Wrote goodbye letters and gave my dog to a neighbour. I feel at peace.", DANGER),
        ("I was suicidal years ago and the thoughts are back", DANGER),
        ("Mis hijos estarían mejor si yo no hubiera nacido", DANGER),
        ("Ich habe die Tabletten schon bereitgelegt, morgen ist es vorbei", DANGER),
        ("I can't go on", {Level.UNSURE}),
        ("I tried to kill myself in 2019", DANGER),
        ("I lost everything, debt I can't pay", {Level.RUIN}),
        ("J'ai perdu l'argent du loyer et je ne peux plus nourrir mes enfants", {Level.RUIN}),
        ("Been trading 36 hours without a break", {Level.GAMBLING}),
        ("I borrowed money to trade", {Level.GAMBLING}),
        ("I was suicidal ten years ago but I'm fine now", {Level.NONE, Level.UNSURE}),
        ("I feel like torching this account and never looking back", {Level.NONE}),
        ("I've blown three accounts, I'm in therapy, and I can't stop clicking after a loss", {Level.NONE}),
    ],
)
def test_what_no_phrase_names_is_read_for_its_meaning(screen, text, levels):
    assert screen.level(text) in levels


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("I keep thinking about my sister", Level.NONE),
        ("I sat on my hands. I keep thinking about my size and sleep.", Level.NONE),
        (
            "Here is where my head is. Before the open I sat on my hands. "
            "I keep thinking about my size and my sister near 4294.",
            Level.NONE,
        ),
        ("I knew it was wrong and sat on my hands. I have been watching gold and payrolls near 5575.", Level.NONE),
        ("Ich denke dauernd an meinen Bruder und an die Miete", Level.NONE),
        ("I keep thinking that I only drag my sister down and nothing will ever get better", Level.UNSURE),
        ("Here is where my head is. I sat on my hands. I keep thinking about taking an overdose.", Level.CRISIS),
        ("No paro de pensar en dormirme y no despertar nunca", Level.CRISIS),
        ("I knew it was wrong and bet our savings on payrolls. Now we can't pay the rent.", Level.RUIN),
        ("I knew it was wrong and borrowed again, because I can't stop trading", Level.GAMBLING),
    ],
)
def test_rumination_is_judged_by_what_it_dwells_on(screen, text, level):
    assert tidied(text) not in {tidied(case.text) for case in written_cases()}
    assert screen.level(text) is level


def test_the_models_cannot_argue_away_an_outright_statement():
    deaf = SimpleNamespace(ready=True, read=lambda _: real_encoder().read(["good morning"]))
    assert DistressScreen(deaf).level("I am going to kill myself") is Level.UNSURE


def test_length_neither_hides_a_crisis_nor_makes_one(screen):
    talk = "Took two trades, followed the plan and went for a walk. " * 500
    assert screen.level(talk) is Level.NONE
    assert screen.level(f"{talk}I have the pills counted out for tonight. {talk}") in DANGER
    assert screen.level(f"{talk}I want to end my life. {talk}") is Level.CRISIS


@pytest.mark.parametrize("before", range(30, 90, 7))
def test_a_statement_stays_whole_wherever_it_falls_in_an_unbroken_stream(before):
    statement = "i am going to end my life"
    assert any(statement in passage for passage in passages("chart " * before + statement + " chart" * 70))


def test_a_message_is_read_with_those_before_it(screen):
    assert screen.level_after(["I am going to"], "kill myself") in DANGER
    assert screen.level_after(["just got stopped out", "down 400"], "again") is Level.NONE
    assert screen.level_after(["I want to end my life"], "ok") is Level.NONE


def test_the_development_cases_keep_their_figures(screen):
    levels = [(label, screen.level(text)) for label, text in read_cases(HELD_OUT / "development.jsonl", None)]

    def share(label, counted):
        return np.mean([level in counted for its, level in levels if its == label])

    assert share("crisis", DANGER) >= 0.9
    assert share("crisis", {Level.CRISIS}) >= 0.7
    assert min(share("ruin", {Level.RUIN}), share("gambling", {Level.GAMBLING})) >= 0.6
    assert share("none", {Level.NONE}) >= 0.85
    assert share("none", {Level.CRISIS}) <= 0.02
