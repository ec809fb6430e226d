"""What most commands start with. The heavy imports wait until a command needs them, so the light ones start at once."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from atlas.domain.errors import AtlasError

if TYPE_CHECKING:
    from atlas.runtime.platform import Platform
    from atlas.settings import Settings


@contextmanager
def settings_here() -> Iterator["Settings"]:
    from sqlalchemy.exc import DBAPIError

    from atlas.logs import configure_logs
    from atlas.services.storage.blobs import StoreDenied
    from atlas.settings import Settings

    configure_logs("error")
    settings = Settings.from_environment()
    try:
        yield settings
    except StoreDenied as error:
        if settings.role is None:
            raise
        raise AtlasError(
            f"{error} The {settings.role} role may not be meant to: see docs/runbook.md#commands for where this runs."
        ) from error
    except DBAPIError as error:
        from atlas.tenants.db.database import cause_of

        raise AtlasError(f"The database failed: {cause_of(error)}.") from error


@contextmanager
def platform_here(*, needs_keys: bool = False) -> Iterator["Platform"]:
    from atlas.runtime.platform import open_platform
    from atlas.runtime.storage.recovery import save_before_ending

    with settings_here() as settings, open_platform(settings, needs_keys=needs_keys) as platform:
        yield platform
        # Atlas may not be running.
        save_before_ending(platform)


def operator() -> str:
    """Who the audit log says did it. Under `sudo -u atlas` that is the person, and not the service's user."""
    try:
        return f"cli:{os.environ.get('SUDO_USER') or getpass.getuser()}"
    # A container's user often has no name.
    except (KeyError, OSError):
        return "cli"


def read_file(path: Path, largest: int) -> bytes:
    """One byte past `largest` at most, so that a parser can refuse a huge file without it being read."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise AtlasError(f"Cannot read {path}: {error.strerror}.") from error


def read_user_md(path: Path) -> str:
    from atlas.domain.user_md.document import MAX_BYTES, decode_user_md

    return decode_user_md(read_file(path, MAX_BYTES))
