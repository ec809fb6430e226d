"""Backups: taken while Atlas runs, read back before they count, and useless without the keys, which they never hold."""

import gzip
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.ops.backups.restore import Restore, Restored
from atlas.services.storage.blobs import Blobs
from atlas.tenants.db.damage import check_file, reporting_damage
from atlas.tenants.db.database import Database, revisions
from atlas.tenants.db.dump import dump_rows
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.fleet.audit_log import Action, AuditEntry, record
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.keys.keyring import Keyring
from atlas.tenants.leaving.wipe import Wiper
from atlas.tenants.recovery.checkpoints import Checkpoints

FORMAT = 1
MANIFEST = "manifest.json"
EVERY = timedelta(days=1)
LONGEST_PUT_OFF = timedelta(hours=6)
RUSH_WAKE_UPS, RUSH_WINDOW = 1_000, timedelta(minutes=15)
STALE_AFTER = timedelta(hours=36)
KEPT_FOR = timedelta(days=30)
PART_BYTES = 16 * 2**20
# With the year's first digit, so that nothing else of Atlas's is taken for a backup.
PREFIX = "atlas-2"
_NAME = "atlas-%Y%m%dT%H%M%S%fZ"
_REPLACED = "-replaced"
_TOO_NEW = "This backup was made by a newer Atlas. Upgrade Atlas to restore it."


class _Stamp(BaseModel):
    """All that a manifest of any format is sure to hold."""

    format: int


class BackupManifest(_Stamp):
    """Written last, so a backup that was cut short has none."""

    schema_revision: str
    taken_at: datetime
    installation: str
    rows: int
    parts: dict[str, str]
    """Each part's SHA-256."""


@dataclass(frozen=True)
class Backup:
    store: Blobs
    prefix: str
    manifest: BackupManifest

    @classmethod
    def newest_in(cls, store: Blobs) -> "Backup | None":
        """The store may be one backup's own folder, or hold several."""
        name = max(_manifests(store), default=MANIFEST)
        if (content := store.get(name)) is None:
            return None
        try:
            if _Stamp.model_validate_json(content).format > FORMAT:
                raise AtlasError(_TOO_NEW)
            return cls(store, name.removesuffix(MANIFEST), BackupManifest.model_validate_json(content))
        except ValidationError:
            raise AtlasError(f"The backup's {name} is damaged. Name an earlier backup's folder.") from None

    @property
    def name(self) -> str:
        return self.prefix.rstrip("/")

    @property
    def revision(self) -> str:
        return self.manifest.schema_revision

    @property
    def taken_at(self) -> datetime:
        return self.manifest.taken_at

    def require_keys(self, keyring: Keyring) -> None:
        if self.manifest.installation != _installation(keyring):
            raise AtlasError(
                "This backup belongs to other keys than those here. Put back the key mirror and master key that it "
                "had, or restore its copy into an empty ATLAS_HOME and empty key stores."
            )

    def verify(self) -> None:
        if self.manifest.schema_revision not in revisions():
            raise AtlasError(_TOO_NEW)
        if sum(1 for _ in self.lines()) != self.manifest.rows:
            raise AtlasError("The backup has lost rows. Name an earlier backup's folder.")

    def lines(self) -> Iterator[str]:
        for name in self.manifest.parts:
            yield from gzip.decompress(self.part(name)).decode().splitlines()

    def part(self, name: str) -> bytes:
        content = self.store.get(self.prefix + name)
        if content is None or hashlib.sha256(content).hexdigest() != self.manifest.parts[name]:
            raise AtlasError(f"The backup's {self.prefix}{name} is missing or damaged.")
        return content


