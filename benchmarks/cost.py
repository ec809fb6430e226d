"""What a normal day of coaching costs for each trader in a fleet.

    python -m benchmarks.cost [--database sqlite|postgres] [--calls]

Day-90 traders live through the day in normal_day.py, with a search in one turn of six, on real Temporal and a stepped
clock. The model is the tests' fake, which counts each request's tokens from its size and applies the API's rules for
caching. Its usage is priced here and held against the ledger. The run fails if a target is missed, or the two
differ.
"""

import argparse
import asyncio
import heapq
import os
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from atlas.coach.model.prompt import shared_text
from atlas.coach.model.tool_specs import tool_specs
from atlas.domain.business.money import dollars
from atlas.domain.messages import Voice
from atlas.logs import configure_logs
from atlas.runtime.wiring.coach import build_model
from atlas.services.model.messages import Request, Text, UserTurn
from atlas.services.temporal.server import embedded_temporal
from atlas.simulation.model import prompt_cache
from atlas.tenants.db.tables.core import ledger, turns
from benchmarks.aged_traders import trader_aged
from benchmarks.normal_day import DAY
from tests.fakes.anthropic import FakeAnthropic, call, plain, say, thinking
from tests.fakes.postgres import running_postgres
from tests.fakes.telegram import FakeTelegram
from tests.fakes.traders import local
from tests.journeys.stage import Stage, Trader

MOST_DOLLARS, MOST_CALLS_A_TURN, MOST_TOKENS = 0.11, 1.2, 7_000
OUTPUT_TOKENS = 400
FLEET = 5_000
# Thirteen weeks: just past day 90, when the profile is rewritten once.
AGE = 91
# Dollars for a million tokens of Sonnet 5, kept apart from Atlas's own table so that the two check each other.
LIST_PRICES = {"output": 10, "uncached": 2, "written for 5 minutes": 2.5, "written for an hour": 4, "read": 0.2}
# Minutes from Atlas's opener to the answer, and between later messages. Each pause is drawn from these.
PACES = {
    "Quinn": ((1, 1, 2, 3, 8), (1, 1, 1, 2, 3)),
    "Uma": ((1, 3, 7, 12, 20), (1, 1, 2, 3, 7)),
    "Ulrich": ((1, 3, 7, 12, 20), (1, 1, 2, 3, 7)),
    "Sol": ((4, 8, 12, 16, 20), (1, 2, 4, 7, 9)),
}
MONDAY = local("2027-02-08 05:00")
APART = timedelta(hours=1)
OTHERS_EVERY = timedelta(minutes=55)


@dataclass(frozen=True)
class Scenario:
    label: str
    days: int = 1
    long: bool = False
    uses_tools: bool = False

    def turns(self, conversation):
        return [turn for turn in DAY[conversation] if self.long or not turn.on_a_long_day]


SCENARIOS = (
    Scenario("a search in one turn of six", days=3, uses_tools=True),
    Scenario("no search", days=3),
    Scenario("12 answers and 4 openers", days=3, long=True, uses_tools=True),
)


@dataclass(frozen=True)
class Call:
    at: datetime
    trader: str | None
    """None for the janitor's."""
    asked: object


def tokens_of(usage):
    written = usage["cache_creation"]
    return Counter(
        {
            "output": usage["output_tokens"],
            "uncached": usage["input_tokens"],
            "written for 5 minutes": written["ephemeral_5m_input_tokens"],
            "written for an hour": written["ephemeral_1h_input_tokens"],
            "read": usage["cache_read_input_tokens"],
        }
    )


def tokens_in(calls):
    return sum((tokens_of(each.asked.usage) for each in calls), Counter())


def price(tokens):
    return sum(LIST_PRICES[kind] * count for kind, count in tokens.items()) / 1e6


def at_full_length(reply):
    return thinking(OUTPUT_TOKENS - sum(map(prompt_cache.tokens, reply.blocks)), reply)


