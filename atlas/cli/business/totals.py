"""`atlas totals`: what the fleet has done, with pruned and wiped rows counted in."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from atlas.cli.output import JsonFlag, console, print_fields, print_json, print_table
from atlas.cli.startup import platform_here

_BEFORE_ANYTHING = datetime(2000, 1, 1, tzinfo=UTC)


def totals(
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="From this day on, in UTC.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Count turns, messages, wake-ups, alerts and the model's cost. Pruning and wipes change none of them."""
    from atlas.domain.business.money import dollars
    from atlas.tenants.db.tables.core import alerts, outbox, wakeups
    from atlas.tenants.fleet.retention import pruned_before
    from atlas.tenants.fleet.totals import counts_since, spent_since, turns_since

    start = since.replace(tzinfo=UTC) if since else _BEFORE_ANYTHING
    tables = {"messages": outbox, "wake_ups": wakeups, "alerts": alerts}
    with platform_here() as platform, platform.fleet.reading() as connection:
        fields = {
            "turns": turns_since(connection, start),
            "model_cost_usd": dollars(spent_since(connection, start)),
            "pruned_before": pruned_before(connection),
        }
        counts = {name: counts_since(connection, table, start) for name, table in tables.items()}
    if as_json:
        print_json(fields | counts)
        return
    print_fields(fields | {"pruned_before": fields["pruned_before"] or "nothing has been pruned"})
    rows = [(name.replace("_", "-"), *each) for name, counted in counts.items() for each in counted.most_common()]
    if rows:
        console.print()
        print_table(("", "kind", "count"), rows)
