"""The one kind of error that is written for a person to read."""


class AtlasError(Exception):
    """Its text names the cause and, where there is one, the remedy. It is shown as it is, with no traceback."""


class NewerFormat(AtlasError):
    """A newer release stored it. Unlike damage it is never repaired, dropped or given up: it waits for that release."""
