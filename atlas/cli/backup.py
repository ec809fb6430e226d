"""Commands on the database as a whole: migrate, back up and restore."""

from dataclasses import asdict
from typing import Annotated

import typer

from atlas.cli.opening import operator, platform_here
from atlas.cli.output import JsonFlag, console, print_json
from atlas.domain.errors import AtlasError


def migrate(as_json: JsonFlag = False) -> None:
    """Bring the database up to date, and make a new installation's first key. Every command does this as it starts."""
    from atlas.tenants.database import revisions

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
    from atlas.services.blobs import open_blobs

    with platform_here() as platform:
        taken = platform.backups.take(operator(), None if place is None else open_blobs(place))
    name = taken.prefix.rstrip("/")
    if as_json:
        print_json({"backup": name, "taken_at": taken.manifest.taken_at, "rows": taken.manifest.rows})
    else:
        console.print(f"Backed up and verified {taken.manifest.rows} rows as {name} in {place or 'the backup store'}.")
        console.print("To restore it you will also need the key mirror and the master key.")


def restore(
    place: Annotated[
        str, typer.Argument(metavar="DIR", help="One backup's folder, or a folder of them for the newest.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Confirm that every record is to be replaced.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Replace every record with a backup's. A trader who has been wiped since stays wiped."""
    from atlas.ops.backups import Backup
    from atlas.services.blobs import open_blobs

    found = Backup.newest_in(open_blobs(place))
    if found is None:
        raise AtlasError(f"There is no finished backup in {place}.")
    if not yes:
        raise AtlasError(
            f"This replaces every record with those of {found.manifest.taken_at:%Y-%m-%d %H:%M} UTC. Add --yes."
        )
    with platform_here(needs_keys=True) as platform:
        restored = platform.backups.restore(found, operator())
    if as_json:
        print_json(asdict(restored))
    else:
        console.print(f"Restored the backup of {restored.taken_at:%Y-%m-%d %H:%M} UTC.")
        console.print(f"Traders back: {restored.traders}. Left out because their key is gone: {restored.dropped}.")
