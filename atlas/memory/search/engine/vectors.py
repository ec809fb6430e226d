"""Embeddings at one byte a dimension. Only a vector's direction matters to search, so its length is not kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from atlas.memory.search.engine.packed import Packed

Vectors = NDArray[np.floating] | NDArray[np.int8]


def pack_vectors(vectors: Vectors) -> bytes:
    """One vector, or a matrix of them, as bytes. Packed vectors can be joined, and unpacked in one call."""
    return quantised(vectors[None] if vectors.ndim == 1 else vectors).tobytes()


def unpack_vectors(packed: bytes, count: int = 1) -> NDArray[np.int8]:
    """The `count` vectors in `packed`, one a row, as `SearchIndex.set_vectors` takes them."""
    if count == 0 and not packed:
        return np.zeros((0, 0), np.int8)
    if count <= 0 or not packed or len(packed) % count:
        raise ValueError(f"{len(packed)} bytes do not hold {count} vectors of one width")
    return np.frombuffer(packed, np.int8).reshape(count, -1)


def quantised(vectors: Vectors) -> NDArray[np.int8]:
    if vectors.dtype == np.int8:
        return vectors.astype(np.int8, copy=False)
    if not np.isfinite(vectors).all():
        raise ValueError("a vector holds a value that is not a finite number")
    peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=0)
    scaled: NDArray[np.floating] = np.rint(vectors / np.where(peaks > 0, peaks, 1) * 127)
    return scaled.astype(np.int8)


@dataclass(frozen=True, slots=True)
class Similarities:
    """For each row: whether it has a vector, its cosine with the query, and its distance from the average vector."""

    present: NDArray[np.bool_]
    cosine: NDArray[np.float64]
    distinctness: NDArray[np.float64]


class VectorTable:
    """A vector for some or all of an index's rows."""

    _BLOCK = 256  # Rows widened to floats at a time: few enough to stay in the processor's cache.
    _PRIOR_ROWS = 10  # Shrinks the average of a handful of vectors, which says little about what is usual.

    def __init__(self, packed: Packed | None = None) -> None:
        self._values = np.zeros((0, 0), np.int8)
        self._scales = np.zeros(0, np.float32)  # One over each row's length; zero where there is no vector.
        self._sum = np.zeros(0)
        if packed:
            self._values, self._scales, self._sum = (packed[name].copy() for name in ("values", "scales", "sum"))

    def packed(self) -> Packed:
        return {"values": self._values, "scales": self._scales, "sum": self._sum}

    @property
    def size_bytes(self) -> int:
        return self._values.nbytes + self._scales.nbytes + self._sum.nbytes

    def present(self, count: int) -> NDArray[np.bool_]:
        """Which of the first `count` rows have a vector."""
        return np.pad(self._scales[:count] > 0, (0, max(0, count - len(self._scales))))

    def put(self, rows: list[int], vectors: Vectors) -> None:
        values = quantised(vectors)
        self._check_width(width := values.shape[1])
        if (needed := max(rows) + 1) > len(self._values):
            spare = needed + needed // 16 - len(self._values)
            self._values = np.pad(self._values, ((0, spare), (0, width - self._values.shape[1])))
            self._scales = np.pad(self._scales, (0, spare))
            self._sum = np.pad(self._sum, (0, width - len(self._sum)))
        self.clear(rows)
        self._values[rows] = values
        self._scales[rows] = 1 / np.sqrt(np.einsum("ij,ij->i", values, values, dtype=np.int32).clip(min=1))
        self._sum += self._total(rows)

    def clear(self, rows: list[int]) -> None:
        rows = [row for row in rows if row < len(self._scales) and self._scales[row]]
        self._sum -= self._total(rows)
        self._values[rows] = 0
        self._scales[rows] = 0

    def keep(self, rows: list[int]) -> None:
        """Renumber: `rows`, in rising order, become 0, 1, 2... The others must have been cleared."""
        rows = [row for row in rows if row < len(self._scales)]
        self._values, self._scales = self._values[rows], self._scales[rows]

    def likeness(self, query: Vectors, count: int) -> Similarities | None:
        """How each of the first `count` rows stands to `query`, or None if no row has a vector."""
        present = self.present(count)
        if not present.any():
            return None
        direction = np.asarray(query, np.float32).ravel()
        self._check_width(len(direction))
        if not np.isfinite(direction).all():
            raise ValueError("the query's vector holds a value that is not a finite number")
        direction = direction / (np.linalg.norm(direction) or 1)
        average = (self._sum / (present.sum() + self._PRIOR_ROWS)).astype(np.float32)
        cosine, typicality = np.zeros((2, count))
        for start in range(0, stored := min(count, len(self._values)), self._BLOCK):
            block = slice(start, min(start + self._BLOCK, stored))
            widened = self._values[block].astype(np.float32)
            cosine[block] = widened @ direction * self._scales[block]
            typicality[block] = widened @ average * self._scales[block]
        return Similarities(present, cosine, np.sqrt((1 - 2 * typicality + average @ average).clip(min=0.01)))

    def _total(self, rows: list[int]) -> NDArray[np.float64]:
        total: NDArray[np.float64] = np.einsum("i,ij->j", self._scales[rows], self._values[rows], dtype=np.float64)
        return total

    def _check_width(self, width: int) -> None:
        if self._values.shape[1] not in (0, width):
            raise ValueError(
                f"the index holds vectors of {self._values.shape[1]} dimensions, not {width}: "
                "vectors from two models cannot be compared"
            )
