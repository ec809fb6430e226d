"""The record's lists that grow with the years. A turn reads a few of their items, so only those are parsed."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import Any, Generic, TypeVar, get_args, overload

from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema, to_json

from atlas.version import installed_version

Item = TypeVar("Item")


@dataclass(frozen=True)
class _StoredItems(Generic[Item]):
    kind: object = None
    lines: Sequence[str] = ()
    parsed: dict[int, Item] = field(default_factory=dict)

    def at(self, place: int) -> Item:
        if (item := self.parsed.get(place)) is None:
            item = self.parsed[place] = _adapter(self.kind).validate_json(self.lines[place])
        return item


_NONE_STORED = _StoredItems[Any]()


class Series(Sequence[Item]):
    """Like a tuple. In JSON it is one text: the version of Atlas that wrote it, and then a line for each item."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._stored: _StoredItems[Item] = _NONE_STORED
        self._places = range(0)
        self._later = tuple(items)

    @staticmethod
    def of(items: Iterable[Item]) -> "Series[Item]":
        return items if isinstance(items, Series) else Series(items)

    def plus(self, items: Iterable[Item]) -> "Series[Item]":
        added = tuple(items)
        return _joined(self._stored, self._places, self._later + added) if added else self

    def digest(self) -> str:
        """The same for the same items, and it parses none."""
        return hashlib.sha256("\n".join(self._lines()).encode()).hexdigest()

    def __len__(self) -> int:
        return len(self._places) + len(self._later)

    def __iter__(self) -> Iterator[Item]:
        return chain(map(self._stored.at, self._places), self._later)

    @overload
    def __getitem__(self, place: int) -> Item: ...

    @overload
    def __getitem__(self, place: slice) -> "Series[Item]": ...

    def __getitem__(self, place: int | slice) -> "Item | Series[Item]":
        stored = len(self._places)
        chosen = range(stored + len(self._later))[place]
        if isinstance(chosen, int):
            return self._stored.at(self._places[chosen]) if chosen < stored else self._later[chosen - stored]
        if chosen.step != 1:
            return Series(self[each] for each in chosen)
        later = self._later[max(chosen.start - stored, 0) : max(chosen.stop - stored, 0)]
        return _joined(self._stored, self._places[chosen.start : chosen.stop], later)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Series | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Series({tuple(self)!r})"

    def _lines(self) -> Iterator[str]:
        yield from self._stored.lines[self._places.start : self._places.stop]
        yield from (to_json(item, exclude_none=True).decode() for item in self._later)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, _handler: GetCoreSchemaHandler) -> CoreSchema:
        (kind,) = get_args(source)
        return core_schema.json_or_python_schema(
            core_schema.no_info_after_validator_function(lambda text: _read(kind, text), core_schema.str_schema()),
            core_schema.no_info_plain_validator_function(cls.of),
            serialization=core_schema.plain_serializer_function_ser_schema(_written, when_used="json"),
        )


def _joined(stored: _StoredItems[Item], places: range, later: tuple[Item, ...]) -> Series[Item]:
    series = Series(later)
    series._stored, series._places = stored, places
    return series


def _written(items: Iterable[object]) -> str:
    return "\n".join([installed_version(), *Series.of(items)._lines()])


def _read(kind: object, text: str) -> Series[Any]:
    writer, *lines = text.split("\n")
    series = _joined(_StoredItems[Any](kind, lines), range(len(lines)), ())
    # Another release may know a value that this one does not. That must fail here, where the journal can stand in.
    return series if writer == installed_version() else Series(series)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
