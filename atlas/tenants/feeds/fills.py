"""A tenant's live fills. A new one is paired again from the start of its own position, and no further back."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from itertools import dropwhile

import sqlalchemy as sa

from atlas.domain.trading.fills import FedPosition, FeedSource, LiveFill, StoredFill
from atlas.domain.trading.trades import Side
from atlas.statements.live.positions import fed_positions as positions_from
from atlas.tenants.db.scope import Row, Scope, own
from atlas.tenants.db.tables.core import Instant
from atlas.tenants.db.tables.fills import fed_positions, fills

_BEGINNING, _STILL_HELD = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
_MOST_VERSIONS = 20
_BOOK = sa.bindparam("wanted", type_=sa.String)
_FROM, _TO = sa.bindparam("since", type_=Instant), sa.bindparam("to", type_=Instant)
_KNOWN = own(fills, fills.c.digest.in_(sa.bindparam("digests", expanding=True)))
_FILLS = own(fills, fills.c.book == _BOOK, fills.c.at.between(_FROM, _TO)).order_by(fills.c.at, fills.c.number)
_OPENED = fed_positions.c.opened_at
_FIRSTS = own(fed_positions, fed_positions.c.book == _BOOK, fed_positions.c.place == 0).limit(1)
_BEFORE = _FIRSTS.where(_OPENED < _FROM).order_by(_OPENED.desc())
_AFTER = _FIRSTS.where(_OPENED > _TO).order_by(_OPENED)
_HELD_BETWEEN = own(fed_positions, fed_positions.c.until >= _FROM, _OPENED <= _TO)


class Fills:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def store(self, batch: Sequence[StoredFill], zone: tzinfo) -> list[LiveFill]:
        """Gives those that were new, or corrected an earlier one."""
        named = [(self._digest(each), each) for each in batch]
        rows = {row.digest: row for row in self._scope.rows(_KNOWN, digests=[digest for digest, _ in named])}
        known = {digest: self._fill(row) for digest, row in rows.items()}
        changed: dict[str, StoredFill] = {}
        for digest, new in named:
            was, version = changed.get(digest) or known.get(digest) or new, _version(new.fill)
            if was is new or version not in was.versions:
                versions = tuple(dict.fromkeys((*was.versions, version)))[-_MOST_VERSIONS:]
                changed[digest] = was.model_copy(update={"fill": new.fill, "versions": versions})
        touched: defaultdict[str, list[datetime]] = defaultdict(list)
        for each in (*changed.values(), *(known[digest] for digest in changed if digest in known)):
            touched[self._book(each)].append(each.fill.at)
        fresh = [digest for digest in changed if digest not in rows]
        number = self._scope.status.next_fill_number
        self._scope.insert_all(fills, [{"digest": d, "number": number(), **self._row(changed[d])} for d in fresh])
        for digest in changed.keys() & rows.keys():
            self._rewrite(changed[digest])
        for book, times in touched.items():
            self._pair_again(book, min(times), max(times), zone)
        return [each.fill for each in changed.values()]

    def positions(self, since: datetime = _BEGINNING, until: datetime = _STILL_HELD) -> list[FedPosition]:
        """Those that were held at some time between the two, in the order of opening."""
        rows = self._scope.rows(_HELD_BETWEEN, since=since, to=until) if self._scope.status.has_fills else ()
        return [self._position(row) for row in sorted(rows, key=lambda row: (row.opened_at, row.place))]

    def held(self) -> list[FedPosition]:
        return self.positions(_STILL_HELD)

    def every(self) -> list[StoredFill]:
        return [self._fill(row) for row in self._scope.rows(own(fills).order_by(fills.c.at, fills.c.number))]

    def close_what_is_held(self, zone: tzinfo, *, held_at_the_start: bool) -> None:
        """The trader is flat. Either the feed began in the middle of a position, or it has missed an exit."""
        for row in self._scope.rows(_HELD_BETWEEN, since=_STILL_HELD, to=_STILL_HELD):
            position = self._position(row)
            standing = [each for each in self._of(row.book, _BEGINNING, _STILL_HELD) if not each.fill.cancelled]
            first, last = standing[0], standing[-1]
            if held_at_the_start and all(each.held_before is None and not each.said_flat_after for each in standing):
                held = -position.held if position.side is Side.LONG else position.held
                marked = first.model_copy(update={"said_held_before": held})
            else:
                marked = last.model_copy(update={"said_flat_after": True})
            self._rewrite(marked)
            self._pair_again(row.book, marked.fill.at, last.fill.at, zone)

    def _pair_again(self, book: str, first: datetime, last: datetime, zone: tzinfo) -> None:
        before = next(map(self._position, self._scope.rows(_BEFORE, wanted=book, since=first)), None)
        after = next(map(self._position, self._scope.rows(_AFTER, wanted=book, to=last)), None)
        since, until = before.opened_at if before else _BEGINNING, after.opened_at if after else _STILL_HELD
        found = self._paired(book, before, until, zone)
        # If the next position still begins as it did, it and all that follow stand.
        if after and _start(after) != next((_start(each) for each in found if each.opened_at == until), None):
            found = self._paired(book, before, until := _STILL_HELD, zone)
        self._scope.delete(fed_positions, fed_positions.c.book == book, since <= _OPENED, until > _OPENED)
        places: Counter[datetime] = Counter()
        rows = []
        for each in (each for each in found if each.opened_at < until):
            key = {"book": book, "opened_at": each.opened_at, "place": places[each.opened_at]}
            places[each.opened_at] += 1
            name = _position_name(book, each.opened_at, places[each.opened_at] - 1)
            sealed = self._scope.cipher.seal(each.model_dump_json().encode(), name)
            rows.append({**key, "until": _STILL_HELD if each.held else each.last_fill_at, "sealed": sealed})
        self._scope.insert_all(fed_positions, rows)

    def _paired(self, book: str, start: FedPosition | None, until: datetime, zone: tzinfo) -> list[FedPosition]:
        if start is None:
            return positions_from(self._of(book, _BEGINNING, until), zone)
        its_own = dropwhile(lambda each: each.fill.id != start.first_fill, self._of(book, start.opened_at, until))
        return positions_from(its_own, zone, start.reverses)

    def _of(self, book: str, since: datetime, until: datetime) -> list[StoredFill]:
        return [self._fill(row) for row in self._scope.rows(_FILLS, wanted=book, since=since, to=until)]

    def _rewrite(self, stored: StoredFill) -> None:
        self._scope.change(fills, {"digest": self._digest(stored)}, **self._row(stored))

    def _row(self, stored: StoredFill) -> dict[str, object]:
        content = stored.model_dump_json(exclude_defaults=True).encode()
        sealed = self._scope.cipher.seal(content, f"fills/{self._digest(stored)}")
        return {"book": self._book(stored), "at": stored.fill.at, "sealed": sealed}

    def _digest(self, stored: StoredFill) -> str:
        return self._scope.cipher.digest(f"fill\n{stored.source}\n{stored.fill.account}\n{stored.fill.id}")

    def _book(self, stored: StoredFill) -> str:
        return self._scope.cipher.digest(f"book\n{stored.source}\n{stored.fill.account}\n{stored.fill.symbol}")

    def _fill(self, row: Row) -> StoredFill:
        return StoredFill.model_validate_json(self._scope.cipher.open(row.sealed, f"fills/{row.digest}"))

    def _position(self, row: Row) -> FedPosition:
        name = _position_name(row.book, row.opened_at, row.place)
        return FedPosition.model_validate_json(self._scope.cipher.open(row.sealed, name))


def from_source(source: FeedSource, batch: Sequence[LiveFill]) -> list[StoredFill]:
    return [StoredFill(source=source, fill=fill) for fill in batch]


def _position_name(book: str, opened_at: datetime, place: int) -> str:
    return f"fed_positions/{book}/{opened_at.astimezone(UTC).isoformat()}/{place}"


def _start(position: FedPosition) -> tuple[str, Decimal, bool]:
    return position.first_fill, position.reverses, position.entry_seen


def _version(fill: LiveFill) -> str:
    """The same however a number is written."""
    parts = [value.normalize() if isinstance(value, Decimal) else value for _, value in fill]
    return hashlib.blake2b("\n".join(map(str, parts)).encode(), digest_size=8).hexdigest()
