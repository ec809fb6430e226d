"""Every chat command, and the one rule for whether a line is one. Both menus and /help list them in this order."""

from dataclasses import dataclass
from enum import Enum, auto


class Runner(Enum):
    INTAKE = auto()
    """As the message is stored, so with no need of Temporal. Its function is in `messaging/commands/`."""
    TURN = auto()
    """In its place in the conversation, with no model. Its function is in `coach/commands/`."""
    FLOW = auto()
    """It opens a flow, and is answered as talk is."""


class Audience(Enum):
    ANYONE = auto()
    """Even a trader who is archived, paused or under age."""
    COACHED = auto()
    ONBOARDED = auto()


@dataclass(frozen=True)
class Command:
    name: str
    audience: Audience
    runner: Runner
    target: str
    """The `module:function` in its runner's folder, or the name of its flow."""
    listed: bool = True
    """In the menus and /help, with the line `commands.menu.NAME`."""
    erases: bool = False
    """It may keep a thread busy for seconds, so only a few run at once."""


_ROWS = (
    Command("plan", Audience.COACHED, Runner.FLOW, "morning"),
    Command("today", Audience.ONBOARDED, Runner.TURN, "rules:today"),
    Command("rules", Audience.ONBOARDED, Runner.TURN, "rules:rules"),
    Command("prop", Audience.ONBOARDED, Runner.TURN, "prop:prop"),
    Command("check", Audience.COACHED, Runner.FLOW, "checklist"),
    Command("debrief", Audience.COACHED, Runner.FLOW, "debrief"),
    Command("review", Audience.COACHED, Runner.FLOW, "weekly"),
    Command("stats", Audience.ONBOARDED, Runner.TURN, "record:stats"),
    Command("insights", Audience.ONBOARDED, Runner.TURN, "record:insights"),
    Command("record", Audience.ONBOARDED, Runner.TURN, "figures:ask_the_record"),
    Command("profile", Audience.ONBOARDED, Runner.TURN, "record:profile"),
    Command("remind", Audience.ONBOARDED, Runner.TURN, "remind:remind"),
    Command("schedule", Audience.ONBOARDED, Runner.TURN, "schedule:show_or_change"),
    Command("pause", Audience.ONBOARDED, Runner.TURN, "preferences:pause"),
    Command("resume", Audience.COACHED, Runner.TURN, "schedule:resume"),
    Command("name", Audience.COACHED, Runner.TURN, "preferences:rename"),
    Command("language", Audience.COACHED, Runner.TURN, "preferences:change_language"),
    Command("connect", Audience.ONBOARDED, Runner.INTAKE, "connect:connect"),
    Command("imports", Audience.COACHED, Runner.INTAKE, "imports:imports"),
    Command("flat", Audience.ONBOARDED, Runner.INTAKE, "flat:flat", listed=False),
    Command("billing", Audience.ANYONE, Runner.INTAKE, "subscription:billing"),
    Command("cancel", Audience.ANYONE, Runner.INTAKE, "subscription:cancel"),
    Command("export", Audience.ANYONE, Runner.INTAKE, "export:export"),
    Command("delete", Audience.ANYONE, Runner.INTAKE, "delete:delete"),
    Command("forget", Audience.ANYONE, Runner.TURN, "forget:forget", erases=True),
    Command("help", Audience.COACHED, Runner.INTAKE, "help:show_help"),
    Command("start", Audience.COACHED, Runner.FLOW, "welcome", listed=False),
    Command("restart", Audience.COACHED, Runner.TURN, "restart:restart", listed=False),
)
COMMANDS = {command.name: command for command in _ROWS}
UNKNOWN = Command("", Audience.COACHED, Runner.TURN, "menu:unknown", listed=False)

_LONGEST_CONTRACT = 3


def parse_command(line: str) -> tuple[Command | None, str]:
    """The command and its argument, or None for talk. Telegram may add the bot's name: /stats@bot."""
    if line[:1] != "/" or not line[1:2].isalpha():
        return None, ""
    word, *rest = line.split(maxsplit=1)
    name, argument = word[1:].partition("@")[0].lower(), "".join(rest)
    if name in COMMANDS:
        return COMMANDS[name], argument
    # Futures traders write their contracts with a slash: "/es stopped me out", "/MESH7" and "/nq" are talk.
    is_talk = argument or not word.islower() or len(name) <= _LONGEST_CONTRACT
    return None if is_talk else UNKNOWN, ""
