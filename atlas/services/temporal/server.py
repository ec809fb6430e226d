"""Temporal's development server as a child process that cannot outlive its parent."""

import asyncio
import fcntl
import os
import shutil
import socket
import time
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from atlas.domain.errors import AtlasError
from atlas.services.temporal.program import install_temporal, installed_temporal

DATABASE = "temporal.db"
LOG = "temporal.log"
START_SECONDS = 60
LOCK_SECONDS = 3.0

_UNFINISHED = "first-start"
_HOST = "127.0.0.1"
_POLL_SECONDS = 0.02
_START_ATTEMPTS = 3
_PRAGMAS = ("journal_mode=WAL", "synchronous=NORMAL", "cache_size=-32000")
# Go lets its heap grow to twice what is in use. Near this it collects sooner instead, and nothing fails beyond it.
_SOFT_MEMORY_LIMIT = {"GOMEMLIMIT": "640MiB"}
_DYNAMIC_CONFIG = (
    # The defaults suit a large cluster, and add about 70 ms between a signal and its activity.
    "history.transferProcessorMaxPollRPS=1000",
    "history.timerProcessorMaxPollRPS=1000",
    # The development server would read these from its database in every call, in case they had just been changed.
    "system.forceSearchAttributesCacheRefreshOnRead=false",
    'history.timerProcessorMaxTimeShift="10ms"',
    # By default a run that lasted under a second delays the next, and a simulated day is shorter than that.
    'history.workflowIdReuseMinimalInterval="0s"',
    # A run is deleted only once its tasks are acknowledged, which by default keeps a wipe waiting half a minute.
    'history.transferProcessorUpdateAckInterval="2s"',
    # The default of 128,000 runs would not fit in `_SOFT_MEMORY_LIMIT`.
    "history.hostLevelCacheMaxSize=12000",
    # Fairness holds within a partition only.
    "matching.enableFairness=true",
    "matching.numTaskqueueReadPartitions=1",
    "matching.numTaskqueueWritePartitions=1",
)


@dataclass
class EmbeddedTemporal:
    log: Path
    _port: int
    _ui_port: int | None
    _process: Process = field(repr=False)
    _launch: Callable[[int, int | None], Awaitable[Process]] = field(repr=False)

    @property
    def address(self) -> str:
        return f"{_HOST}:{self._port}"

    @property
    def ui_url(self) -> str | None:
        return None if self._ui_port is None else f"http://{_HOST}:{self._ui_port}"

    @property
    def pid(self) -> int:
        return self._process.pid

    async def exited(self) -> int:
        """Waits until the server has ended, and gives its exit status."""
        return await self._process.wait()

    async def start_again(self) -> None:
        """On the same ports, so that every client finds it by itself. Raises AtlasError, and may be tried again."""
        await self.stop()
        try:
            self._process = await self._launch(self._port, self._ui_port)
            if not await self.became_ready():
                raise _stopped_as_it_started(self.log)
        except OSError as error:
            raise _cannot_start(self.log.parent, error) from error

    async def became_ready(self) -> bool:
        if is_ready := await _became_ready(self._process, self._port, self.log):
            (self.log.parent / _UNFINISHED).unlink(missing_ok=True)
        return is_ready

    async def stop(self) -> None:
        await _kill(self._process)


@asynccontextmanager
async def embedded_temporal(folder: Path, *, ui: bool = True) -> AsyncIterator[EmbeddedTemporal]:
    """Serves the `default` namespace from a SQLite file in `folder`, on free loopback ports."""
    program = installed_temporal() or await install_temporal()
    async with AsyncExitStack() as stack:
        try:
            lock = await stack.enter_async_context(_locked(folder))
            group = await stack.enter_async_context(_group_that_dies_with_us())
            server = await _start(stack, folder, partial(_launch, program, folder, lock, group), ui=ui)
        except OSError as error:
            raise _cannot_start(folder, error) from error
        yield server


