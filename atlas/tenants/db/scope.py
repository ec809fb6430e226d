"""One transaction on one tenant's rows. Every statement made here carries that tenant's id."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

import sqlalchemy as sa

from atlas.domain.status import TenantStatus
from atlas.tenants.db import prepared
from atlas.tenants.keys.cipher import Cipher

Condition: TypeAlias = sa.ColumnElement[bool]
Row: TypeAlias = prepared.Row
Query: TypeAlias = sa.Select[*tuple[Any, ...]]

# Only a scope gives this its value.
_OWNER = "scope_owner"


class NeedsWriting(Exception):
    """A transaction that only reads was asked to change something."""


def own(table: sa.Table, *where: Condition) -> Query:
    """The rows of whichever tenant's scope runs it. Building a query costs more than running it, so those that every
    turn needs are built once, with `sa.bindparam` for what varies."""
    return sa.select(table).where(_is_own(table), *where)


class Scope:
    def __init__(self, connection: sa.Connection, status: TenantStatus, cipher: Cipher) -> None:
        self._connection = connection
        self.status = status
        self.cipher = cipher
        self.writable = True
        self.tables_changed: set[str] = set()
        self._found: defaultdict[str, dict[frozenset[tuple[str, object]], Row | None]] = defaultdict(dict)
        self._afterwards: list[Callable[[], object]] = []

    def after_commit(self, effect: Callable[[], object]) -> None:
        """For what cannot be rolled back, such as counting."""
        self._afterwards.append(effect)

    def committed(self) -> None:
        for effect in self._afterwards:
            effect()

    def next_id(self) -> int:
        """Ids are known before the insert, since ciphertext is bound to them."""
        return self.status.next_id()

    def select(self, table: sa.Table, *where: Condition) -> Query:
        return own(table, *where)

    def rows(self, query: Query, **bound: object) -> Sequence[Row]:
        return self._run(query, bound).rows

    def find(self, table: sa.Table, **key: object) -> Row | None:
        """A row whose columns have these values. It is fetched once, until this scope writes to its table."""
        found, wanted = self._found[table.name], frozenset(key.items())
        if wanted not in found:
            found[wanted] = next(iter(self._run(_finding(table, *key), _keyed(key)).rows), None)
        return found[wanted]

    def find_ahead(self, table: sa.Table, keys: Sequence[Mapping[str, object]]) -> None:
        """Fetches in one statement what `find` is about to be asked for. The keys all name the same columns."""
        names = tuple(keys[0])
        values = {f"{name}_{place}": key[name] for place, key in enumerate(keys) for name in names}
        rows = self._run(_finding_any(table, len(keys), *names), values).rows
        self._found[table.name].update((frozenset(key.items()), None) for key in keys)
        self._found[table.name].update((frozenset((name, getattr(row, name)) for name in names), row) for row in rows)

    def first(self, table: sa.Table, *where: Condition) -> Row | None:
        return next(iter(self.rows(own(table, *where).limit(1))), None)

    def count(self, table: sa.Table, *where: Condition) -> int:
        return int(self.rows(own(table, *where).with_only_columns(sa.func.count()))[0][0])

    def insert(self, table: sa.Table, **values: object) -> None:
        self._before_writing(table)
        self.tables_changed.add(table.name)
        prepared.run(self._connection, _inserting(table), {**values, "tenant_id": self.status.id})

    def insert_all(self, table: sa.Table, rows: Sequence[Mapping[str, object]]) -> None:
        if len(rows) == 1:
            self.insert(table, **rows[0])
        elif rows:
            self._before_writing(table)
            self.tables_changed.add(table.name)
            self._connection.execute(_inserting(table), [{**row, "tenant_id": self.status.id} for row in rows])

    def insert_shared(self, table: sa.Table, **values: object) -> None:
        """For a row that belongs to no tenant, and must commit together with this one's."""
        assert "tenant_id" not in table.c
        self._before_writing(table)
        self._connection.execute(_inserting(table), values)

    def change(self, table: sa.Table, key: Mapping[str, object], **values: object) -> int:
        """Updates the rows whose columns have the values in `key`."""
        return self._write(table, _changing(table, *key), {**values, **_keyed(key)})

    def update(self, table: sa.Table, *where: Condition, **values: object) -> int:
        return self._write(table, table.update().where(_is_own(table), *where), values)

    def delete(self, table: sa.Table, *where: Condition) -> int:
        return self._write(table, table.delete().where(_is_own(table), *where), {})

    def delete_each(self, table: sa.Table, column: sa.Column[Any], keys: Sequence[object]) -> None:
        """For more keys than one statement can name."""
        if keys:
            self._before_writing(table)
            self.tables_changed.add(table.name)
            statement = table.delete().where(_is_own(table), column == sa.bindparam("doomed"))
            self._connection.execute(statement, [{"doomed": key, _OWNER: self.status.id} for key in keys])

    def _write(self, table: sa.Table, statement: sa.Executable, bound: Mapping[str, object]) -> int:
        self._before_writing(table)
        if count := self._run(statement, bound).changed:
            self.tables_changed.add(table.name)
        return count

    def _before_writing(self, table: sa.Table) -> None:
        if not self.writable:
            raise NeedsWriting
        self._found.pop(table.name, None)

    def _run(self, statement: sa.Executable, bound: Mapping[str, object]) -> prepared.StatementResult:
        return prepared.run(self._connection, statement, {**bound, _OWNER: self.status.id})


@cache
def _is_own(table: sa.Table) -> Condition:
    return table.c.tenant_id == sa.bindparam(_OWNER)


@cache
def _finding(table: sa.Table, *key: str) -> Query:
    return own(table, *_matching(table, key)).limit(1)


@cache
def _finding_any(table: sa.Table, count: int, *key: str) -> Query:
    return own(table, *(table.c[name].in_([sa.bindparam(f"{name}_{at}") for at in range(count)]) for name in key))


@cache
def _changing(table: sa.Table, *key: str) -> sa.Update:
    return table.update().where(_is_own(table), *_matching(table, key))


@cache
def _inserting(table: sa.Table) -> sa.Insert:
    return table.insert()


def _matching(table: sa.Table, key: Sequence[str]) -> list[Condition]:
    return [table.c[name] == sa.bindparam(f"key_{name}") for name in key]


def _keyed(key: Mapping[str, object]) -> dict[str, object]:
    """In an update, a column's own name stands for its new value."""
    return {f"key_{name}": value for name, value in key.items()}
