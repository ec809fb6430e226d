"""What the round will do and cost, and the round itself."""

import asyncio
from collections.abc import Iterator

from atlas.domain.business.money import dollars
from atlas.domain.errors import AtlasError
from atlas.ops.doctor.settings_checks import Diagnosis, Severity
from atlas.runtime.doctor.live_model import MOST_SPENT, try_model
from atlas.runtime.doctor.live_services import buckets_of, try_kms, try_s3, try_stripe, try_telegram
from atlas.runtime.doctor.other_roles import left_to_its_role
from atlas.runtime.doctor.service_keys import is_test_mode
from atlas.runtime.roles import held_elsewhere
from atlas.runtime.wiring.coach import build_model
from atlas.settings import Settings


def plan(settings: Settings) -> list[str]:
    """Calls nobody. Raises AtlasError if the round must not run, or has nothing to try."""
    key, steps = settings.stripe_api_key, []
    if key is not None and not is_test_mode(key.get_secret_value()):
        raise AtlasError("ATLAS_STRIPE_API_KEY is not a test-mode key. Give --live one (sk_test_...), or unset it.")
    if not held_elsewhere(settings, "ANTHROPIC_API_KEY") and (model := build_model(settings)):
        steps.append(
            f"have {model.claude.model} coach a made-up trader for one turn: "
            f"a few cents, and at most ${dollars(MOST_SPENT):.2f}"
        )
    if settings.telegram_token and settings.operator_chat is not None:
        steps.append(f"send one Telegram message to chat {settings.operator_chat}: free")
    if key and settings.catalogue.on_sale:
        steps.append("open a test-mode Stripe checkout and expire it: free")
    buckets = [] if settings.role else buckets_of(settings)
    steps += [f"write and erase one small object in {place}: under a cent" for place in buckets]
    if settings.kms_key_id and not settings.role:
        steps.append(f"wrap and unwrap a made-up key with KMS key {settings.kms_key_id}: under a cent")
    if not steps and settings.role:
        raise AtlasError(f"--live has nothing to try in the {settings.role} role. Run it in web, and in agent.")
    if not steps:
        raise AtlasError("--live has nothing to try. Set ANTHROPIC_API_KEY, or another service's in docs/settings.md.")
    return steps


def live_round(settings: Settings) -> Iterator[Diagnosis]:
    if left := left_to_its_role(settings, "live model", "ANTHROPIC_API_KEY"):
        yield left
    else:
        # Two calls may differ in the same way.
        yield from dict.fromkeys(asyncio.run(try_model(settings)))
    left = left_to_its_role(settings, "live telegram", "ATLAS_TELEGRAM_TOKEN")
    yield from [left] if left else asyncio.run(try_telegram(settings))
    left = left_to_its_role(settings, "live stripe", "ATLAS_STRIPE_API_KEY")
    yield from [left] if left else try_stripe(settings)
    if settings.role:
        yield Diagnosis(
            "live stores", Severity.NOTE, "Not tried, since no role has the right to store a made-up object."
        )
    else:
        yield from (*try_s3(settings), *try_kms(settings))
