"""From a message in to its reply out, with an instant model and no burst wait, beside a bare workflow.

    python -m benchmarks.fleet.latency [--database postgres]

The bare workflow has two no-op activities, and is timed from its start to its result on the same Temporal server. The
two take turns, so that both meet the same load. About a minute.
"""

import asyncio
import itertools
import sys
from statistics import median

from benchmarks.fleet.bare import PAUSE_SECONDS, bare_timer
from benchmarks.fleet.outside import PATIENCE_SECONDS
from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.scoring import Score, percentile

MOST_TIMES_BARE = 1.25
WARM_UP = 10


async def take_turns(rig, chat_ids, turns):
    bare, whole = [], []
    async with bare_timer(rig) as time_one:
        for chat_id in itertools.islice(itertools.cycle(chat_ids), WARM_UP + turns):
            bare.append(await time_one())
            whole.append(await asyncio.wait_for(asyncio.wrap_future(rig.chats.ask(chat_id)), PATIENCE_SECONDS))
            await asyncio.sleep(PAUSE_SECONDS)
    return bare[WARM_UP:], whole[WARM_UP:]


def main():
    parser = options(__doc__, traders=40)
    parser.add_argument("--turns", type=int, default=200)
    chosen, score = parser.parse_args(), Score()
    with running_rig(chosen, ATLAS_BURST_SECONDS="0") as rig:
        chat_ids = rig.add_traders(chosen.traders, in_hours(2))
        rig.start()
        rig.wait_until_idle()
        before = rig.use()
        bare, whole = asyncio.run(take_turns(rig, chat_ids, chosen.turns))
        cpu = rig.use().cpu_since(before)["Atlas"]
    score.show("bare workflow, median", 1000 * median(bare), "ms")
    score.show("message in to reply out, median", 1000 * median(whole), "ms")
    score.show("that over the bare workflow", median(whole) / median(bare), "x", most=MOST_TIMES_BARE)
    score.show("message in to reply out, p99", 1000 * percentile(whole, 0.99), "ms")
    score.show("CPU of Atlas's process for each turn", 1000 * cpu / (WARM_UP + chosen.turns), "ms")
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
