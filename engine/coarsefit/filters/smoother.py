"""The belief about the state at each sample, given the whole record: one backward pass for any filter."""

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import inner, kernel
from coarsefit.filters.frame import Lanes
from coarsefit.filters.interface import Filter, filter_record

RIDGE = 1e-12  # a state that is seen without noise has no variance to divide by


def smooth(filter_: Filter, lane: Lanes) -> tuple[Floats, Floats]:
    """(samples, states) means and (samples, states, states) covariances, in the states' own units.

    Given the state at one sample, the later data says no more about the state before it (Rauch, Tung and Striebel).
    """
    frame, filtered = filter_.frame, filter_record(filter_, lane, beliefs=True)
    d, joint = frame.model.states, filtered.covariances
    means, covariances = filtered.means[:, :d].copy(), joint[:, :d, :d].copy()
    _backward(filtered.means, joint, frame.data.runs, np.empty((d, 2 * d)), means, covariances)
    centre, spread = frame.domain.centre, frame.domain.spread
    return centre + spread * means, covariances * np.outer(spread, spread)


@kernel
def _backward(pairs: Floats, joint: Floats, runs: Integers, work: Floats, means: Floats, covariances: Floats) -> None:
    d, gains = len(work), work[:, len(work) :]
    for k in range(len(means) - 1, 0, -1):
        if runs[k] >= 0:
            continue
        _regress(joint[k], work)
        for a in range(d):
            means[k - 1, a] = pairs[k, d + a]
            for i in range(d):
                means[k - 1, a] += gains[i, a] * (means[k, i] - pairs[k, i])
            for b in range(d):
                total = joint[k, d + a, d + b]
                for i in range(d):
                    for j in range(d):
                        total += gains[i, a] * (covariances[k, i, j] - joint[k, i, j]) * gains[j, b]
                covariances[k - 1, a, b] = total


@inner
def _regress(joint: Floats, work: Floats) -> None:
    """The earlier state on the later one, into the right half of `work`. A covariance needs no pivoting."""
    d = len(work)
    for i in range(d):
        for j in range(2 * d):
            work[i, j] = joint[i, j] + RIDGE * (i == j)
    for i in range(d):
        pivot = work[i, i]
        for j in range(2 * d):
            work[i, j] /= pivot
        for row in range(d):
            factor = work[row, i] * (row != i)
            for j in range(2 * d):
                work[row, j] -= factor * work[i, j]
