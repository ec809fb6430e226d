"""Runs `atlas` commands in processes that stay up, since each start costs a second."""

import json
import os
import signal
import socket
import threading
from pathlib import Path

# A command may wait long for a service that has been made slow.
MOST_AT_ONCE, MOST_SECONDS = 5, 180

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
    """`forks` gives the fork server and the environment. After they change, as in an upgrade, new processes serve."""

    def __init__(self, forks):
        self._forks = forks
        self._processes, self._idle = [], []
        self._turns, self._lock = threading.Semaphore(MOST_AT_ONCE), threading.Lock()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process, line in self._processes:
            process.send_signal(signal.SIGKILL)
            process.wait()
            line.close()

    def run(self, *arguments):
        with self._turns:
            forks, line = self._take()
            print(json.dumps([*map(str, arguments)]), file=line, flush=True)
            try:
                status, output = json.loads(line.readline())
            except TimeoutError:
                raise CommandFailed(f"atlas {arguments[0]} had not ended after {MOST_SECONDS} s") from None
            with self._lock:
                self._idle.append((forks, line))
        if status:
            raise CommandFailed(f"atlas {arguments[0]}: {output}")
        return json.loads(output)

    def _take(self):
        server, env = forks = self._forks()
        with self._lock:
            self._idle = [each for each in self._idle if each[0] == forks]
            if self._idle:
                return self._idle.pop()
        ours, theirs = socket.socketpair()
        with ours, theirs, Path(os.devnull).open("wb") as nowhere:
            ours.settimeout(MOST_SECONDS)
            line = ours.makefile("rw")
            self._processes.append((server.start(_LOOP, ["atlas"], env, (theirs, theirs, nowhere)), line))
        return forks, line
