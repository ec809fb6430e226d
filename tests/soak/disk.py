"""Two ways for a disk to take no more: a small file system that is filled, and a limit that needs no privilege."""

import errno
import os
import subprocess
import threading
from contextlib import contextmanager, suppress

import psutil

SIZE = "600m"
CAN_LIMIT = hasattr(psutil, "RLIMIT_FSIZE")


class Disk:
    """A tmpfs at `path` where this user may mount one, and a plain folder elsewhere."""

    def __init__(self, path):
        self.path = path
        self.can_fill = False

    def __enter__(self):
        self.path.mkdir()
        with suppress(FileNotFoundError):
            mount = ["mount", "-t", "tmpfs", "-o", f"size={SIZE},mode=755", "tmpfs", self.path]
            self.can_fill = subprocess.run(mount, capture_output=True).returncode == 0 and self.path.is_mount()
        return self

    def __exit__(self, *_):
        if self.can_fill:
            subprocess.run(["umount", "--lazy", self.path], check=True)

    @contextmanager
    def full(self):
        """Whatever is freed meanwhile is taken too. As on any full disk, a file can still be overwritten in place."""
        assert self.can_fill, "This would fill a disk that is not the soak's own"
        filler = self.path / f"filler-{threading.get_ident()}"
        try:
            with filler.open("wb") as file, _repeating(lambda: _grow(file.fileno())):
                yield
        finally:
            filler.unlink()


@contextmanager
def writes_refused(processes):
    """Every write to a file fails, in place or not. `processes` is asked again and again, to catch new ones."""

    def limit(size):
        for process in processes():
            with suppress(psutil.NoSuchProcess):
                _limit_file_size(process, size)

    try:
        with _repeating(lambda: limit(0)):
            yield
    finally:
        # Twice, for a child that was born under the limit during the first pass.
        limit(psutil.RLIM_INFINITY)
        limit(psutil.RLIM_INFINITY)


def _limit_file_size(process, size):
    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def _grow(file):
    for step in (1 << 24, 1 << 18, 1 << 12):
        try:
            while True:
                os.posix_fallocate(file, os.fstat(file).st_size, step)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


@contextmanager
def _repeating(step):
    done = threading.Event()

    def repeat():
        while not done.wait(0.1):
            step()

    step()
    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
