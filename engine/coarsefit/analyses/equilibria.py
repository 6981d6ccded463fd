"""The points at which all drifts vanish."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.estimators.fit import Fit
from coarsefit.formulas.expression import derivative, parameter
from coarsefit.models.profile import over_covariates

STARTS = 64
NEWTON_STEPS = 40
SETTLED, SAME = 1e-8, 1e-3  # in spreads of the states
SINGULAR = 1e10  # the condition of the drift's slopes, from which rest is a line of points and not one


@dataclass(frozen=True)
class Equilibrium:
    point: Floats
    gradient: Floats  # (states, parameters)
    growth: float  # the largest real part of the drift matrix's eigenvalues


def zeros(drifts_and_slopes: Callable[[Floats], tuple[Floats, Floats]], starts: Floats, spread: Floats) -> Floats:
    """The distinct, isolated ones that Newton's method reaches from these (places, states)."""
    places = starts
    for _ in range(NEWTON_STEPS):
        drifts, slopes = drifts_and_slopes(places)
        sizes = np.linalg.norm(slopes * spread, axis=2)
        drifts, slopes = drifts / sizes, slopes * spread / sizes[..., None]
        usable = np.isfinite(drifts.sum(axis=1) / np.linalg.det(slopes))
        places, slopes = places[usable], slopes[usable]
        moves = np.linalg.solve(slopes, drifts[usable, :, None])[..., 0]
        lengths = np.abs(moves).max(axis=1)
        places = places - spread * moves / np.maximum(lengths, 1)[:, None]
        if (lengths < SETTLED).all():
            break
    found = places[(lengths < SETTLED) & (np.linalg.cond(slopes) < SINGULAR)]
    is_repeat = np.tril((np.abs(found[:, None] - found) < SAME * spread).all(axis=2), -1).any(axis=1)
    return np.asarray(found[~is_repeat])


def equilibria(fit: Fit, along: int) -> list[Equilibrium]:
    """From points of the record: those within the range of one state, by its rising value."""
    model, domain, d = fit.model, fit.domain, fit.model.states
    program, (low, high) = model.program([*model.drift, *model.slopes]), domain.ends(along)
    by_theta = model.program(derivative(f, parameter(name)) for f in model.drift for name in model.parameters)

    def drifts_and_slopes(places: Floats) -> tuple[Floats, Floats]:
        values = over_covariates(lambda at: program(at, fit.theta), domain, places.T).T
        return values[:, :d], values[:, d:].reshape(-1, d, d)

    def described(point: Floats) -> Equilibrium:
        (slopes,) = drifts_and_slopes(point[None])[1]
        pushes = over_covariates(lambda at: by_theta(at, fit.theta), domain, point[:, None]).reshape(d, -1)
        return Equilibrium(point, -np.linalg.solve(slopes, pushes), float(np.linalg.eigvals(slopes).real.max()))

    starts = domain.points[:d, spread_indices(domain.points.shape[1], STARTS)].T
    starts[:, along] = np.linspace(low, high, len(starts))
    found = zeros(drifts_and_slopes, starts, domain.spread)
    return [described(point) for point in found[np.argsort(found[:, along])] if low <= point[along] <= high]
