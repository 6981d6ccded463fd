"""Gauss-Newton descent under inequality constraints, for every estimator."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, spread_indices

RANK_TOLERANCE = 1e-11
LIMITS_AT_ONCE = 32
INFEASIBLE = 1e-12  # the squared miss below which the limits contradict each other


@dataclass(frozen=True)
class Local:
    """Near a point, the cost falls like |residual - design @ step|², while limits @ step >= floors must hold."""

    cost: float
    design: Floats
    residual: Floats
    limits: Floats
    floors: Floats


def unit_columns(matrix: Floats) -> tuple[Floats, Floats]:
    norms = np.sqrt(np.vecdot(matrix.T, matrix.T))
    norms[norms == 0] = 1
    return matrix / norms, norms


def inverse_factors(design: Floats) -> tuple[Floats, Floats]:
    """`basis` with orthonormal columns and `root`, so that the least-squares step is root @ basis.T @ residual."""
    scaled, norms = unit_columns(design)
    left, singular, right = np.linalg.svd(scaled, full_matrices=False)
    rank = singular > RANK_TOLERANCE * singular.max(initial=0)
    return left[:, rank], right[rank].T / singular[rank] / norms[:, None]


def best_step(local: Local) -> Floats:
    """Where the free step breaks a limit, the nearest one that does not (Lawson and Hanson's least distance)."""
    basis, root = inverse_factors(local.design)
    step: Floats = root @ (basis.T @ local.residual)
    shortfall = local.floors - local.limits @ step
    if not (shortfall > 0).any():
        return step
    directions, norms = unit_columns((local.limits @ root).T)
    shortfall /= norms
    size = shortfall.max()
    miss = _miss_of_cone(np.vstack([directions, shortfall / size]), np.eye(len(directions) + 1)[-1])
    return step if miss[-1] > -INFEASIBLE else step - size * root @ miss[:-1] / miss[-1]


def _miss_of_cone(columns: Floats, target: Floats) -> Floats:
    """What non-negative least squares leaves. Few of a grid's limits bind, so columns are let in as they help."""
    chosen, pulls = spread_indices(columns.shape[1], LIMITS_AT_ONCE), target @ columns
    while True:
        worst = np.argsort(-pulls)[:LIMITS_AT_ONCE]
        chosen = np.union1d(chosen, worst[pulls[worst] > 0])
        own = columns[:, chosen]
        miss: Floats = own @ scipy.optimize.nnls(own, target, maxiter=10 * len(chosen) + 100)[0] - target
        pulls = -miss @ columns
        pulls[chosen] = 0
        if not pulls.max() > 1e-14 or miss[-1] > -INFEASIBLE:
            return miss


def descend(
    local_at: Callable[[Floats], Local | None],
    start: Floats,
    tolerance: float,
    most_calls: int = 100,
    move: Callable[[Floats, Floats], Floats] = np.add,
    hovering: float = 0.0,
) -> tuple[Floats, bool]:
    """Ends with the first step whose length in `design` is under `tolerance`; says whether there was one.

    `local_at` gives None where the model is undefined. `move` takes a step from a point. It also ends once four
    trials in a row have costs within `hovering`.
    """
    point, here, step, costs = start, local_at(start), None, []
    for _ in range(most_calls if here else 0):
        assert here is not None
        fresh, step = step is None, best_step(here) if step is None else step / 2
        length, reached = math.hypot(*(here.design @ step).tolist()), move(point, step)
        if length < tolerance:
            # A long step that halving never made good has met rounding, a kink or the edge of the domain.
            return (reached, True) if fresh else (point, local_at(reached) is not None)
        there, breach = local_at(reached), here.floors.max(initial=0)
        if there and (there.cost <= here.cost or (breach > 0 and there.floors.max(initial=0) < breach / 2)):
            point, here, step = reached, there, None
        costs.append(there.cost if there and breach <= 0 else np.nan)
        if len(costs) > 3 and np.ptp(costs[-4:]) < hovering:
            return point, True
    return point, False
