"""Whether replies go before scheduled messages when there is more to do than Atlas or Telegram can take.

    python -m benchmarks.fleet.backlog [--database postgres]

Atlas starts with a morning overdue for each of the traders, as after an outage. A hundred others write while it
catches up. The model takes 3 s, and the burst wait is the default 1.5 s. About two minutes.
"""

import random
import sys
import time
from datetime import timedelta

from benchmarks.fleet.bare import show_bare
from benchmarks.fleet.outside import PATIENCE_SECONDS
from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.rush import MODEL_SECONDS
from benchmarks.fleet.scoring import Score, ask_at_random, percentile

WRITERS, WRITERS_A_SECOND = 100, 3
MOST_OVER_THE_MODEL = 3


def main():
    chosen, score = options(__doc__, traders=1000).parse_args(), Score()
    with running_rig(chosen) as rig:
        rig.model.seconds = MODEL_SECONDS
        writers = rig.add_traders(WRITERS, in_hours(2))
        rig.start()
        rig.wait_until_idle()
        show_bare(rig, score)
        rig.atlas.stop()
        overdue = rig.add_traders(chosen.traders, in_hours(0) + timedelta(minutes=10))
        rig.start()
        started = time.monotonic()
        while not any(map(rig.chats.openers, overdue)) and time.monotonic() < started + PATIENCE_SECONDS:
            time.sleep(0.1)

        replies = ask_at_random(rig.chats, writers, WRITERS_A_SECOND, random.Random(1))
        behind = sum(not rig.chats.openers(chat_id) for chat_id in overdue)
        rig.wait_until_idle()
        openers = [rig.chats.openers(chat_id) for chat_id in overdue]
        waits = [sent[0].at - started for sent in openers if sent]
        score.show("mornings missing or repeated", sum(len(sent) != 1 for sent in openers), most=0)
        score.show("model calls made twice", rig.model.calls - len(overdue) - len(writers), most=0)
        score.show("mornings still waiting after the last reply", behind)
        score.show("catching up, mornings a second", len(waits) / max(waits))
        score.show("calls over Telegram's limits", rig.chats.violations, most=0)
    over = [seconds - MODEL_SECONDS for seconds in replies]
    score.show("a morning's wait, median", percentile(waits, 0.5), "s")
    score.show("reply over the model's time, median", percentile(over, 0.5), "s")
    score.show("reply over the model's time, p99", percentile(over, 0.99), "s", most=MOST_OVER_THE_MODEL)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
