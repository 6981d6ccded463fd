"""The entry point for Python users."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from coarsefit.fields.ocean.sphere import in_metres
from coarsefit.models.spec import ModelSpec, as_spec
from coarsefit.options import Options
from coarsefit.pipeline import fit_series
from coarsefit.record import validated
from coarsefit.refusal import Refusal
from coarsefit.result import Result
from coarsefit.series import MAX_STATES, SECONDS, Floats, Origins, Series, by_state

_LONGITUDE_FIRST = {"lonlat": (0, 1), "latlon": (1, 0)}


def estimate(
    values: ArrayLike,
    *,
    model: str | ModelSpec | Mapping[str, Any] = "auto",
    dt: float | None = None,
    time: ArrayLike | None = None,
    track: ArrayLike | None = None,
    period: float | None = None,
    state_unit: str | None = None,
    time_unit: str | None = None,
    coordinates: Literal["lonlat", "latlon"] | None = None,
    **options: Any,
) -> Result:
    """Finds the equation dX = f dt + sqrt(g) dW that governs `values` at large scales.

    `values` has one row for each sample, with NaN where one is missing, or is (tracks, samples, states).
    Give the step `dt`, or each row's `time`; `track` labels rows that belong to different trajectories.
    `model` is a preset's name, or formulas such as {"drift": "a*x - b*x^3", "diffusivity": "D"}.
    `coordinates` says that the first two columns are longitude and latitude in degrees, and in which order;
    they become metres east and north. `options` are the fields of `Options`; `noise` may also be an array of
    each sample's standard deviation. Input that cannot be fitted raises `Refusal`.
    """
    if isinstance(values, np.ndarray) and values.ndim == 3 and track is None:
        count, length, _ = values.shape
        track = np.repeat(np.arange(count), length)
        time = None if time is None else np.resize(time, count * length) if np.size(time) == length else np.ravel(time)
        values = values.reshape(count * length, -1)
    rows = by_state(values).T
    errors = by_state(options.pop("noise")).T if np.size(options.get("noise", 0)) > MAX_STATES else None
    times, epoch, time_unit = (None, None, time_unit) if time is None else _numeric_times(time, time_unit)
    if dt is not None and times is not None:
        times = times * dt  # as for a column of frame numbers
    offsets = origins = None
    for name, column in (("time", times), ("track", track), ("noise", errors)):
        if column is not None and np.shape(column)[:1] != rows.shape[:1]:
            raise Refusal(
                "ragged_columns", f"`{name}` and the values differ in length.", "Give one for each row.", name
            )
    if track is not None or times is not None:
        names, labels = (
            (None, np.zeros(len(rows), np.int64))
            if track is None
            else np.unique(np.asarray(track), return_inverse=True)
        )
        order = np.argsort(labels, kind="stable") if times is None else np.lexsort((times, labels))
        offsets = np.append(0, np.cumsum(np.bincount(labels)))
        origins = Origins(np.zeros(len(offsets) - 1), names, epoch)
        rows, times, errors = rows[order], *(None if column is None else column[order] for column in (times, errors))
    states = rows.shape[1]
    series = Series.build(
        rows,
        dt=dt if times is None else None,
        times=times,
        offsets=offsets,
        errors=errors,
        units=[state_unit] * states,
        time_unit=time_unit,
        periods=[period] * states,
        origins=origins,
    )
    chosen = validated(Options, options)
    if coordinates is not None:
        series, chosen = _from_degrees(series, coordinates, chosen)
    return fit_series(series, model if isinstance(model, str) else as_spec(model), chosen)


def _from_degrees(series: Series, coordinates: str, options: Options) -> tuple[Series, Options]:
    if coordinates not in _LONGITUDE_FIRST or series.states < 2 or any(series.periods):
        raise Refusal(
            "bad_field",
            "`coordinates` does not fit this request.",
            "Give `lonlat` or `latlon`, two columns of degrees, and no `period`.",
            "coordinates",
        )
    if not isinstance(options.noise, str) and np.size(options.noise) in (1, series.states):
        series = replace(series, errors=np.reshape(options.noise, (-1, 1)) + np.zeros_like(series.values))
        options = options.model_copy(update={"noise": "auto"})
    return in_metres(series, *_LONGITUDE_FIRST[coordinates]), options


def _numeric_times(time: ArrayLike, unit: str | None) -> tuple[Floats, float | None, str | None]:
    """The times, the epoch of any dates, and the unit. Dates and durations become `unit`, or else seconds."""
    array = np.asarray(time)
    if array.dtype.kind not in "mM" or not array.size:
        return by_state(array).ravel(), None, unit
    unit = unit or "s"
    if unit not in SECONDS:
        raise Refusal(
            "unknown_unit", "Dates cannot be put in this `time_unit`.", f"Use one of {', '.join(SECONDS)}.", "time_unit"
        )
    first, second = np.nanmin(array), np.timedelta64(1, "s")
    epoch = float((first - np.datetime64(0, "s")) / second) if array.dtype.kind == "M" else None
    return np.asarray((array - first) / second / SECONDS[unit]), epoch, unit
