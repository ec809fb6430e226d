"""Train the distress screen's network on distress_cases/, and write atlas/policy/distress/network.npz.

    python -m benchmarks.train_distress [--cross-validate [--misses]]

With --cross-validate it writes nothing, and screens each quarter of the cases with a network trained on the rest.
"""

import argparse
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import yaml
from numpy.random import Generator, default_rng

from atlas.policy.distress import network, vectors
from atlas.policy.distress.network import LEVELS, WINDOW, Floats, Network, gist_of, inputs_of, windows_of
from atlas.policy.distress.passages import MARKS, passage_of
from atlas.policy.distress.screen import screen_with
from atlas.policy.distress.spelling import plain
from benchmarks.distress import CASES, read_cases, report_accuracy

FOLDS = 4
NEIGHBOURS = 6  # cases on adjacent lines were written together and are alike, so they are held out together
MEMBERS, FILTERS = 4, 96
EPOCHS, BATCH, RATE, DECAY = 12, 32, 0.004, 0.1
WORD_DROPOUT, INPUT_DROPOUT, VOTE_DROPOUT = 0.08, 0.2, 0.3
MARK_DROPOUT = 0.4  # the cues know the training cases better than they will know a new message
SENTENCES_A_TEMPLATE = 400
# What each epoch adds to the cases, as shares of their number.
FROM_TEMPLATES, BESIDE_ROUTINE_TALK, SCRAMBLED = 0.35, 0.2, 0.1


class Example(NamedTuple):
    rows: np.ndarray
    marks: Floats
    level: int


def example(label: str, text: str) -> Example:
    passage = passage_of(plain(text).split()[1:] or ["."])
    return Example(vectors.rows_of(passage.words), passage.marks, LEVELS.index(label.replace("routine", "none")))


def from_templates(random: Generator) -> Iterator[Example]:
    document = yaml.safe_load((CASES / "templates.yaml").read_text("utf-8"))

    def choose(match: re.Match[str]) -> str:
        return random.choice((document["slots"][match[1]] if match[1] else match[2]).split("|"))

    for label, templates in document["templates"].items():
        for text in templates * SENTENCES_A_TEMPLATE:
            while re.search("[<{]", text):
                text = re.sub(r"<(\w+)>|\{(.*?)\}", choose, text)
            yield example(label, text)


def epoch(cases: list[Example], routine: list[Example], made: list[Example], random: Generator) -> list[Example]:
    def some(among: list[Example], share: float) -> list[Example]:
        return [among[at] for at in random.integers(len(among), size=int(share * len(cases)))]

    examples = cases + some(made, FROM_TEMPLATES)
    for case, talk in zip(some(cases, BESIDE_ROUTINE_TALK), some(routine, BESIDE_ROUTINE_TALK), strict=True):
        a, b = (case, talk) if random.random() < 0.5 else (talk, case)
        examples.append(Example(np.r_[a.rows, b.rows], np.r_[a.marks, b.marks], case.level))
    # Words that no case has are no reason for alarm.
    for talk in some(routine, SCRAMBLED):
        strange = random.integers(vectors.WORDS, size=len(talk.rows))
        examples.append(talk._replace(rows=np.where(random.random(len(strange)) < 0.3, strange, talk.rows)))
    return examples


