"""Predictions that are not Gaussian: a mixture over the number of jumps, and over the value of a hidden volatility.

A Gaussian filter cannot learn a volatility, because the innovation is uncorrelated with it. So before each step the
belief is split into components, each is predicted and updated as a Gaussian, Bayes' rule weighs them, and they are
merged into one Gaussian again. The components of a lane lie side by side.
"""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import pdtrc

from coarsefit.core.arrays import Floats, Integers, or_zero
from coarsefit.core.kernels import inner
from coarsefit.filters.frame import UNSEEN, Frame
from coarsefit.filters.update import Belief

NODES = {0: 1, 1: 5, 2: 3}  # of Gauss and Hermite, along each of so many volatile states; two for more
FEWEST_JUMPS, MOST_JUMPS = 2, 8  # in one step
NEGLIGIBLE = 0.02  # steps in the whole record that may be expected to hold more


class Components(NamedTuple):
    counts: Floats  # (components, jumping states)
    volatile: Integers
    nodes: Floats  # (components, volatile states), in standard deviations
    priors: Floats  # their weights, but for each expected number of jumps to the power of its count


def components_of(frame: Frame, theta: Floats) -> Components:
    model, most = frame.model, FEWEST_JUMPS
    rates = or_zero(model.program(jumps.rate for jumps in model.jumps)(frame.domain.points, theta)).sum(axis=0)
    while (
        most < MOST_JUMPS
        and pdtrc(most, abs(rates.mean()) * frame.series.mean_step) * frame.series.samples > NEGLIGIBLE
    ):
        most += 1
    counts = [each for each in product(range(most + 1), repeat=len(model.jumps)) if sum(each) <= most]
    nodes, weights = np.polynomial.hermite_e.hermegauss(NODES.get(len(model.volatile), 2))
    pairs = list(product(counts, product(range(len(nodes)), repeat=len(model.volatile))))
    return Components(
        counts=np.array([count for count, _ in pairs], np.float64),
        volatile=np.array(model.volatile, np.int64),
        nodes=nodes[np.array([places for _, places in pairs], np.int64)],
        priors=np.array([weights[list(at)].prod() / math.prod(map(math.factorial, count)) for count, at in pairs]),
    )


@inner
def split(whole: Belief, parts: Belief, components: Components, gain: Floats) -> None:
    """Each component is the belief about the state, given that the volatile ones lie at its nodes."""
    states, size = whole.states, len(components.priors)
    for c in range(whole.means.shape[1] * size):
        for i in range(states):
            parts.means[i, c] = whole.means[i, c // size]
            for j in range(i + 1):
                parts.covariances[i, j, c] = whole.covariances[i, j, c // size]
        for v in range(len(components.volatile)):
            k = components.volatile[v]
            scale = 1 / np.sqrt(max(parts.covariances[k, k, c], 1e-200))
            for i in range(states):
                gain[i] = parts.covariances[max(i, k), min(i, k), c] * scale
            for i in range(states):
                parts.means[i, c] += gain[i] * components.nodes[c % size, v]
                for j in range(i + 1):
                    parts.covariances[i, j, c] -= gain[i] * gain[j]


@inner
def merge(whole: Belief, parts: Belief, components: Components, weights: Floats, deviances: Floats) -> None:
    """`weights` come as the components' chances before the sample, up to a factor, and leave as those after it."""
    states, size, (columns, joint, lanes) = whole.states, len(components.priors), whole.gains.shape
    for lane in range(lanes):
        first, deviances[lane] = lane * size, 0.0
        _normalise(weights[first : first + size])
        for i in range(columns):
            mean, square, least = 0.0, 0.0, np.inf
            for c in range(first, first + size):
                innovation, variance = parts.innovations[i, c], parts.variances[i, c]
                mean, square = mean + weights[c] * innovation, square + weights[c] * (innovation**2 + variance)
                least = min(least, innovation**2 / variance)
            whole.innovations[i, lane], whole.variances[i, lane] = mean, square - mean**2
            if parts.noise[i, first] < UNSEEN:
                for c in range(first, first + size):
                    precision = 1 / parts.variances[i, c]
                    weights[c] *= np.exp((least - parts.innovations[i, c] ** 2 * precision) / 2) * np.sqrt(precision)
                deviances[lane] += least - 2 * np.log(_normalise(weights[first : first + size]))
        for a in range(joint):
            if states <= a < states + columns:
                continue
            mean = 0.0
            for c in range(first, first + size):
                mean += weights[c] * parts.means[a, c]
            whole.means[a, lane] = mean
            for b in range(a + 1):
                total, other = 0.0, whole.means[b, lane]
                for c in range(first, first + size * (not states <= b < states + columns)):
                    total += weights[c] * (
                        parts.covariances[a, b, c] + (parts.means[a, c] - mean) * (parts.means[b, c] - other)
                    )
                whole.covariances[a, b, lane] = total


@inner
def _normalise(weights: Floats) -> float:
    total = 0.0
    for k in range(len(weights)):
        total += weights[k]
    for k in range(len(weights)):
        weights[k] /= total
    return total
