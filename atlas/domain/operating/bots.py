"""An installation's Telegram bots. Each has a key, by which everything that is per bot names it."""

import re

FIRST_BOT = 0
"""The key of the bot that an installation began with, whose id 0.1.0 never stored. Any other bot's key is its id."""
# With one opening bell for all, and Telegram's 30 messages a second.
TRADERS_A_BOT = 14_000
NEARLY_FULL = 0.8


def id_in_token(token: str) -> int | None:
    """A token starts with its bot's id, which is public, and stays the same when the token is replaced."""
    found = re.match(r"([1-9][0-9]{0,17}):", token)
    return int(found[1]) if found else None


def of_bot(name: str, bot: int) -> str:
    """Makes a name that is unique within one bot unique among all. The first bot's are as 0.1.0 stored them."""
    return name if bot == FIRST_BOT else f"{name}/bot{bot}"


def webhook_path(bot: int) -> str:
    return "/webhooks/telegram" if bot == FIRST_BOT else f"/webhooks/telegram/{bot}"
