"""Telegram's updates, reduced to what Atlas acts on. Webhooks and polling share this one reader."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from atlas.domain.operating.bots import FIRST_BOT
from atlas.services.foreign_json import MAX_DEPTH, BadJson, read_json
from atlas.services.telegram.fields import (
    DETAILS,
    NOTICES,
    NOTICES_WITH_WORDS,
    UNOPENED,
    UNWANTED_UPDATES,
    report_unknown,
)
from atlas.services.telegram.rich_text import blocks_in, words_in

# A rich message has up to 16 levels, and a level of a list is four of JSON.
_RICH_DEPTH = 128


class IncomingKind(StrEnum):
    TEXT = "text"
    TAP = "tap"
    VOICE = "voice"
    PHOTO = "photo"
    DOCUMENT = "document"
    STICKER = "sticker"
    OTHER = "other"
    # Of a kind that Atlas does not know, and with no words in it.
    UNKNOWN = "unknown"
    BLOCKED = "blocked"
    UNBLOCKED = "unblocked"


@dataclass(frozen=True)
class Incoming:
    """`text` is the words, a caption, a sticker's emoji or a button's data. A tap's `message_id` holds the button."""

    chat_id: int
    private: bool
    kind: IncomingKind
    text: str = field(default="", repr=False)
    edited: bool = False
    forwarded: bool = False
    from_a_bot: bool = False
    language_code: str = ""
    """What their Telegram is set to."""
    file_id: str | None = None
    file_size: int | None = None
    seconds: int | None = None
    callback_id: str | None = None
    message_id: int | None = None
    file_key: str | None = None
    """Unlike `file_id`, the same each time that Telegram names the file."""
    embedded: tuple["Incoming", ...] = ()
    """The recordings and files inside a rich message."""
    replies_to: "Incoming | None" = None
    quote: str = field(default="", repr=False)
    """The part that they picked out of the message that they answer."""


@dataclass(frozen=True)
class Update:
    update_id: int
    message: Incoming | None
    bot: int = FIRST_BOT
    """Set by whoever receives it, since Telegram does not say."""


class MalformedUpdate(ValueError):
    """Its text names the field at fault and quotes none of the body."""

    def __init__(self, text: str, update_id: int | None = None) -> None:
        super().__init__(text)
        self.update_id = update_id


