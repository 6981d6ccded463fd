"""A state-space model with its record: the likelihood to climb, and what its top says."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, or_zero
from coarsefit.data.domain import Domain
from coarsefit.data.series import Series
from coarsefit.estimators.batches import sample_edges
from coarsefit.estimators.fit import FitProblem
from coarsefit.estimators.likelihood.climb import Climbers, Slope
from coarsefit.estimators.likelihood.evidence import gather_evidence
from coarsefit.estimators.likelihood.guesses import Guesser
from coarsefit.estimators.likelihood.maximum import Maximum
from coarsefit.estimators.likelihood.noise_model import NoiseModel
from coarsefit.estimators.likelihood.search import NOISE_KNEE
from coarsefit.estimators.likelihood.surface import DIFFERENCE, Surface
from coarsefit.filters.choice import filter_for
from coarsefit.filters.frame import Frame
from coarsefit.filters.sigma_point import SigmaPoints
from coarsefit.models.calculus import observed_variance
from coarsefit.models.model import Model
from coarsefit.models.noise import known_noise

VAGUE = 10.0  # times a parameter's natural size: a prior that keeps the errors finite where the data says nothing
STIFFEST = 0.7  # the longest substep, in relaxation times: it adds a twelfth to the variance of a state


@dataclass(frozen=True)
class StateSpace:
    problem: FitProblem
    series: Series  # the problem's, or every k-th sample of it
    model: Model  # as it is filtered
    noise_slopes: Floats | None = None  # to start from, where the noise may depend on the column's value

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self.series, self.model)

    def slope(self, theta: Floats, domain: Domain, averaging: float = 0.0) -> Slope:
        """Averaging is fitted only where every column is rough. In a smooth one it looks like the dynamics."""
        series, options, columns = self.series, self.problem.options, range(self.series.columns)
        frame = Frame(series, self.model, domain, averaging)
        rates = self.model.program(observed_variance(self.model, k, k) for k in columns)(domain.points, theta)
        units, known = np.abs(or_zero(rates)).mean(axis=1) * frame.window, known_noise(series, options)
        squares = self.guesser.moves[1][:, 0] ** 2 / 2
        is_rough = bool((units > 1e-3 * squares).all())
        given = None if options.averaging is None else options.averaging * self.problem.series.dt / series.dt
        noise = NoiseModel(
            units if is_rough else squares,
            None if known is None else known * (series.errors is None),
            given if is_rough else given or 0.0,
            self.noise_slopes is not None,
        )
        filter_ = filter_for(frame, theta, options.seed)
        fastest = (
            STIFFEST / min(filter_.longest_substep, series.mean_step) if isinstance(filter_, SigmaPoints) else np.inf
        )
        return Slope(filter_, noise, self.problem.control, fastest)

    def starts(self, slope: Slope, climbers: Climbers, nets: Floats) -> Climbers:
        """With this slope's entries for their net noise variances."""
        count, entries = len(self.model.parameters), np.array([slope.noise.entries(net) for net in nets])
        if self.noise_slopes is not None:
            entries[:, -self.series.columns :] = self.noise_slopes
        return Climbers.at(
            np.hstack([climbers.vectors[:, :count], entries]),
            np.hstack([climbers.origins[:, :count], 0 * entries]),
            np.hstack([climbers.scales[:, :count], np.full(entries.shape, 30 * NOISE_KNEE)]),
        )

    def maximum(self, slope: Slope, best: Climbers, sizes: Floats) -> tuple[Maximum, Floats]:
        """With the share of the parameters' covariance that is the vague prior's."""
        vector, count = best.vectors[0], len(sizes)
        paces = np.hypot(best.scales[0], vector - best.origins[0])
        paces[:count] *= np.where(vector[:count] + 1e-6 * paces[:count] > self.model.upper, -1, 1)
        lengths = np.sign(paces) * 1e-6 / DIFFERENCE
        directions, kept = np.diag(np.abs(paces) * lengths), slope.kept(vector, lengths)
        surface = Surface(slope.filter, slope.noise, vector, self.problem.control, directions, kept)
        penalty = np.diag(1 / (VAGUE * np.maximum(np.abs(paces), np.append(sizes, np.ones(len(vector) - count)))))
        edges = sample_edges(self.problem.series) * self.series.samples // self.problem.series.samples
        evidence = gather_evidence(surface, vector, edges, penalty)
        vague = evidence.nominal[:count] @ penalty
        return Maximum(surface, vector, bool(best.settled[0]), evidence), vague @ vague.T
