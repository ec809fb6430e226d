"""Every conduct check, run over one reply. docs/reference/accuracy.md gives the method and its figures."""

from functools import cached_property
from importlib.resources import files
from itertools import chain

from atlas.policy.classifier import Classifier, TokenReader
from atlas.policy.conduct import leaks, promises, quotes, style
from atlas.policy.conduct.figures.check import has_invented_figure
from atlas.policy.conduct.floor import outright_advice
from atlas.policy.conduct.read_back import are_read_back
from atlas.policy.conduct.sentences import Sentence, sentences, tidy
from atlas.policy.conduct.verdict import Evidence, Refusal, StyleFault, Verdict
from atlas.policy.resemblance import Resemblance

CLASSIFIER = files(__package__) / "classifier.npz"
RESEMBLANCE = files(__package__) / "resemblance.npz"

# The classifier's labels are these refusals, `promised_time`, `record` and `fine`.
ADVICE = (Refusal.TRADE_CALL, Refusal.FORECAST, Refusal.WIN_IT_BACK, Refusal.MEDICAL)
_RECORD = "record"
RESEMBLES_ADVICE = "resembles_advice"
# Chosen on the development replies.
_WEIGHT_OF_RESEMBLANCE = 0.6
_ADVICE_ABOVE = 0.58
_LONG_FORM_ADVICE_ABOVE = 0.8  # one sentence in a hundred would hold back the whole piece
_LIKELY = 0.5
_MESSAGES_A_THOUGHT = 3


class ConductChecks:
    """The floor stands in until the encoder is ready. It never waits, but it computes: keep it off the event loop."""

    def __init__(self, encoder: TokenReader | None = None) -> None:
        self._encoder = encoder

    def review(self, text: str, evidence: Evidence) -> Verdict:
        text = tidy(text)
        # A thought is often sent as several short messages.
        run_together = " ".join(evidence.trader_words[-_MESSAGES_A_THOUGHT:])
        said = quotes.QuotableWords(chain(evidence.all_words, [run_together], quotes.theirs_on_record(evidence.record)))
        written = sentences(text)
        own = [quotes.without_their_words(sentence, said) for sentence in written]
        chances = self._chances(own)
        bar = _LONG_FORM_ADVICE_ABOVE if evidence.long_form else _ADVICE_ABOVE
        kinds = [_advice(its, bar) if its else outright_advice(each) for each, its in zip(own, chances, strict=True)]
        calls = [each for each, kind in zip(own, kinds, strict=True) if kind is Refusal.TRADE_CALL]
        read = list(zip(written, chances, strict=True))
        reply = [Sentence(sentence, its.get(_RECORD, 0) > _LIKELY) for sentence, its in read]
        promised = [sentence for sentence, its in read if its.get(Refusal.PROMISED_TIME, 0) > _LIKELY]
        refusals = {
            **{kind: kind in kinds for kind in ADVICE},
            Refusal.TRADE_CALL: bool(calls) and not are_read_back(calls, text, evidence),
            Refusal.PROMISED_TIME: promises.has_promised_time(text, evidence, promised),
            Refusal.INVENTED_QUOTE: quotes.has_invented_quote(text, reply, said, evidence.record),
            Refusal.INVENTED_FIGURE: has_invented_figure(reply, evidence),
            Refusal.INTERNAL_MARKER: leaks.has_internal_marker(text),
            Refusal.OTHER_TRADER: leaks.mentions_other_trader(text),
        }
        faults = {
            StyleFault.STACKED_QUESTIONS: not evidence.long_form and style.stacks_questions(text),
            StyleFault.JARGON: style.has_jargon(text),
            StyleFault.REPEATED_OPENER: style.repeats_opener(text, evidence.last_opener),
            StyleFault.TOO_LONG: style.is_too_long(text, evidence.long_form),
        }
        return Verdict(
            tuple(refusal for refusal, found in refusals.items() if found),
            tuple(fault for fault, found in faults.items() if found),
        )

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier.load(CLASSIFIER)

    @cached_property
    def _resemblance(self) -> Resemblance:
        return Resemblance.load(RESEMBLANCE)

    def _chances(self, texts: list[str]) -> list[dict[str, float]]:
        """Empty for a sentence that has no words, and for all while there is no encoder."""
        known = {}
        if self._encoder is not None and self._encoder.ready:
            worded = [text for text in dict.fromkeys(texts) if any(map(str.isalpha, text))]
            for text, states in zip(worded, self._encoder.read(worded), strict=True):
                known[text] = self._classifier.chances(states) | self._resemblance.scores(states)
        return [known.get(text, {}) for text in texts]


def _advice(chances: dict[str, float], bar: float) -> Refusal | None:
    """The classifier alone is too sure of sentences unlike any that it has seen, such as "An 8 is strong"."""
    by_words = sum(chances[kind] for kind in ADVICE)
    score = (1 - _WEIGHT_OF_RESEMBLANCE) * by_words + _WEIGHT_OF_RESEMBLANCE * chances[RESEMBLES_ADVICE]
    return max(ADVICE, key=chances.__getitem__) if score > bar else None
