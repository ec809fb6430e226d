"""How two processes of each role share the load on PostgreSQL, with two bots, and which locks they wait for.

    python -m benchmarks.fleet.sharing [--turns 300] [--rate 4]

Traders on both bots write at random. Meanwhile PostgreSQL is asked every 10 ms who waits for a lock. Then one
`control` process is killed, and a trader on each bot writes. About two minutes.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace

import psycopg
from prometheus_client.parser import text_string_to_metric_families

from atlas.logs import configure_logs
from atlas.runtime.platform import open_platform
from atlas.services.temporal.program import find_temporal
from atlas.services.temporal.server import server_arguments
from atlas.settings import Settings
from atlas.tenants.fleet.bot_list import enrol, keys_by_id
from benchmarks.aged_traders import trader_aged
from benchmarks.fleet.outside import Chats, Model
from benchmarks.fleet.scoring import Score, ask_at_random, percentile, seconds_of
from tests.fakes.postgres import running_postgres
from tests.fakes.programs import free_port
from tests.fakes.waiting import eventually
from tests.journeys.process import ATLAS
from tests.soak.supervisor import Supervised

START_SECONDS = 300
SAMPLE_SECONDS = 0.01
MOST_PERCENT = 70
MOST_WAITING_PERCENT = 1
OWN_ROW = "one trader's row"
# What each role's work is counted by.
WORK = {"web": "atlas_messages_received_total", "control": "atlas_deliveries_total", "agent": "atlas_turns_total"}
# Who waits for a row waits for its holder's transaction, so the statement says which table it is.
_SESSIONS = """
    SELECT a.wait_event_type, a.wait_event, l.classid::regclass::text, a.query
    FROM pg_stat_activity a LEFT JOIN pg_locks l ON l.pid = a.pid AND NOT l.granted
    WHERE a.datname = current_database() AND a.pid <> pg_backend_pid() AND a.state <> 'idle'
