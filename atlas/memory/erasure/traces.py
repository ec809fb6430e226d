"""Finds words where they were repeated, and takes out the sentences that hold them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache
from typing import Literal, TypeVar, get_origin

from pydantic import BaseModel

from atlas.memory.erasure.mentions import EMAIL, PHONE_TAIL, long_numbers
from atlas.memory.search.engine.english import ASKING_WORDS, FILLER, SMALL_TALK, STOP_WORDS, TIME_WORDS
from atlas.memory.search.engine.terms import Analyser, words

GAP = "[…]"
# So many words in a row, two of them with some content, are a quotation and no coincidence.
RUN = 4
_SENTENCE = re.compile(r"[^\s].*?(?:(?<![.!?]{2})[.!?]++[\"'”’)]*+(?=\s|$)|[。！？]|$)", re.MULTILINE)
_IN_QUOTATION_MARKS = re.compile(r'"([^"\n]+)"|“([^“”\n]+)”|«([^«»\n]+)»|「([^「」\n]+)」')
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_EVERYDAY = ASKING_WORDS | FILLER | SMALL_TALK | TIME_WORDS
_SHORTEST_TELLTALE = 3
# These hold names that code goes by, never a trader's words.
_IDENTIFIERS = frozenset({"item", "month", "fields", "stat", "day_zone", "currency", "preset", "broker_digest"})

Run = tuple[str, ...]
Stored = TypeVar("Stored")


class Traces:
    """What the trader also said in a message that is kept is no trace: it is still theirs to be quoted."""

    def __init__(
        self,
        forgotten: Iterable[str],
        kept: Iterable[str] = (),
        names: Callable[[str], bool] = lambda _sentence: False,
        known_before: Iterable[str] = (),
    ) -> None:
        """`names` picks further sentences. No word of `known_before` can give a paraphrase away."""
        self._names = names
        self._analyser = Analyser()
        self._runs: set[Run] = set()
        self._phrases: set[Run] = set()
        self._identifiers: set[str] = set()
        self._telltales: set[str] = set()
        for text in set(forgotten):
            tokens = _tokens(read := words(text))
            self._runs.update(run for run in _runs(tokens, min(RUN, len(tokens))) if _content(run) >= 2)
            self._phrases.update(run for run in _phrases(tokens) if _content(run))
            self._identifiers.update(_identifiers(text))
            self._telltales.update(self._terms(text, read))
        for text in set(kept):
            staying = set(_phrases(_tokens(read := words(text))))
            self._runs -= staying
            self._phrases -= staying
            self._identifiers.difference_update(_identifiers(text))
            self._telltales.difference_update(self._terms(text, read))
        for text in known_before:
            if not self._telltales:
                break
            self._telltales.difference_update(self._terms(text, words(text)))
        self._lengths = {len(run) for run in self._runs}

    def scrubbed(self, text: str, *, paraphrases: bool = False) -> str:
        """Never longer than it was, so it still fits wherever it is kept.

        With `paraphrases`, for what the model wrote afterwards, one word that only the forgotten texts had is enough.
        """
        sentences = list(_SENTENCE.finditer(text))
        read = [words(each[0]) for each in sentences]
        doomed = {
            number
            for number, each in enumerate(sentences)
            if self._gives_away(each[0])
            or (paraphrases and self._telltales and not self._telltales.isdisjoint(self._terms(each[0], read[number])))
        }
        tokens = [(token, number) for number, each in enumerate(read) for token in _tokens(each)] if self._runs else []
        for length in self._lengths:
            for start, run in enumerate(_runs([token for token, _ in tokens], length)):
                if run in self._runs:
                    doomed.update(number for _, number in tokens[start : start + length])
        parts, copied = [], 0
        for number in sorted(doomed):
            start, end = sentences[number].span()
            parts += [] if number - 1 in doomed else [text[copied:start], GAP]
            copied = end
        return ("".join(parts) + text[copied:])[: max(len(text), len(GAP))]

    def scrubbed_within(self, value: Stored, *, paraphrases: bool = False) -> Stored:
        """The same for every text inside a fact."""
        return _with_texts(value, lambda text: self.scrubbed(text, paraphrases=paraphrases))

    def _gives_away(self, sentence: str) -> bool:
        if self._names(sentence) or (self._identifiers and not self._identifiers.isdisjoint(_identifiers(sentence))):
            return True
        # Inside quotation marks, fewer words are enough.
        cited = (_tokens(words(marks[0])) for marks in _IN_QUOTATION_MARKS.finditer(sentence))
        return any(run in self._phrases for tokens in cited for run in _runs(tokens, min(RUN, len(tokens))))

    def _terms(self, text: str, read: Iterable[str]) -> Iterator[str]:
        """With names as they are written, since May and Will are otherwise no terms at all."""
        terms = self._analyser.terms(word for word in read if word not in _EVERYDAY)
        yield from (term for term in terms if len(term) >= _SHORTEST_TELLTALE - (term[0] > "\u3040"))
        yield from (name for name in _CAPITALISED.findall(text) if name.lower() in STOP_WORDS)


def sentences_in(text: str) -> list[str]:
    """Those that `Traces.scrubbed` puts to its `names`."""
    return _SENTENCE.findall(text)


def texts_within(value: object) -> list[str]:
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    _with_texts(value, note)
    return found


def holds_words(model: BaseModel, field: str) -> bool:
    return field in _worded_fields(type(model))


@cache
def _worded_fields(model: type[BaseModel]) -> frozenset[str]:
    fields = model.model_fields.items()
    return frozenset(name for name, field in fields if get_origin(field.annotation) is not Literal) - _IDENTIFIERS


def _with_texts(value: Stored, change: Callable[[str], str]) -> Stored:
    changed: object = value
    if isinstance(value, str):
        changed = value if isinstance(value, Enum) else change(value)
    elif isinstance(value, tuple):
        changed = tuple(_with_texts(part, change) for part in value)
    elif isinstance(value, dict):
        changed = {key: _with_texts(part, change) for key, part in value.items()}
    elif isinstance(value, BaseModel):
        worded = ((name, part) for name, part in vars(value).items() if part and holds_words(value, name))
        parts = {name: kept for name, part in worded if (kept := _with_texts(part, change)) != part}
        changed = value.model_copy(update=parts) if parts else value
    return changed if isinstance(changed, type(value)) else value


def _identifiers(text: str) -> Iterator[str]:
    """One of these says all that there is to say, with no other word beside it."""
    yield from (digits[-PHONE_TAIL:] for digits in long_numbers(text) if len(digits) >= PHONE_TAIL)
    yield from (address.casefold() for address in (EMAIL.findall(text) if "@" in text else ()))


def _tokens(read: Iterable[str]) -> list[str]:
    """Words; in a script that puts no spaces between them, characters."""
    return [token for word in read for token in ([word] if word.isascii() or not _UNSPACED.match(word) else word)]


def _runs(tokens: Sequence[str], length: int) -> Iterator[Run]:
    return zip(*(tokens[start:] for start in range(length)), strict=False)


def _phrases(tokens: Sequence[str]) -> Iterator[Run]:
    return (run for length in range(1, RUN + 1) for run in _runs(tokens, length))


def _content(tokens: Iterable[str]) -> int:
    return sum(token not in STOP_WORDS for token in tokens)
