"""One soak: start Atlas and the load, strike, wait for it to catch up, and gather the evidence."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from tests.soak.checker import STATE_FOR, answer_to, kind_of, with_records
from tests.soak.clerk import CommandFailed
from tests.soak.deployments import START_SECONDS
from tests.soak.evidence import Evidence, Kind, ModelCall, WakeUp
from tests.soak.faults import Faults, Missed
from tests.soak.traders import Load, Payer, Scalper, Sleeper, Writer

RECOVERY_SECONDS = 300
MOST_SECONDS_A_FAULT = 15
MOST_AT_ONCE = 12
# Faults that struck an Atlas which was still down from the last ones would test little.
MOST_BETWEEN_REPLIES, LONGEST_LULL_SECONDS = 8, 60
METRICS_EVERY_SECONDS = 15
# To everyone, in a run of any length.
BROADCASTS = 4


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: int
    kinds: tuple[str, ...] | None = None
    """In this order, in place of the seed's choice."""
    overlapping: bool = True
    """If not, each fault waits until Atlas has got over the last, so no reply meets two."""
    gap_seconds: float = 1.3
    longest_seconds: float = 4.0
    talkers: int = 8
    think_seconds: float = 4.0
    sleepers: int = 4
    payers: int = 2
    spenders: int = 2
    crises: int = 4
    reminded: int = 2
    scalpers: int = 1

    @property
    def seconds(self):
        """The least that the faults can take."""
        return self.faults * self.gap_seconds


@dataclass(frozen=True)
class Outcome:
    evidence: Evidence
    struck: Counter
    missed: Counter
    left_out: list[str]
    webhook_statuses: Counter
    failed_starts: int
    fault_seconds: float
    recovery_seconds: float


def soak(deployment, plan, tell=lambda line: None):
    with deployment, Load(deployment, plan.seed) as load:
        last_due = _populate(load, plan)
        faults, metrics = Faults(deployment, load, plan.longest_seconds), set()
        began = time.monotonic()
        struck, missed = _strike(load, faults, plan, metrics, tell)
        load.calm.set()
        calm_at = time.monotonic()
        behind = _recover(load, calm_at + RECOVERY_SECONDS)
        recovery = time.monotonic() - calm_at
        if not behind:
            time.sleep(max(0, (last_due - datetime.now(UTC)).total_seconds()))
            behind = _wait_for(partial(_unprompted_behind, load), time.monotonic() + RECOVERY_SECONDS / 3)
        _scrape(deployment, metrics)
        evidence = _gather(load, behind, metrics)
        starts = sum(each.failed_starts for each in deployment.atlas)
        return Outcome(evidence, struck, missed, faults.left_out, load.statuses, starts, calm_at - began, recovery)


def schedule(deck, plan):
    """(seconds to wait, kind) for ever. Kinds are dealt from shuffled decks, so a run of any length is varied."""
    chance = random.Random(plan.seed)
    while True:
        for kind in [kind for kind in plan.kinds if kind in deck] if plan.kinds else chance.sample(deck, len(deck)):
            yield min(chance.expovariate(1 / plan.gap_seconds), 3 * plan.gap_seconds), kind


