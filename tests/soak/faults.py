"""Every kind of fault. Each takes its own seeded chance, and returns once what it did is undone."""

import signal
import threading
import time
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from functools import partial

from tests.soak import disk
from tests.soak.checker import kind_of
from tests.soak.clerk import CommandFailed
from tests.soak.deployments import ROLES, START_SECONDS, THIS_CHECKOUT, Cluster
from tests.soak.evidence import Kind
from tests.soak.services import Trouble, message_in
from tests.soak.traders import Payer, Scalper, Sleeper

# Longer than a dead dispatcher's lease.
AIM_SECONDS = 30
UNPROMPTED = ("touchpoint", "rule message", "reminder", "announcement")
# Past a blow itself: a process drains for a while, and PostgreSQL takes a while to come back.
_AFTERMATH_SECONDS = 5
_UNCLEAR = [Trouble(status=502), Trouble(cut="before"), Trouble(cut="after")]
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
    """`kinds` holds those that apply to the deployment, and `left_out` those that this machine cannot make.

    `deck` holds twice each kind that leaves Atlas working. The others stop it for many seconds, by its own timers.
    """

    def __init__(self, deployment, load, longest_seconds):
        self._deployment, self._load, self._longest = deployment, load, longest_seconds
        self._upgrading, self._limiting, self._losing = threading.Lock(), threading.Lock(), threading.Lock()
        self._aimed_at = {}
        apart = isinstance(deployment, Cluster)
        kill = {role: partial(self._signal_all, role, signal.SIGKILL) for role in ROLES}
        light = {
            **{f"{role} killed": partial(self._kill_one, role) for role in (("web", "agent", "alfred") * apart)},
            **{
                f"{service} {kind}": partial(self._trouble, service, kind)
                for kind, services in _TROUBLES.items()
                for service in services
                if apart or service != "kms"
            },
            **{f"{what} unconfirmed": partial(self._leave_unconfirmed, what) for what in ("reply", *UNPROMPTED)},
        }
        heavy = {
            "control killed" if apart else "up killed": partial(self._kill_one, "control"),
            "temporal killed": self._kill_temporal,
            "temporal's store lost": self._lose_temporals_store,
            "disk full": self._fill_disk,
            "disk refusing writes": self._refuse_writes,
            "rolling upgrade": self._upgrade,
            "killed in mid-turn": partial(self._mid_turn, kill["agent"]),
            "terminated in mid-turn": partial(self._mid_turn, partial(self._signal_all, "agent", signal.SIGTERM)),
            "temporal killed in mid-turn": partial(self._mid_turn, self._kill_temporal),
            "killed in mid-reply": partial(self._mid_send, ["reply"], kill["control"]),
            "killed in mid-unprompted": partial(self._mid_send, UNPROMPTED, kill["control"]),
            "killed in mid-fill": partial(self._mid_fill, kill["web"]),
        }
        if apart:
            crash = partial(self._stop_database, signal.SIGQUIT)
            heavy |= {
                "database stopped, immediate": crash,
                "database stopped, fast": partial(self._stop_database, signal.SIGINT),
                "database stopped in mid-turn": partial(self._mid_turn, crash),
                "database stopped in mid-reply": partial(self._mid_send, ["reply"], crash),
                "database stopped in mid-unprompted": partial(self._mid_send, UNPROMPTED, crash),
                "database stopped in mid-fill": partial(self._mid_fill, crash),
            }
        possible = {"disk full": deployment.disk.can_fill, "disk refusing writes": disk.CAN_LIMIT}
        self.left_out = [kind for kind, can in possible.items() if not can]
        self.kinds = {kind: strike for kind, strike in (light | heavy).items() if kind not in self.left_out}
        self.deck = sorted([*self.kinds, *light])

    def _kill_one(self, role, chance):
        target, down = chance.choice(self._deployment.playing(role)), self._downtime(chance)
        _when_there(partial(self._signal, target, signal.SIGKILL, down))

    def _signal_all(self, role, how, chance):
        """The call that is under way may be either replica's."""
        down = self._downtime(chance)
        if not any([self._signal(each, how, down) for each in self._deployment.playing(role)]):  # noqa: C419
            raise Missed

    def _signal(self, target, how, down_seconds):
        with self._blow(target, 0 if how == signal.SIGKILL else _AFTERMATH_SECONDS):
            return target.stop(how, down_seconds)

    def _blow(self, target, after_seconds=0):
        sends = target in self._deployment.playing("control")
        return self._deployment.striking_the_sender(after_seconds) if sends else nullcontext()

    def _kill_temporal(self, chance):
        _when_there(partial(self._deployment.kill_temporal, self._downtime(chance)))

    def _lose_temporals_store(self, chance):
        with self._losing:
            _when_there(partial(self._deployment.lose_temporals_store, self._downtime(chance), chance))

    def _stop_database(self, how, chance):
        with self._deployment.striking_the_sender(_AFTERMATH_SECONDS):
            _when_there(partial(self._deployment.postgres.stop, how, self._downtime(chance)))

    def _fill_disk(self, chance):
        with self._deployment.striking_the_sender(_AFTERMATH_SECONDS), self._deployment.disk.full():
            self._load.pause(self._duration(chance))

    def _refuse_writes(self, chance):
        deployment = self._deployment
        with self._limiting, self._blow(deployment.atlas[0]), disk.writes_refused(deployment.disk_writers):
            self._load.pause(self._duration(chance))

    def _trouble(self, name, kind, chance):
        """Lasts until it has met a call. Stripe and KMS are seldom called, so someone gives Atlas a reason to."""
        service, fault = getattr(self._deployment, name), object()
        with service.suffering(fault, chance.choice(_TROUBLES[kind][name])):
            if name == "stripe":
                payer = next(trader for trader in self._load.traders if isinstance(trader, Payer))
                self._load.start(payer, payer.change)
            elif name == "kms":
                self._welcome()
            self._load.pause(self._duration(chance))
            _when_there(lambda: service.spoiled[fault])

    def _leave_unconfirmed(self, what, chance):
        """Telegram's answer does not say whether one message arrived. For a reply, up to three times running."""
        telegram, fault = self._deployment.telegram, object()
        times, is_one, target = chance.randint(1, 3) if what == "reply" else 1, self._provoke(what, chance), []

        def is_wanted(request):
            message = message_in(request)
            if not target and is_one(request) and self._aimed_at.setdefault(message, fault) is fault:
                target.append(message)
            return message in target and telegram.spoiled[fault] < times

        with telegram.suffering(fault, chance.choice(_UNCLEAR), is_wanted):
            _when_there(lambda: target)
            with suppress(Missed):
                _when_there(lambda: telegram.spoiled[fault] >= times, 10)

    def _upgrade(self, _chance):
        deployment = self._deployment
        with self._upgrading:
            deployment.checkout = THIS_CHECKOUT
            # Each process also migrates as it starts.
            with suppress(CommandFailed):
                deployment.clerk.run("migrate")
            # As in Kubernetes, the roles roll side by side, each one replica at a time.
            for wave in zip(*map(deployment.playing, ROLES), strict=True):
                replacing = [threading.Thread(target=self._replace, args=[each]) for each in set(wave)]
                for thread in replacing:
                    thread.start()
                for thread in replacing:
                    thread.join()
                _when_there(lambda wave=wave: all(each.serving for each in wave), START_SECONDS)

    def _replace(self, target):
        with self._blow(target):
            target.replace()

    def _mid_turn(self, strike, chance):
        _ambush(self._deployment.anthropic, lambda _request: True, strike, chance)

    def _mid_send(self, among, strike, chance):
        _ambush(self._deployment.telegram, self._provoke(chance.choice(among), chance), strike, chance)

    def _mid_fill(self, strike, chance):
        """No service is called between storing a fill and speaking of it, so this aims by time."""
        posting, scalper = threading.Event(), self._load.add(Scalper)
        self._load.start(scalper, partial(scalper.trade, on_posting=posting.set))
        if not posting.wait(AIM_SECONDS):
            raise Missed
        time.sleep(chance.uniform(0.005, 0.06))
        strike(chance)

    def _provoke(self, what, chance):
        """Gives Atlas a reason to send such a message, and says how to know the call. Replies and reminders flow."""
        load = self._load
        if what == "touchpoint":
            chat_id = self._welcome().chat_id
            return _sending(Kind.MODEL, Kind.BASIC, to=lambda: [chat_id])
        if what == "rule message":
            scalper = load.add(Scalper)
            load.start(scalper, scalper.trade)
            return _sending(Kind.RULE_NEAR, Kind.RULE_REACHED)
        if what == "announcement":
            to = chance.choice([each for each in load.traders if each.tenant_id and not each.may_be_left_out])
            load.start("the operator", partial(load.announce, to))
            return _sending(Kind.ANNOUNCEMENT)
        if what == "reminder":
            return _sending(Kind.REMINDER)
        return _sending(Kind.MODEL, Kind.BASIC, to=lambda: [each.chat_id for each in load.traders if each.chat.written])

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


def _sending(*kinds, to=None):
    def is_one(request):
        message = message_in(request)
        return message is not None and kind_of(message[1]) in kinds and (to is None or message[0] in to())

    return is_one


def _when_there(condition, seconds=AIM_SECONDS):
    """An earlier fault may have taken the target down."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise Missed
        time.sleep(0.1)
