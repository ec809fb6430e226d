"""`atlas insight`: how someone traded, from their broker's file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_json, print_table
from atlas.cli.standalone.statement import (
    BeganOption,
    ColumnsOption,
    DateOrderOption,
    DayOption,
    StatementFile,
    load_statement,
)
from atlas.cli.startup import read_user_md
from atlas.domain.errors import AtlasError

if TYPE_CHECKING:
    from atlas.domain.trading.statement_imports import FileClock
    from atlas.insight.statement_report import StatementReport
    from atlas.web.reports.statement import ReportText

ProfileOption = Annotated[
    Path | None, typer.Option("--profile", metavar="USER.md", help="Hold the trades against the rules in this profile.")
]
ZoneOption = Annotated[
    str | None,
    typer.Option(
        metavar="PLACE", help="The clock of a file that names none, for --profile.", show_default="the session's"
    ),
]
HtmlOption = Annotated[Path | None, typer.Option("--html", metavar="OUT", help="Write the report as one HTML page.")]


def insight(
    file: StatementFile,
    profile: ProfileOption = None,
    zone: ZoneOption = None,
    html: HtmlOption = None,
    date_order: DateOrderOption = None,
    day: DayOption = None,
    columns: ColumnsOption = None,
    began: BeganOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Report on a broker statement: expectancy, behavioural state, and revenge, greed and fear. Nothing is stored."""
    from atlas.domain.user_md.document import parse_user_md
    from atlas.insight.statement_report import report_on
    from atlas.shared.lines import Lines
    from atlas.shared.release import packaged_lines
    from atlas.web.reports.statement import ReportText

    trader = parse_user_md(read_user_md(profile)) if profile else None
    clock = _clock(zone) if zone else None
    found = load_statement(file, date_order, day, columns, began)
    telling = ReportText(found, report_on(found.trades), Lines(packaged_lines()), trader, clock)
    if html is not None:
        _write(telling, html, *filter(None, (file, profile)))
    if as_json:
        whole = {"net": float(found.total.rounded), "net_currency": found.total.currency}
        counts = {"positions": len(found.positions), "warnings": [*found.warnings, *telling.rule_notes]}
        print_json({**whole, **_as_json(telling.report), **counts, **_rules_as_json(telling)})
    elif html is not None:
        console.print(f"Wrote {html}")
    elif telling.report.trades:
        _print(telling)
    else:
        realised = [telling.lines.say("report.realised", net=found.total)] if found.trades else []
        console.print(telling.lines.say("report.empty"), *realised, *found.warnings, sep="\n")


def _clock(place: str) -> "FileClock":
    from atlas.domain.parsing.zones import place_to_zone
    from atlas.domain.trading.statement_imports import FileClock

    if (zone := place_to_zone(place)) is None:
        raise AtlasError(f'--zone: "{place[:60]}" names no one time zone. Give a city, or a name like Europe/Athens.')
    return FileClock(zone=zone)


def _write(telling: "ReportText", out: Path, *sources: Path) -> None:
    if not telling.report.trades:
        raise AtlasError(telling.lines.say("report.empty"))
    for source, what in zip(sources, ("statement", "profile"), strict=False):
        if out.exists() and out.samefile(source):
            raise AtlasError(f"{out} is the {what} itself. Give --html another name.")
    try:
        out.write_text(telling.as_html(), encoding="utf-8")
    except OSError as error:
        raise AtlasError(f"Cannot write {out}: {error.strerror}.") from None


def _as_json(report: "StatementReport") -> dict[str, object]:
    return {
        "trades": len(report.trades),
        "trading_days": len(report.days),
        "win_rate": report.win_rate,
        "expectancy": report.edge.expectancy if report.edge else None,
        "currency": report.currency,
        "by_currency": [edge.model_dump() for edge in report.edges],
        "in_r": report.edge_in_r.model_dump() if report.edge_in_r else None,
        "state": report.watch.state,
        "worse": [shift.model_dump() for shift in report.watch.worse],
        "state_changes": [{"day": each.since, "state": each.state, "trigger": each.trigger} for each in report.changes],
        "cycles": [
            {
                "kind": cycle.kind,
                "at": cycle.at,
                "instrument": cycle.bets[1].instrument,
                "pause_seconds": None if cycle.pause is None else cycle.pause.total_seconds(),
                "size_change": cycle.size_change,
                "net": cycle.net,
                "currency": cycle.bets[1].currency,
            }
            for cycle in report.cycles
        ],
        "deepest_fall": report.deepest_fall,
        "fee_drag": report.fee_drag,
        "correlations": [twins.model_dump() for twins in report.twins],
    }


def _rules_as_json(telling: "ReportText") -> dict[str, object]:
    from atlas.statements.statement import Amount

    if telling.rule_price is None:
        return {}
    price = telling.rule_price.price
    return {
        "breaches": [
            {
                "rule": each.rule,
                "date": each.day,
                "trades": len(each.trades),
                "net": float(Amount(each.net, each.currency).rounded),
                "currency": each.currency,
            }
            for each in price.breaches
        ],
        "net_if_kept": float(Amount(price.net_if_kept, price.currency).rounded),
        "rule_gaps": [
            {"rule": gap.rule, "lacks": gap.lack, "trades": gap.trades, "checked": not gap.is_unchecked}
            for gap in price.gaps
        ],
    }


def _print(telling: "ReportText") -> None:
    console.print(telling.subtitle, style="bold", end="\n\n")
    for label, value in telling.figures.items():
        console.print(f"{label:<16}{value}")
    for section in telling.sections:
        console.print(f"\n{section.heading}", style="bold")
        for paragraph in section.paragraphs:
            console.print(paragraph, soft_wrap=False)
        if section.rows:
            console.print()
            print_table(section.columns, section.rows)
