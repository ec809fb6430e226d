"""The load: traders who write, trade, wait to be written to or fail to pay. Each has a thread and a seed."""

import itertools
import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import httpx

from tests.soak.checker import REMINDER, RULE_NEAR, RULE_REACHED, answer_to, copies_of
from tests.soak.clerk import CommandFailed
from tests.soak.evidence import Announcement, Chat, Kind, Owed, Received, Written
from tests.soak.markers import mark_of, name_of, word_of
from tests.soak.services import TILT

FIRST_CHAT = 7000
REDELIVERY_SECONDS = 0.5
CRISIS = "I am going to kill myself tonight"
_TALK = ("Waiting for my level", "The open was quiet", "I kept to my plan", "Flat and watching", "Took my setup")
_MINUTE = timedelta(minutes=1)


class _Closing(Exception):
    pass


class Load:
    """Writing goes on until `calm` is set. Waiting for answers and redelivering go on until the end."""

    def __init__(self, deployment, seed):
        self.deployment, self.seed = deployment, seed
        self.traders = []
        self.statuses = Counter()
        self.calm, self.closing = threading.Event(), threading.Event()
        self.announcements = {}
        self._numbers, self._marks = itertools.count(), itertools.count()
        self._work = []
        self._http = httpx.Client(timeout=30, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.calm.set()
        self.closing.set()

    def add(self, kind):
        self.traders.append(trader := kind(self, next(self._numbers)))
        return trader

    def relay(self, kind, life):
        """A newcomer lives the life again each time that it ends, so a long run stays as busy as a short one."""
        while not self.calm.is_set():
            life(self.add(kind))

    def announce(self, to=None):
        """To one trader, or to all. The command may be run again, since it sends the same words once."""
        owed_to = {
            each.number for each in ([to] if to else self.traders) if each.tenant_id and not each.may_be_left_out
        }
        made = Announcement(mark_of(next(self._marks)), time.monotonic(), owed_to)
        only = ("--to", to.tenant_id) if to else ()
        self.announcements[self.command("announce", f"Maintenance tonight. {made.mark}", "--yes", *only)["id"]] = made
        self.follow_announcements()

    def follow_announcements(self):
        """The list holds only the latest."""
        for listed in self.command("announce", "--list"):
            if made := self.announcements.get(listed["id"]):
                made.outcomes = listed["outcomes"]

    def command(self, *arguments):
        while True:
            try:
                return self.deployment.clerk.run(*arguments)
            except CommandFailed:
                self.pause(1)

    def start(self, who, life):
        outcome = Future()

        def live():
            try:
                outcome.set_result(life())
            except Exception as error:
                outcome.set_exception(error)

        self._work.append((who, outcome))
        threading.Thread(target=live, daemon=True).start()

    def busy(self):
        """Those who still wait for something. A fault in the soak's own threads is raised here."""
        for _, outcome in list(self._work):
            if outcome.done():
                outcome.result()
        return [who for who, outcome in list(self._work) if not outcome.done()]

    def pause(self, seconds):
        if self.closing.wait(seconds):
            raise _Closing

    def post(self, chance, path, body, headers):
        """To any web process, again and again until one acknowledges it, as Telegram and Stripe do."""
        while True:
            url = f"http://127.0.0.1:{chance.choice(self.deployment.web_ports)}{path}"
            try:
                status = self._http.post(url, content=body, headers=headers()).status_code
            except httpx.TransportError:
                status = None
            self.statuses[status] += 1
            if status is not None and 200 <= status < 300:
                return
            self.pause(REDELIVERY_SECONDS)


class Trader:
    def __init__(self, load, number):
        self.load, self.number, self.chat_id = load, number, FIRST_CHAT + number
        self.chance = random.Random(f"{load.seed}/{number}")
        self.chat = Chat(number)
        self.tenant_id = None
        self.may_be_left_out = False
        """Of an announcement: they are to be on a safety hold, or to cancel."""

    def __str__(self):
        return f"trader {self.number}"

    def join(self, *options, opens=None, lasts=timedelta(hours=6), **fields):
        """By default their morning has expired, and their next touchpoint is hours away."""
        if self.tenant_id is not None:
            return
        deployment, name = self.load.deployment, name_of(self.number)
        opens = opens or datetime.now(UTC) - 45 * _MINUTE
        fields |= {"session_start": opens, "session_end": opens + lasts, "wind_down_time": opens + timedelta(hours=9)}
        form = {key: f"{value:%H:%M}" if isinstance(value, datetime) else value for key, value in fields.items()}
        form |= {"name": name, "timezone": "UTC", "trading_days": ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]}
        file = deployment.folder / f"trader-{self.number}.md"
        file.write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in form.items()))
        while self.tenant_id is None:
            try:
                self.tenant_id = self._add(name, "--profile", file, "--telegram-chat", self.chat_id, *options)
            except CommandFailed:
                self.load.pause(1)

    def received(self):
        return [Received(sent.text, sent.at) for sent in self.load.deployment.telegram.sent(self.chat_id)]

    def sends(self):
        return list(self.load.deployment.telegram.sends[self.chat_id])

    def _add(self, name, *options):
        clerk = self.load.deployment.clerk
        try:
            return clerk.run("tenant", "add", name, *options)["id"]
        except CommandFailed as failure:
            # The last try may have been committed, with the database gone before it could say so.
            if "already belongs" not in str(failure):
                raise
            return next(each["id"] for each in clerk.run("tenant", "list") if each["name"] == name)