class Play:
    """The traders and the model, each saying their part, among other traders who keep the shared text cached."""

    def __init__(self, stage, scenario):
        self.calls, self._surprises = [], []
        self._stage, self._scenario = stage, scenario
        self._traders, self._turns_left, self._to_say = {}, {}, []
        stage.anthropic.respond, stage.anthropic.janitor_respond = self._coach, self._janitor

    async def run(self):
        stage, others = self._stage, build_model(self._stage.platform.settings).claude
        for chat, name in enumerate(PACES, 101):
            tenant = await asyncio.to_thread(trader_aged, stage.platform, AGE, chat, name, session_end="13:30")
            self._traders[name] = Trader(stage, tenant.id, chat, link="")
        release, end = stage.platform.releases.current(), MONDAY + timedelta(days=self._scenario.days)
        somebody_else = Request((shared_text(release),), tool_specs(release.lines), (UserTurn((Text("Hello"),)),), 100)
        their_next = MONDAY
        while (now := stage.clock.now()) < end:
            if now == their_next:
                await others.ask(somebody_else, 30)
                their_next += OTHERS_EVERY
            while self._to_say and self._to_say[0][0] <= now:
                _, name, text = heapq.heappop(self._to_say)
                await self._traders[name].say(text)
            wake_up = await stage.world.stepper.settle()
            assert not self._surprises, self._surprises
            stage.clock.set(min(end, wake_up, their_next, *(at for at, _, _ in self._to_say)))
        await others.aclose()

    def rows(self, table):
        """Each trader's, from Atlas's own records."""
        read = lambda tx: tx.scope.rows(tx.scope.select(table))  # noqa: E731
        return {name: trader.read(read) for name, trader in self._traders.items()}

    def _coach(self, asked):
        if (named := re.search(r'name: "(\w+)"', asked.system_text)) is None:
            return plain("Hello")
        now, name = self._stage.clock.now(), named[1]
        earlier = [each.at for each in self.calls if each.trader == name]
        self.calls.append(Call(now, name, asked))
        if opening := re.search(r"You are writing first\. Occasion: (\w+)", asked.last_user_text):
            if opening[1] not in DAY or (earlier and now - earlier[-1] < APART):
                self._surprises.append(f"{name}'s {opening[1]} at {now} is no part of a normal day.")
                return plain("Hello")
            self._turns_left[name] = self._scenario.turns(opening[1])
        turn, *rest = self._turns_left[name]
        if self._scenario.uses_tools and turn.looks_up and not asked.tool_results:
            return at_full_length(call("memory_search", query=turn.looks_up))
        self._turns_left[name] = rest
        if rest:
            # Seeded so that the pauses are the same in every run, whichever trader is served first.
            pause = random.Random(f"{name} {now:%F} {turn.reply}").choice(PACES[name][turn.said is not None])
            heapq.heappush(self._to_say, (now + timedelta(minutes=pause), name, rest[0].said))
        return at_full_length(say(turn.reply, asked=turn.asked, facts=turn.facts))

    def _janitor(self, asked):
        self.calls.append(Call(self._stage.clock.now(), None, asked))
        return at_full_length(plain("[]"))


@dataclass(frozen=True)
class Bill:
    scenario: Scenario
    calls: list
    turns: int
    charged: dict
    """Dollars by Atlas's ledger, for each trader."""

    @property
    def trader_days(self):
        return len(PACES) * self.scenario.days

    @property
    def coaching(self):
        return [each for each in self.calls if each.trader]

    @property
    def janitor(self):
        return [each for each in self.calls if not each.trader]

    @property
    def shared_tokens(self):
        return next(each.tokens for each in prompt_cache.prefixes_of(self.calls[0].asked.body) if each.ttl)

    @property
    def share_of_fleet(self):
        """As if the fleet had to write the shared text anew every hour."""
        return price({"written for an hour": 24 * self.shared_tokens}) / FLEET

    def in_a_fleet(self, bytes_per_token=prompt_cache.BYTES_PER_TOKEN):
        tokens = tokens_in(self.calls)
        output = price({"output": tokens.pop("output")}) / self.trader_days
        given = price(tokens) / self.trader_days + self.share_of_fleet
        return output + given * prompt_cache.BYTES_PER_TOKEN / bytes_per_token

    def alone(self):
        """The same requests at the same times, with a cache that nobody shares."""
        caches, tokens = defaultdict(prompt_cache.PromptCache), Counter()
        for each in self.calls:
            tokens += tokens_of(each.asked.usage | caches[each.trader].charge(each.asked.body, each.at.timestamp()))
        return price(tokens) / self.trader_days


