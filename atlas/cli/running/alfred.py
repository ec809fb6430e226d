"""`atlas alfred`: one round of the health checks."""

import asyncio
from dataclasses import asdict
from textwrap import indent

import typer

from atlas.cli.output import JsonFlag, console, print_json
from atlas.domain.operating.runbook import runbook_link


def alfred(as_json: JsonFlag = False) -> None:
    """Check the fleet's health once, and repair what is safe to repair. Exits 1 if anything is wrong."""
    from atlas.logs import configure_logs
    from atlas.ops.alfred.chat_report import describe
    from atlas.runtime.wiring.alfred import look_once
    from atlas.settings import Settings

    configure_logs("error")
    settings = Settings.from_environment()
    report = asyncio.run(look_once(settings))
    if as_json:
        found: dict[str, list[dict[str, object]]] = {"findings": [], "warnings": []}
        for each in report.findings:
            link = runbook_link(each.check.alert, settings.docs_url)
            about = {**asdict(each), "meaning": each.check.meaning, "runbook": link}
            found["warnings" if each.check.is_a_warning else "findings"].append(about)
        print_json({"healthy": report.healthy, "at": report.at, **found, "repairs": report.repairs})
    else:
        console.print("Healthy." if report.healthy else "Unhealthy.", style="bold")
        for finding in report.findings:
            heading = f"Warning: {finding.check}" if finding.check.is_a_warning else finding.check
            console.print(f"\n{heading}\n{indent(describe(finding, settings.docs_url), '  ')}")
        if report.repairs:
            done = (f"{repair.replace('_', ' ')} ({count})" for repair, count in report.repairs.items())
            console.print(f"\nRepairs: {', '.join(done)}")
    if not report.healthy:
        raise typer.Exit(1)
