"""A real, throwaway PostgreSQL server."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.fakes.programs import free_port, needs
from tests.fakes.waiting import eventually

# No superuser, since row-level security never applies to one.
OWNER = "atlas"
_SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200")
only_on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


class Postgres:
    def __init__(self, port, pid=None):
        self._port, self.pid = port, pid

    def execute(self, statement):
        """As the superuser."""
        with psycopg.connect(f"postgresql://postgres@127.0.0.1:{self._port}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def is_up(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def add_owner(self):
        self.execute(f"CREATE ROLE {OWNER} LOGIN NOSUPERUSER NOBYPASSRLS")

    def add_database(self, name):
        """Gives its SQLAlchemy URL."""
        self.execute(f"CREATE DATABASE {name} OWNER {OWNER}")
        return f"postgresql+psycopg://{OWNER}@127.0.0.1:{self._port}/{name}"

    @contextmanager
    def database(self):
        """The SQLAlchemy URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        url = self.add_database(name)
        try:
            yield url
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


def initialise(folder, port, *, durable=False):
    """Makes an empty cluster in `folder`. Gives the command that serves it, and the options to run that with."""
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = needs("initdb", also_in=debian_folders).resolve().parent
    run_as = {"cwd": folder}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        shutil.chown(folder, nobody.pw_uid, nobody.pw_gid)
        run_as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    create = [programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
    subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **run_as)
    settings = (f"--{setting}" for setting in (*_SETTINGS, f"fsync={durable}"))
    return [programs / "postgres", "-D", "data", "-p", str(port), *settings], run_as


@contextmanager
def running_postgres(*, durable=False):
    """Only a durable one waits for the disk at each commit."""
    # Not under pytest's own folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="atlas-postgres-") as folder:
        port, log = free_port(), Path(folder, "log")
        serve, run_as = initialise(folder, port, durable=durable)
        with log.open("wb") as output, subprocess.Popen(serve, stderr=output, **run_as) as process:
            try:
                server = Postgres(port, process.pid)
                eventually(lambda: process.poll() is not None or server.is_up())
                assert process.poll() is None, log.read_text()
                server.add_owner()
                yield server
            finally:
                process.send_signal(signal.SIGQUIT)
