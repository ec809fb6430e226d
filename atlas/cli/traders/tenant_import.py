"""`atlas tenant import`: a trader moves in with their record."""

from pathlib import Path
from typing import Annotated

import typer

from atlas.cli.arguments import StripeSubscription, TelegramChat
from atlas.cli.output import JsonFlag, console, print_fields, print_json
from atlas.cli.startup import operator, platform_here


def move_in(
    path: Annotated[Path, typer.Argument(metavar="DIR", help="An agent's folder, or one that Atlas exported.")],
    telegram_chat: TelegramChat = None,
    stripe_subscription: StripeSubscription = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a trader with their history and stats. Coaching goes on from where it was."""
    from atlas.memory.moving_in.agent_folder import read_agent_folder
    from atlas.memory.moving_in.folder import Folder
    from atlas.memory.moving_in.own_export import is_export, read_export
    from atlas.messaging.channels.web_links import chat_link

    folder = Folder(path)
    with platform_here() as platform:
        now = platform.clock.now()
        brought = read_export(folder) if is_export(folder) else read_agent_folder(folder, now)
        invitation = platform.seats.add(
            brought.name,
            by=operator(),
            user_md=brought.user_md,
            telegram_chat=telegram_chat,
            stripe_subscription=stripe_subscription,
            furnish=lambda tx: brought.unpack(tx, now),
        )
        with platform.registry.open(invitation.tenant_id).reading() as tx:
            record = tx.journal.chronicle().record
        link = chat_link(platform.public_url, invitation.web_token)
        to_bot = platform.registry.telegram_link(invitation) if telegram_chat is None else None
    taken = {
        "name": brought.name,
        "level": record.level,
        "quotes": len(record.quotes),
        "files": len(brought.files),
        "messages": len(brought.messages) + len(brought.history),
    }
    if as_json:
        ways_in = {"id": invitation.tenant_id, "code": invitation.code, "web_link": link, "telegram_link": to_bot}
        print_json({**ways_in, **taken, "warnings": brought.warnings})
        return
    telegram = f"/start {invitation.code}" if telegram_chat is None else "linked already"
    ways = {"web chat": link, "in Telegram": telegram} | ({"their bot": to_bot} if to_bot else {})
    print_fields({"id": invitation.tenant_id, **taken, **ways})
    for warning in brought.warnings:
        console.print(warning)
