"""Opens the stores that every role and command works on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from atlas.billing.queues import BillingQueues
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantState
from atlas.ops.actions.accounts import Accounts
from atlas.ops.actions.announcements import Announcements
from atlas.ops.actions.coaching import Interventions
from atlas.ops.actions.seats import Seats
from atlas.ops.backups.backups import Backups
from atlas.ops.backups.copies import Copies
from atlas.ops.backups.disk_loss import DiskLoss
from atlas.runtime.home import Home
from atlas.runtime.process.ports import DEFAULT_INNER_PORT, DEFAULT_PORT
from atlas.runtime.storage.master_keys import MasterKeys
from atlas.runtime.storage.stores import StoreName, Stores
from atlas.services.storage.blobs import FolderBlobs, StoreUnavailable
from atlas.services.stripe.client import Stripe
from atlas.settings import Settings
from atlas.tenants.access.operators import OperatorStore
from atlas.tenants.db.database import Database
from atlas.tenants.fleet.audit_log import Action, AuditEntry, record
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.keys.keyring import Keyring, Rewrapped, holds_keys
from atlas.tenants.leaving.archive import Archives
from atlas.tenants.leaving.wipe import Wiper
from atlas.tenants.recovery.checkpoints import Checkpoints
from atlas.tenants.recovery.copies import CopiedKeys
from atlas.tenants.registry import Registry
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import NoSuchTenant, Tenant


@dataclass(frozen=True)
class Platform:
    settings: Settings
    home: Home
    clock: Clock
    database: Database
    fleet: Fleet
    registry: Registry
    releases: Releases
    stores: Stores
    master_keys: MasterKeys
    keyring: Keyring

    def tenant(self, tenant_id: str) -> Tenant:
        """For an id that a person typed."""
        return self.registry.open(self.fleet.status(tenant_id).id)

    @property
    def public_url(self) -> str:
        """For a command, which serves nothing itself."""
        return self.settings.public_url or self.home.addresses().url

    @property
    def console_url(self) -> str:
        """For a link to the console, which the public address does not serve."""
        if self.settings.role:
            return self.settings.console_url or f"http://localhost:{DEFAULT_INNER_PORT}"
        local = f"http://127.0.0.1:{DEFAULT_PORT}" if self.settings.public_url else self.public_url
        return self.settings.console_url or local

    @property
    def accounts(self) -> Accounts:
        store, has_sso = OperatorStore(self.keyring), self.settings.oidc_issuer is not None
        return Accounts(self.fleet, self.registry, store, self._copied_keys, self.clock, has_sso)

    @property
    def archives(self) -> Archives:
        return Archives(self.stores.archives, self.keyring)

    @property
    def wiper(self) -> Wiper:
        return Wiper(self.database, self.keyring, self.archives, self._copied_keys)

    @property
    def checkpoints(self) -> Checkpoints:
        return Checkpoints(self.database, self.keyring)

    @property
    def copies(self) -> Copies:
        return Copies(self._copied_keys, self.backups)

    @property
    def disk_loss(self) -> DiskLoss:
        return DiskLoss(self.settings, self._copied_keys, lambda: self.master_keys.in_use()[0].id)

    @property
    def backups(self) -> Backups:
        return Backups(
            self.database, self.fleet, self.keyring, self.checkpoints, self.wiper, self.stores.backups, self.clock
        )

    @property
    def seats(self) -> Seats:
        return Seats(self.fleet, self.registry, self.releases, self.wiper, self.stripe, self.clock)

    @property
    def interventions(self) -> Interventions:
        return Interventions(self.fleet, self.registry, self.releases, self.clock)

    @property
    def announcements(self) -> Announcements:
        return Announcements(self.fleet, self.registry, self.releases, self.clock)

    @property
    def billing_queues(self) -> BillingQueues:
        return BillingQueues(self.fleet)

    @cached_property
    def stripe(self) -> Stripe | None:
        key = self.settings.stripe_api_key
        return None if key is None else Stripe(key.get_secret_value(), self.settings.stripe_api_url)

    def rotate_keys(self, *, by: str) -> Rewrapped:
        """Safe while Atlas runs, and finished by running it again if it is cut short."""
        with self.home.setting_up():
            try:
                self.keyring.require_stores()
                self.master_keys.begin_rotation()
                rewrapped = self.keyring.rewrap(self._is_wiped)
            except StoreUnavailable as error:
                raise StoreUnavailable(
                    f"The rotation is unfinished, and the old master key is still needed. {error} Then rotate again."
                ) from error
            self.master_keys.end_rotation(every_key_moved=not rewrapped.damaged)
        record(self.fleet, AuditEntry(self.clock.now(), by, Action.KEYS_ROTATED, self.master_keys.in_use()[0].id))
        return rewrapped

    def replace_store(self, name: StoreName) -> None:
        """Starts afresh in the place of a store that is gone for good. Keys are copied from their other store."""
        store = {StoreName.ARCHIVES: self.stores.archives, StoreName.BACKUPS: self.stores.backups}.get(name)
        if store is None:
            self.keyring.refill(name, self._is_wiped)
        elif isinstance(store.blobs, FolderBlobs):
            store.blobs.mark()

    @property
    def _copied_keys(self) -> CopiedKeys:
        return CopiedKeys(self.fleet, self.keyring, self.checkpoints)

    def _is_wiped(self, tenant_id: str) -> bool:
        try:
            return self.fleet.status(tenant_id).state is TenantState.WIPED
        # A tenant's key is made just before their row.
        except NoSuchTenant:
            return False


@contextmanager
def open_platform(settings: Settings, clock: Clock | None = None, *, needs_keys: bool = False) -> Iterator[Platform]:
    home = Home.make(settings.home)
    stores, master_keys = Stores.open(settings, home), master_keys_of(settings, home)
    database = database_of(settings, home)
    try:
        with home.setting_up():
            database.migrate()
            fleet = Fleet(database)
            # Keys are made only for a new installation: a fresh one beside old records would hide that they are lost.
            if not holds_keys(stores.keys, stores.key_mirror):
                if fleet.has_tenants():
                    place = settings.key_store or home.keys
                    raise AtlasError(f"The database holds traders, but their keys are not in {place}. Put them back.")
                if needs_keys:
                    mirror, master = settings.key_mirror or home.key_mirror, settings.master_key_file or home.master_key
                    raise AtlasError(
                        f"There are no keys here. Restore from a whole copy, or put the key mirror at {mirror} "
                        f"and the master key at {master}."
                    )
                master_keys.make_first()
            keyring = Keyring(master_keys.in_use, stores.keys, stores.key_mirror)
            stores.mark_new_folders(home, fleet)
        registry, releases = Registry(database, keyring), Releases(database)
        platform = Platform(
            settings, home, clock or Clock(), database, fleet, registry, releases, stores, master_keys, keyring
        )
        if needs_keys and not fleet.has_tenants():
            # An empty machine has been given one of the two. A mirror that is named elsewhere may only be unmounted.
            for store in keyring.stores[: 1 if settings.key_mirror else 2]:
                if not store.is_there():
                    platform.replace_store(StoreName(store.name))
        yield platform
    finally:
        database.close()


def probe_database(settings: Settings, home: Home) -> None:
    """Opens the database alone, so that its faults can be told from those of the keys."""
    database = database_of(settings, home)
    try:
        with home.setting_up():
            database.migrate()
    finally:
        database.close()


def database_of(settings: Settings, home: Home) -> Database:
    url = settings.database_url.get_secret_value() if settings.database_url else home.database_url
    return Database(url, settings.database_connections)


def master_keys_of(settings: Settings, home: Home) -> MasterKeys:
    if settings.previous_kms_key_id and not settings.kms_key_id:
        raise AtlasError("ATLAS_PREVIOUS_KMS_KEY_ID needs ATLAS_KMS_KEY_ID, the key that takes over from it.")
    kms_ids = [key_id for key_id in (settings.kms_key_id, settings.previous_kms_key_id) if key_id]
    return MasterKeys((settings.master_key_file or home.master_key).expanduser(), kms_ids)
