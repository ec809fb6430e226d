"""Data keys, wrapped by the master key and kept outside the database and its backups."""

import os
import threading
from collections.abc import Callable, Sequence

from cachetools import LRUCache

from atlas.domain.errors import AtlasError
from atlas.services.blobs import Blobs, StoreUnavailable
from atlas.services.master_key import MasterKey, WrongMasterKey
from atlas.tenants.cipher import KEY_BYTES, Cipher, keyed_hash

# A key does not expire from memory, so an outage of KMS or S3 stops nobody whom the process has served.
# Every process looks for wipes, and calls `forget`.
CACHED_KEYS = 20_000
LOOKUP_KEY = "lookup"
_TENANTS = "tenants/"


class KeyGone(AtlasError):
    pass


class Wiped(KeyGone):
    def __init__(self, tenant_id: str) -> None:
        super().__init__(f"Tenant {tenant_id} has been wiped. Nothing of theirs is left, and it cannot be undone.")


class Keyring:
    """`masters` gives the master key that wraps, then any earlier ones that are still being rotated out."""

    def __init__(self, masters: Callable[[], Sequence[MasterKey]], store: Blobs, mirror: Blobs) -> None:
        self._masters = masters
        self._store = store
        self._mirror = mirror
        self._ciphers: LRUCache[str, Cipher] = LRUCache(CACHED_KEYS)
        self._lock = threading.Lock()
        self._lookup_key = self._unwrap(LOOKUP_KEY) or self._create(LOOKUP_KEY)

    def digest(self, value: str) -> str:
        """Finds a tenant by chat id, code or link without storing any of them."""
        return keyed_hash(self._lookup_key, value)

    def probe(self) -> None:
        """Raises unless the store, its mirror and the master key all work now, whatever this process remembers."""
        for name, blobs in (("store", self._store), ("mirror", self._mirror)):
            if blobs.get(LOOKUP_KEY) is None:
                raise KeyGone(f"The key {name} has lost its keys. Copy them back from the other.")
        self._unwrap(LOOKUP_KEY)

    def create(self, tenant_id: str) -> Cipher:
        return Cipher(tenant_id, self._create(_TENANTS + tenant_id))

    def cipher(self, tenant_id: str) -> Cipher:
        with self._lock:
            cipher = self._ciphers.get(tenant_id)
        if cipher is None:
            key = self._unwrap(_TENANTS + tenant_id)
            if key is None:
                raise KeyGone(f"Tenant {tenant_id} has no key, so nothing of theirs can be read.")
            cipher = Cipher(tenant_id, key)
            with self._lock:
                self._ciphers[tenant_id] = cipher
        return cipher

    def tenant_ids(self) -> set[str]:
        """Every tenant that has a key, in the store or in its mirror."""
        return {name.removeprefix(_TENANTS) for blobs in (self._store, self._mirror) for name in blobs.names(_TENANTS)}

    def destroy(self, tenant_id: str) -> None:
        self._mirror.erase(_TENANTS + tenant_id)
        self._store.erase(_TENANTS + tenant_id)
        self.forget(tenant_id)

    def forget(self, tenant_id: str) -> None:
        with self._lock:
            self._ciphers.pop(tenant_id, None)

    def rewrap(self, is_wiped: Callable[[str], bool]) -> int:
        """Puts every key under the current master key, in both stores, and gives their number. No record changes."""
        self._put(LOOKUP_KEY, self._lookup_key)
        done: set[str] = set()
        kept = 1
        while waiting := self.tenant_ids() - done:
            for tenant_id in waiting:
                if key := self._unwrap(_TENANTS + tenant_id):
                    self._put(_TENANTS + tenant_id, key)
                # Asked after the write, which would otherwise bring back a key that a wipe had just destroyed.
                if is_wiped(tenant_id):
                    self.destroy(tenant_id)
                elif key:
                    kept += 1
            done |= waiting
        return kept

    def _create(self, name: str) -> bytes:
        key, master = os.urandom(KEY_BYTES), self._masters()[0]
        wrapped = master.wrap(key, name)
        if not self._store.put_new(name, wrapped):
            return self._unwrap(name) or self._create(name)
        self._mirror.put(name, wrapped)
        # A rotation that began meanwhile may have listed the keys before this one was there.
        if self._masters()[0].id != master.id:
            self._put(name, key)
        return key

    def _put(self, name: str, key: bytes) -> None:
        wrapped = self._masters()[0].wrap(key, name)
        self._mirror.put(name, wrapped)
        self._store.put(name, wrapped)

    def _unwrap(self, name: str) -> bytes | None:
        """The mirror stands in for a copy that is lost or damaged, or that a rotation has just overtaken."""
        refusals: list[AtlasError] = []
        for blobs in (self._store, self._mirror):
            if (wrapped := blobs.get(name)) is None:
                continue
            for master in self._masters():
                try:
                    return master.unwrap(wrapped, name)
                # KMS may deny access to what another key wrapped, where a key file would only fail to open it.
                except (WrongMasterKey, StoreUnavailable) as refusal:
                    refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return None
