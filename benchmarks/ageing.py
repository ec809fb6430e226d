"""What a turn and a first search cost for a trader of one year and one of ten.

    python -m benchmarks.ageing [--database postgres] [--embeddings] [--turns N] [--years 1 10]

Turns are real but for the model, which is the tests' fake in a process of its own, and Temporal, so the trader's age
has little to hide behind. The two traders take turns, so that both meet the same load. The janitor has stored their
indexes; by the first search those are as far behind as it ever lets them be. With `--embeddings` the encoder is real,
but the vectors of past years are random. About a minute. The run fails if a target is missed.
"""

import argparse
import asyncio
import gc
import multiprocessing
import random
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path
from statistics import median

import numpy as np

from atlas.coach.turn.speaker import Attempt
from atlas.domain.messages import ChannelName, CoachMessage, TraderMessage
from atlas.logs import configure_logs
from atlas.memory.search.embedding_queue import embeddable
from atlas.memory.search.feed import Feed
from atlas.memory.search.results import Viewpoint
from atlas.memory.search.stored_indexes import STALE_AFTER_IDS
from atlas.memory.search.stored_vectors import StoredVectors, key_of
from atlas.runtime.platform import open_platform
from atlas.runtime.wiring.coach import build_coach, build_model
from atlas.runtime.wiring.encoder import build_encoder
from atlas.runtime.wiring.memory import build_memory
from atlas.services.encoder.files import WIDTH
from atlas.settings import Settings
from atlas.simulation.clock.stepper import SteppedClock
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import ledger
from atlas.tenants.records.conversation import InboxStatus
from benchmarks.aged_traders import trader_aged, words
from tests.fakes.anthropic import FakeAnthropic, say
from tests.fakes.postgres import running_postgres
from tests.fakes.traders import local

MOST_TOKENS, MOST_GROWTH, MOST_SLOWDOWN, MOST_SEARCH_MS = 10_000, 1.2, 1.5, 300
RESTARTS = 3


def serve_model(pipe):
    with FakeAnthropic() as fake:
        fake.respond = lambda _asked: say("I hear you. What then?", facts=[{"kind": "plan", "state": "rested"}])
        pipe.send(fake.env)
        while pipe.recv():
            pipe.send(sum(n for name, n in fake.requests[-1].usage.items() if name.endswith("input_tokens")))


def seeded(platform, years):
    tenant, encoder = trader_aged(platform, 365 * years), build_encoder(platform.settings)
    with tenant.writing() as tx:
        advance_to_today(tx, platform.clock.now())
        if platform.settings.embeddings:
            encoder.wait()
            keys = list({key_of(tx.scope, passage) for passage in embeddable(Feed(Viewpoint.of(tx)), tx)})
            vectors = np.random.default_rng(years).standard_normal((len(keys), WIDTH), np.float32)
            StoredVectors(tx.scope, encoder.model_name).save(keys, vectors)
    with closing(build_memory(platform.settings)) as memory:
        memory.store_indexes(tenant)
    return tenant, tx.status.last_id


async def turn(platform, coach, tenant, text):
    """Milliseconds of CPU, with the embedding that follows."""
    now = platform.clock.now()
    with tenant.writing() as tx:
        tx.conversation.add(TraderMessage(text=text), now, now.date(), InboxStatus.UNREAD, channel=ChannelName.WEB)
        # More turns than a day's budget would pay for.
        tx.scope.delete(ledger)
    used = time.process_time()
    await coach.answer(tenant, Attempt())
    coach.speaker.memory.embed_all(tenant)
    return 1000 * (time.process_time() - used)


def talk_until(platform, tenant, last_id):
    now, chance = platform.clock.now(), random.Random(1)
    with tenant.writing() as tx:
        while tx.status.last_id < last_id:
            for body in (TraderMessage(text=words(chance)), CoachMessage(text=words(chance))):
                tx.conversation.add(body, now, now.date(), InboxStatus.DONE)
            # A turn's call, its row and one fact.
            tx.status.number_after(tx.status.last_id + 3)


