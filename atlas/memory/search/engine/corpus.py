"""The passages, numbered as rows, with what can be known of each before a query comes."""

import re
import sys
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from atlas.memory.search.engine.english import FIRST_PERSON, TIME_WORDS
from atlas.memory.search.engine.packed import Packed, Unpacking
from atlas.memory.search.engine.passages import Passage
from atlas.memory.search.engine.postings import Postings, Rows
from atlas.memory.search.engine.terms import Analyser, words
from atlas.memory.search.excerpts import SENTENCE_END

_QUESTION_MARK = re.compile("[?？؟]")
_TRAITS = 7
_BYTES_PER_PASSAGE = 150  # The passage itself, its time and its row's number.


@dataclass(frozen=True, slots=True)
class CorpusColumns:
    """Columns with a value for each row, and one more at the end for "no passage", so that -1 is a valid row."""

    live: NDArray[np.bool_]
    thread: Rows
    speaker: Rows
    day: Rows  # As an ordinal; zero without a date.
    length: Rows
    first_person_words: Rows
    tells_time: Rows
    asks: Rows
    new_terms: Rows
    previous: Rows
    following: Rows
    years: list[int]


class Corpus:
    def __init__(self) -> None:
        self.passages = Unpacking[int, Passage]()
        self.rows: dict[str, int] = {}
        self.speakers: dict[str, int] = {}
        self.postings = Postings()
        self._threads: dict[str, int] = {}
        self._traits = array("i")
        self._passage_bytes = 0
        self._layout: CorpusColumns | None = None

    @classmethod
    def unpacked(cls, packed: Packed, passage_at: Callable[[int], Passage]) -> Self:
        """`passage_at` gives each by its place among `packed["ids"]`."""
        corpus, rows = cls(), packed["rows"].tolist()
        corpus.passages, corpus.rows = Unpacking(rows, passage_at), dict(zip(packed["ids"], rows, strict=True))
        corpus.speakers = {name: number for number, name in enumerate(packed["speakers"])}
        corpus._threads = dict(zip(packed["threads"], count(), strict=False))
        corpus.postings, corpus._passage_bytes = Postings(packed["postings"]), packed["passage_bytes"]
        corpus._traits.frombytes(packed["traits"].tobytes())
        return corpus

    def packed(self) -> Packed:
        """Without the passages themselves."""
        return {
            "ids": list(self.rows),
            "rows": np.array(list(self.rows.values()), np.int32),
            "speakers": list(self.speakers),
            "threads": list(self._threads),
            "postings": self.postings.packed(),
            "passage_bytes": self._passage_bytes,
            "traits": np.array(self._traits),
        }

    @property
    def row_count(self) -> int:
        """Rows are never reused, so this counts those of removed passages too."""
        return len(self._traits) // _TRAITS

    @property
    def size_bytes(self) -> int:
        tables = sum(map(sys.getsizeof, (self.passages, self.rows, self._threads, self._traits)))
        layout = (_TRAITS + 4) * 8 * self.row_count
        return tables + layout + self._passage_bytes + self.postings.size_bytes

    def append(self, passage: Passage, analyser: Analyser) -> None:
        stated, asked = _stated_and_asked(passage.text)
        every_word = stated + asked
        stated_terms, asked_terms = analyser.terms(stated), analyser.terms(asked)
        row = self.row_count
        self._traits.extend(
            (
                self._threads.setdefault(passage.thread, len(self._threads)),
                self.speakers.setdefault(passage.speaker, len(self.speakers)),
                passage.at.toordinal() if passage.at else 0,
                len(stated_terms) + len(asked_terms),
                sum(map(FIRST_PERSON.__contains__, every_word)),
                not TIME_WORDS.isdisjoint(every_word),
                bool(asked),
            )
        )
        self.postings.append(stated_terms, asked_terms)
        self.passages[row], self.rows[passage.id] = passage, row
        self._passage_bytes += _weight(passage)
        self._layout = None

    def remove(self, row: int, analyser: Analyser) -> None:
        passage = self.passages.pop(row)
        del self.rows[passage.id]
        stated, asked = _stated_and_asked(passage.text)
        self.postings.remove(row, analyser.terms(stated + asked))
        self._passage_bytes -= _weight(passage)
        self._layout = None

    def layout(self) -> CorpusColumns:
        if self._layout is None:
            self._layout = self._lay_out()
        return self._layout

    def _lay_out(self) -> CorpusColumns:
        rows = np.fromiter(self.passages, np.intp, len(self.passages))
        live = np.zeros(self.row_count + 1, np.bool_)
        live[rows] = True
        traits = np.zeros((_TRAITS, len(live)), np.intp)
        traits[:, rows] = np.array(self._traits).reshape(-1, _TRAITS)[rows].T
        thread, speaker, day, length, first_person_words, tells_time, asks = traits

        by_thread = rows[np.argsort(thread[rows], kind="stable")]
        linked = thread[by_thread[:-1]] == thread[by_thread[1:]]
        earlier, later = by_thread[:-1][linked], by_thread[1:][linked]
        previous, following = np.full((2, len(live)), -1, np.intp)
        previous[later], following[earlier] = earlier, later

        years = sorted({date.fromordinal(ordinal).year for ordinal in set(day.tolist()) if ordinal})
        new_terms = np.append(self.postings.introduced(), 0).astype(np.intp)
        return CorpusColumns(
            live,
            thread,
            speaker,
            day,
            length,
            first_person_words,
            tells_time,
            asks,
            new_terms,
            previous,
            following,
            years,
        )


def _stated_and_asked(text: str) -> tuple[list[str], list[str]]:
    """The words of the statements in `text`, and those of its questions."""
    if not _QUESTION_MARK.search(text):
        return words(text), []
    stated: list[str] = []
    asked: list[str] = []
    for sentence in SENTENCE_END.split(text):
        (asked if _QUESTION_MARK.search(sentence) else stated).append(sentence)
    return words(" ".join(stated)), words(" ".join(asked))


def _weight(passage: Passage) -> int:
    return _BYTES_PER_PASSAGE + sum(map(sys.getsizeof, (passage.id, passage.speaker, passage.text, passage.thread)))
