"""The encoder as the rest of Atlas uses it. The network is needed only to download it, once."""

import hashlib
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from atlas.domain.errors import AtlasError
from atlas.services.background_load import LoadedInBackground
from atlas.services.encoder import files
from atlas.services.encoder.files import MAX_TOKENS, WIDTH

if TYPE_CHECKING:
    from atlas.services.encoder.transformer import Transformer

Floats = NDArray[np.float32]

# A live message waits for one batch of each thread ahead of it.
_TOKENS_A_BATCH = 96
_OVERLAP = 16
# One vector says little about more than this.
_EMBEDDED_CHARACTERS = 1000
# From a message's screening to its turn, in a rush.
_VECTORS_KEPT, _KEPT_SECONDS = 2_000, 60


class EncoderUnavailable(AtlasError):
    """The model could not be downloaded or opened."""


class Encoder(LoadedInBackground["Transformer"]):
    """Thread-safe. `read` and `embed` compute and may wait for the model, so never call them on the event loop."""

    model_name = files.REPOSITORY

    def __init__(self, folder: Path, *, download: bool) -> None:
        self.folder = folder
        self._download = download
        # By digest, so that nobody's words are kept.
        self._lately: TTLCache[bytes, Floats] = TTLCache(_VECTORS_KEPT, _KEPT_SECONDS)
        self._lately_lock = threading.Lock()
        super().__init__(EncoderUnavailable)

    def read(self, texts: Sequence[str]) -> list[Floats]:
        """What a `Classifier` takes: for each text, however long, a row of numbers for each of its tokens."""
        model = self._loaded()
        windows = [
            [tokens[at : at + MAX_TOKENS] for at in range(0, max(len(tokens) - _OVERLAP, 1), MAX_TOKENS - _OVERLAP)]
            for tokens in map(model.tokens, texts)
        ]
        batches = _batches([window for of_one_text in windows for window in of_one_text])
        states = (each for batch in batches for each in model.states(batch))
        read = [np.vstack([next(states) for _ in of_one_text]) for of_one_text in windows]
        with self._lately_lock:
            self._lately.update(zip(map(_digest, texts), map(_mean, read), strict=True))
        return read

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text, one a row. Texts that mean the same lie close, in any language."""
        cut = [text[:_EMBEDDED_CHARACTERS] for text in texts]
        with self._lately_lock:
            known = {text: mean for text in cut if (mean := self._lately.get(_digest(text))) is not None}
        new = [text for text in dict.fromkeys(cut) if text not in known]
        known.update(zip(new, map(_mean, self.read(new)), strict=True))
        means = np.array([known[text] for text in cut], np.float32).reshape(-1, WIDTH)
        vectors: Floats = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors

    def _describe_failure(self, cause: str) -> str:
        return f"The encoder {files.REPOSITORY} could not be loaded from {self.folder}: {cause}"

    def _open(self) -> "Transformer":
        from threadpoolctl import threadpool_limits

        from atlas.services.encoder.transformer import Transformer

        if missing := files.missing_from(self.folder):
            if not self._download:
                raise FileNotFoundError(f"it has no {' and no '.join(missing)}.")
            files.download(missing, self.folder)
        if altered := files.altered_in(self.folder):
            for name in altered if self._download else ():
                (self.folder / name).unlink(missing_ok=True)  # so that the next try fetches it again
            raise ValueError(f"{altered[0]} is damaged, or is not that of revision {files.REVISION}.")
        # It shares its process with live turns, and BLAS's other threads would spin between small products.
        threadpool_limits(1, user_api="blas")
        return Transformer(self.folder)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _mean(states: Floats) -> Floats:
    mean: Floats = states[:, -WIDTH:].mean(axis=0)
    return mean


def _batches(windows: list[list[int]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    size = 0
    for window in windows:
        batch.append(window)
        size += len(window) + 2
        if size >= _TOKENS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
