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

from tests.fakes.programs import free_port, needs
from tests.fakes.waiting import eventually

# No superuser, since row-level security never applies to one.
OWNER = "atlas"
_SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=200")


class Postgres:
    def __init__(self, port, pid):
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

    @contextmanager
    def database(self):
        """The SQLAlchemy URL of a new, empty database."""
        name = f"test_{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name} OWNER {OWNER}")
        try:
            yield f"postgresql+psycopg://{OWNER}@127.0.0.1:{self._port}/{name}"
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_postgres(*, durable=False):
    """Only a durable one waits for the disk at each commit."""
    debian_folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = needs("initdb", also_in=debian_folders).resolve().parent
    # Not under pytest's own folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="atlas-postgres-") as folder:
        run_as = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            shutil.chown(folder, nobody.pw_uid, nobody.pw_gid)
            run_as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        create = [programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **run_as)

        port, log = free_port(), Path(folder, "log")
        settings = (*_SETTINGS, f"fsync={durable}")
        serve = [programs / "postgres", "-D", "data", "-p", str(port), *(f"--{setting}" for setting in settings)]
        with log.open("wb") as output, subprocess.Popen(serve, stderr=output, **run_as) as process:
            try:
                server = Postgres(port, process.pid)
                eventually(lambda: process.poll() is not None or server.is_up())
                assert process.poll() is None, log.read_text()
                server.execute(f"CREATE ROLE {OWNER} LOGIN NOSUPERUSER NOBYPASSRLS")
                yield server
            finally:
                process.send_signal(signal.SIGQUIT)
