"""What the function of an intake command is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass

from atlas.billing.links import BillingLinks
from atlas.clock import Clock
from atlas.domain.messages import ChannelName, CoachMessage, TraderMessage
from atlas.messaging.channels.channel import AddressedChannel
from atlas.services.stripe.client import Stripe
from atlas.shared.lines import Lines
from atlas.tenants.leaving.wipe import Wiper
from atlas.tenants.tenant import Tenant, TenantTransaction

Reply = Callable[[TenantTransaction], list[CoachMessage]]
"""Runs in the transaction that stores the command, and gives the messages to send."""


class Erased:
    """The trader is gone, and there is nowhere left to store their message."""


@dataclass(frozen=True)
class CommandServices:
    wiper: Wiper
    links: BillingLinks
    stripe: Stripe | None
    push_channel: AddressedChannel | None
    clock: Clock


@dataclass(frozen=True)
class IntakeRequest:
    tenant: Tenant
    said: TraderMessage
    channel: ChannelName
    lines: Lines
    services: CommandServices


def saying(text: str) -> Reply:
    return lambda _tx: [CoachMessage(text=text)]
