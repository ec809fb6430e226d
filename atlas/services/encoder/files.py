"""Which model the encoder is, and fetching it from its makers' repository."""

import hashlib
import os
from pathlib import Path

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The classifiers were trained on exactly these weights, and mean nothing with any others.
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
VOCABULARY, WEIGHTS = "sentencepiece.bpe.model", "model.safetensors"
WIDTH, MAX_TOKENS = 384, 126
# Early layers still know which word it was; the last is the most alike across languages.
KEPT_LAYERS = (4, 8, 12)
_SHA256 = {
    VOCABULARY: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}


def folder_in(cache: Path) -> Path:
    return cache / REPOSITORY.partition("/")[2]


def missing_from(folder: Path) -> list[str]:
    return [name for name in _SHA256 if not (folder / name).is_file()]


def altered_in(folder: Path) -> list[str]:
    def digest(name: str) -> str:
        with (folder / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return [name for name, expected in _SHA256.items() if digest(name) != expected]


def download(names: list[str], folder: Path) -> None:
    """A file appears under its name only once it is whole."""
    # The library reads its switches when it is first imported.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download

    # File by file: a snapshot's download runs in a thread pool, which Python waits for at exit.
    for name in names:
        hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder)
