"""How a route of the console or the API says who may use it."""

from atlas.domain.operating.operators import OperatorRole

LEAST_ROLE = "x-least-role"


def declared(least: OperatorRole) -> dict[str, str]:
    """For a route's `openapi_extra`, where the API's description and the walk of every route both read it."""
    return {LEAST_ROLE: least.value}


def too_weak(role: OperatorRole, least: OperatorRole) -> str:
    return f"That takes the {least} role, and yours is {role}. Nothing was changed."