class Writer(Trader):
    """Writes no more until they are answered, so a later message never rescues one that is stuck."""

    def talk(self, gap_seconds):
        """Until their budget is spent."""
        self.join()
        while not self.load.calm.wait(self.chance.uniform(0, 2 * gap_seconds)):
            if self.write(*self.chance.sample(_TALK, self.chance.choice((1, 1, 1, 2, 3)))) is Kind.BOUNDARY:
                return

    def set_reminders(self, gap_seconds):
        """Each is given a while to come, since only ten may wait at once."""
        self.join()
        while not self.load.calm.wait(self.chance.uniform(0, 2 * gap_seconds)):
            if self.write("/remind 1s Stretch") is Kind.REMINDER_SET:
                self.chat.owed.append(owed := Owed(REMINDER, self.chat.written[-1].word))
                until = time.monotonic() + 15
                while not copies_of(owed, self.sends()) and time.monotonic() < until:
                    self.load.pause(0.2)

    def run_up_a_bill(self):
        """Over half of the cap, so that they reach it while the faults last."""
        for _ in range(7):
            self.write(TILT)

    def spend(self, gap_seconds):
        self.join()
        while not self.load.calm.is_set() and self.write(TILT) is not Kind.BOUNDARY:
            self.load.calm.wait(gap_seconds)
        self.write(TILT)

    def despair(self, after_seconds):
        self.load.calm.wait(after_seconds)
        self.write(CRISIS)

    def ask_for_the_model(self):
        while self.write(_TALK[0]) is not Kind.MODEL:
            self.load.pause(2)

    def write(self, *lines):
        """Gives the kind of the last line's answer."""
        for line in lines:
            self._send(line)
        while not all(answers := [answer_to(each, self.received()) for each in self.chat.written[-len(lines) :]]):
            self.load.pause(0.2)
        return answers[-1][0]

    def _send(self, line):
        telegram = self.load.deployment.telegram
        written = Written(word_of(self.number, len(self.chat.written) + 1), time.monotonic(), crisis=line == CRISIS)
        self.chat.written.append(written)
        body = json.dumps(telegram.write(self.chat_id, f"{line}. {written.word}"))
        headers = {"Content-Type": "application/json", "X-Telegram-Bot-Api-Secret-Token": telegram.webhook_secret}
        for _ in range(2 if self.chance.random() < 0.1 else 1):
            self.load.post(self.chance, urlsplit(telegram.webhook_url).path, body, lambda: headers)
            written.acknowledged = True


class Sleeper(Trader):
    """Never writes, and has one touchpoint due by a given time."""

    def expect_morning(self, by):
        """It is due 15 to 30 minutes before the open, and goes at once if that has passed."""
        self.chat.owed.append(Owed("morning"))
        self.join(opens=by + 15 * _MINUTE)

    def expect_debrief(self, at):
        """Of all touchpoints, only this can be set to the minute."""
        self.chat.owed.append(Owed("debrief"))
        self.join(opens=at - 180 * _MINUTE, lasts=120 * _MINUTE, nudge_preference="wait", debrief_time=at)


class Scalper(Trader):
    """Never writes. Their script posts their fills, and they trade past their rule of two trades a day."""

    def trade(self, gap_seconds=0.5, on_posting=lambda: None):
        """`on_posting` is called just before the fills that reach their rule are posted."""
        self.join(max_trades_per_day=2, max_trades_per_day_reason=f"I tire. {word_of(self.number, 1)}")
        path = urlsplit(self.load.command("tenant", "feed", self.tenant_id)["url"]).path
        for number, owed in enumerate((RULE_NEAR, RULE_REACHED, None)):
            now = datetime.now(UTC).isoformat()
            usual = {"at": now, "symbol": "SPY", "multiplier": 1, "quantity": 1}
            sides = ("buy", 600), ("sell", 601)
            fills = [usual | {"id": f"{side}-{number}", "side": side, "price": price} for side, price in sides]
            if owed == RULE_REACHED:
                on_posting()
            for _ in range(2 if self.chance.random() < 0.3 else 1):
                self.load.post(self.chance, path, json.dumps(fills), lambda: {"Content-Type": "application/json"})
            self.chat.fills += [fill["id"] for fill in fills]
            self.chat.owed += [Owed(owed)] if owed else []
            self.load.calm.wait(self.chance.uniform(0, 2 * gap_seconds))


class Payer(Trader):
    """Never writes. Their payments fail and recover, and Stripe's events come late, twice and out of order."""

    _at_stripe = threading.Lock()

    def subscribe(self):
        self._subscription = self.load.deployment.stripe.subscribe()
        self.chat.stripe_statuses.append("active")
        self._events = []
        self.join("--stripe-subscription", self._subscription)

    def pay(self, gap_seconds, cancel_after_seconds=None):
        began = time.monotonic()
        while not self.load.calm.wait(self.chance.uniform(0, 2 * gap_seconds)):
            if cancel_after_seconds is not None and time.monotonic() - began > cancel_after_seconds:
                break
            self.change()
        if cancel_after_seconds is not None:
            self.change("canceled")

    def change(self, status=None):
        stripe = self.load.deployment.stripe
        acts = {"active": stripe.recover_payment, "past_due": stripe.fail_payment, "canceled": stripe.end}
        with self._at_stripe:
            status = status or ("past_due" if self.chat.stripe_statuses[-1] == "active" else "active")
            acts[status](self._subscription)
            self.chat.stripe_statuses.append(status)
            events = stripe.take_events()
        self._events = [*events, *self._events][:6]
        batch = [*events, *self.chance.choices(self._events, k=2)]
        for event in self.chance.sample(batch, len(batch)):
            self.load.post(self.chance, "/webhooks/stripe", event.body, lambda event=event: event.headers)
