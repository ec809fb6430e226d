"""One day's journal entries, merged into what stands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache, reduce
from typing import TypeVar

from atlas.domain.journal.facts import (
    AFTER_A_LOSS,
    Answer,
    Belief,
    DayClosed,
    Debrief,
    Entry,
    ErrorType,
    Fact,
    MissedSetup,
    Moment,
    MomentType,
    Outcome,
    Override,
    Pattern,
    Period,
    Plan,
    Pressure,
    PressureType,
    Quote,
    Review,
    Routine,
    Slip,
    TradeTold,
    Value,
    Withdrawn,
)
from atlas.domain.journal.rules import DayTotal
from atlas.insight.record.slips import slips_in
from atlas.insight.wording import gist, says_no_more

SEVERAL_LOSSES = 3
_ONLY_WITH_A_TRADE = (*AFTER_A_LOSS, MomentType.IN_TRADE, MomentType.GREAT_TRADE, MomentType.OFF_PLAN)
_SIGNS: dict[Outcome | None, float] = {Outcome.WIN: 1.0, Outcome.LOSS: -1.0, Outcome.SCRATCH: 0.0}

V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class DaySheet:
    day: date
    entries: tuple[Entry, ...]
    """The entries that stand, oldest first."""
    told: tuple[Entry, ...]
    """Every entry of the day, withdrawn or not."""
    plan: Plan | None
    debrief: Debrief | None
    trades: tuple[TradeTold, ...]
    slips: tuple[Slip, ...]
    missed: tuple[MissedSetup, ...]
    closed: DayClosed | None

    def facts(self, kind: type[V]) -> tuple[V, ...]:
        """The standing facts of one kind, unmerged."""
        return _of_kind(kind, self.entries)

    def review(self, period: Period) -> Review | None:
        return _merged(review for review in self.facts(Review) if review.period is period)

    @property
    def has_plan(self) -> bool:
        plan = self.plan
        return plan is not None and is_real_plan(plan.model_copy(update={"walked_away": self._chose_to_sit_out}))

    @property
    def debriefed(self) -> bool:
        return self.debrief is not None and is_real_debrief(self.debrief)

    @property
    def checked_in(self) -> bool:
        return self.has_plan or self.debriefed

    @property
    def counted(self) -> bool:
        """The day is over, and was one on which the trader could be expected."""
        return self.closed is not None and self.closed.counted

    @property
    def closed_at(self) -> datetime | None:
        return next((entry.at for entry in reversed(self.entries) if isinstance(entry.fact, DayClosed)), None)

    @property
    def walked_away(self) -> bool:
        """They chose not to trade at all, and nothing since shows that they did."""
        return self._chose_to_sit_out and not any(map(_shows_a_trade, self.entries))

    @property
    def finished(self) -> bool:
        """They mean to trade no more today, whether or not they have."""
        return self.plan is not None and bool(self.plan.walked_away or self.plan.finished)

    @property
    def _chose_to_sit_out(self) -> bool:
        """Said after a trade, or in the same breath as one, the same words mean that they have stopped."""
        if self.plan is None or not self.plan.walked_away:
            return False
        said_at = next(each.at for each in self.entries if type(each.fact) is Plan and each.fact.walked_away)
        return not any(each.at <= said_at for each in self.entries if _shows_a_trade(each))

    @property
    def traded(self) -> bool:
        debrief = self.debrief or Debrief()
        if self.trades or debrief.traded is not None:
            return bool(self.trades or debrief.traded)
        judged = (debrief.followed_plan, debrief.waited, debrief.executed, debrief.steady_after_loss)
        told_of_one = any(map(_shows_a_trade, self.entries))
        return told_of_one or (not self.walked_away and any(verdict is not None for verdict in judged))

    @property
    def sat_out(self) -> bool:
        """They said that they would not trade, or did not, and nothing shows a trade."""
        return not self.traded and (self.walked_away or (self.debrief is not None and self.debrief.traded is False))

    @property
    def routine(self) -> Routine | None:
        return (self.debrief.routine if self.debrief else None) or (self.plan.routine if self.plan else None)

    @property
    def revenge(self) -> bool:
        return any(slip.type is ErrorType.REVENGE for slip in self.slips)

    @property
    def results(self) -> list[float]:
        """The `result_sign` of each trade that has ended, in order."""
        return [sign for trade in self.trades if (sign := result_sign(trade)) is not None]

    @property
    def tilted(self) -> bool:
        """This reads the trades' outcomes, so no stat may depend on it."""
        moments = self.facts(Moment)
        decided = [sign for sign in self.results if sign]
        return (
            (bool(moments) and moments[-1].tilted)
            or self.revenge
            or any(moment.type is MomentType.SEVERAL_LOSSES for moment in moments)
            or decided[-SEVERAL_LOSSES:] == [-1] * SEVERAL_LOSSES
        )

    def knows(self, fact: Fact) -> bool:
        """Whether the day has been told this already.

        What was since corrected or withdrawn counts as told, so a second reading of the conversation cannot
        undo a correction.
        """
        earlier = [entry.fact for entry in self.told if _same_subject(fact, entry.fact)]
        if not earlier or isinstance(fact, MissedSetup | Pressure | Quote | Override):
            return bool(earlier)
        return all(
            any(_same_value(value, getattr(known, field)) for known in earlier)
            for field, value in fact
            if value is not None and not (value is False and isinstance(fact, Slip | Moment))
        )


