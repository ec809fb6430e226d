"""The price of the week's or the month's broken rules, which code shows beside a review's card."""

from dataclasses import replace

from atlas.coach.agenda.agenda import agenda_for
from atlas.coach.reports.rule_price import RulePriceText
from atlas.coach.turn.context import TurnContext
from atlas.insight.record.periods import under_review
from atlas.policy.rules.breaches import price_on_record
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction


def with_rule_price(tx: TenantTransaction, context: TurnContext) -> TurnContext:
    """Read as the review is held, so that a statement sent just before it counts."""
    profile, lines, trades = context.profile, context.release.lines, Trades(tx.scope)
    if profile is None or not profile.limits or not trades.has_any():
        return context
    if (period := agenda_for(context).progress.period) is None:
        return context
    span = under_review(period, context.today)
    if (price := price_on_record(profile, trades.between(span.start, span.end, profile), span.start)) is None:
        return context
    text = RulePriceText(price, profile, lines).in_brief
    return replace(context, rule_price=lines.say("breaches.in_review", period=period, text=text))
