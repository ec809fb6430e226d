"""Commands on the database as a whole: migrate, back up and restore."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_json
from atlas.cli.startup import operator, platform_here, settings_here
from atlas.domain.errors import AtlasError

if TYPE_CHECKING:
    from atlas.ops.backups.restore import Restored

_MOST_NAMED = 10


def migrate(as_json: JsonFlag = False) -> None:
    """Bring the database up to date, and make a new installation's first key. Every command does this as it starts."""
    from atlas.tenants.db.database import revisions

    with platform_here():
        revision = revisions()[-1]
    if as_json:
        print_json({"schema": revision})
    else:
        console.print(f"The database is at schema {revision}.")


def backup(
    place: Annotated[
        str | None, typer.Argument(metavar="[DIR]", help="A folder or s3://. Default: the backup store.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Back up every record, still encrypted, and verify it. Keys are not included."""
    from atlas.services.storage.locations import open_blobs

    with platform_here() as platform:
        taken = platform.backups.take(operator(), None if place is None else open_blobs(place))
        is_safe = platform.disk_loss.stores_are_elsewhere()
    name = taken.name
    if as_json:
        print_json({"backup": name, "taken_at": taken.manifest.taken_at, "rows": taken.manifest.rows})
    else:
        console.print(f"Backed up and verified {taken.manifest.rows} rows as {name} in {place or 'the backup store'}.")
        advice = "" if is_safe else " `atlas copy write` makes a copy that survives the loss of this disk."
        console.print(f"It holds no key.{advice}")


def restore(
    place: Annotated[
        str, typer.Argument(metavar="DIR", help="A copy, a folder of backups for the newest, or one backup's folder.")
    ],
    master_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your saved master key, for a machine that has none.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm that every record is to be replaced.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Replace every record with a backup's. Wipes, erasures, relinks, safety holds and payments since then stand."""
    from atlas.ops.backups.backups import Backup
    from atlas.runtime.storage import restore as running
    from atlas.services.storage.locations import open_blobs

    found = Backup.newest_in(open_blobs(place))
    if found is None:
        raise AtlasError(f"There is no finished backup in {place}.")
    if not yes:
        raise AtlasError(f"This replaces every record with those of {found.taken_at:%Y-%m-%d %H:%M} UTC. Add --yes.")
    with settings_here() as settings:
        restored = running.restore(settings, found, place, master_key, operator())
    if as_json:
        print_json(asdict(restored))
    else:
        for line in _account_of(restored):
            console.print(line)
    for line in _left_to_do(restored):
        typer.echo(f"atlas: {line}", err=True)


def _account_of(restored: "Restored") -> Iterator[str]:
    yield f"Restored the backup of {restored.taken_at:%Y-%m-%d %H:%M} UTC."
    yield f"Traders back: {restored.traders}. Wiped since, and still wiped: {restored.wiped}."
    if restored.newcomers:
        record = "and their record" if restored.replaced else "but not their record"
        yield f"Came after the backup, and keep their seat {record}: {_some(restored.newcomers)}."
    if restored.replaced:
        yield f"What was here is in the backup store as {restored.replaced}. To go back, restore that folder."
    if restored.damaged_database:
        yield f"The database was damaged, and is kept as {restored.damaged_database}. Delete it once all is well."


def _left_to_do(restored: "Restored") -> Iterator[str]:
    if restored.without_key:
        yield (
            f"No key opens the record of {_some(restored.without_key)}. Nothing of theirs was destroyed. Put "
            "tenants/ID back in the key store and start Atlas, or finish with `atlas tenant wipe ID --yes`."
        )
    for tenant_id, cause in restored.unfinished.items():
        yield f"The record of {tenant_id} stays closed. {cause} Restore again, from an earlier backup if this repeats."
    if restored.unchecked:
        yield f"The checkpoint is damaged for {_some(restored.unchecked)}. Relink them, and ask about any hold."
    if restored.left_out:
        yield f"Came after the backup, and have no seat now: {_some(restored.left_out)}. Invite them again."


def _some(tenant_ids: Sequence[str]) -> str:
    others = len(tenant_ids) - _MOST_NAMED
    return ", ".join(tenant_ids[:_MOST_NAMED]) + (f" and {others} more, whom --json lists" if others > 0 else "")
