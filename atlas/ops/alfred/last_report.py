"""Keeps Alfred's latest report in the database, for the console and for his own next start."""

from dataclasses import replace

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from atlas.ops.alfred.findings import AlfredReport
from atlas.tenants.db.tables.alfred import findings, latest_round
from atlas.tenants.db.upsert import upsert
from atlas.tenants.fleet.handle import Fleet

_REPORT = TypeAdapter(AlfredReport)
_DELETE = findings.delete().where(findings.c.tenant_id == sa.bindparam("who"), findings.c.kind == sa.bindparam("what"))


def latest_report(fleet: Fleet) -> AlfredReport | None:
    """None before the first round."""
    with fleet.reading() as connection:
        stored = connection.scalar(sa.select(latest_round.c.report))
        concerned = sorted(_concerned(connection))
    try:
        report = _REPORT.validate_python(stored)
    # A report by a version with other checks is as good as none.
    except ValidationError:
        return None
    whole = (
        replace(each, traders=tuple(trader for trader, kind in concerned if kind == each.check))
        for each in report.findings
    )
    return replace(report, findings=tuple(whole))


def keep_report(fleet: Fleet, report: AlfredReport) -> None:
    nameless = replace(report, findings=tuple(replace(each, traders=()) for each in report.findings))
    values = {"report": _REPORT.dump_python(nameless, mode="json")}
    concerned = {(trader, each.check.value) for each in report.findings for trader in each.traders}
    with fleet.writing() as connection:
        insert = upsert(connection, latest_round)
        # This row's lock makes two writers take turns.
        connection.execute(insert.values(id=1, **values).on_conflict_do_update(index_elements=["id"], set_=values))
        before = _concerned(connection)
        if cleared := before - concerned:
            connection.execute(_DELETE, [{"who": trader, "what": kind} for trader, kind in cleared])
        if new := concerned - before:
            connection.execute(findings.insert(), [{"tenant_id": trader, "kind": kind} for trader, kind in new])


def _concerned(connection: sa.Connection) -> set[tuple[str, str]]:
    return {(row.tenant_id, row.kind) for row in connection.execute(sa.select(findings))}
