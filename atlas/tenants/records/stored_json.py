"""Reads and rewrites sealed JSON that a newer release may have written.

Whatever unseals is as some Atlas stored it. So an object that does not parse is not damaged, but newer.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, JsonValue, ValidationError

from atlas.domain.errors import NewerFormat

Stored = TypeVar("Stored", bound=BaseModel)


def read_stored(model: type[Stored], plain: bytes, stand_ins: Mapping[str, str] | None = None) -> Stored:
    """Unknown fields are passed over. `stand_ins` gives, by field, what an unknown member of its enum is read as."""
    try:
        return model.model_validate_json(plain)
    except ValidationError as error:
        if any(not each["loc"] for each in error.errors()):
            raise
        unknown = {each["loc"][0] for each in error.errors() if each["type"] == "enum"}
    with suppress(ValidationError):
        known = {name: value for name, value in (stand_ins or {}).items() if name in unknown}
        return model.model_validate_json(json.dumps(json.loads(plain) | known))
    raise NewerFormat(f"A stored {model.__name__} was written by a newer Atlas. It waits until that runs again.")


def rewritten(stored: bytes, before: BaseModel, after: BaseModel) -> bytes:
    """`stored`, which read as `before`, changed only where `after` differs. What this release cannot read stays."""
    changed = _changed(json.loads(stored), *(json.loads(each.model_dump_json()) for each in (before, after)))
    return json.dumps(changed, separators=(",", ":"), ensure_ascii=False).encode()


def _changed(stored: JsonValue, before: JsonValue, after: JsonValue) -> JsonValue:
    if isinstance(stored, dict) and isinstance(before, dict) and isinstance(after, dict):
        kept = {name: value for name, value in stored.items() if name in after or name not in before}
        differing = (name for name in after if name not in before or before[name] != after[name])
        return kept | {name: _changed(stored.get(name), before.get(name), after[name]) for name in differing}
    if isinstance(stored, list) and isinstance(before, list) and isinstance(after, list):
        as_stored = dict(zip(map(repr, before), stored, strict=False))
        return [as_stored.get(repr(item), item) for item in after]
    return after
