"""The secrets that each role may hold."""

from collections.abc import Collection

from atlas.domain.errors import AtlasError
from atlas.domain.roles import ProcessRole
from atlas.settings import Settings


def check_secrets(roles: Collection[ProcessRole], settings: Settings) -> None:
    """A process that runs the model's tool calls holds nothing that could reach a chat or a card, and the reverse."""
    outward = {
        "ATLAS_TELEGRAM_TOKEN": settings.telegram_token,
        "ATLAS_TELEGRAM_WEBHOOK_SECRET": settings.telegram_webhook_secret,
        "ATLAS_CONSOLE_PASSWORD": settings.console_password,
        "ATLAS_OIDC_CLIENT_SECRET": settings.oidc_client_secret,
        "ATLAS_SMTP_URL": settings.smtp_url,
        "ATLAS_STRIPE_API_KEY": settings.stripe_api_key,
        "ATLAS_STRIPE_WEBHOOK_SECRET": settings.stripe_webhook_secret,
    }
    for_the_model = {
        "ANTHROPIC_API_KEY": settings.anthropic_api_key,
        "AWS_BEARER_TOKEN_BEDROCK": settings.bedrock_api_key,
    }
    forbidden = {} if ProcessRole.AGENT in roles else for_the_model
    if set(roles) == {ProcessRole.AGENT}:
        forbidden = outward
    elif set(roles) == {ProcessRole.ALFRED}:
        forbidden |= {name: secret for name, secret in outward.items() if name != "ATLAS_TELEGRAM_TOKEN"}
    if held := [name for name, secret in forbidden.items() if secret is not None]:
        raise AtlasError(
            f"The {' and '.join(roles)} role must not hold {' or '.join(held)}. Unset it for this process."
        )
