"""The question about suicide. It stays open until it is answered or a day has passed, whatever is said between."""

from contextlib import suppress
from datetime import datetime, timedelta

from atlas.domain.messages import Button, CoachMessage, Medium, TraderMessage
from atlas.domain.status import TenantStatus
from atlas.policy.distress.assent import is_about_trading, level_of_answer
from atlas.policy.distress.levels import Level
from atlas.shared.lines import Lines
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.tenant import TenantTransaction

OPEN_FOR = timedelta(days=1)
_TAPS = {"safety:yes": Level.CRISIS, "safety:no": Level.NONE}
_LOOK_BACK = 10


def answer_buttons(lines: Lines) -> tuple[Button, ...]:
    return tuple(Button(label=lines.say(f"{choice.replace(':', '.')}_button"), choice=choice) for choice in _TAPS)


def is_open(status: TenantStatus, now: datetime) -> bool:
    return status.safety_asked_at is not None and now - status.safety_asked_at < OPEN_FOR


def answer_in(tx: TenantTransaction, said: TraderMessage, now: datetime) -> Level | None:
    """What this message says to the question, if it answers it. A button counts however late it is tapped."""
    if said.choice is not None:
        return _TAPS.get(said.choice)
    if not is_open(tx.status, now) or said.forwarded or said.command:
        return None
    return level_of_answer(said.text, directly=was_asked_last(tx))


def is_reaction(tx: TenantTransaction, said: TraderMessage, now: datetime) -> bool:
    """Words straight after the question that neither answer it nor turn back to trading: "why do you ask"."""
    typed = said.medium in (Medium.TEXT, Medium.VOICE) and not (said.forwarded or said.command)
    return typed and is_open(tx.status, now) and not is_about_trading(said.text) and was_asked_last(tx)


def was_asked_last(tx: TenantTransaction) -> bool:
    with suppress(Unreadable):
        bodies = (message.body for message in reversed(tx.conversation.latest(_LOOK_BACK)))
        return next((body.asked for body in bodies if isinstance(body, CoachMessage)), Level.UNSURE) == Level.UNSURE
    return True
