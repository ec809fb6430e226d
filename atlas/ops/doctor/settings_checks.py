"""What the settings alone show about an installation, and what to do about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum

from atlas.settings import PREFIX, Settings, variable_of


class Severity(StrEnum):
    OK = "ok"
    # Atlas runs, with something switched off.
    NOTE = "note"
    # Atlas runs, though probably not as was meant.
    WARNING = "warning"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Diagnosis:
    check: str
    verdict: Severity
    detail: str


def misspelt(variables: Iterable[str]) -> Iterator[Diagnosis]:
    """A setting with a slip in its name is ignored without a word."""
    known = [variable_of(field) for field in Settings.model_fields]
    for variable in sorted(variables):
        if variable.upper().startswith(PREFIX) and variable.upper() not in known:
            guess = "".join(f" Did you mean {name}?" for name in get_close_matches(variable.upper(), known, 1, 0.8))
            yield Diagnosis("settings", Severity.WARNING, f"{variable} is not a setting, so it does nothing.{guess}")


def webhook(settings: Settings) -> Iterator[Diagnosis]:
    if settings.telegram_webhook_secret and not settings.telegram_api_url and not _is_public(settings):
        detail = (
            "Telegram delivers only to HTTPS. Set ATLAS_PUBLIC_URL, or unset ATLAS_TELEGRAM_WEBHOOK_SECRET to poll."
        )
        yield Diagnosis("telegram", Severity.PROBLEM, detail)


def paging(settings: Settings) -> Diagnosis:
    if settings.operator_chat is not None and settings.telegram_token is not None:
        return Diagnosis("alerts", Severity.OK, "They go to the operator's Telegram chat.")
    if settings.alerts_by_prometheus:
        return Diagnosis("alerts", Severity.OK, "They are left to Prometheus.")
    if settings.operator_chat is not None:
        return Diagnosis("alerts", Severity.PROBLEM, "ATLAS_OPERATOR_CHAT needs ATLAS_TELEGRAM_TOKEN. Set both.")
    has_traders = settings.telegram_token or settings.public_url
    detail = "A crisis alert would reach only the log and `atlas alerts list`. Set ATLAS_OPERATOR_CHAT to be told."
    return Diagnosis("alerts", Severity.WARNING if has_traders else Severity.NOTE, detail)


def heartbeat(settings: Settings) -> Diagnosis:
    if settings.heartbeat_url is None:
        return Diagnosis("heartbeat", Severity.NOTE, "Set ATLAS_HEARTBEAT_URL so that a dead host is noticed.")
    return Diagnosis("heartbeat", Severity.OK, "Alfred calls it after each round.")


def billing(settings: Settings) -> Diagnosis:
    needed = {
        "ATLAS_STRIPE_API_KEY": settings.stripe_api_key,
        "ATLAS_STRIPE_WEBHOOK_SECRET": settings.stripe_webhook_secret,
    }
    if not any(needed.values()):
        return Diagnosis("billing", Severity.NOTE, "Off. Traders join by invitation.")
    if missing := [name for name, value in needed.items() if value is None]:
        return Diagnosis("billing", Severity.PROBLEM, f"Half set up. Set {missing[0]} too.")
    if not settings.catalogue.on_sale:
        return Diagnosis("billing", Severity.NOTE, "Subscriptions are followed. Set ATLAS_STRIPE_PRICE to sell them.")
    return Diagnosis("billing", Severity.OK, "Set up.")


def _is_public(settings: Settings) -> bool:
    return (settings.public_url or "").startswith("https://")
