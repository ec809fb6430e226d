"""What one flooding trader does to the others, with an instant model and no burst wait.

    python -m benchmarks.fleet.flood [--database postgres]

The others write four messages a second between them. Quiet spells and floods alternate, so that both meet the same
load, and each flood has a new trader with a whole day's budget. About four minutes.
"""

import itertools
import random
import sys
import threading
import time
from contextlib import contextmanager

from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.scoring import Score, ask_at_random, percentile

OTHERS_A_SECOND, MESSAGES_A_SPELL, SPELLS = 4, 100, 4
MOST_SLOWDOWN = 2


@contextmanager
def flooding(chats, chat_id, a_second):
    over = threading.Event()

    def write():
        while not over.wait(1 / a_second):
            chats.chatter(chat_id)

    thread = threading.Thread(target=write)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def main():
    parser = options(__doc__, traders=200)
    parser.add_argument("--rate", type=float, default=30, help="the flood's messages a second")
    chosen, score, chance = parser.parse_args(), Score(), random.Random(1)
    quiet, flooded = [], []
    with running_rig(chosen, ATLAS_BURST_SECONDS="0") as rig:
        others, flooders = rig.add_traders(chosen.traders), rig.add_traders(SPELLS)
        rig.set_bell([*others, *flooders], in_hours(2))
        rig.start()
        rig.wait_until_idle()
        ask_at_random(rig.chats, others, 3 * OTHERS_A_SECOND, chance)
        writers = itertools.cycle(others)

        def spell():
            return ask_at_random(rig.chats, itertools.islice(writers, MESSAGES_A_SPELL), OTHERS_A_SECOND, chance)

        for flooder in flooders:
            quiet += spell()
            with flooding(rig.chats, flooder, chosen.rate):
                flooded += spell()
            ended = time.monotonic()
            rig.wait_until_idle()
            score.show("the flooder's answers ran on for", time.monotonic() - ended, "s")
        score.show("calls over Telegram's limits", rig.chats.violations, most=0)
    for name, seconds in (("quiet", quiet), ("flood", flooded)):
        score.show(f"the others' median, {name}", 1000 * percentile(seconds, 0.5), "ms")
        score.show(f"the others' p99, {name}", 1000 * percentile(seconds, 0.99), "ms")
    score.show("p99, flood over quiet", percentile(flooded, 0.99) / percentile(quiet, 0.99), most=MOST_SLOWDOWN)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
