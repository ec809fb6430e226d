import asyncio
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from temporalio.client import Client, WorkflowExecutionStatus

from atlas.domain.errors import AtlasError
from atlas.services.temporal import program
from atlas.services.temporal import server as server_module
from atlas.services.temporal.program import find_temporal
from atlas.services.temporal.server import embedded_temporal
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.waiting import eventually_async

pytestmark = pytest.mark.slow

PARENT = """
import asyncio, pathlib, sys
from atlas.services.temporal.server import embedded_temporal

async def main():
    async with embedded_temporal(pathlib.Path(sys.argv[1]), ui=False) as server:
        print(server.address, server.pid, flush=True)
        await server.exited()

asyncio.run(main())
"""


@pytest.fixture
def folder(tmp_path, temporal_program):
    return tmp_path / "my home #1 100%"


def living_members(group):
    table = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return [state for pgid, state in map(str.split, table.splitlines()) if int(pgid) == group and state[0] != "Z"]


async def start_a_workflow(address):
    await (await Client.connect(address)).start_workflow("Trader", id="dana", task_queue="nobody")


async def status_of_the_workflow(address):
    return (await (await Client.connect(address)).get_workflow_handle("dana").describe()).status


async def test_workflows_outlast_a_stop_and_no_process_does(folder):
    async with embedded_temporal(folder, ui=False) as server:
        await start_a_workflow(server.address)
        group = os.getpgid(server.pid)
        assert living_members(group)
    assert not living_members(group)
    async with embedded_temporal(folder, ui=False) as server:
        assert await status_of_the_workflow(server.address) is WorkflowExecutionStatus.RUNNING
    assert list(folder.parent.iterdir()) == [folder]


async def test_the_server_dies_with_a_killed_parent_and_starts_again_at_once(folder):
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", PARENT, folder, stdout=subprocess.PIPE)
    try:
        address, pid = (await parent.stdout.readline()).decode().split()
        group = os.getpgid(int(pid))
        await start_a_workflow(address)
    finally:
        parent.kill()
    async with embedded_temporal(folder, ui=False) as server:
        assert await status_of_the_workflow(server.address) is WorkflowExecutionStatus.RUNNING
    await eventually_async(lambda: not living_members(group))
    await parent.wait()


async def test_two_folders_serve_side_by_side_and_one_folder_serves_once(folder, monkeypatch):
    monkeypatch.setattr(server_module, "LOCK_SECONDS", 0.1)
    async with embedded_temporal(folder / "a") as first, embedded_temporal(folder / "b", ui=False) as second:
        assert (first.address != second.address, second.ui_url) == (True, None)
        with pytest.raises(AtlasError, match="already using"):
            await embedded_temporal(folder / "a").__aenter__()
        async with httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(retries=5)) as http:
            assert (await http.get(first.ui_url)).status_code == 200


async def test_a_server_that_dies_is_noticed(folder):
    async with embedded_temporal(folder, ui=False) as server:
        os.kill(server.pid, signal.SIGKILL)
        assert await server.exited() == -signal.SIGKILL


async def test_a_port_taken_at_the_last_moment_is_replaced(folder, monkeypatch):
    free_ports = server_module._free_ports
    with FakeServer() as squatter:
        choices = iter([[squatter.port, 0], free_ports(2)])
        monkeypatch.setattr(server_module, "_free_ports", lambda _: next(choices))
        async with embedded_temporal(folder, ui=False) as server:
            assert not server.address.endswith(f":{squatter.port}")


async def test_a_first_start_that_was_cut_short_is_begun_again(folder, monkeypatch):
    folder.mkdir()
    for name in ("first-start", "temporal.db"):
        (folder / name).touch()
    async with embedded_temporal(folder, ui=False) as server:
        await start_a_workflow(server.address)
        assert await status_of_the_workflow(server.address) is WorkflowExecutionStatus.RUNNING
        assert not (folder / "first-start").exists()

        # So is the start that follows a store lost under a running Atlas.
        await server.stop()
        shutil.rmtree(folder)
        monkeypatch.setattr(server_module, "START_SECONDS", 0)
        with pytest.raises(AtlasError, match="not ready"):
            await server.start_again()
        assert (folder / "first-start").exists()


async def test_a_damaged_database_is_reported_in_one_line_and_kept(folder):
    folder.mkdir()
    (folder / "temporal.db").write_bytes(b"not a database" * 100)
    with pytest.raises(AtlasError, match=r"temporal\.log") as caught:
        await embedded_temporal(folder, ui=False).__aenter__()
    assert "\n" not in str(caught.value)
    assert (folder / "temporal.db").read_bytes() == b"not a database" * 100


async def test_a_start_that_fails_on_a_full_disk_says_so(folder, monkeypatch):
    folder.mkdir()
    (folder / "temporal.db").write_bytes(b"not a database" * 100)
    full = shutil.disk_usage(folder)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(AtlasError, match=r"disk that holds .* is full"):
        await embedded_temporal(folder, ui=False).__aenter__()


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


def write_program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("a whole program")
    path.chmod(0o755)
    return path


def test_path_comes_before_the_cache(bare_machine):
    assert write_program(bare_machine / "cache/atlas/temporal") == find_temporal()
    assert write_program(bare_machine / "bin/temporal") == find_temporal()


def test_racing_installs_leave_one_whole_program(bare_machine, monkeypatch):
    async def download(scratch):
        return write_program(scratch / "temporal")

    monkeypatch.setattr(program, "_download", download)
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: asyncio.run(program.install_temporal()), range(4)))
    assert found == set((bare_machine / "cache/atlas").iterdir()) == {find_temporal()}
    assert find_temporal().read_text() == "a whole program"


class ClosedChannel(FakeServer):
    def handle(self, request):
        return HttpResponse(403)


def test_a_failed_download_says_what_to_do_and_leaves_nothing(bare_machine, monkeypatch):
    with ClosedChannel() as channel:
        monkeypatch.setattr(program, "CHANNEL", f"{channel.url}/conda-forge")
        with pytest.raises(AtlasError, match="put `temporal` on PATH"):
            find_temporal()
    assert list((bare_machine / "cache/atlas").iterdir()) == []