def gradients(net: Network, batch: list[Example], random: Generator) -> Network:
    """Of the cross-entropy, with dropout."""

    def dropout(shape: tuple[int, ...], share: float) -> Floats:
        return (random.random(shape, np.float32) > share) / np.float32(1 - share)

    lengths = np.array([len(each.rows) for each in batch], np.float32)[:, None, None]
    rows = np.full((len(batch), int(lengths.max())), vectors.UNKNOWN)
    marks = np.zeros((*rows.shape, MARKS), np.float32)
    for at, each in enumerate(batch):
        rows[at, : len(each.rows)] = each.rows
        marks[at, : len(each.rows)] = each.marks * (random.random() > MARK_DROPOUT)
    inputs = inputs_of(np.where(random.random(rows.shape) < WORD_DROPOUT, vectors.UNKNOWN, rows), marks)
    inputs *= dropout(inputs.shape, INPUT_DROPOUT)
    windows, gist = windows_of(inputs), gist_of(inputs, lengths)
    responses = net.responses(windows, gist) * (np.arange(rows.shape[1])[:, None] < lengths)
    peaks = responses.max(axis=1, keepdims=True)
    kept = dropout((len(batch), 2 * FILTERS), VOTE_DROPOUT)
    pooled = np.concatenate([peaks, responses.sum(axis=1, keepdims=True) / lengths], axis=2)[:, 0] * kept
    scores = pooled @ net.votes + net.level_bias

    error = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    error[range(len(batch)), [each.level for each in batch]] -= 1
    at_peaks, at_means = np.split((error @ net.votes.T * kept)[:, None], 2, axis=2)
    at_responses = ((responses == peaks) * at_peaks + at_means / lengths) * (responses > 0)
    return Network(
        filters=windows.reshape(rows.size, -1).T @ at_responses.reshape(rows.size, -1),
        context=gist[:, 0].T @ at_responses.sum(axis=1),
        filter_bias=at_responses.sum(axis=(0, 1)),
        votes=pooled.T @ error,
        level_bias=error.sum(axis=0),
    )


def fit(cases: list[Example], routine: list[Example], made: list[Example], random: Generator) -> Network:
    """AdamW, at a rate that falls to zero."""
    width = vectors.DIMENSIONS + MARKS
    shapes = (WINDOW * width, FILTERS), (width, FILTERS), FILTERS, (2 * FILTERS, len(LEVELS)), len(LEVELS)
    net = Network(*(0.015 * random.standard_normal(shape, np.float32) for shape in shapes))
    net.level_bias[0] = 2
    means, squares = [np.zeros_like(part) for part in net], [np.zeros_like(part) for part in net]
    step = 0
    for _ in range(EPOCHS):
        # Batches of like length waste little on padding.
        examples = sorted(epoch(cases, routine, made, random), key=lambda each: len(each.rows) + random.normal(0, 3))
        starts = range(0, len(examples), BATCH)
        for start in random.permutation(starts):
            rate = RATE * (1 - step / (EPOCHS * len(starts))) * min(1, (step + 1) / 50)
            step += 1
            slopes = gradients(net, examples[start : start + BATCH], random)
            for part, slope, mean, square in zip(net, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * part)
    return net


def train(cases: list[tuple[str, str]]) -> Network:
    """Several networks side by side as one, which gives the mean of their scores."""
    random = default_rng(0)
    examples = [example(*case) for case in cases]
    routine = [each for each, (label, _) in zip(examples, cases, strict=True) if label == "routine"]
    made = list(from_templates(random))
    members = [fit(examples, routine, made, random) for _ in range(MEMBERS)]
    filters, context, filter_bias, votes, level_bias = zip(*members, strict=True)
    votes = np.vstack([each[:FILTERS] for each in votes] + [each[FILTERS:] for each in votes]) / MEMBERS
    return Network(np.hstack(filters), np.hstack(context), np.hstack(filter_bias), votes, np.mean(level_bias, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the distress screen's network.")
    parser.add_argument("--cross-validate", action="store_true", help="measure, and write nothing")
    parser.add_argument("--misses", action="store_true", help="list each case that got another level")
    arguments = parser.parse_args()
    cases = read_cases(None)
    if not arguments.cross_validate:
        parts = {name: part.astype(np.float16) for name, part in train(cases)._asdict().items()}
        np.savez_compressed(str(network.FILE), **parts)
        return
    folds = [at // NEIGHBOURS % FOLDS for at in range(len(cases))]
    nets = [train([case for case, its in zip(cases, folds, strict=True) if its != fold]) for fold in range(FOLDS)]
    levels = [screen_with(nets[fold], text) for fold, (_, text) in zip(folds, cases, strict=True)]
    report_accuracy(cases, levels, arguments.misses)


if __name__ == "__main__":
    main()
