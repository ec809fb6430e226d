"""How long `atlas up` takes to be ready after its first start, and to stop in the middle of a rush.

    python -m benchmarks.fleet.restart [--database postgres] [--traders 10000]

Ready is from the command to the first 200 of `/readyz`, the median of three. For the stop, every workflow is in the
worker's memory, and traders write 15 times a second to a model that takes 3 s. Atlas then starts again, and each
message must get one reply. Under a minute, and a minute more for each 3,000 traders.
"""

import random
import sys
import time
from statistics import median

from benchmarks.fleet.bare import show_bare
from benchmarks.fleet.outside import REPLY
from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.rush import MODEL_SECONDS, MOST_STOP
from benchmarks.fleet.scoring import Score, seconds_of

STARTS, WRITERS, WRITERS_A_SECOND = 3, 100, 15
MOST_READY = 3


def timed(work):
    started = time.monotonic()
    work()
    return time.monotonic() - started


def main():
    chosen, score = options(__doc__, traders=1000, encoder=True).parse_args(), Score()
    with running_rig(chosen) as rig:
        chat_ids = rig.add_traders(chosen.traders, in_hours(2))
        rig.start()
        rig.wait_until_idle()
        show_bare(rig, score)

        rig.model.seconds, answers = MODEL_SECONDS, []
        writers = random.Random(1).sample(chat_ids, min(WRITERS, len(chat_ids)))
        for chat_id in writers:
            answers.append(rig.chats.ask(chat_id))
            time.sleep(1 / WRITERS_A_SECOND)
        score.show("turns under way at the stop", sum(not answer.done() for answer in answers))
        score.show("a stop under load", timed(rig.atlas.stop), "s", most=MOST_STOP)
        rig.start()
        score.show("the last reply after the next start", timed(lambda: seconds_of(answers)), "s")
        rig.wait_until_idle()
        replies = [sum(sent.text.startswith(REPLY) for sent in rig.chats.sent(chat_id)) for chat_id in writers]
        score.show("replies missing or repeated", sum(count != 1 for count in replies), most=0)

        ready = []
        for _ in range(STARTS):
            rig.atlas.stop()
            ready.append(timed(rig.atlas.up))
        score.show("ready to chat, median", median(ready), "s", most=MOST_READY)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
