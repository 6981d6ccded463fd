"""The steps of many tracks on one clock, and the test of whether tracks that are seen together move together."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats, Integers, ranges
from coarsefit.data.series import Series

OFF_THE_CLOCK = 0.05  # of a step
EMPTIEST = 16  # frames for each sample, beyond which hardly any two tracks meet
POOLED_STEPS = 2  # of the common variance, that each track's own is drawn towards
MEMORY = 16  # blocks, over which the tracks' own steps may be correlated


@dataclass(frozen=True)
class SharedSteps:
    """Those that skip no frame, track by track."""

    moves: Floats  # (columns, steps)
    tracks: Integers
    frames: Integers  # that each starts at
    samples: Integers  # that each ends at

    @staticmethod
    def of(series: Series, samples: Integers, frames: Integers) -> "SharedSteps":
        """Between neighbours among these samples."""
        tracks = np.searchsorted(series.offsets, samples, side="right") - 1
        before = np.flatnonzero((np.diff(frames) == 1) & (np.diff(tracks) == 0))
        ends = samples[before + 1]
        moves = series.values.take(ends, axis=1) - series.values.take(ends - 1, axis=1)
        return SharedSteps(moves, tracks[before], frames[before], ends)

    def less(self, velocity: Floats) -> "SharedSteps":
        return replace(self, moves=self.moves - velocity[:, None])

    def weights(self, moves: Floats) -> Floats:
        """Of each step: the inverse of its track's variance, so that still particles count for most."""
        squares = np.mean(moves**2 / np.maximum(np.mean(moves**2, axis=1, keepdims=True), 1e-300), axis=0)
        sums, counts = np.bincount(self.tracks, squares), np.bincount(self.tracks)
        typical = np.exp(np.average(np.log(sums / np.maximum(counts, 1) + 1e-3), weights=counts))
        return np.asarray(((counts + POOLED_STEPS) / (sums + POOLED_STEPS * typical))[self.tracks])

    def pieces(self, width: int) -> Integers:
        """The first step of each track in each block of so many frames."""
        return np.flatnonzero(np.diff(self.frames // width, prepend=-1) | np.diff(self.tracks, prepend=-1))

    def pooled(self, width: int) -> "SharedSteps":
        """Each block of so many frames becomes one."""
        firsts = self.pieces(width)
        moves = np.add.reduceat(self.moves, firsts, axis=1)
        return SharedSteps(moves, self.tracks[firsts], self.frames[firsts] // width, self.samples[firsts])

    def independence(self) -> float:
        """The p-value of different tracks' moves in a frame being unrelated, were each one's sign a coin toss."""
        blocks, tracks, p_values = self.frames, self.tracks, []
        for moves in self.moves:
            moves = moves / max(np.abs(moves).max(), 1e-300)
            first, second, fourth = (np.bincount(blocks, power) for power in (moves, moves**2, np.square(moves**2)))
            variances = 2 * np.maximum(second**2 - fourth, 0)
            if not variances.sum() > 0:
                return 1.0
            kin = [moves[k:] * (tracks[k:] == tracks[:-k]) @ moves[:-k] for k in range(1, min(MEMORY, len(moves)))]
            inflation = 1 + 2 * np.sum(np.square(kin)) / second.sum() ** 2
            freedom = max(np.sum(variances) ** 3 / np.sum(variances**1.5) ** 2 / inflation, 1)
            score = np.sum(first**2 - second) / np.sqrt(variances.sum() * inflation)
            p_values.append(chdtrc(freedom, max(freedom + score * np.sqrt(2 * freedom), 0)))
        return float(min(p_values) * len(p_values))


def frames_of(series: Series, samples: Integers) -> Integers | None:
    """Each one's frame, if all tracks keep one clock."""
    assert series.origins is not None
    tracks = np.searchsorted(series.offsets, samples, side="right") - 1
    firsts, began = series.offsets[tracks], series.origins.times
    since = samples - firsts if series.steps is None else (series.elapsed[samples] - series.elapsed[firsts]) / series.dt
    frames = (began[tracks] - began.min()) / series.dt + since
    if np.abs(frames - np.round(frames)).max() > OFF_THE_CLOCK or frames.max() > EMPTIEST * series.samples:
        return None
    return np.asarray(np.round(frames), np.int64)


def earliest_samples(series: Series, most: int) -> Integers:
    """About so many, from the beginnings of the tracks that begin first."""
    assert series.origins is not None
    order = np.argsort(series.origins.times, kind="stable")
    counts = np.minimum(np.diff(series.offsets), max(most // series.tracks, most // 64))[order]
    taken = np.cumsum(counts) <= most
    chosen = np.argsort(order[taken])
    return ranges(series.offsets[order[taken]][chosen], counts[taken][chosen])[0]