def first_search(settings, clock, tenant_id):
    """All that the `memory_search` tool does, in a turn that has read its record: ms of CPU, and by the clock."""
    with open_platform(settings, clock) as platform, closing(build_memory(settings)) as memory:
        tenant, release = platform.registry.open(tenant_id), platform.releases.current()
        with tenant.reading() as tx:
            assert tx.journal.chronicle().record.quotes
        used, started = time.process_time(), time.perf_counter()
        hits = memory.calm_hits(tenant, memory.search(tenant, release, "the rent and my sister", 8))
        taken = 1000 * (time.process_time() - used), 1000 * (time.perf_counter() - started)
    assert any("sister" in hit.text for hit in hits)
    return taken


async def measure(platform, pipe, chosen):
    tenants, stored_at = zip(*(seeded(platform, years) for years in chosen.years), strict=True)
    model = build_model(platform.settings)
    coach, chance, missed = build_coach(platform, model), random.Random(0), False
    memory = coach.speaker.memory
    # Each turn embeds its own words, so that a thread does not add them to whichever turn comes next.
    memory.close()
    for tenant in tenants:
        await turn(platform, coach, tenant, "Morning")
    print(f"{'years of history':<44}{chosen.years[0]:>7}{chosen.years[1]:>7}{'ratio':>7}")

    def row(label, young, old, most=None):
        print(f"{label:<44}{young:7.0f}{old:7.0f}{old / young:7.2f}" + (f"  (target {most})" if most else ""))
        return most is not None and old / young > most

    sizes = [[], []]
    for label, cold in (("a turn", False), ("a turn with nothing open", True)):
        times = [[], []]
        for _ in range(chosen.turns):
            for tenant, taken, tokens in zip(tenants, times, sizes, strict=True):
                if cold:
                    memory.drop(tenant)
                    platform.keyring.forget(tenant.id)
                taken.append(await turn(platform, coach, tenant, words(chance)))
                pipe.send(True)
                tokens.append(pipe.recv())
            platform.clock.set(platform.clock.now() + timedelta(minutes=1))
        missed |= row(f"{label}, ms of CPU", *map(median, times), None if cold else MOST_SLOWDOWN)
    missed |= row("largest prompt, tokens", *map(max, sizes), MOST_GROWTH) or max(sizes[1]) > MOST_TOKENS
    await model.claude.aclose()

    for tenant, last_id in zip(tenants, stored_at, strict=True):
        talk_until(platform, tenant, last_id + STALE_AFTER_IDS)
        memory.embed_all(tenant)
    searches = [[first_search(platform.settings, platform.clock, each.id) for _ in range(RESTARTS)] for each in tenants]
    cpu, clock = ([median(each[place] for each in taken) for taken in searches] for place in range(2))
    row("first search after a restart, ms of CPU", *cpu)
    row(f"the same by the clock, ms (target {MOST_SEARCH_MS})", *clock)
    return missed or max(clock) > MOST_SEARCH_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--years", type=int, nargs=2, default=(1, 10))
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--embeddings", action="store_true")
    chosen = parser.parse_args()
    configure_logs("error")
    # As the `atlas` command does.
    gc.set_threshold(10_000, 2_000, 10)
    pipe, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve_model, args=(theirs,), daemon=True).start()
    with ExitStack() as stack:
        own = {"home": Path(stack.enter_context(tempfile.TemporaryDirectory())), "database_url": None}
        if chosen.database == "postgres":
            own["database_url"] = stack.enter_context(stack.enter_context(running_postgres(durable=True)).database())
        settings = Settings(**own, embeddings=chosen.embeddings, encoder=chosen.embeddings, **pipe.recv())
        platform = stack.enter_context(open_platform(settings, SteppedClock(local("2027-02-02 10:00"))))
        return int(asyncio.run(measure(platform, pipe, chosen)))


if __name__ == "__main__":
    sys.exit(main())