def _or_nothing(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """A part of an unforeseen shape must not cost the words beside it."""
    try:
        return validate(value)
    except ValidationError as error:
        report_unknown("shape", error.errors()[0]["type"])
        return None


_Value = TypeVar("_Value")
_Optional = Annotated[_Value | None, WrapValidator(_or_nothing)]


_Id = Annotated[int, Field(strict=True, gt=-(2**63), lt=2**63)]
_Amount = Annotated[int, Field(ge=0, lt=2**63)]


class _Chat(BaseModel):
    id: _Id
    type: str | None = None


class _File(BaseModel):
    file_id: str
    file_unique_id: _Optional[str] = None
    file_size: _Optional[_Amount] = None
    duration: _Optional[_Amount] = None
    width: _Amount = 0


class _Sticker(BaseModel):
    emoji: str | None = None


class _Event(BaseModel):
    chat: _Chat


class _Files(BaseModel):
    """Of a message, or of one block of a rich message."""

    voice: _Optional[_File] = None
    voice_note: _Optional[_File] = None
    video_note: _Optional[_File] = None
    audio: _Optional[_File] = None
    document: _Optional[_File] = None
    photo: _Optional[list[_File]] = None


class _Message(_Event, _Files):
    model_config = ConfigDict(extra="allow")

    message_id: _Optional[_Id] = None
    text: _Optional[str] = None
    caption: _Optional[str] = None
    rich_message: object = None
    checklist: object = None
    sticker: _Optional[_Sticker] = None
    forward_origin: object = None
    forward_date: object = None
    reply_to_message: "_Optional[_Message]" = None
    reply_to_checklist_task_id: object = None
    external_reply: object = None
    quote: object = None

    @property
    def others(self) -> dict[str, object]:
        return {name: value for name, value in (self.model_extra or {}).items() if value is not None}


class _Tap(BaseModel):
    id: str
    message: _Message | None = None
    data: str | None = None


class _Member(BaseModel):
    status: str


class _Membership(_Event):
    new_chat_member: _Member


class _Numbered(BaseModel):
    update_id: _Id


class _Update(_Numbered):
    model_config = ConfigDict(extra="allow")

    message: _Message | None = None
    edited_message: _Message | None = None
    callback_query: _Tap | None = None
    my_chat_member: _Membership | None = None


UPDATE_KINDS = tuple(name for name in _Update.model_fields if name != "update_id")
READ_FIELDS = frozenset(_Message.model_fields)
_MEMBERSHIPS = {"kicked": IncomingKind.BLOCKED, "member": IncomingKind.UNBLOCKED}


def parse_update(body: bytes) -> Update:
    update_id = None
    try:
        fields = read_json(body, _RICH_DEPTH if b'"rich_message"' in body else MAX_DEPTH)
        update_id = _Numbered.model_validate(fields).update_id
        update = _Update.model_validate(fields)
    except BadJson as error:
        raise MalformedUpdate(f"This is not a Telegram update: {error}.") from None
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the top level"
        cause = f"This is not a Telegram update: {place} is missing or of the wrong type."
        raise MalformedUpdate(cause, update_id) from None
    return Update(update.update_id, _incoming(update))


def read_update(body: bytes, update_id: int | None = None) -> Update:
    """One that has an id but cannot be read is reported and passed over, since it would come back the same."""
    try:
        return parse_update(body)
    except MalformedUpdate as error:
        if (update_id := error.update_id if update_id is None else update_id) is None:
            raise
        report_unknown("shape", str(error).partition(": ")[2])
        return Update(update_id, None)


def _incoming(update: _Update) -> Incoming | None:
    if message := update.message or update.edited_message:
        written = _written(message)
        return written and replace(_with_context(written, message), edited=update.message is None)
    if (tap := update.callback_query) and tap.message and tap.data is not None:
        tapped = _bare(tap.message.chat, IncomingKind.TAP)
        return replace(tapped, text=tap.data, callback_id=tap.id, message_id=tap.message.message_id)
    if change := update.my_chat_member:
        if kind := _MEMBERSHIPS.get(change.new_chat_member.status):
            return _bare(change.chat, kind)
        if _is_private(change.chat):
            report_unknown("status", change.new_chat_member.status)
    for name in (update.model_extra or {}).keys() - UNWANTED_UPDATES:
        report_unknown("update", name)
    return None


def _written(message: _Message) -> Incoming | None:
    """None for a notice that holds none of their words."""
    others = message.others
    if others.keys() & NOTICES:
        return None
    typed = message.text or words_in([message.rich_message, message.checklist])
    written = replace(
        _bare(message.chat, IncomingKind.TEXT),
        text=typed or message.caption or "",
        forwarded=message.forward_origin is not None or message.forward_date is not None,
        from_a_bot=isinstance(sender := others.get("from"), dict) and sender.get("is_bot") is True,
        message_id=message.message_id,
        language_code=str(sender.get("language_code") or "") if isinstance(sender, dict) else "",
    )
    if message.rich_message is not None:
        return _with_blocks(written, message.rich_message)
    # A GIF also fills in `document`, for the sake of old clients.
    if "animation" not in others and (with_a_file := _with_file(written, message)):
        return with_a_file
    if message.sticker:
        return replace(written, kind=IncomingKind.STICKER, text=message.sticker.emoji or "")
    if message.text is not None or typed:
        return written
    unknown = others.keys() - UNOPENED - NOTICES_WITH_WORDS - DETAILS
    for name in unknown:
        report_unknown("message", name)
    worded = [value for name, value in others.items() if name not in DETAILS and isinstance(value, dict | list)]
    text = words_in([*worded, message.caption])
    if others.keys() & NOTICES_WITH_WORDS:
        return replace(written, text=text) if text else None
    return replace(written, kind=IncomingKind.UNKNOWN if unknown and not text else IncomingKind.OTHER, text=text)


def _with_blocks(written: Incoming, rich_message: object) -> Incoming:
    blank = replace(written, text="")
    files = [each for block in blocks_in(rich_message) if (each := _with_file(blank, _Files.model_validate(block)))]
    if not written.text:
        written = files.pop(0) if files else replace(written, kind=IncomingKind.OTHER)
    return replace(written, embedded=tuple(each for each in files if each.kind is not IncomingKind.PHOTO))


def _with_file(written: Incoming, files: _Files) -> Incoming | None:
    if file := files.voice or files.voice_note or files.video_note or files.audio:
        kind = IncomingKind.VOICE
    elif files.photo:
        kind, file = IncomingKind.PHOTO, max(files.photo, key=lambda size: size.width)
    elif file := files.document:
        kind = IncomingKind.DOCUMENT
    else:
        return None
    sized = replace(written, kind=kind, file_size=file.file_size, seconds=file.duration)
    return replace(sized, file_id=file.file_id, file_key=file.file_unique_id)


def _with_context(written: Incoming, message: _Message) -> Incoming:
    answered = message.reply_to_message
    quote = words_in(message.quote) or _task_answered(message) or words_in(message.external_reply)
    return replace(written, replies_to=_written(answered) if answered else None, quote=quote)


def _task_answered(message: _Message) -> str:
    match message.reply_to_message and message.reply_to_message.checklist:
        case {"tasks": [*tasks]} if (wanted := message.reply_to_checklist_task_id) is not None:
            return words_in([task.get("text") for task in tasks if isinstance(task, dict) and task.get("id") == wanted])
    return ""


def _bare(chat: _Chat, kind: IncomingKind) -> Incoming:
    return Incoming(chat.id, _is_private(chat), kind)


def _is_private(chat: _Chat) -> bool:
    return chat.type == "private" if chat.type else chat.id > 0
