"""The mean of several tracks at each time. A level that they share shows in it as in a single track."""

from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats, binned, or_zero
from coarsefit.data.series import Series

BORNE_OUT = 0.5  # of a level's own movement within tracks, by which taking it out must lessen theirs


@dataclass(frozen=True)
class Ensemble:
    """Of one column."""

    series: Series
    column: int
    times: Floats  # of every sample
    mean: Series

    @staticmethod
    def of(series: Series, column: int, longest: float) -> "Ensemble | None":
        """None if the tracks span more steps than that."""
        times, row, step = series.times(), series.values[column], series.mean_step
        seen, began = ~np.isnan(row) if series.has_holes else slice(None), times[series.offsets[:-1]].min()
        cells = np.rint((times[seen] - began) / (series.dt if series.steps is None else min(series.dt, step)))
        if not 1 < cells.max() < longest:
            return None
        _, middles, means = binned(cells.astype(np.int64), times[seen] - began, row[seen])
        names, units = series.names[column:][:1], series.units[column:][:1]
        mean = Series.build(means, times=began + middles, names=names, units=units, time_unit=series.time_unit)
        return Ensemble(series, column, times, mean)

    def without(self, level: Floats) -> Floats | None:
        """The column less a level of the mean. None if the tracks lack it, as where one joins far from the rest."""
        row, shared = self.series.values[self.column], np.interp(self.times, self.mean.times(), level)
        before, after, own = map(self._movement, (row, row - shared, shared + 0 * row))
        return row - shared if before - after > BORNE_OUT * own > 0 else None

    def _movement(self, row: Floats) -> float:
        """The sum of squares about each track's own mean."""
        firsts = self.series.offsets[:-1]
        means = np.add.reduceat(or_zero(row), firsts) / np.add.reduceat(np.isfinite(row) * 1, firsts)
        return float(np.nansum((row - np.repeat(means, np.diff(self.series.offsets))) ** 2))
