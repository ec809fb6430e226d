"""What each trader costs in a fleet of 500, and in one of 5,000.

    python -m benchmarks.fleet.growth [--database postgres]

At each size: the CPU to start the workflows, an idle minute, then a message from each of 300 traders, five a
second, with an instant model and no burst wait. 12 to 23 minutes.
"""

import random
import sys
import time

from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.rush import IDLE_SECONDS, SETTLE_SECONDS
from benchmarks.fleet.scoring import Score, ask_at_random, percentile

TURNS, TURNS_A_SECOND = 300, 5
MOST_GROWTH = 1.2


def costs_at(rig, size, chance):
    added = rig.add_traders(size, in_hours(2))
    rig.start()
    before = rig.use()
    rig.wait_until_idle()
    time.sleep(SETTLE_SECONDS)
    started = rig.use()
    time.sleep(IDLE_SECONDS)
    idle = rig.use()
    seconds = ask_at_random(rig.chats, chance.sample(added, TURNS), TURNS_A_SECOND, chance)
    busy = rig.use()
    return {
        "CPU to start a workflow, ms": 1000 * sum(started.cpu_since(before).values()) / len(added),
        "idle CPU for each trader, ms a minute": 1000 * sum(idle.cpu_since(started).values()) / size,
        "CPU for each turn, ms": 1000 * sum(busy.cpu_since(idle).values()) / TURNS,
        "a reply's median, ms": 1000 * percentile(seconds, 0.5),
        "memory for each trader, KiB": 1024 * sum(busy.memory.values()) / size,
        "disk for each trader, KiB": rig.bytes_stored() / 1024 / size,
    }


def main():
    chosen, score, chance = options(__doc__, traders=5000).parse_args(), Score(), random.Random(1)
    costs = []
    for size in (chosen.traders // 10, chosen.traders):
        with running_rig(chosen, ATLAS_BURST_SECONDS="0") as rig:
            costs.append(costs_at(rig, size, chance))
    small, large = costs
    for cost in small:
        score.show(cost, large[cost] / small[cost], "x", most=MOST_GROWTH, note=f"{small[cost]:.1f}, {large[cost]:.1f}")
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