@dataclass(frozen=True)
class Backups:
    database: Database
    fleet: Fleet
    keyring: Keyring
    checkpoints: Checkpoints
    wiper: Wiper
    store: Blobs
    """Where the daily backups go, and expire."""
    clock: Clock

    def take(
        self, by: str, elsewhere: Blobs | None = None, *, stopping: Event | None = None, ending: str = ""
    ) -> Backup:
        """If `stopping` is set while the rows are being read, this gives up and stores nothing."""
        store, now = elsewhere or self.store, self.clock.now()
        prefix, parts, rows = f"{now.astimezone(UTC):{_NAME}}{ending}/", {}, 0
        # Spooled to disk, so that the transaction has ended before the first upload.
        with tempfile.TemporaryDirectory(prefix="atlas-backup-") as spool, closing(dump_rows(self.database)) as dump:
            for number, lines in enumerate(_in_parts(_until(stopping, dump))):
                rows += len(lines)
                Path(spool, f"rows-{number:05}.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode(), 1))
            for part in sorted(Path(spool).iterdir()):
                content = part.read_bytes()
                parts[part.name] = hashlib.sha256(content).hexdigest()
                store.put(prefix + part.name, content)
        about = {"format": FORMAT, "schema_revision": revisions()[-1], "installation": self.installation}
        backup = Backup(
            store, prefix, BackupManifest.model_validate({**about, "taken_at": now, "rows": rows, "parts": parts})
        )
        backup.verify()
        store.put(prefix + MANIFEST, backup.manifest.model_dump_json(indent=2).encode())
        record(self.fleet, AuditEntry(now, by, Action.BACKED_UP))
        if elsewhere is None:
            expire(store, now)
        return backup

    def take_if_due(self, stopping: Event | None = None) -> None:
        now = self.clock.now().astimezone(UTC)
        if not self.fleet.has_tenants():
            return
        latest = max(_manifests(self.store), default="")
        is_due, is_late = (latest <= f"{now - age:{_NAME}}/{MANIFEST}" for age in (EVERY, EVERY + LONGEST_PUT_OFF))
        if is_due and ((latest and is_late) or not self._rush_is_near(now)):
            self.take("schedule", stopping=stopping)

    def _rush_is_near(self, now: datetime) -> bool:
        """A backup takes a large share of its process for minutes, which the mornings of one bell need."""
        soon = sa.select(sa.func.count()).where(tenants.c.next_wake_at.between(now - RUSH_WINDOW, now + RUSH_WINDOW))
        with self.fleet.reading() as connection:
            return (connection.scalar(soon) or 0) >= RUSH_WAKE_UPS

    def restore(self, backup: Backup, by: str) -> Restored:
        """Replaces every record. What was there is backed up first. The caller makes sure that Atlas is not running."""
        backup.verify()
        backup.require_keys(self.keyring)
        self.keyring.require_stores()
        with reporting_damage():
            check_file(self.database)
            for tenant_id in self.checkpoints.due():
                self.checkpoints.save(tenant_id)
            # Named as another place, so that nothing expires: the backup being restored may be the oldest.
            replaced = self.take(by, self.store, ending=_REPLACED) if self.fleet.has_tenants() else None
        restore = Restore(self.database, self.fleet, self.keyring, self.checkpoints, self.wiper, self.clock.now(), by)
        return replace(restore.run(backup, replaced), replaced=replaced.name if replaced else None)

    @property
    def installation(self) -> str:
        return _installation(self.keyring)


def expire(store: Blobs, now: datetime) -> None:
    oldest_kept = f"{now.astimezone(UTC) - KEPT_FOR:{_NAME}}"
    for folder in {name.partition("/")[0] for name in store.names(PREFIX)}:
        if folder < oldest_kept:
            store.erase(f"{folder}/")


def _installation(keyring: Keyring) -> str:
    return keyring.digest("installation")


def _manifests(store: Blobs) -> list[str]:
    """Not what a restore replaced: were that the newest, the same restore run again would undo the first."""
    finished = [name for name in store.names(PREFIX) if name.endswith(f"/{MANIFEST}")]
    return [name for name in finished if not name.endswith(f"{_REPLACED}/{MANIFEST}")]


def _until(stopping: Event | None, lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if stopping and stopping.is_set():
            raise AtlasError("The backup was given up, because Atlas is stopping.")
        yield line


def _in_parts(lines: Iterable[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for line in lines:
        part.append(line)
        size += len(line)
        if size >= PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part
