"""How fresh each of a trader's feeds is."""

from collections.abc import Sequence
from datetime import date, datetime

from pydantic import Field

from atlas.domain.trading.fills import FeedSource, FeedState, LiveFill
from atlas.domain.value import Value
from atlas.statements.live.reading import TooManyFills
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.stored_json import read_stored
from atlas.tenants.tenant import TenantTransaction

MOST_FILLS_A_DAY = 50_000
_MOST_REFUSED_IDS = 50
_STATES = "states"


class _Feeds(Value):
    states: dict[FeedSource, FeedState] = Field(default_factory=dict)
    counted_on: date = date.min
    count: int = 0


def feed_states(tx: TenantTransaction) -> dict[FeedSource, FeedState]:
    """Each source that has reported or failed since it was connected, with when, and its last fill."""
    return _read(tx).states if tx.status.has_fills else {}


def note_report(
    tx: TenantTransaction, source: FeedSource, batch: Sequence[LiveFill], changed: int, now: datetime
) -> None:
    feeds = _read(tx)
    count = changed + (feeds.count if feeds.counted_on == now.date() else 0)
    if changed and count > MOST_FILLS_A_DAY:
        raise TooManyFills(f"Atlas takes {MOST_FILLS_A_DAY:,} fills a day for one trader. Send the rest tomorrow.")
    was, ids = feeds.states.get(source, FeedState(source=source)), {fill.id for fill in batch}
    standing = [fill for fill in (was.last_fill, *batch) if fill and not fill.cancelled]
    state = FeedState(
        source=source, heard_at=now, last_fill=max(reversed(standing), key=lambda fill: fill.at, default=None)
    )
    missing = tuple(each for each in was.refused_ids if each not in ids)
    if missing and was.failed_at and (now - was.failed_at).days < 1:
        state = state.model_copy(update={"failed_at": was.failed_at, "problem": was.problem, "refused_ids": missing})
    _write(tx, _Feeds(states=feeds.states | {source: state}, counted_on=now.date(), count=count))


def note_failure(
    tx: TenantTransaction, source: FeedSource, problem: str, now: datetime, refused_ids: Sequence[str] = ()
) -> None:
    """`problem` is shown to the trader, and must hold no secret."""
    feeds = _read(tx)
    was = feeds.states.get(source, FeedState(source=source))
    missing = tuple(dict.fromkeys((*was.refused_ids, *refused_ids)))[-_MOST_REFUSED_IDS:]
    state = was.model_copy(update={"failed_at": now, "problem": problem, "refused_ids": missing})
    _write(tx, feeds.model_copy(update={"states": feeds.states | {source: state}}))


def forget_feed(tx: TenantTransaction, source: FeedSource) -> None:
    """For a source that the trader has disconnected, whose silence then means nothing."""
    feeds = _read(tx)
    _write(tx, feeds.model_copy(update={"states": {name: s for name, s in feeds.states.items() if name != source}}))


def _read(tx: TenantTransaction) -> _Feeds:
    return read_stored(_Feeds, tx.documents.get(DocumentKind.FEED, _STATES) or b"{}")


def _write(tx: TenantTransaction, feeds: _Feeds) -> None:
    tx.status.note_fills()
    tx.documents.put_value(DocumentKind.FEED, feeds, _STATES)
