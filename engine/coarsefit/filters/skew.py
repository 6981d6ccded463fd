"""The Edgeworth correction of a Gaussian update, for a prediction that is skewed."""

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import LINE, inner
from coarsefit.core.vectors import put, take, zeros
from coarsefit.filters.update import Belief

SKEW_REACH = 3.0  # standard deviations of an innovation within which the skew's expansion holds


@inner
def weigh_skew(belief: Belief, sources: Integers, points: Floats, weights: Floats, skew: Floats) -> None:
    """What the prediction's skew adds to each state's mean, and its factor on the variance, after Edgeworth.

    A Gaussian update alone is biased when steps are long and samples are noisy. `points` are measured from their mean.
    """
    states, lanes = belief.states, skew.shape[2]
    for i in range(len(sources)):
        source, spread, gain = sources[i], skew[2, i], skew[3, i]
        if source < 0:
            continue
        for c in range(0, lanes, LINE):
            total = take(belief.covariances, (states + i, states + i, c)) + take(belief.noise, (i, c))
            slope, first, second = take(belief.covariances, (states + i, source, c)) / total, zeros(), zeros()
            for p in range(len(weights)):
                seen = take(points, (states + i, p * lanes + c))
                unexplained = take(points, (source, p * lanes + c)) - slope * seen
                first += weights[p] * unexplained * seen * seen
                second += weights[p] * unexplained * unexplained * seen
            put(skew, (0, i, c), first)
            put(skew, (1, i, c), second)
            put(spread, (c,), total)
            put(gain, (c,), slope)
        shift, stretch, own = skew[0, i], skew[1, i], belief.covariances[source, source]
        sample, expected = belief.seen[i], belief.means[states + i]
        for c in range(lanes):
            reach = SKEW_REACH * np.sqrt(spread[c])
            innovation = min(max(sample[c] - expected[c], -reach), reach)
            remaining = max(own[c] - gain[c] * gain[c] * spread[c], 1e-6 * spread[c])
            shift[c] *= (innovation * innovation - spread[c]) / (2 * spread[c] * spread[c])
            stretch[c] = min(max(1 + stretch[c] * innovation / (spread[c] * remaining), 0.25), 2.0)


@inner
def apply_skew(belief: Belief, sources: Integers, skew: Floats) -> None:
    for i in range(len(sources)):
        if sources[i] >= 0:
            mean, variance = belief.means[sources[i]], belief.covariances[sources[i], sources[i]]
            for c in range(len(mean)):
                mean[c] += skew[0, i, c]
                variance[c] *= skew[1, i, c]
