"""The arguments and options that several commands take."""

from typing import Annotated

import typer

TenantId = Annotated[str, typer.Argument(metavar="ID", help="As `atlas tenant list` shows it.")]
TelegramChat = Annotated[int | None, typer.Option(metavar="ID", help="Their private chat with the bot.")]
StripeSubscription = Annotated[str | None, typer.Option(metavar="ID", help="Their subscription.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")]
