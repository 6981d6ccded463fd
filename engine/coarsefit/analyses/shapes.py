"""The shape of events: how abruptly they begin and end, and how they sag in between."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from coarsefit.analyses.records import Composite, Shape, ShapeMeasure
from coarsefit.analyses.spells import Switches
from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import student_multiple, with_nulls

OFFSETS = 41  # of a composite
FEWEST_EVENTS = 3


@dataclass(frozen=True)
class Traced:
    """A record or its simulations, with runs far enough apart in `times`."""

    values: Floats
    times: Floats
    switches: Switches

    def measures(self) -> dict[str, Floats]:
        """For each event."""
        found, sums = self.switches, np.append(0, np.cumsum(self.values - self.values[0]))
        rises, whole = found.rises, found.runs[1:] == found.runs[:-1]
        taken = self.times[found.arrivals] - self.times[found.departures]
        first, end = found.arrivals[:-1], found.departures[1:] + 1
        half = (end - first) // 2
        change = (sums[end] - sums[end - half] - sums[first + half] + sums[first]) / np.maximum(half, 1)
        return {
            "rise_time": taken[rises],
            "fall_time": taken[~rises],
            "asymmetry": ((taken[1:] - taken[:-1]) / (taken[1:] + taken[:-1]))[whole & rises[:-1]],
            "high_change": change[whole & rises[:-1] & (half > 0)],
            "low_change": change[whole & ~rises[:-1] & (half > 0)],
        }

    def composite(self, offsets: Floats, *, of_rises: bool) -> list[float | None]:
        found = self.switches
        own = found.rises == of_rises
        at, runs = self.times[found.crossings[own], None] + offsets, found.runs[own, None]
        after = np.searchsorted(self.times, at)
        inside = (after < len(self.times)) & (at >= self.times[0])
        for neighbour in (after - 1, after):
            inside &= found.sample_runs[np.clip(neighbour, 0, len(self.times) - 1)] == runs
        return with_nulls(np.sum(np.interp(at, self.times, self.values) * inside, axis=0) / inside.sum(axis=0))


def shape(seen: Traced, simulated: Traced | None, reach: float | None, level: float) -> Shape | None:
    """`reach` is how far before and after a jump the composites go."""
    if reach is None:
        return None
    ours, theirs = seen.measures(), simulated.measures() if simulated else {}
    offsets, nothing = np.linspace(-reach, reach, OFFSETS), [None] * OFFSETS
    composite = Composite(
        offsets=offsets.tolist(),
        rise=seen.composite(offsets, of_rises=True),
        fall=seen.composite(offsets, of_rises=False),
        model_rise=simulated.composite(offsets, of_rises=True) if simulated else nothing,
        model_fall=simulated.composite(offsets, of_rises=False) if simulated else nothing,
    )
    measures = {name: _compared(each, theirs.get(name, np.zeros(0)), level) for name, each in ours.items()}
    return Shape(**measures, composite=composite)


def _compared(seen: Floats, simulated: Floats, level: float) -> ShapeMeasure:
    count, interval, model_range, p = len(seen), None, None, None
    if count >= FEWEST_EVENTS:
        multiple = float(student_multiple(count - 1, level))
        half = multiple * seen.std(ddof=1) / np.sqrt(count)
        interval = (seen.mean() - half, seen.mean() + half)
        if len(simulated) >= FEWEST_EVENTS:
            # The model's own scatter, since that of a few skewed events is too small whenever their mean is.
            error = max(simulated.std(ddof=1) * np.sqrt(1 / count + 1 / len(simulated)), np.finfo(float).tiny)
            model_range = (simulated.mean() - multiple * error, simulated.mean() + multiple * error)
            p = float(2 * stdtr(count - 1, -abs(seen.mean() - simulated.mean()) / error))
    return ShapeMeasure(
        mean=seen.mean() if count else None,
        interval=interval,
        model_mean=simulated.mean() if len(simulated) else None,
        model_range=model_range,
        p=p,
    )
