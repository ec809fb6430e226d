"""The stretch of conversation that one run reads, and the request that asks what the record lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, timedelta, tzinfo

from atlas.coach.model.tool_specs import fact_signatures
from atlas.coach.model.untrusted_text import as_data
from atlas.domain.commands import Runner
from atlas.domain.journal.facts import Status
from atlas.domain.messages import CoachMessage, Medium, Message, TraderMessage
from atlas.domain.status import Notice, TenantStatus
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.render.figures import day_text, within
from atlas.insight.render.notes import notes_within
from atlas.insight.wording import clip, one_line
from atlas.services.model.messages import Request, Text, UserTurn
from atlas.shared.flows import HOLD, ONBOARDING, WELCOME
from atlas.shared.lines import Lines
from atlas.tenants.day.janitor import unread_by_janitor
from atlas.tenants.tenant import TenantTransaction

# What steers a live conversation (a moment, an answer) or takes something back (a correction) is the coach's alone.
KINDS = ("plan", "trade", "error", "missed", "debrief", "quote", "pressure", "belief", "pattern", "override")
TALK_BYTES = 10_000
MAX_TOKENS = 1_500
_MOST_MESSAGES = 200
# A line or two, such as a good night.
_POSTSCRIPT_CHARS = 200
_LONGEST_MESSAGE_BYTES = 8_000
_QUESTION_CHARS = 160
_RECORDED_CHARS = 1_800
_EARLIER_CHARS = 450
_EARLIER_DAYS = timedelta(days=7)
_NOT_COACHING = (ONBOARDING, WELCOME, HOLD)
_BEFORE_A_CRISIS = timedelta(hours=1)


@dataclass(frozen=True)
class ShownMessage:
    message: Message
    shown: str
    """With the question that it answers. Empty for a message that is not for the janitor."""


@dataclass(frozen=True)
class ConversationPage:
    """Messages of one day, in order, after any postscript to the day before."""

    passages: tuple[ShownMessage, ...]
    is_postscript: bool = False
    """It is only a few last words of a day whose other messages have been read."""

    @property
    def day(self) -> date:
        return self.passages[-1].message.day

    @property
    def heard(self) -> list[Message]:
        return [passage.message for passage in self.passages if passage.shown]

    def within(self, room: int) -> "ConversationPage":
        """Its start, up to so many bytes. One message is always kept."""
        taken = 0
        for count, passage in enumerate(self.passages):
            size = len(passage.shown.encode(errors="replace"))
            if taken and size and taken + size > room:
                return ConversationPage(self.passages[:count])
            taken += size
        return self


def next_page(tx: TenantTransaction, earliest: date) -> ConversationPage:
    page = _days_page(tx, tx.status.janitor_read_id, earliest)
    if not page.heard or sum(len(message.body.text) for message in page.heard) > _POSTSCRIPT_CHARS:
        return page
    last_read = tx.conversation.get(tx.status.janitor_read_id)
    if last_read is None or last_read.day != page.day:
        return page
    following = _days_page(tx, page.passages[-1].message.id, earliest)
    return ConversationPage((*page.passages, *following.passages), is_postscript=not following.passages)


def _days_page(tx: TenantTransaction, after_id: int, earliest: date) -> ConversationPage:
    unread = unread_by_janitor(tx, after_id, earliest, _MOST_MESSAGES)
    if not unread:
        return ConversationPage(())
    profile = tx.documents.profile
    zone = profile.zone if profile else UTC
    talk = tx.conversation.latest(1, before=unread[0].id)
    talk += tx.conversation.after(unread[0].id - 1, 3 * len(unread) + _MOST_MESSAGES // 10)
    places = {message.id: place for place, message in enumerate(talk)}
    passages = []
    for message in unread:
        place = places.get(message.id, len(talk))
        reply = next((later.body for later in talk[place + 1 :] if isinstance(later.body, CoachMessage)), None)
        before = talk[place - 1].body if 0 < place < len(talk) else None
        readable = _is_own_talk(message) and not _is_set_apart(message, reply, tx.status)
        passages.append(ShownMessage(message, _shown(message, before, zone) if readable else ""))
    return ConversationPage(tuple(passages))


def request_for(page: ConversationPage, chronicle: Chronicle, lines: Lines) -> Request:
    """It offers no tool: all that the model can do is answer."""
    signatures = fact_signatures()
    facts = "\n".join(f"{kind} {signatures[kind]}: {lines.say(f'tools.facts.{kind}')}" for kind in KINDS)
    sections = [lines.say("janitor.earlier"), as_data("\n".join(_earlier(chronicle, page.day)))]
    for day in dict.fromkeys(message.day for message in page.heard):
        named = f"{day:%A} {day}"
        sections += [
            lines.say("janitor.recorded", day=named),
            as_data("\n".join(notes_within(_RECORDED_CHARS, chronicle.sheet(day)))),
            lines.say("janitor.talk", day=named),
            *(passage.shown for passage in page.passages if passage.shown and passage.message.day == day),
        ]
    system = Text(lines.say("janitor.prompt", facts=facts))
    return Request((system,), (), (UserTurn((Text("\n".join(sections)),)),), MAX_TOKENS)


def _is_own_talk(message: Message) -> bool:
    """Code has already made all there is to make of a tap or a command."""
    said = message.body
    if not isinstance(said, TraderMessage) or said.forwarded or said.medium is Medium.TAP:
        return False
    return bool(said.text.strip() if said.command is None else said.is_run_by(Runner.FLOW) and said.argument)


def _is_set_apart(message: Message, reply: CoachMessage | None, status: TenantStatus) -> bool:
    """What was said in distress must never come back as a receipt."""
    crisis = status.notices.get(Notice.CRISIS)
    return (
        (isinstance(message.body, TraderMessage) and message.body.distress is not None)
        or (reply is not None and reply.flow in _NOT_COACHING)
        or (status.hold_since is not None and message.at >= status.hold_since)
        or (crisis is not None and crisis - _BEFORE_A_CRISIS <= message.at <= crisis)
    )


def _shown(message: Message, before: TraderMessage | CoachMessage | None, zone: tzinfo) -> str:
    text = message.body.text.encode(errors="replace")[:_LONGEST_MESSAGE_BYTES].decode(errors="ignore")
    line = f"{message.id} trader {message.at.astimezone(zone):%H:%M} {as_data(text)}"
    if isinstance(before, CoachMessage):
        return f"coach {as_data(one_line(before.text)[-_QUESTION_CHARS:])}\n{line}"
    return line


def _earlier(chronicle: Chronicle, day: date) -> Iterator[str]:
    record = chronicle.record
    before = record.lines(day - _EARLIER_DAYS, day - timedelta(days=1))
    days = (f"{line.day}: {day_text(line)}" for line in reversed(before))
    patterns = (f"pattern: {clip(seen.name, 60)}" for seen in reversed(record.patterns) if seen.status is Status.ACTIVE)
    beliefs = (f"belief: {clip(held.text, 90)}" for held in reversed(record.beliefs))
    for part in (days, patterns, beliefs):
        yield from within(_EARLIER_CHARS, part)
