"""A home that the real 0.1.0 made and left, with workflows running and a message unanswered, upgrades in place."""

import io
import json
import os
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from temporalio.client import Client

from atlas.runtime.home import Home
from atlas.workflows.contract import trader_workflow_id
from tests.fakes.anthropic import hang, say
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually
from tests.journeys.test_up import processes_in

COMMIT = "4f761e7"
ROOT = Path(__file__).parents[2]


@pytest.fixture
def old_atlas(tmp_path):
    """0.1.0's own code, on this release's libraries."""
    archive = subprocess.run(["git", "archive", COMMIT, "atlas"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"0.1.0 is commit {COMMIT}, which this clone lacks: run `git fetch --unshallow`.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "0.1.0", filter="data")
    program = tmp_path / "0.1.0" / "command"
    program.write_text(f"#!{sys.executable}\nfrom atlas.cli.main import main\nmain()\n")
    program.chmod(0o700)
    return program


def runs(atlas, tenant_ids):
    """Of each trader's workflow: the run that began its chain, and whether it is running."""

    async def describe():
        client = await Client.connect(Home(atlas.home).running_temporal())
        found = [await client.get_workflow_handle(trader_workflow_id(each)).describe() for each in tenant_ids]
        infos = [each.raw_description.workflow_execution_info for each in found]
        async for ended in client.list_workflows("ExecutionStatus = 'Failed' OR ExecutionStatus = 'Terminated'"):
            pytest.fail(f"{ended.id} was started afresh.")
        return [(info.first_run_id, each.status.name) for info, each in zip(infos, found, strict=True)]

    with start_blocking_portal() as portal:
        return portal.call(describe)


def test_the_same_workflows_carry_on_and_every_trader_is_answered(
    atlas, old_atlas, temporal_program, anthropic, telegram, tmp_path, monkeypatch
):
    def old(*arguments):
        return subprocess.run([old_atlas, *arguments], env=os.environ | atlas.env, capture_output=True, text=True)

    def old_up():
        with monkeypatch.context() as patch:
            patch.setattr("tests.journeys.process.ATLAS", str(old_atlas))
            atlas.up()

    def answers(chat):
        return [text.partition("\n")[0] for text in telegram.texts(chat)]

    atlas.env |= anthropic.env | telegram.env
    (form := tmp_path / "USER.md").write_text(user_md(paused_until="further notice"))
    ids = [
        json.loads(old("tenant", "add", "Nadia", "--profile", form, f"--telegram-chat={chat}", "--json").stdout)["id"]
        for chat in (1, 2, 3)
    ]
    old_up()
    anthropic.respond = lambda _: say("From before.")
    for chat in (1, 2, 3):
        telegram.write(chat, "My word is periwinkle")
    eventually(lambda: all(answers(chat) for chat in (1, 2, 3)), 60)
    anthropic.script.append(cut_off := hang())
    telegram.write(1, "This one is stored, and its turn is cut off")
    eventually(lambda: cut_off.reached.is_set() and not telegram.pending, 60)
    before = runs(atlas, ids)
    assert {status for _, status in before} == {"RUNNING"}
    atlas.stop(signal.SIGKILL)
    eventually(lambda: not processes_in(atlas.home))
    telegram.write(2, "This one waits at Telegram")

    # The changelog's steps.
    assert old("backup", tmp_path / "before").returncode == 0
    assert atlas.run("migrate").returncode == 0
    anthropic.respond = lambda _: say("From after.")
    atlas.up()
    telegram.write(3, "This one comes afterwards")
    eventually(lambda: all(len(answers(chat)) > 1 for chat in (1, 2, 3)), 90)
    assert "periwinkle" in anthropic.requests[-1].text
    assert runs(atlas, ids) == before
    assert atlas.json("alerts", "list") == []
    assert atlas.stop() == 0
    assert [answers(chat) for chat in (1, 2, 3)] == [["From before.", "From after."]] * 3

    # And its way back.
    assert "newer Atlas" in old("tenant", "list").stderr
    for path in (*atlas.home.glob("atlas.db*"), atlas.home / "temporal"):
        path.rename(tmp_path / path.name)
    restored = old("restore", tmp_path / "before", "--yes")
    assert restored.returncode == 0, restored.stderr
    anthropic.respond = lambda _: say("Back again.")
    old_up()
    telegram.write(3, "And this one after going back")
    eventually(lambda: answers(3)[-1] == "Back again.", 60)
