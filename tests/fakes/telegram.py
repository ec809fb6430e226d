"""A Bot API with Telegram's limits, both ways of delivering updates, and scripted faults.

telegram.write(42, "Flat for the day.")
eventually(lambda: telegram.texts(42))
telegram.fail(accept_then_drop())
"""

import http.client
import json
import math
import re
import threading
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tests.fakes.server import FakeServer, HangUp, HttpResponse, Upload
from tests.fakes.telegram_users import TelegramUsers, as_message

MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024
_REDELIVERY_SECONDS = 0.1


@dataclass
class Sent:
    """A message that reached a chat. `at` is `time.monotonic()`; a file's caption is its `text`."""

    chat_id: int
    message_id: int
    method: str
    text: str
    buttons: list
    file: Upload | None
    at: float
    buttons_cleared: bool = False


@dataclass(frozen=True)
class Fault:
    """`accepted` says whether the call takes effect. With no response, the connection is closed."""

    accepted: bool
    response: HttpResponse | None = None
    hangs: bool = False
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)

    def release(self):
        self.released.set()


def accept_then_hang():
    """The message arrives. The answer waits for `.release()`."""
    return Fault(accepted=True, hangs=True)


def accept_then_drop():
    return Fault(accepted=True)


def drop():
    return Fault(accepted=False)


def error(status, description="Scripted failure", *, accepted=False):
    return Fault(accepted, _Refusal(status, description).response)


def throttle(retry_after):
    return Fault(False, _too_many(retry_after).response)


class _Refusal(Exception):
    def __init__(self, status, description, **parameters):
        body = {"ok": False, "error_code": status, "description": description}
        self.response = HttpResponse(status, body | ({"parameters": parameters} if parameters else {}))


def _too_many(seconds):
    return _Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def _require(condition, complaint):
    if not condition:
        raise _Refusal(400, f"Bad Request: {complaint}")


class _Bucket:
    def __init__(self, per_second, burst):
        self._per_second, self._burst, self._level, self._at = per_second, burst, burst, time.monotonic()

    def wait(self):
        now = time.monotonic()
        self._level, self._at = min(self._burst, self._level + (now - self._at) * self._per_second), now
        return max(0, 1 - self._level) / self._per_second

    def take(self):
        self._level -= 1


