"""Starts a process again whenever it ends, as systemd or Kubernetes would, and does nothing else for it."""

import signal
import subprocess
import threading
from contextlib import suppress

import httpx
import psutil

RESTART_SECONDS = 0.5
# The chart's terminationGracePeriodSeconds is longer. A stop that needs more than this has hung.
STOP_SECONDS = 60


class Supervised:
    """`start` is given the open log. With a `port`, the process is Atlas and has probes there."""

    def __init__(self, name, log, start, port=None):
        self.name, self.log, self.port = name, log, port
        self.exits = []
        self.failed_starts = 0
        self._start = start
        self._process = None
        self._signalled = None
        self._pause = RESTART_SECONDS
        self._serving = threading.Event()
        self._closing = threading.Event()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self):
        self._output = self.log.open("ab")
        self._thread.start()
        return self

    def __exit__(self, *_):
        with self._lock:
            self._closing.set()
            family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._thread.join()
        self._output.close()

    @property
    def serving(self):
        return self._serving.is_set()

    def family(self):
        """The process and all that it started, or nothing while it is down."""
        with suppress(psutil.NoSuchProcess):
            if self._process is not None and self._process.returncode is None:
                parent = psutil.Process(self._process.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def stop(self, how, down_seconds=RESTART_SECONDS):
        """Gives the process that was signalled, or None if there was none."""
        with self._lock:
            process = self._process
            # One that was killed takes a moment to go.
            if process is None or process.poll() is not None or self._signalled == signal.SIGKILL:
                return None
            self._signalled, self._pause = how, down_seconds
            self._serving.clear()
            process.send_signal(how)
        return process

    def replace(self):
        """SIGTERM, and a wait for the process to go."""
        if process := self.stop(signal.SIGTERM):
            try:
                process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.exits.append(f"{self.name} was still running {STOP_SECONDS} s after SIGTERM")
                self.stop(signal.SIGKILL)

    def get(self, path, seconds=5):
        try:
            return _HTTP.get(f"http://127.0.0.1:{self.port}{path}", timeout=seconds)
        except httpx.TransportError:
            return None

    def is_ready(self):
        answer = self.get("/readyz")
        return answer is not None and answer.is_success

    def _supervise(self):
        while True:
            with self._lock:
                if self._closing.is_set():
                    return
                self._signalled, self._pause = None, RESTART_SECONDS
                self._process = process = self._start(self._output)
            served = self._came_up(process)
            status = process.wait()
            with self._lock:
                self._serving.clear()
                self._note_exit(status, served)
            self._closing.wait(self._pause)

    def _came_up(self, process):
        while self.port and process.poll() is None:
            if self.get("/healthz", 1):
                with self._lock:
                    if self._signalled is None:
                        self._serving.set()
                return True
            self._closing.wait(0.1)
        return False

    def _note_exit(self, status, served):
        if self._closing.is_set() or self._signalled == signal.SIGKILL:
            return
        if not served:
            self.failed_starts += self.port is not None and self._signalled is None
        elif self._signalled is None or status != 0:
            self.exits.append(f"{self.name} ended with status {status}{' on SIGTERM' if self._signalled else ''}")


_HTTP = httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
