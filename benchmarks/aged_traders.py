"""Traders with months of use behind them, written straight into storage, for the benchmarks."""

import random
from datetime import datetime
from itertools import chain, groupby

from atlas.coach.reports.long_form import headings
from atlas.coach.turn.wrap_up import MONTH_THREE
from atlas.domain.journal.facts import Author, Dated, Portrait
from atlas.domain.messages import CoachMessage, Message, TraderMessage
from atlas.domain.status import TenantState
from atlas.tenants.db.tables.core import messages
from atlas.tenants.records.conversation import InboxStatus
from tests.fakes.traders import user_md
from tests.insight import journals

EXCHANGES_A_DAY = 10
ANSWERS = ["Yes", "No", "7", "Full routine", "Two trades"]
SUBJECTS = ["crude", "gold", "my sister", "the rent", "sleep", "the open", "payrolls", "my size", "the gym", "copper"]
FORM = {
    "country": "US",
    "onboarding_started": "2025-11-01",
    "onboarding_completed": "2025-11-01",
    "coaching_start_date": "2025-11-02",
    "markets": "futures",
    "instruments": "ES, NQ and sometimes crude",
    "timeframes": "5 minutes, with the hourly for levels",
    "style": "Intraday. I fade the first failed push out of the opening range, and hold for the other side of it.",
    "experience_years": "4",
    "experience_response": "Four years, two of them with no plan at all. Full time since I left the agency.",
    "profitability": "breakeven",
    "profitability_detail": "Most weeks are green, and then one day a month gives back all of it and a little more.",
    "primary_pattern": "revenge_trading",
    "pattern_detail": (
        "After a stop that I think was unfair I am back in within a minute, bigger, with no setup. I know while I am "
        "doing it. I tell myself that one good trade gets me flat and then I will stop, and I never do stop."
    ),
    "pattern_trigger": "Being stopped by a tick and then watching it go my way, above all in the first hour.",
    "recent_example": (
        "Last Thursday I was down 200 at ten, which is nothing. I doubled up on a short into a trend day, moved the "
        "stop twice, and closed it at minus 1,900 when my sister rang. I told her that the morning had been fine."
    ),
    "coaching_insight": "The loss is bearable and feeling cheated is not. The second trade is an appeal.",
    "trial_through_line": "Put five minutes between a stop and the next click, and say what you feel before you act.",
    "routine_morning": "Coffee, overnight levels, the calendar, then marking up the chart if I am up in time.",
    "routine_during": "Nothing fixed. I mean to stand up after each trade, and I mostly forget to.",
    "routine_post": "Screenshots on good days. On bad days I shut the laptop and do not look until the weekend.",
    "routine_gaps": "No pause after a loss, no written daily limit, and no review of just the days that need one.",
    "routine_compliance_estimate": "About three days in five",
    "routine_commitments": "Write the plan on paper, walk round the block after any stop, debrief before lunch",
    "previous_psych_work": "books",
    "previous_detail": "Read the usual two and agreed with them. Kept a journal for six weeks, until a bad day.",
    "goal_90day": "Ninety days without one that I have to hide. I would take a flat quarter with no blow-up in it.",
    "goal_process": "Three trades a day at most, never add to a loser, stop at two full losses",
    "communication_style": "Direct. Tell me when I am making excuses, and do not cheer for me.",
    "check_in_frequency": "proactive",
    "nudge_preference": "nudge",
    "silence_preference": "respect_space",
    "debrief_depth": "deep",
    "next_session_focus": "The minute after the first stop",
    "calibration_complete": "true",
}
RULES = {
    "daily_loss_limit": "$600",
    "daily_loss_limit_reason": "past that I am only trying to get it back",
    "max_trades_per_day": "5",
    "max_trades_per_day_reason": "the sixth is always boredom",
    "max_losses_in_a_row": "3",
    "max_losses_in_a_row_reason": "by then I am not reading the chart",
    "max_size": "2",
    "max_size_reason": "with three I watch the money",
    "wait_after_loss_minutes": "5",
    "wait_after_loss_minutes_reason": "the urge passes if I stand up",
    "no_trading_after": "13:00",
    "no_trading_after_reason": "I give back the morning at lunch",
}
PORTRAIT = Portrait(
    primary="compensator",
    predictions=[
        {"when": "after_loss", "expect": "revenge", "text": "A stop that feels unfair will have you back in at once."},
        {"when": "under_pressure", "expect": "oversized", "text": "After a short night you will reach for more size."},
        {"when": "after_win", "expect": "fomo_entry", "text": "A good trade will make the next move look like yours."},
    ],
)


def words(chance, subjects=SUBJECTS):
    return (
        f"{chance.choice(journals.OPENINGS)} {chance.choice(journals.ENDINGS)}. "
        f"I keep thinking about {chance.choice(subjects)} and {chance.choice(subjects)} near {chance.randint(1, 6000)}."
    )


def portrait(lines, chance):
    """About a thousand words under the seven headings."""
    paragraphs = (
        (heading, *(" ".join(words(chance) for _ in range(2)) for _ in range(4))) for heading in headings(lines)
    )
    return "\n\n".join(chain.from_iterable(paragraphs))


def trader_aged(platform, days, telegram_chat=None, name="Nadia", **fields):
    """Weekdays of twenty messages, with the facts of a plan, trades and a debrief; reviews on Sundays."""
    now, chance = platform.clock.now(), random.Random(days)
    made = platform.registry.create(
        name, now, TenantState.ACTIVE, user_md=user_md(name=name, **FORM | RULES | fields), telegram_chat=telegram_chat
    )
    tenant, shift = platform.registry.open(made.tenant_id), now.date() - journals.day(days)
    talk = []
    with tenant.writing() as tx:
        tx.documents.write("PROFILE.md", portrait(platform.releases.current().lines, chance))
        for told_on, entries in groupby(journals.lifelike(days).entries, lambda entry: entry.day):
            day = told_on + shift
            at = datetime.combine(day, now.timetz())
            for _ in range(EXCHANGES_A_DAY if told_on.weekday() < 5 else 1):
                text = words(chance) if chance.random() < 0.6 else chance.choice(ANSWERS)
                said = Message(tx.scope.next_id(), at, day, TraderMessage(text=text))
                talk += said, Message(tx.scope.next_id(), at, day, CoachMessage(text=f"{words(chance)} What then?"))
            tx.journal.append([Dated(day, entry.fact) for entry in entries], at, Author.MODEL, [said.id])
            tx.documents.write(f"memory/daily/{day}.md", words(chance), [said.id])
        # One statement, where `add` would make one for each.
        rows = (
            {"id": each.id, "role": each.role, "at": each.at, "day": each.day} | tx.conversation._sealed(each)
            for each in talk
        )
        tx.scope.insert_all(messages, [row | {"status": InboxStatus.DONE} for row in rows])
        drawn = [age for age in (0, MONTH_THREE.days) if age < days]
        tx.journal.append([Dated(journals.day(age) + shift, PORTRAIT) for age in drawn], now, Author.MODEL)
    return tenant
