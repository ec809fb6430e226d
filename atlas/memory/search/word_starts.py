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
        self._stored: int = packed["count"] if packed else 0
        self._stored_texts = Runs(packed["texts"] if packed else end_to_end([]))
        self._decoded: list[str] | None = None
        self._later: list[str] = []
        self._words: list[str] = packed["words"] if packed else []
        self._rows = Runs(packed["rows"] if packed else end_to_end([]))
        self._emptied: list[int] = []

    def __len__(self) -> int:
        return self._stored + len(self._later)

    @property
    def size_bytes(self) -> int:
        return self._rows.size_bytes + _BYTES_PER_WORD * len(self._words)

    def packed(self) -> Packed:
        rows: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        texts = self._texts()
        for row in self._emptied:
            texts[row] = ""
        for row, text in enumerate(texts):
            for word in set(text.split(" ")):
                rows[word].append(row)
        words = sorted(rows)
        return {
            "count": len(texts),
            "texts": end_to_end([text.encode(errors="surrogatepass") for text in texts]),
            "words": words,
            "rows": end_to_end([rows[word].tobytes() for word in words]),
        }

    def append(self, text: str) -> None:
        """`text` is folded, or empty."""
        self._later.append(text)

    def has_words(self, row: int) -> bool:
        text = self._stored_texts[row] if row < self._stored else self._later[row - self._stored]
        return bool(text) and row not in self._emptied

    def empty(self, row: int) -> None:
        """It is no longer found."""
        self._emptied.append(row)

    def rows_with(self, start: str) -> Rows:
        """`start` is folded too, or is from a script that has no spaces."""
        word = start[1:]
        holds = np.zeros(len(self), np.bool_)
        if self._stored and start.startswith(" ") and word and " " not in word:
            span = bisect_left(self._words, word), bisect_left(self._words, word + _AFTER_EVERY_LETTER)
            holds[np.frombuffer(self._rows.between(*span), np.uint32)] = True
            texts, first = self._later, self._stored
        else:
            texts, first = self._texts(), 0
        holds[[row for row, text in enumerate(texts, first) if start in text]] = True
        holds[self._emptied] = False
        return np.flatnonzero(holds)

    def _texts(self) -> list[str]:
        if self._decoded is None:
            self._decoded = [self._stored_texts[row].decode(errors="surrogatepass") for row in range(self._stored)]
        return self._decoded + self._later
