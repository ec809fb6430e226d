"""One installation for a benchmark: its database, its traders, `atlas up`, and what they cost the machine."""

import argparse
import gc
import os
import re
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock
from zoneinfo import ZoneInfo

import psutil
import sqlalchemy as sa

from atlas.domain.delivery import IN_FLIGHT
from atlas.logs import configure_logs
from atlas.runtime.platform import open_platform
from atlas.runtime.wiring.memory import build_memory
from atlas.settings import Settings
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import outbox, tenants
from atlas.tenants.records.documents import USER_MD
from benchmarks.aged_traders import FORM, trader_aged
from benchmarks.fleet.copies import Original
from benchmarks.fleet.outside import PATIENCE_SECONDS, Chats, Model
from tests.fakes.postgres import running_postgres
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually
from tests.journeys.process import Installation

FIRST_CHAT = 1000
MIB = 2**20
ZONES = ("Pacific/Honolulu", "America/Chicago", "America/Sao_Paulo", "Europe/Berlin", "Asia/Karachi", "Asia/Tokyo")
# The slowest that a run waits for workflows to start before it gives up.
SLOWEST_STARTS_A_SECOND = 5
_EVENT = re.compile(r'.*"event": "([^"]{0,60}).*')


def options(doc, *, traders, encoder=False):
    parser = argparse.ArgumentParser(description=doc, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--traders", type=int, default=traders)
    parser.add_argument("--days", type=int, default=7, help="of history for each trader")
    parser.add_argument("--polling", action="store_true", help="take updates by long polling, not by webhook")
    parser.add_argument("--encoder", action=argparse.BooleanOptionalAction, default=encoder)
    return parser


@dataclass(frozen=True)
class Use:
    """Seconds of CPU so far and MiB resident now, by part."""

    cpu: dict
    memory: dict
    at: float

    def cpu_since(self, earlier):
        return {part: seconds - earlier.cpu[part] for part, seconds in self.cpu.items()}


class Rig:
    def __init__(self, atlas, platform, model, chats, postgres, days):
        self.atlas, self.platform, self.model, self.chats = atlas, platform, model, chats
        self.tenants = {}
        self._postgres, self._days = postgres, days

    def add_traders(self, count, bell=None):
        """Their chats' ids. With no bell, they have no schedule to speak of until `set_bell`."""
        first, *others = range(FIRST_CHAT + len(self.tenants), FIRST_CHAT + len(self.tenants) + count)
        original = Original()
        with original.being_written():
            self.tenants[first] = trader_aged(self.platform, self._days, first)
            if bell:
                self.set_bell([first], bell)
            if "ATLAS_ENCODER" not in self.atlas.env:
                # As each day of their history would have left it.
                build_memory(self.platform.settings).embed_all(self.tenants[first])
        original.read(self.tenants[first])
        # Syncing each key's two files would take longer than all the rest.
        with mock.patch("os.fsync", int):
            self.tenants |= {chat_id: original.copy(self.platform, chat_id) for chat_id in others}
        return [first, *others]

    def set_bell(self, chat_ids, bell):
        """They trade every day, in a zone where that moment is in the morning."""
        opens = min((bell.astimezone(ZoneInfo(zone)) for zone in ZONES), key=lambda local: abs(local.hour - 10))
        session = {"session_start": f"{opens:%H:%M}", "session_end": f"{opens + timedelta(hours=3):%H:%M}"}
        form = user_md(**FORM, **session, timezone=opens.tzinfo.key, trading_days="Monday to Sunday")
        for chat_id in chat_ids:
            with self.tenants[chat_id].writing() as tx:
                tx.documents.write(USER_MD, form)
                # As the close of the day before would have left it.
                tx.journal.take_snapshot(advance_to_today(tx, self.platform.clock.now()).day)

    def start(self):
        """Returns once Atlas takes messages."""
        self.chats.webhook_url = None
        self.atlas.up()
        eventually(lambda: self.chats.webhook_url or "ATLAS_TELEGRAM_WEBHOOK_SECRET" not in self.atlas.env)
        eventually(lambda: "ATLAS_ENCODER" in self.atlas.env or "encoder_ready" in self.atlas.log.read_text(), 600)

    def wait_until_idle(self):
        """Until every workflow has looked at its day, nothing is due, and the outbox is empty."""
        give_up_at = time.monotonic() + PATIENCE_SECONDS + len(self.tenants) / SLOWEST_STARTS_A_SECOND
        sending = sa.select(sa.func.count()).where(outbox.c.delivery.in_(IN_FLIGHT))
        while True:
            due = tenants.c.wake_due.is_not(None) | (tenants.c.next_wake_at <= datetime.now(UTC))
            with self.platform.fleet.reading() as connection:
                left = connection.scalar(sa.select(sa.func.count()).where(due)) + connection.scalar(sending)
            if not left:
                return
            if time.monotonic() > give_up_at or self.atlas.process.poll() is not None:
                raise SystemExit(f"{left} traders are still waiting.\n{self.atlas.log.read_text()[-2000:]}")
            time.sleep(0.5)

    def wake_ups(self):
        """Each chat's next wake-up, on the monotonic clock that the fakes use."""
        offset = time.time() - time.monotonic()
        due = {status.id: status.next_wake_at for status in self.platform.fleet.statuses()}
        return {chat_id: due[tenant.id].timestamp() - offset for chat_id, tenant in self.tenants.items()}

    def use(self):
        atlas = psutil.Process(self.atlas.process.pid)
        parts = {"Atlas": [atlas], "Temporal": atlas.children(recursive=True)}
        if self._postgres:
            server = psutil.Process(self._postgres.pid)
            parts["PostgreSQL"] = [server, *server.children()]
        cpu, memory = dict.fromkeys(parts, 0.0), dict.fromkeys(parts, 0.0)
        for part, processes in parts.items():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    cpu[part] += sum(process.cpu_times()[:4])
                    # PostgreSQL's processes share their buffers, which would count once for each.
                    resident = process.memory_full_info().pss if part == "PostgreSQL" else process.memory_info().rss
                    memory[part] += resident / MIB
        return Use(cpu, memory, time.monotonic())

    def bytes_stored(self):
        """The home, with Temporal's file, and PostgreSQL's tables."""
        size = sum(path.stat().st_size for path in self.atlas.home.rglob("*") if path.is_file())
        if self._postgres:
            with self.platform.fleet.reading() as connection:
                size += connection.scalar(sa.text("SELECT pg_database_size(current_database())"))
        return size

    def complaints(self):
        return [line for line in self.atlas.log.read_text().splitlines() if '"level": "info"' not in line]


@contextmanager
def running_rig(chosen, **env):
    configure_logs("error")
    # A collection in this process would stall the fakes, and count against Atlas.
    gc.disable()
    for name in [name for name in os.environ if name.startswith(("ATLAS_", "ANTHROPIC_", "PYTHONDONTWRITE"))]:
        del os.environ[name]
    print(f"{chosen.database}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start", flush=True)
    with ExitStack() as stack:
        atlas = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="atlas-fleet-"))))
        model, chats = stack.enter_context(Model()), stack.enter_context(Chats())
        atlas.env = {"ATLAS_HOME": str(atlas.home), "ATLAS_SPEECH_MODEL": "off"}
        atlas.env |= {} if chosen.encoder else {"ATLAS_ENCODER": "off"}
        atlas.env |= model.env | chats.env | env | ({} if chosen.polling else {"ATLAS_TELEGRAM_WEBHOOK_SECRET": "bell"})
        postgres = url = None
        if chosen.database == "postgres":
            postgres = stack.enter_context(running_postgres(durable=True))
            url = atlas.env["ATLAS_DATABASE_URL"] = stack.enter_context(postgres.database())
        platform = stack.enter_context(open_platform(Settings(home=atlas.home, database_url=url)))
        # In a new home the day's backup is overdue, and would pass for a cost of whatever is being measured.
        platform.backups.take_if_due()
        stack.callback(atlas.stop)
        rig = Rig(atlas, platform, model, chats, postgres, chosen.days)
        yield rig
        if complaints := rig.complaints():
            kinds = {_EVENT.sub(r"\1", line): line[:400] for line in complaints}
            print(f"{len(complaints)} warnings in the log, such as:", *list(kinds.values())[:5], sep="\n")


def in_hours(hours):
    return datetime.now(UTC) + timedelta(hours=hours)
