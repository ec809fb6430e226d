"""The encoder with a cache in the temporary folder, so that training and measuring read each text only once."""

import sqlite3
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from atlas.policy.classifier import Floats
from atlas.runtime.wiring.encoder import downloaded_encoder
from atlas.services.encoder.files import KEPT_LAYERS, REVISION, WIDTH

_TEXTS_A_COMMIT = 200


class CachedEncoder:
    ready = True

    def __init__(self) -> None:
        self._encoder = downloaded_encoder()
        name = f"atlas-encoder-{REVISION[:8]}-{'-'.join(map(str, KEPT_LAYERS))}.sqlite"
        self._cache = sqlite3.connect(Path(tempfile.gettempdir()) / name, timeout=120)
        self._cache.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
            "CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, states BLOB)"
        )

    def read(self, texts: Sequence[str]) -> list[Floats]:
        new = [text for text in dict.fromkeys(texts) if not self._stored("1", text)]
        for at in range(0, len(new), _TEXTS_A_COMMIT):
            some = new[at : at + _TEXTS_A_COMMIT]
            blobs = [states.astype(np.float16).tobytes() for states in self._encoder.read(some)]
            with self._cache:
                self._cache.executemany("REPLACE INTO states VALUES (?, ?)", zip(some, blobs, strict=True))
        halves = (np.frombuffer(self._stored("states", text)[0], np.float16) for text in texts)
        return [states.reshape(-1, len(KEPT_LAYERS) * WIDTH).astype(np.float32) for states in halves]

    def _stored(self, column: str, text: str) -> tuple | None:
        return self._cache.execute(f"SELECT {column} FROM states WHERE text = ?", (text,)).fetchone()
