"""The Bot API, with failures sorted by whether the message can have arrived."""

import json
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

import httpx
import structlog
from pydantic import BaseModel, ValidationError

from atlas.domain.operating.bots import id_in_token
from atlas.services.channel_errors import Blocked, ChannelError, NotSent, OutcomeUnknown, Refused, Throttled
from atlas.services.telegram.fields import report_unknown
from atlas.services.telegram.updates import (
    UPDATE_KINDS,
    Update,
    read_update,
)

API_URL = "https://api.telegram.org"
MAX_DOWNLOAD_BYTES = 20 * 1024 * 1024
_TRANSFER_SECONDS = 60.0
_NEVER_LEFT = (
    httpx.ConnectError,
    httpx.ConnectTimeout,
    httpx.PoolTimeout,
    httpx.ProxyError,
    httpx.UnsupportedProtocol,
    httpx.InvalidURL,
)

log = structlog.get_logger()


class BadToken(ChannelError):
    def __init__(self) -> None:
        super().__init__("Telegram does not know this bot. Check ATLAS_TELEGRAM_TOKEN against the one from @BotFather.")


class Conflict(NotSent):
    """Polling met a registered webhook or another poller."""


class WebhookInfo(BaseModel):
    url: str = ""
    """Empty while updates are polled."""
    pending_update_count: int = 0
    last_error_date: int = 0
    last_error_message: str = ""
    allowed_updates: list[str] | None = None

    @property
    def misses_updates(self) -> bool:
        return bool(self.allowed_updates) and not set(UPDATE_KINDS) <= set(self.allowed_updates or ())


class Telegram:
    """`seconds` is how long an ordinary call waits for Telegram's answer."""

    def __init__(self, token: str, api_url: str | None = None, *, seconds: float = 10.0) -> None:
        from telegram import Bot
        from telegram.request import HTTPXRequest

        # Every URL holds the token, and the SDK logs whole messages, as well as bodies that it cannot parse.
        for name in ("httpx", "httpcore"):
            logging.getLogger(name).setLevel(logging.WARNING)
        logging.getLogger("telegram").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", message=r"Please use 'Bot\.(getUpdates|getWebhookInfo)'")

        token = token.strip()
        if (bot_id := id_in_token(token)) is None or not token.isprintable() or set(token) & set(" /?#{}"):
            raise BadToken
        self.id = bot_id
        root = (api_url or API_URL).rstrip("/")
        self._seconds = seconds
        self._http = HTTPXRequest(
            read_timeout=seconds,
            write_timeout=seconds,
            media_write_timeout=_TRANSFER_SECONDS,
            httpx_kwargs={"event_hooks": {"response": [_raise_for_status]}},
        )
        self._bot = Bot(token, f"{root}/bot", f"{root}/file/bot", request=self._http, get_updates_request=self._http)

    async def send(self, chat_id: int, text: str, buttons: Sequence[Sequence[tuple[str, str]]] = ()) -> int:
        """Sends one part from `split_message` as plain text, with rows of (label, data). Gives the message's id."""
        from telegram import InlineKeyboardButton, InlineKeyboardMarkup

        rows = [[InlineKeyboardButton(label, callback_data=data) for label, data in row] for row in buttons if row]
        markup = InlineKeyboardMarkup(rows) if rows else None

        async def send_to(chat: int) -> int:
            with _sorted_failures():
                return (await self._bot.send_message(chat, text, disable_web_page_preview=True, reply_markup=markup)).id

        try:
            return await send_to(chat_id)
        # The operator's group gets a new id when it becomes a supergroup.
        except _Moved as moved:
            log.warning("telegram_chat_moved", to=moved.chat_id, check="ATLAS_OPERATOR_CHAT")
            return await send_to(moved.chat_id)

    async def send_file(self, chat_id: int, name: str, content: bytes) -> int:
        """A PNG shows as a photo; anything else is a document."""
        send = self._bot.send_photo if PurePosixPath(name).suffix.lower() == ".png" else self._bot.send_document
        with _sorted_failures():
            message = await send(chat_id, content, filename=name, read_timeout=_TRANSFER_SECONDS)
            return message.message_id

    async def typing(self, chat_id: int) -> None:
        with _sorted_failures():
            await self._bot.send_chat_action(chat_id, "typing")

    async def acknowledge_tap(self, callback_id: str) -> None:
        with _sorted_failures():
            await self._bot.answer_callback_query(callback_id)

    async def clear_buttons(self, chat_id: int, message_id: int) -> None:
        try:
            with _sorted_failures():
                await self._bot.edit_message_reply_markup(chat_id, message_id)
        except _NotModified:
            return

    async def download(self, file_id: str) -> bytes:
        with _sorted_failures():
            file = await self._bot.get_file(file_id)
        if not file.file_path or (file.file_size or 0) > MAX_DOWNLOAD_BYTES:
            raise Refused("Telegram lets a bot download only files of up to 20 MB.")
        with _sorted_failures():
            # Not File.download_as_bytearray(), which reads from this machine's disk if the path exists here.
            return await self._http.retrieve(file.file_path, read_timeout=_TRANSFER_SECONDS)

    async def poll(self, offset: int | None, seconds: int) -> list[Update]:
        """Waits up to `seconds` for updates, and confirms those before `offset`."""
        with _sorted_failures():
            # Not get_updates(): there, one update that the SDK cannot parse would hold up all the others for ever.
            batch = await self._bot.do_api_request(
                "getUpdates",
                {"offset": offset, "timeout": seconds, "allowed_updates": UPDATE_KINDS},
                read_timeout=seconds + self._seconds,
            )
            return [read_update(json.dumps(update).encode(), int(update["update_id"])) for update in batch]

    async def register_webhook(self, url: str, secret: str) -> None:
        with _sorted_failures():
            await self._bot.set_webhook(url, secret_token=secret, allowed_updates=UPDATE_KINDS)

    async def webhook_info(self) -> WebhookInfo:
        with _sorted_failures():
            return WebhookInfo.model_validate(await self._bot.do_api_request("getWebhookInfo"))

    async def drop_webhook(self) -> None:
        """Updates that are waiting stay, for polling to collect."""
        with _sorted_failures():
            await self._bot.delete_webhook()

    async def set_commands(self, commands: Sequence[tuple[str, str]]) -> None:
        with _sorted_failures():
            await self._bot.set_my_commands([(name.removeprefix("/"), meaning) for name, meaning in commands])

    async def username(self) -> str:
        with _sorted_failures():
            return (await self._bot.get_me()).username or ""

    async def aclose(self) -> None:
        await self._http.shutdown()


