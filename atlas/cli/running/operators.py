"""`atlas operator`: the people who run Atlas, and tokens for its API."""

from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_fields, print_json, print_table
from atlas.cli.startup import operator, platform_here
from atlas.domain.operating.operators import OperatorRole

if TYPE_CHECKING:
    from atlas.ops.actions.accounts import AccountToSetUp
    from atlas.runtime.platform import Platform

app = typer.Typer(help="Accounts for the console, and tokens for the API.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="As the audit log gives it.")]
Role = Annotated[OperatorRole, typer.Option("--role", help="A viewer looks, support helps, an owner does everything.")]


@app.command()
def add(
    name: Name,
    role: Role,
    sso: Annotated[str | None, typer.Option(metavar="EMAIL", help="Their address at your sign-in provider.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a person. They choose a password and an authenticator at a one-time link, unless you give --sso."""
    with platform_here() as platform:
        _print_way_in(platform, platform.accounts.add(name, role, by=operator(), sso_email=sso), as_json)


@app.command("list")
def list_all(as_json: JsonFlag = False) -> None:
    """List the accounts and the tokens."""
    from atlas.ops.views.account_list import account_list

    with platform_here() as platform:
        listed = account_list(platform.accounts).model_dump()
    if as_json:
        print_json(listed)
        return
    for kind, rows in listed.items():
        console.print(f"\n{kind.capitalize()}" if rows else f"\nNo {kind}.", style="bold")
        if rows:
            print_table([name.replace("_", " ") for name in rows[0]], (list(row.values()) for row in rows))


@app.command("role")
def set_role(name: Name, role: Role, as_json: JsonFlag = False) -> None:
    """Change a person's role. None of their tokens keeps a higher one."""
    with platform_here() as platform:
        account = platform.accounts.set_role(name, role, by=operator())
    _print({"name": account.name, "role": role}, f"{account.name} has the {role} role.", as_json)


@app.command()
def reset(name: Name, as_json: JsonFlag = False) -> None:
    """Have a person set their account up afresh. Their password, authenticator, sessions and tokens end."""
    with platform_here() as platform:
        _print_way_in(platform, platform.accounts.reset(name, by=operator()), as_json)


@app.command()
def remove(name: Name, as_json: JsonFlag = False) -> None:
    """Remove a person's account, with their sessions and tokens."""
    with platform_here() as platform:
        name = platform.accounts.remove(name, by=operator()).name
    _print({"name": name, "removed": True}, f"Removed {name}, with their sessions and tokens.", as_json)


@app.command()
def sign_out(name: Name, as_json: JsonFlag = False) -> None:
    """End every console session of one person's."""
    with platform_here() as platform:
        ended = platform.accounts.end_sessions(name, by=operator())
    _print({"name": name, "sessions_ended": ended}, f"Sessions ended: {ended}", as_json)


@app.command()
def token(name: Name, role: Role, as_json: JsonFlag = False) -> None:
    """Make a token for the API, in the name of a person or a script."""
    with platform_here() as platform:
        made = platform.accounts.make_token(name, role, by=operator())
    fields = {"id": made.token.id, "name": made.token.name, "role": role, "token": made.secret}
    if as_json:
        print_json(fields)
        return
    print_fields(fields)
    console.print(f"\nIt is not shown again. `atlas operator revoke {made.token.id}` ends it.")


@app.command()
def revoke(token_id: Annotated[str, typer.Argument(metavar="ID")], as_json: JsonFlag = False) -> None:
    """End a token, by the id that `atlas operator list` shows."""
    with platform_here() as platform:
        name = platform.accounts.revoke_token(token_id, by=operator()).name
    _print({"id": token_id, "revoked": True}, f"That token of {name} no longer works.", as_json)


def _print(fields: dict[str, object], sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(fields)
    else:
        console.print(sentence)


def _print_way_in(platform: "Platform", new: "AccountToSetUp", as_json: bool) -> None:
    from atlas.ops.actions.accounts import SET_UP_DAYS
    from atlas.web.console.accounts.sign_in_pages import set_up_link

    account, link = new.account, new.key and set_up_link(platform.console_url, new.key)
    if link:
        said = f"Send this to {account.name} alone. It works once, for {SET_UP_DAYS} days:\n\n  {link}"
    else:
        said = f"{account.name} can use single sign-on at {platform.console_url}/console, as {account.sso_email}."
    _print({"name": account.name, "role": account.role, "set_up_link": link}, said, as_json)
