"""Starts Python processes as forks of one that has done Atlas's imports, which are most of what a start costs."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress

# Between the server and each process stands a parent, which reports its id and then how it ended.
_SERVER = """
import contextlib, gc, json, os, socket, sys
for step in sys.argv[2:]:
    with contextlib.suppress(ImportError):  # An older checkout may not have it.
        exec(step, {})
gc.freeze()
requests = socket.socket(fileno=int(sys.argv[1]))
while True:
    _, files, *_ = socket.recv_fds(requests, 1, 4)
    if not files:
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
        os._exit(0)
    if os.fork() == 0:
        break
    for file in files:
        os.close(file)
requests.close()
line = socket.socket(fileno=files[3]).makefile("rw")
order = json.loads(line.readline())
if pid := os.fork():
    for file in files[:3]:
        os.close(file)
    print(pid, file=line, flush=True)
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), file=line, flush=True)
    os._exit(0)
line.close()
for number, file in enumerate(files[:3]):
    os.dup2(file, number)
    os.close(file)
os.environ.clear()
os.environ.update(order["env"])
sys.argv = order["argv"]
exec(order["code"], {})
"""


class ForkServer:
    """Runs the code in `checkout`, from `folder`. `preloads` are pieces of Python that start no thread."""

    def __init__(self, checkout, folder, preloads):
        self._requests, theirs = socket.socketpair()
        # The command sets this before it imports anything.
        env = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
        with theirs:
            command = [sys.executable, "-c", _SERVER, str(theirs.fileno()), *preloads]
            # In a group apart, so that Ctrl-C leaves the ending of its processes to the soak.
            self._server = subprocess.Popen(
                command, env=env, cwd=folder, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()], process_group=0
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._requests.close()
        try:
            self._server.wait(10)
        finally:
            self._server.kill()

    def start(self, code, argv, env, streams):
        """`streams` are the open files for its standard input, output and error."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._requests, [b"!"], [each.fileno() for each in (*streams, theirs)])
            line = ours.makefile("rw")
        print(json.dumps({"code": code, "argv": argv, "env": env}), file=line, flush=True)
        return Forked(line)


class Forked:
    """As much of `subprocess.Popen` as the soak uses."""

    def __init__(self, line):
        self.pid, self.returncode = int(line.readline()), None
        self._reaper = threading.Thread(target=self._reap, args=(line,), daemon=True)
        self._reaper.start()

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._reaper.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(str(self.pid), timeout)
        return self.returncode

    def send_signal(self, how):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)

    def _reap(self, line):
        with line:
            self.returncode = int(line.readline())
