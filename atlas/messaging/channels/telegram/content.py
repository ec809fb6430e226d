"""What a Telegram message says, read alone and then against the conversation that it edits or answers."""

from dataclasses import replace

from atlas.domain.messages import LONGEST_MESSAGE, Medium, Message, TraderMessage
from atlas.domain.operating.bots import FIRST_BOT, of_bot
from atlas.services.telegram.long_text import split_message
from atlas.services.telegram.rich_text import TICKED, UNTICKED
from atlas.services.telegram.updates import Incoming, IncomingKind
from atlas.tenants.tenant import TenantTransaction

LONGEST_QUOTE = 1_000
ATTACHED = (IncomingKind.VOICE, IncomingKind.DOCUMENT)
_CONTINUED = "… "
_PAGE = 100
_MEDIA = {
    IncomingKind.TEXT: Medium.TEXT,
    IncomingKind.VOICE: Medium.VOICE,
    IncomingKind.PHOTO: Medium.PHOTO,
    IncomingKind.DOCUMENT: Medium.FILE,
    IncomingKind.STICKER: Medium.STICKER,
}

Piece = tuple[TraderMessage, Incoming]
"""One message to store, and where its file is, if it has one."""


def pieces_of(incoming: Incoming, bot: int = FIRST_BOT) -> list[Piece]:
    """One, unless it is a rich message with files in it, or longer than any that Atlas stores. No word is cut off."""
    first, *rest = split_message(incoming.text) if len(incoming.text) > LONGEST_MESSAGE else [incoming.text]
    typed = replace(incoming, kind=IncomingKind.TEXT)
    sources = [
        (replace(incoming, text=first), ""),
        *((replace(typed, text=_CONTINUED + part), f"#{number}") for number, part in enumerate(rest, 1)),
        *((replace(file, edited=incoming.edited), "") for file in incoming.embedded),
    ]
    return [(_said(source, of_bot(_ref(source) + part, bot)), source) for source, part in sources]


def against_the_conversation(tx: TenantTransaction, incoming: Incoming, bot: int) -> list[Piece | None]:
    """The pieces, with None for each that an edit has left as it was."""
    pieces = pieces_of(incoming, bot)
    if incoming.edited:
        earlier = _latest_versions(tx, [said for said, _ in pieces])
        return [_if_changed(said, source, earlier.get(said.ref)) for said, source in pieces]
    return [(_with_context(tx, pieces[0][0], incoming, bot), pieces[0][1]), *pieces[1:]]


def _said(source: Incoming, ref: str) -> TraderMessage:
    medium = _MEDIA.get(source.kind, Medium.OTHER)
    return TraderMessage(text=source.text, medium=medium, edited=source.edited, forwarded=source.forwarded, ref=ref)


def _ref(source: Incoming) -> str:
    """An edit can put another file in a message, and that is as good as a new one."""
    file = f"/{source.file_key}" if source.kind in ATTACHED else ""
    return f"{source.chat_id}/{source.message_id}{file}"


def _if_changed(said: TraderMessage, source: Incoming, earlier: Message | None) -> Piece | None:
    """Telegram also reports a reaction, a new style, a moved location or a ticked task as an edit."""
    if earlier is None or not isinstance(was := earlier.body, TraderMessage):
        return said, source
    before, now = _bare_words(was.text), _bare_words(said.text)
    # A voice note is stored as its words and then its caption.
    if before == now or (was.medium is Medium.VOICE and before.endswith(now)):
        return None
    if source.kind not in ATTACHED:
        return said, source
    # Only the caption is new. The file has been read.
    return (said.model_copy(update={"medium": Medium.TEXT}), replace(source, kind=IncomingKind.TEXT)) if now else None


def _bare_words(text: str) -> str:
    return " ".join(text.replace(TICKED, UNTICKED).split())


def _with_context(tx: TenantTransaction, said: TraderMessage, incoming: Incoming, bot: int) -> TraderMessage:
    quoted, stored = incoming.quote, None
    if answered := incoming.replies_to:
        own = pieces_of(answered, bot)[0][0]
        stored = None if answered.from_a_bot else _latest_versions(tx, [own]).get(own.ref)
        # Only Atlas has the words of a voice note.
        heard = stored.body.text if stored and answered.kind is IncomingKind.VOICE else ""
        quoted = quoted or heard or answered.text
    return said.model_copy(update={"quoted": quoted[:LONGEST_QUOTE] or None, "replies_to": stored and stored.id})


def _latest_versions(tx: TenantTransaction, wanted: list[TraderMessage]) -> dict[str | None, Message]:
    """Reads backwards, and no further than it must."""
    missing = {said.ref for said in wanted}
    found: dict[str | None, Message] = {}
    page = tx.conversation.latest(_PAGE)
    while page and missing:
        for message in reversed(page):
            if isinstance(body := message.body, TraderMessage) and body.ref in missing:
                found[body.ref] = message
                missing.remove(body.ref)
        page = tx.conversation.latest(_PAGE, before=page[0].id) if missing else []
    return found