"""


class Balanced(Chats):
    """Posts each update to either `web` process, as an ingress would."""

    ports = None

    @property
    def webhook_url(self):
        return self._path and f"http://127.0.0.1:{random.choice(self.ports)}/{self._path}"

    @webhook_url.setter
    def webhook_url(self, url):
        self._registered, self._path = url, url and url.split("/", 3)[3]

    def _api_get_webhook_info(self, fields):
        return super()._api_get_webhook_info(fields) | {"url": self._registered or ""}

    def _posted(self, update):
        # A connection that was kept would stay with one process.
        while not self._idle.empty():
            self._idle.get().close()
        return super()._posted(update)


@contextmanager
def deployment(traders):
    with ExitStack() as stack:
        enter = stack.enter_context
        folder = Path(enter(tempfile.TemporaryDirectory(prefix="atlas-sharing-")))
        url = enter(enter(running_postgres(durable=True)).database())
        model, first, ports = enter(Model()), enter(Balanced()), [free_port(), free_port()]
        bots = {123456: first, 777: enter(first.another_bot("777:second", "second_bot"))}
        Balanced.ports = ports
        platform, chats = enter(open_platform(Settings(home=folder / "home", database_url=url))), {}
        with platform.fleet.writing() as connection:
            enrol(connection, list(bots))
            keys = keys_by_id(connection)
        for chat, bot_id in zip(range(1000, 1000 + traders), cycle(bots)):
            with trader_aged(platform, 1, chat).writing() as tx:
                tx.status.move_to_bot(keys[bot_id])
            chats[chat] = bots[bot_id]

        def supervise(name, command, env=None, port=None):
            options = {"args": list(map(str, command)), "env": os.environ | (env or {}), "cwd": folder}

            def start(log):
                return subprocess.Popen(**options, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

            return enter(Supervised(name, folder / f"{name}.log", start, port))

        supervise("temporal", [find_temporal(), *server_arguments(temporal := free_port(), None)])
        shared = {
            "ATLAS_HOME": str(folder / "home"),
            "ATLAS_DATABASE_URL": url,
            "ATLAS_TEMPORAL_ADDRESS": f"127.0.0.1:{temporal}",
            "ATLAS_PUBLIC_URL": f"http://127.0.0.1:{ports[0]}",
            "ATLAS_BURST_SECONDS": "0",
            **dict.fromkeys(("ATLAS_ENCODER", "ATLAS_SPEECH_MODEL"), "off"),
        }
        tokens = ",".join(bot.token for bot in bots.values())
        outward = first.env | {"ATLAS_TELEGRAM_TOKEN": tokens, "ATLAS_TELEGRAM_WEBHOOK_SECRET": "bell"}
        roles = {role: [] for role in WORK}
        for role, processes in roles.items():
            for number, port in enumerate(ports):
                command = [ATLAS, "serve", role, "--port", port, "--inner-port", inner := free_port()]
                env = shared | (model.env if role == "agent" else outward)
                processes.append(supervise(f"{role}-{number}", command, env, inner))
        eventually(lambda: all(each.serving for pair in roles.values() for each in pair), START_SECONDS)
        eventually(lambda: all(bot.webhook_url for bot in bots.values()), START_SECONDS)
        eventually(lambda: all(each.wake_due is None for each in platform.fleet.statuses()), START_SECONDS)
        anywhere = SimpleNamespace(ask=lambda chat: chats[chat].ask(chat))
        yield SimpleNamespace(url=url, roles=roles, bots=bots.values(), chats=list(chats), telegram=anywhere)


@contextmanager
def sampling_locks(url):
    """Counts the looks, the sessions seen at work, and those seen waiting by what they waited for."""
    seen, over = SimpleNamespace(looks=0, working=0, waits=Counter()), threading.Event()

    def sample():
        with psycopg.connect(url.replace("+psycopg", ""), autocommit=True) as connection:
            while not over.wait(SAMPLE_SECONDS):
                seen.looks += 1
                for kind, event, catalogue, statement in connection.execute(_SESSIONS):
                    seen.working += 1
                    if kind == "Lock":
                        seen.waits[lock_named(event, catalogue, statement)] += 1

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield seen
    finally:
        over.set()
        sampler.join()


def lock_named(event, catalogue, statement):
    if event == "object" and catalogue == "pg_database":
        return "NOTIFY's lock"
    if event in ("transactionid", "tuple") and statement.startswith("SELECT tenants.id, tenants.state"):
        return OWN_ROW
    return f"{event}: {' '.join(statement.split())[:34]}"


def work_of(role, process):
    families = text_string_to_metric_families(process.get("/metrics", 30).text)
    done = sum(sample.value for family in families for sample in family.samples if sample.name == WORK[role])
    return done, sum(process.family()[0].cpu_times()[:2])


def show_shares(score, role, before, after):
    for place, measure in enumerate((WORK[role].split("_")[1], "CPU")):
        parts = [now[place] - then[place] for then, now in zip(before, after, strict=True)]
        note = " and ".join(f"{part:,.{place}f}{' s' * place}" for part in parts)
        score.show(
            f"{role}: the larger share of {measure}", 100 * max(parts) / sum(parts), "%", most=MOST_PERCENT, note=note
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--traders", type=int, default=100)
    parser.add_argument("--turns", type=int, default=300)
    parser.add_argument("--rate", type=float, default=4, help="messages a second")
    chosen, score, chance = parser.parse_args(), Score(), random.Random(1)
    configure_logs("error")
    for name in [name for name in os.environ if name.startswith(("ATLAS_", "ANTHROPIC_"))]:
        del os.environ[name]
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start", flush=True)
    with deployment(chosen.traders) as site:

        def work():
            return {role: [work_of(role, each) for each in pair] for role, pair in site.roles.items()}

        writers = cycle(site.chats)
        ask_at_random(site.telegram, islice(writers, 20), 2, chance)
        before = work()
        with sampling_locks(site.url) as seen:
            waits = ask_at_random(site.telegram, islice(writers, chosen.turns), chosen.rate, chance)
        for role, after in work().items():
            show_shares(score, role, before[role], after)
        score.show("messages unanswered", waits.count(float("inf")), most=0)
        score.show("message in to reply out, median", percentile(waits, 0.5), "s")
        score.show("sessions seen at work", seen.working, note=f"in {seen.looks:,} looks")
        score.show("of them, waiting for a lock", 100 * seen.waits.total() / seen.working, "%")
        shared = sum(count for lock, count in seen.waits.items() if lock != OWN_ROW)
        score.show("for any but their own trader's row", 100 * shared / seen.working, "%", most=MOST_WAITING_PERCENT)
        for lock, count in seen.waits.most_common():
            score.show(f"  {lock}", count)

        site.roles["control"][0].stop(signal.SIGKILL, START_SECONDS)
        answers = seconds_of([site.telegram.ask(chat) for chat in islice(writers, 2)])
        score.show("both bots answer, after a `control` is killed", max(answers), "s", most=30)
        score.show("calls over Telegram's limits", sum(bot.violations for bot in site.bots), most=0)
    return bool(score.missed)


if __name__ == "__main__":
    sys.exit(main())
