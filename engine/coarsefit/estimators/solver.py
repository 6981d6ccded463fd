"""Gauss-Newton descent under inequality constraints, for every estimator."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from coarsefit.series import Floats

RANK_TOLERANCE = 1e-11
HALVINGS = 12


@dataclass(frozen=True)
class Local:
    """Near a point, the cost falls like |residual - design @ step|², while limits @ step >= floors must hold."""

    cost: float
    design: Floats
    residual: Floats
    limits: Floats
    floors: Floats


def unit_columns(matrix: Floats) -> tuple[Floats, Floats]:
    norms = np.linalg.norm(matrix, axis=0)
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
    stacked, target = np.vstack([directions, shortfall / size]), np.eye(len(directions) + 1)[-1]
    miss = stacked @ nnls(stacked, target, maxiter=10 * stacked.shape[1] + 100)[0] - target
    return step if miss[-1] > -1e-12 else step - size * root @ miss[:-1] / miss[-1]


def descend(
    local_at: Callable[[Floats], Local | None], start: Floats, tolerance: float, most_steps: int = 50
) -> tuple[Floats, bool]:
    """Ends with the first step whose length in `design` is under `tolerance`; says whether there was one.

    `local_at` gives None where the model is undefined.
    """
    point, here = start, local_at(start)
    for _ in range(most_steps if here else 0):
        assert here is not None
        step = best_step(here)
        length = float(np.linalg.norm(here.design @ step))
        if length < tolerance:
            return point + step, True
        breach = here.floors.max(initial=0)
        for halving in range(HALVINGS):
            there = local_at(point + step)
            if there and (there.cost <= here.cost or (breach > 0 and there.floors.max(initial=0) < breach / 2)):
                break
            step /= 2
            if length / 2**halving < tolerance:
                return point, length < 10 * tolerance or there is not None
        else:
            return point, False
        point, here = point + step, there
    return point, False
