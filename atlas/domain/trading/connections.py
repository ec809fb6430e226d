"""The brokers and the folder that a trader has connected, and how far each fetch has come."""

from datetime import date, datetime

from pydantic import Field

from atlas.domain.value import Value


class HyperliquidConnection(Value):
    address: str
    since: datetime
    """Every fill before this has been stored, or is from before they connected."""
    not_before: datetime
    is_urgent: bool = True
    """To be polled at `not_before` even outside their session: it is new, asked for, or has pages to come."""
    is_checked: bool = False
    is_stopped: bool = False
    fingerprint: str = ""
    fetch_by: datetime | None = None
    """When fills are next fetched even if the account looks the same."""
    setbacks: int = 0


class FlexConnection(Value):
    token: str = Field(repr=False)
    query: str
    zone: str
    not_before: datetime
    is_urgent: bool = True
    """A fetch is under way, or asked for."""
    is_stopped: bool = False
    reference: str = Field("", repr=False)
    setbacks: int = 0
    fetched_for: date | None = None
    """The last day whose debrief has had its fetch."""


class Connections(Value):
    route: str = Field("", repr=False)
    """They hold only while this is bound, so that a restore cannot bring back one that ended."""
    hyperliquid: HyperliquidConnection | None = None
    ibkr: FlexConnection | None = None
    has_folder: bool = False
