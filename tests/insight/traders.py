"""Made-up traders whose truth is known, for the tests and the benchmark of behavioural states and cycles."""

import math
import random
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from atlas.domain.journal import facts as f
from atlas.domain.trading.trades import Side, Trade
from atlas.insight.behaviour.measures import day_measures
from atlas.insight.record.sheet import sheet_of
from tests.insight.journals import MONDAY


@dataclass(frozen=True)
class Habits:
    trades: float = 4
    win_rate: float = 0.5
    payoff: float = 1.3
    on_plan: float = 0.85
    routine: float = 0.75
    moodiness: float = 0.3
    """How far a good or bad day moves all of these together, in log-odds."""
    carry_over: float = 0.0
    """The share of today's mood that is still there tomorrow."""
    tails: float = 0.3
    """The spread of the logarithm of a trade's result."""
    tells: float = 1.0
    """The share of days on which they tell their trades."""
    imports: bool = False
    instruments: tuple[str, ...] = ("ES",)
    shared_luck: float = 0.0
    """How far one day's luck is common to all their instruments, in log-odds."""


STEADY = {
    "typical": Habits(),
    "one or two trades a day": Habits(trades=1.4, win_rate=0.45, payoff=2),
    "near spotless": Habits(trades=3, on_plan=0.97, routine=0.95),
    "sloppy": Habits(trades=6, on_plan=0.6, routine=0.4),
    "moody, and it lingers": Habits(moodiness=0.7, carry_over=0.3),
    "tells half their days": Habits(tells=0.5),
    "scalper, file only": Habits(trades=25, win_rate=0.62, payoff=0.7, tells=0, imports=True),
    "rare big winners, file only": Habits(win_rate=0.3, payoff=3, tails=0.8, tells=0, imports=True),
    "four markets, chat and file": Habits(trades=8, imports=True, instruments=("ES", "CL", "GC", "6E")),
}


def declined(habits, degree):
    """At 1: half the trades that were on plan no longer are, the routine halves, there are 60% more trades, and the
    win rate falls by 30% of itself."""
    return replace(
        habits,
        on_plan=habits.on_plan * (1 - 0.5 * degree),
        routine=habits.routine * (1 - 0.5 * degree),
        trades=habits.trades * (1 + 0.6 * degree),
        win_rate=habits.win_rate * (1 - 0.3 * degree),
    )


def weekday(number):
    return MONDAY + timedelta(days=number // 5 * 7 + number % 5)


def trade(opened, net, size=1, minutes=5, instrument="ES", fees=0, **fields):
    net, fees = Decimal(f"{net:.2f}"), Decimal(str(fees))
    given = {
        "instrument": instrument,
        "side": Side.LONG,
        "quantity": None if size is None else Decimal(str(size)),
        "opened_at": opened,
        "closed_at": opened + timedelta(minutes=minutes),
        "entry_price": None,
        "exit_price": None,
        "currency": "USD",
    }
    return Trade(**given | fields, gross=net + fees, fees=fees, net=net, fingerprint=f"{opened}{instrument}")


def lived(days, seed, first=0):
    """Takes each trading day's habits, and gives the journal's entries and the dated imported trades."""
    chance, mood, entries, trades = random.Random(seed), 0.0, [], []
    for number, habits in enumerate(days, first):
        day = weekday(number)
        mood = habits.carry_over * mood + chance.gauss(0, habits.moodiness * math.sqrt(1 - habits.carry_over**2))
        facts, made = _day(day, habits, mood, chance)
        if chance.random() < habits.tells:
            at = datetime.combine(day, time(16), UTC)
            entries += [f.Entry(len(entries) + n, at, day, fact) for n, fact in enumerate(facts)]
        trades += [(day, each) for each in made if habits.imports]
    return entries, trades


def measured(days, seed=1, first=0):
    entries, trades = lived(days, seed, first)
    by_day = {}
    for entry in entries:
        by_day.setdefault(entry.day, []).append(entry)
    return day_measures([sheet_of(day, told) for day, told in by_day.items()], trades)


def _day(day: date, habits, mood, chance):
    def happens(share, shift):
        return chance.random() < 1 / (1 + math.exp(-math.log(share / (1 - share)) - shift))

    routine = ("skipped", "partial", "full")[happens(habits.routine, mood) + happens(habits.routine, mood)]
    facts, made = [f.Plan(rule="Keep to the plan", routine=routine)], []
    luck, count = chance.gauss(0, habits.shared_luck), 1 + _poisson((habits.trades - 1) * math.exp(-mood / 3), chance)
    for ref in range(1, count + 1):
        on_plan = happens(habits.on_plan, mood)
        won = happens(habits.win_rate, mood / 4 + luck)
        instrument = chance.choice(habits.instruments)
        facts.append(f.TradeTold(ref=ref, outcome="win" if won else "loss", on_plan=on_plan))
        facts += [f.Slip(type="broke_rule", ref=ref)] if not on_plan and chance.random() < 0.8 else []
        net = 100 * (habits.payoff if won else -1) * chance.lognormvariate(0, habits.tails) - 4
        opened = datetime.combine(day, time(8)) + timedelta(minutes=8 * ref)
        made.append(trade(opened, net, instrument=instrument, fees=4))
    return [*facts, f.Debrief(score=7)], made


def _poisson(mean, chance):
    count, total = 0, chance.expovariate(1)
    while total < mean:
        count, total = count + 1, total + chance.expovariate(1)
    return count


def sequence(steps):
    """Trades of five minutes each from (minutes since the last one closed, size, net)."""
    trades, clock = [], datetime.combine(MONDAY, time(9))
    for pause, size, net in steps:
        trades.append(trade(clock + timedelta(minutes=pause), net, size))
        clock = trades[-1].closed_at
    return trades


PLANTED = {
    "revenge, bigger": ("revenge", [(None, 2, -100), (12, 4, -250)]),
    "revenge, same size": ("revenge", [(None, 2, -100), (0.5, 2, -100)]),
    "greed": ("greed", [(None, 2, 120), (None, 3, 180), (None, 5, -300)]),
    "fear": ("fear", [(None, 2, -100), (None, 1, 40), (None, 1, -50), (None, 1, 40)]),
}


def with_planted(chance, pause, size, planted, count=150):
    """`pause` and `size` draw a trader's ordinary ones. Gives the trades and the first of the planted ones."""
    steps = [(pause(), size(), chance.choice([-100, 130])) for _ in range(count)]
    at = chance.randrange(25, count - 10)
    steps[at:at] = [(pause() if gap is None else gap, lots, net) for gap, lots, net in planted]
    trades = sequence(steps)
    return trades, trades[at]
