"""The diffusivity at a place: each step that starts there, times the displacement that follows it, wherever that goes.

This is Davis's single-particle diffusivity. The displacement is averaged over spans from one lag to two, so that the
result is half the growth rate of the displacements' covariance between them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, product

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask, or_zero
from coarsefit.core.control import Control
from coarsefit.fields.ocean.spectrum import Runs, Sharing
from coarsefit.fields.ocean.visits import Visits

NOWHERE = -1
BATCHES = 32
MOST_LEVERAGE = 0.5  # the share of the growth that fitted means may have absorbed


@dataclass(frozen=True)
class Steps:
    """The runs' steps end to end, less the tides."""

    step: float
    eddies: Floats  # (2, steps)
    means: Floats  # what the mean flow adds to each
    ahead: Integers  # the steps from each to the end of its run
    places: Floats  # where each starts, as a place between the series' fixes
    tracks: Integers
    spans: Floats | None = None  # the duration that each mean was taken over, where each track has its own
    doubts: Sequence[Floats] = ()  # draws of a fitted flow's error, for eddies of unit diffusivity
    runs: Runs | None = None  # that they were taken from
    sharing: Sharing = Sharing()

    @staticmethod
    def of(runs: Runs, own_means: bool) -> "Steps":
        parts = []
        for (tracks, eddies, spans), (_, steps), firsts in zip(
            runs.eddies(own_means), runs.groups, runs.firsts, strict=True
        ):
            along = np.arange(length := eddies.shape[-1])
            places = runs.clock.places[firsts[:, None] + along]
            rows = np.broadcast_arrays(
                *eddies, *(steps[:2] - eddies), length - along, places, tracks[:, None], spans[:, None]
            )
            parts.append(np.reshape(rows, (len(rows), -1)))
        table = np.hstack(parts)
        ahead, tracks = table[[4, 6]].astype(np.int64)
        return Steps(
            runs.clock.step, table[:2], table[2:4], ahead, table[5], tracks, table[7] if own_means else None, (), runs
        )


