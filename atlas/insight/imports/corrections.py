"""Whether a file corrects an earlier one, and which of the earlier rows it then replaces. Times are as written."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date, time

from atlas.domain.trading.trades import Trade

MONTHS = 12


@dataclass(frozen=True)
class Correction:
    fingerprints: tuple[str, ...]
    is_certain: bool
    """False where the rows could as well be other trades in the same instruments."""


class NewJournal:
    def __init__(self, rows: Sequence[Trade]) -> None:
        self._rows = rows
        self._accounts = {row.account for row in rows}
        self._first, self._last = min(row.closed_at for row in rows), max(row.closed_at for row in rows)
        self._contents = Counter(map(_content, rows))
        self._trades = {mark for row in rows for mark in _marks(row)}
        self._subjects = set(map(_subject, rows))

    def corrects(self, earlier: Sequence[Trade]) -> Correction | None:
        """It speaks for its own period, in a journal with which it shares most of that period's trades."""
        own = [row for row in earlier if row.account in self._accounts or not row.account or "" in self._accounts]
        known = set(map(_content, own))
        changed = [row for row in self._rows if _content(row) not in known]
        subjects, results = set(map(_subject, changed)), {(row.instrument, row.net) for row in changed}
        begins_alike = all(row.closed_at >= self._first for row in own)
        covered = [
            row
            for row in own
            if self._first <= row.closed_at <= self._last
            # A corrected time or date can move a trade from outside the period.
            or _subject(row) in subjects
            or (begins_alike and (row.instrument, row.net) in results)
        ]
        unmatched, stale = self._contents.copy(), []
        for row in covered:
            unmatched[_content(row)] -= 1
            if unmatched[_content(row)] < 0:
                stale.append(row.fingerprint)
        shared = sum(not self._trades.isdisjoint(_marks(row)) for row in covered)
        inside = [row for row in covered if self._first <= row.closed_at <= self._last]
        alike = sum(_subject(row) in self._subjects for row in inside)
        if not stale or not (shared or (alike and 2 * alike >= len(inside))):
            return None
        return Correction(tuple(stale), is_certain=2 * shared >= len(covered))


def could_be_swapped(day: date) -> bool:
    return day.day <= MONTHS


def has_dates_swapped(earlier: Sequence[Trade], rows: Sequence[Trade]) -> bool:
    """Whether most of `earlier` is in `rows` with day and month exchanged."""
    if not all(could_be_swapped(row.closed_at.date()) for row in earlier):
        return False
    now = Counter(_dated(row, swap=False) for row in rows)
    same, swapped = ((Counter(_dated(row, swap=swap) for row in earlier) & now).total() for swap in (False, True))
    return swapped > same and 2 * swapped > len(earlier)


def _dated(row: Trade, *, swap: bool) -> Hashable:
    at = row.closed_at
    return row.instrument, row.net, at.year, at.time(), (at.day, at.month) if swap else (at.month, at.day)


def _content(row: Trade) -> Hashable:
    figures = row.quantity, row.entry_price, row.exit_price, row.stop, row.gross, row.net
    return row.instrument, row.side, row.opened_at, row.closed_at, row.currency, figures


def _subject(row: Trade) -> Hashable:
    return row.instrument, row.closed_at.date()


def _marks(row: Trade) -> list[Hashable]:
    """Any one of these shows two rows to be the same trade, whatever else was corrected."""
    timed = [(row.instrument, row.closed_at)] if row.closed_at.time() != time.min else []
    return [row.fingerprint, (_subject(row), row.net), *timed]
