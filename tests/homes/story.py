"""What happens in a saved home. Whatever a new version stores for the first time needs a scene here."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import httpx
from pydantic import TypeAdapter

from atlas.domain.business.money import Allowance
from atlas.runtime.platform import open_platform
from atlas.services.telegram.updates import Incoming, IncomingKind, Update
from atlas.settings import Settings
from atlas.simulation.model.stand_in import StandIn
from atlas.simulation.simulation import simulated
from atlas.simulation.traders.cast import Seat, cast_of
from atlas.tenants.db.tables.announcements import announcement_recipients
from atlas.tenants.fleet.deferred_updates import DeferredUpdates
from atlas.tenants.fleet.retention import prune_some
from tests.fakes import telegram as faults
from tests.fakes.anthropic import call, error, say, together
from tests.fakes.fills import fill
from tests.fakes.traders import local, user_md
from tests.fakes.waiting import eventually_async
from tests.homes.studio import atlas

FIRST_DAY = datetime(2026, 2, 15, 15, tzinfo=UTC)
# The clocks go forward on the Sunday between.
FRIDAY_NIGHT, LAST_MOMENT = local("2026-03-06 22:00"), local("2026-03-10 07:00")
SEAT = Seat("New York", "America/New_York", "09:30", "12:00", "21:30", ("mon", "wed", "fri"))
CRISIS = "I am going to kill myself tonight"
WAITING = "Are you there? My word for today is tamarind."
LEAVERS_WORDS = "I keep widening my stop on cocoa"
LAST_WORDS = "Patience is a position, même à l'ouverture 🙂"

REPORTED = [
    {"kind": "quote", "text": LAST_WORDS, "context": "a hard Monday", "tags": ["patience"]},
    {"kind": "trade", "ref": 1, "what": "long MES", "setup": "retest", "outcome": "loss", "r": -1.0, "pnl": -112.5},
    {"kind": "error", "type": "moved_stop", "self_named": True, "ref": 1},
    {"kind": "missed", "valid_pass": True, "what": "the second retest"},
    {"kind": "mind", "emotion": "frustrated", "outlook": "certain", "biases": ["gamblers_fallacy"]},
    {"kind": "pressure", "type": "sleep", "text": "up with the baby"},
    {"kind": "belief", "text": "Flat days are wasted", "approach": "count them as work"},
    {"kind": "pattern", "name": "Monday hurry", "description": "trades the first bar"},
    {"kind": "override", "reason": "It looked too good to wait"},
    {"kind": "urge", "acted": False, "tip": True},
    {"kind": "moment", "type": "after_loss"},
]
AGENT_STATE = {
    "coaching_start_date": "2025-10-06",
    "level": 4,
    "stats": {"discipline": {"current": 61, "previous": 55}},
    "streaks": {"check_in": 4, "check_in_best": 19},
    "totals": {"game_plans": 70},
    "patterns": {"identified": [{"name": "Friday drift", "first_seen": "2025-11-07", "occurrences": 7}]},
    "quote_bank": [{"quote": "Boredom costs me more than fear.", "date": "2025-10-06"}],
    "weekly_scores": [{"week": "2026-W06", "performance_avg": 6.4, "trades": 9, "focus": "One setup only"}],
    "milestones": [{"name": "A week without a chase", "date": "2025-12-12"}],
    "external_pressures_log": [{"date": "2026-02-03", "pressure": "Moving house", "trading_outcome": "Two chases"}],
}
EARLIER_TALK = [
    {"id": "a1", "at": "2025-05-08T13:56:00+00:00", "role": "trader", "text": "I chased palladium all through May."},
    {"id": 2, "at": "2025-05-08T09:58:00-04:00", "role": "coach", "name": "Mo", "text": "What were you after?"},
]


async def first_weeks(settings):
    """A simulated trader, from onboarding to their first monthly letter. Gives their id."""
    trader = replace(cast_of(1, 1, FIRST_DAY)[0], seat=SEAT, away=frozenset({date(2026, 3, 4)}))
    async with simulated(settings, [trader], FIRST_DAY, StandIn()) as simulation:
        await simulation.play_until(FRIDAY_NIGHT)
        return simulation.members[trader.name].tenant.id


async def last_days(studio, veteran_id):
    """Gives each trader by the part that they play."""
    stripe, platform = studio.stripe, studio.platform
    veteran = await studio.let_in(await studio.atlas("tenant", "relink", veteran_id))
    await _publish(studio)
    moved_in = await _move_in(studio)
    await studio.atlas(
        "memory", "import", veteran.id, studio.files({"talk.jsonl": _lines(EARLIER_TALK)}) / "talk.jsonl"
    )

    onboarding = await studio.let_in(await studio.atlas("tenant", "invite", "Priya"))
    await onboarding.say("Priya")
    invited = await studio.atlas("tenant", "invite", "Tomas")
    wiped = await studio.add(name="Wanda")
    await wiped.say("Please forget me")
    await studio.atlas("tenant", "wipe", wiped.id, "--yes")
    assert prune_some(platform.fleet, datetime.combine(FIRST_DAY + timedelta(days=2), time(), UTC))

    (archived, lapsing), (in_grace, wavering) = await studio.member("Arlo"), await studio.member("Greta")
    await archived.say(LEAVERS_WORDS)
    await studio.billing(stripe.fail_payment, lapsing)
    await studio.billing(stripe.fail_payment, wavering)
    await studio.billing(stripe.recover_payment, wavering)
    paused, resting = await studio.member("Paulo")
    await studio.billing(stripe.pause, resting)
    # An alert about a charge that has no trader.
    await studio.billing(stripe.refund, stripe.charge(stripe.add_customer()))

    await studio.until("2026-03-09 08:00")
    await _a_hard_monday(studio, veteran)
    await studio.until("2026-03-09 21:59")
    await studio.sleep_until(platform.billing_queues.of(archived.id).deadline.at)
    await studio.billing(stripe.fail_payment, wavering)
    await studio.sleep_until(veteran.read(lambda tx: tx.days.get(tx.status.day).plan.ends_at))
    await studio.until(LAST_MOMENT)

    with in_grace.tenant.writing() as tx:
        tx.ledger.reserve(Allowance.DAILY, 1_000_000, studio.clock.now(), kept_reserve=True)
    await in_grace.say("One more thing, though the budget is spent")
    on_hold = await studio.add(name="Hana")
    await studio.atlas("keys", "rotate")
    await eventually_async(lambda: not any(held.subscription.chores_due for held in platform.billing_queues.everyone()))

    # From here on only the web role is up, so what comes in waits.
    await studio.only_the_web()
    update = studio.telegram.write(veteran.chat, WAITING)
    studio.telegram.write(on_hold.chat, CRISIS)
    await studio.taken_in()
    async with httpx.AsyncClient(timeout=30) as browser:
        link = f"{studio.url}{_path_of(moved_in.link)}"
        (await browser.post(f"{link}/file?key=a", content=_statement(1))).raise_for_status()
    # As if it had failed, with a next try so far off that it is still there whenever the home is opened.
    set_aside = TypeAdapter(Update).dump_json(Update(1, Incoming(veteran.chat, True, IncomingKind.TEXT, "Set aside")))
    await asyncio.to_thread(atlas, "announce", "Your move went well.", "--to", moved_in.id, "--yes")
    with open_platform(Settings()) as storage:
        with storage.fleet.writing() as connection:
            connection.execute(announcement_recipients.update(), {"due": 1e10})
        cipher = storage.keyring.cipher(veteran.id)
        DeferredUpdates(storage.database, storage.keyring).keep(veteran.id, set_aside, cipher, seconds=1e10)
    cast = {"veteran": veteran, "moved_in": moved_in, "onboarding": onboarding, "on_hold": on_hold}
    cast |= {"in_grace": in_grace, "paused": paused, "archived": archived, "wiped": wiped}
    parts = {part: {"id": each.id, "chat": each.chat, "link": _path_of(each.link)} for part, each in cast.items()}
    parts["in_grace"] |= {
        "subscription": wavering,
        "billing_link": re.search(r"/billing/[\w-]+", " ".join(in_grace.received))[0],
    }
    parts["archived"] |= {"said": LEAVERS_WORDS}
    parts["veteran"] |= {"waiting": WAITING, "last_update": update, "once_said": EARLIER_TALK[0]["text"]}
    return parts | {"invited": {"id": invited["id"], "code": invited["code"]}}


async def _publish(studio):
    await studio.atlas(
        "shared", "publish", studio.files({"knowledge/desk.md": "# Our desk\n\nWalk to the lighthouse."})
    )
    await studio.atlas("shared", "publish", studio.files({"knowledge/draft.md": "# A draft\n\nNot ready."}))
    await studio.atlas("shared", "rollback")


async def _move_in(studio):
    folder = studio.files(
        {
            "USER.md": user_md(name="Mirela", timezone="Europe/Berlin", paused_until="further notice"),
            "memory/user-state.json": json.dumps(AGENT_STATE),
            "memory/daily/2026-02-27.md": "# Friday\nSat on her hands through the soybean report.",
            "talk.jsonl": _lines(EARLIER_TALK),
        }
    )
    trader = await studio.let_in(await studio.atlas("tenant", "import", folder))
    await studio.atlas("memory", "import", trader.id, folder / "talk.jsonl", ATLAS_EMBEDDINGS="on", ATLAS_ENCODER="on")
    return trader


async def _a_hard_monday(studio, veteran):
    script, telegram = studio.anthropic.script, studio.telegram
    await studio.sleep_until(veteran.status.next_wake_at)
    script.extend([error(529), say("Good.", facts=[{"kind": "plan", "trigger": "a retest", "rule": "one trade"}])])
    await veteran.does(lambda _: [telegram.write(veteran.chat, line) for line in ("A retest only", "One trade")])

    await veteran.say("/rules loss $140 because that is an evening out")
    await studio.until("2026-03-09 10:00")
    script.append(say("That stings.", facts=REPORTED))
    await veteran.say(f"Stopped out. {LAST_WORDS}")
    urge = veteran.read(lambda tx: [each.id for each in tx.journal.entries() if each.fact.kind == "urge"])[-1]
    note = call("write", path="memory/family.md", content="A new baby since January.")
    taken_back = [
        {"kind": "correction", "entry": urge},
        {"kind": "answer", "item": "cooling_off.length", "text": "ten"},
    ]
    script.append(together(note, say("Go and walk.", facts=taken_back)))
    await veteran.say("It was no tip, really. I'll take ten minutes.")
    await studio.sleep_until(veteran.status.next_wake_at)

    address = (await studio.atlas("tenant", "feed", veteran.id))["url"]
    fills = [fill(local("2026-03-09 09:41"), 1, 6000), fill(local("2026-03-09 09:52"), -1, 5977.5)]
    async with httpx.AsyncClient(timeout=30) as bridge:
        (await bridge.post(f"{studio.url}/fills/{address.rpartition('/')[2]}", json=fills)).raise_for_status()

    # The token is refused, so whoever opens this home finds nothing to poll.
    page = re.search(r"/connect/[\w-]+", (await veteran.say("/connect"))[0])[0]
    async with httpx.AsyncClient(timeout=30) as browser:
        await browser.post(studio.url + page, data={"do": "connect", "source": "ibkr", "token": "1" * 20, "query": "1"})
    await studio.settle()
    assert "Flex token" in veteran.received[-1]

    await veteran.say("/prop add topstep-combine id TS-1 balance 50400 floor 48500")
    await veteran.tap("Those are my terms")
    await veteran.say("/rules trades 9 because I get sloppy")
    await veteran.say("/today down 110")
    await veteran.say("/rules trades 12 because I am scalping now")
    await veteran.say("/remind 1m drink some water")
    await studio.sleep_until(veteran.status.next_wake_at)
    await veteran.say("/remind 7d ask about the payout")
    await veteran.say("/schedule midsession off")
    await veteran.does(lambda _: telegram.document(veteran.chat, "a.csv", _statement(45)))
    await veteran.say("New York")
    await veteran.say("My landlord is called Fitzwilliam")
    await veteran.say("/forget Fitzwilliam")
    await veteran.tap("Forget it")
    telegram.fail(faults.error(400), chat_id=veteran.chat)
    await veteran.say("/help")


def _statement(days):
    """A trade on each weekday among this many days, up to the Monday."""
    dates = (date(2026, 3, 9) - timedelta(days=back) for back in reversed(range(days)))
    rows = (f"{day},MESM6,Long,2,09:35,09:50,{(-112.5, 90, 61.25)[day.day % 3]}" for day in dates if day.weekday() < 5)
    return "\n".join(["Date,Symbol,Direction,Size,Entry time,Exit time,P&L ($)", *rows]).encode()


def _lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def _path_of(link):
    return httpx.URL(link).path
