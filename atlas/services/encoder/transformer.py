"""The encoder's forward pass, on ONNX Runtime. It is one call, so it never queues for Python's lock half-way."""

import json
import os
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from atlas.services.encoder.files import VOCABULARY, WEIGHTS, WIDTH
from atlas.services.encoder.graph import ATTENTION_BIAS, POSITIONS, WORDS, StoredTensor, serialised_graph

Floats = NDArray[np.float32]

_START, _END, _UNKNOWN = 0, 2, 3
_WORD_TABLE = "embeddings.word_embeddings.weight"
_UNSEEN = np.float32(-1e9)


class Transformer:
    def __init__(self, folder: Path) -> None:
        # Read on import. Without it, the library reports to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        self._vocabulary = SentencePieceProcessor(model_file=str(folder / VOCABULARY))
        self._file = os.open(folder / WEIGHTS, os.O_RDONLY)
        stored = _tensors_in(self._file)
        self._word_table_at = stored[_WORD_TABLE].offset
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The library follows no link out of the folder that it is given.
        weights = (folder / WEIGHTS).resolve()
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(weights.parent))
        self._session = onnxruntime.InferenceSession(
            serialised_graph(stored, weights.name), options, providers=["CPUExecutionProvider"]
        )
        # One core is left for the rest of the process.
        self._cores = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))

    def tokens(self, text: str) -> list[int]:
        pieces: list[int] = self._vocabulary.encode(text.encode(errors="replace").decode())
        # The model's ids are SentencePiece's, moved up by one to make room for its own markers.
        return [piece + 1 if piece else _UNKNOWN for piece in pieces]

    def states(self, texts: Sequence[Sequence[int]]) -> list[Floats]:
        """For each text of up to `MAX_TOKENS`: a row for each token and both markers, `KEPT_LAYERS` side by side."""
        marked = [[_START, *tokens, _END] for tokens in texts]
        lengths = list(map(len, marked))
        # The texts lie end to end, with no padding, and a token attends to its own text alone.
        text_of = np.repeat(np.arange(len(marked)), lengths)
        inputs = {
            WORDS: self._words([token for tokens in marked for token in tokens]),
            POSITIONS: np.concatenate([np.arange(length, dtype=np.int64) for length in lengths]),
            ATTENTION_BIAS: (_UNSEEN * (text_of[:, None] != text_of))[None, None],
        }
        with self._cores:
            [kept] = self._session.run(None, inputs)
        return np.split(kept, np.cumsum(lengths[:-1], dtype=int))

    def _words(self, tokens: list[int]) -> Floats:
        """Read row by row: the table is four fifths of the file, and need not be in memory."""
        size = 4 * WIDTH
        rows = b"".join(os.pread(self._file, size, self._word_table_at + size * token) for token in tokens)
        return np.frombuffer(rows, np.float32).reshape(-1, WIDTH)


def _tensors_in(file: int) -> dict[str, StoredTensor]:
    header_size = int.from_bytes(os.pread(file, 8, 0), "little")
    spans = {
        name: (entry["shape"], *entry["data_offsets"])
        for name, entry in json.loads(os.pread(file, header_size, 8)).items()
        if entry.get("dtype") == "F32"
    }
    return {name: StoredTensor(shape, 8 + header_size + at, end - at) for name, (shape, at, end) in spans.items()}
