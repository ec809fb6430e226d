"""Commands on the whole copies that let Atlas survive the loss of its disk."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_json
from atlas.cli.startup import operator, platform_here
from atlas.domain.errors import AtlasError

if TYPE_CHECKING:
    from atlas.runtime.platform import Platform

app = typer.Typer(help="Keep a whole, restorable copy on another disk or in S3.", no_args_is_help=True)


@app.command()
def write(
    place: Annotated[str, typer.Argument(metavar="DIR", help="A folder of its own on another disk, or s3://.")],
    master_key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to save the master key. Needed the first time and after a rotation."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write records, keys and checkpoints to DIR. A running Atlas keeps it up to date, and a wipe reaches it."""
    from atlas.tenants.recovery.copies import full_place

    place = full_place(place)
    with platform_here() as platform:
        _refuse_own_folders(platform, place)
        # No wipe would ever finish, since `control` could not reach the copy.
        if platform.settings.role and "://" in (platform.settings.key_store or "") and "://" not in place:
            raise AtlasError("The roles share their keys through S3, and no folder. Give the copy an s3:// address.")
        entry, master = platform.copies.at(place), platform.master_keys.in_use()[0]
        in_kms = platform.settings.kms_key_id is not None
        if master_key is not None:
            if in_kms:
                raise AtlasError("The master key is in KMS, and cannot be saved. Leave out --master-key.")
            if master_key.resolve().is_relative_to(platform.home.path.resolve()):
                raise AtlasError(f"{master_key} would be lost with the home. Name a file outside it.")
            platform.master_keys.save_to(master_key)
        elif not in_kms and entry.master_key != master.id:
            raise AtlasError(
                "The copy opens only with the present master key, so say where to save that: add --master-key FILE. "
                "Keep the file apart from the copy, since the two together open every record."
            )
        entry = platform.copies.write(entry, master.id, operator())
        elsewhere = platform.disk_loss.is_elsewhere(place)
        key_elsewhere = master_key is None or platform.disk_loss.is_elsewhere(str(master_key))
    if as_json:
        print_json({**entry.model_dump(), "on_another_disk": elsewhere})
        return
    console.print(f"Wrote and verified the copy {entry.id} at {place}. A running Atlas keeps it up to date.")
    if not elsewhere:
        console.print("It is on the same disk as the home, so it would be lost with it.")
    if master_key is not None:
        console.print(f"The master key is saved in {master_key}. Without it the copy cannot be opened.")
    if not key_elsewhere:
        console.print("That file is on the same disk as the home: move it to a password manager, or another disk.")
    console.print(f"To restore: atlas restore {place}{'' if in_kms else ' --master-key FILE'} --yes")


@app.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """Every copy that a wipe has to reach."""
    with platform_here() as platform:
        found = [(copy.entry, copy.is_there()) for copy in platform.copies.keys.copies()]
    if as_json:
        print_json([{**entry.model_dump(), "reachable": reachable} for entry, reachable in found])
        return
    for entry, reachable in found:
        backup = f"backup of {entry.backup_at:%Y-%m-%d %H:%M} UTC" if entry.backup_at else "cut short"
        console.print(f"{entry.id}  {entry.place}  {backup}{'' if reachable else ', out of reach'}")
    if not found:
        console.print("There is no copy. `atlas copy write DIR` makes one.")


@app.command()
def remove(
    copy_id: Annotated[str, typer.Argument(metavar="ID", help="As `atlas copy list` shows it.")],
    destroyed: Annotated[
        bool, typer.Option("--destroyed", help="Its disk or bucket no longer exists, so wipes need not wait for it.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Erase a copy, and stop keeping it."""
    with platform_here() as platform:
        erased = platform.copies.remove(copy_id, operator(), destroyed=destroyed)
    if as_json:
        print_json({"id": copy_id, "erased": erased})
    else:
        console.print(f"The copy {copy_id} is {'erased' if erased else 'off the list'}. Wipes no longer wait for it.")


def _refuse_own_folders(platform: "Platform", place: str) -> None:
    from atlas.tenants.recovery.copies import full_place

    settings = platform.settings
    stores = settings.key_store, settings.key_mirror, settings.archive_store, settings.backup_store
    for own in map(full_place, filter(None, [str(settings.home), *stores])):
        if f"{place}/".startswith(f"{own}/") or f"{own}/".startswith(f"{place.rstrip('/')}/"):
            raise AtlasError(f"A copy needs a folder of its own, apart from {own}, which Atlas works in.")
