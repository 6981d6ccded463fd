"""Observations in the one memory layout that every kernel reads."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coarsefit.core.arrays import Floats, Integers, ranges, read_only
from coarsefit.core.refusal import Refusal
from coarsefit.core.units import SECONDS, YEAR
from coarsefit.data.domain import Domain
from coarsefit.data.forcing import TIME, Forcing
from coarsefit.data.tracks import canonical_order, gatherer, present_samples, steps_of, unwrapped

MAX_STATES = 10
GAP = 10  # a step this many times its neighbours' is a gap
NEIGHBOURS = 64


@dataclass(frozen=True)
class Origins:
    """When each track began and what it is called, for answers that point back into the data."""

    times: Floats
    labels: NDArray[Any] | None = None
    epoch: float | None = None  # the seconds from 1970 to time zero, where the times are dates
    numbers: Integers | None = None  # each track's place in their given order


@dataclass(frozen=True)
class Series:
    """Tracks laid end to end. Build one with `Series.build`."""

    values: Floats  # (columns, samples), with periodic columns unwrapped; NaN in a cell that is missing
    offsets: Integers  # track k is samples offsets[k]:offsets[k + 1], at least two of them
    dt: float  # the step, or the median step
    steps: Floats | None  # time since the sample before (dt at a track's start); None when all are dt
    errors: Floats | None  # known noise deviations, shaped like values
    names: tuple[str, ...]
    units: tuple[str | None, ...]
    time_unit: str | None
    periods: tuple[float | None, ...]
    origins: Origins | None = None  # of the tracks as they were given; lost when they are cut or coarsened
    degrees: Floats | None = None  # (longitude and latitude, samples), where two states were made from them
    region: Floats | None = None  # (coordinates, low and high): where displacements must start, in `degrees` if any
    track_columns: tuple[str, ...] = ()  # the names of the columns that told the tracks apart
    year_days: float | None = None  # in a year, where time counts trading days
    calendar: Floats | None = None  # then: the time of each of those days, and its date in seconds from 1970
    age_models: Floats | None = None  # a row of times, and then rows of the other times that each may stand for
    logarithmic: bool = False  # the values are already logarithms
    time_unit_chosen: bool = False  # the user asked for this unit, so a preset may not put its own in its place
    breaks: Integers | None = None  # samples that a jump leads to, at which a new run begins
    memories: tuple[float | None, ...] = ()  # the time in which each column forgets, where the record shows that well
    has_holes: bool = False  # some cells are missing
    inputs: Mapping[str, Forcing] = field(default_factory=dict)  # by their names in formulas
    covariates: tuple[str, ...] = ()  # time and the inputs, as far as the model uses them: see `driven_by`
    timeline: Floats | None = None  # with covariates: each sample's time, and its track's given number
    time_zero: float = 0.0  # with covariates: when `t` is zero

    def __post_init__(self) -> None:
        # The user's own memory is never copied or written to, and the kernels see one type of array.
        object.__setattr__(self, "values", read_only(self.values))

    @staticmethod
    def build(
        values: ArrayLike,
        *,
        dt: float | None = None,
        times: ArrayLike | None = None,
        offsets: ArrayLike | None = None,
        errors: ArrayLike | None = None,
        names: Sequence[str] | None = None,
        units: Sequence[str | None] | None = None,
        time_unit: str | None = None,
        periods: Sequence[float | None] | None = None,
        origins: Origins | None = None,
        inputs: Mapping[str, Forcing] | None = None,
    ) -> "Series":
        """Takes (samples, states) values with `dt`, or with `times` that rise within each track.

        A NaN hides its cell, a row of them is a gap, and tracks left with one sample are dropped. `origins` is of the
        tracks in their given order; its times are needed only with `dt`.
        """
        states = by_state(values)
        count, length = states.shape
        bounds = np.array([0, length]) if offsets is None else np.asarray(offsets, np.int64)
        clock = None if times is None else np.asarray(times, np.float64)
        deviations = None if errors is None else np.broadcast_to(by_state(errors), states.shape)
        _check(states, dt, clock, deviations)

        states, present, has_holes = present_samples(states, deviations, clock)
        tick = 1.0 if clock is not None or dt is None else dt
        origins = origins or Origins(np.zeros(len(bounds) - 1))
        given_bounds, given_times, firsts = bounds, clock, bounds[:-1]
        if len(bounds) > 2 or length < 2 or present is not None:
            if clock is None and present is not None:
                clock = np.arange(length, dtype=np.float64)
            rows = None if present is None else np.flatnonzero(present)
            first, counts = canonical_order(states, bounds, rows)
            bounds, firsts = np.append(0, np.cumsum(counts)), first if rows is None else rows[first]
            gathered = gatherer(first, counts, rows)
            states, clock, deviations = (
                gathered(states),
                *(each if each is None else gathered(each) for each in (clock, deviations)),
            )

        kept = np.searchsorted(given_bounds, firsts, side="right") - 1
        began = (
            origins.times[kept] + (firsts - given_bounds[kept]) * tick if given_times is None else given_times[firsts]
        )
        numbers = kept if origins.numbers is None else origins.numbers[kept]
        periods = tuple(periods or [None] * count)
        if any(periods):
            states = np.stack([unwrapped(row, bounds, p) if p else row for row, p in zip(states, periods, strict=True)])
        step, steps = (tick, None) if clock is None else steps_of(clock, tick, bounds, dt)
        return Series(
            values=states,
            offsets=bounds,
            dt=float(step),
            steps=steps,
            errors=None if deviations is None else np.array(deviations, order="C"),
            names=tuple(names or state_symbols(count)),
            units=tuple(units or [None] * count),
            time_unit=time_unit,
            periods=periods,
            origins=Origins(began, None if origins.labels is None else origins.labels[kept], origins.epoch, numbers),
            has_holes=has_holes,
            inputs=inputs or {},
        )

    @property
    def columns(self) -> int:
        return int(self.values.shape[0])

    @property
    def samples(self) -> int:
        return int(self.values.shape[1])

    @property
    def tracks(self) -> int:
        return len(self.offsets) - 1

    @property
    def seconds(self) -> float | None:
        """In one unit of time, where that is known."""
        return SECONDS.get(self.time_unit or "")

    @cached_property
    def elapsed(self) -> Floats:
        """The running sum of the steps, right across tracks."""
        return np.arange(self.samples, dtype=np.float64) * self.dt if self.steps is None else np.cumsum(self.steps)

    def times(self) -> Floats:
        """Each sample's time: from its track's origin, or else from zero."""
        began = 0.0 if self.origins is None else self.origins.times
        return self.elapsed + np.repeat(began - self.elapsed[self.offsets[:-1]], np.diff(self.offsets))

    def label(self, sample: int) -> str | None:
        """Of the track that holds the sample."""
        if self.origins is None or self.origins.labels is None:
            return None
        return str(self.origins.labels[np.searchsorted(self.offsets, sample, side="right") - 1])[:60]

    def date(self, time: float) -> str | None:
        """In ISO 8601 and to the second, where the times are dates."""
        if self.origins is None or self.origins.epoch is None or self.seconds is None:
            return None
        seconds = self.origins.epoch + time * self.seconds
        return str(np.datetime64(int(seconds + 1e-3), "s")) if abs(seconds) < 1e6 * YEAR else None

    @cached_property
    def domain(self) -> Domain:
        """Of the columns, and so of any states that they show directly."""
        return Domain.along(self.points, self.periods, self.samples * self.mean_step)

    @cached_property
    def points(self) -> Floats:
        """The columns, with any holes bridged by straight lines, and then the covariates."""
        rows, places = self.values, np.arange(self.samples * self.has_holes)
        if self.has_holes:
            rows = np.array([np.interp(places, places[row == row], row[row == row]) for row in rows])
        return read_only(np.vstack([rows, self.covariates_at(slice(None), 0.0)])) if self.covariates else rows

    def remembering(self, memories: tuple[float | None, ...]) -> "Series":
        """Unlike `replace`, this keeps all that has been worked out of the samples."""
        object.__setattr__(other := copy(self), "memories", memories)
        return other

    def driven_by(self, covariates: tuple[str, ...], time_zero: float | None = None) -> "Series":
        """Ready for a model with these covariates. By default `t` runs from the first sample."""
        if not covariates or (covariates == self.covariates and time_zero is None):
            return self
        numbers = (
            np.zeros(self.tracks) if self.origins is None or self.origins.numbers is None else self.origins.numbers
        )
        timeline = np.array([self.times(), np.repeat(numbers, np.diff(self.offsets))])
        time_zero = float(timeline[0].min()) if time_zero is None else time_zero
        return replace(self, covariates=covariates, timeline=timeline, time_zero=time_zero)

    def covariates_at(self, samples: slice | Integers, later: Floats | float) -> Floats:
        """(covariates, ..., samples), so much later than each sample."""
        assert self.timeline is not None
        times, tracks = self.timeline[0, samples] + later, self.timeline[1, samples].astype(np.int64)
        return np.array(
            [times - self.time_zero if c == TIME else self.inputs[c].at(times, tracks) for c in self.covariates]
        )

    @property
    def share_in_partial_rows(self) -> float:
        """Of the values."""
        counts = np.count_nonzero(self.values == self.values, axis=0)
        return float(counts[counts < self.columns].sum() / counts.sum())

    def complete(self) -> "Series":
        """Without the rows that have holes."""
        if not self.has_holes:
            return self
        whole = np.where(np.isnan(self.values).any(axis=0), np.nan, self.values)
        errors = None if self.errors is None else self.errors.T
        kept = Series.build(
            whole.T, dt=self.dt, times=self.times(), offsets=self.offsets, errors=errors, origins=self.origins
        )
        layout = {name: getattr(kept, name) for name in ("values", "offsets", "dt", "steps", "errors", "origins")}
        return replace(self, **layout, has_holes=False, covariates=(), degrees=None, breaks=None).driven_by(
            self.covariates
        )

    def kept(self, samples: Integers, delays: Floats | float = 0.0) -> "Series":
        """Just these, which include each track's first, each moved later by its delay."""
        offsets, elapsed = np.searchsorted(samples, self.offsets), self.elapsed[samples] + delays
        is_on_ticks = self.steps is None and not np.any(delays)
        steps = np.diff(samples, prepend=0) * self.dt if is_on_ticks else np.diff(elapsed, prepend=0)
        steps[offsets[:-1]] = dt = float(np.median(np.delete(steps, offsets[:-1])))
        rows = {name: getattr(self, name) for name in ("values", "errors", "degrees", "timeline")}
        taken: dict[str, Any] = {
            name: None if each is None else each.take(samples, axis=1) for name, each in rows.items()
        }
        return replace(self, **taken, offsets=offsets, dt=dt, steps=None if (steps == dt).all() else steps)

    def without(self, samples: Integers) -> "Series":
        """A track's first sample keeps its time, from which others are counted, and takes the next one's values."""
        is_kept, values = np.ones(self.samples, np.bool_), self.values
        is_kept[samples] = False
        if len(firsts := self.offsets[:-1][~is_kept[self.offsets[:-1]]]):
            values, is_kept[firsts] = values.copy(), True
            values[:, firsts] = values[:, firsts + 1]
        return replace(self, values=values).kept(np.flatnonzero(is_kept))

    @cached_property
    def starts(self) -> Integers:
        """Where each run of samples begins, tracks being cut at their gaps; the last entry is the end."""
        cuts = self.offsets if self.breaks is None else np.union1d(self.offsets, self.breaks)
        if self.steps is None or self.steps.max() <= GAP * self.steps.min():
            return cuts
        padded = np.pad(self.steps, (0, -self.samples % NEIGHBOURS), mode="reflect").reshape(-1, NEIGHBOURS)
        usual = np.partition(padded, NEIGHBOURS * 3 // 4, axis=1)[:, NEIGHBOURS * 3 // 4, None]
        return np.union1d(cuts, np.flatnonzero((padded > GAP * usual).ravel()[: self.samples]))

    @cached_property
    def mean_step(self) -> float:
        """The mean step within runs."""
        return self.dt if self.steps is None else float(np.delete(self.steps, self.starts[:-1]).mean())

    @property
    def increments(self) -> int:
        return self.samples - len(self.starts) + 1

    @property
    def has_mixed_units(self) -> bool:
        return len(set(self.units) - {None}) > 1

    def every_step(self) -> Floats:
        """A new array of `steps`, also where the series stores none."""
        return np.full(self.samples, self.dt) if self.steps is None else self.steps.copy()

    def ages(self, samples: Integers) -> Integers:
        """In samples since the first of each one's track."""
        return samples - self.offsets[np.searchsorted(self.offsets, samples, side="right") - 1]

    def same_run(self, earlier: Integers, later: Integers) -> NDArray[np.bool_]:
        if len(self.starts) == 2:
            return later < self.samples
        return later < self.starts[np.searchsorted(self.starts, earlier, side="right")]

    def cut_at_steps_over(self, longest: float) -> "Series":
        if self.steps is None or self.steps.max() <= longest:
            return self
        return replace(self, offsets=np.union1d(self.starts, np.flatnonzero(self.steps > longest)), origins=None)

    def spans(self, stride: int) -> int:
        """The separate stretches of this many steps that the runs hold."""
        return int(np.sum((np.diff(self.starts) - 1) // stride))

    def thinned(self, stride: int, most: int, stretches: int = 64) -> "Series":
        """Every `stride`-th sample. If those are over `most`, only the ones in stretches spread over the record."""
        if self.spans(stride) <= most:
            return self.coarsened(stride, average=False)
        length = most // stretches * stride
        first = np.arange(stretches) * (self.samples // stretches)
        inside = self.starts[self.starts % (self.samples // stretches) < length]
        cuts = np.union1d(first, inside[inside < first[-1] + length])
        return self._sampled(
            cuts, np.minimum(np.append(cuts[1:], self.samples), cuts - cuts % first[1] + length), stride, False
        )

    def coarsened(self, stride: int, *, average: bool) -> "Series":
        """Each `stride` samples of a run become one: their mean, or else the first."""
        if stride == 1:
            return self
        if self.steps is None and len(self.starts) == 2 and not average and self.errors is None and not self.covariates:
            values = np.ascontiguousarray(self.values[:, ::stride])
            return replace(
                self,
                values=values,
                offsets=np.array([0, values.shape[1]]),
                dt=self.dt * stride,
                origins=None,
                degrees=None,
            )
        return self._sampled(self.starts[:-1], self.starts[1:], stride, average)

    def _sampled(self, starts: Integers, ends: Integers, stride: int, average: bool) -> "Series":
        counts = (ends - starts + (0 if average else stride - 1)) // stride
        first, offsets = ranges(starts[counts > 1], counts[counts > 1], stride)

        def reduced(rows: Floats) -> Floats:
            if not average or not len(first):
                return rows.take(first, axis=-1)
            edges = np.column_stack([first, first + stride]).ravel()
            return np.add.reduceat(rows[..., : edges[-1]], edges[:-1], axis=-1)[..., ::2] / stride

        steps = None
        if self.steps is not None:
            steps = np.diff(reduced(self.elapsed), prepend=0.0)
            steps[offsets[:-1]] = self.mean_step * stride
        errors = (
            None
            if self.errors is None
            else np.sqrt(reduced(self.errors**2) / stride)
            if average
            else reduced(self.errors)
        )
        dt = self.mean_step * stride
        return replace(
            self,
            values=reduced(self.values),
            offsets=offsets,
            dt=dt,
            steps=steps,
            errors=errors,
            timeline=None if self.timeline is None else reduced(self.timeline),
            breaks=None,
            origins=None,
            degrees=None,
        )


def state_symbols(count: int) -> tuple[str, ...]:
    return tuple("xyz"[:count]) if count <= 3 else tuple(f"x{k + 1}" for k in range(count))


def by_state(values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise Refusal(
            "not_numeric", "The values are not a rectangle of numbers.", "Give one row for each sample.", "data"
        ) from None
    if array.ndim not in (1, 2):
        raise Refusal("bad_shape", f"The values have {array.ndim} dimensions.", "Give samples by states.", "data")
    return np.atleast_2d(array.T)


def _check(states: Floats, dt: float | None, clock: Floats | None, deviations: Floats | None) -> None:
    if not 1 <= len(states) <= MAX_STATES:
        raise Refusal(
            "too_many_states", f"The data has {len(states)} states.", f"Choose from 1 to {MAX_STATES}.", "state"
        )
    if dt is None and clock is None:
        raise Refusal("no_time", "The data has no times and no step.", "Give `dt` or `time`.", "dt")
    if dt is not None and not 0 < dt < np.inf:
        raise Refusal("bad_time", "The step is not a positive number.", "Give a `dt` above zero.", "dt")
    if clock is not None and clock.shape != states.shape[1:]:
        raise Refusal(
            "ragged_columns",
            f"There are {clock.size} times for {states.shape[1]} samples.",
            "Give one time for each sample.",
            "time",
        )
    if deviations is not None and (deviations < 0).any():
        raise Refusal("bad_noise", "Some noise deviations are negative.", "Give standard deviations.", "noise")