@lru_cache(maxsize=64)
def empty_sheet(day: date) -> DaySheet:
    return DaySheet(day, (), (), None, None, (), (), (), None)


def sheet_of(day: date, entries: Iterable[Entry]) -> DaySheet:
    """Entries of other days are left out. A day's closing cannot be withdrawn."""
    told = tuple(sorted((entry for entry in entries if entry.day == day), key=lambda entry: entry.id))
    if not told:
        return empty_sheet(day)
    withdrawn = {fact.entry for fact in _of_kind(Withdrawn, told)}
    kept = tuple(
        entry
        for entry in told
        if type(entry.fact) is not Withdrawn and (entry.id not in withdrawn or type(entry.fact) is DayClosed)
    )
    return DaySheet(
        day=day,
        entries=kept,
        told=told,
        plan=_merged(_of_kind(Plan, kept)),
        debrief=_merged(_of_kind(Debrief, kept)),
        trades=_trades(_of_kind(TradeTold, kept)),
        slips=slips_in(kept),
        missed=_missed(_of_kind(MissedSetup, kept)),
        closed=_merged(_of_kind(DayClosed, kept)),
    )


def sheets_of(entries: Iterable[Entry]) -> dict[date, DaySheet]:
    """One for each day that has an entry, oldest first."""
    by_day: defaultdict[date, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_day[entry.day].append(entry)
    return {day: sheet_of(day, by_day[day]) for day in sorted(by_day)}


def is_real_plan(plan: Plan) -> bool:
    return bool(plan.trigger or plan.rule or plan.stay_out or plan.walked_away)


def is_real_debrief(debrief: Debrief) -> bool:
    return debrief.score is not None or debrief.takeaway is not None


def result_sign(trade: TradeTold) -> float | None:
    """1 for a win, -1 for a loss and 0 for a scratch. None while it is open, or they have not said."""
    return _SIGNS.get(trade.result)


def merge(earlier: V, later: V) -> V:
    return earlier.model_copy(update={field: value for field, value in vars(later).items() if value is not None})


def _shows_a_trade(entry: Entry) -> bool:
    fact = entry.fact
    if type(fact) is Moment:
        return fact.type in _ONLY_WITH_A_TRADE
    if type(fact) is DayTotal:
        return bool(fact.net or fact.trades)
    return type(fact) in (TradeTold, Slip) or (type(fact) is Debrief and fact.traded is True)


def _of_kind(kind: type[V], entries: Iterable[Entry]) -> tuple[V, ...]:
    # isinstance on a pydantic model goes through its metaclass, and is many times slower.
    return tuple([entry.fact for entry in entries if type(entry.fact) is kind])


def _merged(facts: Iterable[V]) -> V | None:
    told = list(facts)
    return reduce(merge, told) if told else None


def _trades(mentions: Iterable[TradeTold]) -> tuple[TradeTold, ...]:
    trades: dict[int, TradeTold] = {}
    for trade in mentions:
        trades[trade.ref] = merge(trades[trade.ref], trade) if trade.ref in trades else trade
    return tuple(trades[ref] for ref in sorted(trades))


def _missed(mentions: tuple[MissedSetup, ...]) -> tuple[MissedSetup, ...]:
    setups = {gist(setup.what): setup for setup in mentions if setup.what}
    verdicts = {setup.valid_pass for setup in setups.values()}
    unnamed = {setup.valid_pass: setup for setup in mentions if not setup.what and setup.valid_pass not in verdicts}
    return (*setups.values(), *unnamed.values())


def _same_subject(fact: Fact, known: Fact) -> bool:
    match fact, known:
        case TradeTold(), TradeTold():
            return fact.ref == known.ref
        case Slip(), Slip():
            return fact.type is known.type
        case Review(), Review():
            return fact.period is known.period
        case Moment(), Moment():
            return fact.type is known.type
        case Answer(), Answer():
            return fact.item == known.item
        case Pattern(), Pattern():
            return gist(fact.name) == gist(known.name)
        case Belief(), Belief():
            return gist(fact.text) == gist(known.text)
        case Quote(), Quote():
            return f" {gist(fact.text)} " in f" {gist(known.text)} "
        case Override(), Override():
            return says_no_more(fact.reason, known.reason)
        case Pressure(), Pressure():
            return (fact.type is known.type and fact.type is not PressureType.OTHER) or says_no_more(
                fact.text, known.text
            )
        case MissedSetup(), MissedSetup():
            return fact.valid_pass == known.valid_pass and says_no_more(fact.what or "", known.what or "")
        case _:
            return fact.kind == known.kind


def _same_value(value: object, known: object) -> bool:
    return gist(value) == gist(known) if isinstance(value, str) and isinstance(known, str) else value == known
