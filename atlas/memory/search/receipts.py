"""The trader's own words that are worth hearing again, and the strict test of whether one bears on a cue.

Every turn asks, so this reads only the trader's side, finds words by how they begin, and analyses a shortlist.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from atlas.domain.messages import Medium, Message, Role, TraderMessage
from atlas.insight.record.recollections import BankedQuote
from atlas.insight.record.series import Series
from atlas.memory.search.engine.english import ASKING_WORDS, BASE_FORMS, FILLER, SMALL_TALK, STOP_WORDS
from atlas.memory.search.engine.packed import Packed, Runs, Unpacking, end_to_end
from atlas.memory.search.engine.terms import Analyser, words
from atlas.memory.search.engine.vectors import Vectors, VectorTable
from atlas.memory.search.excerpts import SENTENCE_END
from atlas.memory.search.results import SearchResult, Source, Viewpoint
from atlas.memory.search.stored_vectors import PendingVectors
from atlas.memory.search.word_starts import WordStarts, folded
from atlas.tenants.records.history import History
from atlas.tenants.tenant import TenantTransaction

SHORTEST_SAYING = 24
"""Characters. "Yes, two trades" is an answer; it says nothing away from its question."""
# The share of one of the cue's sentences, weighted by rarity, that a saying must hold: by how many terms it shares.
SHARE_NEEDED = {1: 0.6, 2: 0.45, 3: 0.35}
COSINE_NEEDED = 0.5
COSINE_THAT_VETOES = 0.2
QUOTE_BONUS = 1.3
_SHORTLIST = 30
_MOST_TERMS = 40
_BYTES_PER_SAYING = 700
_EMPTY_WORDS = SMALL_TALK | ASKING_WORDS | FILLER
_FORMS_OF = {base: [form for form in BASE_FORMS if BASE_FORMS[form] == base] for base in set(BASE_FORMS.values())}
_RATING = re.compile(r"\b\w+(?:\.\d)?(?: out of | ?/ ?)(?:10|ten|5|five)\b", re.IGNORECASE)
_RATING_WORDS = frozenset({"give", "rate", "score", "call", "probably", "solid", "overall", "session"})


@dataclass(frozen=True)
class _Cue:
    sentences: list[list[str]]
    weights: dict[str, float]
    rare: set[str]
    phrases: set[tuple[str, str]]

    def strength(self, terms: Sequence[str]) -> float:
        """1 or more if a saying with these terms clears the bar for one of the sentences."""
        held, best = set(terms), 0.0
        phrase = not self.phrases.isdisjoint(pairwise(terms))
        for sentence in map(set, self.sentences):
            shared = sentence & held
            if len(shared) > 1 or (shared and shared <= self.rare):
                share = sum(map(self.weights.__getitem__, shared)) / sum(map(self.weights.__getitem__, sentence))
                count = len(shared) + (phrase and len(shared) > 1)
                # One word in common is never better than just enough.
                best = max(best, min(share / SHARE_NEEDED[min(count, max(SHARE_NEEDED))], count))
        return best


class Receipts:
    def __init__(self, viewpoint: Viewpoint, packed: Packed | None = None) -> None:
        self.viewpoint = viewpoint
        self._through = self._characters = 0
        self._found = Unpacking[int, SearchResult]()
        self._starts = WordStarts(packed and packed["starts"])
        self._awaited_rows: dict[str, int] = {}
        self._quotes: Series[BankedQuote] | None = None
        # How many quotes have been followed, and their digest.
        self._followed: tuple[int, str] = tuple(packed["followed"]) if packed else (0, "")
        self._quote_rows: dict[str, int] = {}
        self._vectors = VectorTable(packed and packed["vectors"])
        self._awaited = PendingVectors(packed and packed["awaited"])
        if packed:
            runs, self._through, self._characters = Runs(packed["found"]), packed["through"], packed["characters"]
            self._found = Unpacking(range(len(self._starts)), lambda row: SearchResult.unpacked(runs[row]))
            self._awaited_rows = dict(packed["awaited_rows"])
            self._quote_rows = dict(zip(packed["quotes"], packed["quote_rows"].tolist(), strict=True))

    def packed(self) -> Packed:
        awaited = self._awaited.packed()
        return {
            "through": self._through,
            "characters": self._characters,
            "found": end_to_end([found.packed() for found in self._found.values()]),
            "starts": self._starts.packed(),
            "quotes": list(self._quote_rows),
            "quote_rows": np.array(list(self._quote_rows.values()), np.int32),
            "followed": self._followed,
            "vectors": self._vectors.packed(),
            "awaited": awaited,
            "awaited_rows": [(each, self._awaited_rows[each]) for each, _ in awaited["keys"]],
        }

    @property
    def size_bytes(self) -> int:
        tables = self._vectors.size_bytes + self._starts.size_bytes
        return _BYTES_PER_SAYING * len(self._found) + 2 * self._characters + tables

    def catch_up(self, tx: TenantTransaction, quotes: Sequence[BankedQuote], model: str | None) -> None:
        after, self._through = self._through, max(self._through, tx.status.last_id)
        for line in History(tx.scope).after(after):
            if line.said.role is Role.TRADER and len(line.said.text) >= SHORTEST_SAYING:
                self._add(self.viewpoint.imported(line))
        for message in filter(_is_saying, tx.conversation.heard_after(after)):
            self._add(self.viewpoint.message(message))
        if quotes is not self._quotes:
            self._follow(Series.of(quotes))
        if model is not None:
            ids, vectors = self._awaited.collect(tx.scope, model)
            if ids:
                self._vectors.put([self._awaited_rows.pop(each) for each in ids], vectors)

    def _follow(self, quotes: Series[BankedQuote]) -> None:
        """Mostly the bank has only grown, and then its older quotes need not be parsed."""
        count, digest = self._followed
        only_grew = quotes[:count].digest() == digest
        banked = {f"{quote.day} {quote.text}": quote for quote in quotes[count if only_grew else 0 :]}
        self._quotes = quotes
        if banked or not only_grew:
            self._followed = len(quotes), quotes.digest()
        for withdrawn in () if only_grew else self._quote_rows.keys() - banked.keys():
            self._starts.empty(self._quote_rows.pop(withdrawn))
        for key, quote in banked.items():
            if key not in self._quote_rows:
                self._quote_rows[key] = len(self._found)
                self._add(self.viewpoint.quote(len(self._found), quote))

    def bearing_on(self, cue: str, vector: Vectors | None) -> Iterator[SearchResult]:
        """Best first; of equals, the first time that it was said."""
        analyser = Analyser()
        parsed, shortlist = self._sift(cue, analyser)
        likeness = None if vector is None or not parsed.weights else self._vectors.likeness(vector, len(self._found))
        if likeness is not None:
            shortlist |= _highest(likeness.cosine, likeness.cosine >= COSINE_NEEDED)
        ranked = []
        for row in (row for row in shortlist if self._starts.has_words(row)):
            found = self._found[row]
            by_words, by_meaning = parsed.strength(analyser.terms(_content(found.text))), 0.0
            if likeness is not None and likeness.present[row]:
                by_meaning = float(likeness.cosine[row]) / COSINE_NEEDED
                by_words *= bool(likeness.cosine[row] >= COSINE_THAT_VETOES)
            if max(by_words, by_meaning) >= 1:
                ranked.append(
                    (-(by_words + 2 * by_meaning) * (QUOTE_BONUS if found.source is Source.QUOTE else 1), row)
                )
        return (self._found[row] for _, row in sorted(ranked))

    def _add(self, found: SearchResult) -> None:
        row = self._awaited_rows[found.passage.id] = len(self._found)
        self._found[row] = found
        self._starts.append("" if _is_only_a_rating(found.text) else folded(found.text))
        self._characters += len(found.text)
        self._awaited.add([found.passage])

    def _sift(self, cue: str, analyser: Analyser) -> tuple[_Cue, set[int]]:
        """The cue with its terms weighed, and the rows that seem to hold most of them."""
        typed = [_content(sentence) for sentence in SENTENCE_END.split(cue)]
        spellings: dict[str, set[str]] = {}
        for word in (word for sentence in typed for word in sentence):
            for term in analyser[word]:
                if term in spellings or len(spellings) < _MOST_TERMS:
                    spellings.setdefault(term, _spellings(term))
        total, weights, rare, scores = len(self._found), {}, set(), np.zeros(len(self._found))
        for term, starts in spellings.items():
            rows = np.concatenate([self._starts.rows_with(start) for start in starts])
            weights[term] = math.log1p((total + 1) / max(1, len(rows)))
            if len(rows) <= max(3, total // 100):
                rare.add(term)
            scores[rows] += weights[term]
        sentences = [[term for term in analyser.terms(sentence) if term in weights] for sentence in typed]
        # A sentence of one word is a cue only when it is all that was said.
        sentences = [each for each in sentences if len(set(each)) > 1] or sentences
        phrases = {pair for sentence in sentences for pair in pairwise(sentence)}
        scores[list(self._quote_rows.values())] *= QUOTE_BONUS
        return _Cue(sentences, weights, rare, phrases), _highest(scores, scores > 0)


def _highest(scores: NDArray[np.float64], eligible: NDArray[np.bool_]) -> set[int]:
    """A shortlist of rows; of equals, the earliest."""
    if len(scores) > _SHORTLIST:
        eligible = eligible & (scores >= np.partition(scores, -_SHORTLIST)[-_SHORTLIST])
    rows = np.flatnonzero(eligible)
    return set(rows[np.argsort(-scores[rows], kind="stable")[:_SHORTLIST]].tolist())


def _content(text: str) -> list[str]:
    return [word for word in words(text) if BASE_FORMS.get(word, word) not in _EMPTY_WORDS]


def _is_only_a_rating(text: str) -> bool:
    """It answers a question that is asked every day, and says nothing without it."""
    if "/" not in text and " out of " not in text.lower():
        return False
    rest, ratings = _RATING.subn(" ", text)
    return ratings > 0 and len(set(_content(rest)) - _RATING_WORDS - STOP_WORDS) < 2


def _spellings(term: str) -> set[str]:
    """How the words with this stem begin: "chase" as in "chasing", "sleep" as in "slept"."""
    start = term[:-1] if len(term) > 3 and term[-1] in "eiy" else term
    forms = (form for form in _FORMS_OF.get(term, ()) if not form.startswith(start))
    # Other scripts may put no spaces between words.
    return set(map(folded, (start, *forms))) if term.isascii() else {term}


def _is_saying(message: Message) -> bool:
    said = message.body
    return (
        isinstance(said, TraderMessage)
        and len(said.text) >= SHORTEST_SAYING
        and said.medium is not Medium.TAP
        and said.command is None
        and not (said.forwarded or said.distress)
    )
