"""Which release of the shared text is current. Every workspace links to it, and follows it on its next turn."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
import structlog

from atlas.domain.errors import AtlasError
from atlas.shared.fitness import unfit
from atlas.shared.release import Release, ReleaseFault, packaged_files, refuse, salvage_release
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.tables.core import releases
from atlas.tenants.db.topics import Topic

log = structlog.get_logger()

_STATUS = sa.not_(releases.c.rolled_back)
_CURRENT = sa.select(sa.func.max(releases.c.number)).where(_STATUS)
_NEWEST = sa.select(sa.func.max(releases.c.number))


@dataclass(frozen=True)
class ReleaseProposal:
    release: Release
    changed: tuple[str, ...]
    """The paths that would differ from the current release's."""
    overlay: Mapping[str, str]
    over: int | None


@dataclass(frozen=True)
class ListedRelease:
    id: str
    published_at: datetime | None
    """None for the release that came with Atlas."""
    current: bool
    rolled_back: bool
    own_files: tuple[str, ...]
    set_aside: tuple[ReleaseFault, ...]


class Releases:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._built: tuple[int | None, Release] | None = None
        self._known: tuple[object, Release] | None = None

    def current(self) -> Release:
        """In a running Atlas this reads the database only after a change or a sweep."""
        version = self._database.notifier.version(Topic.RELEASES)
        if (known := self._known) is None or known[0] != version:
            self._known = known = version, self._read()
        return known[1]

    async def current_soon(self) -> Release:
        """From the event loop. Only a read of the database is worth a thread."""
        if (known := self._known) and known[0] == self._database.notifier.version(Topic.RELEASES):
            return known[1]
        return await asyncio.to_thread(self.current)

    def _read(self) -> Release:
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            number, built = connection.scalar(_CURRENT), self._built
            if built is not None and built[0] == number:
                return built[1]
            overlay = _overlay(connection, number)
        release = salvage_release(overlay)
        for fault in release.set_aside:
            log.warning("shared_text_set_aside", release=release.id, cause=fault.text)
        self._built = number, release
        return release

    def last_known(self) -> Release:
        """Without the database."""
        return salvage_release({}) if self._built is None else self._built[1]

    def propose(self, files: Mapping[str, str], *, fresh: bool = False) -> ReleaseProposal:
        """These files laid over the current release's, or with `fresh` over the packaged ones. Nothing is stored."""
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            number = connection.scalar(_CURRENT)
            before = _overlay(connection, number)
        laid = {**({} if fresh else before), **files}
        # A copy of a packaged file is not kept, so that it follows Atlas's upgrades.
        overlay = {path: text for path, text in laid.items() if text != packaged_files().get(path)}
        release, inherited = salvage_release(overlay), self.current().set_aside
        faults = [fault for fault in release.set_aside if fault.path in files or fault not in inherited]
        refuse([*faults, *unfit(release, overlay.keys() & files.keys())])
        changed = sorted(path for path in {*before, *overlay} if before.get(path) != overlay.get(path))
        return ReleaseProposal(release, tuple(changed), overlay, number)

    def publish(self, files: Mapping[str, str], now: datetime) -> Release:
        """Nothing changes unless the whole is valid."""
        return self.adopt(self.propose(files), now)

    def adopt(self, proposed: ReleaseProposal, now: datetime) -> Release:
        """Publishing the same text again adds no release, so one rollback always undoes one change."""
        if not proposed.changed:
            return proposed.release
        overtaken = AtlasError("Another release was published or rolled back meanwhile. Publish again.")
        values = {"published_at": now, "rolled_back": False, "overlay": json.dumps(proposed.overlay)}
        try:
            with self._database.transaction(FLEET_SCOPE, write=True) as connection:
                number = (connection.scalar(_NEWEST) or 0) + 1
                if connection.scalar(_CURRENT) != proposed.over:
                    raise overtaken
                connection.execute(releases.insert(), {"number": number, **values})
        except sa.exc.IntegrityError:
            raise overtaken from None
        return proposed.release

    def roll_back(self) -> Release:
        with self._database.transaction(FLEET_SCOPE, write=True) as connection:
            number = connection.scalar(_CURRENT)
            if number is None:
                raise AtlasError("There is nothing to roll back: the release that came with Atlas is the current one.")
            connection.execute(releases.update().where(releases.c.number == number), {"rolled_back": True})
        return self.current()

    def history(self, limit: int = 20) -> list[ListedRelease]:
        """The newest first, and last the one that came with Atlas. The current one is always among them."""
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            current = connection.scalar(_CURRENT)
            wanted = (releases.c.number > (connection.scalar(_NEWEST) or 0) - limit) | (releases.c.number == current)
            rows = connection.execute(sa.select(releases).where(wanted).order_by(releases.c.number.desc())).all()
        listed = [_listed(row.overlay, row.published_at, row.number == current, row.rolled_back) for row in rows]
        return [*listed, _listed("{}", None, current is None, False)]


def _listed(stored: str, published_at: datetime | None, current: bool, rolled_back: bool) -> ListedRelease:
    overlay = json.loads(stored)
    release = salvage_release(overlay)
    return ListedRelease(release.id, published_at, current, rolled_back, tuple(sorted(overlay)), release.set_aside)


def _overlay(connection: sa.Connection, number: int | None) -> dict[str, str]:
    stored = connection.scalar(sa.select(releases.c.overlay).where(releases.c.number == number))
    return dict(json.loads(stored)) if stored else {}
