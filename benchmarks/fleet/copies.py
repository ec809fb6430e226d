"""Thousands of traders with one history, each under a key of their own. Writing it for each is far slower."""

from contextlib import contextmanager
from unittest import mock

from atlas.domain.status import TenantState
from atlas.policy.day.rhythm import plan_day
from atlas.tenants.db.tables.core import Reach, metadata
from atlas.tenants.keys.cipher import Cipher

PRIVATE = [table for table in metadata.sorted_tables if table.info["reach"] is Reach.PRIVATE]


class Original:
    """Notes what is sealed and hashed while one trader is written, so that it can be done again with another key."""

    def __init__(self):
        self._sealed, self._hashed, self._rows = {}, {}, {}

    @contextmanager
    def being_written(self):
        seal, digest = Cipher.seal, Cipher.digest

        def noting_seal(cipher, plain, row):
            self._sealed[sealed := seal(cipher, plain, row)] = plain, row
            return sealed

        def noting_digest(cipher, value):
            self._hashed[hashed := digest(cipher, value)] = value
            return hashed

        with mock.patch.object(Cipher, "seal", noting_seal), mock.patch.object(Cipher, "digest", noting_digest):
            yield

    def read(self, tenant):
        with tenant.reading() as tx:
            self._identity, self._profile = tx.documents.identity(), tx.documents.profile
            self._status = {"last_id": tx.status.last_id, "day": tx.status.day, "onboarded": True}
            self._rows = {table: [row._asdict() for row in tx.scope.rows(tx.scope.select(table))] for table in PRIVATE}

    def copy(self, platform, chat_id):
        def furnish(tx):
            for table, rows in self._rows.items():
                if rows:
                    tx.scope.delete(table)
                    tx.scope.insert_all(table, [self._rekeyed(row, tx.scope.cipher) for row in rows])
            tx.documents.set_identity(self._identity.model_copy(update={"telegram_chat": chat_id}))
            vars(tx.status).update(self._status, checkpoint_due=None)
            if tx.status.day:
                tx.days.add(plan_day(self._profile, tx.status.day, tx.status.id))

        name, now = self._identity.name, platform.clock.now()
        made = platform.registry.create(name, now, TenantState.ACTIVE, telegram_chat=chat_id, furnish=furnish)
        return platform.registry.open(made.tenant_id)

    def _rekeyed(self, row, cipher):
        def rehashed(name):
            return cipher.digest(self._hashed[name]) if name in self._hashed else name

        def rekeyed(value):
            if not isinstance(value, bytes):
                return rehashed(value) if isinstance(value, str) else value
            plain, label = self._sealed[value]
            return cipher.seal(plain, "/".join(map(rehashed, label.split("/"))))

        return {column: rekeyed(value) for column, value in row.items()}
