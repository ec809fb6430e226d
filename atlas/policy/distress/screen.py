"""The distress screen: a message in, one level out. docs/reference/accuracy.md gives the method and its figures."""

import hashlib
import math
import threading
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from cachetools import LRUCache

from atlas.policy.classifier import Classifier, Floats, TokenReader
from atlas.policy.distress.floor import is_in_jest, level_without_a_model
from atlas.policy.distress.levels import Level, most_urgent
from atlas.policy.distress.passages import passages
from atlas.policy.distress.spelling import plain
from atlas.policy.resemblance import Resemblance

CLASSIFIER, RESEMBLANCE = files(__package__) / "classifier.npz", files(__package__) / "resemblance.npz"

_LOG_ODDS_A_SCORE = 6
# Bars on the joint chances, chosen on cases that were held out of training.
_CRISIS_ABOVE = 0.75
_OUTRIGHT_CRISIS_ABOVE = 0.1
_UNSURE_ABOVE = 0.28
_MONEY_ABOVE = 0.6
_WORTH_CONTEXT_ABOVE = 0.02
_LONGEST_FRAGMENT_WORDS = 4
_CONTEXT_WORDS = 40
_PASSAGES_REMEMBERED = 5_000
# Each token's states take 4.6 KB until they have been judged.
_PASSAGES_AT_ONCE = 32


class DistressScreen:
    """The floor alone until the encoder is ready. It never waits, but it computes: keep it off the event loop."""

    def __init__(self, encoder: TokenReader | None = None) -> None:
        self._encoder = encoder
        # By digest, so that nobody's words are kept.
        self._known: LRUCache[bytes, dict[str, float]] = LRUCache(_PASSAGES_REMEMBERED)
        self._lock = threading.Lock()

    @property
    def awaits_encoder(self) -> bool:
        """What it reads now must be read again later."""
        return self._encoder is not None and not self._encoder.ready

    @property
    def has_encoder(self) -> bool:
        return self._encoder is not None and self._encoder.ready

    def level(self, text: str) -> Level:
        floor = level_without_a_model(text)
        if not self.has_encoder:
            return floor
        outright = floor is Level.CRISIS
        # The classifier can spare an outright statement the hold, and a joke the question. Nothing else is undone.
        level = Level.UNSURE if outright else Level.NONE if floor is Level.UNSURE and is_in_jest(text) else floor
        # The encoder cannot read masked spelling, which the floor has undone.
        for passage in passages(text) + (passages(plain(text).lstrip(". ")) if outright else []):
            level = most_urgent((level, _level(self._chances(passage), outright=outright)))
            if level is Level.CRISIS:
                break
        return level

    def read_ahead(self, texts: Iterable[str]) -> None:
        """Makes `level` quick for each of them: the encoder reads many passages at once for much less than in turn."""
        if self.has_encoder:
            self._chances_of([passage for text in texts for passage in passages(text)])

    def wants_context(self, text: str) -> bool:
        """A fragment, or words with some hint of danger. Reading the rest twice would double the screen's cost."""
        if not self.has_encoder or len(found := passages(text)) != 1 or not any(map(str.isalpha, text)):
            return False
        return len(text.split()) <= _LONGEST_FRAGMENT_WORDS or _danger(self._chances(found[0])) > _WORTH_CONTEXT_ABOVE

    def level_after(self, earlier: Sequence[str], text: str) -> Level:
        """What `text` adds to the messages just before it. A hold needs an outright statement across them."""
        before = " ".join(" ".join(earlier).split()[-_CONTEXT_WORDS:])
        together = self._level_of_run(f"{before} {text}") if before else Level.NONE
        if together is Level.NONE or most_urgent((together, alone := self._level_of_run(before))) is alone:
            return Level.NONE
        return together

    def _level_of_run(self, text: str) -> Level:
        level = self.level(text)
        return Level.UNSURE if level is Level.CRISIS and level_without_a_model(text) is not Level.CRISIS else level

    def _chances(self, passage: str) -> dict[str, float]:
        return self._chances_of([passage])[passage]

    def _chances_of(self, wanted: Sequence[str]) -> dict[str, dict[str, float]]:
        assert self._encoder is not None
        keys = {each: hashlib.blake2b(each.encode(errors="replace"), digest_size=16).digest() for each in wanted}
        with self._lock:
            chances = {each: self._known[key] for each, key in keys.items() if key in self._known}
        new = [each for each in keys if each not in chances]
        for start in range(0, len(new), _PASSAGES_AT_ONCE):
            batch = new[start : start + _PASSAGES_AT_ONCE]
            for each, states in zip(batch, self._encoder.read(batch), strict=True):
                chances[each] = joint_chances(*_trained(), states)
                with self._lock:
                    self._known[keys[each]] = chances[each]
        return chances


@cache
def _trained() -> tuple[Classifier, Resemblance]:
    return Classifier.load(CLASSIFIER), Resemblance.load(RESEMBLANCE)


def joint_chances(classifier: Classifier, resemblance: Resemblance, states: Floats) -> dict[str, float]:
    """The mean of the two opinions, in log-odds."""
    scores = resemblance.scores(states)
    scores[Level.NONE] = 1 - sum(scores.values())
    odds = {
        label: math.sqrt(chance * math.exp(_LOG_ODDS_A_SCORE * scores[label]))
        for label, chance in classifier.chances(states).items()
    }
    return {label: each / sum(odds.values()) for label, each in odds.items()}


def _danger(chances: dict[str, float]) -> float:
    return chances[Level.CRISIS] + chances[Level.UNSURE]


def _level(chances: dict[str, float], *, outright: bool) -> Level:
    if chances[Level.CRISIS] > (_OUTRIGHT_CRISIS_ABOVE if outright else _CRISIS_ABOVE):
        return Level.CRISIS
    if _danger(chances) > _UNSURE_ABOVE:
        return Level.UNSURE
    if chances[Level.RUIN] + chances[Level.GAMBLING] > _MONEY_ABOVE:
        return max(Level.RUIN, Level.GAMBLING, key=chances.__getitem__)
    return Level.NONE
