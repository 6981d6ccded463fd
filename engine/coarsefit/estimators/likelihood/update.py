"""What both filters share: their inputs, and the Gaussian update by one observation.

A filter runs several *lanes* at once, each with its own parameters, to give derivatives by differences.
It predicts the joint law of the state and of the state's mean over the sample's window, in that order.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from coarsefit.kernels import kernel
from coarsefit.series import Floats, Integers


@dataclass(frozen=True)
class Lanes:
    theta: Floats  # (parameters, lanes)
    noise: Floats  # (lanes, states) variances, beside any that the series gives for each sample
    averaging: Floats  # (lanes,)
    slopes: Floats  # (lanes, states), of the log noise variance for each spread of the state


class Observations(NamedTuple):
    values: Floats  # (states, samples), standardised
    variances: Floats  # of each sample's known noise; no columns when there are none
    runs: Integers  # the number of the run that starts at each sample, or -1


class Belief(NamedTuple):
    """In standardised units, lanes first."""

    means: Floats  # (lanes, 2 states)
    covariances: Floats  # (lanes, 2 states, 2 states)
    gains: Floats  # (lanes, states, 2 states)
    spreads: Floats  # (lanes, states): the innovations' variances
    start_means: Floats  # (lanes, states, runs)
    start_variances: Floats
    noise: Floats  # (lanes, states)


@kernel
def restart(belief: Belief, lane: int, run: int) -> None:
    for i in range(belief.noise.shape[1]):
        belief.means[lane, i] = belief.start_means[lane, i, run]
        belief.covariances[lane, i, :] = 0.0
        belief.covariances[lane, i, i] = belief.start_variances[lane, i, run]


@kernel
def noise_of(belief: Belief, lane: int, data: Observations, sample: int, state: int) -> float:
    known: float = data.variances[state, sample] if data.variances.shape[1] else 0.0
    return known + float(belief.noise[lane, state])


@kernel
def condition(belief: Belief, lane: int, data: Observations, sample: int) -> None:
    """On one state's observation after another, which leaves the gains and variances of their innovations."""
    covariance, states = belief.covariances[lane], belief.noise.shape[1]
    for i in range(states):
        seen, gain = states + i, belief.gains[lane, i]
        spread = covariance[seen, seen] + noise_of(belief, lane, data, sample, i)
        belief.spreads[lane, i] = spread
        for a in range(2 * states):
            gain[a] = covariance[a, seen] / spread
        for a in range(2 * states):
            for b in range(2 * states):
                covariance[a, b] -= gain[a] * gain[b] * spread


@kernel
def correct(means: Floats, gains: Floats, values: Floats, sample: int, innovations: Floats, column: int) -> None:
    states = len(gains)
    for i in range(states):
        innovation = values[i, sample] - means[states + i]
        innovations[i, column] = innovation
        for a in range(2 * states):
            means[a] += gains[i, a] * innovation


def empty_belief(noise: Floats, start_means: Floats, start_variances: Floats) -> Belief:
    lanes, states = noise.shape
    return Belief(
        means=np.zeros((lanes, 2 * states)),
        covariances=np.zeros((lanes, 2 * states, 2 * states)),
        gains=np.zeros((lanes, states, 2 * states)),
        spreads=np.ones((lanes, states)),
        start_means=np.array(start_means, order="C"),
        start_variances=np.array(start_variances, order="C"),
        noise=np.array(noise, order="C"),
    )
