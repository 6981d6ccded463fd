"""Clocks that change their unit in mid-file."""

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.data.samples import Samples

EPOCH_RANGE = (6e8, 4.2e9)  # seconds from 1970 to 1989, and to 2103
_NEIGHBOURS = 20  # steps on either side, which show what is usual there
_UNIT_RATIOS = np.array([24, 60, 1e3, 1440, 3600, 6e4, 86400, 1e6, 1e9])


def per_second(stamps: Floats) -> Floats | None:
    """How many of each stamp's units make a second, if all count s, ms, µs or ns since 1970."""
    counts: Floats = np.power(1000.0, np.searchsorted(EPOCH_RANGE[1] * 1000.0 ** np.arange(3), stamps))
    seconds = stamps / counts
    return None if ((seconds < EPOCH_RANGE[0]) | (seconds > EPOCH_RANGE[1])).any() else counts


def change_of_unit(samples: Samples) -> tuple[int, float] | None:
    """The first sample in a new unit and the ratio of the units, if the times and their steps leap by it together."""
    shortest, longest = samples.step_range
    if not np.isfinite(shortest) or 0 < longest < _UNIT_RATIOS[0] / 2 * shortest:
        return None
    steps, ticks = samples.steps, samples.times()
    leap = int(np.nanargmax(np.abs(steps)))
    sides = [side[side == side] for side in (steps[:leap][-_NEIGHBOURS:], steps[leap + 1 :][:_NEIGHBOURS])]
    if min(map(len, sides)) < 3:
        return None
    before, after = (float(np.median(side)) for side in sides)
    for ratio in (*_UNIT_RATIOS, *1 / _UNIT_RATIOS) if before else ():
        if 0.5 < after / before / ratio < 2 and 0 <= (ticks[leap + 1] / ratio - ticks[leap]) / before < 5:
            return leap + 1, max(ratio, 1 / ratio)
    return None
