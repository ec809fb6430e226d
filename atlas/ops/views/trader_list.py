"""The traders, a page at a time. Filters and order need no key; only the names on the page are decrypted."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from email.utils import parseaddr
from enum import StrEnum
from math import ceil

import sqlalchemy as sa

from atlas.domain.business.money import Allowance
from atlas.domain.errors import AtlasError
from atlas.domain.parsing.printable import printable
from atlas.domain.status import TenantState, TenantStatus
from atlas.ops.views.trader_summary import name_of
from atlas.services.stripe.client import Stripe, StripeUnavailable
from atlas.tenants.access.email_routes import tenants_at
from atlas.tenants.access.listing import catch_up
from atlas.tenants.access.name_keys import is_named
from atlas.tenants.db.scope import Condition
from atlas.tenants.db.tables.alfred import findings
from atlas.tenants.db.tables.core import ledger, tenants
from atlas.tenants.fleet.handle import COACHED, Fleet
from atlas.tenants.registry import Registry, Route

PAGE_SIZE = 25
LONGEST_SEARCH = 320
_KNOWN_ELSEWHERE = (Route.TELEGRAM, Route.STRIPE, Route.CUSTOMER)


class Flag(StrEnum):
    ON_HOLD = "on_hold"
    UNDER_18 = "under_18"
    ALFRED = "flagged_by_Alfred"
    PAUSED = "check_ins_paused"
    UNREACHABLE = "unreachable"
    BUDGET_SPENT = "budget_spent"
    SILENT = "silent"
    ONBOARDING = "onboarding"


class SortOrder(StrEnum):
    LAST_HEARD = "last_heard"
    NEWEST = "newest"
    SILENCE = "longest_silence"
    SPEND = "spend_today"


@dataclass(frozen=True)
class TraderFilter:
    text: str = ""
    """Words of a name, the start of an id, or a whole email address, Telegram chat id or Stripe id."""
    state: TenantState | None = None
    flag: Flag | None = None
    order: SortOrder = SortOrder.LAST_HEARD
    page: int = 1


@dataclass(frozen=True)
class ListedTrader:
    status: TenantStatus
    name: str | None
    flags: tuple[Flag, ...]
    spent_today: int


@dataclass(frozen=True)
class TraderList:
    traders: tuple[ListedTrader, ...]
    total: int
    page: int
    pages: int


def flag_conditions(now: datetime) -> Mapping[Flag, Condition]:
    row = tenants.c
    return {
        Flag.ON_HOLD: row.hold_since.is_not(None),
        Flag.UNDER_18: row.minor.is_(True),
        Flag.ALFRED: row.id.in_(sa.select(findings.c.tenant_id)),
        Flag.PAUSED: COACHED & (row.paused_until > sa.func.coalesce(row.day, now.date())),
        Flag.UNREACHABLE: COACHED & row.unreachable_since.is_not(None),
        Flag.BUDGET_SPENT: COACHED & row.budget_spent & (row.budget_until > now),
        Flag.SILENT: COACHED & (row.silence_days > 0),
        Flag.ONBOARDING: COACHED & ~row.onboarded,
    }


def roster(
    fleet: Fleet, registry: Registry, search: TraderFilter, now: datetime, stripe: Stripe | None = None
) -> TraderList:
    """A page past the end gives the last one."""
    where = _conditions(fleet, registry, search, now, stripe)
    first = {
        SortOrder.LAST_HEARD: tenants.c.last_heard_at.desc().nulls_last(),
        SortOrder.NEWEST: tenants.c.created_at.desc(),
        SortOrder.SILENCE: tenants.c.silence_days.desc(),
        SortOrder.SPEND: _spent_today(now).desc(),
    }[search.order]
    with fleet.reading() as connection:
        total = connection.scalar(sa.select(sa.func.count()).select_from(tenants).where(*where)) or 0
        pages = max(1, ceil(total / PAGE_SIZE))
        page = min(search.page, pages)
        chosen = sa.select(tenants.c.id).where(*where).order_by(first, tenants.c.id)
        ids = list(connection.scalars(chosen.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)))
    return TraderList(_listed(fleet, registry, ids, now), total, page, pages)


def traders_after(
    fleet: Fleet,
    registry: Registry,
    search: TraderFilter,
    now: datetime,
    after: str | None,
    limit: int,
    stripe: Stripe | None = None,
) -> tuple[ListedTrader, ...]:
    """In the order of their ids, which never changes under a caller who is paging."""
    where = _conditions(fleet, registry, search, now, stripe) + ([tenants.c.id > after] if after else [])
    with fleet.reading() as connection:
        ids = list(connection.scalars(sa.select(tenants.c.id).where(*where).order_by(tenants.c.id).limit(limit)))
    return _listed(fleet, registry, ids, now)


def _conditions(
    fleet: Fleet, registry: Registry, search: TraderFilter, now: datetime, stripe: Stripe | None
) -> list[Condition]:
    if len(search.text) > LONGEST_SEARCH:
        raise AtlasError(f"A search can have at most {LONGEST_SEARCH} characters.")
    if search.text or search.flag is Flag.PAUSED:
        catch_up(fleet, registry)
    flags = flag_conditions(now)
    where = [tenants.c.state == search.state if search.state else tenants.c.state != TenantState.WIPED]
    where += [flags[search.flag]] if search.flag else []
    if text := printable(search.text).strip():
        where = [*where[search.state is None :], _matching(registry, text, stripe)]
    return where


def _listed(fleet: Fleet, registry: Registry, ids: list[str], now: datetime) -> tuple[ListedTrader, ...]:
    flags, spent = flag_conditions(now), _spent_today(now).label("spent")
    with fleet.reading() as connection:
        marks = (condition.label(f"is_{flag.name}") for flag, condition in flags.items())
        rows = {
            row.id: row._asdict()
            for row in connection.execute(sa.select(tenants, spent, *marks).where(tenants.c.id.in_(ids)))
        }
    return tuple(
        ListedTrader(
            TenantStatus.model_validate(rows[each]),
            name_of(registry, each),
            tuple(flag for flag in flags if rows[each][f"is_{flag.name}"]),
            int(rows[each]["spent"]),
        )
        for each in ids
    )


def _matching(registry: Registry, text: str, stripe: Stripe | None) -> Condition:
    # As a mail program gives it, an address comes after a name.
    if "@" in (address := parseaddr(text)[1]).strip("@"):
        return tenants.c.id.in_(_owners_of_address(registry, address, stripe))
    owners = [owner.id for route in _KNOWN_ELSEWHERE if (owner := registry.find(route, text))]
    starts = tenants.c.id.startswith(text.lower()) if text.isascii() and text.isalnum() else sa.false()
    return tenants.c.id.in_(owners) | starts | is_named(text, registry.secret)


def _owners_of_address(registry: Registry, address: str, stripe: Stripe | None) -> list[str]:
    """Stripe also knows an address that was changed there, or that does not sign in."""
    if (known := tenants_at(registry, address)) or stripe is None:
        return [each.id for each in known]
    try:
        customers = [each for spelling in {address, address.lower()} for each in stripe.customers_with(spelling)]
    except StripeUnavailable as error:
        raise AtlasError(
            f"Nobody signs in with that address, and Stripe could not be asked about it. {error}"
        ) from None
    return [owner.id for each in customers if (owner := registry.find(Route.CUSTOMER, each))]


def _spent_today(now: datetime) -> sa.ScalarSelect[int]:
    own = ledger.c.tenant_id == tenants.c.id, ledger.c.allowance == Allowance.DAILY
    window = ledger.c.day == tenants.c.budget_day, tenants.c.budget_until > now
    return sa.select(sa.func.coalesce(sa.func.sum(ledger.c.amount), 0)).where(*own, *window).scalar_subquery()
