"""The mean of several tracks at each time. A level that they share shows in it as in a single track."""

from dataclasses import dataclass

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, binned
from coarsefit.data.series import Series

REACH, BINS = 32, 32  # widths on each side of a histogram, and bins in each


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
        """The column less a level of the mean, if that draws the values together.

        A level that every track has blurs their density. If instead the mean moves because some tracks hop to another
        well, or join far from the rest, it is taking the level out that blurs it.
        """
        row = self.series.values[self.column]
        rest = row - np.interp(self.times, self.mean.times(), level)
        width = float(np.nanstd(rest)) / 2
        return rest if width and _closeness(rest, width) > _closeness(row, width) else None


def _closeness(values: Floats, width: float) -> float:
    """The number of pairs that lie within about that width of each other, with a Gaussian's weights."""
    counts, _ = np.histogram(values, 2 * REACH * BINS, np.nanmean(values) + REACH * width * np.array([-1, 1]))
    return float(counts @ scipy.ndimage.gaussian_filter1d(counts.astype(np.float64), BINS))
