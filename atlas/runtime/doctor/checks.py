"""Tries each part of an installation for `atlas doctor`. It downloads nothing, and makes no call that costs money."""

import asyncio
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import aclosing
from functools import partial

from sqlalchemy.exc import DBAPIError

from atlas.domain.errors import AtlasError
from atlas.domain.operating.roles import ProcessRole
from atlas.ops.backups.disk_loss import WRITE_A_COPY
from atlas.ops.doctor import settings_checks
from atlas.ops.doctor.database_check import examine_database
from atlas.ops.doctor.settings_checks import Diagnosis, Severity
from atlas.ops.doctor.store_checks import key_faults, probe_stores, unfinished_wipes
from atlas.runtime.doctor.other_roles import left_to_its_role
from atlas.runtime.doctor.service_keys import try_anthropic_key, try_stripe_key
from atlas.runtime.home import Home
from atlas.runtime.platform import Platform, open_platform, probe_database
from atlas.runtime.temporal.connection import connect
from atlas.runtime.temporal.faults import check_embedded
from atlas.runtime.wiring.attachments import speech_model
from atlas.runtime.wiring.coach import NewsCalendar
from atlas.runtime.wiring.encoder import build_encoder
from atlas.runtime.wiring.mail import build_mailer
from atlas.services.channel_errors import ChannelError
from atlas.services.encoder.files import missing_from
from atlas.services.storage.blobs import StoreUnavailable
from atlas.services.telegram.client import BadToken, Telegram
from atlas.services.temporal.program import installed_temporal
from atlas.settings import Settings
from atlas.shared.helplines import load_helplines
from atlas.tenants.db.database import cause_of
from atlas.tenants.fleet.presence import absent_roles

MEGABYTE = 1_000_000
TOO_LITTLE_MEGABYTES, LITTLE_MEGABYTES = 100, 1_000

_Said = tuple[Severity, str]


def examine() -> Iterator[Diagnosis]:
    """Goes on past a problem, leaving out only what depends on it."""
    yield from settings_checks.misspelt(os.environ)
    try:
        settings = Settings.from_environment()
    except AtlasError as error:
        yield Diagnosis("settings", Severity.PROBLEM, str(error))
        return
    if settings.role:
        yield Diagnosis("role", Severity.NOTE, f"This is {settings.role}. Only its own secrets and rights are tried.")
    elsewhere = partial(left_to_its_role, settings)
    yield (home := _tried("home", partial(_home, settings)))
    if home.verdict is not Severity.PROBLEM:
        yield from _storage(settings)
        yield elsewhere("temporal", "ATLAS_TEMPORAL_API_KEY") or _tried(
            "temporal", lambda: asyncio.run(_temporal(settings))
        )
    yield elsewhere("model", "ANTHROPIC_API_KEY") or _tried("model", lambda: asyncio.run(try_anthropic_key(settings)))
    yield elsewhere("telegram", "ATLAS_TELEGRAM_TOKEN") or _tried("telegram", lambda: asyncio.run(_telegram(settings)))
    yield from settings_checks.webhook(settings)
    yield (billing := elsewhere("billing", "ATLAS_STRIPE_WEBHOOK_SECRET") or settings_checks.billing(settings))
    if settings.stripe_api_key is not None and billing.verdict is not Severity.PROBLEM:
        yield _tried("stripe", partial(try_stripe_key, settings, settings.stripe_api_key.get_secret_value()))
    by_telegram = elsewhere("alerts", "ATLAS_TELEGRAM_TOKEN") if settings.operator_chat is not None else None
    yield by_telegram or settings_checks.paging(settings)
    yield elsewhere("heartbeat", "ATLAS_HEARTBEAT_URL") or settings_checks.heartbeat(settings)
    if settings.smtp_url or settings.stripe_price:
        yield elsewhere("email", "ATLAS_SMTP_URL") or _tried("email", partial(_email, settings))
    yield _tried("helplines", partial(_helplines, settings))
    if settings.news_calendar is not None:
        yield _tried("news", lambda: (Severity.OK, f"Days listed: {len(NewsCalendar(settings.news_calendar).days())}."))
    # These two read no trader's words, and the encoder would not fit beside Alfred in his pod's memory.
    if settings.role in ("alfred", "jobs"):
        return
    yield _voice_notes(settings)
    yield _tried("encoder", partial(_encoder, settings))
    yield _search_by_meaning(settings)


