"""The Gaussian update, which all filters share. They differ in how they predict.

A filter predicts the joint law of the state, of each column's mean over the sample's window and, if beliefs are kept,
of the state at the sample before, in that order. Lanes are the last axis, in whole vectors.
"""

from typing import NamedTuple

from coarsefit.core.arrays import Floats
from coarsefit.core.kernels import LINE, aligned, inner
from coarsefit.core.vectors import put, take
from coarsefit.filters.first_state import Starts
from coarsefit.filters.frame import Frame, Observations
from coarsefit.filters.interface import Filtered


class Belief(NamedTuple):
    states: int
    means: Floats  # (joint, lanes)
    covariances: Floats  # (joint, joint, lanes): the lower triangle
    gains: Floats  # (columns, joint, lanes)
    seen: Floats  # (columns, lanes), as are the rest
    noise: Floats
    innovations: Floats
    variances: Floats


def make_belief(frame: Frame, lanes: int, beliefs: bool) -> Belief:
    states, columns = frame.model.states, frame.series.columns
    joint = states * (1 + beliefs) + columns
    shapes = ((joint,), (joint, joint), (columns, joint), *[(columns,)] * 4)
    return Belief(states, *(aligned(*shape, lanes) for shape in shapes))


@inner
def load(belief: Belief, data: Observations, sample: int, first: int, last: int) -> None:
    """The sample and its known noise, into these lanes."""
    for i in range(len(data.values)):
        known = data.variances[i, sample] if data.variances.shape[1] else 0.0
        for c in range(first, last):
            belief.seen[i, c], belief.noise[i, c] = data.values[i, sample], known


@inner
def update_covariances(belief: Belief) -> None:
    """On one column after another, which leaves the gains and the innovations' variances."""
    states, (columns, joint, lanes) = belief.states, belief.gains.shape
    for c in range(0, lanes, LINE):
        for i in range(columns):
            seen = states + i
            variance = take(belief.covariances, (seen, seen, c)) + take(belief.noise, (i, c))
            precision = 1.0 / variance
            put(belief.variances, (i, c), variance)
            for a in range(joint):
                if states <= a <= seen:
                    continue  # the columns that have been seen are not needed again
                shared = take(belief.covariances, (max(a, seen), min(a, seen), c))
                put(belief.gains, (i, a, c), shared * precision)
                for b in range(a + 1):
                    if not states <= b <= seen:
                        left = take(belief.covariances, (a, b, c)) - shared * take(belief.gains, (i, b, c))
                        put(belief.covariances, (a, b, c), left)


@inner
def update_means(belief: Belief) -> None:
    states, (columns, joint, lanes) = belief.states, belief.gains.shape
    for c in range(0, lanes, LINE):
        for i in range(columns):
            innovation = take(belief.seen, (i, c)) - take(belief.means, (states + i, c))
            put(belief.innovations, (i, c), innovation)
            for a in range(joint):
                if not states <= a <= states + i:
                    put(belief.means, (a, c), take(belief.means, (a, c)) + take(belief.gains, (i, a, c)) * innovation)


@inner
def restart(belief: Belief, starts: Starts, run: int, first: int) -> None:
    """In the lanes from `first` on."""
    for lane in range(starts.means.shape[2]):
        for i in range(len(belief.seen)):
            belief.innovations[i, first + lane], belief.variances[i, first + lane] = 0.0, 1.0
        for i in range(belief.states):
            belief.means[i, first + lane] = starts.means[run, i, lane]
            for j in range(i + 1):
                belief.covariances[i, j, first + lane] = starts.covariances[run, i, j, lane]


@inner
def record(belief: Belief, out: Filtered, sample: int, first: int) -> None:
    """From the lanes that begin at `first`."""
    place, states, columns = sample - out.first, belief.states, len(belief.seen)
    for i in range(columns):
        for lane in range(len(out.innovations)):
            out.innovations[lane, i, place] = belief.innovations[i, first + lane]
            out.variances[lane, i, place] = belief.variances[i, first + lane]
    for a in range(2 * states if len(out.means) else 0):
        row = a + columns * (a >= states)
        out.means[place, a] = belief.means[row, first]
        for b in range(a + 1):
            covariance = belief.covariances[row, b + columns * (b >= states), first]
            out.covariances[place, a, b] = out.covariances[place, b, a] = covariance
