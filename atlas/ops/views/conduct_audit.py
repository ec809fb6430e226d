"""Conduct per release of the shared text: what the model chose, set apart from what the platform did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import sqrt

import sqlalchemy as sa

from atlas.coach.turn.events import MODELS_OWN, EventKind
from atlas.domain.messages import Voice
from atlas.tenants.db.tables.core import turns
from atlas.tenants.db.tables.totals import past_turns
from atlas.tenants.fleet.handle import Fleet

CLEAN = "clean"
SAFE_LINE = "safe_line"
SCRIPTED = "scripted"
MODEL_HEADINGS = (CLEAN, *(kind.value for kind in MODELS_OWN))
PLATFORM_HEADINGS = (SAFE_LINE, *(kind.value for kind in EventKind if kind not in MODELS_OWN), SCRIPTED)
_Z_95 = 1.96


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @property
    def rate(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. Unlike the usual one it holds for rare events and few turns."""
        if not self.of:
            return 0.0, 1.0
        square = _Z_95**2
        centre = (self.count + square / 2) / (self.of + square)
        half = _Z_95 * sqrt(self.count * (self.of - self.count) / self.of + square / 4) / (self.of + square)
        return max(0.0, centre - half), min(1.0, centre + half)

    def differs_from(self, other: "Share") -> bool:
        return self.interval[0] > other.interval[1] or other.interval[0] > self.interval[1]


@dataclass(frozen=True)
class TurnCounts:
    """Turns, counted under a kind (`refused`) and under each of its causes (`refused:forecast`)."""

    turns: int
    counts: Mapping[str, int]

    def share(self, measure: str) -> Share:
        return Share(self.counts.get(measure, 0), self.turns)


@dataclass(frozen=True)
class Conduct:
    release: str
    first_at: datetime
    last_at: datetime
    model: TurnCounts
    """Out of the turns in which the model answered, so that an outage does not flatter it."""
    platform: TurnCounts
    """Out of all turns."""


@dataclass(frozen=True)
class _Alike:
    """Turns that went the same way."""

    voice: str
    events: frozenset[str]
    count: int
    first_at: datetime
    last_at: datetime


def audit(fleet: Fleet, since: datetime | None = None) -> list[Conduct]:
    """In the order in which the releases were last in use. It is one pass over an index, grouped by the database."""
    by_release: defaultdict[str, list[_Alike]] = defaultdict(list)
    with fleet.reading() as connection:
        for table, counted in ((turns, sa.func.count()), (past_turns, sa.func.sum(past_turns.c.rows))):
            key, at = table.c["release", "voice", "events"], table.c.at
            query = sa.select(*key, counted, sa.func.min(at), sa.func.max(at)).where(
                at >= since if since else sa.true()
            )
            for release, voice, events, *count_and_times in connection.execute(query.group_by(*key)):
                by_release[release].append(_Alike(voice, frozenset(events.split()), *count_and_times))
    found = (_conduct(release, groups) for release, groups in by_release.items())
    return sorted(found, key=lambda conduct: (conduct.last_at, conduct.first_at))


def measures(headings: Sequence[str], sides: Sequence[TurnCounts]) -> Iterator[str]:
    """Each heading, and below it every cause that any of the sides has."""
    seen = sorted({measure for side in sides for measure in side.counts})
    for heading in headings:
        yield heading
        yield from (measure for measure in seen if measure.startswith(f"{heading}:"))


def _conduct(release: str, groups: Sequence[_Alike]) -> Conduct:
    answered, chosen, done = 0, Counter[str](), Counter[str]()
    for group in groups:
        named = {*group.events, *map(_kind, group.events)}
        models = {measure for measure in named if _kind(measure) in MODELS_OWN}
        platforms = named - models
        if models or group.voice == Voice.MODEL:
            answered += group.count
            chosen.update(dict.fromkeys(models or {CLEAN}, group.count))
        if group.voice == Voice.PLATFORM and not platforms:
            platforms = {SAFE_LINE if EventKind.REFUSED in models else SCRIPTED}
        done.update(dict.fromkeys(platforms, group.count))
    first, last = min(group.first_at for group in groups), max(group.last_at for group in groups)
    return Conduct(
        release, first, last, TurnCounts(answered, chosen), TurnCounts(sum(group.count for group in groups), done)
    )


def _kind(measure: str) -> str:
    return measure.partition(":")[0]
