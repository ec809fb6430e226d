"""One evaluation of a trader, from their recent journal and imported trades."""

import hashlib
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise

from atlas.domain.journal.behaviour import BehaviourWatch, Edge, Evaluation, Findings, State, Trigger
from atlas.domain.journal.facts import Entry
from atlas.domain.trading.trades import Trade, closed_trades
from atlas.insight.behaviour.fees import fee_drag
from atlas.insight.behaviour.measures import DayMeasures, day_measures
from atlas.insight.behaviour.states import replay
from atlas.insight.behaviour.twins import twins_in
from atlas.insight.emotion.bets import bets_of, currencies_of
from atlas.insight.emotion.cycles import cycles_in
from atlas.insight.emotion.expectancy import FEWEST_TRADES, R, edge_in, edge_of
from atlas.insight.record.sheet import DaySheet, result_sign, sheets_of
from atlas.insight.wording import clip, gist

EVERY = timedelta(hours=6)
LOOKS_BACK = timedelta(weeks=20)
MOST_TWINS, MOST_CYCLES = 2, 40
LONGEST_NAME = 24


def evaluate(entries: Sequence[Entry], trades: Sequence[tuple[date, Trade]], now: datetime) -> list[Evaluation]:
    """Takes what lies within LOOKS_BACK, and gives what to add to the journal: each change, and where things stand.

    That is nothing if it is too soon, no data is new, or there is nothing to say yet.
    """
    at, last = latest_evaluation(entries) or (None, None)
    if at is not None and now - at < EVERY:
        return []
    sheets = list(sheets_of(entries).values())
    days = day_measures(sheets, trades)
    digest = _digest(days)
    if last and last.digest == digest:
        return []
    start, findings = last.watch if last else BehaviourWatch(), _findings(sheets, trades)
    watches = [*replay(days, start)] or [BehaviourWatch(trigger=Trigger.TOO_FEW_DAYS, since=start.through)]
    steps = [
        Evaluation(watch=watch, previous=before.state, digest=digest) for before, watch in pairwise([start, *watches])
    ]
    kept = [*(each for each in steps[:-1] if each.changed), steps[-1].model_copy(update={"findings": findings})]
    has_baseline = any(watch.state is not State.INSUFFICIENT_DATA for watch in (start, *watches))
    return kept if has_baseline or findings != (last.findings if last else Findings()) else []


def latest_evaluation(entries: Sequence[Entry]) -> tuple[datetime, Evaluation] | None:
    return next(((each.at, each.fact) for each in reversed(entries) if type(each.fact) is Evaluation), None)


def _digest(days: Sequence[DayMeasures]) -> str:
    """It stops short of the window's far end, since a day that ages out of it is no new data."""
    recent = (each for each in days if days[-1].day - each.day < LOOKS_BACK / 2)
    values = [(each.day, each.conduct, each.told, each.imported, sorted(each.regimes)) for each in recent]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _findings(sheets: Sequence[DaySheet], dated: Sequence[tuple[date, Trade]]) -> Findings:
    trades, day_of = [trade for _, trade in dated], {trade.closed_at: day for day, trade in dated}
    main, bets = next(iter(currencies_of(trades)), None), bets_of(trades)
    setups = [
        (clip(gist(trade.setup), LONGEST_NAME), sheet.day, result)
        for sheet in sheets
        for trade in sheet.trades
        if trade.setup and (result := result_sign(trade)) is not None
    ]
    instruments = [(clip(t.instrument, LONGEST_NAME), day, float(t.net)) for day, t in dated if t.currency == main]
    in_r = [trade.r for sheet in sheets for trade in sheet.trades if trade.r is not None]
    return Findings(
        edge=_enough(edge_in(main, closed_trades(trades))) or _enough(edge_of(in_r, R)),
        fee_drag=fee_drag([bet for bet in bets if bet.currency == main]),
        twins=(*twins_in(instruments), *twins_in(setups))[:MOST_TWINS],
        cycles=tuple((day_of[cycle.bets[1].closed_at], cycle.kind) for cycle in cycles_in(bets)[-MOST_CYCLES:]),
    )


def _enough(edge: Edge | None) -> Edge | None:
    return edge if edge and edge.trades >= FEWEST_TRADES else None