@asynccontextmanager
async def _locked(folder: Path) -> AsyncIterator[int]:
    """The server inherits this lock, so a restart waits for the moment that a killed one needs to go."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # noqa: ASYNC240
    lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        deadline = time.monotonic() + LOCK_SECONDS
        while not _try_lock(lock):
            if time.monotonic() > deadline:
                raise AtlasError(f"Another Atlas is already using {folder}. Stop it, or choose another ATLAS_HOME.")
            await asyncio.sleep(_POLL_SECONDS)
        yield lock
    finally:
        os.close(lock)


def _try_lock(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@asynccontextmanager
async def _group_that_dies_with_us() -> AsyncIterator[int]:
    """A process group whose leader kills it when our end of a pipe closes, which the kernel does even on SIGKILL.

    Linux's parent-death signal would not serve macOS, and fires when the spawning thread ends. Being a group
    apart also keeps Ctrl-C from the server, so workers can still reach it while they shut down.
    """
    leader = await asyncio.create_subprocess_exec(
        "/bin/sh", "-c", "read -r _; kill -s KILL 0", stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
    )
    try:
        yield leader.pid
    finally:
        assert leader.stdin is not None
        leader.stdin.close()
        await _kill(leader)


async def _start(
    stack: AsyncExitStack, folder: Path, launch: Callable[[int, int | None], Awaitable[Process]], *, ui: bool
) -> EmbeddedTemporal:
    log = folder / LOG
    for _ in range(_START_ATTEMPTS):
        port, spare = _free_ports(2)
        ui_port = spare if ui else None
        server = EmbeddedTemporal(log, port, ui_port, await launch(port, ui_port), launch)
        stack.push_async_callback(server.stop)
        if await server.became_ready():
            return server
        # A port that was free a moment ago can be taken before the server binds it.
        if "address already in use" not in log.read_text(errors="replace"):
            break
    raise _stopped_as_it_started(log)


async def _launch(program: Path, folder: Path, lock: int, group: int, port: int, ui_port: int | None) -> Process:
    # Temporal creates its tables only in a new file, so a first start that was cut short would break every later one.
    if not (folder / DATABASE).exists():
        folder.mkdir(mode=0o700, exist_ok=True)  # noqa: ASYNC240
        (folder / _UNFINISHED).touch()
    if (folder / _UNFINISHED).exists():
        _remove_database(folder)
    log = folder / LOG
    with suppress(FileNotFoundError):
        log.replace(folder / f"{LOG}.1")
    with log.open("wb") as output:
        return await asyncio.create_subprocess_exec(
            program,
            *server_arguments(port, ui_port),
            # Temporal reads its file name as a URI, which a `#`, `?` or `%` in the folder would break.
            cwd=folder,
            env=_SOFT_MEMORY_LIMIT | dict(os.environ),
            stdin=DEVNULL,
            stdout=output,
            stderr=STDOUT,
            pass_fds=[lock],
            process_group=group,
        )


def _cannot_start(folder: Path, error: OSError) -> AtlasError:
    return AtlasError(f"Temporal could not be started in {folder}: {error}.")


def _stopped_as_it_started(log: Path) -> AtlasError:
    # Then it cannot even log why.
    if shutil.disk_usage(log.parent).free == 0:
        return AtlasError(f"Temporal cannot start: the disk that holds {log.parent} is full. Free some space.")
    return AtlasError(f"Temporal stopped as it started ({_last_line(log)}). Its log is {log}.")


def server_arguments(port: int, ui_port: int | None) -> list[str]:
    arguments = ["server", "start-dev", f"--db-filename={DATABASE}", f"--ip={_HOST}", f"--port={port}"]
    arguments.append("--headless" if ui_port is None else f"--ui-port={ui_port}")
    arguments += [f"--sqlite-pragma={pragma}" for pragma in _PRAGMAS]
    arguments += [f"--dynamic-config-value={value}" for value in _DYNAMIC_CONFIG]
    return arguments


async def _became_ready(process: Process, port: int, log: Path) -> bool:
    # Imported only now, so that the server starts while Python loads the SDK.
    from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
    from temporalio.service import ConnectConfig, RPCError, ServiceClient

    try:
        async with asyncio.timeout(START_SECONDS):
            while process.returncode is None:
                with suppress(OSError, RuntimeError, RPCError):
                    # The SDK logs each refused connection, so knock with a plain socket first.
                    _, writer = await asyncio.open_connection(_HOST, port)
                    writer.close()
                    client = await ServiceClient.connect(ConnectConfig(f"{_HOST}:{port}"))
                    await client.workflow_service.describe_namespace(DescribeNamespaceRequest(namespace="default"))
                    return True
                await asyncio.sleep(_POLL_SECONDS)
    except TimeoutError:
        raise AtlasError(f"Temporal was not ready after {START_SECONDS} seconds. Its log is {log}.") from None
    return False


async def _kill(process: Process) -> None:
    # Temporal has committed whatever it acknowledged, so its graceful stop would only add a wait.
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


def _remove_database(folder: Path) -> None:
    for file in folder.glob(f"{DATABASE}*"):
        file.unlink()


def _free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((_HOST, 0))).getsockname()[1] for _ in range(count)]


def _last_line(log: Path) -> str:
    lines = log.read_text(errors="replace").strip().splitlines()
    return lines[-1][:300] if lines else "it gave no reason"
