"""What the analyses of tracks share: their clock and their batches."""

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.data.series import Series

FEWEST_BATCHES, MOST_BATCHES = 16, 96
BATCH_SAMPLES = 64
NOTHING = np.empty(0)  # what a kernel gets in place of an array that the series lacks


def clock(series: Series) -> Floats:
    """Each sample's time in steps of `dt`; empty where that is its index."""
    return NOTHING if series.steps is None else series.elapsed / series.dt


def longest_exposure(series: Series) -> float:
    """In steps of `dt`. A camera that skips frames still exposes for one frame at most."""
    return 1.0 if series.steps is None else float(series.steps.min() / series.dt)


def batch_edges(series: Series, whole_share: float = 0.1) -> Integers:
    """Tracks of up to `whole_share` of the record stay whole, so that their differences count in the errors."""
    starts = series.starts
    count = np.clip(max(series.samples // BATCH_SAMPLES, len(starts) - 1), FEWEST_BATCHES, MOST_BATCHES)
    even = np.arange(count + 1) * series.samples // count
    after = np.searchsorted(starts, even).clip(1)
    nearest = np.where(starts[after] - even < even - starts[after - 1], starts[after], starts[after - 1])
    whole = np.diff(starts)[after - 1] <= whole_share * series.samples
    return np.unique(np.where(whole, nearest, even))


def ratio_with_influence(tops: Floats, bottoms: Floats) -> tuple[Floats, Floats]:
    """The ratio of sums over the batches in the first axis, and each batch's share in its error."""
    total = bottoms.sum(axis=0)
    ratio = tops.sum(axis=0) / total
    leverage = np.minimum(bottoms / total, 0.9)
    return ratio, (tops - ratio * bottoms) / total / np.sqrt(1 - leverage)
