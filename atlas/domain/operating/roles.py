"""The roles that a process can play."""

from enum import StrEnum


class ProcessRole(StrEnum):
    # Webhooks and the web chat.
    WEB = "web"
    # Workflows, the wake sweep, the dispatcher and polling.
    CONTROL = "control"
    # Turns: the only role that calls the model.
    AGENT = "agent"
    # The health checks and the fleet's gauges. It may hold the bot's token, to tell the operator.
    ALFRED = "alfred"
