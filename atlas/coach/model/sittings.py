"""A trader's talk comes in sittings. Their past ones tell how long the prompt's own part is worth caching."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import fmean

from atlas.domain.messages import CoachMessage, Message, Voice
from atlas.services.model.messages import Cache

# No cache outlasts this pause, so the prompt can change across it for free.
_APART = timedelta(hours=1)
_SHORT_LIFE = timedelta(minutes=5)
# The API's prices, as multiples of uncached input's.
_READ, _SHORT_WRITE, _LONG_WRITE = 0.1, 1.25, 2.0

Sitting = Sequence[Message]


def sittings_of(conversation: Sequence[Message], now: datetime) -> tuple[list[Sitting], Sitting]:
    """The earlier ones, and what has been said so far in the one that `now` belongs to."""
    found: list[list[Message]] = [[]]
    for message in conversation:
        if found[-1] and message.at - found[-1][-1].at >= _APART:
            found.append([])
        found[-1].append(message)
    if found[-1] and now - found[-1][-1].at >= _APART:
        found.append([])
    return [*found[:-1]], found[-1]


def cache_for(earlier: Sequence[Sitting], current: Sitting, flow: str) -> Cache | None:
    """The cheapest, if this sitting is as long as others that began with its flow, and goes at their usual pace."""
    begun = _calls(current)
    flow = next(iter(begun.values()), flow)
    past = [calls for calls in map(_calls, earlier) if calls]
    lapses = [[later - at >= _SHORT_LIFE for at, later in pairwise(calls)] for calls in past]
    alike = [len(each) for each, calls in zip(lapses, past, strict=True) if next(iter(calls.values())) == flow]
    # The wait for a first answer is longer than those within an exchange, so each has its own rate.
    slow_first = _share([lapsed for each in lapses for lapsed in each[:1]])
    slow_later = _share([lapsed for each in lapses for lapsed in each[1:]])
    if not alike:
        return Cache.FIVE_MINUTES
    answered = _share([pauses > 0 for pauses in alike])
    rewrites = answered * slow_first + fmean(max(0, pauses - 1) for pauses in alike) * slow_later
    if rewrites * (_SHORT_WRITE - _READ) > _LONG_WRITE - _SHORT_WRITE:
        return Cache.ONE_HOUR
    if not begun and answered * (1 - slow_first) * (_SHORT_WRITE - _READ) < _SHORT_WRITE - 1:
        return None
    return Cache.FIVE_MINUTES


def _calls(sitting: Sitting) -> dict[datetime, str]:
    """When the model spoke, and in which flow."""
    said = ((message.at, message.body) for message in sitting)
    return {at: body.flow or "" for at, body in said if isinstance(body, CoachMessage) and body.voice is Voice.MODEL}


def _share(cases: Sequence[bool]) -> float:
    return fmean(cases) if cases else 0.0
