"""`atlas keys`: the master key."""

import typer

from atlas.cli.opening import operator, platform_here
from atlas.cli.output import JsonFlag, console, print_json

app = typer.Typer(help="The master key.", no_args_is_help=True)


@app.command()
def rotate(as_json: JsonFlag = False) -> None:
    """Put every key under a new master key. No record is rewritten, and Atlas can keep running."""
    with platform_here() as platform:
        rewrapped = platform.rotate_keys(by=operator())
        master, in_kms = platform.master_keys.in_use()[0].id, platform.settings.kms_key_id is not None
    if as_json:
        print_json({"master_key": master, "keys": rewrapped})
        return
    console.print(f"{rewrapped} keys are now under {master}.")
    console.print("Earlier master keys can be retired." if in_kms else "Replace your safe copy of the master key file.")
