"""Finds the texts that hold the start of a word. Those that were stored are looked up, and the later ones scanned."""

import string
from array import array
from bisect import bisect_left
from collections import defaultdict

import numpy as np

from atlas.memory.search.engine.packed import Packed, Runs, end_to_end
from atlas.memory.search.engine.postings import Rows

_MARKS_TO_SPACES = str.maketrans(dict.fromkeys(f"{string.punctuation}{string.whitespace}“”‘’—–", " "))
_AFTER_EVERY_LETTER = "\U0010ffff"
_BYTES_PER_WORD = 60


def folded(text: str) -> str:
    """Each word after a space, so that a plain search for " chas" finds the words that begin so."""
    return f" {text.casefold().translate(_MARKS_TO_SPACES)}"


class WordStarts:
    def __init__(self, packed: Packed | None = None) -> None:
        self.texts: list[str] = packed["texts"] if packed else []
        """Folded. One that is emptied is no longer found."""
        self._stored = len(self.texts)
        self._words: list[str] = packed["words"] if packed else []
        self._rows = Runs(packed["rows"] if packed else end_to_end([]))
        self._emptied: list[int] = []

    @property
    def size_bytes(self) -> int:
        return self._rows.size_bytes + _BYTES_PER_WORD * len(self._words)

    def packed(self) -> Packed:
        rows: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        for row, text in enumerate(self.texts):
            for word in set(text.split(" ")):
                rows[word].append(row)
        words = sorted(rows)
        return {"texts": self.texts, "words": words, "rows": end_to_end([rows[word].tobytes() for word in words])}

    def empty(self, row: int) -> None:
        self.texts[row] = ""
        self._emptied.append(row)

    def rows_with(self, start: str) -> Rows:
        """`start` is folded too, or is from a script that has no spaces."""
        word = start[1:]
        if not (self._stored and start.startswith(" ") and word and " " not in word):
            return self._scanned(start, 0)
        span = bisect_left(self._words, word), bisect_left(self._words, word + _AFTER_EVERY_LETTER)
        holds = np.zeros(len(self.texts), np.bool_)
        holds[np.frombuffer(self._rows.between(*span), np.uint32)] = True
        holds[self._scanned(start, self._stored)] = True
        holds[self._emptied] = False
        return np.flatnonzero(holds)

    def _scanned(self, start: str, first: int) -> Rows:
        return np.array([row for row, text in enumerate(self.texts[first:], first) if start in text], np.intp)
