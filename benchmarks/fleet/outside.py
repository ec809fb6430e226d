"""Telegram and Anthropic for thousands of traders: the tests' fakes, without their lists of every request."""

import http.client
import json
import queue
import random
import threading
import time
from collections import defaultdict, deque
from concurrent.futures import Future
from urllib.parse import urlsplit

from benchmarks.aged_traders import words
from tests.fakes.anthropic import FakeAnthropic, say
from tests.fakes.telegram import FakeTelegram

# Telegram's default for a webhook.
CONNECTIONS = 40
PATIENCE_SECONDS = 120
OPENER, REPLY = "Good morning. How did you sleep?", "I hear you. What would the plan have you do from here?"
# Routine talk only: a line that the screen stops gets no reply from the model.
MARKETS = ("gold", "crude", "copper", "the open", "my size")
MOOD = {"kind": "plan", "state": "rested"}


class Model(FakeAnthropic):
    """Answers after `seconds`. A reply to a trader reports a fact, so that its commit has the usual work to do."""

    def __init__(self):
        super().__init__()
        self.seconds, self.calls = 0.0, 0
        self.requests = deque(maxlen=1)
        self.respond = self._answer

    def _answer(self, asked):
        with self._lock:
            self.calls += 1
        time.sleep(self.seconds)
        return say(REPLY, facts=[MOOD]) if Chats.MARK in asked.last_user_text else say(OPENER)


class Chats(FakeTelegram):
    """Posts to the webhook on many connections, each chat's updates in order, and times every answer."""

    MARK = "Quick update from the desk."

    def __init__(self):
        super().__init__()
        self.calls = deque(maxlen=1)
        self.on_opener = lambda chat_id: None
        self.on_message = lambda chat_id, text: None
        self._chance = random.Random(0)
        self._awaited = defaultdict(deque)
        self._lanes = defaultdict(queue.SimpleQueue)
        self._free = threading.Semaphore(CONNECTIONS)
        self._idle = queue.SimpleQueue()
        self._lanes_lock = threading.Lock()

    def ask(self, chat_id):
        """Writes a line. The future gives the seconds until the model's reply reached the chat."""
        answered = Future()
        self._awaited[chat_id].append((time.monotonic(), answered))
        self.chatter(chat_id)
        return answered

    def chatter(self, chat_id):
        self.write(chat_id, f"{self.MARK} {words(self._chance, MARKETS)}")

    def deliver(self, update):
        if self.webhook_url is None:
            return super().deliver(update)
        chat_id = update["message"]["chat"]["id"]
        with self._lanes_lock:
            is_first = chat_id not in self._lanes
            self._lanes[chat_id].put(update)
        if is_first:
            threading.Thread(target=self._feed, args=(chat_id,), daemon=True).start()
        return update

    def _feed(self, chat_id):
        while not self.closing.is_set():
            with self._lanes_lock:
                if self._lanes[chat_id].empty():
                    del self._lanes[chat_id]
                    return
                update = self._lanes[chat_id].get()
            with self._free:
                while not self._posted(update) and not self.closing.wait(0.01):
                    pass

    def _posted(self, update):
        target = urlsplit(self.webhook_url)
        try:
            connection = self._idle.get_nowait()
        except queue.Empty:
            connection = http.client.HTTPConnection(target.netloc, timeout=60)
        headers = {"Content-Type": "application/json", "X-Telegram-Bot-Api-Secret-Token": self.webhook_secret}
        try:
            connection.request("POST", target.path, json.dumps(update).encode(), headers)
            response = connection.getresponse()
            response.read()
        # The server closes a connection that has stood idle.
        except (OSError, http.client.HTTPException):
            connection.close()
            return self._posted(update) if not self._idle.empty() else False
        self._idle.put(connection)
        return response.status == 200

    def _accept(self, method, fields, text, file=None):
        result = super()._accept(method, fields, text, file)
        chat_id = result["chat"]["id"]
        self.on_message(chat_id, text)
        if text.startswith(OPENER):
            self.on_opener(chat_id)
        elif text.startswith(REPLY):
            while self._awaited[chat_id]:
                written_at, answered = self._awaited[chat_id].popleft()
                answered.set_result(time.monotonic() - written_at)
        return result

    def openers(self, chat_id):
        return [message for message in self.sent(chat_id) if message.text.startswith(OPENER)]
