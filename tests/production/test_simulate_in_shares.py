"""A simulation in several processes, each with its own Temporal."""

import asyncio
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from atlas.simulation import shares
from atlas.simulation.shares import Share, play_in_shares
from atlas.simulation.traders.cast import cast_of

START = datetime(2026, 3, 8, 15, tzinfo=UTC)


def story(outcome):
    said = [(message.at, message.role, message.body.text) for message in outcome.messages]
    return outcome.trader.name, said, outcome.wake_ups, outcome.turns, outcome.charges, outcome.user_md


async def test_two_processes_give_what_one_gives(tmp_path, temporal_program, monkeypatch):
    monkeypatch.setattr(shares, "LEAST_TRADER_DAYS", 1)
    whole, stories = Share(cast_of(3, 1, START), START, START + timedelta(days=2), scripted=True), {}
    for cores in (1, 2):
        (folder := tmp_path / f"on-{cores}").mkdir()
        reached = []
        stories[cores] = [story(outcome) for outcome in await play_in_shares(whole, cores, folder, reached.append)]
        assert len(list(folder.iterdir())) == cores
        assert reached[-1] == whole.end

    assert stories[1] == stories[2]


async def test_a_stop_leaves_no_process_behind(tmp_path, temporal_program):
    whole, begun = Share(cast_of(2, 1, START), START, START + timedelta(days=700), scripted=True), asyncio.Event()
    before = set(psutil.Process().children(recursive=True))

    def note(_):
        if (tmp_path / "1" / "home" / "temporal").exists():
            begun.set()

    playing = asyncio.create_task(play_in_shares(whole, 2, tmp_path, note))
    await asyncio.wait_for(begun.wait(), 90)
    started = set(psutil.Process().children(recursive=True)) - before
    playing.cancel()
    with pytest.raises(asyncio.CancelledError):
        await playing

    assert started
    assert [process for process in started if process.is_running()] == []
