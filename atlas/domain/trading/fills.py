"""Live fills as they are kept, the positions that they make, and how fresh each feed is."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from pydantic import AwareDatetime

from atlas.domain.trading.trades import Side, Trade
from atlas.domain.value import Value


class FeedSource(StrEnum):
    SCRIPT = "script"
    FOLDER = "folder"
    HYPERLIQUID = "hyperliquid"
    IBKR = "ibkr"


class LiveFill(Value):
    """`id` is unique within its source and account. A fee is a cost, so a rebate is negative."""

    id: str
    at: AwareDatetime
    account: str = ""
    symbol: str
    side: Literal["buy", "sell"]
    quantity: Decimal
    price: Decimal
    fee: Decimal = Decimal(0)
    currency: str | None = None
    multiplier: Decimal | None = None
    position: Decimal | None = None
    """What the account holds after it, negative when short."""
    cancelled: bool = False

    @property
    def change(self) -> Decimal:
        return self.quantity if self.side == "buy" else -self.quantity


class StoredFill(Value):
    source: FeedSource
    fill: LiveFill
    versions: tuple[str, ...] = ()
    """Digests of all that this id has stood for, so that a repeat of the first does not undo its correction."""
    said_held_before: Decimal | None = None
    said_flat_after: bool = False

    @property
    def held_before(self) -> Decimal | None:
        """Where the source or the trader has said."""
        return self.said_held_before if self.fill.position is None else self.fill.position - self.fill.change


class FedPosition(Value):
    """One holding in one account, from flat to flat, as a feed saw it."""

    source: FeedSource
    account: str
    """A digest, as in its rows."""
    instrument: str
    side: Side
    opened_at: datetime
    last_fill_at: datetime
    first_fill: str
    reverses: Decimal
    """The holding that its first fill closed on the way, so that pairing can begin again from there."""
    most_held: Decimal
    held: Decimal
    """Zero once it has ended."""
    rows: tuple[Trade, ...]
    entry_seen: bool = True
    exit_seen: bool = True

    @property
    def is_unpriced(self) -> bool:
        """It has ended, and some of its money is in no row."""
        return not self.held and not (self.entry_seen and self.exit_seen)


class FeedState(Value):
    source: FeedSource
    heard_at: datetime | None = None
    """When it last reported, with fills or without."""
    last_fill: LiveFill | None = None
    failed_at: datetime | None = None
    """None once it has reported again, with every fill that was refused."""
    problem: str = ""
    refused_ids: tuple[str, ...] = ()
