"""Telegram's, Stripe's, S3's and KMS's parts of the round. Each leaves nothing behind but one chat message."""

import secrets
from contextlib import suppress

from atlas.domain.operating.bots import id_in_token
from atlas.ops.doctor.settings_checks import Diagnosis
from atlas.runtime.doctor.live_result import LiveResult
from atlas.runtime.platform import open_platform
from atlas.services.storage.blobs import Blobs
from atlas.services.storage.locations import open_blobs
from atlas.services.storage.master_key import KmsMasterKey, WrongMasterKey
from atlas.services.stripe.client import Stripe
from atlas.services.telegram.client import Telegram
from atlas.settings import Settings
from atlas.shared.release import build_release
from atlas.tenants.fleet.bot_list import keys_by_id

# Nobody is sent there: the checkout is expired before anyone has seen it.
_NOWHERE = "https://example.com"


async def try_telegram(settings: Settings) -> list[Diagnosis]:
    trial, chat, say = LiveResult("telegram"), settings.operator_chat, build_release({}).lines.say
    if settings.telegram_token is None or chat is None:
        return trial.skipped("ATLAS_TELEGRAM_TOKEN and ATLAS_OPERATOR_CHAT")
    with trial.step("Writing to ATLAS_OPERATOR_CHAT, which must have started the bot,"):
        telegram = Telegram(_operators_token(settings), settings.telegram_api_url)
        try:
            sent = await telegram.send(chat, say("doctor.message"), [[(say("doctor.button"), "doctor")]])
            trial.expect(sent > 0, "the message came back with no id")
            with trial.step("Taking the message's button away, and doing so again,"):
                await telegram.clear_buttons(chat, sent)
                await telegram.clear_buttons(chat, sent)
        finally:
            await telegram.aclose()
    return trial.ending("A message went to the operator's chat, and its button was taken away.")


def _operators_token(settings: Settings) -> str:
    """Of several bots, the one that Atlas itself would write by."""
    tokens = {id_in_token(token) or 0: token for token in settings.telegram_tokens}
    keys = {}
    if len(tokens) > 1:
        with open_platform(settings) as platform, platform.fleet.reading() as connection:
            keys = keys_by_id(connection)
    return tokens[min(tokens, key=lambda bot_id: keys.get(bot_id, bot_id) if keys else 0)]


def try_stripe(settings: Settings) -> list[Diagnosis]:
    trial = LiveResult("stripe")
    if settings.stripe_api_key is None or not settings.catalogue.on_sale:
        return trial.skipped("a test-mode ATLAS_STRIPE_API_KEY, and ATLAS_STRIPE_PRICE")
    stripe, site = Stripe(settings.stripe_api_key.get_secret_value(), settings.stripe_api_url), settings.public_url
    with trial.step("Opening a checkout"):
        _, price = settings.catalogue.on_sale[0]
        done = f"{site or _NOWHERE}/signup/done?checkout={{CHECKOUT_SESSION_ID}}"
        opened = stripe.create_checkout(price, done, site or _NOWHERE, "doctor")
        with trial.step("Reading the checkout"):
            new = stripe.checkout(opened.id)
            trial.expect(not (new.paid or new.expired or new.subscription_id), "a new checkout was not open and unpaid")
        with trial.step("Expiring the checkout"):
            trial.expect(stripe.expire_checkout(opened.id).expired, f"{opened.id} was not expired when asked")
    with trial.step("Asking for a subscription that does not exist"):
        trial.expect(stripe.subscription("sub_none") is None, "a made-up subscription was found")
    with trial.step("Listing the subscriptions"):
        unknown = [view.id for view in stripe.all_subscriptions() if view.status is None]
        trial.expect(not unknown, f"{', '.join(unknown[:3])} has a status that Atlas does not know")
    return trial.ending("A test checkout was opened and expired, and the subscriptions were listed.")


def buckets_of(settings: Settings) -> list[str]:
    places = (settings.key_store, settings.key_mirror, settings.archive_store, settings.backup_store)
    return [place for place in places if place and place.lower().startswith("s3://")]


def try_s3(settings: Settings) -> list[Diagnosis]:
    trial, places = LiveResult("s3"), buckets_of(settings)
    if not places:
        return trial.skipped("a store at s3://bucket/prefix")
    for place in places:
        with trial.step(f"The round trip to {place}"):
            _round_trip(trial, open_blobs(place), f"doctor-{secrets.token_hex(8)}/")
    return trial.ending(f"An object was written, read and erased in {', '.join(places)}.")


def _round_trip(trial: LiveResult, blobs: Blobs, folder: str) -> None:
    name = f"{folder}probe"
    trial.expect(blobs.get(name) is None, f"{blobs} gave an object that was never written")
    trial.expect(blobs.put_new(name, b"first"), f"{blobs} refused a conditional write of a new name")
    try:
        trial.expect(not blobs.put_new(name, b"rival"), f"{blobs} let a conditional write replace an object")
        blobs.put(name, b"second")
        trial.expect(blobs.get(name) == b"second", f"{blobs} did not give back what was last written")
        trial.expect(blobs.names(folder) == [name], f"{blobs} did not list what was written")
    finally:
        blobs.erase(folder)
    trial.expect(blobs.get(name) is None, f"{blobs} still gave an erased object")


def try_kms(settings: Settings) -> list[Diagnosis]:
    trial, secret = LiveResult("kms"), secrets.token_bytes(32)
    if settings.kms_key_id is None:
        return trial.skipped("ATLAS_KMS_KEY_ID")
    with trial.step("Wrapping a key and unwrapping it"):
        key = KmsMasterKey(settings.kms_key_id)
        wrapped = key.wrap(secret, "doctor")
        trial.expect(key.unwrap(wrapped, "doctor") == secret, "a wrapped key came back changed")
        opened = None
        with trial.step("Having a wrong context refused"), suppress(WrongMasterKey):
            opened = key.unwrap(wrapped, "another")
        trial.expect(opened is None, "a key opened under a context that was not its own")
    return trial.ending("A key was wrapped and unwrapped, and a wrong context was refused.")