def _populate(load, plan):
    """Gives the time by which every touchpoint is due."""
    chance, lives = random.Random(plan.seed), []

    def relayed(first, life):
        lives.append((first, lambda: life(first) or load.relay(type(first), life)))

    for _ in range(plan.spenders):
        (spender := load.add(Writer)).join()
        load.start(spender, spender.run_up_a_bill)
        relayed(spender, lambda trader: trader.spend(plan.think_seconds))
    for count, life in ((plan.talkers, Writer.talk), (plan.reminded, Writer.set_reminders)):
        for _ in range(count):
            (writer := load.add(Writer)).join()
            relayed(writer, partial(life, gap_seconds=plan.think_seconds))
    for _ in range(plan.scalpers):
        relayed(load.add(Scalper), lambda trader: trader.trade(2 * plan.think_seconds))
    for _ in range(plan.crises):
        (writer := load.add(Writer)).may_be_left_out = True
        writer.join()
        lives.append((writer, partial(writer.despair, chance.uniform(0, plan.seconds))))
    for number in range(plan.payers):
        (payer := load.add(Payer)).may_be_left_out = bool(number % 2)
        payer.subscribe()
        cancels = chance.uniform(0, plan.seconds) if payer.may_be_left_out else None
        lives.append((payer, partial(payer.pay, max(plan.seconds / 10, 5), cancels)))
    lives.append(("the operator", partial(_broadcast, load, max(plan.seconds / BROADCASTS, 30))))
    assert not _wait_for(load.busy, time.monotonic() + START_SECONDS), "Atlas does not answer even without faults"
    now = datetime.now(UTC)
    # Times in a profile are whole minutes.
    minutes = [
        now.replace(second=0, microsecond=0) + timedelta(minutes=n + 1) for n in range(int(plan.seconds // 60) or 1)
    ]
    for number in range(plan.sleepers):
        sleeper = load.add(Sleeper)
        sleeper.expect_morning(minutes[-1]) if number % 2 else sleeper.expect_debrief(chance.choice(minutes))
    for trader, life in lives:
        load.start(trader, life)
    return minutes[-1] if plan.sleepers else now


def _broadcast(load, gap_seconds):
    for _ in range(BROADCASTS):
        load.announce()
        if load.calm.wait(gap_seconds):
            return


def _strike(load, faults, plan, metrics, tell):
    """A fault that found nothing to strike is made up for, while there is time."""
    deployment, began, scraped, striking = load.deployment, time.monotonic(), 0, []
    deadline = began + START_SECONDS + plan.faults * (MOST_SECONDS_A_FAULT + plan.gap_seconds)

    def note(number, words):
        tell(f"{datetime.now(UTC):%H:%M:%S} {time.monotonic() - began:5.0f} s {number + 1:4}  {words}")

    def is_crowded():
        return deployment.roles_down() or sum(not fault.done() for _, fault in striking) >= MOST_AT_ONCE

    def is_stalled():
        replies = (each.at for trader in load.traders if trader.chat.written for each in _replies(trader)[-1:])
        return len(dealt_at) >= MOST_BETWEEN_REPLIES and max(replies, default=0) < dealt_at[-MOST_BETWEEN_REPLIES]

    def strike(number, kind):
        try:
            faults.kinds[kind](random.Random(f"{plan.seed}/fault/{number}"))
        except Missed:
            note(number, f"{kind}: found nothing to strike")
            return False
        return True

    dealt, dealt_at = schedule(faults.deck, plan), []
    with ExitStack() as stack:
        # After Ctrl-C, faults that are under way end with the deployment.
        stack.callback((pool := ThreadPoolExecutor(64)).shutdown, wait=False)
        while time.monotonic() < deadline:
            if sum(not fault.done() or fault.result() for _, fault in striking) < plan.faults:
                wait, kind = next(dealt)
                _wait_for(is_stalled, time.monotonic() + LONGEST_LULL_SECONDS, 0.25)
                _wait_for(is_crowded, deadline, 0.1)
                time.sleep(wait)
                note(len(striking), kind)
                dealt_at.append(time.monotonic())
                striking.append((kind, fault := pool.submit(strike, len(striking), kind)))
                if not plan.overlapping:
                    fault.result()
                    _wait_for(partial(_unanswered, load, time.monotonic()), deadline, 0.1)
            elif all(fault.done() for _, fault in striking):
                break
            else:
                time.sleep(0.1)
            if time.monotonic() - scraped > METRICS_EVERY_SECONDS:
                scraped = time.monotonic()
                pool.submit(_scrape, deployment, metrics)
    return (Counter(kind for kind, fault in striking if fault.result() is hit) for hit in (True, False))


def _replies(trader):
    return [each for each in trader.received() if kind_of(each.text) in (Kind.MODEL, Kind.BASIC)]


def _unanswered(load, before):
    written = ((trader, each) for trader in load.traders for each in trader.chat.written if each.at < before)
    return [each for trader, each in written if answer_to(each, trader.received()) is None]


def _scrape(deployment, metrics):
    for each in deployment.atlas:
        if each.serving and (page := each.get("/metrics", 2)):
            metrics.update(line.rpartition(" ")[0] for line in page.text.splitlines())


def _recover(load, deadline):
    """What is still behind at the deadline. Last of all, a new message must get the model's own answer."""
    deployment = load.deployment

    def waiting():
        return [f"{who}, or whoever took their place, is still waiting" for who in load.busy()]

    def unready():
        return [f"{each.name} is not ready" for each in deployment.atlas if not each.is_ready()]

    if behind := _wait_for(lambda: waiting() or unready() or _subscriptions_behind(load), deadline):
        return behind
    (probe := load.add(Writer)).join()
    load.start(probe, probe.ask_for_the_model)
    return _wait_for(waiting, deadline)


def _subscriptions_behind(load):
    try:
        states = {each["id"]: each["state"] for each in load.deployment.clerk.run("tenant", "list")}
    except CommandFailed as failure:
        return [str(failure)]
    payers = (trader for trader in load.traders if trader.chat.stripe_statuses)
    behind = (payer for payer in payers if states[payer.tenant_id] != STATE_FOR[payer.chat.stripe_statuses[-1]])
    return [f"trader {payer.number}'s subscription is out of date" for payer in behind]


def _unprompted_behind(load):
    """What Atlas has yet to decide or to send."""
    behind = []
    for trader in load.traders:
        if _is_undecided(trader.chat):
            _ask_why(trader)
            behind += [f"{trader} is owed a message"] * _is_undecided(trader.chat)
    load.follow_announcements()
    unsent = (each for each in load.announcements.values() if each.outcomes.keys() & {"waiting", "sending"})
    return [*behind, *(f"announcement {each.mark} is still going out" for each in unsent)]


def _is_undecided(chat):
    return any(record is None or record.reason == "queued" for _, record in with_records(chat))


def _ask_why(trader):
    ahead = time.time() - time.monotonic()
    trader.chat.wake_ups = [
        WakeUp(each["touchpoint"], datetime.fromisoformat(each["at"]).timestamp() - ahead, each["sent"], each["reason"])
        for each in trader.load.deployment.clerk.run("tenant", "why", trader.tenant_id)
    ]


def _wait_for(behind, deadline, pause=0.5):
    while (still := behind()) and time.monotonic() < deadline:
        time.sleep(pause)
    return still


def _gather(load, behind, metrics):
    deployment = load.deployment
    states = {each["id"]: each["state"] for each in deployment.clerk.run("tenant", "list")}
    _unprompted_behind(load)
    for trader in load.traders:
        chat, folder = trader.chat, deployment.folder / f"export-{trader.number}"
        deployment.clerk.run("tenant", "export", trader.tenant_id, folder)
        chat.exported = [each["text"] for each in _rows(folder, "conversation.jsonl") if each["role"] == "trader"]
        chat.exported_fills = [each["fill"]["id"] for each in _rows(folder, "fills.jsonl")]
        chat.state, chat.received, chat.sends = states[trader.tenant_id], trader.received(), trader.sends()
    calls = [*deployment.anthropic.requests, *deployment.anthropic.janitor_requests]
    return Evidence(
        chats=[trader.chat for trader in load.traders],
        model_calls=[ModelCall(json.dumps(asked.body), asked.usage) for asked in calls],
        public=deployment.public_files() | {"metrics": "\n".join(metrics).encode()},
        announcements=list(load.announcements.values()),
        blows=deployment.blows,
        exits=[line for each in deployment.atlas for line in each.exits],
        still_behind=behind,
    )


def _rows(export, name):
    return [json.loads(line) for file in export.rglob(name) for line in file.read_text().splitlines()]
