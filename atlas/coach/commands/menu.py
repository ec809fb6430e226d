"""The list of commands, for /help, Telegram's menu and the web chat's."""

from atlas.coach.commands.request import TurnRequest, answered
from atlas.coach.turn.context import Draft
from atlas.domain.commands import COMMANDS
from atlas.shared.lines import Lines


def menu(lines: Lines) -> list[tuple[str, str]]:
    return [(name, lines.say(f"commands.menu.{name}")) for name, command in COMMANDS.items() if command.listed]


def unknown(request: TurnRequest) -> Draft:
    return answered(request.context, "unknown")
