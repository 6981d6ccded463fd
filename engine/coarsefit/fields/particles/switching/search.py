"""The maximum of the switching likelihood, by the method of Berndt, Hall, Hall and Hausman, and its errors."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers, ranges
from coarsefit.core.kernels import LINE
from coarsefit.fields.particles.populations import KNEE
from coarsefit.fields.particles.switching.likelihood import WHOLE_TRACKS, Chain, SwitchingLikelihood

ITERATIONS = 80
PATIENCE = 4  # times an iteration's gain, that is still hoped for
TOLERANCE, ROUGH_TOLERANCE = 5e-3, 1.0  # of the log-likelihood
STRIDES, WHOLE_STEP = 2.0 ** np.arange(4, -12, -1), 4  # and the place of 1 among them
MERGED = 1.5  # errors between two states' diffusivities
THINNING, FEWEST_THINNED = 4, 3000  # a search begins where that of a share of the samples ends, if so many are left
FIRST_RATE = 0.05  # for each frame
SMOOTHED = 3  # steps whose mean square suggests the states


@dataclass(frozen=True)
class Point:
    likelihood: SwitchingLikelihood
    vector: Floats
    heights: Floats

    @staticmethod
    def each(likelihood: SwitchingLikelihood, vectors: Floats) -> list["Point"]:
        """Within the limits."""
        vectors = np.clip(vectors, *likelihood.limits)
        return [Point(likelihood, *pair) for pair in zip(vectors, likelihood.heights(vectors), strict=True)]

    @property
    def chain(self) -> Chain:
        return Chain.of(self.vector, self.likelihood.count)

    @cached_property
    def free(self) -> Integers:
        return np.flatnonzero(np.less(*self.likelihood.limits))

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

    @cached_property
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

    def _implied(self, slopes: Floats) -> Floats:
        """The variances that the information gives to quantities with these (quantities, entries) gradients."""
        own = slopes[:, self.free]
        return np.asarray(np.sum(own * np.linalg.solve(self.information + self.steepness, own.T).T, axis=1))

    def errors(self, slopes: Floats) -> Floats:
        """By the sandwich, or the information if that gives more."""
        variances = np.maximum(self._implied(slopes), np.sum((slopes @ self.influence) ** 2, axis=1))
        return np.asarray(np.sqrt(variances + (slopes @ self.likelihood.doubt(self.chain)) ** 2))

    def is_apart(self, score: float, *, roughly: bool = False) -> bool:
        """The states' diffusivities differ by so many errors. The curvature costs much, and is found only at need."""
        contrasts = np.diff(np.eye(len(self.vector))[np.argsort(self.chain.variances)], axis=0)
        gaps = contrasts @ self.vector / score
        return bool((gaps**2 >= self._implied(contrasts)).all() and (roughly or (gaps >= self.errors(contrasts)).all()))


def maximise(likelihood: SwitchingLikelihood, needed: float | None = None) -> tuple[Point, bool]:
    """With whether the search settled. Given a height that is `needed`, it gives up where it has no hope of that."""
    best = _search(likelihood, TOLERANCE, needed)
    return best, best.step[1] < ROUGH_TOLERANCE


def _search(likelihood: SwitchingLikelihood, tolerance: float, needed: float | None) -> Point:
    is_long = likelihood.mixture.steps.offsets[-1] >= THINNING * FEWEST_THINNED
    start = _search(_thinned(likelihood), ROUGH_TOLERANCE, -np.inf).vector if is_long else _start(likelihood)
    (best,), gain = Point.each(likelihood, start[None]), np.inf
    for iteration in range(ITERATIONS):
        promised = best.step[1]
        is_hopeless = needed is not None and (
            best.height + PATIENCE * max(gain, promised) < needed
            # Two states of one diffusivity gain slowly and for long, from how their tracks end.
            or (is_long and iteration > 0 and not best.is_apart(MERGED, roughly=True))
        )
        if promised < tolerance or is_hopeless or (better := _along_the_step(best)) is None:
            break
        best, gain = better, better.height - best.height
    return best


def _along_the_step(point: Point) -> Point | None:
    """Far from the maximum the scores scatter too widely, and the step is too short."""
    (step, promised), tried = point.step, list[Point]()
    for k in range(WHOLE_STEP, len(STRIDES)):
        if k >= len(tried):  # a vector of them takes no longer than one
            tried += Point.each(point.likelihood, point.vector + np.outer(STRIDES[len(tried) :][:LINE], step))
        if (found := tried[k]).height > point.height + STRIDES[k] * promised / 2:
            for further in reversed(tried[:k] if k == WHOLE_STEP else []):
                if not further.height > found.height:
                    break
                found = further
            return found
    return None


def _thinned(likelihood: SwitchingLikelihood) -> SwitchingLikelihood:
    """Whole tracks where there are many, and otherwise the beginning of each."""
    steps = likelihood.mixture.steps
    firsts, lengths = steps.offsets[:-1], np.diff(steps.offsets)
    if len(firsts) > WHOLE_TRACKS:
        firsts, lengths = firsts[::THINNING], lengths[::THINNING]
    else:
        lengths = np.maximum(lengths // THINNING, 2)
    kept = ranges(firsts, lengths)[0]
    moves, durations, errors = (
        each.take(kept, axis=-1) if each.size else each for each in (steps.moves, steps.durations, steps.errors)
    )
    fewer = replace(steps, moves=moves, durations=durations, errors=errors, offsets=np.append(0, np.cumsum(lengths)))
    return replace(likelihood, mixture=replace(likelihood.mixture, steps=fewer))


def _start(likelihood: SwitchingLikelihood) -> Floats:
    """States spread over the local mean squares of the steps."""
    steps, count = likelihood.mixture.steps, likelihood.count
    squares = np.delete(np.square(steps.moves).mean(axis=0), steps.offsets[:-1])
    local = np.convolve(squares, np.ones(SMOOTHED) / SMOOTHED, "valid")
    low, high = np.quantile(local, [0.5 / count, 1 - 0.5 / count]) + KNEE
    levels = np.geomspace(low, high, count)
    loss = (len(steps.offsets) - 1) / len(squares)
    return likelihood.vector(levels - levels[0] / 2, FIRST_RATE, loss, 0, levels[0] / 4, 0.5)
