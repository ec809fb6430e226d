"""Distil word vectors for the distress screen from the sentence-embedding model, and write vectors.npz.

    python -m benchmarks.distress_vectors MODEL_CACHE_FOLDER

It needs the embeddings extra. Run train_distress.py afterwards: the network fits one set of vectors only.
"""

import argparse
import json
import re
from pathlib import Path

import numpy as np

from atlas.policy.distress import vectors
from atlas.policy.distress.spelling import plain
from atlas.services.embeddings import DEFAULT_MODEL, Embedder
from benchmarks.distress import CASES

COMMON_WORDS = 17_000
DIMENSIONS = 128
MOST_STEPS = 7


def main() -> None:
    parser = argparse.ArgumentParser(description="Distil word vectors for the distress screen.")
    parser.add_argument("cache", type=Path, help="where the embedding model is kept, or is to be downloaded")
    cache = parser.parse_args().cache
    embedder = Embedder(DEFAULT_MODEL, cache)
    embedder.wait()
    tokenizer = next(cache.glob(f"models--{DEFAULT_MODEL.replace('/', '--')}/snapshots/*/tokenizer.json"))
    ranks = json.loads(tokenizer.read_text("utf-8"))["model"]["vocab"]
    common = [word for word in sorted(ranks, key=ranks.get) if re.fullmatch("[a-z]+", word)][:COMMON_WORDS]
    texts = (plain(path.read_text("utf-8")) for path in CASES.iterdir())
    own = sorted({word for text in texts for word in text.split() if not word[0].isdigit()})
    words = list(dict.fromkeys(own + common))

    embedded = embedder.embed(words)
    embedded -= embedded[: len(own)].mean(axis=0)
    # Keep the directions in which the cases' own words differ most, and partly even out their lengths.
    _, spread, directions = np.linalg.svd(embedded[: len(own)], full_matrices=False)
    reduced = embedded @ directions[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS])
    steps = np.round(reduced / reduced[: len(own)].std() / vectors.STEP).clip(-MOST_STEPS, MOST_STEPS)
    listed = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(str(vectors.FILE), words=listed, steps=steps.astype(np.int8))


if __name__ == "__main__":
    main()
