"""Where a part or a suggested window lies in the user's own table."""

import numpy as np

from coarsefit.core.verdict import Verdict
from coarsefit.data.clock import Clock
from coarsefit.data.preparation.prepare import Prepared
from coarsefit.data.series import Series
from coarsefit.selection.parts.records import Part


def placed(part: Part, prepared: Prepared, series: Series, clock: Clock) -> Part:
    """With the table's rows, and its own moments in place of the series' times."""
    if not part.times:
        return part
    if series.tracks > 1 and not part.tracks:  # it is in all of them
        return part.model_copy(update={"times": clock.moments(np.array(part.times, np.float64))})
    samples, times, every = prepared.samples, np.array(part.times, np.float64), series.times()
    numbers = (
        np.arange(series.tracks) if not series.origins or series.origins.numbers is None else series.origins.numbers
    )
    own_tracks, rows = dict(zip(numbers.tolist(), range(series.tracks), strict=True)), []
    seen = np.flatnonzero(~samples.empty)
    for time, number in zip(times, part.tracks or [numbers[0] + 1] * len(times), strict=True):
        first, end = series.offsets[own_tracks[number - 1] :][:2]
        place = min(np.searchsorted(every[first:end], time - 1e-3 * series.dt), end - first - 1)
        sample = seen[np.searchsorted(seen, samples.offsets[number - 1]) + place]
        rows.append(1 + int(sample if samples.rows is None else samples.rows[sample]))
    return part.model_copy(update={"times": clock.moments(times), "rows": rows})


def with_moments(verdict: Verdict, clock: Clock) -> Verdict:
    reasons = [
        each.model_copy(update={"try_": {"window": sorted(clock.moments(np.array(each.try_["window"])))}})
        if each.try_ and "window" in each.try_
        else each
        for each in verdict.reasons
    ]
    return verdict.model_copy(update={"reasons": reasons})
