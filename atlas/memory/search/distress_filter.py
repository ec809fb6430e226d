"""Words that were said in distress must never come back: not as a receipt, and not from one of the model's tools."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from atlas.domain.delivery import Urgency
from atlas.domain.messages import CoachMessage, Message, Role, TraderMessage
from atlas.domain.status import Notice
from atlas.memory.erasure.traces import GAP, Traces, sentences_in, texts_within
from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.engine.terms import terms
from atlas.memory.search.feed import pack_stamps, unpack_stamps
from atlas.memory.search.results import SearchResult, Source, Viewpoint
from atlas.policy.distress.levels import Level
from atlas.policy.distress.screen import DistressScreen
from atlas.tenants.db.tables.core import outbox
from atlas.tenants.records.history import History
from atlas.tenants.tenant import TenantTransaction

_LONGEST_BURST = 20
_HOLD_FLOW = "hold"
_BYTES_PER_CHARACTER = 80


class DistressWords:
    """What one tenant has said in distress, with the replies, facts and notes that came of it."""

    def __init__(self, viewpoint: Viewpoint, screen: DistressScreen, packed: Packed | None = None) -> None:
        self.viewpoint = viewpoint
        self._screen = screen
        self._through = 0
        self._stamps: dict[str, bytes] = {}
        self._ids: set[int] = set()
        self._said: set[str] = set()
        self._noted: set[str] = set()
        self._single_terms: set[str] = set()
        self._traces = Traces((), names=self._sounds_like_distress)
        if packed:
            self._through, self._stamps = packed["through"], unpack_stamps(packed["stamps"])
            self._ids, self._said, self._noted = (set(packed[name]) for name in ("ids", "said", "noted"))
            self._trace()

    def packed(self) -> Packed:
        found = {"ids": sorted(self._ids), "said": sorted(self._said), "noted": sorted(self._noted)}
        return {"through": self._through, "stamps": pack_stamps(self._stamps), **found}

    @property
    def size_bytes(self) -> int:
        return _BYTES_PER_CHARACTER * (sum(map(len, self._said | self._noted)) + 2 * len(self._stamps))

    def catch_up(self, tx: TenantTransaction) -> None:
        # The model may yet mark what is in the inbox, and the screen what it has yet to read, so those are read again.
        waiting = [each.message.id - 1 for each in tx.conversation.inbox(parked=True)]
        if (unscreened := tx.status.unscreened_from) is not None:
            waiting.append(unscreened - 1)
        after, self._through = self._through, min(waiting, default=tx.status.last_id)
        known = len(self._said), len(self._noted)
        for message in _of_distress(tx, tx.conversation.words_after(after)):
            self._ids.add(message.id)
            if message.role is Role.TRADER:
                self._said.add(message.body.text)
        if self._ids:
            entries = tx.journal.after(max(after, min(self._ids)))
            filed = (entry.fact for entry in entries if not self._ids.isdisjoint(entry.sources))
            lines = (line for file in tx.documents.files_changed(self._stamps) for line in file.lines)
            self._noted.update(text for fact in filed for text in texts_within(fact))
            self._noted.update(line.text for line in lines if not self._ids.isdisjoint(line.sources))
        if known != (len(self._said), len(self._noted)):
            self._trace()

    def _trace(self) -> None:
        self._single_terms = {each[0] for each in map(terms, self._noted) if len(each) == 1}
        self._traces = Traces(self._said | self._noted, names=self._sounds_like_distress)

    def scrubbed(self, text: str) -> str:
        self._screen.read_ahead(sentences_in(text))
        return self._traces.scrubbed(text)

    def left_of(self, tx: TenantTransaction, candidates: Sequence[SearchResult]) -> Iterator[SearchResult]:
        """Their own words come whole or not at all. Anything else loses the sentences that repeat them."""
        self._screen.read_ahead(text for found in candidates for text in _to_screen(found))
        for found in candidates:
            if _message_id(found) in self._ids or _answers_imported_distress(tx, found, self._screen):
                continue
            if found.source is Source.KNOWLEDGE:
                yield found
            elif found.role is Role.TRADER:
                is_calm = found.source is not Source.QUOTE or self.scrubbed(found.text) == found.text
                yield from [found] if is_calm and self._screen.level(found.text) is Level.NONE else []
            elif (text := self.scrubbed(found.text)) != GAP:
                yield replace(found, passage=replace(found.passage, text=text))

    def _sounds_like_distress(self, sentence: str) -> bool:
        """Imported words never passed intake's screen, and one word alone leaves no trace."""
        is_noted = bool(self._single_terms) and not self._single_terms.isdisjoint(terms(sentence))
        return is_noted or self._screen.level(sentence) is not Level.NONE


def without_distress(tx: TenantTransaction, candidates: Iterable[SearchResult]) -> list[SearchResult]:
    with_ids = [(found, _message_id(found)) for found in candidates]
    # They are read again, since the turn that marks a message has opened it for recall before that.
    messages = tx.conversation.among([message_id for _, message_id in with_ids if message_id is not None])
    calm = {message.id for message in messages if not _said_in_distress(tx, message)}
    return [found for found, message_id in with_ids if message_id is None or message_id in calm]


def _to_screen(found: SearchResult) -> Iterator[str]:
    """What `left_of` will ask the screen about. Only its speed depends on this."""
    if found.role is Role.TRADER:
        yield found.text
    if found.source is Source.QUOTE or (found.role is not Role.TRADER and found.source is not Source.KNOWLEDGE):
        yield from sentences_in(found.text)


def _message_id(found: SearchResult) -> int | None:
    return int(found.place.removeprefix("message/")) if found.source is Source.MESSAGE else None


def _of_distress(tx: TenantTransaction, messages: Iterable[Message]) -> Iterator[Message]:
    """With the replies, which say it again in other words."""
    urgent = tx.scope.select(outbox, outbox.c.urgency == int(Urgency.CRISIS)).with_only_columns(outbox.c.message_id)
    crisis_replies = {row.message_id for row in tx.scope.rows(urgent)}
    burst: list[Message] = []
    is_reply = False
    for message in messages:
        if isinstance(body := message.body, TraderMessage):
            is_reply = is_reply and bool(burst)
            burst.append(message)
            if _is_marked(message):
                is_reply = True
                yield message
            continue
        if body.flow == _HOLD_FLOW or message.id in crisis_replies:
            yield from (*burst, message)
        elif is_reply and not body.unprompted:
            yield message
        burst = []


def _answers_imported_distress(tx: TenantTransaction, found: SearchResult, screen: DistressScreen) -> bool:
    if found.source is not Source.HISTORY or found.role is not Role.COACH:
        return False
    earlier = History(tx.scope).around(int(found.place.removeprefix("history/")), 1)[:1]
    return any(line.said.role is Role.TRADER and screen.level(line.said.text) is not Level.NONE for line in earlier)


def _is_marked(message: Message) -> bool:
    return isinstance(message.body, TraderMessage) and message.body.distress is not None


def _said_in_distress(tx: TenantTransaction, message: Message) -> bool:
    if _is_marked(message):
        return True
    return Notice.CRISIS in tx.status.notices and _answered_as_a_crisis(tx, message.id)


def _answered_as_a_crisis(tx: TenantTransaction, message_id: int) -> bool:
    """With a crisis reply, or during a hold."""
    for later in tx.conversation.words_after(message_id, _LONGEST_BURST):
        if isinstance(later.body, CoachMessage):
            outgoing = tx.outbox.get(later.id)
            return later.body.flow == _HOLD_FLOW or (
                outgoing is not None and outgoing.delivery_terms.urgency is Urgency.CRISIS
            )
    return False
