"""A pass of the filter as a regression, whose solution is a step of Fisher's scoring."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.filters.frame import Lanes
from coarsefit.filters.interface import Filter, Filtered

CHUNK_NANOSECONDS = 5e7
KEPT_CELLS = 1 << 21  # of a pass whose residuals are kept, lest it be made again
CHUNK_CELLS, CHUNK_LANES = 1 << 14, 16  # with more lanes, a chunk has fewer cells


@dataclass(frozen=True)
class Residuals:
    """Of a stretch of samples: standardised innovations, then their squares less one. Leading axes are kept."""

    first: int
    values: Floats  # (..., 2, columns, samples), each of unit variance under a Gaussian model
    design: Floats  # (..., directions, 2, columns, samples)
    deviance: Floats
    exact_scores: Floats | None  # (..., directions, samples), where the density is not Gaussian

    def of_row(self, row: int, lengths: Floats) -> "Residuals":
        """Along directions that are so many times as long."""
        exact = None if self.exact_scores is None else self.exact_scores[row] * lengths[:, None]
        design = self.design[row] * lengths[:, None, None, None]
        return Residuals(self.first, self.values[row], design, np.asarray(self.deviance[row]), exact)

    @property
    def scores(self) -> Floats:
        """Of each sample."""
        if self.exact_scores is not None:
            return self.exact_scores
        return np.asarray(np.einsum("...pkin,...kin->...pn", self.design, self.values))

    @property
    def normal_equations(self) -> tuple[Floats, Floats]:
        """The information and the score. Without a formula for the first, the scores' own scatter stands for it."""
        if self.exact_scores is not None:
            return self.exact_scores @ self.exact_scores.mT, self.exact_scores.sum(axis=-1)
        values = self.values.reshape(*self.deviance.shape, -1)
        design = self.design.reshape(*self.design.shape[:-3], values.shape[-1])
        return design @ design.mT, np.matvec(design, values)


def regressions(filter_: Filter, lanes: Lanes, differences: Floats, control: Control) -> Iterator[Residuals]:
    """`differences` is (..., directions). Each row has a lane, and then one moved along each direction."""
    frame, fill, lead = filter_.frame, filter_.start(lanes), (*differences.shape[:-1], differences.shape[-1] + 1)
    cells = CHUNK_CELLS / frame.series.columns * min(1, CHUNK_LANES / lanes.count)
    length = max(256, int(min(cells, CHUNK_NANOSECONDS / (filter_.cost * lanes.count))))
    for first in range(0, frame.series.samples, length):
        control.check()
        fill(out := Filtered.blank(frame, lanes.count, first, min(length, frame.series.samples - first)))
        counted = frame.counted[:, first : first + length]
        innovations, variances = (each.reshape(*lead, *counted.shape) for each in (out.innovations, out.variances))
        innovation, variance = innovations[..., :1, :, :], variances[..., :1, :, :]
        deviation = np.sqrt(variance)
        scores = (innovation / deviation)[..., 0, :, :]
        values = np.stack([scores, (scores**2 - counted) / np.sqrt(2)], axis=-3)
        design = np.empty((*differences.shape, 2, *counted.shape))
        np.divide(innovation - innovations[..., 1:, :, :], deviation, out=design[..., 0, :, :])
        np.divide(variances[..., 1:, :, :] - variance, np.sqrt(2) * variance, out=design[..., 1, :, :])
        design /= differences[..., None, None, None]
        if frame.is_gaussian:
            deviance = (scores**2 + np.log(variance[..., 0, :, :]) * counted).sum(axis=(-2, -1))
            yield Residuals(first, values, design, np.asarray(deviance), None)
        else:
            each = out.deviances.reshape(*lead, -1)
            exact = (each[..., :1, :] - each[..., 1:, :]) / (2 * differences[..., None])
            yield Residuals(first, values, design, np.asarray(each[..., 0, :].sum(axis=-1)), exact)
