"""The quasi-likelihood of a filter's innovations, with its score and information, as a function of one vector."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.estimators.basis import least_squares
from coarsefit.estimators.constraints import limits
from coarsefit.estimators.likelihood.noise_model import NoiseModel
from coarsefit.estimators.likelihood.regression import KEPT_CELLS, Residuals, regressions
from coarsefit.estimators.solver import Local, descend, inverse_factors
from coarsefit.filters.frame import Lanes
from coarsefit.filters.interface import Filter

DIFFERENCE = 0.02  # for derivatives, in rough standard errors
TOLERANCE = 0.3  # of the last step, in standard errors; the error that it leaves is far smaller
FEWEST_PASSES, MOST_PASSES, SEARCH_SECONDS = 9, 60, 0.5  # a search that needs more is lost, and is given up
HOVERING = 1.5  # in deviance: where a model is only roughly right, scoring overshoots to and fro about the maximum
PROGRESS = 0.5, 0.8  # the part of a fit that a search stands for


def seconds_per_pass(filter_: Filter, unknowns: int) -> float:
    """A nominal figure that depends on the problem alone, so that choices made by it are repeatable."""
    return filter_.cost * (unknowns + 1) * filter_.frame.series.samples * 1e-9


@dataclass(frozen=True)
class Surface:
    """The vector is the model's parameters followed by the noise model's entries."""

    filter: Filter
    noise: NoiseModel
    origin: Floats
    control: Control
    given_directions: Floats | None = None
    latest: list[Residuals] = field(default_factory=list)  # of the last pass, if they are small enough to keep

    @property
    def parameters(self) -> int:
        return len(self.filter.frame.model.parameters)

    @cached_property
    def directions(self) -> Floats:
        """Columns about one standard error long, by the information that clean data would hold."""
        if self.given_directions is not None:
            return self.given_directions
        frame = self.filter.frame
        series, model = frame.series, frame.model
        theta, count = self.origin[: self.parameters], series.increments
        linearised = model.linearised(frame.domain.points, theta)
        scales = [np.abs(linearised[k][0]) + 0.1 * np.abs(linearised[k][0]).mean() for k in model.variance_terms]
        for term, rows in zip(model.terms, linearised, strict=True):
            per_step = series.mean_step if term.part == "drift" else 0.5 / scales[term.column]
            rows *= np.sqrt(count * per_step / scales[term.row] / rows.shape[1])
        root = inverse_factors(least_squares(model, linearised)[0])[1]
        sizes = (1 + np.abs(self.origin[self.parameters :])) / np.sqrt(count)
        return np.block(
            [[root, np.zeros((len(theta), len(sizes)))], [np.zeros((len(sizes), root.shape[1])), np.diag(sizes)]]
        )

    def lanes(self, vectors: Floats) -> Lanes:
        return self.noise.lanes(np.ascontiguousarray(vectors[: self.parameters]), vectors[self.parameters :])

    def residuals(self, vector: Floats) -> Iterator[Residuals]:
        steps = DIFFERENCE * self.directions
        beyond = (vector[:, None] + steps)[self.parameters :] > self.noise.bounds[1][:, None]
        signs = np.where((beyond & (steps[self.parameters :] > 0)).any(axis=0), -1.0, 1.0)  # at a bound, look back
        lanes = self.lanes(np.column_stack([vector, vector[:, None] + steps * signs]))
        return regressions(self.filter, lanes, DIFFERENCE * signs, self.control)

    def local(self, vector: Floats) -> Local | None:
        """In the coordinates of `directions`."""
        size = self.directions.shape[1]
        information, score, deviance = np.zeros((size, size)), np.zeros(size), 0.0
        self.latest.clear()
        for stretch in self.residuals(vector):
            if self.filter.frame.series.values.size * size <= KEPT_CELLS:
                self.latest.append(stretch)
            more = stretch.normal_equations
            information, score, deviance = information + more[0], score + more[1], deviance + float(stretch.deviance)
        if not (np.isfinite(deviance) and np.isfinite(information).all() and np.isfinite(score).all()):
            return None
        strengths, axes = np.linalg.eigh(information)
        roots = np.sqrt(np.maximum(strengths, 1e-12 * strengths.max(initial=1e-12)))
        frame, entries = self.filter.frame, vector[self.parameters :]
        rows, floors = limits(frame.domain, frame.model, vector[: self.parameters])
        own = self.directions[self.parameters :]
        rows = np.vstack([rows @ self.directions[: self.parameters], own, -own])
        floors = np.concatenate([floors, self.noise.bounds[0] - entries, entries - self.noise.bounds[1]])
        finite = np.isfinite(floors)
        return Local(deviance, (axes * roots).T, axes.T @ score / roots, rows[finite], floors[finite])

    def maximum(self) -> tuple[Floats, bool]:
        """Fisher scoring from `origin`."""
        start = np.zeros(self.directions.shape[1])
        passes = int(np.clip(SEARCH_SECONDS / seconds_per_pass(self.filter, len(start)), FEWEST_PASSES, MOST_PASSES))
        shares = iter(np.linspace(*PROGRESS, passes + 2))

        def local_at(point: Floats) -> Local | None:
            self.control.check(next(shares))
            return self.local(self.origin + self.directions @ point)

        best, converged = descend(local_at, start, TOLERANCE, passes, hovering=HOVERING)
        model, vector = self.filter.frame.model, self.origin + self.directions @ best
        low, high = np.append(model.lower, self.noise.bounds[0]), np.append(model.upper, self.noise.bounds[1])
        return np.clip(vector, low, high), converged
