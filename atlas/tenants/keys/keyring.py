"""Data keys, wrapped by the master key and kept outside the database and its backups."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import structlog
from cachetools import LRUCache

from atlas import metrics
from atlas.domain.errors import AtlasError
from atlas.services.storage.blobs import Blobs, StoreUnavailable, try_each
from atlas.services.storage.master_key import MasterKey, WrongMasterKey
from atlas.services.storage.mounted import MountedBlobs, StoreAbsent
from atlas.tenants.keys.cipher import KEY_BYTES, Cipher, keyed_hash
from atlas.tenants.keys.key_loads import KeyLoads
from atlas.tenants.keys.opened import Opened, OpenedCache

log = structlog.get_logger()

# A key does not expire from memory, so an outage of KMS or S3 stops nobody whom the process has served.
# Every process looks for wipes, and calls `forget`.
CACHED_KEYS = 20_000
# After the store has failed. One that hangs would otherwise cost every key its whole timeout.
MIRROR_FIRST_SECONDS = 60
# Both stores hold this from the first start, so one that lacks it is not there.
LOOKUP_KEY = "lookup"
STORE, MIRROR = "key-store", "key-mirror"
TENANTS = "tenants/"


class KeyGone(AtlasError):
    pass


class Wiped(KeyGone):
    def __init__(self, tenant_id: str) -> None:
        super().__init__(f"Tenant {tenant_id} has been wiped. Nothing of theirs is left, and it cannot be undone.")


class KeyDamaged(KeyGone):
    """No copy of one trader's key opens, though the master key is the right one."""

    def __init__(self, tenant_id: str) -> None:
        super().__init__(
            f"The key of tenant {tenant_id} is damaged: the master key is sound, and opens no copy of this one. "
            f"Put {TENANTS}{tenant_id} back in the key store from a good copy, or wipe the trader."
        )


@dataclass(frozen=True)
class Rewrapped:
    keys: int
    damaged: tuple[str, ...]
    """The tenants whose keys do not open. Those are left as they were."""


def holds_keys(store: Blobs, mirror: Blobs) -> bool:
    """False only if both have said that they hold none."""
    try:
        if store.get(LOOKUP_KEY) is not None:
            return True
    except StoreUnavailable:
        if mirror.get(LOOKUP_KEY) is None:
            raise
    return mirror.get(LOOKUP_KEY) is not None


