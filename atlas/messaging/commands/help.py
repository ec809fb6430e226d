"""/help, which is answered even while no turn can run."""

from atlas.coach.commands.menu import menu
from atlas.messaging.commands.request import IntakeRequest, Reply, saying


async def show_help(request: IntakeRequest) -> Reply:
    listed = "\n".join(f"/{name}: {what}" for name, what in menu(request.lines))
    return saying(request.lines.say("commands.help", commands=listed))
