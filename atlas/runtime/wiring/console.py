"""Puts the operator's console and API together."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter

from atlas.domain.errors import AtlasError
from atlas.runtime.platform import Platform
from atlas.runtime.wiring.mail import build_lost_links
from atlas.services.oidc import OidcProvider
from atlas.settings import Settings
from atlas.web.api.router import API_ROOT, Api
from atlas.web.console.gate import ROOT, SIGN_IN, Gate
from atlas.web.pages import on_first_use


def console_on_first_use(platform: Platform, public_url: str, *, in_production: bool, in_demo: bool) -> APIRouter:
    """No chat needs these routes, so a start does not wait for them. A wrong setting still stops it."""
    _provider(platform.settings)
    build = partial(console_routers, platform, public_url, in_production=in_production, in_demo=in_demo)
    return on_first_use((ROOT, API_ROOT), build)


def console_routers(
    platform: Platform, public_url: str, *, in_production: bool, in_demo: bool = False
) -> list[APIRouter]:
    """In production there is no terminal to print a link on, so no link signs anyone in."""
    from atlas.ops.sign_in.methods import SignIn
    from atlas.web.api.business import BusinessRoutes
    from atlas.web.api.fleet import FleetRoutes
    from atlas.web.api.operators import OperatorRoutes
    from atlas.web.api.tenants import TenantRoutes
    from atlas.web.console.accounts.account_pages import AccountPages
    from atlas.web.console.accounts.sign_in_pages import OperatorSignInPages
    from atlas.web.console.business_pages import BusinessPages
    from atlas.web.console.fleet_pages import FleetPages
    from atlas.web.console.trader_pages import TraderPages
    from atlas.web.console.wording import console_templates

    fleet, registry, clock, accounts = platform.fleet, platform.registry, platform.clock, platform.accounts
    chosen, provider = platform.settings.console_password, _provider(platform.settings)
    shared = chosen.get_secret_value() if chosen else None if in_production else _derived_password(platform)
    sign_in = SignIn(accounts, shared)
    templates = console_templates(clock, in_demo=in_demo)
    templates.globals["demo_key"] = demo_key(platform) if in_demo else None
    templates.globals["docs_url"] = platform.settings.docs_url
    gate = Gate(sign_in, templates, platform.settings.console_url)
    OperatorSignInPages(gate, sign_in, provider, by_link=chosen is None).add()
    AccountPages(accounts, sign_in).add_to(gate)
    interventions, lost_links = platform.interventions, build_lost_links(platform, public_url)
    FleetPages(fleet, registry, platform.releases, interventions, clock).add_to(gate)
    BusinessPages(fleet, registry, platform.announcements, clock).add_to(gate)
    TraderPages(fleet, registry, platform.seats, interventions, lost_links, clock, public_url).add_to(gate)

    api = Api(accounts)
    TenantRoutes(fleet, registry, platform.seats, interventions, lost_links, clock, public_url).add_to(api)
    FleetRoutes(fleet, platform.releases, interventions, clock).add_to(api)
    BusinessRoutes(fleet, platform.announcements, clock).add_to(api)
    OperatorRoutes(accounts, platform.settings.console_url).add_to(api)
    return [gate.router, api.router]


def console_link(platform: Platform, url: str, page: str = "") -> str:
    """Signs its holder in, until there is a chosen password or an owner's account."""
    # Accounts that cannot be read must not keep Atlas from starting.
    with suppress(AtlasError):
        if platform.settings.console_password is None and not platform.accounts.store.read().has_had_an_owner:
            query = {"key": _derived_password(platform)} | ({"next": ROOT + page} if page else {})
            return f"{url}{SIGN_IN}?{urlencode(query)}"
    return f"{url}{ROOT}{page}"


def demo_key(platform: Platform) -> str:
    """Leads from the demo's console to its chat, in a browser that has not been there yet."""
    return platform.registry.secret("way back to the demo")[:32]


def _derived_password(platform: Platform) -> str:
    return platform.registry.secret("console password")[:32]


def _provider(settings: Settings) -> OidcProvider | None:
    issuer, client_id, secret = settings.oidc_issuer, settings.oidc_client_id, settings.oidc_client_secret
    if issuer and client_id:
        return OidcProvider(issuer, client_id, secret.get_secret_value() if secret else None)
    if issuer or client_id:
        raise AtlasError("Single sign-on needs both ATLAS_OIDC_ISSUER and ATLAS_OIDC_CLIENT_ID. Set both, or neither.")
    return None
