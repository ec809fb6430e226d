"""Up to a made-up next release and back, while traders write."""

import re
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

import atlas
from atlas.shared.release import build_release
from tests.fakes.anthropic import say
from tests.fakes.waiting import eventually
from tests.homes.next_release import CURRENT, EXPANDS, NEXT, add_migration

CHATS = (7, 8)
PATIENCE = 120
ASIDES = [build_release({}).lines.say(f"chat.{name}") for name in ("delayed", "slow_down")]
# Every message gets a field and a medium that this release has not heard of.
NEWER_MESSAGES = """
def _add_newer(self, body, *arguments, _add=Conversation.add, **options):
    if isinstance(body, TraderMessage):
        body = body.model_copy(update={"medium": Medium.THOUGHT, "mood": "calm"})
    return _add(self, body, *arguments, **options)

Conversation.add = _add_newer
"""
# Every history gets markers that this release cannot replay.
NEWER_HISTORY = 'workflow.patched(f"made-up-{workflow.info().get_current_history_length()}"); '


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def next_release(folder, **declared):
    """Gives the options with which a site runs it."""
    tree = shutil.copytree(Path(atlas.__file__).parent, folder / "atlas")
    add_migration(tree / "tenants/migrations", EXPANDS, **declared)
    replace_in(tree / "domain/messages.py", '    OTHER = "other"\n', '    OTHER = "other"\n    THOUGHT = "thought"\n')
    replace_in(tree / "domain/messages.py", "    edited: bool", "    mood: str | None = None\n    edited: bool")
    replace_in(tree / "shared/flows/lines/prompt.yaml", "\nmedium:\n", "\nmedium:\n  thought: a thought\n")
    replace_in(tree / "workflows/trader.py", "self._reasons.clear()", NEWER_HISTORY + "self._reasons.clear()")
    with (tree / "tenants/records/conversation.py").open("a") as module:
        module.write(NEWER_MESSAGES)
    program = sys.executable, "-P", "-c", "from atlas.cli.main import main; main()"
    return {"program": program, "PYTHONPATH": str(folder)}


def word(number):
    """In letters, since a reply's figures are checked. Later ones sort later."""
    return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")


def echo(asked):
    return say(f"Heard {max(re.findall(r'zq[a-z]{3}', asked.last_user_text))}.")


def answers(telegram, chat):
    """Without the notices that an answer is late, or that they are writing a lot."""
    return [text.partition("\n")[0] for text in telegram.texts(chat) if text not in ASIDES]


@contextmanager
def traffic(telegram):
    """Each trader writes again a moment after they are answered. Gives what each has written."""
    written, over = {chat: [] for chat in CHATS}, threading.Event()

    def talk(chat):
        for number in count():
            written[chat].append(word(number))
            telegram.write(chat, f"My word is {word(number)}")
            eventually(lambda: len(answers(telegram, chat)) >= len(written[chat]), PATIENCE)
            if over.wait(4):
                return

    with ThreadPoolExecutor(len(CHATS)) as threads:
        talking = [threads.submit(talk, chat) for chat in CHATS]
        try:
            yield written
        finally:
            over.set()
        for each in talking:
            each.result()


def each_is_answered_afresh(written):
    so_far = {chat: len(words) for chat, words in written.items()}
    eventually(lambda: all(len(written[chat]) > so_far[chat] + 1 for chat in CHATS), PATIENCE)


def roll(site, roles, **release):
    """A new pod is ready before the old one stops. Telegram knows one `web`, and repeats what that one misses."""
    if roles == ["web"]:
        assert site.stop("web") == 0
        site.start("web", **release)
        return
    old = [(role, replica) for role, replica in site.processes if role in roles]
    for role, replica in old:
        site.start(role, 1 - replica, wait=False, **release)
    for role, replica in old:
        site.wait_until_ready(role, 1 - replica)
    assert [site.stop(*pod) for pod in old] == [0] * len(old)


def schema(postgres_url):
    with psycopg.connect(postgres_url.replace("+psycopg", "")) as connection:
        return connection.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def test_an_upgrade_and_its_rollback_answer_every_message_once(site, postgres_url, anthropic, telegram, tmp_path):
    newer = next_release(tmp_path / "next", runs_from=CURRENT)
    anthropic.respond = echo
    site.up("web", "control", "agent")
    for chat in CHATS:
        site.add_trader(chat)
    eventually(lambda: telegram.webhook_url)

    with traffic(telegram) as written:
        each_is_answered_afresh(written)
        site.check("migrate", **newer)
        assert schema(postgres_url) == NEXT
        # `web` goes first up and last down, so that the older `agent` meets newer messages both ways.
        for roles in (["web"], ["control", "agent"]):
            roll(site, roles, **newer)
            each_is_answered_afresh(written)

        site.check("migrate")
        for roles in (["control", "agent"], ["web"]):
            roll(site, roles)
            each_is_answered_afresh(written)

    assert schema(postgres_url) == NEXT
    for chat in CHATS:
        assert answers(telegram, chat) == [f"Heard {w}." for w in written[chat]]
    assert site.json("web", "alerts", "list") == []


def test_a_release_that_cannot_be_stepped_back_from_is_refused_with_the_way_out(site, tmp_path):
    site.check("migrate", **next_release(tmp_path / "next"))
    refused = site.run("migrate")
    assert refused.returncode == 1
    assert "restore a backup from before the upgrade" in " ".join(refused.stderr.split())
