"""Each migration after 0.2.0's leaves a schema that the release before it runs on. docs/reference/compatibility.md."""

from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from atlas.tenants.db.database import MIGRATIONS
from tests.homes.next_release import CURRENT, EXPANDS, NEXT, add_migration

# 0.1.0 runs on no schema but its own.
LAST_EXEMPT = "0002"


def shape(connection):
    (found := sa.MetaData()).reflect(connection)
    tables = found.tables.values()
    columns = {
        f"{table}.{column.name}": SimpleNamespace(
            table=table.name,
            kind=str(column.type),
            nullable=column.nullable,
            required=not column.nullable and column.server_default is None,
        )
        for table in tables
        for column in table.c
    }
    limits = {
        (table.name, type(each).__name__, *each.columns.keys(), str(getattr(each, "sqltext", "")))
        for table in tables
        for each in (*table.constraints, *(index for index in table.indexes if index.unique))
    }
    keys = {(key.parent.table.name, key.column.table.name, key.ondelete) for t in tables for key in t.foreign_keys}
    return SimpleNamespace(tables=set(found.tables), columns=columns, limits=limits, keys=keys)


def harm(before, after, retired):
    for name, old in before.columns.items():
        new = after.columns.get(name)
        if retired & {name, old.table}:
            continue
        if new is None:
            yield f"drops {name}, which no earlier release retired"
        elif new.kind != old.kind or new.nullable != old.nullable or new.required > old.required:
            yield f"changes {name}"
    for name in after.columns.keys() - before.columns.keys():
        if after.columns[name].required and after.columns[name].table in before.tables:
            yield f"adds {name} with no default"
    for table, kind, *_ in after.limits - before.limits:
        if table in before.tables:
            yield f"adds a {kind} to {table}"
    for table, target, on_delete in after.keys - before.keys:
        if target in before.tables - {"tenants"} and on_delete is None:
            yield f"lets {table} forbid deleting from {target}"


def broken_rules(folder):
    steps = [step.module for step in ScriptDirectory(str(folder)).walk_revisions()][::-1]
    if steps[-1].revision <= LAST_EXEMPT:
        return
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as connection:
        for step in steps:
            before = shape(connection) if step.revision > LAST_EXEMPT else None
            with Operations.context(MigrationContext.configure(connection)):
                step.upgrade()
            if before is None:
                continue
            if (runs_from := getattr(step, "runs_from", step.revision)) >= step.revision:
                yield f"{step.revision} must name the last release's schema in `runs_from`"
                continue
            retired = {name for each in steps if each.revision <= runs_from for name in getattr(each, "retires", ())}
            yield from (f"{step.revision} {what}" for what in harm(before, shape(connection), retired))
            for name in getattr(step, "retires", ()):
                if (column := before.columns.get(name)) and column.required:
                    yield f"{step.revision} retires {name}, without which no row can be added"


def test_the_real_migrations_keep_the_rules():
    assert list(broken_rules(MIGRATIONS)) == []


def test_each_way_to_break_the_release_before_is_caught(tmp_path):
    steps = """
op.execute("ALTER TABLE outbox DROP COLUMN trace_parent")
op.execute("ALTER TABLE alerts RENAME COLUMN cause TO reason")
op.create_index("one_each", "alerts", ["kind"], unique=True)
op.create_table("notes", sa.Column("lease", sa.String(), sa.ForeignKey("leases.name")))
with op.batch_alter_table("leases") as table:
    table.alter_column("until", type_=sa.String())
    table.add_column(sa.Column("owner", sa.String(), nullable=False))
"""
    assert {
        each.removeprefix(f"{NEXT} ") for each in broken_rules(add_migration(tmp_path / "m", steps, runs_from=CURRENT))
    } == {
        "drops outbox.trace_parent, which no earlier release retired",
        "drops alerts.cause, which no earlier release retired",
        "changes leases.until",
        "adds leases.owner with no default",
        "adds a Index to alerts",
        "lets notes forbid deleting from leases",
    }


@pytest.mark.parametrize(
    ("declared", "said"),
    [({"runs_from": NEXT}, None), ({"runs_from": CURRENT}, "drops alerts.cause"), ({}, "must name")],
)
@pytest.mark.slow
def test_a_column_may_go_a_release_after_it_was_retired(tmp_path, declared, said):
    folder = add_migration(tmp_path / "m", EXPANDS, runs_from=CURRENT, retires=("alerts.cause",))
    add_migration(folder, 'op.execute("ALTER TABLE alerts DROP COLUMN cause")', f"{int(NEXT) + 1:04}", **declared)
    assert [said in each for each in broken_rules(folder)] == ([True] if said else [])
