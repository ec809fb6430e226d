"""Whether the trader really said what the coach quotes them as saying."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from atlas.policy.conduct.sentences import QUOTATION, Sentence, any_of, lead_up_to, tidy
from atlas.policy.conduct.tidied_quotes import essentials, is_tidied_from

_WORD = re.compile(r"\d+(?:\.\d+)?|(?:[^\W\d_]|[\u0900-\u0963])+|[\U0001f300-\U0001faff]")
_OMISSION = re.compile(r"\. ?\. ?\.|\[[^\[\]]{0,40}\]")

_SAID = (
    "(?:said|wrote|written|told me|typed|texted|messaged|mentioned|admitted|called|described|put it|promised|swore"
    "|confessed|insisted|vowed|declared|claimed|named|answered|replied|asked|logged|noted|added"
    "|used the (?:words?|phrase))"
)
_ATTRIBUTION = any_of(
    rf"you(?:'ve|'d| have| had)?(?: \w+ly| once| just| even| also| yourself| first| then)? {_SAID}",
    "you (?:keep|kept|were) (?:saying|telling me|writing|calling)|you (?:always|often|like to|used to) (?:say"
    "|tell me|call)",
    r"your (?:own |exact |very )?(?:words?|phrase|motto|mantra)|remember your line",
    r"your (?:last |first )?(?:message|answer|note|journal|reason)",
    "(?:to quote|quoting|according to) you|I (?:remember|heard) you (?:say|saying|telling me)",
)
_FROM_THEIR_PLAN = any_of(
    r"your (?:own |\w+ )?(?:plan|rules?|goal|intention)(?: \w+){0,2} (?:says?|said|is|was|reads?)"
)
_SET_BY_THEM = re.compile(r"(?im)^[^:\n]{0,24}(?<![a-z])(?:plan|rules?|goals?|intention|quotes?):(.+)")
_NOT_THEIR_WORDS = any_of(
    r"(?:if|what if|suppose|imagine|say|wish|have|had|haven't|until|unless) you(?:'d| had| ever)? \w+",
    "might|could|would|try|next time|instead|rather than|something like|sounds? like|as if|never|didn't|not|isn't",
    "(?<!described )(?<!called )yourself(?! said| wrote)",
    "voice|brain|head|mind|part of you|I(?:'d| would)? (?:said|say|call|called|hear|asked|wrote|suggested)",
    "means?|meant",
    "turned|went from|between|the (?:thought|feeling|urge|idea|story)",
    "which is|that's|becomes?|into|but(?! (?:then|also|later) )",
)
_ATTRIBUTION_AFTER = re.compile(
    r"[ ,.—–-]{0,4}(?:\(?(?:that's |that was |that is |is )?(?:what |how |as )?you"
    rf" {_SAID}(?! (?:that|you|it was|the) )"
    r"|\(?(?:those (?:are|were) |in )?your (?:own |exact )?words|(?<=[—–-] )you\b|(?<=[—–])you\b)",
    re.IGNORECASE,
)
_SUGGESTING = any_of("try|ask|say|write|tell|repeat|voice|thought|story|question|might|could|if")
_SHORTEST_UNATTRIBUTED = 3  # words. Less is a term in scare quotes.
_MOST_TIDIED = 40  # in one reply, since each is a search of everything that they wrote
_SENTENCE_END = re.compile(r'(?<!\.\.)[.!?]"?\s(?!\s*$)|(?<![:\n])\n')


def is_quoted_from(quote: str, texts: Iterable[str]) -> bool:
    """Whether one of the texts holds the quote's words, whole and in order.

    Case, spacing and punctuation do not matter. An ellipsis or [a bracket] may stand for words that were left out.
    """
    return _is_among(quote, [_words(text) for text in texts])


class QuotableWords:
    """What the trader wrote. A quote of it may be lightly tidied."""

    def __init__(self, texts: Iterable[str]) -> None:
        """`texts` is not read until a reply quotes something, as most do not."""
        self._unread = texts
        self._tidied: dict[str, bool] = {}

    def __contains__(self, quote: str) -> bool:
        if _is_among(quote, self._exact):
            return True
        if quote not in self._tidied and len(self._tidied) < _MOST_TIDIED:
            pieces = [essentials(piece) for piece in _OMISSION.split(quote) if _WORD.search(piece)]
            self._tidied[quote] = any(is_tidied_from(pieces, words) for words in self._essentials)
        return self._tidied.get(quote, False)

    @cached_property
    def _texts(self) -> list[str]:
        return list(self._unread)

    @cached_property
    def _exact(self) -> list[str]:
        return [_words(text) for text in self._texts]

    @cached_property
    def _essentials(self) -> list[list[str]]:
        return [essentials(tidy(text)) for text in self._texts]


def theirs_on_record(record: str) -> Iterator[str]:
    """What the record quotes, and the plans, rules and goals that they set. The rest is the coach's own notes."""
    text = tidy(record)
    yield from map(_quoted, QUOTATION.finditer(text))
    yield from _SET_BY_THEM.findall(text)


