"""For each term, the rows that hold it."""

import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from itertools import count, takewhile

import numpy as np
from numpy.typing import NDArray

from atlas.memory.search.engine.packed import Packed, Runs, end_to_end

Rows = NDArray[np.intp]

_SHORTEST_ROOT = 4
_LONGEST_ENDING = 3
_SHARED_START = 6
_MOST_RELATIVES = 50
_BYTES_PER_TERM = 150  # A short string and an empty array.


class Postings:
    def __init__(self, packed: Packed | None = None) -> None:
        # One entry for each occurrence, in rising order: twice the row, plus one if it stands in a question.
        self._entries: dict[str, array[int]] = {}
        self._entry_count = 0
        self._sorted_terms: list[str] = []
        self._unsorted_terms: list[str] = []
        self._introduced = array("i")
        # A search needs a few of the stored terms. Each moves to `_entries` when it is first wanted.
        self._unopened: dict[str, int] = {}
        self._runs = Runs(packed["entries"] if packed else end_to_end([]))
        if packed:
            self._sorted_terms, self._entry_count = packed["terms"], packed["count"]
            self._unopened = dict(zip(self._sorted_terms, count(), strict=False))
            self._introduced.frombytes(packed["introduced"].tobytes())

    def packed(self) -> Packed:
        terms = self._vocabulary()
        entries = end_to_end([self._of(term).tobytes() for term in terms])
        return {"terms": terms, "entries": entries, "count": self._entry_count, "introduced": self.introduced()}

    @property
    def size_bytes(self) -> int:
        tables = (self._entries, self._unopened, self._sorted_terms, self._unsorted_terms, self._introduced)
        terms = len(self._entries) + len(self._unopened)
        return sum(map(sys.getsizeof, tables)) + _BYTES_PER_TERM * terms + 9 * self._entry_count // 2

    def append(self, stated: list[str], asked: list[str]) -> None:
        """Add the next row, from the terms of its statements and of its questions."""
        known = len(self._unsorted_terms)
        for entry, terms in enumerate((stated, asked), start=2 * len(self._introduced)):
            for term in terms:
                try:
                    self._entries[term].append(entry)
                except KeyError:
                    if term not in self._unopened:
                        self._entries[term] = array("I")
                        self._unsorted_terms.append(term)
                    self._of(term).append(entry)
        self._introduced.append(len(self._unsorted_terms) - known)
        self._entry_count += len(stated) + len(asked)

    def remove(self, row: int, terms: Iterable[str]) -> None:
        for term in set(terms):
            entries = self._of(term)
            start, end = bisect_left(entries, 2 * row), bisect_left(entries, 2 * row + 2)
            del entries[start:end]
            self._entry_count -= end - start
            if not entries:
                del self._entries[term]
                vocabulary = self._vocabulary()
                del vocabulary[bisect_left(vocabulary, term)]
            elif start == 0:
                self._introduced[entries[0] // 2] += 1

    def introduced(self) -> NDArray[np.int32]:
        """For each row, how many terms appear there for the first time."""
        return np.array(self._introduced, np.int32)

    def occurrences(self, term: str) -> tuple[Rows, Rows]:
        """The row of each occurrence, and of each occurrence in a question."""
        entries = np.array(self._of(term), np.intp)
        return entries // 2, entries[entries % 2 == 1] // 2

    def relatives(self, term: str) -> Rows:
        """Rows with a term that begins like this one but has another stem: trade and trader, prep and prepare."""
        if len(term) < _SHORTEST_ROOT or not term.isalpha():
            return np.zeros(0, np.intp)
        vocabulary, start = self._vocabulary(), term[:_SHARED_START]
        first = bisect_left(vocabulary, start)
        related = {*takewhile(lambda other: other.startswith(start), vocabulary[first : first + _MOST_RELATIVES])}
        related.update(term[:length] for length in range(max(_SHORTEST_ROOT, len(term) - _LONGEST_ENDING), len(start)))
        related.add(start)
        entries = array("I")
        for other in related - {term}:
            entries.extend(self._of(other))
        return np.array(entries, np.intp) // 2

    def _of(self, term: str) -> "array[int]":
        if (place := self._unopened.pop(term, None)) is not None:
            self._entries[term] = array("I", self._runs[place])
        return self._entries.get(term, array("I"))

    def _vocabulary(self) -> list[str]:
        if self._unsorted_terms:
            self._sorted_terms += self._unsorted_terms
            self._sorted_terms.sort()
            self._unsorted_terms.clear()
        return self._sorted_terms
