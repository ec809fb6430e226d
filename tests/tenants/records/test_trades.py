import json
import zlib
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

import pytest

from atlas.domain.status import TenantState
from atlas.domain.trading.statement_imports import Bundle, FileClock, Import, trades_in
from atlas.messaging.attachments.file_answers import clock_from
from atlas.messaging.attachments.file_questions import FOREX_SERVER
from atlas.services.subprocesses.statement_parser import packed
from atlas.statements.cells.dates import DateOrder
from atlas.statements.reader import read_statement
from atlas.statements.statement import Amount, Statement
from atlas.tenants.db.tables.attachments import trade_bundles
from atlas.tenants.records.import_changes import change_by, replacements
from atlas.tenants.records.trades import Trades
from tests.fakes.traders import local, user_md
from tests.fakes.trades import trade


def closed(moment, net):
    return trade(datetime.fromisoformat(moment), net)


def store(tx, import_id, trades, clock=FOREX_SERVER):
    """Gives how many were new."""
    nothing = {"open_positions": (), "net": {}, "other_fees": {}, "warnings": (), "total": Amount(Decimal(0), None)}
    file = packed(Statement(format="mt5-html", broker="Acme", trades=tuple(trades), times_have_zone=False, **nothing))
    return keep(tx, import_id, file, clock).added


def keep(tx, import_id, file, clock=None, at=None):
    trades = Trades(tx.scope)
    replaces = tuple(each for each, is_certain in replacements(trades, file) if is_certain)
    known = {"id": import_id, "at": at or local("2026-03-20"), "overview": file.overview, "clock": clock}
    record = Import(**known, added=0, summary="", replaces=replaces)
    change = change_by(trades, record, file)
    trades.add(record, file.bundles)
    return change


def read(lines, date_order=None):
    return packed(read_statement("\n".join(lines).encode(), date_order=date_order), dates_are_certain=not date_order)


def tally(tx):
    """How many trades the record holds, and their money."""
    days = Trades(tx.scope).by_day(date(2026, 1, 1), date(2026, 12, 31), None).values()
    return sum(len(day.closed) for day in days), sum(net for day in days for net in day.net.values())


