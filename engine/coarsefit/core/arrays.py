"""The types of arrays, and small helpers that libraries lack or are slow to call or to import."""

from contextlib import suppress
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

DIRECT_WEIGHTS = 256  # up to which a convolution is quicker without transforms


def or_zero(values: Floats) -> Floats:
    """With zeros in place of whatever is not finite."""
    return np.where(np.isfinite(values), values, 0.0)


def read_only(values: Floats) -> Floats:
    """A contiguous view where there can be one, and otherwise a copy."""
    view: Floats = np.require(values, np.float64, ("C", "A", "E")).view()
    view.flags.writeable = False
    return view


def convolved(values: Floats, weights: Floats) -> Floats:
    """As long as `values`, with the weights centred on each."""
    size = len(values) + len(weights) - 1
    if len(weights) <= DIRECT_WEIGHTS:
        whole = np.convolve(values, weights)
    else:
        padded = 1 << (size - 1).bit_length()
        whole = np.fft.irfft(np.fft.rfft(values, padded) * np.fft.rfft(weights, padded), padded)
    return whole[(len(weights) - 1) // 2 :][: len(values)]


def inverse(matrices: Floats, tolerance: float = 1e-13) -> Floats:
    """The pseudo-inverses of square matrices, by the quicker plain inverse where all are far from singular."""
    with suppress(np.linalg.LinAlgError):
        plain = np.asarray(np.linalg.inv(matrices), np.float64)
        if (np.vecdot(plain, plain).sum(axis=-1) * np.vecdot(matrices, matrices).sum(axis=-1) < 1 / tolerance).all():
            return plain
    return np.asarray(np.linalg.pinv(matrices, rcond=tolerance), np.float64)


def spread_indices(length: int, most: int) -> Integers:
    """Up to `most` rising indices. Golden-ratio jitter keeps them from locking on to a period of the data."""
    if length <= most:
        return np.arange(length)
    return (_jittered(most) * (length / most)).astype(np.int64)


@lru_cache(maxsize=16)
def _jittered(count: int) -> Floats:
    cells = np.arange(count)
    return cells + cells * 0.6180339887498949 % 1


def ranges(first: Integers, counts: Integers, stride: int = 1) -> tuple[Integers, Integers]:
    """The indices first[k] + stride * range(counts[k]) end to end, and the offsets of those runs."""
    offsets = np.concatenate([[0], np.cumsum(counts)])
    return np.repeat(first - stride * offsets[:-1], counts) + stride * np.arange(offsets[-1]), offsets


def typical_size(sizes: Integers) -> float:
    """Of the group that a member picked at random is in."""
    return float(sizes @ sizes / sizes.sum())


def binned(bins: Integers, *rows: Floats) -> Floats:
    """For the bins that hold anything: a row of their counts, and then one of each row's means."""
    sums = np.array([np.bincount(bins, row) for row in (None, *rows)])
    counts, *totals = sums[:, sums[0] > 0]
    return np.array([counts, *(total / counts for total in totals)])
