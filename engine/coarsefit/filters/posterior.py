"""What a record says of the states of a model whose parameters are known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, Integers, or_zero, spread_indices
from coarsefit.data.domain import POINTS, Domain
from coarsefit.data.series import Series
from coarsefit.filters.choice import filter_for
from coarsefit.filters.frame import Frame, Lanes
from coarsefit.filters.interface import Filter, Filtered
from coarsefit.filters.prior import rough_domain
from coarsefit.filters.smoother import smooth
from coarsefit.models.calculus import in_logarithms
from coarsefit.models.model import Model
from coarsefit.models.noise import Noise

LONGEST_STEP = 2.5  # in relaxation times: after a longer one, sigma points start afresh
DIFFERENCE = 1e-3  # of a standard error, for slopes


@dataclass(frozen=True)
class Posterior:
    series: Series  # driven by the model's covariates
    model: Model
    theta: Floats
    noise: Noise  # taken as white
    seed: int = 0

    @cached_property
    def filter(self) -> Filter:
        """It steps across gaps, as far as it can."""
        series, model = self.series, in_logarithms(self.model, self.series.mean_step)
        domain = rough_domain(model, series.domain, self.theta)
        rate, firsts = 0.0 if model.is_linear else model.typical_rate(domain.points, self.theta), series.starts[:-1]
        is_gap = np.asarray(np.isnan(series.values).all(axis=0))
        is_gap[firsts] = True
        is_far = is_gap & (series.every_step() * rate > LONGEST_STEP)  # only in gaps: a record may itself be coarse
        is_far[[] if series.breaks is None else series.breaks] = True
        cuts = np.union1d(series.offsets[:-1], np.flatnonzero(is_far))
        return filter_for(Frame(series, model, domain, self.noise.averaging, cuts), self.theta, self.seed)

    @property
    def lane(self) -> Lanes:
        noise, columns = self.noise, self.series.columns
        slopes = np.zeros(columns) if noise.slopes is None else noise.slopes
        white = noise.variances * (self.series.errors is None)
        return Lanes(self.theta[:, None], white[:, None], np.array([noise.averaging]), slopes[:, None])

    @cached_property
    def smoothed(self) -> tuple[Floats, Floats]:
        return smooth(self.filter, self.lane)

    def quantiles(self, samples: Integers, scores: Floats, moves: Iterable[Floats] = ()) -> Floats:
        """(states, scores, samples): where each state lies at so many standard deviations, given the whole record.

        `moves` are independent standard errors of the parameters, by which the smoothed path may be off as well.
        """
        means, covariances = (each[samples] for each in self.smoothed)
        variances = np.abs(np.einsum("kii->ik", covariances))
        for move in moves:
            moved = smooth(self.filter, replace(self.lane, theta=(self.theta + DIFFERENCE * move)[:, None]))[0]
            variances += or_zero((moved[samples] - means).T / DIFFERENCE) ** 2
        return self._as_written(means.T[:, None] + scores[:, None] * np.sqrt(variances)[:, None])

    def domain(self, *, as_written: bool = True) -> Domain:
        """From draws of the states along the record. Their means alone would vary too little."""
        shown, frame = spread_indices(self.series.samples, POINTS), self.filter.frame
        means, covariances = (each[shown] for each in self.smoothed)
        normals = np.random.default_rng(self.seed).standard_normal(means.shape)
        draws = (means + np.matvec(self._roots(covariances), normals)).T
        points = np.vstack(
            [self._as_written(draws) if as_written else draws, self.series.points[self.series.columns :, shown]]
        )
        return Domain.along(points, frame.domain.periods, frame.domain.duration)

    def last_belief(self, track: int = -1, theta: Floats | None = None) -> tuple[Floats, Floats]:
        """The mean and a root of the covariance at a track's last sample, with `logged` states as logarithms.

        `theta` may give other parameters, near its own, to the same filter.
        """
        frame, d, last = self.filter.frame, self.model.states, int(self.series.offsets[1:][track]) - 1
        fill = self.filter.start(self.lane if theta is None else replace(self.lane, theta=theta[:, None]), beliefs=True)
        for first in range(0, last + 1, 1 << 16):
            fill(out := Filtered.blank(frame, 1, first, min(1 << 16, last + 1 - first), beliefs=True))
        centre, spread = frame.domain.centre, frame.domain.spread
        return centre + spread * out.means[-1, :d], self._roots(out.covariances[-1, :d, :d] * np.outer(spread, spread))

    @property
    def logged(self) -> tuple[int, ...]:
        return self.filter.frame.model.logged

    def _as_written(self, states: Floats) -> Floats:
        return np.array([np.exp(row) if k in self.logged else row for k, row in enumerate(states)])

    def _roots(self, covariances: Floats) -> Floats:
        spread = self.filter.frame.domain.spread
        sizes, axes = np.linalg.eigh(np.nan_to_num(covariances) / np.outer(spread, spread))
        return np.asarray(spread[:, None] * (axes * np.sqrt(np.maximum(sizes, 0))[..., None, :]) @ axes.mT)
