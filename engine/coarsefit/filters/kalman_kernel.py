"""The kernel of the Kalman filter."""

from typing import NamedTuple

from coarsefit.core.arrays import Floats
from coarsefit.core.kernels import LINE, inner, kernel
from coarsefit.core.vectors import put, take, zeros
from coarsefit.filters.first_state import Starts
from coarsefit.filters.frame import Observations
from coarsefit.filters.interface import Filtered
from coarsefit.filters.update import Belief, record, restart, update_covariances, update_means

STEADY = 1e-13


class Steps(NamedTuple):
    """Those up to the samples from `first` on."""

    first: int
    places: Floats  # of each among the tables, perhaps between two
    tables: Floats  # (tables, joint, states + joint + 1 + pushes, lanes)
    pushes: Floats  # (pushes, samples, lanes)


@kernel
def filter_steps(
    data: Observations,
    starts: Starts,
    noise: Floats,
    steps: Steps,
    belief: Belief,
    scratch: Floats,
    out: Filtered,
) -> None:
    table, previous, (columns, lanes) = scratch[0], scratch[2, 0], noise.shape
    place, steady = -1.0, False
    for k in range(len(steps.places)):
        sample = steps.first + k
        if data.runs[sample] >= 0:
            restart(belief, starts, data.runs[sample], 0)
            record(belief, out, sample, 0)
            place = -1.0
            continue
        repeated = steps.places[k] == place
        if not repeated:
            place = steps.places[k]
            _interpolate(steps.tables, place, table)
        for i in range(columns):
            for c in range(0, lanes, LINE):
                put(belief.seen, (i, c), zeros() + data.values[i, sample])
        if not (steady and repeated):
            for i in range(columns):
                known = data.variances[i, sample] if data.variances.shape[1] else 0.0
                for c in range(0, lanes, LINE):
                    put(belief.noise, (i, c), take(noise, (i, c)) + known)
                    put(previous, (i, c), take(belief.variances, (i, c)))
            _predict_covariances(belief, table, scratch[1])
            update_covariances(belief)
            steady = repeated and data.variances.shape[1] == 0
            for i in range(columns if steady else 0):
                for c in range(len(out.innovations)):
                    steady &= abs(belief.variances[i, c] - previous[i, c]) < STEADY * previous[i, c]
        _predict_means(belief, table, previous, steps.pushes, k)
        update_means(belief)
        record(belief, out, sample, 0)


@inner
def _interpolate(tables: Floats, place: float, table: Floats) -> None:
    node, (joint, entries, lanes) = int(place), table.shape
    above, share = min(node + 1, len(tables) - 1), place - node
    for a in range(joint):
        for j in range(entries):
            for c in range(0, lanes, LINE):
                below = take(tables, (node, a, j, c))
                put(table, (a, j, c), below + share * (take(tables, (above, a, j, c)) - below))


@inner
def _predict_means(belief: Belief, table: Floats, previous: Floats, pushes: Floats, step: int) -> None:
    joint, _, lanes = table.shape
    offset = belief.states + joint
    for c in range(0, lanes, LINE):
        for i in range(belief.states):
            put(previous, (i, c), take(belief.means, (i, c)))
        for a in range(joint):
            mean = take(table, (a, offset, c))
            for i in range(belief.states):
                mean += take(table, (a, i, c)) * take(previous, (i, c))
            for i in range(len(pushes)):
                mean += take(table, (a, offset + 1 + i, c)) * take(pushes, (i, step, c))
            put(belief.means, (a, c), mean)


@inner
def _predict_covariances(belief: Belief, table: Floats, product: Floats) -> None:
    states, covariances, (joint, _, lanes) = belief.states, belief.covariances, table.shape
    for c in range(0, lanes, LINE):
        for a in range(joint):
            for j in range(states):
                total = zeros()
                for i in range(states):
                    total += take(table, (a, i, c)) * take(covariances, (max(i, j), min(i, j), c))
                put(product, (a, j, c), total)
        for a in range(joint):
            for b in range(a + 1):
                total = take(table, (a, states + b, c))
                for j in range(states):
                    total += take(product, (a, j, c)) * take(table, (b, j, c))
                put(covariances, (a, b, c), total)
