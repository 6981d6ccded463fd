"""Drifters that travel together share their eddies, and so count for fewer than they are."""

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, binned, or_zero
from coarsefit.data.series import Series
from coarsefit.fields.ocean.davis import Steps
from coarsefit.fields.ocean.region import on_one_sheet
from coarsefit.fields.ocean.spectrum import Sharing

NEIGHBOURS = 16
MOST_DISPLACEMENTS = 4000
CLEAR = 4.0  # standard errors of the correlation at one distance


def sharing_of(series: Series, steps: Steps, lag: float) -> Sharing:
    """From the correlation, by their distance, of neighbours' displacements over this lag.

    Each neighbour adds that correlation to the variance of a mean, and its square to that of a mean square.
    """
    spans, places, moves = np.split(_displacements(series, steps, lag), [1, 3])
    points = np.vstack([2 * spans, places / (2 * np.ptp(places) or 1)]).T  # only those of one span lie within 1
    nearest = scipy.spatial.KDTree(points).query(points, NEIGHBOURS + 1, distance_upper_bound=1)
    distances, others = np.asarray(nearest[0]), np.asarray(nearest[1])
    own, rank = np.nonzero(np.isfinite(distances) & (others != np.arange(len(points))[:, None]))
    if not len(own):
        return Sharing()
    moves = or_zero(moves / moves.std(axis=1, keepdims=True))
    first, second = moves[:, own], moves[:, others[own, rank]]
    octaves = -np.log2(np.maximum(distances[own, rank], 1e-6)).astype(np.int64)
    counts, products, squares = binned(octaves, (first * second).sum(axis=0), (first**2 + second**2).sum(axis=0) / 2)
    correlations = or_zero(products / squares)
    correlations *= correlations * np.sqrt(counts) > CLEAR
    return Sharing(*(float(np.sqrt(1 + counts @ correlations**power / len(points))) for power in (1, 2)))


def _displacements(series: Series, steps: Steps, lag: float) -> Floats:
    """Rows of the span of time, the place, and the eddies' displacement east and north, for each track in each span."""
    fixes, lag = steps.places.astype(np.int64), max(lag, steps.step)
    times = series.times()[fixes]
    spans = ((times - times.min()) // lag).astype(np.int64)
    kept = spans % int(np.ceil(len(spans) * steps.step / lag / MOST_DISPLACEMENTS)) == 0
    groups = np.unique(spans[kept] * series.tracks + steps.tracks[kept], return_inverse=True)[1]
    table = binned(groups, spans[kept] + 0.0, *on_one_sheet(series)[:, fixes[kept]], *steps.eddies[:, kept])
    table[4:] *= table[0]
    return table[1:]
