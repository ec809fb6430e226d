"""Tells a damaged database from one that is only busy, full or away, and moves it out of a restore's way."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.newer_schema import table_names

# SQLITE_ERROR is what a missing table or column gives.
_SQLITE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# Corrupt data or index, a missing file, and a table or column that is missing or should not be there yet.
_POSTGRES_STATES = ("XX001", "XX002", "58P01", "42P01", "42703", "42P07", "42701")
_SQLITE_SIDE_FILES = ("-wal", "-shm")


class DatabaseDamaged(AtlasError):
    pass


@contextmanager
def reporting_damage() -> Iterator[None]:
    """A ValueError is a stored value that does not parse."""
    try:
        yield
    except ValueError as error:
        raise DatabaseDamaged("A row of the database cannot be read.") from error
    except (sa.exc.DBAPIError, AtlasError) as error:
        fault = error.__cause__ if isinstance(error, AtlasError) else error
        if isinstance(fault, sa.exc.DBAPIError) and _is_damage(fault.orig):
            raise DatabaseDamaged(f"The database is damaged: {str(fault.orig).splitlines()[0]}.") from error
        raise


def check_file(database: Database) -> None:
    """Reading every row would miss a damaged index or free list, on which replacing the rows would then fail."""
    if database.is_sqlite:
        with database.transaction(FLEET_SCOPE, write=False) as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise DatabaseDamaged("The database is damaged: its file fails SQLite's own check.")


def remove_file(path: Path) -> None:
    for ending in ("", *_SQLITE_SIDE_FILES):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def swap_file(path: Path, new: Path, kept: Path) -> None:
    """There is a database at `path` throughout, so a crash cannot leave what looks like a new installation."""
    os.link(path, kept)
    for ending in _SQLITE_SIDE_FILES:
        if (side := Path(f"{path}{ending}")).exists():
            side.replace(f"{kept}{ending}")
    new.chmod(path.stat().st_mode)
    new.replace(path)


def move_tables(database: Database, schema: str) -> None:
    with database.transaction(FLEET_SCOPE, write=True) as connection:
        # The role that a superuser acts as owns only the tables.
        connection.exec_driver_sql("SET LOCAL ROLE NONE")
        connection.execute(sa.schema.CreateSchema(schema))
        for name in sorted(table_names(connection)):
            connection.exec_driver_sql(f'ALTER TABLE IF EXISTS "{name}" SET SCHEMA "{schema}"')


def _is_damage(error: BaseException | None) -> bool:
    if isinstance(error, sqlite3.Error):
        # The driver's own complaint, about text that is not UTF-8, has no code.
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _SQLITE_CODES
    return getattr(error, "sqlstate", None) in _POSTGRES_STATES
