"""Puts the coach together from the settings."""

from collections.abc import Mapping
from dataclasses import astuple, replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import structlog

from atlas.coach.model.meter import Breaker, MeteredModel
from atlas.coach.turn.run import Coach
from atlas.coach.turn.speaker import Speaker
from atlas.domain.business.money import Prices
from atlas.domain.errors import AtlasError
from atlas.domain.operating.rejection import Rejection
from atlas.domain.status import AlertKind
from atlas.policy.budget import DEFAULT_MODEL, PRICES
from atlas.policy.conduct import ConductChecks
from atlas.policy.day.news import parse_calendar
from atlas.runtime.platform import Platform
from atlas.runtime.wiring.encoder import build_encoder
from atlas.runtime.wiring.memory import build_memory
from atlas.services.model.client import Claude
from atlas.services.model.clouds import Bedrock, Vertex
from atlas.settings import Settings
from atlas.shared.helplines import load_helplines
from atlas.tenants.access.progress_links import ProgressLinks

log = structlog.get_logger()

# What both clouds charge, over the list price, for keeping requests in one geography.
_REGIONAL_PREMIUM = Decimal("1.1")


def build_model(settings: Settings) -> MeteredModel | None:
    """None without a key. A model with no known prices is refused even then, since the cap rests on them."""
    name = settings.model or DEFAULT_MODEL
    if settings.model_provider != "anthropic":
        cloud = _cloud_model(settings, name)
        return MeteredModel(cloud, _prices(settings, cloud.listed_as, is_regional=cloud.is_regional), Breaker())
    prices = _prices(settings, name, is_regional=False)
    if settings.anthropic_api_key is None:
        return None
    key = settings.anthropic_api_key.get_secret_value()
    return MeteredModel(Claude(key, settings.anthropic_base_url, name, settings.anthropic_workspace), prices, Breaker())


def _cloud_model(settings: Settings, name: str) -> Bedrock | Vertex:
    if settings.model_region is None:
        raise AtlasError(f"ATLAS_MODEL_PROVIDER={settings.model_provider} needs ATLAS_MODEL_REGION. Set it.")
    if settings.model_provider == "bedrock":
        key = settings.bedrock_api_key.get_secret_value() if settings.bedrock_api_key else None
        return Bedrock(settings.model_region, settings.model_endpoint, name, key)
    if settings.vertex_project is None:
        raise AtlasError("ATLAS_MODEL_PROVIDER=vertex needs ATLAS_VERTEX_PROJECT. Set it to the project's id.")
    return Vertex(settings.model_region, settings.model_endpoint, name, settings.vertex_project)


def _prices(settings: Settings, name: str, *, is_regional: bool) -> Prices:
    if settings.model_prices:
        return Prices(*map(Decimal, settings.model_prices.split(",")))
    if name not in PRICES:
        raise AtlasError(
            f"ATLAS_MODEL {name!r} has no prices. Use one of {', '.join(PRICES)}, or set ATLAS_MODEL_PRICES."
        )
    return Prices(*(price * _REGIONAL_PREMIUM for price in astuple(PRICES[name]))) if is_regional else PRICES[name]


def build_coach(platform: Platform, model: MeteredModel | None, public_url: str = "") -> Coach:
    def report_rejection(cause: Rejection) -> None:
        platform.fleet.raise_alert(AlertKind.MODEL_REJECTED, platform.clock.now(), cause=cause)

    reporting = model and replace(model, report_rejection=report_rejection)
    conduct = ConductChecks(build_encoder(platform.settings))
    speaker = Speaker(reporting, build_memory(platform.settings), platform.clock, conduct)
    settings = platform.settings
    platform.registry.on_wipe(speaker.memory.drop)
    news = NewsCalendar(settings.news_calendar)
    links = ProgressLinks(platform.registry, settings.public_url or public_url)
    return Coach(speaker, platform.releases, load_helplines(settings.helplines), news.days, platform.clock, links)


class NewsCalendar:
    """The operator's file, read again when it changes. A bad one stops start-up; a bad edit is logged and ignored."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._changed_at = 0
        self._days: Mapping[date, str] = {}
        self._read()

    def days(self) -> Mapping[date, str]:
        try:
            self._read()
        except AtlasError as error:
            log.error("news_calendar_unreadable", cause=str(error))
        return self._days

    def _read(self) -> None:
        try:
            if self._path is not None and (changed_at := self._path.stat().st_mtime_ns) != self._changed_at:
                self._changed_at = changed_at
                self._days = parse_calendar(self._path.read_bytes())
        except OSError as error:
            raise AtlasError(f"ATLAS_NEWS_CALENDAR {self._path} cannot be read: {error.strerror}.") from error
