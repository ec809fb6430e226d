"""Each role is killed in turn, in real time, and the one page for it is seen at Alertmanager's receiver."""

import time
from contextlib import contextmanager

import pytest

from atlas.shared.release import packaged_lines
from tests.fakes.waiting import eventually
from tests.helm.chart import ROLES
from tests.production.monitoring import monitoring_of

DOCS = "https://git.example.com/atlas/docs"
PAGE_SECONDS = 120
(DELAYED,) = packaged_lines()["chat.delayed"]
HELP = "/stats: "
CHAT = 7


class Drill:
    def __init__(self, site, monitoring, telegram):
        self.site, self.monitoring, self.telegram = site, monitoring, telegram
        self.seconds, self.expected, self.answers = {}, [], 0

    def wait_for(self, expression, seconds=300):
        def holds():
            # Asked at the usual pace, Prometheus would take the roles' CPU.
            time.sleep(1)
            return self.monitoring.query(expression)

        eventually(holds, seconds)

    def start(self, role, replica=0):
        self.site.start(role, replica)
        self.monitoring.discover()

    def wait_until_all_is_well(self):
        self.wait_for(f"count(group by (role) (atlas_role)) == {len(ROLES)} unless on () ALERTS")

    @contextmanager
    def paging(self, cause, alert, role=None):
        """The fault begins with the block."""
        began = time.monotonic()
        yield
        self.expected.append((alert, role))
        eventually(lambda: len(self.monitoring.pages) >= len(self.expected), 300)
        self.assert_no_other_page()
        page = self.monitoring.pages[-1]
        assert page.runbook == f"{DOCS}/runbook.md#{alert.lower()}"
        self.seconds[cause] = page.at - began

    def assert_no_other_page(self):
        assert [(page.name, page.role) for page in self.monitoring.pages] == self.expected

    def write(self, text):
        self.answers = self._answers()
        self.telegram.write(CHAT, text)

    def is_answered(self):
        """A cold `agent` on a busy machine may answer with the basic coach, and that counts."""
        eventually(lambda: self._answers() > self.answers, 180)

    def _answers(self):
        return sum(DELAYED not in text and HELP not in text for text in self.telegram.texts(CHAT))

    def receives(self, words, times=1):
        eventually(lambda: sum(words in text for text in self.telegram.texts(CHAT)) == times, 180)


@pytest.fixture
def drill(site, telegram, tmp_path, capsys):
    site.configure({"docsUrl": DOCS, "monitoring": {"operator": True}})
    site.up()
    site.add_trader(CHAT)
    with monitoring_of(site, tmp_path / "monitoring") as monitoring:
        made = Drill(site, monitoring, telegram)
        made.wait_until_all_is_well()
        yield made
    with capsys.disabled():
        print("".join(f"\n{seconds:5.0f} s  {what}" for what, seconds in made.seconds.items()))


def replace_every_role(drill):
    """Each comes back at its first address, which for `web` is the one that Telegram calls."""
    for role in ROLES:
        for old, new in ((0, 1), (1, 0)):
            drill.start(role, new)
            drill.site.stop(role, old)
            drill.monitoring.discover()
    drill.write("After the rollout")
    drill.is_answered()


def back_up_the_webhook(drill):
    """`web` runs, and not where Telegram calls, as with a broken ingress."""
    drill.start("web", 1)
    drill.site.stop("web")
    drill.monitoring.discover()
    with drill.paging("page: the webhook backs up", "AtlasTelegramUpdates"):
        drill.write("Held at Telegram")
    drill.start("web")
    drill.site.stop("web", 1)
    drill.monitoring.discover()
    drill.is_answered()


def lose_agent(drill):
    site, began = drill.site, time.monotonic()
    with drill.paging("page: agent killed, and its target gone", "AtlasRoleAbsent", "agent"):
        site.kill("agent")
        drill.monitoring.discover()
        drill.write("Is anyone there?")
        drill.receives(DELAYED)
        drill.seconds["the trader is told, without agent"] = time.monotonic() - began
    drill.write("/help")
    drill.receives(HELP)
    for command in ("alfred", "doctor"):
        done = site.run("alfred", command, "--json")
        assert (done.returncode, "Not running: agent." in done.stdout) == (1, True), done.stdout
    # This is what would page a second time.
    drill.wait_for('atlas_alfred_findings{check="worker_missing"} offset 20s > 0')
    assert [each["alertname"] for each in drill.monitoring.query('ALERTS{severity="page"}')] == ["AtlasRoleAbsent"]
    drill.start("agent")
    drill.is_answered()
    drill.receives(DELAYED, times=1)


def lose_control(drill):
    began = time.monotonic()
    with drill.paging("page: control killed, and its target down", "AtlasRoleAbsent", "control"):
        drill.site.kill("control")
        drill.write("And now?")
        drill.receives(DELAYED)
        drill.seconds["the trader is told, without control"] = time.monotonic() - began
    drill.start("control")
    drill.is_answered()


def lose_alfred(drill):
    with drill.paging("page: alfred killed, and its target gone", "AtlasRoleAbsent", "alfred"):
        drill.site.kill("alfred")
        drill.monitoring.discover()
    drill.start("alfred")


def lose_web(drill):
    """The webhook backs up too, and that is no second page."""
    with drill.paging("page: web killed, and its target gone", "AtlasRoleAbsent", "web"):
        drill.site.kill("web")
        drill.monitoring.discover()
        drill.write("Nobody at the door")
    assert drill.monitoring.query("atlas_webhook_backlog_updates > 0")
    drill.start("web")
    drill.is_answered()


def maintain(drill):
    site = drill.site
    for role in ROLES:
        site.stop(role)
    site.configure({"maintenance": True})
    drill.start("alfred")
    # Longer than an absent role takes to fire.
    drill.wait_for('role:atlas_absent{role="all"} offset 45s')
    site.stop("alfred")
    site.configure({"maintenance": False})
    for role in ROLES:
        site.start(role, wait=False)
    drill.monitoring.discover()


@pytest.mark.timeout(2400)
@pytest.mark.parametrize(
    "scenes",
    [(replace_every_role, back_up_the_webhook), (lose_agent,), (lose_control,), (lose_web, lose_alfred, maintain)],
    ids=["rollout-webhook", "agent", "control", "web-alfred-maintenance"],
)
def test_each_outage_pages_once_within_two_minutes_and_a_rollout_or_maintenance_never(drill, scenes):
    for scene in scenes:
        scene(drill)
        drill.wait_until_all_is_well()
        drill.assert_no_other_page()
    fired = drill.monitoring.query('last_over_time(ALERTS{alertstate="firing", severity="page"}[1h])')
    assert {(each["alertname"], each.get("role")) for each in fired} == set(drill.expected)
    assert max(drill.seconds.values()) <= PAGE_SECONDS, drill.seconds
