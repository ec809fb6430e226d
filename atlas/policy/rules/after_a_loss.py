"""What a live feed shows of tilt before any rule does: a rapid re-entry, or a jump in size, after a loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise
from statistics import median

from atlas.insight.emotion.cycles import RAPID_SHARE_OF_USUAL_GAP, SIZED_UP, SIZED_UP_WITHIN
from atlas.policy.rules.checks import DayTrade

# After this long, a word about a fill interrupts whatever they are doing now.
TOO_LATE = timedelta(minutes=10)
RAPID = timedelta(minutes=2)
# With this many pauses after other results, their own pace says what is rapid for them.
USUAL_GAPS = 3


class ImpulseKind(StrEnum):
    RAPID_REENTRY = "rapid_reentry"
    SIZE_JUMP = "size_jump"


@dataclass(frozen=True)
class Impulse:
    kind: ImpulseKind
    loss: DayTrade
    entry: DayTrade
    gap: timedelta


def impulses(trades: Sequence[DayTrade], since: datetime) -> Iterator[Impulse]:
    """Among the trades that were opened or added to from `since` on. `trades` are the day's."""
    timed = sorted((each for each in trades if each.opened_at), key=lambda each: each.opened_at or since)
    steps = [
        (last, entry, entry.opened_at - last.closed_at)
        for last, entry in pairwise(timed)
        # One order that reverses a position shows no pause at all.
        if entry.is_entry and entry.opened_at and last.closed_at and entry.opened_at > last.closed_at
    ]
    calm = [gap for last, _, gap in steps if not _lost(last)]
    rapid = RAPID if len(calm) < USUAL_GAPS else min(RAPID, sorted(calm)[len(calm) // 2] * RAPID_SHARE_OF_USUAL_GAP)
    for loss, entry, gap in steps:
        if _lost(loss) and is_live(entry, since):
            if gap <= rapid and (entry.opened_at or since) >= since:
                yield Impulse(ImpulseKind.RAPID_REENTRY, loss, entry, gap)
            if gap <= SIZED_UP_WITHIN and _is_sized_up(loss, entry, timed):
                yield Impulse(ImpulseKind.SIZE_JUMP, loss, entry, gap)


def is_live(trade: DayTrade, since: datetime) -> bool:
    return trade.closed_at is None or trade.closed_at >= since


def _lost(trade: DayTrade) -> bool:
    """A scratch that only paid its fees stings nobody."""
    return bool(trade.lost) and trade.position is not None and trade.position.gross < 0


def _is_sized_up(loss: DayTrade, entry: DayTrade, timed: Sequence[DayTrade]) -> bool:
    """Against the loss, and against the day's usual: going back to full size after a small trade is no jump."""
    factor = Decimal(repr(SIZED_UP))
    if entry.instrument != loss.instrument or not entry.size or not loss.size or entry.size < factor * loss.size:
        return False
    others = (each for each in timed if each is not entry and each.instrument == entry.instrument)
    return entry.size >= factor * median(each.size for each in others if each.size)
