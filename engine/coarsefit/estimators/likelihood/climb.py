"""Climbs a likelihood from many starts at once, by Fisher's scoring within a trust region."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

import numpy as np
from numpy.typing import NDArray

from coarsefit.core.arrays import Floats, Integers, or_zero, spread_indices
from coarsefit.core.control import Control
from coarsefit.core.kernels import LINE, run_all
from coarsefit.estimators.likelihood.noise_model import NoiseModel
from coarsefit.estimators.likelihood.regression import KEPT_CELLS, Residuals, regressions
from coarsefit.filters.frame import Lanes
from coarsefit.filters.interface import Filter
from coarsefit.formulas.expression import Expression
from coarsefit.models.model import Model

DIFFERENCE = 1e-6
SETTLED = 0.02  # the deviance that a full step promises
WIDEST, NARROWEST = 3.0, 1e-5  # of the trust region
DAMPINGS = np.geomspace(1e-3, 1e12, 91)  # the least is a weak pull against directions that the data does not see
MOST_STEPS = 60
TRIAL_STEPS, HOPELESS = 8, 3.0  # after so many, a start is dropped that lags by this many times its latest gains
SAME = 0.3  # in deviance: two starts have found one maximum
RESTRAINT = 30.0  # the root of the deviance that is added for dynamics an e-folding too fast
NEAR = 4.0  # in deviance below a peak: a step's promise is then good to a quarter
THREADED_NANOSECONDS = 1e7


@dataclass(frozen=True)
class Climbers:
    """Vectors of parameters and the noise's entries, in rows. Each moves in asinh((vector - origin) / scale)."""

    vectors: Floats
    origins: Floats
    scales: Floats
    deviances: Floats
    settled: NDArray[np.bool_]
    curvatures: Floats  # of the deviance, along the mix of parameters in which it is least

    @staticmethod
    def at(vectors: Floats, origins: Floats, scales: Floats) -> "Climbers":
        count = len(vectors)
        return Climbers(vectors, origins, scales, np.full(count, np.inf), np.zeros(count, np.bool_), np.zeros(count))

    def take(self, rows: Integers) -> "Climbers":
        return Climbers(*(getattr(self, each.name)[rows] for each in fields(self)))

    def joined(self, other: "Climbers") -> "Climbers":
        """Best first."""
        both = Climbers(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)]) for f in fields(self)))
        return both.take(np.argsort(both.deviances))

    @property
    def agreeing(self) -> int:
        """How many have reached the best deviance."""
        return int(np.count_nonzero(self.deviances < self.deviances.min() + SAME))


