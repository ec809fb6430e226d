"""Commands that run Atlas, or talk to the Atlas that is running."""

import asyncio
import os
import sys
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.arguments import Port
from atlas.cli.output import JsonFlag, console, print_json
from atlas.cli.startup import platform_here
from atlas.domain.errors import AtlasError
from atlas.runtime.process.ports import DEFAULT_INNER_PORT, DEFAULT_PORT

if TYPE_CHECKING:
    from atlas.runtime.serving import ServingLinks
    from atlas.settings import Settings


def up(port: Port = DEFAULT_PORT, as_json: JsonFlag = False) -> None:
    """Run all of Atlas in this process, until it is stopped."""
    from atlas.runtime import serving
    from atlas.runtime.process.shutdown import exit_once_stopped

    settings = _settings()

    def announce(started: "ServingLinks") -> None:
        if logged := _output_is_a_log(settings, as_json=as_json):
            started = replace(started, chat_link=None, console_link=f"{started.url}/console")
        if as_json:
            print_json(asdict(started))
            return
        if started.chat_link:
            console.print(f"\nAtlas is up. Chat with it here:\n\n  {started.chat_link}\n", style="bold")
        else:
            console.print(f"\nAtlas is up at {started.url}", style="bold")
            console.print("`atlas tenant invite NAME` makes a link to a chat.\n")
        console.print("Coach:     " + ("Claude" if settings.has_model else "basic (set ANTHROPIC_API_KEY for Claude)"))
        console.print("Telegram:  " + ("on" if settings.telegram_token else "off (set ATLAS_TELEGRAM_TOKEN)"))
        console.print(f"Console:   {started.console_link}" + " (`atlas operator add` makes an account)" * logged)
        console.print(f"Home:      {settings.home}")
        if started.temporal_ui:
            console.print(f"Workflows: {started.temporal_ui}")
        console.print("\nCtrl-C stops it.")

    serving.run_until_signalled(lambda: exit_once_stopped(serving.up(settings, port, announce)))


def serve(
    role: Annotated[str, typer.Argument(help="web, control, agent or alfred.")],
    port: Port = DEFAULT_PORT,
    inner_port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port for probes, metrics and the console.")
    ] = DEFAULT_INNER_PORT,
    maintenance: Annotated[
        bool, typer.Option("--maintenance", help="For alfred: only say that the roles are stopped on purpose.")
    ] = False,
) -> None:
    """Run one role, against the Temporal and the database that the settings name."""
    from atlas.domain.operating.roles import ProcessRole
    from atlas.runtime import serving
    from atlas.runtime.process.shutdown import exit_once_stopped

    if role not in tuple(ProcessRole):
        raise AtlasError(f"There is no role {role!r}. The roles are {', '.join(ProcessRole)}.")
    if maintenance and role != ProcessRole.ALFRED:
        raise AtlasError(f"Only alfred runs during maintenance. Stop {role} instead.")
    settings = _settings()
    if maintenance:
        from atlas.runtime.maintenance import announce_maintenance

        serving.run_until_signalled(lambda: announce_maintenance(settings, inner_port))
        return
    serving.run_until_signalled(
        lambda: exit_once_stopped(serving.serve(settings, [ProcessRole(role)], port, inner_port))
    )


def reconcile(as_json: JsonFlag = False) -> None:
    """Rebuild every trader's workflow from the database. Safe at any time."""
    from atlas.ops.actions import reconcile as ops
    from atlas.runtime.temporal.connection import connect
    from atlas.workflows.contract import Queues
    from atlas.workflows.waker import Waker

    async def run() -> ops.Reconciled:
        settings = platform.settings
        address = settings.temporal_address or platform.home.running_temporal()
        if address is None:
            raise AtlasError("Atlas is not running on this home. Start `atlas up`, or set ATLAS_TEMPORAL_ADDRESS.")
        waker = Waker(await connect(settings, address), Queues.under(settings.task_queue))
        return await ops.reconcile(platform.fleet, waker)

    with platform_here() as platform:
        done = asyncio.run(run())
    if done.unanswered:
        raise AtlasError(
            f"Temporal did not answer for {done.unanswered} of {done.traders} traders. The sweep will retry them."
        )
    if as_json:
        print_json({"traders": done.traders})
    else:
        console.print(f"Traders whose workflow is running and up to date: {done.traders}")


def _output_is_a_log(settings: "Settings", *, as_json: bool) -> bool:
    """Then it must hold no link that opens a chat or the console."""
    from atlas.runtime.first_trial import is_local

    output = os.fstat(sys.stdout.fileno())
    in_journal = os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    leads_a_container = os.getpid() == 1
    unattended = not (as_json or sys.stdout.isatty() or is_local(settings))
    return in_journal or leads_a_container or unattended


def _settings() -> "Settings":
    from atlas.logs import configure_logs
    from atlas.settings import Settings

    settings = Settings.from_environment()
    configure_logs(settings.log_level)
    return settings
