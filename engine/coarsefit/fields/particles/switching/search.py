"""The maximum of the switching likelihood, by the method of Berndt, Hall, Hall and Hausman, and its errors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers
from coarsefit.fields.particles.populations import KNEE
from coarsefit.fields.particles.switching.likelihood import Chain, SwitchingLikelihood

ITERATIONS = 80
PATIENCE = 3  # iterations, whose gain is hoped for so many times more
TOLERANCE = 5e-3  # of the log-likelihood
STRIDES = 2.0 ** -np.arange(12)
FIRST_RATE = 0.05  # for each frame
SMOOTHED = 3  # steps whose mean square suggests the states


@dataclass(frozen=True)
class Point:
    likelihood: SwitchingLikelihood
    vector: Floats

    @property
    def chain(self) -> Chain:
        return Chain.of(self.vector, self.likelihood.count)

    @cached_property
    def free(self) -> Integers:
        return np.flatnonzero(np.less(*self.likelihood.limits))

    @cached_property
    def heights(self) -> Floats:
        return np.asarray(self.likelihood.heights(self.vector[None])[0])

    @cached_property
    def height(self) -> float:
        return float(np.nan_to_num(self.heights.sum() - self.likelihood.precisions @ self.vector**2 / 2, nan=-np.inf))

    def moves(self, sizes: Floats) -> Floats:
        """A row for each free entry, of this size, towards its farther limit."""
        low, high = self.likelihood.limits
        signs = np.where(high - self.vector < self.vector - low, -1, 1)
        return np.asarray(np.diag(signs)[self.free] * sizes[:, None])

    @cached_property
    def scores(self) -> Floats:
        """(free entries, groups)"""
        return self._scores(self.heights, in_order=False)

    def _scores(self, heights: Floats, *, in_order: bool) -> Floats:
        moves = self.moves(1e-6 * (np.abs(self.vector[self.free]) + KNEE))
        rises = self.likelihood.heights(self.vector + moves, in_order=in_order) - heights
        return np.asarray(rises / moves.sum(axis=1)[:, None])

    @cached_property
    def information(self) -> Floats:
        """As the scatter of the scores gives it."""
        centred = self.scores - self.scores.mean(axis=1, keepdims=True)
        scatter = centred @ centred.T
        return np.asarray(scatter + np.diag(self.likelihood.precisions[self.free] + 1e-9 * (np.diag(scatter) + 1)))

    def step(self) -> tuple[Floats, float]:
        """Newton's, within the limits, and the gain that it promises."""
        free, scale = self.free, np.sqrt(np.diag(self.information))
        gradient = self.scores.sum(axis=1) - (self.likelihood.precisions * self.vector)[free]
        root = np.linalg.cholesky(self.information / np.outer(scale, scale))
        below, above = ((limit - self.vector)[free] * scale for limit in self.likelihood.limits)
        target = np.linalg.solve(root, gradient / scale)
        step = np.zeros(len(self.vector))
        step[free] = scipy.optimize.lsq_linear(root.T, target, (below, above), "bvls").x / scale
        return step, float(gradient @ step[free] - step[free] @ self.information @ step[free] / 2)

    @cached_property
    def steepness(self) -> Floats:
        """What a rate of zero adds to the information: the likelihood falls away from it in a line, not a parabola."""
        is_rate = self.likelihood.vector(0, 1, 1, 0, 0, 0)[self.free]
        return np.diag(is_rate * np.minimum(self.scores.sum(axis=1), 0) ** 2)

    @cached_property
    def influence(self) -> Floats:
        """(entries, groups). The curvature is the likelihood's own, so the errors hold where its model is only near."""
        sizes = np.minimum(0.02 / np.sqrt(np.diag(self.information)), 0.01 * np.abs(self.vector[self.free]) + KNEE)
        moves, (rows, columns) = self.moves(sizes), np.triu_indices(len(sizes))
        single, double = (
            self.likelihood.heights(self.vector + each).sum(axis=1) for each in (moves, moves[rows] + moves[columns])
        )
        curvature = np.zeros((len(sizes), len(sizes)))
        curvature[rows, columns] = curvature[columns, rows] = (
            single[rows] + single[columns] - double - self.heights.sum()
        )
        curvature /= np.outer(moves.sum(axis=1), moves.sum(axis=1))
        curvature += np.diag(self.likelihood.precisions[self.free])
        if not scipy.linalg.eigvalsh(curvature, self.information)[0] > 0.1:
            curvature = self.information  # on a limit, the maximum need not be a summit
        scores = self._scores(self.likelihood.heights(self.vector[None], in_order=True), in_order=True)
        influence = np.zeros((len(self.vector), scores.shape[1]))
        influence[self.free] = np.linalg.solve(curvature + self.steepness, scores - scores.mean(axis=1, keepdims=True))
        return influence

    def errors(self, slopes: Floats) -> Floats:
        """Of quantities with these (quantities, entries) gradients: by the sandwich, or the information if larger."""
        own = slopes[:, self.free]
        implied = np.sum(own * np.linalg.solve(self.information + self.steepness, own.T).T, axis=1)
        variances = np.maximum(implied, np.sum((slopes @ self.influence) ** 2, axis=1))
        return np.asarray(np.sqrt(variances + (slopes @ self.likelihood.doubt(self.chain)) ** 2))


def maximise(likelihood: SwitchingLikelihood, needed: float = -np.inf) -> tuple[Point, bool]:
    """With whether the search settled. It gives up where it can no longer hope for the height that is `needed`."""
    best = Point(likelihood, np.clip(_start(likelihood), *likelihood.limits))
    heights = [-np.inf] * PATIENCE
    for _ in range(ITERATIONS):
        step, promised = best.step()
        if promised < TOLERANCE or best.height + PATIENCE * (best.height - heights[-PATIENCE]) < needed:
            return best, promised < TOLERANCE
        heights.append(best.height)
        trials = (Point(likelihood, np.clip(best.vector + stride * step, *likelihood.limits)) for stride in STRIDES)
        better = next(
            (t for t, stride in zip(trials, STRIDES, strict=True) if t.height > best.height + stride * promised / 2),
            None,
        )
        if better is None:
            break
        best = better
    return best, promised < 1


def _start(likelihood: SwitchingLikelihood) -> Floats:
    """States spread over the local mean squares of the steps."""
    steps, count = likelihood.mixture.steps, likelihood.count
    squares = np.delete(np.square(steps.moves).mean(axis=0), steps.offsets[:-1])
    local = np.convolve(squares, np.ones(SMOOTHED) / SMOOTHED, "valid")
    low, high = np.quantile(local, [0.5 / count, 1 - 0.5 / count]) + KNEE
    levels = np.geomspace(low, high, count)
    loss = (len(steps.offsets) - 1) / len(squares)
    return likelihood.vector(levels - levels[0] / 2, FIRST_RATE, loss, 0, levels[0] / 4, 0.5)
