"""The state-space likelihood: a hidden diffusion, seen through interval averaging and white noise."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter, itemgetter

import numpy as np

from coarsefit.core.arrays import Floats, Integers, or_zero
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.estimators.basis import find_bases, soften, spans_model
from coarsefit.estimators.batches import sample_edges
from coarsefit.estimators.fit import NO_DYNAMICS, Fit, FitProblem
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.likelihood.maximum import CONVERGED_BONUS, Maximum, allow_for_clean_data, climb
from coarsefit.estimators.likelihood.noise_model import NoiseModel
from coarsefit.estimators.likelihood.surface import Surface, seconds_per_pass
from coarsefit.estimators.start import starting_values
from coarsefit.filters.choice import filter_for
from coarsefit.filters.frame import Frame
from coarsefit.filters.interface import Filter
from coarsefit.filters.kalman import LEAST_COST
from coarsefit.formulas.expression import derivative, parameter, state, walk
from coarsefit.models.model import Model
from coarsefit.models.noise import Noise, known_noise

NAME = "likelihood"
RESOLUTION = 0.5  # of a step's position, likewise: paths linger on its quiet side, and the filter cannot show that
POSITIONS, RESTARTS = 11, 2
FEWEST_BLOCKS = 50
FEWEST_TRIPLES = 15  # of consecutive samples: pairs alone cannot tell noise from diffusion


@dataclass(frozen=True)
class Likelihood:
    """Of the means of `block` samples."""

    pilot: Fit  # has read the noise, and made the scan
    model: Model
    block: int
    most_seconds: float = np.inf  # for one pass

    @property
    def series(self) -> Series:
        return self.pilot.series

    @property
    def options(self) -> Options:
        return self.pilot.options

    @cached_property
    def blocks(self) -> Series:
        return self.series.coarsened(self.block, average=True)

    @cached_property
    def batch_edges(self) -> Integers:
        """Batches match those of the moments, so that the two fits can be compared."""
        return sample_edges(self.series) * self.blocks.samples // self.series.samples

    def net_noise(self, theta: Floats) -> Floats:
        """Of the blocks, by the pilot's reading."""
        rates = self.model.typical_variances(self.series.domain.points, theta)
        net = self.pilot.noise.net(rates, self.series.mean_step) / self.block
        return net - rates * self.blocks.mean_step * (1 - self.block**-2) / 6

    def step_variances(self, theta: Floats) -> Floats:
        return self.model.typical_variances(self.series.domain.points, theta) * self.blocks.mean_step

    def filter_near(self, theta: Floats) -> Filter:
        return filter_for(
            Frame(self.blocks, self.model, self.blocks.domain, 1.0 if self.block > 1 else self.pilot.noise.averaging),
            theta,
            self.options.seed,
        )

    def affords(self, theta: Floats) -> bool:
        unknowns = len(theta) + self.series.columns
        if LEAST_COST * 1e-9 * (unknowns + 1) * self.series.increments / self.block > self.most_seconds:
            return False  # before anything as long as the record is made
        return seconds_per_pass(self.filter_near(theta), unknowns) <= self.most_seconds

    def maximise(self, theta: Floats, net: Floats, noise: NoiseModel) -> Maximum | None:
        if not self.affords(theta):
            return None
        start = np.append(theta, noise.entries(net))
        return climb(Surface(self.filter_near(theta), noise, start, self.pilot.control), self.batch_edges)

    def again(self, best: Maximum, noise: NoiseModel) -> Maximum | None:
        return self.maximise(best.theta, best.net_noise(noise.units), noise)

    def noise_model(self, theta: Floats) -> NoiseModel:
        known = known_noise(self.series, self.options)
        if known is not None:
            known = known / self.block * (self.series.errors is None)
        averaging = self.options.averaging if self.block == 1 else None
        if np.sum(np.diff(self.blocks.starts) - 2, where=np.diff(self.blocks.starts) > 2) < FEWEST_TRIPLES:
            known, averaging = np.zeros(self.series.columns) if known is None else known, averaging or 0.0
        units = self.step_variances(theta) * min(1, self.filter_near(theta).frame.window / self.blocks.mean_step)
        return NoiseModel(units, known, averaging)

    def first_maximum(self, theta: Floats) -> Maximum | None:
        """From `theta` and, where that fails or there may be several maxima, from a plain fit."""
        series, net = self.series, self.net_noise(theta)
        is_start = self.pilot.converged and self.pilot.rate * series.mean_step < NO_DYNAMICS
        best = self.maximise(theta, net, self.noise_model(theta)) if is_start else None
        guide = soften(series.domain, self.model)
        has_one_maximum = spans_model(series.domain, guide, theta, find_bases(series.domain, guide, theta))
        if not (best and best.converged and not best.is_hopeless and (has_one_maximum or best.is_costly)):
            theta = starting_values(series, self.model, self.options.seed)
            found = filter(None, [best, self.maximise(theta, net * bool(best), self.noise_model(theta))])
            best = min(found, key=attrgetter("merit"), default=None)
        if best and not self.model.is_linear:
            starts = best.surface.origin[: len(theta)]
            before, after = (self.model.typical_rate(series.domain.points, at) for at in (starts, best.theta))
            if not best.converged or after > 1.3 * before:  # the substeps were set for slower dynamics
                best = self.again(best, self.noise_model(best.theta)) or best
        return best

    def across_bounds(self, best: Maximum) -> Maximum:
        """A threshold's likelihood has many maxima. One scoring step from several places shows where to look."""
        noise, promises = best.surface.noise, []
        if best.is_costly:
            return best
        for k in np.flatnonzero(np.isfinite(self.model.upper - self.model.lower) & self.model.is_piecewise):
            for position in np.linspace(self.model.lower[k], self.model.upper[k], POSITIONS):
                vector = np.where(np.arange(len(best.vector)) == k, position, best.vector)
                if local := Surface(best.surface.filter, noise, vector, self.pilot.control).local(vector):
                    promises.append((local.cost - float(local.residual @ local.residual), vector))
        hopeful = [
            vector for cost, vector in sorted(promises, key=itemgetter(0)) if cost < best.merit - CONVERGED_BONUS
        ]
        others = [self.again(replace(best, vector=vector), noise) for vector in hopeful[:RESTARTS]]
        return min(filter(None, [best, *others]), key=attrgetter("merit"))

    def solve(self, start: Floats, reason: str) -> Fit | None:
        best = self.first_maximum(start) if self.blocks.increments >= FEWEST_BLOCKS or self.block == 1 else None
        if best is None:
            return None
        noise, count, states = best.surface.noise, len(best.theta), self.series.columns
        # A variance that depends on the state could imitate noise that does, so that freedom is then always given.
        could_imitate = not self.model.has_constant_variance
        if best.is_noisy and not self.model.is_linear and (could_imitate or best.variance_misfits):
            sloped = self.again(best, replace(noise, sloped=True))
            if sloped and sloped.converged and (could_imitate or sloped.needs(slice(-states, None))):
                best = sloped
        best = self.across_bounds(best)
        theta, influence, allowance = best.theta, best.evidence.influence[:, :count], np.zeros((count, count))
        described = self.pilot.noise if self.block > 1 else best.noise(known_noise(self.series, self.options))
        if noise.variances is None and self.block == 1 and not best.surface.noise.sloped:
            theta, influence, allowance = allow_for_clean_data(best)
            if not best.needs(slice(count, None)):
                described = Noise("none", np.zeros(states), noise.averaging or 0.0)
        return Fit(
            problem=replace(self.pilot.problem, model=self.model, pilot=self.pilot),
            domain=self.pilot.domain,
            method=NAME,
            reason=reason,
            theta=theta,
            influence=influence,
            allowance=allowance + np.diag(self._resolutions(theta, described) ** 2),
            noise=described,
            lags=dict.fromkeys(self.pilot.lags, self.blocks.mean_step),
            converged=best.converged,
            scan=self.pilot.scan,
            probes=best.evidence.probes,
            whiteness=best.evidence.whiteness,
            likelihood=best.likelihood if self.block == 1 else None,
        )

    def _resolutions(self, theta: Floats, noise: Noise) -> Floats:
        """A Gaussian filter places a step only to within part of the distance between samples."""
        blur = RESOLUTION * np.sqrt(self.step_variances(theta) + noise.variances / self.block)
        model, centre, resolutions = self.model, self.series.domain.middle(), np.zeros(len(theta))
        variables = [*map(state, range(model.states)), *map(parameter, model.parameters)]
        for node in walk(term.formula for term in model.terms):
            if node.operation == "step" and node.states and node.parameters:
                slopes = np.abs(
                    model.program(derivative(node.operands[0], each) for each in variables)(centre, theta)[:, 0]
                )
                moves = np.linalg.norm(slopes[: model.states] * blur) / slopes[model.states :]
                resolutions = np.maximum(resolutions, or_zero(moves))
        return resolutions


def fit(problem: FitProblem) -> Fit:
    series, lag = problem.series, problem.options.lag
    block = 1 if lag is None else round(np.clip(lag / series.mean_step, 1, series.samples))
    if block > 1 and (np.diff(series.starts) // block - 1).clip(0).sum() < FEWEST_BLOCKS:
        raise Refusal("too_few_points", "The lag leaves too few blocks of samples.", "Give a shorter one.", "lag")
    return beyond(gapped.fit(problem), block)


def beyond(moments: Fit, block: int = 1) -> Fit:
    found = Likelihood(moments, moments.model, block).solve(moments.theta, "It was asked for.")
    if found is None:
        remedy = "Leave `method` out, or give `start` values nearer the answer."
        raise Refusal("no_fit", "The likelihood cannot be computed for this model and data.", remedy, "method")
    return found
