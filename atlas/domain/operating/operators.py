"""What a person who runs Atlas may do."""

from enum import StrEnum


class OperatorRole(StrEnum):
    """Each may do all that those before it may."""

    # Looks, and changes nothing.
    VIEWER = "viewer"
    # Looks after one trader at a time, in ways that can be undone.
    SUPPORT = "support"
    # Whatever cannot be undone, touches everyone or hands out a way in.
    OWNER = "owner"

    def covers(self, least: str) -> bool:
        ranks = list(OperatorRole)
        return ranks.index(self) >= ranks.index(OperatorRole(least))


def console_actor(name: str) -> str:
    return f"console:{name}" if name else "console"


def api_actor(token_name: str) -> str:
    return f"api:{token_name}"
