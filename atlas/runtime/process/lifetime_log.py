"""The lines that a process logs as it starts, is ready, and stops. They name what it uses, and hold no secret."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.roles import held_secrets
from atlas.settings import Settings
from atlas.version import installed_version

log = structlog.get_logger()


@dataclass(frozen=True)
class LifetimeLog:
    roles: Collection[ProcessRole]
    level: int = logging.INFO
    began: float = field(default_factory=time.monotonic)

    def starting(self, settings: Settings) -> None:
        log.log(
            self.level,
            "starting",
            version=installed_version(),
            role=self._role,
            database=_database(settings),
            temporal=settings.temporal_address or "embedded",
            namespace=settings.temporal_namespace,
            key_store=settings.key_store or "home",
            master_key=settings.kms_key_id or "file",
            holds=held_secrets(settings),
        )

    @contextmanager
    def ready(self, *addresses: str) -> Iterator[None]:
        log.log(
            self.level,
            "ready",
            role=self._role,
            listens=list(addresses),
            seconds=round(time.monotonic() - self.began, 1),
        )
        try:
            yield
        finally:
            log.log(self.level, "stopping", role=self._role)

    @property
    def _role(self) -> str:
        return ",".join(self.roles)


def _database(settings: Settings) -> str:
    if settings.database_url is None:
        return "sqlite"
    login, _, place = settings.database_url.get_secret_value().partition("://")[2].rpartition("@")
    # A password in the query may hold an @ of its own, and then `place` is the end of that password.
    return "set" if "?" in login or not place else place.partition("?")[0]
