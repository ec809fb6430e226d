"""`atlas drop-webhook`: frees a bot for polling."""

import asyncio
from contextlib import aclosing
from typing import Annotated
from urllib.parse import urlsplit

import typer

from atlas.cli.output import JsonFlag, console, print_json
from atlas.domain.errors import AtlasError


def drop_webhook(
    yes: Annotated[bool, typer.Option("--yes", help="Go ahead.")] = False, as_json: JsonFlag = False
) -> None:
    """Delete each bot's webhook, whoever registered it, so that Atlas can poll. Waiting updates are kept."""
    from atlas.runtime.roles import refuse_if_held_elsewhere
    from atlas.services.telegram.client import Telegram
    from atlas.settings import Settings

    settings = Settings.from_environment()
    refuse_if_held_elsewhere(settings, "ATLAS_TELEGRAM_TOKEN")
    if not settings.telegram_tokens:
        raise AtlasError("ATLAS_TELEGRAM_TOKEN is not set.")

    async def drop(token: str) -> str | None:
        async with aclosing(Telegram(token, settings.telegram_api_url)) as telegram:
            if host := urlsplit((await telegram.webhook_info()).url).hostname:
                if not yes:
                    raise AtlasError(f"Whatever runs at {host} would get no more messages. Add --yes to go ahead.")
                await telegram.drop_webhook()
            return host

    host = ", ".join(sorted({host for token in settings.telegram_tokens if (host := asyncio.run(drop(token)))}))
    if as_json:
        print_json({"dropped": host or None})
    else:
        console.print(f"Deleted the webhook at {host}." if host else "The bot has no webhook.")