class FakeTelegram(TelegramUsers, FakeServer):
    """A chat takes one message a second after a burst of three, and the bot 30 a second.

    Set `rate_limits` to False when the clock is stepped. `violations` counts the 429s that the limits caused.
    `calls` holds every (method, fields), and `pending` the updates that the bot has not confirmed.
    """

    def __init__(self, token="123456:test-bot-token", *, rate_limits=True):
        super().__init__()
        self.token = token
        self.username = "atlas_test_bot"
        self.rate_limits = rate_limits
        self.violations = 0
        self.calls = []
        self.pending = []
        self.commands = []
        self.webhook_url = None
        self.webhook_secret = None
        self.webhook_statuses = []
        self.webhook_error = {}
        self.moved = {}
        self._others = []
        self._allowed_updates = []
        self._chats = defaultdict(list)
        self._faults = []
        self._chat_buckets = defaultdict(lambda: _Bucket(1, 3))
        self._bot_bucket = _Bucket(30, 30)
        self._newest_poll = None
        self._changed = threading.Condition()

    @property
    def env(self):
        return {"ATLAS_TELEGRAM_TOKEN": self.token, "ATLAS_TELEGRAM_API_URL": self.url}

    def __enter__(self):
        threading.Thread(target=self._feed_webhook, daemon=True).start()
        return super().__enter__()

    def __exit__(self, *details):
        with self._changed:
            self.closing.set()
            self._changed.notify_all()
        super().__exit__(*details)

    def another_bot(self, token, username, **options):
        """One with chats, limits and updates of its own, which answers at this one's address too. Enter it."""
        other = type(self)(**options)
        other.token, other.username = token, username
        self._others.append(other)
        return other

    def sent(self, chat_id):
        return list(self._chats.get(chat_id, ()))

    def texts(self, chat_id):
        return [message.text for message in self.sent(chat_id)]

    def called(self, method):
        """The fields of each call of this method, whether or not it succeeded."""
        return [fields for name, fields in list(self.calls) if name == method]

    def fail(self, fault, *, method="sendMessage", chat_id=None, times=1):
        """Spoils the next matching calls, and returns the fault."""
        with self._changed:
            self._faults += [(method, chat_id, fault)] * times
        return fault

    def recover(self):
        """Drops the faults that are still to come."""
        with self._changed:
            self._faults.clear()

    def deliver(self, update):
        with self._changed:
            if not self._allowed_updates or update.keys() & set(self._allowed_updates):
                self.pending.append(update)
                self._changed.notify_all()
        return update

    def handle(self, request):
        route = re.fullmatch(r"(/file)?/bot([^/]+)/(.+)", request.path)
        try:
            if not route:
                raise _Refusal(404, "Not Found")
            if other := next((each for each in self._others if each.token == route[2]), None):
                return other.handle(request)
            if route[2] != self.token:
                raise _Refusal(401, "Unauthorized")
            if route[1]:
                return self._call("download", {"path": route[3]})
            return self._call(route[3], request.fields())
        except _Refusal as refusal:
            return refusal.response

    def _call(self, method, fields):
        perform = getattr(self, "_api_" + re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method), None)
        if perform is None:
            raise _Refusal(404, "Not Found")
        with self._changed:
            self.calls.append((method, fields))
            fault = self._next_fault(method, fields)
            result = perform(fields) if fault is None or fault.accepted else None
        answer = HttpResponse(200, result if isinstance(result, bytes) else {"ok": True, "result": result})
        if fault is None:
            return answer
        fault.reached.set()
        if fault.hangs:
            self.hold(fault.released)
            return answer
        if fault.response is None:
            raise HangUp
        return fault.response

    def _next_fault(self, method, fields):
        for index, (wanted, chat_id, _) in enumerate(self._faults):
            if wanted == method and (chat_id is None or str(chat_id) == str(fields.get("chat_id"))):
                return self._faults.pop(index)[2]
        return None

    def _api_get_me(self, fields):
        return {
            "id": int(self.token.partition(":")[0]),
            "is_bot": True,
            "first_name": "Atlas",
            "username": self.username,
        }

    def _api_send_message(self, fields):
        text = fields.get("text", "")
        _require(text.strip(), "message text is empty")
        _require(_units(text) <= 4096, "message is too long")
        return self._accept("sendMessage", fields, text)

    def _api_send_photo(self, fields):
        return self._accept_file("sendPhoto", fields, fields.get("photo"))

    def _api_send_document(self, fields):
        return self._accept_file("sendDocument", fields, fields.get("document"))

    def _accept_file(self, method, fields, file):
        _require(isinstance(file, Upload) and file.content, "file must be non-empty")
        _require(_units(fields.get("caption", "")) <= 1024, "message caption is too long")
        return self._accept(method, fields, fields.get("caption", ""), file)

    def _accept(self, method, fields, text, file=None):
        chat_id = self._reachable(fields)
        # Atlas sends plain text. Real markup would need a parser here, as one stray `_` fails a message.
        _require("parse_mode" not in fields, "can't parse entities")
        rows = _decoded(fields.get("reply_markup", {})).get("inline_keyboard", [])
        buttons = [[(button["text"], button.get("callback_data", "")) for button in row] for row in rows]
        _require(all(1 <= len(data.encode()) <= 64 for row in buttons for _, data in row), "BUTTON_DATA_INVALID")
        self._count_against_limits(chat_id)
        message = Sent(chat_id, next(self._serials), method, text, buttons, file, time.monotonic())
        self._chats[chat_id].append(message)
        return as_message(message)

    def _reachable(self, fields):
        _require(re.fullmatch(r"-?[1-9]\d*", str(fields.get("chat_id"))), "chat not found")
        if new_id := self.moved.get(int(fields["chat_id"])):
            raise _Refusal(400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=new_id)
        if int(fields["chat_id"]) in self.blocked:
            raise _Refusal(403, "Forbidden: bot was blocked by the user")
        return int(fields["chat_id"])

    def _count_against_limits(self, chat_id):
        if self.rate_limits:
            buckets = (self._chat_buckets[chat_id], self._bot_bucket)
            if wait := max(bucket.wait() for bucket in buckets):
                self.violations += 1
                raise _too_many(math.ceil(wait))
            for bucket in buckets:
                bucket.take()

    def _api_send_chat_action(self, fields):
        self._reachable(fields)
        return True

    def _api_answer_callback_query(self, fields):
        _require(fields["callback_query_id"] in self.open_taps, "query is too old or query ID is invalid")
        self.open_taps.remove(fields["callback_query_id"])
        return True

    def _api_edit_message_reply_markup(self, fields):
        found = [sent for sent in self.sent(self._reachable(fields)) if sent.message_id == int(fields["message_id"])]
        _require(found, "message to edit not found")
        _require(found[0].buttons and not found[0].buttons_cleared, "message is not modified")
        found[0].buttons_cleared = True
        return as_message(found[0])

    def _api_set_my_commands(self, fields):
        commands = [(entry["command"], entry["description"]) for entry in _decoded(fields["commands"])]
        for name, meaning in commands:
            _require(re.fullmatch(r"[a-z0-9_]{1,32}", name) and 1 <= len(meaning) <= 256, "BOT_COMMAND_INVALID")
        self.commands = commands
        return True

    def _api_get_file(self, fields):
        file_id = fields["file_id"]
        _require(file_id in self.files, "invalid file_id")
        size = len(self.files[file_id])
        _require(size <= MAX_DOWNLOAD_BYTES, "file is too big")
        return {"file_id": file_id, "file_unique_id": f"u{file_id}", "file_size": size, "file_path": f"files/{file_id}"}

    def _api_download(self, fields):
        content = self.files.get(fields["path"].removeprefix("files/"))
        if content is None:
            raise _Refusal(404, "Not Found")
        return content

    def _api_get_updates(self, fields):
        if self.webhook_url:
            raise _Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self._allowed_updates = _decoded(fields.get("allowed_updates", self._allowed_updates))
        self.pending[:] = [update for update in self.pending if update["update_id"] >= int(fields.get("offset", 0))]
        self._newest_poll = this_poll = object()
        self._changed.notify_all()
        self._changed.wait_for(
            lambda: self.pending or self._newest_poll is not this_poll or self.closing.is_set(),
            float(fields.get("timeout", 0)),
        )
        if self._newest_poll is not this_poll:
            raise _Refusal(409, "Conflict: terminated by other getUpdates or setWebhook request")
        return self.pending[: int(fields.get("limit", 100))]

    def _api_set_webhook(self, fields):
        url, secret = fields["url"], fields.get("secret_token")
        # Plain HTTP is allowed on loopback only, which the real service cannot reach.
        _require(url.startswith("https://") or _is_local(url), "bad webhook: An HTTPS URL must be provided for webhook")
        _require(
            secret is None or re.fullmatch(r"[\w-]{1,256}", secret, re.A), "secret token contains unallowed characters"
        )
        self._allowed_updates = _decoded(fields.get("allowed_updates", self._allowed_updates))
        self.webhook_url, self.webhook_secret, self._newest_poll = url, secret, None
        self._changed.notify_all()
        return True

    def _api_get_webhook_info(self, fields):
        always = {"url": self.webhook_url or "", "has_custom_certificate": False}
        allowed = {"allowed_updates": self._allowed_updates} if self._allowed_updates else {}
        return {**always, "pending_update_count": len(self.pending), **allowed, **self.webhook_error}

    def _api_delete_webhook(self, fields):
        self.webhook_error = {}
        self.webhook_url = self.webhook_secret = None
        if _decoded(fields.get("drop_pending_updates", False)):
            self.pending.clear()
        return True

    def _feed_webhook(self):
        """Posts updates in order, each until it gets a 2xx. A webhook on another host is never called."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.closing.is_set() or (self.pending and _is_local(self.webhook_url)))
                if self.closing.is_set():
                    return
                update, url, secret = self.pending[0], self.webhook_url, self.webhook_secret
            status = _post(url, secret, update)
            with self._changed:
                self.webhook_statuses.append(status)
                if status and 200 <= status < 300:
                    if update in self.pending:
                        self.pending.remove(update)
                    continue
                # It stays after later deliveries have succeeded.
                cause = f"Wrong response from the webhook: {status}" if status else "Connection refused"
                self.webhook_error = {"last_error_date": int(time.time()), "last_error_message": cause}
            self.closing.wait(_REDELIVERY_SECONDS)


def _post(url, secret, update):
    """The status, or None if no answer came."""
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json"} | ({"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {})
    try:
        with closing(http.client.HTTPConnection(parts.netloc, timeout=30)) as connection:
            connection.request("POST", parts.path, json.dumps(update).encode(), headers)
            return connection.getresponse().status
    except (OSError, http.client.HTTPException):
        return None


def _is_local(url):
    return bool(url) and url.startswith("http://") and urlsplit(url).hostname in ("127.0.0.1", "localhost")


def _decoded(value):
    """A form carries structured fields as JSON text."""
    return json.loads(value) if isinstance(value, str) else value


def _units(text):
    return len(text.encode("utf-16-le")) // 2
