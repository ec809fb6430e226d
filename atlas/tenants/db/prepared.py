"""Runs an oft-used statement straight on the driver, with the SQL and the conversions that SQLAlchemy made for it.

SQLAlchemy's general way from a statement to its rows costs twice what the database does, forty times a turn. A
statement goes that way the first time, and always if it needs more than its values put in. Errors are the same in both.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from sqlalchemy.sql.compiler import SQLCompiler

from atlas.tenants.db.topics import topics_of

# A row's columns are untyped until its reader parses them.
Row: TypeAlias = sa.Row[*tuple[Any, ...]]
_Conversion: TypeAlias = Callable[[Any], Any]

TOPICS_WRITTEN = "topics_written"
"""The execution option that holds what a transaction will announce."""


class StatementResult(NamedTuple):
    rows: Sequence[Row]
    changed: int
    """How many rows an update or a delete met."""


class _Prepared:
    def __init__(self, statement: sa.Executable, compiled: SQLCompiler) -> None:
        dialect, self.sql, self.order = compiled.dialect, compiled.string, compiled.positiontup
        self.table: sa.Table | None = getattr(statement, "table", None)
        self.fixed = {name: bind.effective_value for bind, name in compiled.bind_names.items() if not bind.required}
        ways_in = {
            name: bind.type.dialect_impl(dialect).bind_processor(dialect) for bind, name in compiled.bind_names.items()
        }
        self.ways_in = [(name, convert) for name, convert in ways_in.items() if convert]
        self._types = [column.type.dialect_impl(dialect) for column in getattr(statement, "selected_columns", ())]
        self._reader: tuple[Any, list[tuple[int, _Conversion]]] | None = None

    def run(self, connection: sa.Connection, given: Mapping[str, object]) -> StatementResult:
        values = {**self.fixed, **given}
        stored = values | {name: convert(values[name]) for name, convert in self.ways_in}
        parameters = stored if self.order is None else [stored[name] for name in self.order]
        ran = run_sql(connection, self.sql, parameters, self._rows if self._types else None)
        if self.table is not None and ran.changed:
            connection.get_execution_options()[TOPICS_WRITTEN].update(topics_of(self.table, values))
        return ran

    def _rows(self, dialect: sa.Dialect, cursor: Any) -> list[Row]:
        if self._reader is None:
            columns = list(zip(self._types, cursor.description, strict=True))
            ways_out = [kind.result_processor(dialect, described[1]) for kind, described in columns]
            named = namedtuple("Row", [described[0] for _, described in columns], rename=True)  # type: ignore[misc]
            self._reader = named, [(place, convert) for place, convert in enumerate(ways_out) if convert]
        (shape, conversions), rows = self._reader, []
        for fetched in cursor.fetchall():
            row = list(fetched)
            for place, convert in conversions:
                if row[place] is not None:
                    row[place] = convert(row[place])
            rows.append(tuple.__new__(shape, row))
        return cast("list[Row]", rows)


# By the database's kind and the names of the values. A statement that was built for one use takes its entry with it.
_seen: WeakKeyDictionary[sa.Executable, dict[tuple[str, ...], _Prepared | None]] = WeakKeyDictionary()


def run(connection: sa.Connection, statement: sa.Executable, values: Mapping[str, object]) -> StatementResult:
    """For a select, insert, update or delete."""
    if (forms := _seen.get(statement)) is None:
        _seen[statement] = {}
    else:
        if (form := (connection.dialect.name, *values)) not in forms:
            forms[form] = _prepare(connection.dialect, statement, list(values))
        if prepared := forms[form]:
            return prepared.run(connection, values)
    result = connection.execute(statement, values)
    return StatementResult(result.all() if result.returns_rows else (), result.rowcount)


def run_sql(
    connection: sa.Connection,
    sql: str,
    parameters: Mapping[str, object] | Sequence[object] = (),
    read: Callable[[sa.Dialect, Any], Sequence[Row]] | None = None,
) -> StatementResult:
    """As the driver takes it."""
    if not connection.in_transaction():
        connection.begin()
    dialect, driver = connection.dialect, connection.connection
    try:
        cursor = driver.cursor()
        connection.engine.dispatch.before_cursor_execute(connection, cursor, sql, parameters, None, False)
        cursor.execute(sql, parameters)
        return StatementResult(read(dialect, cursor) if read else (), cursor.rowcount)
    except dialect.loaded_dbapi.Error as error:
        if lost := dialect.is_disconnect(error, driver, None):
            connection.invalidate(error)
        raise sa.exc.DBAPIError.instance(
            sql, None, error, dialect.loaded_dbapi.Error, connection_invalidated=lost, dialect=dialect
        ) from error


def _prepare(dialect: sa.Dialect, statement: sa.Executable, names: list[str]) -> _Prepared | None:
    compiled = cast("sa.ClauseElement", statement).compile(dialect=dialect, column_keys=names)
    assert isinstance(compiled, SQLCompiler)
    needs_more = (
        compiled.post_compile_params,
        compiled.literal_execute_params,
        compiled.escaped_bind_names,
        compiled.prefetch,
        compiled.effective_returning,
        [bind for bind, name in compiled.bind_names.items() if bind.callable or (bind.required and name not in names)],
    )
    return None if any(needs_more) else _Prepared(statement, compiled)
