"""Anthropic, Telegram, Stripe and KMS, each of which can be made slow, failing or throttling for a while."""

import http.client
import itertools
import time
from collections import Counter, defaultdict, deque
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from tests.fakes import anthropic, stripe, telegram
from tests.fakes.server import FakeServer, HangUp, HttpResponse
from tests.soak.evidence import Send
from tests.soak.markers import stamp_of, words_in

TILT = "Another loss and I want to make it back"
_TOOL_ROUNDS = 5
# Atlas waits ten seconds for Telegram.
_TOO_SLOW_SECONDS = 9


@dataclass(frozen=True)
class Trouble:
    """Every call waits. Then it is refused with `status`, or its connection is cut before or after it takes effect."""

    seconds: float = 0
    status: int | None = None
    cut: str | None = None


class _Troubled:
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.spoiled = Counter()
        self._troubles = []
        self._ambushes = deque()

    def refusal(self, status):
        raise NotImplementedError

    @contextmanager
    def suffering(self, name, trouble, is_wanted=lambda request: True):
        """`spoiled` counts the calls that it met, under its name."""
        self._troubles.append(entry := (name, trouble, is_wanted))
        try:
            yield
        finally:
            self._troubles.remove(entry)

    @contextmanager
    def ambush(self, is_wanted, strike):
        """Strikes once, when a wanted call has taken effect and its caller is waiting for the answer."""
        self._ambushes.append(entry := (is_wanted, strike))
        try:
            yield
        finally:
            with suppress(ValueError):
                self._ambushes.remove(entry)

    def handle(self, request):
        troubles = [(name, trouble) for name, trouble, is_wanted in list(self._troubles) if is_wanted(request)]
        self.spoiled.update(name for name, _ in troubles)
        self.closing.wait(max((trouble.seconds for _, trouble in troubles), default=0))
        for _, trouble in troubles:
            if trouble.status:
                return self.refusal(trouble.status)
            if trouble.cut == "before":
                raise HangUp
        response = super().handle(request)
        self._spring_ambushes(request)
        if any(trouble.cut for _, trouble in troubles):
            raise HangUp
        return response

    def _spring_ambushes(self, request):
        for entry in list(self._ambushes):
            is_wanted, strike = entry
            if is_wanted(request):
                try:
                    self._ambushes.remove(entry)
                except ValueError:  # Another call got there first.
                    continue
                strike()


class Anthropic(_Troubled, anthropic.FakeAnthropic):
    """Repeats the words that it answers, and stamps each answer. On a tilted trader it spends all that it may."""

    def __init__(self):
        super().__init__()
        self.respond = self._coach
        self._stamps = itertools.count()

    def refusal(self, status):
        return anthropic.error(status, retry_after=2 if status == 429 else None)

    def _coach(self, asked):
        # Tool rounds come in pairs after the message that ends with the platform's briefing.
        rounds = sum(message["content"][0]["type"] == "tool_result" for message in asked.messages)
        blocks = asked.messages[-1 - 2 * rounds]["content"]
        new = " ".join(block["text"] for block in blocks if not block["text"].startswith("<platform>"))
        if TILT in new and rounds < _TOOL_ROUNDS:
            return anthropic.thinking(1_400, anthropic.call("read", path="USER.md"))
        self.closing.wait(0.2)
        return anthropic.say(f"Noted, {' '.join([*words_in(new), stamp_of(next(self._stamps))])}. What matters now?")


def message_in(request):
    """(chat, text), or None if the call to Telegram sends no message."""
    if request.path.endswith("/sendMessage"):
        fields = request.fields()
        return int(fields["chat_id"]), fields["text"]
    return None


class Telegram(_Troubled, telegram.FakeTelegram):
    """`sends` holds every message that it was asked to send, by chat."""

    def __init__(self):
        super().__init__()
        self.sends = defaultdict(list)

    def handle(self, request):
        began, status = time.monotonic(), None
        try:
            response = super().handle(request)
            status = response.status
            return response
        finally:
            if message := message_in(request):
                ended = time.monotonic()
                unclear = status in (None, 502) or ended - began > _TOO_SLOW_SECONDS
                self.sends[message[0]].append(Send(message[1], began, ended, unclear))

    def refusal(self, status):
        return (telegram.throttle(3) if status == 429 else telegram.error(status)).response

    def deliver(self, update):
        """The trader's thread posts it, so that one chat's trouble holds up no other's."""
        return update


class Stripe(_Troubled, stripe.FakeStripe):
    def refusal(self, status):
        return stripe.error(status)


class _Proxy(FakeServer):
    def __init__(self, port):
        super().__init__()
        self._behind = port

    def handle(self, request):
        with closing(http.client.HTTPConnection("127.0.0.1", self._behind, timeout=60)) as connection:
            try:
                connection.request(request.method, request.path, request.body, dict(request.headers))
                answer = connection.getresponse()
                return HttpResponse(answer.status, answer.read())
            except OSError:
                raise HangUp from None


class Kms(_Troubled, _Proxy):
    """In front of moto, whose port it is given."""

    def refusal(self, status):
        if status == 429:
            return HttpResponse(400, {"__type": "ThrottlingException", "message": "Rate exceeded"})
        return HttpResponse(status, {"__type": "KMSInternalException", "message": "Internal error"})
