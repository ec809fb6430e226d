"""JSON from outside, made safe to store: shallow, and with text that UTF-8 and PostgreSQL can hold."""

import json

from pydantic import JsonValue

MAX_DEPTH = 32


class BadJson(ValueError):
    """Its text says what is wrong and quotes nothing."""


def read_json(body: bytes, depth: int = MAX_DEPTH) -> JsonValue:
    try:
        value = json.loads(body.decode("utf-8-sig"), parse_constant=_refuse_constant)
    except RecursionError:
        raise BadJson("it is nested too deeply") from None
    except ValueError:
        raise BadJson("it is not JSON in UTF-8") from None
    return _cleaned(value, depth)


def clean_text(text: str) -> str:
    """Drops NULs, and turns half of a surrogate pair into the replacement character."""
    text = text.replace("\0", "")
    return text if text.isascii() else text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _cleaned(value: JsonValue, depth: int) -> JsonValue:
    if depth < 0:
        raise BadJson("it is nested too deeply")
    if isinstance(value, str):
        return clean_text(value)
    if isinstance(value, list):
        return [_cleaned(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {clean_text(key): _cleaned(item, depth - 1) for key, item in value.items()}
    return value


def _refuse_constant(name: str) -> None:
    raise ValueError(name)
