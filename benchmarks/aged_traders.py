"""Traders with months of use behind them, written straight into storage, for the benchmarks."""

import random
from datetime import datetime
from itertools import groupby

from atlas.domain.facts import Author, Dated
from atlas.domain.messages import Bubble, Said
from atlas.domain.standing import TenantState
from atlas.tenants.conversation import Status
from tests.fakes.traders import user_md
from tests.insight import journals

EXCHANGES_A_DAY = 10
ANSWERS = ["Yes", "No", "7", "Full routine", "Two trades"]
SUBJECTS = ["crude", "gold", "my sister", "the rent", "sleep", "the open", "payrolls", "my size", "the gym", "copper"]
FORM = {
    "primary_pattern": "revenge_trading",
    **dict.fromkeys(("pattern_detail", "pattern_trigger", "recent_example", "goal_90day"), "I want it all back. " * 12),
}


def words(chance):
    return (
        f"{chance.choice(journals.OPENINGS)} {chance.choice(journals.ENDINGS)}. "
        f"I keep thinking about {chance.choice(SUBJECTS)} and {chance.choice(SUBJECTS)} near {chance.randint(1, 6000)}."
    )


def trader_aged(platform, days, telegram_chat=None):
    """Weekdays of twenty messages, with the facts of a plan, trades and a debrief; reviews on Sundays."""
    now, chance = platform.clock.now(), random.Random(days)
    made = platform.registry.create(
        "Nadia", now, TenantState.ACTIVE, user_md=user_md(**FORM), telegram_chat=telegram_chat
    )
    tenant, shift = platform.registry.open(made.tenant_id), now.date() - journals.day(days)
    with tenant.writing() as books:
        books.documents.write("PROFILE.md", "\n".join(words(chance) for _ in range(40)))
        for told_on, entries in groupby(journals.lifelike(days).entries, lambda entry: entry.day):
            day = told_on + shift
            at = datetime.combine(day, now.timetz())
            for _ in range(EXCHANGES_A_DAY if told_on.weekday() < 5 else 1):
                text = words(chance) if chance.random() < 0.6 else chance.choice(ANSWERS)
                said = books.conversation.add(Said(text=text), at, day, Status.DONE)
                books.conversation.add(Bubble(text=f"{words(chance)} What then?"), at, day, Status.DONE)
            books.journal.append([Dated(day, entry.fact) for entry in entries], at, Author.MODEL, [said.id])
            books.documents.write(f"memory/daily/{day}.md", words(chance), [said.id])
    return tenant