class Keyring:
    """`masters` gives the master key that wraps, then any earlier ones that are still being rotated out.

    Reading needs either store. Making, destroying, listing and rewrapping keys need both.
    """

    def __init__(self, masters: Callable[[], Sequence[MasterKey]], store: Blobs, mirror: Blobs) -> None:
        self._masters = masters
        self._store = MountedBlobs(STORE, store, lambda: store.get(LOOKUP_KEY) is not None)
        self._mirror = MountedBlobs(MIRROR, mirror, lambda: mirror.get(LOOKUP_KEY) is not None)
        self.stores = (self._store, self._mirror)
        self._ciphers: LRUCache[str, Cipher] = LRUCache(CACHED_KEYS)
        self._opened = OpenedCache()
        self._lock = threading.Lock()
        self._loading: set[str] = set()
        self._fetch: Callable[[str], Cipher] = self._load
        self._mirror_first_until = 0.0
        try:
            self._lookup_key = self._read_lookup_key()
        except StoreAbsent:
            wrapped = masters()[0].wrap(os.urandom(KEY_BYTES), LOOKUP_KEY)
            # Of several processes that meet on a new installation, one writes.
            if store.put_new(LOOKUP_KEY, wrapped):
                mirror.put(LOOKUP_KEY, wrapped)
            self._lookup_key = self._read_lookup_key()

    def never_wait_long(self) -> None:
        """For a process that serves many traders: `cipher` then gives up on a store or KMS that hangs."""
        self._fetch = KeyLoads(self._load).wait_for

    def digest(self, value: str) -> str:
        """Finds a tenant by chat id, code or link without storing any of them."""
        return keyed_hash(self._lookup_key, value)

    def probe(self) -> None:
        """Raises unless the store, its mirror and the master key all work now, whatever this process remembers."""
        self.require_stores()
        self._read_lookup_key()
        for store in self.stores:
            try:
                self._unwrap(LOOKUP_KEY, [store])
            except WrongMasterKey:
                raise AtlasError(
                    f"The keys at {store.blobs} are damaged or under an earlier master key, so only the other copy "
                    "would serve. `atlas keys rotate` writes them again."
                ) from None

    def require_stores(self) -> None:
        try_each(store.require for store in self.stores)

    def create(self, tenant_id: str) -> Cipher:
        self.require_stores()
        name, key, master = TENANTS + tenant_id, os.urandom(KEY_BYTES), self._masters()[0]
        wrapped = master.wrap(key, name)
        if not self._store.put_new(name, wrapped):
            return self.cipher(tenant_id)
        self._mirror.put(name, wrapped)
        # A rotation that began meanwhile may have listed the keys before this one was there.
        if self._masters()[0].id != master.id:
            self._put(name, key)
        return Cipher(tenant_id, key)

    def cipher(self, tenant_id: str) -> Cipher:
        """Raises KeyGone only when both stores have answered, and StoreUnavailable otherwise."""
        with self._lock:
            cipher = self._ciphers.get(tenant_id)
        return cipher or self._fetch(tenant_id)

    def wrapped_key(self, tenant_id: str) -> bytes:
        """For a copy that is kept elsewhere. It is wrapped afresh, so a damaged one is never passed on."""
        return self._masters()[0].wrap(self._require_key(tenant_id), TENANTS + tenant_id)

    def wrapped_lookup_key(self) -> bytes:
        return self._masters()[0].wrap(self._lookup_key, LOOKUP_KEY)

    def tenant_ids(self) -> set[str]:
        """Every tenant that has a key, in the store or in its mirror."""
        return {name.removeprefix(TENANTS) for store in self.stores for name in store.names(TENANTS)}

    def destroy(self, tenant_id: str) -> None:
        """Erases what it can reach, and raises StoreUnavailable unless both stores have confirmed it."""
        try:
            try_each(partial(store.erase, TENANTS + tenant_id) for store in (self._mirror, self._store))
        finally:
            self.forget(tenant_id)

    def forget(self, tenant_id: str) -> None:
        with self._lock:
            self._ciphers.pop(tenant_id, None)
            self._loading.discard(tenant_id)
        Opened(tenant_id, self._opened).forget()

    def rewrap(self, is_wiped: Callable[[str], bool]) -> Rewrapped:
        """Puts every key that opens under the current master key, in both stores. No record changes."""
        self.require_stores()
        self._put(LOOKUP_KEY, self._lookup_key)
        done: set[str] = set()
        kept, damaged = 1, []
        while waiting := self.tenant_ids() - done:
            for tenant_id in sorted(waiting):
                try:
                    key, opens = self._key_of(tenant_id), True
                except KeyDamaged:
                    key, opens = None, False
                if key:
                    self._put(TENANTS + tenant_id, key)
                # Asked after the write, which would otherwise bring back a key that a wipe had just destroyed.
                if is_wiped(tenant_id):
                    self.destroy(tenant_id)
                elif key:
                    kept += 1
                elif not opens:
                    damaged.append(tenant_id)
            done |= waiting
        return Rewrapped(kept, tuple(damaged))

    def refill(self, name: str, is_wiped: Callable[[str], bool]) -> None:
        """Fills the store or the mirror from the other, for one that a person has said is new. Copies that are there
        already are kept."""
        empty, full = self.stores if name == STORE else reversed(self.stores)
        # The lookup key goes last, so that a copy that is cut short still counts as absent.
        for blob in sorted(full.names(""), key=LOOKUP_KEY.__eq__):
            if (content := full.get(blob)) is not None:
                empty.blobs.put_new(blob, content)
        for tenant_id in filter(is_wiped, self.tenant_ids()):
            self.destroy(tenant_id)

    def _load(self, tenant_id: str) -> Cipher:
        with self._lock:
            self._loading.add(tenant_id)
        cipher = None
        try:
            cipher = Cipher(tenant_id, self._require_key(tenant_id), self._opened)
        finally:
            with self._lock:
                # Unless they have been wiped meanwhile.
                if cipher and tenant_id in self._loading:
                    self._ciphers[tenant_id] = cipher
                self._loading.discard(tenant_id)
        return cipher

    def _put(self, name: str, key: bytes) -> None:
        wrapped = self._masters()[0].wrap(key, name)
        self._mirror.put(name, wrapped)
        self._store.put(name, wrapped)

    def _read_lookup_key(self) -> bytes:
        # Since a store without it is absent, this raises where it would otherwise find nothing.
        key = self._unwrap(LOOKUP_KEY, self.stores)
        assert key is not None
        return key

    def _require_key(self, tenant_id: str) -> bytes:
        if (key := self._key_of(tenant_id)) is None:
            raise KeyGone(f"Tenant {tenant_id} has no key, so nothing of theirs can be read.")
        return key

    def _key_of(self, tenant_id: str) -> bytes | None:
        with suppress(WrongMasterKey):
            return self._unwrap(TENANTS + tenant_id, self.stores)
        # If this does not open either, it is the master key that is at fault.
        self._read_lookup_key()
        try:
            # A rotation may have ended between the reading of the key and of the master keys.
            return self._unwrap(TENANTS + tenant_id, self.stores)
        except WrongMasterKey:
            raise KeyDamaged(tenant_id) from None

    def _unwrap(self, name: str, stores: Sequence[MountedBlobs]) -> bytes | None:
        """The mirror stands in for a copy that is lost, damaged or out of reach, or that a rotation has overtaken."""
        failures: list[AtlasError] = []
        for store in reversed(stores) if time.monotonic() < self._mirror_first_until else stores:
            try:
                wrapped = store.get(name)
            except StoreUnavailable as outage:
                self._mirror_first_until = time.monotonic() + MIRROR_FIRST_SECONDS if store is self._store else 0.0
                failures.append(outage)
                continue
            for master in () if wrapped is None else self._masters():
                try:
                    key = master.unwrap(wrapped or b"", name)
                # KMS may deny access to what another key wrapped, where a key file would only fail to open it.
                except (WrongMasterKey, StoreUnavailable) as refusal:
                    failures.append(refusal)
                    continue
                if store is not stores[0]:
                    metrics.KEYS_FROM_MIRROR.inc()
                    log.warning("key_read_from_mirror", causes=list(map(str, failures)))
                return key
        if name == LOOKUP_KEY:
            # On a machine that is being restored one store is empty, and that must not hide a wrong master key.
            failures = [each for each in failures if not isinstance(each, StoreAbsent)] or failures
        if failures:
            # While anything has not answered, a good copy may still be there.
            raise next((each for each in failures if isinstance(each, StoreUnavailable)), failures[0])
        return None
