"""A quick test of whether tracks differ: if they do, the parts of one track move more alike than those of two.

Parts share no sample, so the test assumes no law for the steps. Heavy tails alone do not set it off.
"""

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import kernel
from coarsefit.data.series import Series
from coarsefit.fields.particles.tracks import clock

MOST_PARTS = 8
PART_LAGS = 4  # in a part, before a track is cut into more than two


def sameness(series: Series, lag: int, offset: float) -> float | None:
    """The p-value of all tracks moving alike over `lag` samples, or None if they are too short to cut.

    Noise adds `offset` steps' worth to a squared displacement.
    """
    lengths = np.diff(series.offsets)
    counts = np.where(lengths < 2 * (lag + 1), 1, np.clip(lengths // (PART_LAGS * lag), 2, MOST_PARTS))
    track = np.repeat(np.arange(series.tracks), counts)
    place = np.arange(len(track)) - (np.cumsum(counts) - counts)[track]
    cuts = np.append(series.offsets[track] + place * lengths[track] // counts[track], series.samples)
    squares, pairs = squared_moves(series, cuts, lag, offset), np.maximum(np.diff(cuts) - lag, 0)
    squares *= pairs.sum() / squares.sum(axis=1, keepdims=True)
    # The states of a track too short to cut serve as its parts.
    cut, whole = counts[track] > 1, (counts[track] == 1) & (pairs > 0)
    sizes = np.concatenate([series.columns * pairs[cut], np.tile(pairs[whole], series.columns)])
    means = np.concatenate([squares[:, cut].sum(axis=0), squares[:, whole].ravel()]) / sizes
    owners, weights = np.concatenate([track[cut], np.tile(track[whole], series.columns)]), np.sqrt(sizes)
    if not np.isfinite(means).all():
        return 1.0
    if np.bincount(owners, minlength=1).max() < 2:
        return None
    # A few fast tracks stand out in the means, and a few still ones in their cube roots, whose bias goes as 1/size.
    roots, trend = weights * np.cbrt(means), np.array([weights, 1 / weights])
    roots -= np.linalg.pinv(trend @ trend.T, rcond=1e-10) @ (trend @ roots) @ trend
    return min(1.0, 2 * min(_unrelated(parts, owners) for parts in (weights * (means - 1), roots)))


def squared_moves(series: Series, cuts: Integers, lag: int, offset: float) -> Floats:
    """(states, parts between the cuts): sums of squared displacements, each over its span in steps plus `offset`."""
    _add_squares(series.values, clock(series), cuts, lag, offset, squares := np.zeros((series.columns, len(cuts) - 1)))
    return squares


def _unrelated(parts: Floats, owners: Integers) -> float:
    """The p-value of parts of one track, which have mean zero, being no more alike than any others."""
    second = parts * parts
    sum1, sum2, sum4, sum6 = (np.bincount(owners, power) for power in (parts, second, second**2, second**2 * second))
    # Products of two parts of a track, and the cumulants of their total if each part's sign were a coin toss.
    total, variance = np.sum(sum1**2 - sum2) / 2, np.sum(sum2**2 - sum4) / 2
    if not variance > 0:
        return 1.0
    skew = max(np.sum(sum2**3 - 3 * sum2 * sum4 + 2 * sum6) / variance**1.5, 1e-3)
    freedom = 8 / skew**2
    return float(chdtrc(freedom, max(freedom + total * np.sqrt(2 * freedom / variance), 0)))


@kernel
def _add_squares(values: Floats, times: Floats, cuts: Integers, lag: int, offset: float, squares: Floats) -> None:
    for state in range(len(values)):
        for part in range(len(cuts) - 1):
            first, total = cuts[part], 0.0
            earlier, later = values[state, first:], values[state, first + lag :]
            if len(times):
                starts, ends = times[first:], times[first + lag :]
                for i in range(cuts[part + 1] - first - lag):
                    total += (later[i] - earlier[i]) ** 2 / (ends[i] - starts[i] + offset)
            else:
                for i in range(cuts[part + 1] - first - lag):
                    total += (later[i] - earlier[i]) ** 2 / (lag + offset)
            squares[state, part] = total
