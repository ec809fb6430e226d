"""The day's tally as it is stored, and the loosened rules that begin when a day ends."""

from datetime import date, datetime, timedelta

from atlas.domain.day import DayPlan
from atlas.domain.journal.facts import Author, Dated, FormChanged
from atlas.domain.journal.rules import RuleDeferred, RulesChecked
from atlas.domain.trading.statement_imports import DayTrades
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.sheet import sheet_of
from atlas.policy.rules.changes import OWN_RULES, with_deferred
from atlas.policy.rules.fed_day import has_failed
from atlas.policy.rules.tally import RecordedDay, TradedDay
from atlas.tenants.feeds.states import feed_states
from atlas.tenants.records.documents import USER_MD
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction


def recorded_on(tx: TenantTransaction, profile: Profile | None, day: date) -> RecordedDay:
    trades = Trades(tx.scope)
    if profile is None or not trades.has_any():
        return RecordedDay()
    held, feeds = trades.by_day(day, day, profile).get(day), tuple(feed_states(tx).values())
    # A feed that has failed vouches for nothing that they have told since.
    heard_at = [feed.heard_at for feed in feeds if feed.failed_at is None]
    as_of = max(filter(None, [trades.last_added_at() if held else None, *heard_at]), default=None)
    return RecordedDay(held or DayTrades(), as_of, trades.fed(day, day, profile), feeds)


def stored_day(tx: TenantTransaction, profile: Profile, plan: DayPlan) -> TradedDay:
    return TradedDay(profile, plan, sheet_of(plan.day, tx.journal.on(plan.day)), recorded_on(tx, profile, plan.day))


def withdraw_unseen_credit(tx: TenantTransaction, plan: DayPlan) -> None:
    """At the day's end. A rule that was kept until a feed failed may not have been kept after."""
    if any(has_failed(feed, plan) for feed in feed_states(tx).values()):
        verdicts = sheet_of(plan.day, tx.journal.on(plan.day)).facts(RulesChecked)
        if verdicts and verdicts[-1].kept:
            unseen = RulesChecked(broken=verdicts[-1].broken)
            tx.journal.append([Dated(plan.day, unseen)], plan.ends_at, Author.PLATFORM)


def begin_deferred_rules(tx: TenantTransaction, ended: date, at: datetime) -> None:
    for entry in sheet_of(ended, tx.journal.on(ended)).entries:
        if isinstance(change := entry.fact, RuleDeferred):
            tx.documents.write(USER_MD, with_deferred(tx.documents.user_md, [change]), entry.sources)
            logged = FormChanged(fields=(str(change.rule or OWN_RULES),), reason=change.reason)
            tx.journal.append([Dated(ended + timedelta(days=1), logged)], at, Author.PLATFORM, entry.sources)
