"""Chooses among a flow's wordings, and puts an item's question."""

from collections.abc import Sequence

from atlas.coach.agenda.buttons import SKIP, buttons_for, way_out
from atlas.coach.agenda.flow_progress import Progress
from atlas.coach.agenda.placeholders import filled
from atlas.domain.messages import Button, CoachMessage, Voice
from atlas.shared.flows import Item, Wording


def worded(progress: Progress, wordings: Sequence[Wording]) -> str:
    """The first `when` that holds picks the candidates. They take turns by day, and one said lately waits longest."""
    fitting = [wording for wording in wordings if fits(progress, wording)]
    occasion = next((wording.when for wording in fitting if wording.when), ())
    in_theirs = progress.context.release.lines.wording
    texts = [filled(in_theirs(wording.text), progress.words) for wording in fitting if wording.when == occasion]
    if not texts:
        return ""
    context = progress.context
    turn = len(context.chronicle.record.lines_before(context.today)) % len(texts)
    said = [message.body.text for message in context.conversation if isinstance(message.body, CoachMessage)]
    return min(
        texts[turn:] + texts[:turn],
        key=lambda text: max((at for at, earlier in enumerate(said) if text in earlier), default=-1),
    )


def fits(progress: Progress, wording: Wording) -> bool:
    return all(name in progress.words for name in wording.placeholders) and progress.holds(wording.when)


def answer_buttons(progress: Progress, item: Item) -> tuple[Button, ...]:
    skip = () if item.needed else (way_out(progress, item, SKIP),)
    return (*buttons_for(progress, item, item.options), *skip)


def question(progress: Progress, item: Item, *preamble: str) -> CoachMessage:
    # An operator's wordings may all be for other days; the question must still be put.
    asking = worded(progress, item.ask) or progress.context.release.lines.say("basic.ask_anyway", learn=item.learn)
    buttons = answer_buttons(progress, item)
    return CoachMessage(text=paragraphs(*preamble, asking), buttons=buttons, asked=item.id, voice=Voice.BASIC)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
