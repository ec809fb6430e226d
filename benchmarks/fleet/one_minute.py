"""One side of `against`: a minute of the rush's turns, whose CPU it prints as JSON.

It runs in either tree, with that tree's Python and rig, so it uses only what 0.1.0 has too.
"""

import json
import math
import random
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.fleet.rig import in_hours, options, running_rig
from benchmarks.fleet.scoring import seconds_of

try:
    from atlas.policy.day.rhythm import day_at, plan_day
except ImportError:  # 0.1.0
    from atlas.policy.rhythm import day_at, plan_day

MODEL_SECONDS, REPLY_WITHIN_SECONDS, WARM_UP = 3.0, 10, 4
MINUTE = timedelta(minutes=1)


def bring_mornings_to(rig, chat_ids, first):
    """Each trader's bell is moved by whole minutes, until their morning falls in the minute from `first`."""
    bell = (first + 30 * MINUTE).replace(second=0, microsecond=0)
    rig.set_bell(chat_ids, bell)
    for chat_id in chat_ids:
        with (tenant := rig.tenants[chat_id]).reading() as tx:
            morning = plan_day(tx.documents.profile, day_at(tx.documents.profile, bell), tenant.id).slots[0].due
        rig.set_bell([chat_id], bell - (morning - first) // MINUTE * MINUTE)


def live_through(rig, chat_ids, first):
    chance, answers = random.Random(1), []
    delays = {chat_id: chance.uniform(1, REPLY_WITHIN_SECONDS) for chat_id in chat_ids[::2]}

    def plan_reply(chat_id):
        if chat_id in delays:
            threading.Timer(delays[chat_id], lambda: answers.append(rig.chats.ask(chat_id))).start()

    rig.chats.on_opener = plan_reply
    give_up_at = first + 3 * MINUTE
    while len(answers) < len(delays) or not all(map(rig.chats.openers, chat_ids)):
        if datetime.now(UTC) > give_up_at:
            raise SystemExit("Some mornings never came.")
        time.sleep(0.5)
    answered(answers)


def answered(answers):
    if math.inf in seconds_of(answers):
        raise SystemExit(f"In {Path.cwd()}, some replies never came.")


def main():
    parser = options(__doc__, traders=None)
    parser.add_argument("--first", type=datetime.fromisoformat, required=True)
    chosen = parser.parse_args()
    with running_rig(chosen) as rig:
        early, chat_ids = rig.add_traders(WARM_UP), rig.add_traders(chosen.traders)
        rig.set_bell(early, in_hours(2))
        bring_mornings_to(rig, chat_ids, chosen.first)
        rig.start()
        rig.wait_until_idle()
        answered([rig.chats.ask(chat_id) for chat_id in early])
        if (seconds := (chosen.first - datetime.now(UTC)).total_seconds()) < 0:
            raise SystemExit(f"Setting up {Path.cwd()} took {-seconds:.0f} s too long. Give a longer --lead.")
        time.sleep(seconds)
        rig.model.seconds, calls, before = MODEL_SECONDS, rig.model.calls, rig.use()
        live_through(rig, chat_ids, chosen.first)
        turns, cpu = rig.model.calls - calls, rig.use().cpu_since(before)
    print(json.dumps({"turns": turns, "cpu": cpu}))


if __name__ == "__main__":
    sys.exit(main())
