"""`POST /fills/TOKEN`: what it takes, what it refuses, and what ends it."""

import json
from decimal import Decimal

import pytest

from atlas.domain.trading.fills import FeedSource
from atlas.statements.live.reading import MOST_IN_A_BATCH, BadFill, read_batch
from atlas.tenants.db.tables.fills import fed_positions, fills
from atlas.tenants.feeds.address import FeedClosed
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.feeds.states import feed_states
from atlas.tenants.leaving.export import exported_files, write_export
from atlas.web import fills as route
from tests.fakes.fills import Feed, fill
from tests.fakes.traders import local
from tests.memory.moving_in.test_folders import move_in


def nets(tx):
    return [row.net for each in Fills(tx.scope).positions() for row in each.rows]


async def test_a_repeat_changes_nothing_and_does_not_undo_a_correction(platform):
    feed, entry, exit_ = Feed(platform), fill("09:40", 2, 6001.25, fee=1.24), fill("09:45", -2, 5991.25, fee=1.24)

    assert (await feed.post([exit_, entry])).json() == {"stored": 2, "repeated": 0}
    assert (await feed.post([entry | {"quantity": "2.0"}, exit_])).json() == {"stored": 0, "repeated": 2}
    assert feed.read(nets) == [Decimal("-102.48")]
    await feed.post([exit_ | {"price": 5996.25}])
    await feed.post([entry, exit_])
    assert feed.read(nets) == [Decimal("-52.48")]
    await feed.post([exit_ | {"cancelled": True}])
    assert feed.read(nets) == []


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"id": None}, "id"),
        ({"id": "x" * 200}, "id"),
        ({"at": "2026-03-02T09:40:00"}, "at"),
        ({"at": 1772462400}, "at"),
        ({"at": "9999-12-31T23:59:59-23:00"}, "at"),
        ({"side": "long"}, "side"),
        ({"quantity": 0}, "quantity"),
        ({"quantity": True}, "quantity"),
        ({"quantity": "1e999999"}, "quantity"),
        ({"price": float("nan")}, "price"),
        ({"price": -1}, "price"),
        ({"fee": [1]}, "fee"),
        ({"commission": 2}, "commission"),
        ({"currency": "$"}, "currency"),
        ({"account": "\ud800"}, "account"),
        ({"symbol": "XYZH7"}, "multiplier"),
        ({"symbol": "ES"}, "multiplier"),
    ],
)
def test_a_refusal_names_the_fill_and_its_field(wrong, field):
    body = json.dumps([fill("09:40", 1, 6000), fill("09:41", 1, 6000) | wrong]).encode()
    with pytest.raises(BadFill, match=rf"^fills\[1\]\.{field}: "):
        read_batch(body, local("2026-03-02 10:00"))


async def test_a_refused_batch_stores_nothing_and_marks_the_feed_until_all_of_it_has_come(platform):
    feed, good, unknown = Feed(platform), fill("09:40", 1, 6000), fill("09:41", 1, 50, symbol="XYZH7")

    def state():
        return feed.read(feed_states)[FeedSource.SCRIPT]

    refused = await feed.post([good, unknown])
    assert (refused.status_code, refused.json()["field"], refused.json()["index"]) == (400, "multiplier", 1)
    assert feed.read(lambda tx: Fills(tx.scope).every()) == []
    await feed.post([good])
    assert "XYZH7" in state().problem
    await feed.post([unknown | {"multiplier": 10}])
    assert (state().failed_at, state().heard_at, state().last_fill.id) == (None, platform.clock.now(), unknown["id"])


async def test_size_and_rate_have_limits(platform, monkeypatch):
    feed = Feed(platform)
    assert (await feed.post([{}] * (MOST_IN_A_BATCH + 1))).status_code == 413
    assert (await feed.post(content=b" " * 1_000_001)).status_code == 413
    assert (await feed.post(content=b"[" * 100_000)).status_code == 400
    monkeypatch.setattr("atlas.tenants.feeds.states.MOST_FILLS_A_DAY", 1)
    assert (await feed.post([fill("09:40", 1, 1), fill("09:40", 1, 1)])).status_code == 429
    monkeypatch.setattr(route, "REQUESTS_A_SECOND", 0.02)
    monkeypatch.setattr(route, "BURST", 0.5)
    answers = [await feed.post([]) for _ in range(2)]
    assert [(each.status_code, "retry-after" in each.headers) for each in answers] == [(200, False), (429, True)]


async def test_the_address_stays_until_it_is_replaced_or_the_seat_is_relinked_archived_or_wiped(platform):
    feed, seats = Feed(platform), platform.seats
    assert feed.address() == feed.token

    def archive():
        seats.end(feed.tenant.id, by="test")
        with pytest.raises(FeedClosed):
            feed.address()
        seats.restore(feed.tenant.id, by="test")

    for end in (
        lambda: feed.address(replace=True),
        lambda: seats.relink(feed.tenant.id, by="test"),
        archive,
        lambda: seats.wipe(feed.tenant.id, by="test"),
    ):
        feed.token = feed.address()
        assert (await feed.post([])).status_code == 200
        end()
        assert (await feed.post([])).status_code == 404


async def test_fills_are_sealed_and_move_with_an_export_but_the_address_does_not(platform, tmp_path):
    feed = Feed(platform)
    await feed.post([fill("09:40", 1, 6000, account="ACME"), fill("09:45", -1, 6010, account="ACME")])
    stored = feed.read(lambda tx: [tx.scope.rows(tx.scope.select(table)) for table in (fills, fed_positions)])
    assert list(map(len, stored)) == [2, 1]
    assert not any(word in str(stored) for word in ("MESH6", "ACME"))

    files = feed.read(lambda tx: exported_files(tx, platform.releases.current(), platform.clock.now().date()))
    assert (files["fills.jsonl"].count("ACME"), feed.token in str(files)) == (2, False)
    write_export(tmp_path / "out", files, platform.releases.current())
    with move_in(platform, tmp_path / "out")[0].reading() as tx:
        assert nets(tx) == [50]
