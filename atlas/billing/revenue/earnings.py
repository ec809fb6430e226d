"""Turns what Stripe says of a subscription into the trader's plan and the changes in their revenue."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from atlas.billing.stripe.payment_status import payment_of
from atlas.domain.business.plans import OTHER, Catalogue
from atlas.domain.business.revenue import NOTHING, Earning, RevenueChange, RevenueStage
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.budget import daily_cap
from atlas.policy.subscription import Payment
from atlas.services.stripe.objects import StripeStatus, SubscriptionView
from atlas.tenants.records.revenue import add_changes, last_change
from atlas.tenants.tenant import TenantTransaction


def plan_and_budget(view: SubscriptionView | None, catalogue: Catalogue) -> tuple[str | None, int | None]:
    """Without a subscription that is still open, there is neither."""
    if view is None or view.ended:
        return None, None
    plan = catalogue.plan_of(view.prices)
    return (plan.name, plan.daily_budget) if plan else (OTHER, None)


def note_revenue(tx: TenantTransaction, views: Sequence[SubscriptionView], catalogue: Catalogue, now: datetime) -> None:
    """`views` are the trader's subscriptions, best first."""
    best = views[0] if views else None
    plan, daily_budget = plan_and_budget(best, catalogue)
    if best is not None and plan is not None and tx.status.plan is None:
        tx.ledger.attribute_to(plan, since=best.started_at or now)
    if tx.status.budget_spent and daily_cap(daily_budget) > daily_cap(tx.status.daily_budget):
        tx.status.reopen_budget()
        tx.status.set_task(TimedTask.REOPEN_BUDGET, now)
        tx.status.supersede_turns()
    tx.status.change_plan(plan, daily_budget)
    add_changes(tx.scope, changes_since(last_change(tx.scope), best, catalogue, now))


def changes_since(
    last: RevenueChange | None, view: SubscriptionView | None, catalogue: Catalogue, now: datetime
) -> list[RevenueChange]:
    """Stripe dates a trial, a first payment and an end, so those keep their dates even if Atlas hears of them late."""
    if view is not None and view.status is None:
        return []
    was, story = last.earning if last else NOTHING, _story(view, catalogue, now) if view else []
    present = story.pop() if story else RevenueChange(now, NOTHING)
    if was.stage is RevenueStage.TRIAL:
        missed = [each for each in story if each.earning.stage is not RevenueStage.TRIAL]
    else:
        missed = [each for each in story if last is None or (was == NOTHING and last.at < each.at <= now)]
    changes: list[RevenueChange] = []
    earliest = last.at if last else None
    for each in [*missed, present]:
        if each.earning != was:
            earliest = max(min(each.at, now), earliest or min(each.at, now))
            changes.append(replace(each, at=earliest))
            was = each.earning
    return changes


def _story(view: SubscriptionView, catalogue: Catalogue, now: datetime) -> list[RevenueChange]:
    """Its trial and its first payment, if it had them, and last how it stands now."""
    plan = catalogue.plan_of(view.prices)

    def change(stage: RevenueStage, at: datetime) -> RevenueChange:
        if stage is RevenueStage.NONE:
            return RevenueChange(at, NOTHING)
        monthly = 0 if stage is RevenueStage.TRIAL else view.charge.at(at) if view.charge else None
        return RevenueChange(at, Earning(stage, plan.name if plan else OTHER, view.currency, monthly))

    started = view.started_at or now
    story = [change(RevenueStage.TRIAL, started)] if view.trial_end else []
    if _has_been_paid(view):
        story.append(change(RevenueStage.PAYING, view.trial_end or started))
    return [*story, change(_stage(view), view.ended_at or now)]


def _stage(view: SubscriptionView) -> RevenueStage:
    if view.status is StripeStatus.TRIALING:
        return RevenueStage.TRIAL
    if view.status not in (StripeStatus.ACTIVE, StripeStatus.PAST_DUE) or view.collection_paused:
        return RevenueStage.NONE
    if _has_been_paid(view):
        return RevenueStage.PAYING if view.status is StripeStatus.ACTIVE else RevenueStage.OVERDUE
    # Stripe makes a trial `active` an hour before it tries the card.
    return RevenueStage.TRIAL if view.trial_end and payment_of(view) is Payment.PAID else RevenueStage.NONE


def _has_been_paid(view: SubscriptionView) -> bool:
    never_began = StripeStatus.TRIALING, StripeStatus.INCOMPLETE, StripeStatus.INCOMPLETE_EXPIRED
    return view.status not in never_began and not view.awaits_first_payment
