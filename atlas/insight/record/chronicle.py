"""The journal as a turn holds it: a settled record, and the entries that came after."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from atlas.domain.journal.facts import Dated, Entry
from atlas.domain.journal.prop import PropAccount
from atlas.insight.record.record import Record, advance, prop_accounts_after
from atlas.insight.record.sheet import DaySheet, empty_sheet, sheets_of


@dataclass(frozen=True)
class Chronicle:
    """An entry of a settled day shows on its sheet but is not folded in: storage must rebuild the snapshot for it."""

    settled: Record
    entries: tuple[Entry, ...]

    @cached_property
    def record(self) -> Record:
        return self.settled_through(date.max)

    @property
    def prop_accounts(self) -> tuple[PropAccount, ...]:
        """The record's, without folding the rest of it."""
        days = {entry.day for entry in self.entries if isinstance(entry.fact, PropAccount)}
        return prop_accounts_after(self.settled.prop_accounts, [self.sheet(day) for day in sorted(days)])

    def sheet(self, day: date) -> DaySheet:
        return self._sheets.get(day) or empty_sheet(day)

    def last_sheets(self, day: date, days: int) -> list[DaySheet]:
        """So many days, from `day` backwards."""
        return [self.sheet(day - timedelta(days=back)) for back in range(days)]

    def record_before(self, day: date) -> Record:
        return self.settled_through(day - timedelta(days=1))

    def settled_through(self, day: date) -> Record:
        through = self.settled.through or date.min
        if day < through:
            raise ValueError(f"The snapshot runs through {through}, so it cannot show the record as of {day}.")
        sheets = tuple(sheet for sheet in self._sheets.values() if through < sheet.day <= day)
        # By way of the day before the last, which a turn asks for too and which outlasts today's new entries.
        for count in (len(sheets) - 1, len(sheets)) if len(sheets) not in self._folds else ():
            if count not in self._folds:
                done = max(known for known in tuple(self._folds) if known < count)
                self._folds[count] = advance(self._folds[done], sheets[done:count])
        return self._folds[len(sheets)]

    def plus(self, facts: Iterable[Dated], at: datetime) -> "Chronicle":
        """As it will be once these facts are stored. The ids that they get here are provisional."""
        first_id = max((entry.id for entry in self.entries), default=0) + 1
        added = tuple(Entry(number, at, dated.day, dated.fact) for number, dated in enumerate(facts, first_id))
        return self.followed_by(added)

    def followed_by(self, later: tuple[Entry, ...]) -> "Chronicle":
        """What has been worked out for the days before theirs is not worked out again."""
        if not later or not self.entries:
            return Chronicle(self.settled, later) if later else self
        longer, days = Chronicle(self.settled, self.entries + later), {entry.day for entry in later}
        sheets = self._sheets | sheets_of(entry for entry in longer.entries if entry.day in days)
        unchanged = sum((self.settled.through or date.min) < day < min(days) for day in self._sheets)
        vars(longer)["_sheets"] = dict(sorted(sheets.items()))
        longer._folds.update(fold for fold in tuple(self._folds.items()) if fold[0] <= unchanged)
        return longer

    @cached_property
    def _folds(self) -> dict[int, Record]:
        """By the number of open days that each holds. A turn asks for the same ones more than once."""
        return {0: self.settled}

    @cached_property
    def _sheets(self) -> dict[date, DaySheet]:
        return sheets_of(self.entries)