def without_their_words(sentence: str, said: QuotableWords) -> str:
    """The coach is not answerable for what the trader said, only for what it says about it."""
    return QUOTATION.sub(lambda match: '"…"' if _quoted(match) in said else match[0], sentence)


def has_invented_quote(text: str, reply: Sequence[Sentence], said: QuotableWords, record: str) -> bool:
    recorded = QuotableWords([record])
    reported = {_quoted(match) for each in reply if each.reports for match in QUOTATION.finditer(each.text)}
    return any(
        quote not in said and not (from_plan and quote in recorded) for quote, from_plan in set(_claims(text, reported))
    )


def _quoted(match: re.Match[str]) -> str:
    return match["double"] or match["single"] or match["block"]


def _claims(text: str, reported: set[str]) -> Iterator[tuple[str, bool]]:
    """Each quotation that is put in the trader's mouth, and whether it may come from their plan or rules."""
    for match in QUOTATION.finditer(text):
        quote = _quoted(match)
        if not _WORD.search(quote):
            continue
        lead = _SENTENCE_END.split(QUOTATION.sub("_", lead_up_to(match, 200)))[-1]
        if _introduces(_ATTRIBUTION, lead) or (not match["block"] and _ATTRIBUTION_AFTER.match(text, match.end())):
            yield quote, False
        elif _introduces(_FROM_THEIR_PLAN, lead):
            yield quote, True
        elif len(quote.split()) >= _SHORTEST_UNATTRIBUTED and not _NOT_THEIR_WORDS.search(lead):
            # A reply that opens with a quotation is holding up the trader's own line.
            echoes = match.start() == 0 and not _SUGGESTING.search(text, match.end(), match.end() + 80)
            if echoes or (quote in reported and (lead or match.start())):
                yield quote, True


def _introduces(attribution: re.Pattern[str], lead: str) -> bool:
    """Whether the lead attributes what follows, with nothing after or around that to make it a supposition."""
    ends = [match.end() for match in attribution.finditer(lead)]
    return bool(ends) and not any(match.end() >= ends[-1] for match in _NOT_THEIR_WORDS.finditer(lead))


def _is_among(quote: str, texts: Sequence[str]) -> bool:
    pieces = [words for piece in _OMISSION.split(tidy(quote)) if (words := _words(piece)).strip()]
    return bool(pieces) and any(_holds_in_order(text, pieces) for text in texts)


def _holds_in_order(text: str, pieces: Sequence[str]) -> bool:
    position = 0
    for piece in pieces:
        position = text.find(piece, position)
        if position < 0:
            return False
        position += len(piece) - 1
    return True


def _words(text: str) -> str:
    bare = re.sub(r"'|(?<=\d),(?=\d{3})", "", tidy(text).casefold())
    return f" {' '.join(_WORD.findall(bare))} "
