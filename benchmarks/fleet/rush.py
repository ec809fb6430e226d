"""The opening bell: every trader's morning falls due in the same quarter of an hour, on real timers.

    python -m benchmarks.fleet.rush [--database postgres]

There are 10,000 traders on SQLite and 5,000 on PostgreSQL, and the encoder is on. The model takes 3 s. Half of the
traders reply once, at a random moment within five minutes, and the burst wait is the default 1.5 s. The idle fleet is
measured before the first morning, and memory all through. About 35 minutes.

A run of fewer `--minutes` ends in mid-rush. Its replies come sooner, so that two thirds of it are at the full rate.
"""

import heapq
import random
import sys
import time
from datetime import UTC, datetime, timedelta

from benchmarks.fleet.bare import show_bare
from benchmarks.fleet.outside import PATIENCE_SECONDS
from benchmarks.fleet.rig import options, running_rig
from benchmarks.fleet.scoring import Score, percentile, seconds_of

MODEL_SECONDS = 3.0
REPLY_WITHIN_SECONDS = 300
FIRST_MORNING_BEFORE_THE_BELL = timedelta(minutes=30)
SETTLE_SECONDS, IDLE_SECONDS = 10, 30
TRADERS = {"sqlite": 10_000, "postgres": 5000}
# Traders stored and their workflows started. The bell allows for this pace: a slower machine needs `--starts`.
STARTS_A_SECOND = {"sqlite": 15, "postgres": 11}
MOST_LATE, MOST_OVER_THE_MODEL, MOST_MIB, MOST_IDLE_PERCENT, MOST_STOP = 5, 2, 2304, 3, 5


def bell_for(traders, starts_a_second):
    """A bell is on a whole minute, so up to one is added."""
    lead = timedelta(seconds=traders / starts_a_second + SETTLE_SECONDS + IDLE_SECONDS + 70)
    return (datetime.now(UTC) + lead + FIRST_MORNING_BEFORE_THE_BELL).replace(second=0, microsecond=0)


def measure_idle(rig, score, until):
    time.sleep(SETTLE_SECONDS)
    if (left := until - time.monotonic()) < IDLE_SECONDS / 3:
        raise SystemExit(f"The workflows started too late for the bell, with {left:.0f} s left. Give a lower --starts.")
    before = rig.use()
    time.sleep(until - before.at - 1)
    after = rig.use()
    percent = 100 / (after.at - before.at)
    score.show_parts("idle, of one core", after.cpu_since(before), "%", times=percent, most=MOST_IDLE_PERCENT)
    score.show("idle, model calls", rig.model.calls, most=0)
    score.show_parts("idle, memory", after.memory, "MiB")


def live_through(rig, due, minutes):
    """Gives the answers to the replies, and the use of the machine when memory was highest."""
    chance, waiting, answers = random.Random(1), [], []
    within = min(REPLY_WITHIN_SECONDS, 60 * minutes / 3)
    delays = {chat: chance.uniform(1, within) for chat in chance.sample(sorted(due), len(due) // 2)}

    def plan_reply(chat_id):
        if chat_id in delays:
            heapq.heappush(waiting, (time.monotonic() + delays.pop(chat_id), chat_id))

    rig.chats.on_opener = plan_reply
    peak = latest = rig.use()
    last_due, is_whole = max(due.values()), len(due) == len(rig.tenants)
    while (now := time.monotonic()) < last_due + 2 * MOST_LATE or (is_whole and waiting):
        while waiting and waiting[0][0] <= now:
            answers.append(rig.chats.ask(heapq.heappop(waiting)[1]))
        if now > latest.at + 5:
            latest = rig.use()
            peak = max(peak, latest, key=lambda use: sum(use.memory.values()))
        time.sleep(0.01)
    while not all(map(rig.chats.openers, due)) and time.monotonic() < last_due + PATIENCE_SECONDS:
        time.sleep(1)
    return seconds_of(answers), peak


def main():
    parser = options(__doc__, traders=None, encoder=True)
    parser.add_argument("--starts", type=float, help="traders to store and start in a second, to allow time for")
    parser.add_argument("--minutes", type=float, default=15, help="of the quarter of an hour to stay for")
    chosen, score = parser.parse_args(), Score()
    traders = chosen.traders or TRADERS[chosen.database]
    with running_rig(chosen) as rig:
        began = time.monotonic()
        rig.add_traders(traders, bell_for(traders, chosen.starts or STARTS_A_SECOND[chosen.database]))
        stored = time.monotonic()
        score.show(f"storing {traders:,} traders", stored - began, "s")
        rig.start()
        rig.wait_until_idle()
        score.show("starting their workflows", time.monotonic() - stored, "s")
        show_bare(rig, score)
        due = rig.wake_ups()
        first = min(due.values())
        due = {chat_id: at for chat_id, at in due.items() if at <= first + 60 * chosen.minutes}
        rig.model.seconds = MODEL_SECONDS
        measure_idle(rig, score, first)

        before = rig.use()
        replies, peak = live_through(rig, due, chosen.minutes)
        cpu, turns = rig.use().cpu_since(before), rig.model.calls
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
        score.show("morning after its due time, worst", percentile(late, 1), "s")
        score.show("calls over Telegram's limits", rig.chats.violations, most=0)
        over = [seconds - MODEL_SECONDS for seconds in replies]
        score.show("replies", len(over))
        score.show("reply over the model's time, median", percentile(over, 0.5), "s")
        score.show("reply over the model's time, p99", percentile(over, 0.99), "s", most=MOST_OVER_THE_MODEL)
        score.show("reply over the model's time, worst", percentile(over, 1), "s")
        score.show_parts("CPU for each turn", cpu, "ms", times=1000 / turns)
        score.show_parts("memory at its highest", peak.memory, "MiB", most=MOST_MIB)
        stopping = time.monotonic()
        rig.atlas.stop()
        score.show("a stop, in mid-rush unless the run was whole", time.monotonic() - stopping, "s", most=MOST_STOP)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
