"""Which release this is."""

from importlib.metadata import version


def installed_version() -> str:
    return version("atlas-coach")
