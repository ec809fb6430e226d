"""A feed's rows as a source to merge. Where a file has the same trade under another name or clock, the file speaks."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from atlas.domain.trading.fills import FedPosition, FeedSource
from atlas.domain.trading.trades import Position, Trade, positions_of
from atlas.insight.imports.merge import FED, RowSource
from atlas.statements.cells.contracts import futures_root

# Files give times to the minute, and a platform's clock may be a little off the broker's.
SAME_MOMENT = timedelta(seconds=90)
# A journal that gives only dates is read as if each trade were at the open.
SAME_DAY = timedelta(hours=16)


def product_of(instrument: str) -> str:
    """MESH7 and MES 03-27 are both MES."""
    return futures_root(instrument) or instrument


def fed_sources(
    fed: Sequence[FedPosition], timed: Iterable[Trade], untimed: Iterable[Trade]
) -> dict[FeedSource, RowSource]:
    """`timed` and `untimed` are the rows of their files, each once."""
    known: defaultdict[tuple[str, Decimal], list[tuple[Position, timedelta]]] = defaultdict(list)
    for rows, slack in ((timed, SAME_MOMENT), (untimed, SAME_DAY)):
        _index(known, rows, slack)
    sources = {}
    for source in FeedSource:
        taken: set[int] = set()
        own: list[Trade] = []
        unknown: list[Trade] = []
        for position in (each for each in fed if each.source is source and each.rows):
            if (twin := _twin(position, known, taken)) is None:
                unknown += position.rows
                own += position.rows
            else:
                taken.add(id(twin))
                own += (replace(row, account=position.account) for row in twin.rows)
        if own:
            sources[source] = RowSource(f"{FED}{source}", own)
            if any(each.source not in sources for each in fed):
                _index(known, unknown, SAME_MOMENT)
    return sources


def _index(
    known: defaultdict[tuple[str, Decimal], list[tuple[Position, timedelta]]], rows: Iterable[Trade], slack: timedelta
) -> None:
    for position in positions_of(rows):
        for money in {round(position.gross, 2), round(position.net, 2)}:
            known[product_of(position.instrument), money].append((position, slack))


def _twin(
    fed: FedPosition, known: dict[tuple[str, Decimal], list[tuple[Position, timedelta]]], taken: set[int]
) -> Position | None:
    """One of the two may leave out the fees, or give only the net."""
    if not known:
        return None
    (own, *_), product = positions_of(fed.rows), product_of(fed.instrument)
    fitting = [
        other
        for money in {round(own.gross, 2), round(own.net, 2)}
        for other, slack in known.get((product, money), ())
        if id(other) not in taken
        and abs(other.closed_at - own.closed_at) <= slack
        and other.side in (None, own.side)
        and other.quantity in (None, own.quantity)
    ]
    return min(fitting, key=lambda other: abs(other.closed_at - own.closed_at), default=None)
