"""One tenant's handle, keys and rows reach nothing of another's."""

from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from atlas.domain.errors import AtlasError
from atlas.domain.journal.facts import Author, Dated, Quote
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.tenants.db.database import FLEET_SCOPE
from atlas.tenants.db.inventory import every_table
from atlas.tenants.db.newer_schema import schema_terms
from atlas.tenants.db.tables.core import Reach, documents, journal, messages, metadata, tenants
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.registry import Route, RouteTaken
from tests.fakes.postgres import only_on_postgres
from tests.fakes.traders import user_md

DAY = date(2026, 3, 2)


def talkative(platform, word, chat):
    now = platform.clock.now()
    invitation = platform.registry.create(word, now, TenantState.ACTIVE, user_md=user_md(name=word), telegram_chat=chat)
    tenant = platform.registry.open(invitation.tenant_id)
    with tenant.writing() as tx:
        for number in range(2):
            tx.conversation.add(
                TraderMessage(text=f"{word} {number}"), now, DAY, InboxStatus.UNREAD, channel=ChannelName.WEB
            )
        tx.journal.append([Dated(DAY, Quote(text=word))], now, Author.MODEL)
        tx.documents.write(f"memory/{word}.md", word)
    return tenant


@pytest.fixture
def two(platform):
    return talkative(platform, "periwinkle", 4815162342), talkative(platform, "marzipan", 7)


def test_the_migrations_build_the_schema_that_the_code_uses(platform):
    assert set(every_table()) == set(metadata.sorted_tables)
    with platform.fleet.reading() as connection:
        but_the_terms = {"include_name": lambda name, *_: name != schema_terms.name}
        assert compare_metadata(MigrationContext.configure(connection, opts=but_the_terms), metadata) == []


def test_a_database_from_a_newer_atlas_is_refused(platform):
    with platform.fleet.writing() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(AtlasError, match="newer Atlas"):
        platform.database.migrate()


def test_a_handle_sees_only_its_own_tenant(two):
    with two[0].reading() as tx:
        assert [message.body.text for message in tx.conversation.after(0)] == ["periwinkle 0", "periwinkle 1"]
        assert [entry.fact.text for entry in tx.journal.entries()] == ["periwinkle"]
        assert tx.documents.file("memory/marzipan.md") is None


def test_no_row_holds_a_name_a_chat_id_a_file_name_or_a_word_in_the_clear(platform, two):
    with platform.database.transaction(two[0].id, write=False) as connection:
        rows = [row for table in every_table() for row in connection.execute(sa.select(table))]
    assert len(rows) > 8
    assert not any(secret in repr(rows) for secret in ("periwinkle", "4815162342", "New_York"))


def test_ciphertext_moved_to_another_row_or_tenant_does_not_open(two):
    with two[0].writing() as tx:
        first, second = tx.scope.rows(tx.scope.select(messages).order_by(messages.c.id))
        tx.scope.update(messages, messages.c.id == second.id, sealed=first.sealed)
        tx.scope.update(journal, day=date(2026, 3, 3))
        with pytest.raises(Unreadable):
            tx.conversation.get(second.id)
        with pytest.raises(Unreadable):
            tx.journal.entries()
    with two[1].writing() as tx:
        tx.scope.update(messages, messages.c.id == first.id, sealed=first.sealed)
        with pytest.raises(Unreadable):
            tx.conversation.get(first.id)


def test_a_chat_belongs_to_one_trader_and_a_refused_trader_leaves_nothing(platform, two):
    with pytest.raises(RouteTaken, match="Telegram chat"):
        talkative(platform, "third", 7)
    assert len(platform.fleet.statuses()) == 2
    assert platform.registry.find(Route.TELEGRAM, "7").id == two[1].id


@only_on_postgres
def test_every_table_about_traders_has_forced_row_level_security(platform):
    with platform.fleet.reading() as connection:
        walled = set(
            connection.scalars(sa.text("SELECT relname FROM pg_class WHERE relrowsecurity AND relforcerowsecurity"))
        )
    for table in every_table():
        about_traders = table is tenants or "tenant_id" in table.c
        assert (table.name in walled) == about_traders == (table.info["reach"] is not Reach.PLATFORM), table.name
        assert "sealed" not in table.c or table.info["reach"] is Reach.PRIVATE, table.name


@only_on_postgres
def test_postgres_itself_stops_a_query_that_forgets_its_filter(platform, two):
    with platform.database.transaction(two[0].id, write=False) as connection:
        assert set(connection.scalars(sa.select(messages.c.tenant_id))) == {two[0].id}
        assert set(connection.scalars(sa.select(tenants.c.id))) == {two[0].id}
    with platform.database.transaction(FLEET_SCOPE, write=False) as connection:
        assert len(connection.execute(sa.select(tenants)).all()) == 2
        assert connection.execute(sa.select(messages)).all() == []
    with platform.database.engine.connect() as connection:
        assert connection.execute(sa.select(tenants)).all() == []
    with pytest.raises(sa.exc.DBAPIError), platform.database.transaction(two[0].id, write=True) as connection:
        connection.execute(documents.insert(), {"tenant_id": two[1].id, "kind": "file", "name": "x", "sealed": b""})
