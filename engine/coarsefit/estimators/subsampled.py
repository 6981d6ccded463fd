"""Plain subsampling: the Euler likelihood and quadratic variation of every 2^k-th sample."""

from dataclasses import replace

import numpy as np

from coarsefit.control import Control
from coarsefit.estimators.batches import covariance
from coarsefit.estimators.fit import Rungs
from coarsefit.estimators.gapped.equations import Linearisation
from coarsefit.estimators.gapped.ladder import FEWEST_BLOCKS
from coarsefit.estimators.gapped.moments import Equation, Integral, sum_moments
from coarsefit.models.expression import ZERO
from coarsefit.models.model import Model
from coarsefit.series import Floats, Series

MOST_TILES = 32  # at each stride: the curve is there to be compared by eye


def scan(series: Series, model: Model, theta: Floats, longest: float, control: Control) -> dict[int, Rungs]:
    """By term, up to the lag `longest`. `theta` only says where to linearise."""
    at = Linearisation(series, model, theta, np.zeros(series.states), plain=True)
    count = len(model.terms)
    equations = [
        replace(e, factors=(count + e.factors[0], count + e.factors[1])) if e.factors else e for e in at.equations()
    ]
    equations += [Equation(Integral(ZERO, state=state), [], []) for state in range(series.states)]
    fitted = [k for k, basis in enumerate(at.bases) if basis.size]
    lags, found = list[float](), {k: list[tuple[Floats, Floats]]() for k in fitted}
    while not lags or (lags[-1] * 2 <= longest * 1.001 and series.increments > FEWEST_BLOCKS):
        moments = sum_moments(
            series, equations, at.numbers, np.array([[0, 0, -1]]), control, start_weight=1.0, most_tiles=MOST_TILES
        )
        lags.append(series.mean_step)
        for k in fitted:
            residual, design = moments[k].residual[0], moments[k].design[0]
            inverse = np.linalg.pinv(design.sum(axis=0))
            value = inverse @ residual.sum(axis=0)
            found[k].append((value, covariance((residual - design @ value) @ inverse.T)))
        series = series.coarsened(2, average=False)
    return {k: Rungs(at.bases[k], np.array(lags), *map(np.array, zip(*found[k], strict=True))) for k in fitted}
