"""Every kind of fault. Each takes its own seeded chance, and returns once what it did is undone."""

import signal
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from tests.fakes.waiting import eventually
from tests.soak import disk
from tests.soak.clerk import CommandFailed
from tests.soak.deployments import ROLES, START_SECONDS, THIS_CHECKOUT, Cluster
from tests.soak.services import Trouble
from tests.soak.traders import Payer, Sleeper

AIM_SECONDS = 45
UPGRADE = "rolling upgrade"
# The slowest of each outlasts Atlas's patience with that service.
_TROUBLES = {
    "slow": {
        "anthropic": [Trouble(3), Trouble(8), Trouble(35)],
        "telegram": [Trouble(2), Trouble(5), Trouble(12)],
        "stripe": [Trouble(3), Trouble(25)],
        "kms": [Trouble(1), Trouble(4), Trouble(25)],
    },
    "failing": {
        "anthropic": [Trouble(status=500), Trouble(status=529), Trouble(cut="before"), Trouble(cut="after")],
        "telegram": [Trouble(status=500), Trouble(status=502), Trouble(cut="before"), Trouble(cut="after")],
        "stripe": [Trouble(status=500), Trouble(cut="before")],
        "kms": [Trouble(status=500), Trouble(cut="before")],
    },
    "throttling": {service: [Trouble(status=429)] for service in ("anthropic", "telegram", "stripe", "kms")},
}


class Missed(Exception):
    """There was nothing to strike, so the fault does not count."""


class Faults:
    """`kinds` holds those that apply to the deployment, and `left_out` those that this machine cannot make."""

    def __init__(self, deployment, load, longest_seconds):
        self._deployment, self._load, self._longest = deployment, load, longest_seconds
        self._upgrading, self._limiting = threading.Lock(), threading.Lock()
        apart = isinstance(deployment, Cluster)
        self.kinds = {
            **{f"{role} killed": partial(self._kill_one, role) for role in (ROLES if apart else ["up"])},
            "temporal killed": self._kill_temporal,
            "disk full": self._fill_disk,
            "disk refusing writes": self._refuse_writes,
            **{
                f"{service} {kind}": partial(self._trouble, service, kind)
                for kind, services in _TROUBLES.items()
                for service in services
                if apart or service != "kms"
            },
            UPGRADE: self._upgrade,
            "killed in mid-turn": partial(self._mid_turn, partial(self._signal_all, "agent", signal.SIGKILL)),
            "terminated in mid-turn": partial(self._mid_turn, partial(self._signal_all, "agent", signal.SIGTERM)),
            "temporal killed in mid-turn": partial(self._mid_turn, self._kill_temporal),
            "killed in mid-reply": partial(self._mid_reply, partial(self._signal_all, "control", signal.SIGKILL)),
            "killed in mid-touchpoint": partial(
                self._mid_touchpoint, partial(self._signal_all, "control", signal.SIGKILL)
            ),
        }
        if apart:
            crash = partial(self._stop_database, signal.SIGQUIT)
            self.kinds |= {
                "database stopped, immediate": crash,
                "database stopped, fast": partial(self._stop_database, signal.SIGINT),
                "database stopped in mid-turn": partial(self._mid_turn, crash),
                "database stopped in mid-reply": partial(self._mid_reply, crash),
                "database stopped in mid-touchpoint": partial(self._mid_touchpoint, crash),
            }
        possible = {"disk full": deployment.disk.can_fill, "disk refusing writes": disk.CAN_LIMIT}
        self.left_out = [kind for kind, can in possible.items() if not can]
        self.kinds = {kind: strike for kind, strike in self.kinds.items() if kind not in self.left_out}

    def _kill_one(self, role, chance):
        target, down = chance.choice(self._deployment.playing(role)), self._downtime(chance)
        _when_there(lambda: target.stop(signal.SIGKILL, down))

    def _signal_all(self, role, how, chance):
        """The call that is under way may be either replica's."""
        down = self._downtime(chance)
        if not any([each.stop(how, down) for each in self._deployment.playing(role)]):  # noqa: C419
            raise Missed

    def _kill_temporal(self, chance):
        _when_there(partial(self._deployment.kill_temporal, self._downtime(chance)))

    def _stop_database(self, how, chance):
        _when_there(partial(self._deployment.postgres.stop, how, self._downtime(chance)))

    def _fill_disk(self, chance):
        with self._deployment.disk.full():
            self._load.pause(self._duration(chance))

    def _refuse_writes(self, chance):
        with self._limiting, disk.writes_refused(self._deployment.disk_writers):
            self._load.pause(self._duration(chance))

    def _trouble(self, name, kind, chance):
        """Lasts until it has met a call. Stripe and KMS are seldom called, so someone gives Atlas a reason to."""
        service = getattr(self._deployment, name)
        before = service.spoiled[kind]
        with service.suffering(kind, chance.choice(_TROUBLES[kind][name])):
            if name == "stripe":
                payer = next(trader for trader in self._load.traders if isinstance(trader, Payer))
                self._load.start(payer, payer.change)
            elif name == "kms":
                self._welcome()
            self._load.pause(self._duration(chance))
            _when_there(lambda: service.spoiled[kind] > before)

    def _upgrade(self, _chance):
        deployment = self._deployment
        with self._upgrading:
            deployment.checkout = THIS_CHECKOUT
            # Each process also migrates as it starts.
            with suppress(CommandFailed):
                deployment.clerk.run("migrate")
            # As in Kubernetes, the roles roll side by side, each one replica at a time.
            for wave in zip(*map(deployment.playing, ROLES), strict=True):
                replacing = [threading.Thread(target=each.replace) for each in set(wave)]
                for thread in replacing:
                    thread.start()
                for thread in replacing:
                    thread.join()
                _when_there(lambda wave=wave: all(each.serving for each in wave), START_SECONDS)

    def _mid_turn(self, strike, chance):
        _ambush(self._deployment.anthropic, lambda _request: True, strike, chance)

    def _mid_reply(self, strike, chance):
        def is_reply(request):
            return _sent_to(request) in {trader.chat_id for trader in self._load.traders if trader.chat.written}

        _ambush(self._deployment.telegram, is_reply, strike, chance)

    def _mid_touchpoint(self, strike, chance):
        chat_id = self._welcome().chat_id
        _ambush(self._deployment.telegram, lambda request: _sent_to(request) == chat_id, strike, chance)

    def _welcome(self):
        newcomer = self._load.add(Sleeper)
        self._load.start(newcomer, partial(newcomer.expect_morning, datetime.now(UTC)))
        return newcomer

    def _duration(self, chance):
        return chance.uniform(self._longest / 3, self._longest)

    def _downtime(self, chance):
        return chance.uniform(0.2, self._longest / 3)


def _ambush(service, is_wanted, strike, chance):
    outcomes = []

    def spring():
        try:
            strike(chance)
            # Long enough for the signal to land before the answer does.
            time.sleep(0.3)
            outcomes.append("struck")
        except Missed:
            outcomes.append("missed")

    with service.ambush(is_wanted, spring):
        _when_there(lambda: outcomes)
    if outcomes == ["missed"]:
        raise Missed


def _sent_to(request):
    return int(request.fields()["chat_id"]) if request.path.endswith("/sendMessage") else None


def _when_there(condition, seconds=AIM_SECONDS):
    """An earlier fault may have taken the target down."""
    try:
        eventually(condition, seconds)
    except AssertionError:
        raise Missed from None
