"""The opening bell: every trader's morning falls due in the same quarter of an hour, on real timers.

    python -m benchmarks.fleet.rush [--database postgres]

The model takes 3 s. Half of the traders reply once, at a random moment within five minutes, and the burst wait is the
default 1.5 s. The idle fleet is measured before the first morning, and memory all through. About 27 minutes.
"""

import heapq
import random
import sys
import time
from datetime import UTC, datetime, timedelta

from benchmarks.fleet.outside import PATIENCE_SECONDS
from benchmarks.fleet.rig import options, running_rig
from benchmarks.fleet.scoring import Score, percentile, seconds_of

MODEL_SECONDS = 3.0
REPLY_WITHIN_SECONDS = 300
FIRST_MORNING_BEFORE_THE_BELL = timedelta(minutes=30)
SETTLE_SECONDS, IDLE_SECONDS = 15, 60
# What the bell's time allows for: a machine that starts workflows more slowly needs `--starts`.
STARTS_A_SECOND = 25
MOST_LATE, MOST_OVER_THE_MODEL, MOST_MIB, MOST_IDLE_PERCENT = 5, 2, 1536, 10


def bell_for(traders, starts_a_second):
    lead = timedelta(seconds=traders / starts_a_second + SETTLE_SECONDS + IDLE_SECONDS + 60)
    return (datetime.now(UTC) + lead + FIRST_MORNING_BEFORE_THE_BELL).replace(second=0, microsecond=0)


def measure_idle(rig, score, until):
    time.sleep(SETTLE_SECONDS)
    if time.monotonic() + IDLE_SECONDS > until:
        raise SystemExit("The workflows started too late for the bell. Give a lower --starts.")
    before = rig.use()
    time.sleep(until - before.at - 1)
    after = rig.use()
    percent = 100 / (after.at - before.at)
    score.show_parts("idle, of one core", after.cpu_since(before), "%", times=percent, most=MOST_IDLE_PERCENT)
    score.show("idle, model calls", rig.model.calls, most=0)
    score.show_parts("idle, memory", after.memory, "MiB")


def live_through(rig, due):
    """Gives the answers to the replies, and the use of the machine when memory was highest."""
    chance, waiting, answers = random.Random(1), [], []
    delays = {chat: chance.uniform(1, REPLY_WITHIN_SECONDS) for chat in chance.sample(sorted(due), len(due) // 2)}

    def plan_reply(chat_id):
        if chat_id in delays:
            heapq.heappush(waiting, (time.monotonic() + delays.pop(chat_id), chat_id))

    rig.chats.on_opener = plan_reply
    peak = latest = rig.use()
    last_due = max(due.values())
    while (now := time.monotonic()) < last_due + (PATIENCE_SECONDS if delays else 2 * MOST_LATE) or waiting:
        while waiting and waiting[0][0] <= now:
            answers.append(rig.chats.ask(heapq.heappop(waiting)[1]))
        if now > latest.at + 5:
            latest = rig.use()
            peak = max(peak, latest, key=lambda use: sum(use.memory.values()))
        time.sleep(0.01)
    return seconds_of(answers), peak


def main():
    parser = options(__doc__, traders=5000)
    parser.add_argument("--starts", type=float, default=STARTS_A_SECOND, help="workflows a second, to allow time for")
    parser.add_argument("--minutes", type=float, default=15, help="of the quarter of an hour to stay for")
    chosen, score = parser.parse_args(), Score()
    with running_rig(chosen) as rig:
        chat_ids = rig.add_traders(chosen.traders)
        # Before the bell is set, so that it takes none of the time allowed for starting.
        started = time.monotonic()
        rig.platform.backups.take_if_due()
        score.show("the daily backup", time.monotonic() - started, "s")
        rig.set_bell(chat_ids, bell_for(chosen.traders, chosen.starts))
        started = time.monotonic()
        rig.start()
        rig.wait_until_idle()
        score.show(f"starting {chosen.traders:,} workflows", time.monotonic() - started, "s")
        due = rig.wake_ups()
        first = min(due.values())
        due = {chat_id: at for chat_id, at in due.items() if at <= first + 60 * chosen.minutes}
        rig.model.seconds = MODEL_SECONDS
        measure_idle(rig, score, first)

        before = rig.use()
        replies, peak = live_through(rig, due)
        openers = {chat_id: rig.chats.openers(chat_id) for chat_id in due}
        late = [sent[0].at - due[chat_id] for chat_id, sent in openers.items() if sent]
        score.show("mornings due", len(due))
        score.show(
            "mornings missing, repeated or early",
            sum(len(sent) != 1 for sent in openers.values()) + sum(seconds < 0 for seconds in late),
            most=0,
        )
        score.show("morning after its due time, median", percentile(late, 0.5), "s")
        score.show("morning after its due time, p99", percentile(late, 0.99), "s", most=MOST_LATE)
        score.show("morning after its due time, worst", max(late), "s")
        score.show("calls over Telegram's limits", rig.chats.violations, most=0)
        over = [seconds - MODEL_SECONDS for seconds in replies]
        score.show("replies", len(over))
        score.show("reply over the model's time, median", percentile(over, 0.5), "s")
        score.show("reply over the model's time, p99", percentile(over, 0.99), "s", most=MOST_OVER_THE_MODEL)
        score.show("reply over the model's time, worst", max(over), "s")
        score.show_parts("CPU for each turn", rig.use().cpu_since(before), "ms", times=1000 / rig.model.calls)
        score.show_parts("memory at its highest", peak.memory, "MiB", most=MOST_MIB)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
