"""An index as bytes, in a form that opens without making an object for each passage."""

import json
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from itertools import count
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Packed: TypeAlias = dict[str, Any]
"""JSON with numpy arrays in it. Its keys are the code's own, never a trader's words."""
Key = TypeVar("Key")
Item = TypeVar("Item")

_ARRAY = "$array"
_ALIGNMENT = 8


def to_bytes(packed: Packed) -> bytes:
    blocks: list[bytes] = []

    def set_aside(array: NDArray[Any]) -> object:
        start = sum(map(len, blocks))
        blocks.extend((array.tobytes(), bytes(-array.nbytes % _ALIGNMENT)))
        return {_ARRAY: (array.dtype.str, array.shape, start)}

    head = encoded(packed, set_aside)
    head += b" " * (-len(head) % _ALIGNMENT)
    return b"".join((len(head).to_bytes(_ALIGNMENT), head, *blocks))


def from_bytes(content: bytes) -> Packed:
    """Its arrays are read-only views of `content`."""
    end = _ALIGNMENT + int.from_bytes(content[:_ALIGNMENT])

    def put_back(found: Packed) -> object:
        if _ARRAY not in found:
            return found
        kind, shape, start = found[_ARRAY]
        return np.ndarray(shape, kind, content, end + start)

    packed: Packed = json.loads(content[_ALIGNMENT:end], object_hook=put_back)
    return packed


def encoded(value: object, default: Callable[[Any], object] = str) -> bytes:
    return json.dumps(value, default=default, ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")


def end_to_end(runs: Sequence[bytes]) -> Packed:
    return {"bytes": np.frombuffer(b"".join(runs), np.uint8), "bounds": np.cumsum([0, *map(len, runs)])}


class Runs:
    """What `end_to_end` joined, by its place."""

    def __init__(self, packed: Packed) -> None:
        joined = packed["bytes"]
        # A view keeps alive all that was stored with it, and a copy takes time.
        self._bytes = memoryview(joined if 2 * len(joined) > len(joined.base) else joined.copy())
        self._bounds = memoryview(packed["bounds"].copy())
        self.size_bytes = self._bytes.nbytes + self._bounds.nbytes

    def between(self, first: int, stop: int) -> bytes:
        return self._bytes[self._bounds[first] : self._bounds[stop]].tobytes()

    def __getitem__(self, place: int) -> bytes:
        return self.between(place, place + 1)


class Unpacking(MutableMapping[Key, Item]):
    """A dict whose first items are made by `unpack`, from their place among `keys`, each time that they are read."""

    def __init__(self, keys: Iterable[Key] = (), unpack: Callable[[int], Item] | None = None) -> None:
        self._items: dict[Key, Item | int] = dict(zip(keys, count(), strict=False))
        self._unpack = unpack

    def __getitem__(self, key: Key) -> Item:
        item = self._items[key]
        if not isinstance(item, int):
            return item
        assert self._unpack is not None
        return self._unpack(item)

    def __setitem__(self, key: Key, item: Item) -> None:
        self._items[key] = item

    def __delitem__(self, key: Key) -> None:
        del self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __sizeof__(self) -> int:
        return self._items.__sizeof__()
