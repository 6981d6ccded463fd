"""Splines by penalised gapped moments, at the lags and noise that a parametric fit has found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.estimators.basis import Basis
from coarsefit.estimators.batches import batch_count, covariance, shortfall
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.gapped.equations import Linearisation
from coarsefit.estimators.gapped.estimator import NAME, PILOT_TILES, within_reach
from coarsefit.estimators.gapped.ladder import Estimate, Ladder, rungs_for
from coarsefit.estimators.gapped.moments import sum_moments
from coarsefit.estimators.solver import Local, best_step, inverse_factors
from coarsefit.formulas.expression import Expression
from coarsefit.selection.penalty import smoothing_penalty
from coarsefit.selection.splines import Splines

PASSES, LONG_STEP_PASSES = 2, 4
WEIGHTING_SAMPLES = 16384
RARE = 0.03  # instruments this much weaker than the strongest rest on too few samples to be weighed
FLOOR = 0.01  # of the mean variance


class _Coefficients(Basis):
    """The splines themselves: they are well conditioned, and the penalty fills cells that hold no data."""

    def mix(self, gradients: Sequence[Expression]) -> list[Expression]:
        return list(gradients)

    @property
    def numbers(self) -> dict[str, float]:
        return {}


@dataclass(frozen=True)
class _SplineEquations(Linearisation):
    @cached_property
    def bases(self) -> list[Basis]:
        terms = self.model.linearised(self.series.domain.points, self.theta)
        return [
            _Coefficients(k, own, np.eye(len(own)), rows[1:].T, rows[0])
            for k, (own, rows) in enumerate(zip(self.model.owned, terms, strict=True))
        ]


def fit_by_moments(splines: Splines, theta: Floats, pilot: Fit) -> Fit:
    model = splines.model
    series = within_reach(pilot.series, pilot.model, pilot.theta)
    noise = pilot.noise.net(pilot.variances, series.mean_step)
    scans = [pilot.scanned.get(k) or pilot.scanned[model.states] for k in range(len(model.terms))]
    # One rung stands for the weighted window here, so it keeps clear of a memory's tail.
    picks = [min(max(s.chosen, s.first + (s.first > 1)), len(s.rungs.lags) - 1) for s in scans]
    rungs = np.column_stack([rungs_for(series)[picks, :2], np.arange(len(picks))])
    points = np.hstack([series.values[:, spread_indices(series.samples, WEIGHTING_SAMPLES)], series.domain.extremes])
    for count in range(1, LONG_STEP_PASSES + 1):
        at = _SplineEquations(series, model, theta, noise, pilot.options.averaging)
        equations, estimates = at.equations(), dict[int, Estimate]()
        # Earlier passes only find where to linearise the last, and part of a long record will do for that.
        is_last = count >= (LONG_STEP_PASSES if at.long_steps else PASSES)
        part = None if is_last else PILOT_TILES
        moments = sum_moments(series, equations, at.numbers, rungs, pilot.control, most_tiles=part)
        variances = np.abs(model.values(points, theta)[model.variance_terms])
        for k, term in enumerate(model.terms):
            scatter = variances[term.row] * (1 if term.part == "drift" else variances[term.column])
            instruments = at.evaluate(equations[k].instruments, {}, points) * np.sqrt(scatter)
            ladder, basis = Ladder(moments[k], estimates), at.bases[k]
            floors = FLOOR * basis.origin.mean() - basis.origin if term.is_diagonal_variance else np.zeros(0)
            own = theta[model.owned[k]]
            estimates[k] = _solve(
                ladder, instruments, own, splines.penalties[k], basis.directions[: len(floors)], floors
            )
        theta = theta + np.concatenate([estimate.value for estimate in estimates.values()])
        if is_last:
            break
    allowance = np.zeros((len(theta), len(theta)))
    for places, estimate in zip(model.owned, estimates.values(), strict=True):
        allowance[np.ix_(places, places)] = estimate.allowance
    return pilot.refined(
        model,
        NAME,
        theta=theta,
        influence=np.hstack([estimate.influence for estimate in estimates.values()]).reshape(batch_count(series), -1),
        allowance=allowance,
        lags={k: float(scan.rungs.lags[pick]) for k, (scan, pick) in enumerate(zip(scans, picks, strict=True))},
    )


def _solve(ladder: Ladder, instruments: Floats, own: Floats, root: Floats, limits: Floats, floors: Floats) -> Estimate:
    """The move of one term's coefficients.

    There are too few batches to invert the moments' covariance. It is taken as diagonal for instruments that are
    orthogonal and ordered by roughness, each with the scatter that its batches show: noise swamps the rough ones.
    """
    squares, axes = np.linalg.eigh(instruments @ instruments.T)
    strong = squares > RARE**2 * squares[-1]
    orthogonal = axes[:, strong] / np.sqrt(squares[strong])
    modes = (orthogonal @ np.linalg.eigh((root @ orthogonal).T @ root @ orthogonal)[1]).T
    move = np.zeros(len(own))
    for _ in range(2):
        misfits = ladder.residual[0] - ladder.moments.design[0] @ move
        scatters = np.linalg.norm((misfits - misfits.mean(axis=0)) @ modes.T, axis=0)
        whitener = modes / np.maximum(scatters, scatters[:3].min())[:, None]
        design, residual = whitener @ ladder.moments.design[0].sum(axis=0), whitener @ ladder.residual[0].sum(axis=0)
        penalty = smoothing_penalty(design, residual + design @ own, [root])
        stacked = np.vstack([design, penalty])
        move = best_step(Local(0.0, stacked, np.append(residual, -penalty @ own), limits, floors))
    left, inverse_root = inverse_factors(stacked)
    gain, prior_gain = np.split(inverse_root @ left.T, [len(design)], axis=1)
    misfits = ladder.residual[0] - ladder.moments.design[0] @ move
    influence = (misfits - misfits.mean(axis=0) + ladder.carried[0]) @ (gain @ whitener).T
    # Where few batches go, they understate the error, and the model's own figure takes over.
    allowance = shortfall(gain @ gain.T, covariance(influence)) + prior_gain @ prior_gain.T
    for k, slope in ladder.moments.by_factor.items():
        through = gain @ whitener @ slope[0].sum(axis=0)
        allowance += through @ ladder.given[k].allowance @ through.T
    return Estimate(move, influence, allowance)
