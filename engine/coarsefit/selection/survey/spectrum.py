"""A column's spectrum in narrow bands, from a bounded amount of work.

The cosine transform is used because its coefficients are independent for a random walk as well as for a stationary
process. Samples count as evenly spaced, which keeps a diffusion's increments uncorrelated however irregular they are.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers, binned, spread_indices, typical_size
from coarsefit.data.series import Series
from coarsefit.filters.first_state import ENSEMBLE

BANDS = 6  # in an octave
SHORTEST, LONGEST, MOST = 16, 4096, 1 << 15  # samples in a piece, and in all pieces at full resolution
LOWEST_HARMONIC = 8  # of a piece, below which the block means of whole tracks take over
UNBLURRED = np.pi / 8  # the frequency up to which block means have the samples' own spectrum
SURE = 10  # coefficients in a band
DROOP = 0.85
CLIFF = 0.25


@dataclass(frozen=True)
class Spectrum:
    frequencies: Floats  # in radians per sample
    powers: Floats  # white noise has its variance
    counts: Floats  # of coefficients

    @property
    def cutoff(self) -> float | None:
        """The frequency of a filter's edge. No equation of the first or second order falls faster than its -4th power,
        but for the flank of a resonance, which is narrow."""
        sure = self.counts >= SURE
        levels = (self.powers * self.frequencies**4)[sure]
        if len(levels) < BANDS + 2:
            return None
        doubt = np.exp(2 * np.sqrt(2 / self.counts[sure]))
        held = np.lib.stride_tricks.sliding_window_view(levels[:-1], BANDS + 1).min(axis=1)
        fallen = np.flatnonzero((levels * doubt**2)[BANDS + 1 :] < CLIFF * np.maximum.accumulate(held))
        return float(self.frequencies[sure][levels[: fallen[0] + BANDS + 1].argmax()]) if len(fallen) else None

    def droops_towards(self, frequency: float) -> bool:
        """Whether the steps' power, which for a diffusion is level or rises, has already fallen there."""
        steps, shares = self.powers * self.frequencies**2, self.frequencies / frequency
        early, late = (self.counts * (low < shares) * (shares < high) + 1e-9 for low, high in ((0.25, 0.5), (0.7, 1)))
        return bool(np.average(steps, weights=late) < DROOP * np.average(steps, weights=early))

    def below(self, frequency: float) -> "Spectrum":
        kept = self.frequencies < frequency
        return Spectrum(self.frequencies[kept], self.powers[kept], self.counts[kept])


def spectrum_of(series: Series, column: int) -> Spectrum | None:
    """None where the runs are too short to have one."""
    row, lengths = series.points[column], np.diff(series.starts)
    if not (lengths >= SHORTEST).any():
        return None
    firsts, sizes = _pieces(series.starts)
    fine = np.hstack(list(_coefficients(row, firsts, sizes)))
    usual, tracks = typical_size(sizes), np.diff(series.offsets)
    if tracks @ tracks / tracks.sum() > 2 * usual:
        lowest = LOWEST_HARMONIC * np.pi / usual
        block = max(int(UNBLURRED / lowest), 1)
        long = np.flatnonzero(tracks > usual)[: MOST // SHORTEST]
        means = [block_means(row[series.offsets[k] : series.offsets[k + 1]], block) for k in long]
        counts = np.array([len(each) for each in means])
        coarse = np.hstack(list(_coefficients(np.concatenate(means), np.cumsum(counts) - counts, counts)))
        coarse *= np.array([[1 / block], [block]])
        fine = np.hstack([coarse[:, coarse[0] < lowest], fine[:, fine[0] >= lowest]])
    bands = (BANDS * np.log2(np.pi / fine[0])).astype(np.int64)
    counts, frequencies, powers = binned(bands, *fine)[:, ::-1].copy()
    return Spectrum(frequencies, powers, counts) if (powers > 0).all() else None


def block_means(row: Floats, block: int) -> Floats:
    whole = row[: len(row) // block * block].reshape(-1, block)
    return np.asarray(whole @ np.full(block, 1 / block))


def _pieces(starts: Integers) -> tuple[Integers, Integers]:
    """Their first samples and their lengths: whole runs where there is room, and else stretches spread over them."""
    lengths = np.diff(starts)
    firsts, sizes = starts[:-1][lengths >= SHORTEST], lengths[lengths >= SHORTEST]
    if sizes.sum() <= MOST:
        return firsts, sizes
    parts = np.maximum(sizes // LONGEST, 1)
    within = np.arange(parts.sum()) - np.repeat(np.cumsum(parts) - parts, parts)
    firsts, sizes = np.repeat(firsts, parts) + within * LONGEST, np.repeat(np.minimum(sizes, LONGEST), parts)
    chosen = spread_indices(len(sizes), int(MOST / 2 / sizes.mean()))
    return firsts[chosen], sizes[chosen]


def _coefficients(row: Floats, firsts: Integers, sizes: Integers) -> Iterator[Floats]:
    """Rows of frequencies and of squared coefficients. Pieces are trimmed to lengths that transform quickly."""
    distinct, places = np.unique(sizes, return_inverse=True)
    sizes = np.array([scipy.fft.prev_fast_len(int(size), real=True) for size in distinct])[places]
    for size in np.unique(sizes).tolist():
        pieces = row[firsts[sizes == size, None] + np.arange(size)]
        if len(pieces) >= ENSEMBLE:  # its approach to equilibrium from a common start would look like inertia
            pieces = (pieces - pieces.mean(axis=0)) * np.sqrt(len(pieces) / (len(pieces) - 1))
        squares = scipy.fft.dct(pieces - pieces[:, :1], norm="ortho")[:, 1:] ** 2
        yield np.array([np.tile(np.arange(1, size) * (np.pi / size), len(pieces)), squares.ravel()])
