"""Covariances by cell of a step with the displacement that follows it, less the means that the cell's tracks share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import kernel, scratch


class Summed(NamedTuple):
    values: Floats  # of each step
    by_visit: Floats
    means: Floats  # by cell


class Followed(NamedTuple):
    """Along one axis."""

    moves: Summed
    onward: Summed  # the displacement that follows each move, averaged over spans from one lag to two
    mean_product: Floats  # of the two, by cell


@dataclass(frozen=True)
class Visits:
    """Some steps, by their cells and their tracks. A visit is a pair of a cell and a track."""

    starts: Integers  # the steps' places among all steps
    cells: Integers
    numbers: Integers  # of each step's visit
    homes: Integers  # the cell of each visit
    counts: Floats  # of each cell's steps, and at least one
    across: Floats  # its pairs of steps that belong to different tracks

    @staticmethod
    def of(starts: Integers, numbers: Integers, homes: Integers, count: int) -> "Visits":
        lengths = np.bincount(numbers, minlength=len(homes)).astype(np.float64)
        counts = np.bincount(homes, lengths, count)
        across = counts**2 - np.bincount(homes, lengths**2, count)
        return Visits(starts, homes[numbers], numbers, homes, np.maximum(counts, 1.0), np.asarray(across))

    @property
    def removed(self) -> Floats:
        """The share of its mean flow that a cell loses. Where one track has most steps, the others say too little."""
        return np.asarray(np.minimum(2 * self.across / self.counts**2, 1))

    def means(self, row: Floats) -> Floats:
        return np.asarray(np.bincount(self.cells, row, len(self.counts)) / self.counts)

    def followed(self, moves: Floats, lag: int) -> Followed:
        """`moves` are those of all steps."""
        values, by_visit = np.empty((2, len(self.starts))), np.zeros((3, len(self.homes)))
        areas = scratch(len(moves) + 1)
        _follow(np.ascontiguousarray(moves), int(lag), self.starts, self.numbers, areas, values, by_visit)
        means = [np.bincount(self.homes, row, len(self.counts)) / self.counts for row in by_visit]
        return Followed(Summed(values[0], by_visit[0], means[0]), Summed(values[1], by_visit[1], means[1]), means[2])

    def product_of_means(self, first: Summed, second: Summed) -> Floats:
        """By cell, as much of it as is `removed`. It is taken from different tracks, and so is unbiased."""
        own = np.bincount(self.homes, first.by_visit * second.by_visit, len(self.counts))
        across = first.means * second.means * self.counts**2 - own
        return np.asarray(self.removed * across / np.maximum(self.across, 1))

    def covariance(self, axis: Followed) -> Floats:
        return axis.mean_product - self.product_of_means(axis.moves, axis.onward)

    def covariance_shares(self, first: Summed, second: Summed) -> Floats:
        """Each step's, in its cell."""
        restored = first.means * second.means - self.product_of_means(first, second)
        centred = (first.values - first.means[self.cells]) * (second.values - second.means[self.cells])
        return np.asarray(centred + restored[self.cells])


@kernel
def _follow(
    moves: Floats, lag: int, starts: Integers, visits: Integers, areas: Floats, values: Floats, by_visit: Floats
) -> None:
    """`areas` gets the running sum of the path, whose differences are the path's means."""
    place = area = areas[0] = 0.0
    for k in range(len(moves)):
        place += moves[k]
        area += place
        areas[k + 1] = area
    for k in range(len(starts)):
        start, visit = starts[k], visits[k]
        middle = areas[start + 1] - areas[start] - moves[start] / 2
        move, onward = moves[start], (areas[start + 2 * lag] - areas[start + lag]) / lag - middle
        values[0, k], values[1, k] = move, onward
        by_visit[0, visit] += move
        by_visit[1, visit] += onward
        by_visit[2, visit] += move * onward
