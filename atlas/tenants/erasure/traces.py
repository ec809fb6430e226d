"""Finds forgotten words where they were repeated, and takes out the sentences that hold them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Literal, TypeVar, get_origin

from pydantic import BaseModel

from atlas.tenants.search.english import STOP_WORDS
from atlas.tenants.search.terms import Analyser, words

GAP = "[…]"
# So many words in a row, two of them with some content, are a quotation and no coincidence.
RUN = 4
_SENTENCE = re.compile(r"[^\s].*?(?:[.!?]+[\"'”’)]*(?=\s|$)|[。！？]|$)", re.MULTILINE)
_IN_QUOTATION_MARKS = re.compile(r'"([^"\n]+)"|“([^”\n]+)”')
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
# These hold names that code goes by, never a trader's words.
_IDENTIFIERS = frozenset({"item", "month", "fields", "stat"})

Run = tuple[str, ...]
Stored = TypeVar("Stored")


class Traces:
    """What the trader also said in a message that is kept is no trace: it is still theirs to be quoted."""

    def __init__(self, forgotten: Iterable[str], kept: Iterable[str], named: str = "") -> None:
        self._analyser = Analyser()
        self._named = set(self._analyser.terms(words(named)))
        gone, staying = [_tokens(text) for text in forgotten], [_tokens(text) for text in kept]
        self._gone, self._staying = _joined(gone), _joined(staying)
        runs = {run for said in gone for run in _runs(said, min(RUN, len(said))) if _content(run) >= 2}
        self._lengths = {len(run) for run in runs}
        self._runs = runs - {run for said in staying for length in self._lengths for run in _runs(said, length)}

    def names(self, text: str) -> bool:
        """Whether it holds every one of the words that the trader named, in any form."""
        return bool(self._named) and self._named.issubset(self._analyser.terms(words(text)))

    def scrubbed(self, text: str) -> str:
        """Never longer than it was, so it still fits wherever it is kept."""
        sentences = list(_SENTENCE.finditer(text))
        tokens = [(token, number) for number, each in enumerate(sentences) for token in _tokens(each[0])]
        doomed = {number for number, each in enumerate(sentences) if self.names(each[0]) or self._cites(each[0])}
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

    def scrubbed_within(self, value: Stored) -> Stored:
        """The same for every text inside a fact."""
        changed: object = value
        if isinstance(value, BaseModel):
            parts = {name: self.scrubbed_within(part) for name, part in value if holds_words(value, name)}
            changed = value.model_copy(update=parts)
        elif isinstance(value, tuple):
            changed = tuple(map(self.scrubbed_within, value))
        elif isinstance(value, dict):
            changed = {key: self.scrubbed_within(part) for key, part in value.items()}
        elif isinstance(value, str) and not isinstance(value, Enum):
            changed = self.scrubbed(value)
        return changed if isinstance(changed, type(value)) else value

    def _cites(self, sentence: str) -> bool:
        """Inside quotation marks, fewer words are enough."""
        cited = (_tokens(marks[1] or marks[2]) for marks in _IN_QUOTATION_MARKS.finditer(sentence))
        spans = (_joined([each]) for each in cited if _content(each))
        return any(span in self._gone and span not in self._staying for span in spans)


def holds_words(model: BaseModel, field: str) -> bool:
    return field not in _IDENTIFIERS and get_origin(type(model).model_fields[field].annotation) is not Literal


def _tokens(text: str) -> list[str]:
    """Words; in a script that puts no spaces between them, characters."""
    return [token for word in words(text) for token in (word if _UNSPACED.match(word) else [word])]


def _runs(tokens: Sequence[str], length: int) -> Iterator[Run]:
    return zip(*(tokens[start:] for start in range(length)), strict=False)


def _content(tokens: Iterable[str]) -> int:
    return sum(token not in STOP_WORDS for token in tokens)


def _joined(texts: Iterable[Sequence[str]]) -> str:
    return "\n".join(f" {' '.join(tokens)} " for tokens in texts)
