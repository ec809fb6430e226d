"""Telegram's updates, reduced to what Atlas acts on. Webhooks and polling share this one reader."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, ValidationError

from atlas.services.foreign_json import BadJson, read_json


class Kind(StrEnum):
    TEXT = "text"
    TAP = "tap"
    VOICE = "voice"
    PHOTO = "photo"
    DOCUMENT = "document"
    STICKER = "sticker"
    OTHER = "other"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Incoming:
    """`text` is the words, a caption, a sticker's emoji or a button's data. A tap's `message_id` holds the button."""

    chat_id: int
    private: bool
    kind: Kind
    text: str = field(default="", repr=False)
    edited: bool = False
    forwarded: bool = False
    file_id: str | None = None
    file_size: int | None = None
    seconds: int | None = None
    callback_id: str | None = None
    message_id: int | None = None


@dataclass(frozen=True)
class Update:
    update_id: int
    message: Incoming | None


class MalformedUpdate(ValueError):
    """Its text names the field at fault and quotes none of the body."""


_Id = Annotated[int, Field(strict=True, gt=-(2**63), lt=2**63)]
_Amount = Annotated[int, Field(ge=0, lt=2**63)]


class _Chat(BaseModel):
    id: _Id
    type: str | None = None


class _File(BaseModel):
    file_id: str
    file_size: _Amount | None = None
    duration: _Amount | None = None
    width: _Amount = 0


class _Sticker(BaseModel):
    emoji: str | None = None


class _Event(BaseModel):
    chat: _Chat


class _Message(_Event):
    message_id: _Id | None = None
    text: str | None = None
    caption: str | None = None
    voice: _File | None = None
    audio: _File | None = None
    document: _File | None = None
    photo: list[_File] | None = None
    sticker: _Sticker | None = None
    animation: JsonValue = None
    forward_origin: JsonValue = None
    forward_date: JsonValue = None


class _Tap(BaseModel):
    id: str
    message: _Message | None = None
    data: str | None = None


class _Member(BaseModel):
    status: str


class _Membership(_Event):
    new_chat_member: _Member


class _Update(BaseModel):
    update_id: _Id
    message: _Message | None = None
    edited_message: _Message | None = None
    callback_query: _Tap | None = None
    my_chat_member: _Membership | None = None


UPDATE_KINDS = tuple(name for name in _Update.model_fields if name != "update_id")


def parse_update(body: bytes) -> Update:
    try:
        update = _Update.model_validate(read_json(body))
    except BadJson as error:
        raise MalformedUpdate(f"This is not a Telegram update: {error}.") from None
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "the top level"
        raise MalformedUpdate(f"This is not a Telegram update: {place} is missing or of the wrong type.") from None
    return Update(update.update_id, _incoming(update))


def _incoming(update: _Update) -> Incoming | None:
    if update.message:
        return _written(update.message)
    if update.edited_message:
        return replace(_written(update.edited_message), edited=True)
    if (tap := update.callback_query) and tap.message and tap.data is not None:
        tapped = _bare(tap.message.chat, Kind.TAP)
        return replace(tapped, text=tap.data, callback_id=tap.id, message_id=tap.message.message_id)
    if (change := update.my_chat_member) and change.new_chat_member.status == "kicked":
        return _bare(change.chat, Kind.BLOCKED)
    return None


def _written(message: _Message) -> Incoming:
    kind, file = _content(message)
    incoming = replace(
        _bare(message.chat, kind),
        text=message.text or message.caption or (message.sticker.emoji if message.sticker else None) or "",
        forwarded=message.forward_origin is not None or message.forward_date is not None,
        message_id=message.message_id,
    )
    if file is None:
        return incoming
    return replace(incoming, file_id=file.file_id, file_size=file.file_size, seconds=file.duration)


def _content(message: _Message) -> tuple[Kind, _File | None]:
    if speech := message.voice or message.audio:
        return Kind.VOICE, speech
    if message.photo:
        return Kind.PHOTO, max(message.photo, key=lambda size: size.width)
    # A GIF also fills in `document`, for the sake of old clients.
    if message.document and message.animation is None:
        return Kind.DOCUMENT, message.document
    if message.sticker:
        return Kind.STICKER, None
    return (Kind.OTHER if message.text is None else Kind.TEXT), None


def _bare(chat: _Chat, kind: Kind) -> Incoming:
    private = chat.type == "private" if chat.type else chat.id > 0
    return Incoming(chat.id, private, kind)
