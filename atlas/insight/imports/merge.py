"""Rows from several sources, each kept once. A copy in another account is another row."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from atlas.domain.trading.statement_imports import JOURNAL
from atlas.domain.trading.trades import Trade, held_together

# How the format of a live feed starts.
FED = "fed:"


@dataclass(frozen=True)
class RowSource:
    """A file, or any other supply of rows, with its times in UTC. Ids compare only within one `format`."""

    format: str
    rows: Sequence[Trade]


@dataclass(eq=False, slots=True)
class _HeldRow:
    row: Trade
    source: int
    counts: bool = True
    """False for a row whose money is in others. It is kept so that the next file which has it is recognised."""
    names: dict[str, str] = field(default_factory=dict)
    """The account and the ids under which sources have shown it."""
    last_seen_in: int = -1


def merged(sources: Iterable[RowSource]) -> list[tuple[int, Trade]]:
    """Each row that counts, with the place of its source. Where sources overlap, the earliest speaks for the row."""
    sources = list(sources)
    if len(sources) == 1:
        return [(0, row) for row in sources[0].rows]
    record = _Record()
    for place, source in enumerate(sources):
        record.take(place, source)
    return [(each.source, each.row) for each in record.held if each.counts]


class _Record:
    def __init__(self) -> None:
        self.held: list[_HeldRow] = []
        self._rows: defaultdict[Hashable, list[_HeldRow]] = defaultdict(list)
        self._openings: defaultdict[Hashable, list[_HeldRow]] = defaultdict(list)
        self._positions: defaultdict[Hashable, list[list[_HeldRow]]] = defaultdict(list)

    def take(self, place: int, source: RowSource) -> None:
        positions = held_together(source.rows)
        twins = {id(row): self._twin(row, place, source.format) for rows in positions for row in rows}
        for rows in positions:
            new = [row for row in rows if twins[id(row)] is None]
            if not new:
                continue
            recut = self._is_recut(rows, place, source.format)
            added = [self._add(row, place, source.format, counts=not recut) for row in new]
            if not recut:
                self._positions[_whole(rows)].append([*added, *filter(None, (twins[id(row)] for row in rows))])

    def _twin(self, row: Trade, place: int, format_name: str) -> _HeldRow | None:
        names = _names(row, format_name)
        for key in _keys(row):
            for each in self._rows.get(key, ()):
                if each.last_seen_in != place and _agree(each.names, names):
                    each.last_seen_in = place
                    each.names |= names
                    if row.account and not each.row.account:
                        each.row = replace(each.row, account=row.account)
                    if each.row.leaves_open and row.leaves_open is False:
                        each.row = replace(each.row, leaves_open=False)
                    return each
        return None

    def _is_recut(self, rows: Sequence[Trade], place: int, format_name: str) -> bool:
        """Two kinds of export from one account cut the same fills into different rows."""
        names = [_names(row, format_name) for row in rows]
        for known in self._positions.get(_whole(rows), ()):
            unseen = [each for each in known if each.last_seen_in != place]
            if unseen and all(any(_agree(each.names, own) for own in names) for each in unseen):
                for each in unseen:
                    each.last_seen_in = place
                    each.names = names[0] | each.names
                return True
        return False

    def _add(self, row: Trade, place: int, format_name: str, *, counts: bool) -> _HeldRow:
        held = _HeldRow(row, place, counts, _names(row, format_name), place)
        others = {each.row.account for each in self._rows.get(row.fingerprint, ()) if each.source != place}
        if others and not row.account:
            # Only its id tells this copy from the first, so it is given an account of its own.
            held.row = replace(row, account=f"copy {len(others)}")
        if counts and row.opened_at:
            same_day = self._openings[row.instrument, row.side, row.opened_at, row.closed_at.date()]
            for each in same_day:
                if each.counts and each.last_seen_in != place and _agree(each.names, held.names):
                    _supersede(each, held)
            same_day.append(held)
        for key in _keys(row):
            self._rows[key].append(held)
        self.held.append(held)
        return held


def _supersede(first: _HeldRow, second: _HeldRow) -> None:
    """A file that ends inside a position has a row for the day's exits so far. A longer file has them all in one."""
    shorter, longer = sorted((first, second), key=lambda each: (each.row.closed_at, each.row.quantity or 0))
    if shorter.row.leaves_open and (longer.row.quantity or 0) > (shorter.row.quantity or 0):
        shorter.counts = False


def _names(row: Trade, format_name: str) -> dict[str, str]:
    # What a trader calls an account in their journal, or in a feed, is not what the broker calls it.
    account = f"name in {format_name}" if format_name == JOURNAL or format_name.startswith(FED) else "account"
    # A journal's ids are mostly row numbers, which change.
    names = {account: row.account, f"id in {format_name}": "" if format_name == JOURNAL else row.reference}
    return {kind: name for kind, name in names.items() if name}


def _agree(first: dict[str, str], second: dict[str, str]) -> bool:
    return all(first.get(kind, name) == name for kind, name in second.items())


def _keys(row: Trade) -> Iterator[Hashable]:
    """A fingerprint is numbered within its file, so a row has another in a file that holds its copies too."""
    yield row.fingerprint
    yield *_whole([row]), _second(row.opened_at)


def _whole(rows: Sequence[Trade]) -> tuple[Hashable, ...]:
    """Without the fees, which one kind of export may leave out."""
    size, gross = sum(row.quantity or 0 for row in rows), sum(row.gross for row in rows)
    return rows[0].instrument, rows[0].side, _second(max(row.closed_at for row in rows)), size, f"{gross:.2f}"


def _second(moment: datetime | None) -> datetime | None:
    return moment and moment.replace(microsecond=0)
