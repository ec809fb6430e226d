"""The secrets that each role may hold."""

from collections.abc import Collection

from atlas.domain.errors import AtlasError
from atlas.domain.operating.roles import ProcessRole
from atlas.settings import Settings, variable_of

_WEB, _CONTROL, _AGENT, _ALFRED = ProcessRole
# Where the roles run apart, each secret is given to these. The chart does so, and a test compares the two.
GIVEN_TO = {
    "ATLAS_TELEGRAM_TOKEN": (_WEB, _CONTROL),
    "ATLAS_TELEGRAM_WEBHOOK_SECRET": (_WEB, _CONTROL),
    "ATLAS_CONSOLE_PASSWORD": (_WEB,),
    "ATLAS_OIDC_CLIENT_SECRET": (_WEB,),
    "ATLAS_SMTP_URL": (_WEB,),
    "ATLAS_STRIPE_API_KEY": (_WEB, _CONTROL),
    "ATLAS_STRIPE_WEBHOOK_SECRET": (_WEB,),
    "ANTHROPIC_API_KEY": (_AGENT,),
    "AWS_BEARER_TOKEN_BEDROCK": (_AGENT,),
    "ATLAS_HEARTBEAT_URL": (_ALFRED,),
    "ATLAS_TEMPORAL_API_KEY": tuple(ProcessRole),
}


def held_secrets(settings: Settings) -> list[str]:
    """Their names."""
    values = {variable_of(field): value for field, value in settings}
    return [name for name in GIVEN_TO if values[name] is not None]


def check_secrets(roles: Collection[ProcessRole], settings: Settings) -> None:
    """A process that runs the model's tool calls holds nothing that could reach a chat or a card, and the reverse."""
    if settings.role is not None and set(roles) != {settings.role}:
        raise AtlasError(f"ATLAS_ROLE is {settings.role}, and this would run {', '.join(roles)}. Correct or unset it.")
    outward = {name for name, given in GIVEN_TO.items() if _WEB in given and _AGENT not in given}
    forbidden = set() if _AGENT in roles else {name for name, given in GIVEN_TO.items() if given == (_AGENT,)}
    if set(roles) == {_AGENT}:
        forbidden = outward
    elif set(roles) == {_ALFRED}:
        forbidden |= outward - {"ATLAS_TELEGRAM_TOKEN"}
    if held := [name for name in held_secrets(settings) if name in forbidden]:
        raise AtlasError(
            f"The {' and '.join(roles)} role must not hold {' or '.join(sorted(held))}. Unset it for this process."
        )


def held_elsewhere(settings: Settings, secret: str) -> str | None:
    """Where to go, if the secret is another role's. That it is unset here then says nothing of the installation."""
    given = GIVEN_TO[secret]
    if settings.role is None or settings.role in given or secret in held_secrets(settings):
        return None
    return f"The {settings.role} role is not given the secret for this. Run it in {' or '.join(given)}."


def refuse_if_held_elsewhere(settings: Settings, secret: str) -> None:
    if advice := held_elsewhere(settings, secret):
        raise AtlasError(advice)
