"""What a likelihood cannot tell: parameters that it leaves open, and signs that make no difference."""

from itertools import combinations, compress, islice, product

import numpy as np
from numpy.typing import NDArray

from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.data.domain import Domain
from coarsefit.estimators.likelihood.climb import Climbers, Slope
from coarsefit.models.model import Model

FLAT, STEEP = 1.0, 400.0  # rises in deviance, two errors from the maximum, where a parabola has 4
FAR, ACCEPTED = (4.0, 8.0), 4.0  # so many errors away, no value should fit within this deviance
PLAUSIBLE = 1e-3, 0.2  # an error between these shares of its parameter needs no such check
MOST_TURNED, MOST_GROUPS = 5, 4000  # parameters in a group, and groups that are tried
MOST_MIRRORED = 4  # states


def is_far_from_parabola(slope: Slope, best: Climbers, covariance: Floats, deviance: float) -> NDArray[np.bool_]:
    """For each parameter, whether the deviance hardly rises or soars at the ends of its interval, or is low far beyond.

    The others follow it, both along a line and in their logarithms, since many a ridge is a power law.
    """
    count, (low, high), vector = len(slope.filter.frame.model.parameters), slope.bounds, best.vectors[0]
    errors, found = np.sqrt(np.diag(covariance)[:count]), np.zeros(count, np.bool_)
    # A place, such as a mean, may well lie at its origin.
    sizes = np.hypot(vector - best.origins[0], best.scales[0] * (best.origins[0] != 0))
    least, most = np.outer(PLAUSIBLE, sizes[:count])
    if not len(loose := np.flatnonzero((errors < least) | (errors > most))):
        return found
    moves = 2 * covariance[loose] / errors[loose, None] * np.array([-1, 1])[:, None, None]
    is_clear = np.abs(moves) < np.abs(vector)
    ends = vector + np.stack([moves, np.where(is_clear, vector * np.expm1(moves / vector), moves)])
    is_inside = ((low < ends) & (ends < high))[..., np.arange(len(loose)), loose].all(axis=0)
    rises = slope.deviances(np.clip(ends, low, high).reshape(-1, len(vector))).reshape(2, 2, -1) - deviance
    is_steep = np.isfinite(rises).any(axis=0) & (rises.min(axis=0) > STEEP)
    found[loose] = (is_inside & ((rises.max(axis=0) < FLAT) | is_steep.all(axis=0))).any(axis=0)
    # A plateau may begin beyond the interval, as for the rate of a state that nothing stirs.
    far = np.clip(
        vector + np.multiply.outer([-FAR[1], FAR[1]], np.eye(count, len(vector))[loose] * errors[loose, None]),
        low,
        high,
    )
    own = far[:, np.arange(len(loose)), loose]
    is_other = (np.abs(own - vector[loose]) > FAR[0] * errors[loose]) & (own * vector[loose] >= 0)  # no mirror image
    found[loose] |= (
        is_other & (slope.deviances(far.reshape(-1, len(vector))).reshape(2, -1) < deviance + ACCEPTED)
    ).any(axis=0)
    return found


def arbitrary_signs(model: Model, domain: Domain) -> list[list[int]]:
    """The least groups of parameters whose signs can be turned, with those of some states, leaving the same model."""
    generator, d = np.random.default_rng(0), model.states
    free = [k for k in range(len(model.parameters)) if model.lower[k] < 0 < model.upper[k]]
    sizes = range(1, MOST_TURNED + 1)
    groups = list(islice((group for size in sizes for group in combinations(free, size)), MOST_GROUPS))
    points = domain.points[:, spread_indices(domain.points.shape[1], 4)]
    points = points / np.abs(domain.points).max(axis=1, keepdims=True).clip(1e-300)
    theta = np.tile(generator.uniform(0.5, 1, (len(model.parameters), 1)), 1 + len(groups))
    for column, group in enumerate(groups, 1):
        theta[group, column] *= -1
    jumps = [each for j in model.jumps for each in (j.rate, j.mean, j.sd**2)]
    program = model.program([*(term.formula for term in model.terms), *model.observed, *jumps])
    original = program(points, theta[:, 0])
    unseen, found = [k for k in range(d) if k not in model.sources][:MOST_MIRRORED], np.zeros(len(groups), np.bool_)
    for mirror in product((1.0, -1.0), repeat=len(unseen)):
        signs = np.ones(len(points))
        signs[unseen] = mirror
        turns = [signs[t.row] * (signs[t.column] if t.part == "variance" else 1) for t in model.terms]
        turns += [1.0] * len(model.observed) + [each for j in model.jumps for each in (1, signs[j.state], 1)]
        values = program(
            np.tile(points * signs[:, None], len(groups)), np.repeat(theta[:, 1:], points.shape[1], axis=1)
        )
        values = values.reshape(len(original), len(groups), points.shape[1]) * np.array(turns)[:, None, None]
        found |= np.isclose(values, original[:, None], rtol=1e-9, atol=0).all(axis=(0, 2))
    least: list[list[int]] = []
    for group in compress(groups, found):
        if not any(set(group) & set(other) for other in least):
            least.append(list(group))
    return least
