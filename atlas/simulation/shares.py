"""Plays a cast on several cores. No trader can affect another, so each share has a process and a home of its own."""

import asyncio
import os
import pickle
import random
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from atlas.domain.errors import AtlasError
from atlas.logs import configure_logs
from atlas.runtime.process.collector import collect_seldom
from atlas.services.temporal.program import install_temporal, installed_temporal
from atlas.settings import Settings
from atlas.simulation.model.stand_in import StandIn
from atlas.simulation.outcome import TraderOutcome, outcome_of
from atlas.simulation.simulation import settings_apart, simulated
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.player import FLOOD

# Each takes about 400 MB with its Temporal, and a container may see more cores than it is allowed.
MOST_PROCESSES = 4
# A process takes about as long to start as a third of these take to play.
LEAST_TRADER_DAYS = 30
_LINES_A_DAY = 8
_SHARE, _RESULT = "share.pickle", "result.pickle"

OnProgress = Callable[[datetime], None]


@dataclass(frozen=True)
class Share:
    cast: Sequence[MadeUpTrader]
    start: datetime
    end: datetime
    scripted: bool
    model_of: Settings | None = None

    async def play(self, folder: Path, on_progress: OnProgress) -> list[TraderOutcome]:
        settings, stand_in = settings_apart(folder / "home", self.model_of), StandIn() if self.scripted else None
        # So that a seed always gives the same run. The home and its Temporal are new, so no id is taken.
        cast = [replace(each, tenant_id=f"t{random.Random(each.seed).randbytes(6).hex()}") for each in self.cast]
        async with simulated(settings, cast, self.start, stand_in) as simulation:
            await simulation.play_until(self.end, on_progress)
            return [outcome_of(simulation.members[trader.name]) for trader in self.cast]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def divide(whole: Share, cores: int) -> list[Share]:
    """Into shares with about as much to say. With a real model the wait is for it, and its key stays in one process."""
    worthwhile = len(whole.cast) * (whole.end - whole.start).days // LEAST_TRADER_DAYS
    count = min(cores, len(whole.cast), worthwhile, MOST_PROCESSES)
    if count < 2 or whole.model_of:
        return [whole]
    lines = partial(_lines_expected, end=whole.end)
    casts: list[list[MadeUpTrader]] = [[] for _ in range(count)]
    for trader in sorted(whole.cast, key=lines, reverse=True):
        min(casts, key=lambda cast: sum(map(lines, cast))).append(trader)
    return [Share(cast, whole.start, whole.end, whole.scripted) for cast in casts]


async def play_in_shares(whole: Share, cores: int, folder: Path, on_progress: OnProgress) -> list[TraderOutcome]:
    """The outcomes are in the cast's order, and the same on any number of cores."""
    shares = divide(whole, cores)
    lived = [timedelta(0)] * len(shares)

    def note(number: int, now: datetime) -> None:
        lived[number] = (now - whole.start) * len(shares[number].cast)
        on_progress(whole.start + sum(lived, timedelta(0)) / len(whole.cast))

    # Or each process would download it.
    if not installed_temporal():
        await install_temporal()
    try:
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task((_play_apart if at else Share.play)(share, folder / str(at), partial(note, at)))
                for at, share in enumerate(shares)
            ]
    except* (AtlasError, OSError) as errors:
        raise errors.exceptions[0] from None
    by_name = {outcome.trader.name: outcome for task in playing for outcome in task.result()}
    return [by_name[trader.name] for trader in whole.cast]


def _lines_expected(trader: MadeUpTrader, end: datetime) -> int:
    days = (end - trader.joins_at).days + 1 - sum(day < end.date() for day in trader.away)
    floods = trader.floods_on is not None and trader.floods_on < end.date()
    return max(days, 1) * _LINES_A_DAY + floods * len(FLOOD)


async def _play_apart(share: Share, folder: Path, on_progress: OnProgress) -> list[TraderOutcome]:
    """The process prints each time that it reaches, and stops when its input closes, as it does if this one dies."""
    folder.mkdir(mode=0o700)  # noqa: ASYNC240
    (folder / _SHARE).write_bytes(pickle.dumps(share))
    # A group apart keeps Ctrl-C from it, so that it is stopped once and in one way.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, folder, stdin=PIPE, stdout=PIPE, process_group=0
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        async for line in process.stdout:
            on_progress(datetime.fromisoformat(line.decode().strip()))
    finally:
        process.stdin.close()
        await process.communicate()
    if process.returncode:
        raise AtlasError(f"A process of the simulation ended with status {process.returncode}.")
    result: list[TraderOutcome] | str = pickle.loads((folder / _RESULT).read_bytes())
    if isinstance(result, str):
        raise AtlasError(result)
    return result


async def _play_for_the_parent(folder: Path) -> None:
    def report(now: datetime) -> None:
        with suppress(BrokenPipeError):
            os.write(sys.stdout.fileno(), f"{now.isoformat()}\n".encode())

    def stop() -> None:
        loop.remove_reader(sys.stdin)
        playing.cancel()

    share: Share = pickle.loads((folder / _SHARE).read_bytes())
    loop, playing = asyncio.get_running_loop(), asyncio.create_task(share.play(folder, report))
    loop.add_reader(sys.stdin, stop)
    try:
        result: list[TraderOutcome] | str = await playing
    except AtlasError as error:
        result = str(error)
    (folder / _RESULT).write_bytes(pickle.dumps(result))


if __name__ == "__main__":
    configure_logs("error")
    collect_seldom()
    with suppress(asyncio.CancelledError):
        asyncio.run(_play_for_the_parent(Path(sys.argv[1])))
