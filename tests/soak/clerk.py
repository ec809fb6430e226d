"""Runs `atlas` commands one after another in a process that stays up, since each start costs seconds."""

import json
import subprocess
import sys
import threading

_LOOP = """
import functools, json, sys
import boto3
from typer.testing import CliRunner
from atlas.cli.main import app

boto3.Session = functools.cache(boto3.Session)  # Each new one parses megabytes of AWS's API definitions.
for line in sys.stdin:
    result = CliRunner().invoke(app, [*json.loads(line), "--json"])
    print(json.dumps([result.exit_code, repr(result.exception) if result.exit_code else result.stdout]), flush=True)
"""


class CommandFailed(Exception):
    pass


class Clerk:
    """`options` gives the environment and folder. The clerk starts afresh when they change, as in an upgrade."""

    def __init__(self, options):
        self._options = options
        self._started_with = self._process = None
        self._lock = threading.Lock()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process is not None:
            self._process.kill()
            self._process.communicate()

    def run(self, *arguments):
        with self._lock:
            if (options := self._options()) != self._started_with:
                self.__exit__()
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
                self._process = subprocess.Popen([sys.executable, "-c", _LOOP], text=True, **pipes, **options)
                self._started_with = options
            print(json.dumps([*map(str, arguments)]), file=self._process.stdin, flush=True)
            status, output = json.loads(self._process.stdout.readline())
        if status:
            raise CommandFailed(f"atlas {arguments[0]}: {output}")
        return json.loads(output)
