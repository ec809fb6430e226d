"""Tries the model's credentials and the Stripe key for `atlas doctor`, with calls that are free."""

from atlas.domain.business.plans import Catalogue
from atlas.domain.operating.rejection import Rejection
from atlas.ops.doctor.settings_checks import Severity
from atlas.runtime.wiring.coach import build_model
from atlas.services.model.errors import ModelError, ModelRejected
from atlas.services.stripe.client import Stripe, StripeNotFound
from atlas.settings import Settings

_SECONDS = 20.0


async def try_anthropic_key(settings: Settings) -> tuple[Severity, str]:
    if (model := build_model(settings)) is None:
        return Severity.NOTE, "The basic coach will serve. Set ANTHROPIC_API_KEY for Claude."
    name, provider = model.claude.model, model.claude.provider
    is_direct = settings.model_provider == "anthropic"
    try:
        listing = await model.claude.listing(_SECONDS)
    except ModelRejected as rejection:
        # A gateway may serve messages and nothing else.
        if rejection.cause is Rejection.MODEL and is_direct and settings.anthropic_base_url:
            return Severity.WARNING, f"ANTHROPIC_BASE_URL does not list {name}. `atlas doctor --live` would try a turn."
        return Severity.PROBLEM, str(rejection)
    except ModelError as error:
        address = "ANTHROPIC_BASE_URL" if is_direct else "ATLAS_MODEL_ENDPOINT"
        return Severity.PROBLEM, f"{error} Check the network, and {address} if it is set."
    finally:
        await model.claude.aclose()
    if listing.lifecycle == "retired":
        return Severity.PROBLEM, f"{name} is retired. Set another ATLAS_MODEL."
    if listing.lifecycle == "deprecated":
        when = f" and retires on {listing.retires_at:%Y-%m-%d}" if listing.retires_at else ""
        return Severity.WARNING, f"{name} is deprecated{when}. Set another ATLAS_MODEL."
    unwarned = "" if settings.monthly_ceiling_usd else " Set ATLAS_MONTHLY_CEILING_USD to hear of a spend cap in time."
    return Severity.OK, f"{provider} accepts the {'key' if is_direct else 'credentials'}, and serves {name}.{unwarned}"


def try_stripe_key(settings: Settings, key: str) -> tuple[Severity, str]:
    stripe = Stripe(key, settings.stripe_api_url)
    # Stripe says that there is no such thing only to a key that may read subscriptions.
    stripe.subscription("sub_none")
    prices = {
        "ATLAS_STRIPE_PRICE": settings.stripe_price,
        "ATLAS_STRIPE_FOUNDING_PRICE": settings.stripe_founding_price,
        **{f"{price} in ATLAS_PLANS": price for _, price in Catalogue(settings.plans).on_sale},
    }
    for setting, price_id in prices.items():
        try:
            if price_id and not ((price := stripe.price(price_id)).active and price.interval):
                return Severity.PROBLEM, f"{setting} must be an active, recurring price."
        except StripeNotFound as error:
            return Severity.PROBLEM, f"{setting}: {error}"
    mode = "test" if is_test_mode(key) else "live"
    return Severity.OK, f"Stripe accepts the key, in {mode} mode. Only a real event can try the webhook's secret."


def is_test_mode(stripe_key: str) -> bool:
    return stripe_key.strip().startswith(("sk_test_", "rk_test_"))
