"""A stand-in for any stationary equation, under which slow levels are weighed.

Each block mean is regressed on means over the past and on a cubic of the last one. The means follow noise, fast
scales and inertia, and the cubic follows wells. A level is then needed only for what no such equation explains, and
it shows against the strong force within a well, where a straight line would see only the slow hopping.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, Mask

REACH = 4.0  # standard deviations, within which the cubic holds
STRENGTHS = 10.0 ** np.arange(-1, 7, 0.25)  # of a wander's slowest wave, relative to the error that it is seen with
ROUNDS, SETTLED = 12, 0.3


@dataclass(frozen=True)
class Shape:
    """The levels that are allowed."""

    fixed: Floats  # (columns, blocks), with free coefficients
    waves: Floats  # (columns, blocks), with random ones that all have one variance


@dataclass(frozen=True)
class Weighed:
    deviance: float  # with the waves integrated out
    coefficients: Floats  # of the fixed columns, then of the waves
    covariance: Floats  # of those
    level: Floats
    freedom: float  # the number of coefficients that the data has decided
    strength: float  # the variance of each wave's coefficient
    pushes: Floats  # the innovations, times the hold that a constant level has on each
    scatter: float  # the variance of a mean of the values over n blocks is about this over n


@dataclass(frozen=True)
class Autoregression:
    values: Floats
    is_seen: Mask
    memory: int  # in blocks
    drivers: Floats  # (inputs, blocks)

    @cached_property
    def edges(self) -> list[int]:
        """Of the stretches of the past, in blocks back."""
        return [0, *(1 << k for k in range(max(self.memory - 1, 1).bit_length() + 1))]

    @cached_property
    def rows(self) -> Floats:
        """1 for the blocks that are explained."""
        return np.append([0.0, 0.0], self.is_seen[2:] & self.is_seen[1:-1])

    def pasts(self, values: Floats) -> Floats:
        """(stretches, ..., blocks). Before the start, the record is mirrored."""
        depth, count = self.edges[-1], values.shape[-1]
        sums = np.cumsum(np.concatenate([values[..., depth::-1], values], axis=-1), axis=-1)
        ends = [sums[..., depth - edge :][..., :count] for edge in self.edges]
        return np.array([(ends[k] - ends[k + 1]) / width for k, width in enumerate(np.diff(self.edges))])

    @cached_property
    def known(self) -> Floats:
        driven = self.pasts(self.drivers).reshape(-1, len(self.values))
        return np.vstack([np.ones(len(self.values)), self.drivers, driven])

    def weigh(self, shape: Shape, level: Floats) -> Weighed:
        """Gauss and Newton's method from `level`."""
        columns, fixed, steps = np.vstack([shape.fixed, shape.waves]), len(shape.fixed), []
        behind, count, pull = self.pasts(columns), self.rows.sum(), np.zeros(len(self.edges) + 1 + len(self.known))
        for _ in range(ROUNDS if len(columns) else 1):
            state = self.values - level
            centre, spread = state.mean(), state.std()
            pasts = self.pasts(state - centre)
            last = (pasts[0] / spread).clip(-REACH, REACH)
            design = np.vstack([pasts, last * last, last * last * last, self.known]) * self.rows
            inverse = np.linalg.pinv(design @ design.T, 1e-12, hermitian=True)
            # Fitted waves take slow power with them. The weights are those of the likelihood without them fitted.
            weights = inverse @ (design @ state + pull)
            innovations, (square, cube) = state * self.rows - weights @ design, weights[len(pasts) :][:2]
            linear, bend = weights[: len(pasts)], (2 * square + 3 * cube * last) * last / spread * (abs(last) < REACH)
            # What the innovations would lose with each column, and with the present level put back.
            effects = np.vstack([columns, level])
            earlier = np.concatenate([behind, self.pasts(level)[:, None]], axis=1)
            effects = (effects - np.tensordot(linear, earlier, 1) - bend * earlier[0]) * self.rows
            # Taken out before they are squared: under a steep trend, a difference of squares is lost in rounding.
            effects -= effects @ design.T @ inverse @ design
            effects[-1] += innovations
            deviance, coefficients, covariance, freedom, strength, variance = _posterior(
                effects @ effects.T, fixed, count
            )
            hold = (1 - linear.sum() - bend) * self.rows
            pull[: len(pasts) + 2] = [*[hold.sum()] * len(pasts), 2 * hold @ last / spread, 3 * hold @ last**2 / spread]
            pull *= variance * (freedom - fixed) / max(hold @ hold, 1e-300)
            level, scatter = coefficients @ columns, variance * count / max(hold @ hold, 1e-300)
            pushes = innovations * hold
            steps.append(Weighed(deviance, coefficients, covariance, level, freedom, strength, pushes, scatter))
            if len(steps) > 1 and abs(steps[-2].deviance - deviance) < SETTLED:
                return steps[-1]
        # A step's deviance is foreseen from the level before it, so one that swings to and fro is flattered.
        return max(steps[-2:], key=lambda each: each.deviance)


def _posterior(products: Floats, fixed: int, count: float) -> tuple[float, Floats, Floats, float, float, float]:
    """From the products of the columns and, last, the target. The waves' variance is the likeliest."""
    own = slice(fixed)
    left = (
        products[fixed:, fixed:] - products[fixed:, own] @ np.linalg.lstsq(products[own, own], products[own, fixed:])[0]
    )
    sizes, axes = np.linalg.eigh(left[:-1, :-1])
    sizes, pulls = np.maximum(sizes, 0), (axes.T @ left[:-1, -1]) ** 2
    ratios = STRENGTHS[:, None] / max(sizes.max(initial=0), 1e-300)
    squares = np.maximum(left[-1, -1] - (pulls * ratios / (1 + ratios * sizes)).sum(axis=1), 1e-300)
    deviances = count * np.log(squares) + np.log1p(ratios * sizes).sum(axis=1)
    k = int(deviances.argmin())
    precision, variance = products[:-1, :-1].copy(), squares[k] / count
    precision[fixed:, fixed:] += np.eye(len(sizes)) / ratios[k]
    scales = 1 / np.sqrt(np.maximum(np.diag(precision), 1e-300))
    inverse = (
        scales[:, None] * np.linalg.inv(precision * np.outer(scales, scales) + 1e-12 * np.eye(len(scales))) * scales
    )
    freedom = fixed + float(np.sum(1 - 1 / (1 + ratios[k] * sizes)))
    return deviances[k], inverse @ products[:-1, -1], inverse * variance, freedom, ratios[k, 0] * variance, variance
