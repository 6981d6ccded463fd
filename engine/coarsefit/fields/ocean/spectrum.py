"""The drifters' velocities as sine waves, less the mean flow and the tides.

The sine transform of a run's steps gives nearly independent amplitudes, one for each frequency. Their
covariance tends to twice the diffusivity as the frequency falls to zero, whatever happens at higher ones.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.control import Control
from coarsefit.core.units import DAY
from coarsefit.data.series import Series

TIDES = 2 * np.pi / (3600 * np.array([12.4206012, 12.0, 12.6583475, 23.9344697, 25.8193387, 6.2103006]))  # M2 to M4
STEPS_PER_TIDE = 6  # that a run needs for each constituent that is fitted to it
EARTH_ROTATION = 7.2921e-5
LOWEST_LATITUDE = 5.0  # nearer the equator, inertial loops are as slow as eddies and count among them
LONGEST_BRIDGE = 2 * DAY  # a straight line across a gap keeps the displacement, which is what the tensor is made of
BRIDGED_STEPS = 4
MEMORIES_A_LAG = 3.5
MOST_LEVERAGE = 0.5  # an amplitude that went mostly into a fitted mean or tide is left out


@dataclass(frozen=True)
class SteadyGrid:
    """Steady times along each run of a series, as places between its fixes."""

    step: float
    places: Floats
    offsets: Integers

    @staticmethod
    def of(series: Series) -> "SteadyGrid":
        if series.steps is None:
            return SteadyGrid(series.dt, np.arange(series.samples, dtype=np.float64), series.offsets)
        cuts = series.starts
        if series.seconds:
            longest = max(LONGEST_BRIDGE / series.seconds, BRIDGED_STEPS * series.dt)
            cuts = np.union1d(series.offsets, np.flatnonzero(series.steps > longest))
        steps = series.steps.copy()
        steps[cuts[:-1]] = series.dt
        step, times = max(series.dt, float(steps.mean()) / 2), np.cumsum(steps)
        counts = ((times[cuts[1:] - 1] - times[cuts[:-1]]) / step + 1e-6).astype(np.int64) + 1
        offsets = np.append(0, np.cumsum(counts))
        ticks = np.repeat(times[cuts[:-1]] - step * offsets[:-1], counts) + step * np.arange(offsets[-1])
        return SteadyGrid(step, np.interp(ticks, times, np.arange(series.samples)), offsets)

    def steps_of(self, values: Floats) -> Iterator[tuple[Integers, Floats]]:
        """The runs of each length, and their steps as (states, runs, steps)."""
        lengths = np.diff(self.offsets)
        path = np.array([np.interp(self.places, np.arange(len(row)), row) for row in values])
        for length in np.unique(lengths[lengths > 1]):
            runs = np.flatnonzero(lengths == length)
            yield runs, np.diff(path[:, self.offsets[runs, None] + np.arange(length)])


@dataclass(frozen=True)
class Spectrum:
    """Amplitudes by rising frequency."""

    step: float
    frequencies: Floats  # radians in a unit of time
    amplitudes: Floats  # (2, frequencies)
    noise_gains: Floats  # the power that noise of variance one in the fixes puts into each
    tracks: Integers
    shared: float = 1.0  # the factor on errors, for drifters that share their eddies

    @cached_property
    def products(self) -> Floats:
        """What each frequency says of K_xx, K_xy and K_yy."""
        x, y = self.amplitudes
        return np.asarray(np.array([x * x, x * y, y * y]) / 2)

    @cached_property
    def power(self) -> Floats:
        return np.asarray((self.products[0] + self.products[2]) / 2)

    def below(self, frequency: float) -> int:
        return int(np.searchsorted(self.frequencies, frequency, side="right"))


class Sharing(NamedTuple):
    """The factors on the errors, where drifters share their eddies."""

    flow: float = 1.0
    tensor: float = 1.0


@dataclass(frozen=True)
class Runs:
    """The steps on a steady clock, grouped by the length of their run."""

    series: Series
    clock: SteadyGrid
    groups: list[tuple[Integers, Floats]]  # tracks, and (x, y and a trial noise; runs; steps) less the tides
    tide_leverages: list[Floats]
    firsts: list[Integers]  # where on the clock each run begins
    sharing: Sharing = Sharing()

    @staticmethod
    def of(series: Series, seed: int, control: Control) -> "Runs":
        clock, groups, leverages, firsts = SteadyGrid.of(series), [], [], []
        # Interpolation smooths noise, and the way to know by how much is to put some through it.
        trial = np.random.default_rng(seed).standard_normal(series.samples)
        for runs, steps in clock.steps_of(np.vstack([series.values, trial])):
            control.check()
            waves = _tidal_waves(steps.shape[-1], clock.step * (series.seconds or 0))
            tracks = np.searchsorted(series.offsets, clock.places[clock.offsets[runs]] + 0.5) - 1
            groups.append((tracks, steps - steps @ waves.T @ waves))
            leverages.append((_sines(waves) ** 2).sum(axis=0))
            firsts.append(clock.offsets[runs])
        return Runs(series, clock, groups, leverages, firsts)

    @cached_property
    def tracks(self) -> Integers:
        return np.concatenate([tracks for tracks, _ in self.groups])

    @cached_property
    def durations(self) -> Floats:
        return np.concatenate(
            [np.full(len(tracks), steps.shape[-1] * self.clock.step) for tracks, steps in self.groups]
        )

    @cached_property
    def displacements(self) -> Floats:
        """(2, runs)"""
        return np.hstack([steps[:2].sum(axis=-1) for _, steps in self.groups])

    @cached_property
    def flow(self) -> Floats:
        return np.asarray(self.displacements.sum(axis=1) / self.durations.sum())

    def eddies(self, own_means: bool) -> Iterator[tuple[Integers, Floats, Floats]]:
        """Each group's tracks, its steps less the mean flow, and the duration that each run's mean is taken over."""
        durations = np.bincount(self.tracks, self.durations)
        sums = np.array([np.bincount(self.tracks, row) for row in self.displacements])
        for tracks, steps in self.groups:
            spans = durations[tracks] if own_means else np.full(len(tracks), durations.sum())
            means = sums[:, tracks, None] / spans[:, None] if own_means else self.flow[:, None, None]
            yield tracks, steps[:2] - means * self.clock.step, spans.astype(np.float64)

    def taken_by_tides(self, lag: int) -> Floats:
        """For each group: the share of the growth from `lag` steps to twice as many that went into fitted tides.

        It matters where sparse fixes alias a tide to a slow wave. The eddies' memory is taken to suit the lag.
        """
        shares = []
        for leverages in self.tide_leverages:
            angles = np.pi * np.arange(1, len(leverages) + 1) / (len(leverages) + 1)
            response = (np.cos(lag * angles) - np.cos(2 * lag * angles)) / (2 * lag * np.sin(angles / 2) ** 2)
            shares.append(np.mean(leverages * response / (1 + (angles * lag / MEMORIES_A_LAG) ** 2)))
        return np.array(shares)

    def spectrum(self, own_means: bool) -> Spectrum:
        step, parts = self.clock.step, []
        for (tracks, eddies, spans), (_, steps), tides in zip(
            self.eddies(own_means), self.groups, self.tide_leverages, strict=True
        ):
            count = steps.shape[-1]
            angles = np.pi * np.arange(1, count + 1) / (count + 1)
            leverages = tides + _sines(np.ones(count)) ** 2 * step / spans[:, None]
            runs, kept = np.nonzero(leverages < MOST_LEVERAGE)
            waves = _sines(np.vstack([eddies, steps[2:]]))[:, runs, kept] / np.sqrt((1 - leverages[runs, kept]) * step)
            gains = (2 - 2 * np.cos(angles[kept])) / step if self.series.steps is None else waves[2] ** 2
            parts.append(np.vstack([angles[kept] / step, waves[:2], gains / 2, tracks[runs]]))
        table = np.hstack(parts)
        table = table[:, np.argsort(table[0], kind="stable")]
        return Spectrum(step, table[0], table[1:3], table[3], table[4].astype(np.int64), self.sharing.tensor)


def oscillations(series: Series) -> Floats:
    """The frequencies of the tides, and of inertial loops over the range of latitudes, where they are known."""
    if series.seconds is None:
        return np.empty(0)
    latitudes = [] if series.degrees is None else np.quantile(np.abs(series.degrees[1]), np.linspace(0.01, 0.99, 9))
    inertial = 2 * EARTH_ROTATION * np.sin(np.radians(np.maximum(latitudes, LOWEST_LATITUDE)))
    frequencies: Floats = np.append(TIDES, inertial) * series.seconds
    # To drifters in a surf zone or a tank, whose tracks last minutes, a tide is part of the mean flow.
    longest = np.diff(series.offsets).max() * series.mean_step
    return frequencies if frequencies.max() * longest > 1 else np.empty(0)


def _sines(steps: Floats) -> Floats:
    return np.asarray(scipy.fft.dst(steps, type=1, norm="ortho")) if steps.size else steps


def _tidal_waves(count: int, seconds: float) -> Floats:
    """Orthonormal rows, of mean zero, that span the tides in `count` steps of so many seconds.

    Sparse fixes alias a tide to a slow wave, which would pass for eddies. One that does not turn once in the run
    is left alone: it is as good as a mean flow of next to nothing.
    """
    turns = np.abs(np.angle(np.exp(1j * TIDES * seconds)))
    turns = turns[turns * count > 2 * np.pi][: count // STEPS_PER_TIDE]
    if not len(turns):
        return np.empty((0, count))
    phases = turns[:, None] * np.arange(count)
    waves = np.vstack([np.cos(phases), np.sin(phases)])
    waves -= waves.mean(axis=1, keepdims=True)
    sizes, axes = np.linalg.eigh(waves @ waves.T)
    distinct = sizes > 1e-4 * sizes[-1]
    return np.asarray((axes[:, distinct] / np.sqrt(sizes[distinct])).T @ waves)