class _NotModified(Refused):
    pass


class _Moved(Refused):
    def __init__(self, chat_id: int) -> None:
        super().__init__("The chat has a new id.")
        self.chat_id = chat_id


class _Parameters(BaseModel):
    migrate_to_chat_id: int | None = None
    retry_after: float | None = None


class _Problem(BaseModel):
    description: str = ""
    parameters: _Parameters = _Parameters()


# Telegram's own wording may quote the request, so only these phrases of it are passed on.
_KNOWN_REASONS = (
    "chat not found",
    "message is too long",
    "text is empty",
    "button_data_invalid",
    "file is too big",
    "invalid file_id",
    "query is too old",
    "message to edit not found",
    "message can't be edited",
    "not enough rights",
    "https url must be provided",
    "webhook can be set up only on ports 80, 88, 443 or 8443",
    "failed to resolve host",
    "secret token contains unallowed characters",
    "bad webhook",
)


async def _raise_for_status(response: httpx.Response) -> None:
    """Runs beneath the SDK, whose errors lose the status: a 500 and a 504 would look alike."""
    if response.is_success:
        return
    try:
        problem = _Problem.model_validate_json(await response.aread())
    except ValidationError:
        problem = _Problem()
    raise _failure(response.status_code, problem, is_download=response.request.method == "GET")


def _failure(status: int, problem: _Problem, *, is_download: bool) -> ChannelError:
    description = problem.description.lower()
    match status:
        case 404 if is_download:
            return Refused("Telegram no longer has the file.")
        case 401 | 404:
            return BadToken()
        case 403:
            return Blocked("The user has blocked the bot.")
        case 409:
            return Conflict("This bot's updates go elsewhere: to a webhook, or to another Atlas with the same token.")
        case 429:
            return Throttled(max(problem.parameters.retry_after or 1.0, 0.0), "Telegram")
        case 502 | 504:
            return OutcomeUnknown(f"Telegram's gateway answered with HTTP {status}.")
        case 400 if problem.parameters.migrate_to_chat_id is not None:
            return _Moved(problem.parameters.migrate_to_chat_id)
        case 400 if "not modified" in description:
            return _NotModified("The message is already as asked.")
    if status != 408 and 400 <= status < 500:
        reason = next((known for known in _KNOWN_REASONS if known in description), None)
        if reason is None:
            report_unknown("error", f"HTTP {status}")
        return Refused(f"Telegram refused the call: {reason or f'HTTP {status}'}.")
    return NotSent(f"Telegram answered with HTTP {status}.")


@contextmanager
def _sorted_failures() -> Iterator[None]:
    from telegram.error import TelegramError as SdkError

    try:
        yield
    except SdkError as error:
        cause = error.__cause__
        if isinstance(cause, ChannelError):
            raise cause from None
        if isinstance(cause, _NEVER_LEFT):
            raise NotSent("Telegram could not be reached.") from None
        if isinstance(cause, UnicodeEncodeError):
            raise Refused("The text is not valid Unicode.") from None
        raise OutcomeUnknown(f"Telegram gave no usable answer ({type(cause or error).__name__}).") from None
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        # How the SDK fails on a 200 whose body is not what the method returns.
        raise OutcomeUnknown(f"Telegram gave no usable answer ({type(error).__name__}).") from None
