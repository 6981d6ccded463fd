"""What a fitted model's parts add to a forecast: its slow levels, and the volatility of the moment."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import gammaincinv

from coarsefit.core.arrays import Floats
from coarsefit.data.leaps import find_leaps
from coarsefit.data.series import Series
from coarsefit.filters.moving_scale import factors, standard_innovations
from coarsefit.filters.posterior import Posterior
from coarsefit.models.fitted_parts import ColumnParts, MovingScale, Trend
from coarsefit.simulation.levels import level_at
from coarsefit.simulation.substeps import GOLDEN


@dataclass(frozen=True)
class Levels:
    """Of one track. Time runs from its last sample."""

    parts: list[ColumnParts]
    now: float  # since the model's origin
    moves: Floats  # of each column's level, since the fitted record ended

    def at(self, times: Floats) -> Floats:
        """(times, columns)"""
        return np.array([level_at(each, self.now + times) for each in self.parts]).T + self.moves

    def variances(self, horizons: Floats) -> Floats:
        """(horizons, columns). An error in today's level is at first made up for by the state."""
        found = np.zeros((len(self.parts), len(horizons)))
        for row, each in zip(found, self.parts, strict=True):
            row += sum(cycle.error**2 for cycle in each.cycles)
            if each.trend and each.trend.memory:
                growth = np.expm1(-horizons / each.trend.settling) ** 2 + horizons / each.trend.memory
                row += each.trend.error**2 * growth
        return found.T


def without_parts(series: Series, parts: list[ColumnParts], origin: float) -> tuple[Series, list[Levels]]:
    """The states' own record, and each track's levels. `origin` is the model's, in the series' time."""
    if any(each.has_spikes for each in parts):
        # The last sample may as well be the start of a jump, but a spike is what this record is known to have.
        spikes = [
            leaps.spikes for leaps, each in zip(find_leaps(series), parts, strict=True) if leaps and each.has_spikes
        ]
        hidden = np.unique(np.concatenate([np.empty(0, np.int64), *spikes]))
        if len(hidden):
            values = series.values.copy()
            values[:, hidden] = np.nan
            series = replace(series, values=values, has_holes=True)
    times, tracks = series.times() - origin, []
    values = series.values - np.array([level_at(each, times) for each in parts])
    for own in map(slice, series.offsets[:-1], series.offsets[1:]):
        moves = np.array([_move(each.trend, times[own], row[own]) for each, row in zip(parts, values, strict=True)])
        values[:, own] -= moves[:, None]
        tracks.append(Levels(parts, float(times[own][-1]), moves))
    return replace(series, values=values), tracks


def _move(trend: Trend | None, times: Floats, values: Floats) -> float:
    """The steady Kalman filter of a random walk, which is a mean with exponential weights."""
    if trend is None or trend.memory is None:
        return 0.0
    later = (times > trend.times[-1]) & ~np.isnan(values)
    if not later.any():
        return 0.0
    # A record that begins after the fitted one ended stands for the time between as well.
    kept = np.exp((np.append(trend.times[-1], times[later]) - times[-1]) / trend.memory)
    weights = np.diff(kept)
    weights[0] = min(weights[0], weights[1:2].sum() or weights[0])
    return float(weights @ (values[later] - trend.centre) / weights.sum() * (1 - kept[0]))


@dataclass(frozen=True)
class Agitation:
    """The factor on each column's variances from now on."""

    scales: list[MovingScale | None]
    present: Floats
    step: float

    @staticmethod
    def after(posterior: Posterior, scales: list[MovingScale | None]) -> "Agitation":
        squares = standard_innovations(posterior)[0] ** 2
        present = [factors(s, row[~np.isnan(row)])[-1] if s else 1.0 for s, row in zip(scales, squares, strict=True)]
        return Agitation(scales, np.array(present), posterior.series.mean_step)

    def over(self, began: float, end: float, draws: int) -> Floats:
        """(columns, draws): the mean factor over a span, times the chance that makes Student's law of a Gaussian."""
        found, middles = np.ones((len(self.scales), draws)), np.linspace(began, end, 17)[1::2] / self.step
        # Stratified, and out of step with the draws of the parameters.
        chances = (np.argsort(np.argsort(np.arange(draws) * GOLDEN % 1)) + 0.5) / draws
        for row, scale, present in zip(found, self.scales, self.present, strict=True):
            if scale:
                mean = scale.usual + (present - scale.usual) * np.mean(
                    scale.persistence ** np.maximum(middles - 0.5, 0)
                )
                # The steps' own tails average out, while the factor becomes less sure.
                steps = max(end / self.step, 1)
                unsure = scale.response**2 * min(steps - 1, 1 / max(1 - scale.persistence, 1e-9)) / 2
                shape = 1 / min(2 / scale.freedom / np.sqrt(steps) + 2 * unsure, max(2 / scale.freedom, 0.3))
                row *= mean * (shape - 1) / _gamma_quantiles(shape, chances)
        return found


def _gamma_quantiles(shape: float, chances: Floats) -> Floats:
    grid = (np.arange(256) + 0.5) / 256
    return np.interp(chances, grid, gammaincinv(shape, grid))
