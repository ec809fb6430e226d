"""The real `atlas up`, on the real clock."""

import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from tests.fakes import telegram as faults
from tests.fakes.anthropic import call, hang, say, together
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually

CHAT = 4815162342
WORDS = ["periwinkle", "marzipan", "Zenobia", "quokka", str(CHAT)]


@pytest.fixture
def trader(atlas, temporal_program, anthropic, telegram, tmp_path):
    """Paused, so that no touchpoint joins in whatever the hour."""
    atlas.env |= anthropic.env | telegram.env | {"ATLAS_LOG_LEVEL": "debug"}
    form = tmp_path / "USER.md"
    form.write_text(user_md(name="Zenobia", paused_until="further notice", pattern_detail="the quokka trade"))
    return atlas.json("tenant", "add", "Zenobia", "--profile", form, "--telegram-chat", CHAT)["id"]


def first_lines(telegram):
    return [text.split("\n")[0] for text in telegram.texts(CHAT)]


def processes_in(folder):
    """The embedded Temporal works in its folder."""
    found = []
    for link in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            found += [link.name] * (link / "cwd").readlink().is_relative_to(folder)
    return found


def test_nothing_is_lost_or_doubled_across_kills_and_nothing_readable_is_left_behind(
    atlas, trader, anthropic, telegram
):
    note = call("write", path="memory/marzipan.md", content="marzipan")
    facts = [{"kind": "quote", "text": "periwinkle"}]
    anthropic.script.extend([cut_off := hang(), together(note, say("Periwinkle, noted.", facts=facts)), say("Twice.")])
    atlas.up()

    telegram.write(CHAT, "my word is periwinkle")
    eventually(lambda: cut_off.reached.is_set() and not telegram.pending)
    assert processes_in(atlas.home) or sys.platform != "linux"
    atlas.stop(signal.SIGKILL)
    eventually(lambda: not processes_in(atlas.home))
    atlas.up()
    eventually(lambda: telegram.texts(CHAT), 60)

    sending = telegram.fail(faults.accept_then_hang())
    telegram.write(CHAT, "and marzipan")
    eventually(sending.reached.is_set)
    atlas.stop(signal.SIGKILL)
    telegram.write(CHAT, "/help")
    atlas.up()
    eventually(lambda: len(telegram.texts(CHAT)) == 4, 60)

    # Only the reply whose send had an unknown outcome went out again.
    assert first_lines(telegram)[:3] == ["Periwinkle, noted.", "Twice.", "Twice."]
    metrics = httpx.get(f"{atlas.url}/metrics").text
    assert "atlas_turns_total" in metrics
    assert atlas.json("tenant", "show", trader)["spent_today_usd"] > 0.04
    assert atlas.stop() == 0
    assert not processes_in(atlas.home)

    stored = [path.read_bytes() for path in [atlas.log, *atlas.home.rglob("*")] if path.is_file()] + [metrics.encode()]
    for word in [*WORDS, telegram.token, anthropic.key]:
        assert not any(word.lower().encode() in content.lower() for content in stored), word
    atlas.json("tenant", "export", trader, atlas.home.parent / "export")
    roles = [line.count('"role": "coach"') for line in (atlas.home.parent / "export/conversation.jsonl").open()]
    assert roles == [0, 1, 0, 1, 0, 1]


def test_workflows_are_rebuilt_when_temporals_data_is_lost(atlas, trader, telegram):
    atlas.up()
    telegram.write(CHAT, "Hello")
    eventually(lambda: telegram.texts(CHAT))
    atlas.stop()
    assert "not running" in atlas.run("reconcile").stderr
    shutil.rmtree(atlas.home / "temporal")

    atlas.up()
    assert atlas.json("reconcile") == {"traders": 1}
    telegram.write(CHAT, "Still there?")
    eventually(lambda: len(telegram.texts(CHAT)) == 2)
    second = atlas.run("up", "--port", 0)
    assert (second.returncode, "already running" in second.stderr) == (1, True)


def test_an_embedded_temporal_that_dies_is_started_again(atlas, trader, telegram):
    atlas.up()
    [server] = [child for child in psutil.Process(atlas.process.pid).children() if "start-dev" in child.cmdline()]
    server.kill()
    telegram.write(CHAT, "Hello")
    eventually(lambda: telegram.texts(CHAT) or atlas.process.poll() is not None, 120)
    assert (len(telegram.texts(CHAT)), atlas.stop()) == (1, 0)
    assert not processes_in(atlas.home)


def refusal(done):
    assert done.returncode != 0
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use_stops_start_up_with_one_line(atlas):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(atlas.run("up", "--port", taken.getsockname()[1]))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ATLAS_BURST_SECONDS", "soon"),
        ("ATLAS_CONSOLE_PASSWORD", "short"),
        ("ATLAS_MODEL", "claude-opus-5"),
        ("ATLAS_DATABASE_URL", "mysql://db"),
        ("ATLAS_TELEGRAM_TOKEN", "1:wrong"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line_that_names_it(atlas, temporal_program, telegram, name, value):
    assert name in refusal(atlas.run("up", "--port", 0, **telegram.env | {name: value}))


def test_a_lost_master_key_stops_start_up_and_is_not_replaced(atlas, trader):
    (atlas.home / "master.key").unlink()
    assert "master key" in refusal(atlas.run("up", "--port", 0))
    assert not (atlas.home / "master.key").exists()


def test_the_agent_role_refuses_to_start_with_a_telegram_or_stripe_secret(atlas):
    line = refusal(atlas.run("serve", "agent", ATLAS_TELEGRAM_TOKEN="1:x", ATLAS_STRIPE_API_KEY="sk_test_x"))
    assert "ATLAS_STRIPE_API_KEY or ATLAS_TELEGRAM_TOKEN" in line