def _tried(check: str, attempt: Callable[[], _Said]) -> Diagnosis:
    try:
        return Diagnosis(check, *attempt())
    except AtlasError as error:
        return Diagnosis(check, Severity.PROBLEM, str(error))
    except DBAPIError as error:
        return Diagnosis(check, Severity.PROBLEM, f"The database failed ({cause_of(error)}).")


def _encoder(settings: Settings) -> _Said:
    if (encoder := build_encoder(settings)) is None:
        return Severity.WARNING, "ATLAS_ENCODER is off, so the distress screen catches only outright statements."
    if settings.encoder_folder is None and missing_from(encoder.folder):
        return Severity.NOTE, "Atlas downloads it (476 MB) when it starts. `atlas screen </dev/null` does so now."
    encoder.wait()
    return Severity.OK, f"It loads from {encoder.folder}."


def _search_by_meaning(settings: Settings) -> Diagnosis:
    if settings.embeddings and settings.encoder:
        return Diagnosis("search by meaning", Severity.OK, "On.")
    return Diagnosis("search by meaning", Severity.NOTE, "Off. It needs ATLAS_EMBEDDINGS and ATLAS_ENCODER on.")


def _email(settings: Settings) -> _Said:
    if (mailer := build_mailer(settings)) is None:
        return Severity.NOTE, "Set ATLAS_SMTP_URL so that a web customer who has lost their link can sign in."
    mailer.check()
    return Severity.OK, "The SMTP server lets Atlas in. No email was sent."


def _home(settings: Settings) -> _Said:
    path = Home.make(settings.home).path
    if not os.access(path, os.W_OK | os.X_OK):
        return Severity.PROBLEM, f"{path} cannot be written. Give it to this user, or set another ATLAS_HOME."
    free = shutil.disk_usage(path).free // MEGABYTE
    holds_records = settings.database_url is None
    if holds_records and free < LITTLE_MEGABYTES:
        verdict = Severity.PROBLEM if free < TOO_LITTLE_MEGABYTES else Severity.WARNING
        return verdict, f"{path} has {free} MB left. Free some: on a full disk no message can be stored."
    if holds_records and path.stat().st_mode & stat.S_IWOTH:
        return Severity.WARNING, f"Every user of this machine can write to {path}. Give it mode 0700."
    return Severity.OK, f"{path}, with {free:,} MB free."


def _storage(settings: Settings) -> Iterator[Diagnosis]:
    failing = "database"
    try:
        probe_database(settings, Home(settings.home))
        failing = "keys"
        with open_platform(settings) as platform:
            for check, attempt in (
                ("database", _database),
                ("keys", _keys),
                ("stores", _stores),
                ("copy", _copy),
                ("release", _release),
                ("roles", _roles),
            ):
                yield _tried(check, partial(attempt, platform))
    except AtlasError as error:
        yield Diagnosis(failing, Severity.PROBLEM, str(error))


def _database(platform: Platform) -> _Said:
    return examine_database(platform.database)


def _roles(platform: Platform) -> _Said:
    absent = absent_roles(platform.fleet)
    if len(absent) == len(ProcessRole):
        return Severity.NOTE, "None is running, so nobody is answered until Atlas is started."
    if absent:
        return Severity.PROBLEM, f"Not running: {', '.join(absent)}. Start each, or see why it has ended."
    return Severity.OK, "All four are running."


def _keys(platform: Platform) -> _Said:
    try:
        platform.keyring.probe()
    except StoreUnavailable as error:
        return _store_away(platform, error)
    if faults := key_faults(platform.keyring, platform.fleet):
        return Severity.PROBLEM, " ".join(faults)
    if platform.settings.kms_key_id:
        return Severity.OK, "KMS opens the key store."
    return Severity.OK, f"{platform.master_keys.file} opens the key store."


