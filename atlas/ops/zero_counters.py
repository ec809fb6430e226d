"""Brings counters into being at zero. Prometheus cannot see the increase of a series that is born at one."""

from dataclasses import fields
from itertools import product

from atlas import metrics
from atlas.coach.turn.events import EventKind
from atlas.domain.business.money import Allowance, Usage
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import Urgency
from atlas.domain.messages import ChannelName, Voice
from atlas.ops.alfred.model import OUTAGES
from atlas.policy.conduct import Refusal
from atlas.policy.distress.levels import Level
from atlas.tenants.fleet.objectives import LOST_REASONS, Objective


def start_at_zero() -> None:
    known = (
        (metrics.OBJECTIVES, product(Objective, ("met", "missed"))),
        (metrics.MESSAGES, product(ChannelName)),
        (metrics.DISTRESS, product(set(Level) - {Level.NONE}, ("screen", "model"))),
        (metrics.TOUCHPOINTS, product(Touchpoint, ["posted"], [""])),
        (metrics.TOUCHPOINTS, product(Touchpoint, ["stood_down"], LOST_REASONS)),
        (metrics.UNSTORED_CRISES, product(("delivered", "undelivered"))),
        (metrics.TURNS, product(Voice)),
        (metrics.TURN_EVENTS, product([EventKind.REFUSED], Refusal)),
        (metrics.TURN_EVENTS, product([EventKind.FALLBACK], (*OUTAGES, "unusable"))),
        (metrics.MODEL_CALLS, product(("answered", "busy", "rejected", "unknown"))),
        (metrics.MODEL_TOKENS, product(field.name for field in fields(Usage))),
        (metrics.MODEL_SPEND, product(Allowance)),
        (metrics.TELEGRAM_UNKNOWN, product(("update", "message", "block", "status", "shape", "error"))),
        (metrics.DELIVERIES, product((urgency.name.lower() for urgency in Urgency), ["sent"])),
    )
    for counter, series in known:
        for labels in series:
            counter.labels(*labels)
