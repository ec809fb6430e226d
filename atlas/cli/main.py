"""The `atlas` command."""

import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from atlas.cli.business import announce, revenue, totals
from atlas.cli.coaching import audit, evaluate, shared, simulate
from atlas.cli.running import alerts, alfred, bot, demo, doctor, drop_webhook, operators, up
from atlas.cli.standalone import conduct, insight, rhythm, screen, statement
from atlas.cli.storage import backup, copy, keys, replace_store
from atlas.cli.traders import audit_log, memory, subscription, tenant, tenant_import
from atlas.domain.errors import AtlasError
from atlas.domain.parsing.printable import printable
from atlas.runtime.process.collector import collect_seldom

COMMANDS: dict[str, Callable[..., None]] = {
    "up": up.up,
    "demo": demo.demo,
    "serve": up.serve,
    "doctor": doctor.doctor,
    "alfred": alfred.alfred,
    "reconcile": up.reconcile,
    "migrate": backup.migrate,
    "backup": backup.backup,
    "restore": backup.restore,
    "replace-store": replace_store.replace_store,
    "drop-webhook": drop_webhook.drop_webhook,
    "audit": audit.audit,
    "audit-log": audit_log.audit_log,
    "revenue": revenue.revenue,
    "totals": totals.totals,
    "announce": announce.announce,
    "rhythm": rhythm.rhythm,
    "screen": screen.screen,
    "conduct": conduct.conduct,
    "statement": statement.statement,
    "insight": insight.insight,
    "simulate": simulate.simulate,
    "eval": evaluate.evaluate,
}
GROUPS = {
    "tenant": tenant.app,
    "subscription": subscription.app,
    "memory": memory.app,
    "shared": shared.app,
    "alerts": alerts.app,
    "bot": bot.app,
    "operator": operators.app,
    "keys": keys.app,
    "copy": copy.app,
}

app = typer.Typer(
    help="Atlas, a trading-psychology coach.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
tenant.app.command("import")(tenant_import.move_in)
for name, command in COMMANDS.items():
    app.command(name)(command)
for name, group in GROUPS.items():
    app.add_typer(group, name=name)


def _print_version(wanted: bool) -> None:
    if wanted:
        from atlas.version import installed_version

        typer.echo(f"atlas {installed_version()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # The matrices here are tiny. On a busy machine, BLAS threads that wait for each other make them ten times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    try:
        app()
    except AtlasError as error:
        sys.exit(printable(f"atlas: {error}"))
    except OSError as error:
        sys.exit(printable(f"atlas: {error.filename or 'A file'} cannot be used: {error.strerror or error}."))