def new_tenant(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    return platform.registry.open(invitation.tenant_id)


def test_a_range_holds_the_traders_own_days_with_zoned_times(platform):
    # The server's midnight is 17:00 in New York, also in the weeks before Europe changes its clocks.
    before, after = closed("2026-03-06 16:45", 1), closed("2026-03-16 16:45", "-2.50")
    late, next_day = closed("2026-03-17 08:00", 3), closed("2026-03-17 16:45", 4)
    with new_tenant(platform).writing() as tx:
        store(tx, 1, [before, after, late, next_day])
        found = Trades(tx.scope).between(date(2026, 3, 6), date(2026, 3, 16), tx.documents.profile)
    assert [(each.day.day, each.trade) for each in found] == [
        (6, replace(before, closed_at=local("2026-03-06 09:45"))),
        (16, replace(after, closed_at=local("2026-03-16 09:45"))),
        (16, replace(late, closed_at=local("2026-03-17 01:00"))),
    ]


def test_overlapping_files_share_their_trades_and_undoing_one_spares_the_other(platform):
    monday, early, late = closed("2026-03-16 17:00", 1), closed("2026-03-17 17:00", 2), closed("2026-03-17 18:00", 3)
    with new_tenant(platform).writing() as tx:
        trades = Trades(tx.scope)
        assert [store(tx, 1, [monday, early]), store(tx, 2, [monday, early, late])] == [2, 1]
        assert (len(trades.every(None)), tx.scope.count(trade_bundles)) == (3, 3)
        assert [bundle.count for bundle in trades.bundles(2)] == [1, 2]
        trades.undo(1)
        assert (len(trades.every(None)), trades.clock_of("Acme")) == (3, FOREX_SERVER)
        trades.undo(2)
        assert (tx.scope.count(trade_bundles), trades.clock_of("Acme"), trades.undo(2)) == (0, None, None)


def test_a_position_that_another_export_cuts_differently_is_not_added_again(platform):
    opened = {"opened_at": datetime.fromisoformat("2026-03-16 16:40")}
    pieces = [replace(closed("2026-03-16 16:45", 10), **opened), replace(closed("2026-03-16 16:50", 30), **opened)]
    whole = replace(closed("2026-03-16 16:50", 40), quantity=Decimal(2), **opened)
    with new_tenant(platform).writing() as tx:
        assert [store(tx, 1, pieces), store(tx, 2, [whole, closed("2026-03-16 18:00", 5)])] == [1, 1]
        assert sum(each.trade.net for each in Trades(tx.scope).every(None)) == 45
        Trades(tx.scope).undo(1)
        assert (store(tx, 3, [whole]), sum(each.trade.net for each in Trades(tx.scope).every(None))) == (0, 45)


def topstep(first_id):
    times = "03/16/2026 {0}:35:00 -05:00,03/16/2026 {0}:40:00 -05:00"
    rows = [f"{first_id + n},MESM6,{times.format(10 + n)},6000,6004,1,20,1,Long" for n in range(3)]
    return read(["Id,ContractName,EnteredAt,ExitedAt,EntryPrice,ExitPrice,Fees,PnL,Size,Type", *rows])


def test_a_copied_account_adds_its_money_and_no_trades(platform):
    with new_tenant(platform).writing() as tx:
        changes = [keep(tx, number, topstep(ids)) for number, ids in enumerate((100, 200, 200, 300), 1)]
        assert [(each.added, each.copies) for each in changes] == [(3, 0), (3, 3), (0, 0), (3, 3)]
        assert tally(tx) == (3, 3 * 57)
        assert len({each.trade.account for each in Trades(tx.scope).every(None)}) == 3


def test_an_account_sent_alone_is_known_from_a_file_of_several(platform):
    header, row = "Account,Symbol,Side,Open time,Close time,Net P&L", ",ES,Long,2026-03-16 09:30,2026-03-16 09:40,50"
    with new_tenant(platform).writing() as tx:
        files = [[f"A{row}", f"B{row}"], [f"B{row}"], [f"C{row}"]]
        assert [keep(tx, n, read([header, *rows])).added for n, rows in enumerate(files, 1)] == [1, 0, 1]
        assert tally(tx) == (1, 150)


def test_a_row_learns_its_account_from_a_later_file(platform):
    opened = {"opened_at": datetime.fromisoformat("2026-03-16 16:40")}
    exits = [replace(closed("2026-03-16 16:45", 10), **opened), replace(closed("2026-03-16 16:50", 30), **opened)]
    with new_tenant(platform).writing() as tx:
        store(tx, 1, exits[:1])
        store(tx, 2, [replace(each, account="a") for each in exits])
        assert {each.trade.account for each in Trades(tx.scope).every(None)} == {"a"}
        assert tally(tx) == (1, 40)


FIRST = ["2026-03-16,AAPL,100", "2026-03-17,TSLA,-50", "2026-03-18,NVDA,-300"]


@pytest.mark.parametrize(
    ("rows", "replaced", "after"),
    [
        ([*FIRST[:2], "2026-03-18,NVDA,-30", "2026-03-19,AMD,20"], 1, (4, 40)),
        ([FIRST[0], "2026-03-17,TLSA,-50", FIRST[2]], 1, (3, -250)),
        ([*FIRST[:2], "2026-03-17,NVDA,-300"], 1, (3, -250)),
        ([FIRST[0], FIRST[2]], 1, (2, -200)),
        ([FIRST[2], "2026-03-19,AAPL,100"], 0, (4, -150)),
        (["2026-03-16,ES,10", "2026-03-18,NQ,20"], 0, (5, -220)),
    ],
    ids=["an amount", "a symbol", "a date", "a row taken out", "the next stretch", "another journal"],
)
def test_a_corrected_journal_replaces_until_it_is_undone(platform, rows, replaced, after):
    with new_tenant(platform).writing() as tx:
        keep(tx, 1, read(["Date,Symbol,P&L", *FIRST]))
        assert (keep(tx, 2, read(["Date,Symbol,P&L", *rows])).replaced, tally(tx)) == (replaced, after)
        Trades(tx.scope).undo(2)
        assert tally(tx) == (3, -250)


def test_a_correction_can_be_corrected_back(platform):
    with new_tenant(platform).writing() as tx:
        for number, rows in enumerate([FIRST, [*FIRST[:2], "2026-03-18,NVDA,-30"], FIRST], 1):
            keep(tx, number, read(["Date,Symbol,P&L", *rows]))
        assert tally(tx) == (3, -250)


def test_other_figures_with_no_trade_in_common_are_in_doubt(platform):
    with new_tenant(platform).writing() as tx:
        keep(tx, 1, read(["Date,Symbol,P&L", FIRST[0]]))
        found = replacements(Trades(tx.scope), read(["Date,Symbol,P&L", "2026-03-16,AAPL,70"]))
        assert [is_certain for _, is_certain in found] == [False]


def test_the_other_date_order_replaces_the_first_reading(platform):
    rows = ["Date,Symbol,P&L", "03/04/2026,ES,10", "03/05/2026,NQ,20"]
    with new_tenant(platform).writing() as tx:
        keep(tx, 1, read(rows, DateOrder.DAY_FIRST))
        keep(tx, 2, read([*rows, "03/16/2026,ES,5"]))
        assert [(each.day.month, each.day.day) for each in Trades(tx.scope).every(None)] == [(3, 4), (3, 5), (3, 16)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_longer_file_supersedes_the_exits_so_far(platform, order):
    opened = {"opened_at": datetime.fromisoformat("2026-03-16 16:40")}
    so_far = replace(closed("2026-03-16 16:45", 10), leaves_open=True, **opened)
    whole = replace(closed("2026-03-16 16:50", 40), quantity=Decimal(2), leaves_open=False, **opened)
    with new_tenant(platform).writing() as tx:
        for number, row in enumerate([so_far, whole][::order], 1):
            store(tx, number, [row])
        assert tally(tx) == (1, 40)


def test_money_falls_on_its_own_day_and_the_trade_on_its_last(platform):
    opened = {"opened_at": datetime.fromisoformat("2026-03-02 16:40")}
    exits = [replace(closed("2026-03-03 16:45", 50), **opened), replace(closed("2026-03-16 16:50", -20), **opened)]
    with new_tenant(platform).writing() as tx:
        store(tx, 1, exits)
        days = [Trades(tx.scope).by_day(day, day, None)[day] for day in (date(2026, 3, 3), date(2026, 3, 16))]
    assert [(day.net["USD"], [each.net for each in day.closed]) for day in days] == [(50, []), (-20, [30])]


def test_a_bundle_from_before_accounts_were_kept_opens():
    row = closed("2026-03-16 17:00", 1)
    (cells,) = json.loads(zlib.decompress(Bundle.of(date(2026, 3, 16), [row]).packed))
    assert trades_in(zlib.compress(json.dumps([cells[:13]]).encode()), None) == [row]


def test_one_traders_import_is_nothing_to_another(platform):
    trades, nadia, oskar = [closed("2026-03-16 17:00", 1)], new_tenant(platform), new_tenant(platform)
    with nadia.writing() as tx:
        store(tx, 1, trades)
    with oskar.writing() as tx:
        assert store(tx, 1, trades) == 1
        Trades(tx.scope).undo(1)
    with nadia.reading() as tx:
        assert len(Trades(tx.scope).every(None)) == 1


@pytest.mark.parametrize(
    ("typed", "clock"),
    [
        ("chicago", FileClock(zone="America/Chicago")),
        ("Europe/Berlin", FileClock(zone="Europe/Berlin")),
        ("it's UTC.", FileClock()),
        ("gmt +2", FileClock(minutes_ahead=120)),
        ("UTC−03:30", FileClock(minutes_ahead=-210)),
        ("UTC+0530", FileClock(minutes_ahead=330)),
        ("UTC+2 or 3", None),
        ("UTC+5.5", None),
        ("UTC 2", None),
        ("UTC+25", None),
        ("no idea", None),
    ],
)
def test_a_typed_clock_is_read_or_not_guessed_at(typed, clock):
    assert clock_from(typed) == clock
