"""A region chooses displacements by where they start. Cutting tracks at its edge would lose those that disperse."""

from dataclasses import replace

import numpy as np
from scipy.special import bdtrc

from coarsefit.core.arrays import Floats, Mask, ranges
from coarsefit.core.verdict import SIGNIFICANCE, Finding
from coarsefit.data.fields import Range
from coarsefit.data.geographic import map_centre
from coarsefit.data.lookup import find_column
from coarsefit.data.preparation.columns import Noise
from coarsefit.data.preparation.prepare import Prepared, prepare
from coarsefit.data.report import InputNotes
from coarsefit.data.series import Series
from coarsefit.data.stretches import track_of, with_only
from coarsefit.data.table import Table
from coarsefit.fields.ocean.spectrum import SteadyGrid

FOLLOWED_OUT = "Displacements that start within `keep` are followed out of it, through rows that it would drop."
VALID_DEGREES = (720.0, 90.0)  # beyond which a longitude or a latitude is a mark for a missing one
MARGIN = 2.0  # typical steps: a track that was cut at an edge ends within them
MOST_LOST = 0.002  # of the displacements. Those that an edge cuts short are the largest, and weigh tenfold


def with_region(table: Table, kept: Prepared, noise: Noise, notes: InputNotes) -> Series | None:
    """Whole tracks, with the ranges that `keep` puts on their coordinates as the series' `region`, if there are any."""
    fields, columns = kept.fields, kept.chosen.states
    keep, region = dict(fields.keep), np.tile([-np.inf, np.inf], (len(columns), 1))
    for name, wanted in fields.keep.items():
        column = find_column(kept.chosen.table, name, "keep")
        if not isinstance(wanted, Range) or column not in columns or fields.layout != "long":
            continue
        if (state := kept.states[place := columns.index(column)]).transform:
            continue
        ends = [-np.inf if wanted.min is None else wanted.min, np.inf if wanted.max is None else wanted.max]
        del keep[name]
        if kept.geographic and place in kept.geographic:
            place = kept.geographic.index(place)
            keep[name] = Range(min=-(limit := VALID_DEGREES[place] / abs(state.scale)), max=limit)
        region[place] = np.sort(np.multiply(ends, state.scale))
    if np.isinf(region).all():
        return None
    whole = prepare(table, fields.model_copy(update={"keep": keep}), InputNotes(control=notes.control), noise)
    return replace(whole.series(), region=region)


def inside(series: Series) -> Mask:
    if series.region is None:
        return np.ones(series.samples, bool)
    places = series.values if series.degrees is None else series.degrees
    return np.asarray(((places >= series.region[:, :1]) & (places <= series.region[:, 1:])).all(axis=0))


def from_first_entry(series: Series) -> Series:
    if (within := inside(series)).all():
        return series
    entries = np.cumsum(within)
    return with_only(series, np.flatnonzero(entries > (entries - within)[series.offsets[:-1]][track_of(series)]))


def followed_for(series: Series, fixes: int) -> Series:
    """Stretches that begin in the region, and whose length does not depend on where they go."""
    starts, tracks, firsts, counts = np.flatnonzero(inside(series)), track_of(series), [], []
    free = 0
    while (found := np.searchsorted(starts, free)) < len(starts):
        first = starts[found]
        free = min(first + fixes, series.offsets[tracks[first] + 1])
        firsts.append(first)
        counts.append(free - first)
    rows = ranges(np.array(firsts), np.array(counts))[0]
    return with_only(series, rows, np.isin(rows, firsts))


def on_one_sheet(series: Series) -> Floats:
    """The coordinates, with longitudes that run on across the date line."""
    if series.degrees is None:
        return series.values
    middle = map_centre(series.degrees)[0]
    return np.array([middle + (series.degrees[0] - middle + 180) % 360 - 180, series.degrees[1]])


def not_cut_at_an_edge(series: Series, lag: float) -> Finding:
    """Tracks that were cut to a box beforehand end at its edges far more often than their other fixes lie there."""
    places, clock, times = on_one_sheet(series), SteadyGrid.of(series), series.times()
    steps = np.abs(np.diff(places))[:, np.diff(track_of(series)) == 0]
    margins = MARGIN * np.quantile(steps, 0.75, axis=1, keepdims=True)
    lowest, highest = places.min(axis=1, keepdims=True), places.max(axis=1, keepdims=True)
    at_edges = np.vstack([places <= lowest + margins, places >= highest - margins])
    ends = np.ceil(clock.places[clock.offsets[1:] - 1] - 1e-6).astype(np.int64)
    within = inside(series)
    last_within = np.maximum.accumulate(np.where(within, series.elapsed, -np.inf))
    ends = ends[(times[ends] < times.max() - series.dt) & (series.elapsed[ends] - last_within[ends] < 2 * lag)]
    count = int(np.count_nonzero(at_edges[:, ends].any(axis=0)))
    # Some track marks each edge, and may well end there.
    beyond_chance = count - int(np.count_nonzero(at_edges[:, ends].any(axis=1)))
    is_cut = beyond_chance > 0 and bdtrc(beyond_chance - 1, len(ends), at_edges.any(axis=0).mean()) < SIGNIFICANCE
    lost = min(count * 2 * lag / (np.count_nonzero(within) * series.mean_step), 1.0) * is_cut
    return Finding(
        name="whole tracks",
        statistic=lost,
        measures=f"The share of the displacements that the edge of a box has cut short; at most {MOST_LOST}.",
        failed=lost > MOST_LOST,
        code="cut_tracks",
        seen=f"{count:,} stretches of track end at the edge of a box, as if they had been cut to a region. That loses "
        "the drifters that disperse, and the diffusivity comes out too low.",
        remedy="Give the whole tracks, and choose the region with `keep` on the coordinates, or map it with `cells`.",
    )
