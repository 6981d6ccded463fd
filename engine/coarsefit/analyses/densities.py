"""Each state's density in the long run: by quadrature, as a Gaussian, or by simulation."""

import numpy as np
from scipy.linalg import solve_continuous_lyapunov

from coarsefit.analyses.replicas import Sweep, sweep
from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import Band, with_nulls
from coarsefit.estimators.fit import Fit
from coarsefit.models.profile import REFINEMENT

MOST_OUTSIDE = 0.2  # of simulated samples beyond the record's range: with more, the state is not confined
DIFFERENCE = 1e-3  # of a standard error, for slopes


def densities(fit: Fit) -> list[Band | None]:
    """On the coarse grids of `fit.profiles`, with the noise of any column that shows the state."""
    model = fit.model
    noise = [fit.noise.variances[model.sources.index(k)] if k in model.sources else 0.0 for k in range(model.states)]
    if model.is_plain:
        curve = fit.profiles[0].density(noise[0])
        return [None if curve is None else fit.band(curve, lowest=0)]
    grids = [profile.grid[::REFINEMENT] for profile in fit.profiles]
    held = model.held
    if not held or (model.is_observed_diffusion and not model.covariates):
        return [None] * model.states
    if model.is_linear and not model.covariates:
        return _gaussian(fit, grids, noise, sorted(held))
    runs = sweep(fit)
    return [_simulated(fit, runs, k, grids[k], noise[k]) if runs and k in held else None for k in range(model.states)]


def _gaussian(fit: Fit, grids: list[Floats], noise: list[float], held: list[int]) -> list[Band | None]:
    model, centre, spread = fit.model, fit.domain.centre, fit.domain.spread[held]
    variances = [model.variance(j, k) for j in range(model.states) for k in range(model.states)]
    program = model.program([*model.drift, *model.slopes, *variances])

    def curves(theta: Floats) -> Floats:
        drift, *rows = program(centre[:, None], theta).reshape(-1, model.states)
        slopes, scatter = (each[np.ix_(held, held)] for each in np.split(np.array(rows), 2))
        slopes, scatter = slopes * spread / spread[:, None], scatter / np.outer(spread, spread)
        if not (np.isfinite(slopes + scatter).all() and np.linalg.eigvals(slopes).real.max() < 0):
            return np.full((len(held), len(grids[0])), np.nan)
        means = centre[held] - spread * np.linalg.solve(slopes, drift[held] / spread)
        squares = (np.diag(solve_continuous_lyapunov(slopes, -scatter)) * spread**2 + np.array(noise)[held])[:, None]
        off = np.array(grids)[held] - means[:, None]
        return np.asarray(np.exp(-0.5 * off**2 / squares) / np.sqrt(2 * np.pi * squares))

    values, changes = curves(fit.theta), np.maximum(DIFFERENCE * fit.errors, 1e-300)
    slopes = [(curves(fit.theta + move) - values) / size for move, size in zip(np.diag(changes), changes, strict=True)]
    found = dict(zip(held, np.stack([values, *slopes], axis=1), strict=True))
    return [
        fit.band(found[k], lowest=0) if k in found and np.isfinite(found[k][0]).all() else None
        for k in range(model.states)
    ]


def _simulated(fit: Fit, runs: Sweep, state: int, grid: Floats, noise: float) -> Band | None:
    values, spacing = runs.states[..., state] - grid[0], grid[1] - grid[0]
    values += np.sqrt(noise) * np.random.default_rng(fit.options.seed).standard_normal(values.shape)
    winds, (paths, samples) = fit.domain.winds(state), values.shape
    cells = np.rint((values % np.ptp(grid) if winds else values) / spacing)
    inside = (cells >= 0) & (cells < len(grid))
    if inside.mean() < 1 - MOST_OUTSIDE:
        return None
    places = (cells + len(grid) * np.arange(paths)[:, None])[inside].astype(np.int64)
    counts = np.bincount(places, minlength=paths * len(grid)).reshape(paths, -1)
    if winds:
        counts[:, [0, -1]] = (counts[:, 0] + counts[:, -1])[:, None]
    mean, error = runs.mean_and_error(counts / (samples * spacing))
    lower, upper = np.maximum(mean - fit.multiple * error, 0), mean + fit.multiple * error
    return Band(value=with_nulls(mean), lower=with_nulls(lower), upper=with_nulls(upper))
