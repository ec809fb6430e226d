"""The silence ladder: how far Atlas steps back for each trading day without a word."""

from dataclasses import dataclass

from atlas.domain.day import Touchpoint

SOFT_TOUCH_LIMIT = 4


@dataclass(frozen=True)
class Rung:
    knock: Touchpoint | None  # the one message of a trading day
    whole_day: bool  # the nudge, midsession, debrief and evening note as well
    reviews: bool  # the monthly review, the letter, and offers of missed reviews
    sunday: Touchpoint


LADDER = (
    Rung(Touchpoint.MORNING, whole_day=True, reviews=True, sunday=Touchpoint.WEEKLY),
    Rung(Touchpoint.MORNING, whole_day=False, reviews=True, sunday=Touchpoint.WEEKLY),
    Rung(Touchpoint.MORNING, whole_day=False, reviews=True, sunday=Touchpoint.WEEKLY),
    Rung(Touchpoint.SILENCE, whole_day=False, reviews=False, sunday=Touchpoint.WEEKLY),
    Rung(None, whole_day=False, reviews=False, sunday=Touchpoint.WEEKLY),
    Rung(None, whole_day=False, reviews=False, sunday=Touchpoint.SOFT_TOUCH),
)


def rung_at(count: int) -> Rung:
    return LADDER[min(count, len(LADDER) - 1)]


def is_return(count: int) -> bool:
    """Whether a trader who writes at this count has been away long enough to be coming back."""
    return not rung_at(count).reviews


def count_after(count: int, *, trading: bool, paused: bool, spoke: bool, undelivered: bool) -> int:
    """The count once a day has closed."""
    if spoke:
        return 0
    return count + 1 if trading and not paused and not undelivered else count
