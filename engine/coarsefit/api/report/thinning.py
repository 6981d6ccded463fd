"""Which samples of a record are drawn."""

import numpy as np

from coarsefit.core.arrays import Floats, Integers, ranges, read_only, spread_indices
from coarsefit.core.kernels import kernel

_SAMPLES = 8000
_TRACKS = (100, 1000)  # as many as the samples allow, within these
_END_SHARE = 32  # the last samples, from which a forecast goes on, are one in so many of those drawn
_STATES = 4  # whose extremes are kept


def drawn_rows(values: Floats, offsets: Integers) -> Integers:
    """Each state's lowest and highest sample in each short stretch, so that no spike is lost, and each track's ends."""
    count, values = len(offsets) - 1, values[:_STATES]
    tracks = spread_indices(count, int(np.clip(_SAMPLES * count // offsets[-1], *_TRACKS)))
    starts, lengths = offsets[tracks], np.diff(offsets)[tracks]
    if lengths.sum() <= 2 * _SAMPLES:  # thinning a little would cost more than it saves
        return ranges(starts, lengths)[0]
    size, ends = -(-2 * len(values) * int(lengths.sum()) // _SAMPLES), starts + lengths
    counts, last = -(-lengths // size), 1 + lengths * _SAMPLES // lengths.sum() // _END_SHARE
    firsts = ranges(starts, counts, size)[0]
    places = np.empty((len(values), 2, len(firsts)), np.int64)
    for row, own in zip(values, places, strict=True):
        _extremes(read_only(row), firsts, np.minimum(firsts + size, np.repeat(ends, counts)), own)
    rows = np.sort(np.concatenate([starts, places.ravel(), ranges(ends - last, last)[0]]))
    return np.asarray(rows[np.diff(rows, prepend=-1) > 0])


@kernel
def _extremes(row: Floats, firsts: Integers, ends: Integers, places: Integers) -> None:
    for k in range(len(firsts)):
        stretch, low, high, lowest, highest = row[firsts[k] : ends[k]], np.inf, -np.inf, 0, 0
        for i in range(len(stretch)):
            lowest, low = (i, stretch[i]) if stretch[i] < low else (lowest, low)
            highest, high = (i, stretch[i]) if stretch[i] > high else (highest, high)
        places[0, k], places[1, k] = firsts[k] + lowest, firsts[k] + highest
