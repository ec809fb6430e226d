"""Which release this is."""

from functools import cache
from importlib.metadata import version


@cache
def installed_version() -> str:
    return version("atlas-coach")