async def bill_for(scenario, temporal, postgres):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        anthropic, telegram = stack.enter_context(FakeAnthropic()), stack.enter_context(FakeTelegram())
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name in [name for name in os.environ if name.startswith(("ATLAS_", "ANTHROPIC_"))]:
            patch.delenv(name)
        database = {"ATLAS_DATABASE_URL": stack.enter_context(postgres.database())} if postgres else {}
        stage = Stage(home, temporal, anthropic, telegram, patch)
        configure_logs("error")
        try:
            await stage.start(MONDAY, ATLAS_SPEECH_MODEL="off", **database)
            play = Play(stage, scenario)
            await play.run()
            taken, charges = play.rows(turns), play.rows(ledger)
        finally:
            await stage.stop()
    planned = sum(len(scenario.turns(conversation)) for conversation in DAY) * scenario.days
    for name, rows in taken.items():
        went = Counter(f"{row.voice} {row.events}".strip() for row in rows)
        assert [row.voice for row in rows] == [Voice.MODEL] * planned, f"{name}'s days went otherwise: {went}"
    charged = {name: dollars(sum(row.amount for row in rows)) for name, rows in charges.items()}
    return Bill(scenario, play.calls, planned * len(PACES), charged)


def report(bill):
    """Whether the targets are met."""
    days, coaching, janitor = bill.trader_days, tokens_in(bill.coaching), tokens_in(bill.janitor)
    print(f"{days} days of {bill.turns // days} turns\n{'':<26}{'tokens a call':>14}{'dollars a day':>15}")
    for kind in LIST_PRICES:
        print(f"{kind:<26}{coaching[kind] / len(bill.coaching):14.0f}{price({kind: coaching[kind]}) / days:15.4f}")
    print(f"{'janitor, in and out':<26}{janitor.total() / len(bill.janitor):14.0f}{price(janitor) / days:15.4f}")
    print(f"{f'shared text, 1/{FLEET}':<26}{bill.shared_tokens:14}{bill.share_of_fleet:15.4f}")
    print(f"{'in all':<40}{bill.in_a_fleet():15.4f}  (target {MOST_DOLLARS})")
    print("by trader:", ", ".join(f"{name} {spent / bill.scenario.days:.4f}" for name, spent in bill.charged.items()))
    # A search's second round is the scenario's choice, and its size is the result's.
    first_rounds = [each for each in bill.coaching if not each.asked.tool_results]
    calls_a_turn = (len(first_rounds) + len(bill.janitor)) / bill.turns
    print(
        f"calls a turn, with the janitor's and without the searches': {calls_a_turn:.2f}  (target {MOST_CALLS_A_TURN})"
    )
    sizes = [tokens_in([each]).total() - each.asked.usage["output_tokens"] for each in first_rounds]
    print(f"tokens in a turn's first prompt: {min(sizes)} to {max(sizes)}  (target {MOST_TOKENS})")
    return bill.in_a_fleet() <= MOST_DOLLARS and calls_a_turn <= MOST_CALLS_A_TURN and max(sizes) <= MOST_TOKENS


def compare(normal, others):
    print(f"\n{'':<32}{'dollars a day':>14}{'calls a turn':>14}{'with janitor':>14}")
    rows = [
        *((bill.scenario.label, bill.in_a_fleet(), bill) for bill in (normal, *others)),
        ("3 bytes a token", normal.in_a_fleet(bytes_per_token=3), normal),
        ("the only trader", normal.alone(), normal),
    ]
    for label, cost, bill in rows:
        print(f"{label:<32}{cost:14.4f}{len(bill.coaching) / bill.turns:14.2f}{len(bill.calls) / bill.turns:14.2f}")


def ledger_agrees(bill):
    """The ledger rounds each call up to a millionth of a dollar."""
    charged, priced = sum(bill.charged.values()), price(tokens_in(bill.calls))
    print(f"{bill.scenario.label}: ${priced:.5f} at list prices, ${charged:.5f} in the ledger")
    return abs(charged - priced) <= dollars(len(bill.calls))


def list_calls(bill):
    for each in bill.calls:
        tokens = tokens_of(each.asked.usage)
        when = f"{each.at.astimezone(MONDAY.tzinfo):%a %H:%M}"
        print(f"{each.trader or 'janitor':<8}{when}", *(f"{kind} {tokens[kind]:<5}" for kind in LIST_PRICES))


async def measure(options):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if options.database == "postgres" else None
        async with embedded_temporal(Path(folder), ui=False) as temporal:
            normal, *others = [await bill_for(each, temporal.address, postgres) for each in SCENARIOS]
    if options.calls:
        list_calls(normal)
    met = report(normal)
    compare(normal, others)
    print()
    agreed = [ledger_agrees(bill) for bill in (normal, *others)]
    return met and all(agreed)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--calls", action="store_true", help="list each call of the normal days")
    return int(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())
