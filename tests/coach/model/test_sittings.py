from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest

from atlas.coach.model.sittings import cache_for, sittings_of
from atlas.domain.messages import CoachMessage, Message, Voice
from atlas.services.model.messages import Cache

NOW = datetime(2026, 3, 5, 9, tzinfo=UTC)


def sitting(days_ago, pauses, flow="morning"):
    times = (NOW + timedelta(days=-days_ago, minutes=minutes) for minutes in accumulate(pauses, initial=0))
    return [Message(0, at, at.date(), CoachMessage(text="Well?", flow=flow, voice=Voice.MODEL)) for at in times]


@pytest.mark.parametrize(
    ("pauses", "flow", "cache"),
    [
        ([1, 2, 1], "morning", Cache.FIVE_MINUTES),
        ([12, 7, 2], "morning", Cache.ONE_HOUR),
        ([], "morning", None),
        ([12, 7, 2], "debrief", Cache.FIVE_MINUTES),
    ],
    ids=["quick", "slow", "never answers", "no such sitting yet"],
)
def test_the_lifetime_follows_their_pace(pauses, flow, cache):
    assert cache_for(*sittings_of([*sitting(2, pauses), *sitting(1, pauses)], NOW), flow) is cache


@pytest.mark.parametrize(("pauses", "cache"), [([12, 7], Cache.ONE_HOUR), ([], Cache.FIVE_MINUTES)])
def test_a_sitting_under_way_is_cached_and_judged_by_the_flow_that_began_it(pauses, cache):
    talk = [*sitting(1, pauses), *sitting(0, [])]
    assert cache_for(*sittings_of(talk, NOW + timedelta(minutes=9)), "after_loss") is cache
