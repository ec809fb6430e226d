"""What a file would change in a tenant's trades, worked out before it is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from atlas.domain.trading.statement_imports import JOURNAL, FileClock, Import, ReadFile, Replacement, trades_in
from atlas.domain.trading.trades import Trade, decisions_of
from atlas.insight.imports.corrections import NewJournal, could_be_swapped, has_dates_swapped
from atlas.insight.imports.merge import RowSource, merged
from atlas.tenants.records.trades import DATE_MARGIN, Trades


@dataclass(frozen=True)
class ImportChange:
    added: int
    """The file's closed trades that have a row which was not held."""
    adds_money: bool
    copies: int
    """Those of `added` that repeat a held trade in another account."""
    replaced: int
    """Held trades that lose a row."""
    overlaps_other_export: bool
    """It adds trades on dates that another kind of export from the same broker covers."""


def replacements(trades: Trades, file: ReadFile) -> Iterator[tuple[Replacement, bool]]:
    """What the file replaces of each earlier one, and whether that is certain."""
    new, days = file.overview, {bundle.day for bundle in file.bundles}

    @cache
    def rows() -> list[Trade]:
        return [row for bundle in file.bundles for row in trades_in(bundle.packed, None)]

    journal = cache(lambda: NewJournal(rows()))
    for each in trades.imports():
        old = each.overview
        if not (old.first_close and old.last_close) or trades.is_within(each.id, file.bundles):
            continue
        if old.file_digest and old.file_digest == new.file_digest:
            yield Replacement(import_id=each.id), True
        elif (old.format, old.times_have_zone) == (new.format, new.times_have_zone):
            first, last = old.first_close.date(), old.last_close.date()
            in_doubt = not old.dates_are_certain and could_be_swapped(first) and could_be_swapped(last)
            if in_doubt and has_dates_swapped(trades.rows_of(each.id), rows()):
                yield Replacement(import_id=each.id), True
                continue
            may_correct = new.format == JOURNAL and first <= max(days) and min(days) <= last
            if may_correct and (found := journal().corrects(trades.rows_of(each.id))):
                yield Replacement(import_id=each.id, fingerprints=found.fingerprints), found.is_certain


def change_by(trades: Trades, record: Import, file: ReadFile) -> ImportChange:
    """Only dates near those that are held already are unpacked."""
    overview, days = file.overview, [bundle.day for bundle in file.bundles]
    if not record.replaces and _is_held_whole(trades, file):
        return ImportChange(0, False, 0, 0, False)
    replaced = _replaced(trades, record)
    first, last = min(days) - DATE_MARGIN, max(days) + DATE_MARGIN
    held = trades.sources(first, last, record.replaces)
    times = [row.closed_at for _, source in held for row in source.rows]
    if not times:
        return ImportChange(overview.trades, True, 0, replaced, False)
    first, last = min(times).date() - DATE_MARGIN, max(times).date() + DATE_MARGIN
    near = [bundle for bundle in file.bundles if first <= bundle.day <= last]
    rows = [row for bundle in near for row in trades_in(bundle.packed, record.clock or FileClock())]
    together = merged([*(source for _, source in held), RowSource(overview.format, rows)])
    new = {row.fingerprint: row for place, row in together if place == len(held)}
    closed = (each for each in decisions_of(rows) if not each.is_open)
    known = sum(not any(row.fingerprint in new for row in each.rows) for each in closed)
    is_new = {id(row) for row in new.values()}
    copies = sum(
        len({row.account for row in each.rows}) > 1 and len({id(row) in is_new for row in each.rows}) > 1
        for each in decisions_of(row for _, row in together)
    )
    others = {
        row.closed_at.date()
        for each, source in held
        if each.overview.broker == overview.broker and source.format != overview.format
        for row in source.rows
    }
    overlaps = any(row.closed_at.date() in others for row in new.values())
    adds_money = bool(new) or len(near) < len(file.bundles)
    return ImportChange(max(0, overview.trades - known), adds_money, copies, replaced, overlaps)


def _is_held_whole(trades: Trades, file: ReadFile) -> bool:
    held = trades.imports()
    corrected = {each.import_id for record in held for each in record.replaces}
    same = (each for each in held if each.overview == file.overview and each.id not in corrected)
    return any(trades.is_within(each.id, file.bundles) for each in same)


def _replaced(trades: Trades, record: Import) -> int:
    if not record.replaces:
        return 0
    earlier = [each for other in trades.imports() for each in other.replaces]
    gone: dict[str, Trade] = {}
    for replacement in record.replaces:
        before = [each for each in earlier if each.import_id == replacement.import_id]
        for row in trades.rows_of(replacement.import_id, FileClock()):
            if replacement.covers(row) and not any(each.covers(row) for each in before):
                gone[row.fingerprint] = row
    return len(decisions_of(gone.values()))
