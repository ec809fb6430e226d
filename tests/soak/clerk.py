"""Runs `atlas` commands one after another in a process that stays up, since each start costs seconds."""

import json
import os
import signal
import socket
import threading
from pathlib import Path

_LOOP = """
import json, sys
from typer.testing import CliRunner
from atlas.cli.main import app

if boto3 := sys.modules.get("boto3"):
    import functools
    boto3.Session = functools.cache(boto3.Session)  # Each new one parses megabytes of AWS's API definitions.
for line in sys.stdin:
    result = CliRunner().invoke(app, [*json.loads(line), "--json"])
    print(json.dumps([result.exit_code, repr(result.exception) if result.exit_code else result.stdout]), flush=True)
"""


class CommandFailed(Exception):
    pass


class Clerk:
    """`forks` gives the fork server and the environment. The clerk starts afresh when they change, as in an upgrade."""

    def __init__(self, forks):
        self._forks = forks
        self._started_with = self._process = None
        self._lock = threading.Lock()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process is not None:
            self._process.send_signal(signal.SIGKILL)
            self._process.wait()
            self._line.close()

    def run(self, *arguments):
        with self._lock:
            if (forks := self._forks()) != self._started_with:
                self.__exit__()
                self._start(*forks)
                self._started_with = forks
            print(json.dumps([*map(str, arguments)]), file=self._line, flush=True)
            status, output = json.loads(self._line.readline())
        if status:
            raise CommandFailed(f"atlas {arguments[0]}: {output}")
        return json.loads(output)

    def _start(self, server, env):
        ours, theirs = socket.socketpair()
        with ours, theirs, Path(os.devnull).open("wb") as nowhere:
            self._process = server.start(_LOOP, ["atlas"], env, (theirs, theirs, nowhere))
            self._line = ours.makefile("rw")
