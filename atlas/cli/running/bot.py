"""`atlas bot`: the installation's Telegram bots."""

from typing import Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_json, print_table
from atlas.cli.startup import operator, platform_here

app = typer.Typer(help="See how full each Telegram bot is, and retire one.", no_args_is_help=True)


@app.command("list")
def list_bots(as_json: JsonFlag = False) -> None:
    """List the bots that Atlas has run with."""
    from atlas.tenants.fleet.bot_list import bot_loads

    with platform_here() as platform, platform.fleet.reading() as connection:
        loads = bot_loads(connection, platform.clock.now())
    rows = [
        {
            "id": load.id,
            "username": load.username,
            "traders": load.traders,
            "invited": load.invited,
            "percent_full": round(100 * load.fullness),
            "has_token": load.has_token,
        }
        for load in loads
    ]
    if as_json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        console.print("No bots yet. Set ATLAS_TELEGRAM_TOKEN, and start Atlas.")


@app.command()
def retire(
    bot_id: Annotated[int, typer.Argument(metavar="ID")],
    yes: Annotated[bool, typer.Option("--yes", help="Go ahead.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Give up a bot whose token is gone. Its traders pass to the emptiest, and keep their records."""
    from atlas.ops.actions.retire_bot import retire_bot

    with platform_here() as platform:
        retired, heir = retire_bot(platform.fleet, bot_id, platform.clock.now(), by=operator(), confirmed=yes)
    if as_json:
        print_json({"id": retired.id, "traders": retired.traders, "passed_to": heir.id})
    else:
        console.print(f"Retired {retired.name}. Ask its traders ({retired.traders}) to write to {heir.name}.")