@dataclass(frozen=True)
class Slope:
    """The likelihood that is climbed."""

    filter: Filter
    noise: NoiseModel
    control: Control
    fastest: float = np.inf  # the rate that the filter's substeps can follow; beyond it, their error would be fitted
    _latest: dict[bytes, tuple[list[Residuals], int]] = field(
        default_factory=dict, init=False
    )  # by vector, with its row

    @property
    def bounds(self) -> Floats:
        """(2, entries). A parameter that is itself a variance or a rate of jumps cannot be negative."""
        model = self.filter.frame.model
        positive = [*(model.variance(k, k) for k in range(model.states)), *(jumps.rate for jumps in model.jumps)]
        names = {_alone(formula) for formula in positive}
        lower = np.where([name in names for name in model.parameters], np.maximum(model.lower, 0), model.lower)
        return np.hstack([[lower, model.upper], self.noise.bounds])

    def lanes(self, vectors: Floats) -> Lanes:
        count = len(self.filter.frame.model.parameters)
        return self.noise.lanes(np.ascontiguousarray(vectors.T[:count]), vectors.T[count:])

    def measure(self, vectors: Floats, differences: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """For each of (starts, 1 + directions, entries): the deviance, the information, the score, and the mean square
        of the innovations."""
        frame, (count, size) = self.filter.frame, differences.shape
        deviances, informations, scores, squares = (np.zeros((count, *[size] * rank)) for rank in (0, 2, 1, 0))

        self._latest.clear()

        def work(rows: Integers) -> None:
            own = self.lanes(vectors[rows].reshape(-1, vectors.shape[2]))
            stretches: Iterable[Residuals] = regressions(self.filter, own, differences[rows], self.control)
            if 0 < count * size * frame.series.values.size <= KEPT_CELLS:
                stretches = list(stretches)
                self._latest.update({vectors[k, 0].tobytes(): (stretches, row) for row, k in enumerate(rows)})
            for stretch in stretches:
                more = stretch.normal_equations
                deviances[rows] += stretch.deviance
                informations[rows] += more[0]
                scores[rows] += more[1]
                squares[rows] += (stretch.values[:, 0] ** 2).sum(axis=(1, 2))

        lanes = count * (size + 1)
        is_long = lanes > LINE and self.filter.cost * lanes * frame.series.samples > THREADED_NANOSECONDS
        run_all(work, np.array_split(np.arange(count), min(count, 1 + is_long)))
        excess = self._excess(vectors)
        pulls = (excess[:, :1] - excess[:, 1:]) / differences
        deviances += excess[:, 0] ** 2
        informations += pulls[:, None] * pulls[..., None]
        scores += pulls * excess[:, :1]
        valid = np.isfinite(deviances + informations.sum(axis=(1, 2))) & _has_variance(
            frame.model, frame.domain.points, vectors[:, 0]
        )
        return np.where(valid, deviances, np.inf), or_zero(informations), or_zero(scores), squares / frame.counted.sum()

    def kept(self, vector: Floats, lengths: Floats) -> list[Residuals]:
        """The residuals, if the climb's last pass was at this vector. Directions are so long in its coordinates."""
        stretches, row = self._latest.get(vector.tobytes(), ([], 0))
        return [stretch.of_row(row, lengths) for stretch in stretches]

    def _excess(self, vectors: Floats) -> Floats:
        """A residual that holds each vector's dynamics under the `fastest`."""
        model, points, excess = self.filter.frame.model, self.filter.frame.domain.points, np.zeros(vectors.shape[:2])
        for place in np.ndindex(excess.shape if self.fastest < np.inf else (0, 0)):
            rate = model.typical_rate(points, vectors[place][: len(model.parameters)])
            excess[place] = RESTRAINT * np.log(max(rate / self.fastest, 1))
        return excess

    def deviances(self, vectors: Floats, *, any_scale: bool = False) -> Floats:
        """With `any_scale`, as they would be if all variances had the best common factor."""
        deviances, _, _, squares = self.measure(vectors[:, None], np.zeros((len(vectors), 0)))
        if any_scale and self.filter.frame.is_gaussian:
            # A factor that is far off counts a little against a start.
            deviances = deviances + self.filter.frame.counted.sum() * (
                1 - squares + np.log(squares) + 0.01 * np.log(squares) ** 2
            )
        return np.nan_to_num(deviances, nan=np.inf, posinf=np.inf)

    def climb(self, starts: Climbers, most_steps: int = MOST_STEPS, tolerance: float = SETTLED) -> Climbers:
        """Best first. It ends once the best has settled, and the others have joined it or fallen behind.

        One that is about to reach the leader's peak stops, and is given the leader's end.
        """
        (count, size), origins, scales = starts.vectors.shape, starts.origins, starts.scales
        low, high = np.arcsinh((self.bounds[:, None] - origins) / scales)
        here = trial = np.clip(np.arcsinh((starts.vectors - origins) / scales), low, high)
        deviances, informations, scores = np.full(count, np.inf), np.zeros((count, size, size)), np.zeros((count, size))
        radii, settled, active = np.ones(count), np.zeros(count, np.bool_), np.arange(count)
        history, promised, lengths, leaders = [deviances], np.zeros(count), np.zeros(count), np.arange(count)
        for _ in range(most_steps):
            differences = np.where(trial + DIFFERENCE > high, -DIFFERENCE, DIFFERENCE)[active]
            points = trial[active, None] + np.eye(size + 1, size, -1) * differences[:, None]
            found = self.measure(origins[active, None] + scales[active, None] * np.sinh(points), differences)
            gains = np.nan_to_num(deviances[active] - found[0], nan=-1.0)
            better, moved, here, deviances = gains > 0, active[gains > 0], here.copy(), deviances.copy()
            here[moved] = trial[moved]
            for kept, new in zip((deviances, informations, scores), found, strict=False):
                kept[moved] = new[better]
            shares = gains / np.maximum(promised[active], 1e-12)
            radii[active] = np.where(
                shares > 0.25,
                np.minimum(radii[active] * (1 + (shares > 0.6)), WIDEST),
                lengths[active] / (4 - 2 * better),
            )
            free = ~((here <= low) & (scores < 0) | (here >= high) & (scores > 0))
            steps, promised, most = _steps(informations * free[:, None] * free[..., None], scores * free, radii)
            trial, lengths = np.clip(here + steps, low, high), np.linalg.norm(steps, axis=1)
            # One that creeps along a ridge without end has settled too.
            stalled = len(history) > TRIAL_STEPS and history[-TRIAL_STEPS] - deviances < SAME
            is_done = (most < tolerance) | (radii < NARROWEST) | (stalled & np.isin(np.arange(count), active))
            settled = np.isfinite(deviances) & (settled | is_done)
            history.append(deviances)
            lately = (
                history[max(len(history) - TRIAL_STEPS // 2, 0) - 1] - deviances
                if len(history) > TRIAL_STEPS
                else np.inf
            )
            first, behind = deviances.argmin(), deviances - deviances.min()
            joins = (most < NEAR) & (np.abs(behind - most + most[first]) < SAME + most / NEAR) & (tolerance < NEAR)
            leaders[joins[leaders]] = first
            hopeful = (behind < HOPELESS * lately + SAME) & (leaders == np.arange(count))
            active = np.flatnonzero(np.isfinite(deviances) & ~settled & hopeful)
            if not len(active):
                break
        own = slice(len(self.filter.frame.model.parameters))
        curvatures = np.linalg.eigvalsh(informations[:, own, own]).min(axis=1, initial=np.inf)
        ended = Climbers(origins + scales * np.sinh(here), origins, scales, deviances, settled, curvatures)
        return ended.take(leaders[np.argsort(deviances[leaders])])


def _steps(informations: Floats, scores: Floats, radii: Floats) -> tuple[Floats, Floats, Floats]:
    """Levenberg's step within each radius, the fall in deviance that it promises, and that of the least damped."""
    strengths, axes = np.linalg.eigh(informations)
    strengths, pulls = np.maximum(strengths, 0)[:, None], np.matvec(axes.mT, scores)[:, None]
    steps = pulls / (strengths + DAMPINGS[:, None])
    gains, lengths = np.vecdot(steps, 2 * pulls - strengths * steps), np.linalg.norm(steps, axis=2)
    rows, chosen = np.arange(len(radii)), np.minimum((lengths > radii[:, None]).sum(axis=1), len(DAMPINGS) - 1)
    shrunk = np.minimum(1, radii / np.maximum(lengths[rows, chosen], 1e-300))[:, None]
    # What could be gained only beyond the widest region, as on the way to infinity, does not count.
    within = np.minimum((lengths > WIDEST).sum(axis=1), len(DAMPINGS) - 1)
    return np.matvec(axes, steps[rows, chosen] * shrunk), gains[rows, chosen] * shrunk[:, 0], gains[rows, within]


def _alone(formula: Expression) -> str:
    """The parameter that a formula is a positive multiple of, if any."""
    if formula.operation == "multiply" and formula.operands[0].is_constant and formula.operands[0].value > 0:
        return formula.operands[1].name
    return formula.name


def _has_variance(model: Model, points: Floats, vectors: Floats) -> NDArray[np.bool_]:
    """Whether g is positive, at all but a few points where noise may have carried the data."""
    points = points[:, spread_indices(points.shape[1], 1 if model.has_constant_variance else 32)]
    theta = np.repeat(vectors.T[: len(model.parameters)], points.shape[1], axis=1)
    matrices = or_zero(model.variance_matrices(model.values(np.tile(points, len(vectors)), theta)))
    scales = np.sqrt(np.abs(np.einsum("pii->pi", matrices))) + 1e-150
    least = np.linalg.eigvalsh(np.clip(matrices / scales[:, None] / scales[..., None], -9, 9))[:, 0]
    return np.asarray((least.reshape(len(vectors), -1) < -1e-9).mean(axis=1) < 0.1)