@dataclass(frozen=True)
class Growth:
    """At one lag, by cell."""

    lag: int  # in steps
    sums: Floats  # (cells, batches, 3): of the shares in K_xx, K_xy and K_yy
    counts: Floats  # (cells, batches): of the steps
    left: Floats  # (cells,): the share of the growth that fitted means have not absorbed
    shared: float  # the factor on errors, for drifters that share their eddies

    @cached_property
    def steps(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def tensor(self) -> Floats:
        return np.asarray(self.sums.sum(axis=1) / (self.steps * self.left)[:, None])

    @cached_property
    def least_error(self) -> Floats:
        """The relative error that Gaussian eddies would give."""
        error = self.shared * np.sqrt(16 * self.lag / (3 * self.steps * self.left))
        return np.where(self.left > 1 - MOST_LEVERAGE, error, np.inf)

    @cached_property
    def influence(self) -> Floats:
        """(cells, batches, 3). An error from scatter may be low by chance, and is raised to the least one."""
        shares = self.sums / self.left[:, None, None] - self.counts[..., None] * self.tensor[:, None]
        return at_least(shares / self.steps[:, None, None], gaussian_errors(self.tensor, self.least_error))

    @cached_property
    def pooled(self) -> "Growth":
        """All cells as one."""
        left = np.array([self.steps @ self.left / self.steps.sum()])
        # Each batch must hold all the cells' means in their right shares, or their differences would pass for error.
        means = or_zero(self.sums.sum(axis=1) / self.steps[:, None])
        scatter = (self.sums - self.counts[..., None] * means[:, None]).sum(axis=0)
        counts = self.counts.sum(axis=0)
        sums = scatter + counts[:, None] * self.sums.sum(axis=(0, 1)) / counts.sum()
        return Growth(self.lag, sums[None], counts[None], left, self.shared)


def gaussian_errors(tensors: Floats, relative: Floats | float) -> Floats:
    """Of (cells, 3) tensors, from the relative error of their diagonals."""
    xx, xy, yy = tensors.T
    return np.transpose(relative * np.abs([xx, np.sqrt((np.abs(xx * yy) + xy**2) / 2), yy]))


def at_least(influence: Floats, errors: Floats) -> Floats:
    """(cells, batches, estimates), scaled up where it gives less than `errors`."""
    return influence * np.maximum(or_zero(errors / np.linalg.norm(influence, axis=1)), 1)[:, None]


@dataclass(frozen=True)
class Starts:
    """Steps, by the cell that each starts in."""

    steps: Steps
    cells: Integers  # or NOWHERE
    count: int
    control: Control
    _growths: dict[int, Growth] = field(default_factory=dict, init=False)

    @cached_property
    def _by_cell(self) -> tuple[Integers, Integers]:
        """The steps in order of their cells, and each one's batch: one of equal stretches of its cell's record."""
        order = np.flatnonzero(self.cells != NOWHERE)
        order = order[np.argsort(self.cells[order], kind="stable")]
        cells = self.cells[order]
        ranks = np.arange(len(order)) - np.searchsorted(cells, cells)
        return order, np.asarray(cells * BATCHES + ranks * BATCHES // np.bincount(cells)[cells], np.int64)

    @cached_property
    def _visits(self) -> tuple[Integers, Integers]:
        """The visit of each of those steps, and the cell of each visit."""
        order = self._by_cell[0]
        pairs, numbers = np.unique(self.cells[order] + self.count * self.steps.tracks[order], return_inverse=True)
        return numbers, pairs % self.count

    def _usable(self, span: int) -> tuple[Integers, Integers, Mask]:
        """The steps whose runs go on for this long, their batches, and which they are in the order of the cells."""
        order, batches = self._by_cell
        lasting: Mask = self.steps.ahead[order] >= span
        return order[lasting], batches[lasting], lasting

    def _batched(self, batches: Integers, rows: Sequence[Floats | None]) -> Floats:
        sums = np.array([np.bincount(batches, row, self.count * BATCHES) for row in rows], np.float64)
        return sums.T.reshape(self.count, BATCHES, len(rows))

    def growth(self, lag: int) -> Growth:
        if lag not in self._growths:
            self.control.check()
            self._growths[lag] = self._growth(lag)
        return self._growths[lag]

    def _growth(self, lag: int) -> Growth:
        steps, (starts, batches, lasting) = self.steps, self._usable(2 * lag)
        numbers, homes = self._visits
        visits = Visits.of(starts, numbers[lasting], homes, self.count)
        # A fitted mean takes some of the growth with it. Where it is common to the tracks, their product restores that.
        absorbed = np.zeros(self.count)
        if steps.spans is not None:
            absorbed = visits.means(3 * lag * steps.step / steps.spans[starts])
        elif not steps.doubts:
            absorbed = 3 * lag / len(self.cells) * (1 - visits.removed)
        if steps.runs:
            sizes = [moves[0].size for _, moves in steps.runs.groups]
            absorbed = absorbed + visits.means(np.repeat(steps.runs.taken_by_tides(lag), sizes)[starts])
        for row in chain(*steps.doubts):
            absorbed += visits.covariance(visits.followed(row, lag)) / (2 * len(steps.doubts) * steps.step)
        (u, x, _), (v, y, _) = (visits.followed(row, lag) for row in steps.eddies)
        xx, xy, yx, yy = (visits.covariance_shares(*pair) for pair in product((u, v), (x, y)))
        sums = self._batched(batches, [None, xx, (xy + yx) / 2, yy])
        return Growth(lag, sums[..., 1:] / steps.step, sums[..., 0], 1 - absorbed, steps.sharing.tensor)

    def flow(self, lag: int) -> tuple[Floats, Floats]:
        """Each batch's sum of velocities, (cells, batches, 2), and its count.

        More drifters come from where they are dense, so the eddies at a place have a mean that is no current. The
        eddies are therefore taken half a lag to one lag later, when that has been forgotten.
        """
        starts, batches, _ = self._usable(lag)
        path = np.pad(np.cumsum(self.steps.eddies, axis=1), ((0, 0), (1, 0)))
        later = (path[:, starts + lag] - path[:, starts + lag // 2]) / (lag - lag // 2)
        sums = self._batched(batches, [None, *(self.steps.means[:, starts] + later) / self.steps.step])
        return sums[..., 1:], sums[..., 0]
