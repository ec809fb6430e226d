"""What was lately unsealed and parsed, since a turn's transactions all read the same form and the same record.

A value is given back only for the very bytes that it was made from, so a change or damage is never missed. An erasure
or a wipe lets go of all that is the tenant's: at once in its own process, and elsewhere at their next transaction, or
when `KEPT_SECONDS` have passed.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import TTLCache

MOST_BYTES = 64 * 2**20
# A morning and the answer to it.
KEPT_SECONDS = 600
# Objects take this many times the bytes of their JSON.
_SWELLING = 12

Parsed = TypeVar("Parsed")


@dataclass
class _TenantValues:
    epoch: int
    by_name: dict[str, tuple[object, Any, int]] = field(default_factory=dict)
    """What each was made from, the value, and its bytes as stored."""

    @property
    def size_bytes(self) -> int:
        # One that is larger than the whole cache takes the whole cache.
        return min(_SWELLING * sum(size for _, _, size in self.by_name.values()) + 500, MOST_BYTES)


class OpenedCache:
    """For all of a keyring's tenants. Each one's cipher holds an `Opened`, which can name no other."""

    def __init__(self) -> None:
        self.tenants: TTLCache[str, _TenantValues] = TTLCache(
            MOST_BYTES, KEPT_SECONDS, getsizeof=lambda values: values.size_bytes
        )
        self.lock = threading.Lock()


class Opened:
    def __init__(self, tenant_id: str, cache: OpenedCache) -> None:
        self._tenant_id = tenant_id
        self._cache = cache

    def follow(self, epoch: int) -> None:
        """Nothing is kept until this has been called, or from an earlier epoch."""
        with self._cache.lock:
            values = self._cache.tenants.get(self._tenant_id)
            if values is None or values.epoch != epoch:
                self._cache.tenants[self._tenant_id] = _TenantValues(epoch)

    def forget(self) -> None:
        with self._cache.lock:
            self._cache.tenants.pop(self._tenant_id, None)

    def last(self, name: str) -> tuple[Any, Any]:
        """What the value of this name was made from, and the value. Both are None if there is none."""
        with self._cache.lock:
            values = self._cache.tenants.get(self._tenant_id)
            return values.by_name[name][:2] if values and name in values.by_name else (None, None)

    def keep(self, name: str, source: object, value: object, size: int) -> None:
        """Threads will share `value`, so it must never change."""
        with self._cache.lock:
            if values := self._cache.tenants.get(self._tenant_id):
                values.by_name[name] = source, value, size
                self._cache.tenants[self._tenant_id] = values

    def once(self, name: str, source: bytes | str, parse: Callable[[], Parsed]) -> Parsed:
        value: Parsed
        made_from, value = self.last(name)
        if made_from != source:
            self.keep(name, source, value := parse(), len(source))
        return value
