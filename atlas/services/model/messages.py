"""What is said to the model and what it answers, and their shape in the Messages API."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TypedDict

from pydantic import BaseModel, JsonValue, NonNegativeInt
from pydantic_core import to_json

from atlas.domain.business.money import Usage
from atlas.services.foreign_json import clean_text, read_json
from atlas.services.model.errors import report_unknown

Block = Mapping[str, object]

# The API's other kinds answer its own server-side tools, which Atlas never asks for.
EXPECTED_BLOCKS = ("text", "tool_use", "thinking", "redacted_thinking")


class Cache(StrEnum):
    FIVE_MINUTES = "5m"
    ONE_HOUR = "1h"


class Stop(StrEnum):
    END_TURN = "end_turn"
    TOOL_USE = "tool_use"
    MAX_TOKENS = "max_tokens"
    STOP_SEQUENCE = "stop_sequence"
    PAUSE_TURN = "pause_turn"
    REFUSAL = "refusal"
    MODEL_CONTEXT_WINDOW_EXCEEDED = "model_context_window_exceeded"
    SCHEMA_ENFORCEMENT_FAILED = "schema_enforcement_failed"
    UNKNOWN = "unknown"

    @classmethod
    def _missing_(cls, value: object) -> "Stop":
        return cls.UNKNOWN


@dataclass(frozen=True)
class Text:
    """With `cache`, everything up to and including this text is cached. Blank text is left out of a request."""

    text: str
    cache: Cache | None = None


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: Mapping[str, object]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, object]


@dataclass(frozen=True)
class ToolResult:
    call_id: str
    text: str
    is_error: bool = False


@dataclass(frozen=True)
class UserTurn:
    parts: tuple[Text | ToolResult, ...]


@dataclass(frozen=True)
class CoachTurn:
    """A reply from an earlier turn, as plain text."""

    text: str
    cache: Cache | None = None


@dataclass(frozen=True)
class ModelAnswer:
    """As a turn of the next request, its `blocks` go back as they came: thinking is signed."""

    text: str
    calls: tuple[ToolCall, ...]
    stop: Stop
    usage: Usage
    blocks: tuple[Block, ...] = field(default=(), repr=False)


class _ApiMessage(TypedDict):
    role: str
    content: list[Block]


@dataclass(frozen=True)
class Request:
    """`turns` begins and ends with a UserTurn. Neighbours from the same side are sent as one message."""

    system: tuple[Text, ...]
    tools: tuple[ToolSpec, ...]
    turns: tuple[UserTurn | CoachTurn | ModelAnswer, ...]
    max_tokens: int
    user_id: str | None = None
    """Opaque. It lets Anthropic tell one trader's abuse from the operator's."""

    @property
    def size_bytes(self) -> int:
        return len(to_json(self.body()))

    def body(self) -> dict[str, object]:
        body: dict[str, object] = {"max_tokens": self.max_tokens, "messages": self._messages()}
        if system := _sendable([_block(text) for text in self.system]):
            body["system"] = system
        if self.user_id:
            body["metadata"] = {"user_id": self.user_id}
        if self.tools:
            body["tools"] = [
                {"name": tool.name, "description": tool.description, "input_schema": dict(tool.schema)}
                for tool in self.tools
            ]
        return body

    def _messages(self) -> list[_ApiMessage]:
        messages: list[_ApiMessage] = []
        for turn in self.turns:
            role = "user" if isinstance(turn, UserTurn) else "assistant"
            blocks = _sendable(_blocks(turn))
            if messages and messages[-1]["role"] == role:
                messages[-1]["content"] += blocks
            elif blocks:
                messages.append({"role": role, "content": blocks})
        for message in messages:
            # The API wants a message's tool results ahead of its text.
            message["content"].sort(key=lambda block: block.get("type") != "tool_result")
        return messages


def _blocks(turn: UserTurn | CoachTurn | ModelAnswer) -> list[Block]:
    match turn:
        case UserTurn():
            return [_block(part) for part in turn.parts]
        case CoachTurn():
            return [_block(Text(turn.text, turn.cache))]
        case ModelAnswer():
            return list(turn.blocks)


def _block(part: Text | ToolResult) -> Block:
    text = clean_text(part.text)
    if isinstance(part, ToolResult):
        return {"type": "tool_result", "tool_use_id": part.call_id, "content": text, "is_error": part.is_error}
    if part.cache is None:
        return {"type": "text", "text": text}
    return {"type": "text", "text": text, "cache_control": {"type": "ephemeral", "ttl": part.cache.value}}


def _sendable(blocks: list[Block]) -> list[Block]:
    """The API refuses blank text, even text that it wrote itself."""
    return [block for block in blocks if block.get("type") != "text" or str(block.get("text") or "").strip()]


class _CacheWrites(BaseModel):
    ephemeral_5m_input_tokens: NonNegativeInt | None = None
    ephemeral_1h_input_tokens: NonNegativeInt | None = None


class _Tokens(BaseModel):
    input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None
    cache_creation: _CacheWrites | None = None


class _Response(BaseModel):
    content: list[dict[str, JsonValue]] | None
    stop_reason: str | None = None
    usage: _Tokens | None = None


class _ToolUse(BaseModel):
    id: str
    name: str
    input: JsonValue = None


def read_answer(body: bytes) -> ModelAnswer:
    """Raises ValueError for anything but a message. Servers other than Anthropic's leave out much, so little is due."""
    response = _Response.model_validate(read_json(body))
    blocks = response.content or []
    texts = [block.get("text") for block in blocks if block.get("type") == "text"]
    uses = [_ToolUse.model_validate(block) for block in blocks if block.get("type") == "tool_use"]
    stop = Stop(response.stop_reason or Stop.UNKNOWN)
    if stop is Stop.UNKNOWN:
        report_unknown("stop_reason", str(response.stop_reason))
    for kind in {str(block.get("type")) for block in blocks}.difference(EXPECTED_BLOCKS):
        report_unknown("block", kind)
    return ModelAnswer(
        text="\n\n".join(text.strip() for text in texts if isinstance(text, str) and text.strip()),
        calls=tuple(ToolCall(use.id, use.name, use.input if isinstance(use.input, dict) else {}) for use in uses),
        stop=stop,
        usage=_usage(response.usage or _Tokens()),
        blocks=tuple(blocks),
    )


class ModelListing(BaseModel):
    id: str
    lifecycle: str = "active"
    retires_at: datetime | None = None


def read_listing(body: bytes) -> ModelListing:
    return ModelListing.model_validate(read_json(body))


def _usage(tokens: _Tokens) -> Usage:
    writes = tokens.cache_creation or _CacheWrites()
    long_lived = writes.ephemeral_1h_input_tokens or 0
    return Usage(
        input=tokens.input_tokens or 0,
        output=tokens.output_tokens or 0,
        cache_read=tokens.cache_read_input_tokens or 0,
        cache_write_5m=max(
            writes.ephemeral_5m_input_tokens or 0, (tokens.cache_creation_input_tokens or 0) - long_lived
        ),
        cache_write_1h=long_lived,
    )
