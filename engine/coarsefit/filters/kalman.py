"""The exact filter for a linear model, at any times."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.kernels import aligned
from coarsefit.core.vectors import padded
from coarsefit.filters.first_state import first_states
from coarsefit.filters.frame import Frame, Lanes
from coarsefit.filters.interface import Filtered, Pass
from coarsefit.filters.kalman_kernel import Steps, filter_steps
from coarsefit.filters.transition import transitions
from coarsefit.filters.update import make_belief
from coarsefit.formulas.expression import Expression

NODE_RATIO = 1.02  # between the steps that transitions are interpolated from, when too many differ
ALIKE = 1e-7  # relative: steps that differ by less are one, rounded differently
PIECE = 1 << 13  # lanes times samples whose covariates are dealt with at once
LEAST_COST = 10.0  # nanoseconds for one lane and sample, which no filter beats


@dataclass(frozen=True)
class Kalman:
    frame: Frame
    parts: int = 1  # of each step, over which the covariates' effect is taken as straight

    @cached_property
    def nodes(self) -> tuple[Floats, Floats]:
        """The steps whose transitions are computed, and each sample's fractional place among them."""
        steps = self.frame.steps
        if self.frame.series.steps is None:
            return steps[:1], np.zeros(len(steps))
        shortest, longest = steps.min(), steps.max()
        count = int(np.log(longest / shortest) / np.log(NODE_RATIO)) + 2
        ordered = np.sort(steps)
        distinct = ordered[np.diff(ordered, prepend=0) > ALIKE * ordered]
        if len(distinct) <= count:
            return distinct, np.searchsorted(distinct, steps, side="right").astype(np.float64) - 1
        nodes = np.geomspace(shortest, longest, count)
        return nodes, np.interp(steps, nodes, np.arange(count))

    @cached_property
    def formulas(self) -> tuple[list[Expression], list[Expression]]:
        """f and h, and then their slopes and g."""
        model, states = self.frame.model, range(self.frame.model.states)
        offsets = [*model.drift, *model.observed]
        return offsets, [*model.jacobian(offsets), *(model.variance(i, j) for i in states for j in states)]

    @property
    def varies(self) -> bool:
        """Whether each step has a transition of its own. Otherwise covariates only push the state."""
        return any(formula.variables for formula in self.formulas[1])

    @property
    def cost(self) -> float:
        series = self.frame.series
        steady = series.steps is None and not self.frame.data.variances.size and series.increments > 100 * series.tracks
        squares = self.frame.model.states**2
        return LEAST_COST * (50 * self.parts * squares if self.varies else squares + 4 * (not steady))

    def start(self, lanes: Lanes, *, beliefs: bool = False) -> Pass:
        frame, belief = self.frame, make_belief(self.frame, padded(lanes.count), beliefs)
        starts, noise, joint = first_states(frame, lanes), _in_vectors(frame.noise(lanes)), len(belief.means)
        pushed = [k for k, formula in enumerate(self.formulas[0]) if formula.variables - formula.states]
        shared = None if self.varies else _in_vectors(self._by_node(lanes, joint, pushed))

        def fill(out: Filtered) -> None:
            end = out.first + out.innovations.shape[2]
            length = max(PIECE // (lanes.count * self.parts), 1) if frame.model.covariates else end
            for first in range(out.first, end, length):
                piece = slice(first, min(first + length, end))
                pushes, count = np.empty((0, 0, 0)), piece.stop - first
                if shared is None:
                    tables, places = _in_vectors(self._by_sample(lanes, joint, piece)), np.arange(float(count))
                else:
                    tables, places = shared, self.nodes[1][piece]
                    if pushed:
                        lines = _as_lines(self._coefficients(lanes, piece, with_slopes=False)[0][:, :, pushed])
                        pushes = lines.reshape(-1, count, lanes.count)
                steps = Steps(first, places, tables, _in_vectors(pushes))
                filter_steps(frame.data, starts, noise, steps, belief, aligned(3, *tables.shape[1:]), out)

        return fill

    def _coefficients(self, lanes: Lanes, samples: slice | None, *, with_slopes: bool = True) -> list[Floats]:
        """Offsets, slopes and variances at the domain's centre, standardised, as (parts, 2, ..., samples, lanes).

        They are at Gauss's points in the steps up to `samples`; without those, in the middle of the domain.
        """
        frame, model, seen = self.frame, self.frame.model, self.frame.series.domain
        d, spread, scales = model.states, frame.domain.spread, np.append(frame.domain.spread, seen.spread)
        points, shape = frame.domain.middle(), (1, 1, 1)
        if samples is not None:
            covariates = frame.gauss_points(samples, self.parts)
            points, shape = frame.domain.middle(covariates[0].size), covariates.shape[1:]
            points[d:] = covariates.reshape(len(covariates), -1)
        program = model.program([*self.formulas[0], *(self.formulas[1] if with_slopes else ())])
        values = program(np.repeat(points, lanes.count, axis=1), np.tile(lanes.theta, points.shape[1]))
        values[d : len(scales)] -= seen.centre[:, None]
        values *= np.concatenate([1 / scales, np.outer(1 / scales, spread).flat, 1 / np.outer(spread, spread).ravel()])[
            : len(values), None
        ]
        values = np.moveaxis(values.reshape(-1, *shape, lanes.count), 0, 2)
        offsets, *matrices = np.split(values, [len(scales), len(scales) * (1 + d)], axis=2)
        return [offsets, *(each.reshape(*shape[:2], -1, d, *values.shape[3:]) for each in matrices if each.size)]

    def _by_sample(self, lanes: Lanes, joint: int, samples: slice) -> Floats:
        offsets, slopes, variances = self._coefficients(lanes, samples)
        steps = self.frame.steps[samples]
        return self._tables(lanes, joint, steps, slopes.mean(axis=1), variances.mean(axis=1), _as_lines(offsets))

    def _by_node(self, lanes: Lanes, joint: int, pushed: list[int]) -> Floats:
        """After the offset come the responses to a unit of each row that is `pushed`, as `_as_lines` orders them."""
        offsets, slopes, variances = (each[0, 0] for each in self._coefficients(lanes, None))
        lines = np.zeros((self.parts, 2, *offsets.shape))
        lines[:, 0], lines[:, :, pushed] = offsets, 0.0
        tables = [self._tables(lanes, joint, self.nodes[0], slopes[None], variances[None], lines)]
        for part, kind, row in product(range(self.parts), range(2), pushed):
            lines[:], lines[part, kind, row] = 0.0, 1.0
            tables.append(self._tables(lanes, joint, self.nodes[0], slopes[None], variances[None], lines)[:, :, -1:])
        return np.concatenate(tables, axis=2)

    def _tables(self, lanes: Lanes, joint: int, steps: Floats, *coefficients: Floats) -> Floats:
        """(steps, joint, states + joint + 1, lanes): the matrix on the state, the covariance, then the offset."""
        shape, d = (len(steps), lanes.count), self.frame.model.states
        windows = np.minimum(steps, self.frame.longest_window)[:, None] * lanes.averaging
        slopes, variances, lines = (
            np.broadcast_to(each, (self.parts, *each.shape[1:-2], *shape)).reshape(self.parts, *each.shape[1:-2], -1)
            for each in coefficients
        )
        found = transitions(slopes, variances, lines, np.repeat(steps, lanes.count), windows.ravel())
        n, tables = len(found), np.zeros((len(steps), joint, d + joint + 1, lanes.count))
        found = np.moveaxis(found.reshape(n, -1, *shape), 2, 0)
        tables[:, :n, : d + n], tables[:, :n, -1] = found[:, :, :-1], found[:, :, -1]
        tables[:, n:, :d] = np.eye(joint - n, d)[..., None]
        return tables


def _in_vectors(values: Floats) -> Floats:
    whole = aligned(*values.shape[:-1], padded(values.shape[-1]))
    whole[..., : values.shape[-1]] = values
    return whole


def _as_lines(values: Floats) -> Floats:
    """From (parts, Gauss's two points, ...) to the middle and the rise of the line through them."""
    return np.stack([(values[:, 0] + values[:, 1]) / 2, (values[:, 1] - values[:, 0]) * np.sqrt(3)], axis=1)