def _copy(platform: Platform) -> _Said:
    if not all(store.is_there() for store in platform.keyring.stores):
        return Severity.NOTE, "Not looked at, since copies are listed in the key store and its mirror."
    disk_loss, copies = platform.disk_loss, platform.copies.keys.copies()
    away = [
        f"The copy {copy.entry.id} is not at {copy.entry.place}, and no wipe is finished until it is."
        for copy in copies
        if not copy.is_there()
    ]
    if gaps := [*away, *disk_loss.gaps(platform.clock.now())]:
        return Severity.WARNING, " ".join(gaps)
    key = (
        "the KMS key" if platform.settings.kms_key_id else f"{platform.master_keys.file}, so keep a copy of that apart"
    )
    if places := [copy.entry.place for copy in copies if disk_loss.is_elsewhere(copy.entry.place)]:
        return Severity.OK, f"At {', '.join(places)}. A restore also needs {key}."
    if disk_loss.stores_are_elsewhere():
        return Severity.OK, f"Keys and backups are kept off this disk. A restore also needs {key}."
    return Severity.NOTE, f"None on another disk. Before the first real trader, run `{WRITE_A_COPY}`."


def _stores(platform: Platform) -> _Said:
    try:
        probe_stores((platform.stores.archives, platform.stores.backups))
    except StoreUnavailable as error:
        return _store_away(platform, error)
    return Severity.OK, "Those of the archives and the backups answer."


def _store_away(platform: Platform, error: StoreUnavailable) -> _Said:
    waiting = unfinished_wipes(platform.fleet)
    return Severity.PROBLEM, f"{error} Wipes that are unfinished until then: {len(waiting)}." if waiting else str(error)


def _release(platform: Platform) -> _Said:
    return Severity.OK, f"{platform.releases.current().id} loads."


async def _temporal(settings: Settings) -> _Said:
    check_embedded(settings)
    if (address := settings.temporal_address or Home(settings.home).running_temporal()) is None:
        if program := installed_temporal():
            return Severity.OK, f"`atlas up` will start {program}."
        return Severity.NOTE, "Not installed yet. The first `atlas up` downloads it, unless `temporal` is on PATH."
    await connect(settings, address)
    if settings.temporal_address is None:
        return Severity.OK, f"It answers at {address}. It is the embedded one, which is not meant for production."
    return Severity.OK, f"It answers at {address}."


async def _telegram(settings: Settings) -> _Said:
    if settings.telegram_token is None:
        return Severity.NOTE, "Off, so there is only the web chat. Set ATLAS_TELEGRAM_TOKEN to add it."
    names = []
    try:
        for token in settings.telegram_tokens:
            async with aclosing(Telegram(token, settings.telegram_api_url)) as telegram:
                names.append(f"@{await telegram.username()}")
    except BadToken as error:
        return Severity.PROBLEM, f"Token {len(names) + 1}: {error}" if settings.telegram_tokens[1:] else str(error)
    except ChannelError:
        return (
            Severity.PROBLEM,
            "Telegram cannot be reached. Check the network, and ATLAS_TELEGRAM_API_URL if it is set.",
        )
    return Severity.OK, f"The {'bots are' if names[1:] else 'bot is'} {', '.join(names)}."


def _helplines(settings: Settings) -> _Said:
    load_helplines(settings.helplines)
    return Severity.OK, f"From {settings.helplines}." if settings.helplines else "The list that came with Atlas."


def _voice_notes(settings: Settings) -> Diagnosis:
    if speech_model(settings) is not None:
        return Diagnosis("voice notes", Severity.OK, "On. Its model is fetched when it is first needed.")
    off = "Off. It needs the `voice` extra, and ATLAS_SPEECH_MODEL must not turn it off."
    return Diagnosis("voice notes", Severity.NOTE, off)
