"""Scores models of one state by their likelihoods, on the same means and with the same freedom for the noise."""

from dataclasses import dataclass, replace

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.estimators.auto import REJECTION
from coarsefit.estimators.basis import find_bases, match, soften
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import checked, fit_formulas, unless_refused
from coarsefit.estimators.likelihood.estimator import NAME, Likelihood
from coarsefit.estimators.likelihood.maximum import Maximum
from coarsefit.filters.interface import Filter
from coarsefit.filters.sigma_point import SigmaPoints
from coarsefit.models.build import build_model
from coarsefit.models.model import Model
from coarsefit.models.spec import ModelSpec
from coarsefit.selection.ranking import FEWEST_INCREMENTS, Scored

ASTRAY = 5  # times the rate at the maximum that was scored
MOST_SECONDS = 0.15  # nominal, for one pass


class _Footing(Likelihood):
    def filter_near(self, theta: Floats) -> Filter:
        """Also for linear models, since only this filter lets the noise depend on the state."""
        found = super().filter_near(theta)
        return SigmaPoints(found.frame, theta, self.options.seed) if self.model.is_linear else found


@dataclass(frozen=True)
class Ratios:
    base: Fit  # found the noise and the block, and is where every search starts
    reference: Maximum  # of the base's model on the common footing
    is_own: bool  # the base is as a request for its model would have been fitted

    @staticmethod
    def about(base: Fit) -> "Ratios | None":
        """None unless a likelihood's noise model holds. That the moments contradict it may be the fault of the form."""
        if not (is_own := base.method == NAME):
            if base.noise.kind == "correlated" or base.series.increments < FEWEST_INCREMENTS:
                return None
            found = Likelihood(base, base.model, 1, MOST_SECONDS / 10).solve(base.theta, "Its innovations are white.")
            if not (found and found.converged and (found.whiteness or 0) > REJECTION):
                return None
            base = found
        problem = _Footing(base, base.model, base.block, MOST_SECONDS)
        best = problem.maximise(base.theta, problem.net_noise(base.theta), problem.noise_model(base.theta))
        if best and best.is_noisy:
            best = problem.again(best, replace(best.surface.noise, sloped=True)) or best
        return Ratios(base, best, is_own) if best else None

    def score(self, spec: ModelSpec) -> Scored | None:
        """Its misfit is its deviance, and its formulas now start at the maximum."""
        base, reference = self.base, self.reference
        model = build_model(spec, 1)
        theta = self._nearest(model)
        problem = _Footing(base, model, base.block, MOST_SECONDS)
        noise = reference.surface.noise
        best = problem.maximise(theta, reference.net_noise(noise.units), noise)
        if best is None:
            return None
        best = problem.across_bounds(best)
        return Scored(
            starting_at(spec, model, best.theta),
            len(theta),
            best.evidence.deviance / max(reference.evidence.dispersion, 1),
        )

    def refit(self, spec: ModelSpec) -> Fit:
        """Of a scored model. Noise can blind the moments of a step, or send those of high powers astray. Such a
        model keeps the base's scan and noise."""
        base, model = self.base, build_model(spec, 1)
        if model.terms == base.model.terms and self.is_own:
            return base
        start = np.array([model.start.get(name, 0.0) for name in model.parameters])

        def afresh() -> Fit:
            return fit_formulas(base.series, spec.model_copy(update={"start": {}}), base.options, base.control)

        fresh = None if model.is_piecewise else afresh()
        if fresh and fresh.converged and fresh.rate <= ASTRAY * model.typical_rate(base.domain.points, start):
            return fresh
        fit = Likelihood(base, model, base.block).solve(start, base.reason)
        return (fit and unless_refused(lambda: checked(fit), base.control)) or fresh or afresh()

    def _nearest(self, model: Model) -> Floats:
        """The parameters that best imitate the base's drift and variance."""
        series, guide = self.base.series, soften(self.base.series.domain, model)
        targets = self.base.model.values(series.domain.points, self.reference.theta)
        theta = np.array([model.start.get(name, 0.0) for name in model.parameters])
        bases = find_bases(series.domain, guide, theta)
        moves = [basis.project(target - basis.origin) for basis, target in zip(bases, targets, strict=True)]
        if model.is_piecewise:
            moves[1] *= 0  # equal sides would leave the threshold without a gradient
        spreads = [np.eye(basis.size) * np.mean(t**2) * 1e-6 for basis, t in zip(bases, targets, strict=True)]
        return match(series.domain, guide, theta, bases, moves, spreads).theta


def starting_at(spec: ModelSpec, model: Model, theta: Floats) -> ModelSpec:
    return spec.model_copy(update={"start": dict(zip(model.parameters, theta.tolist(), strict=True))})
