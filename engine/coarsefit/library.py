"""The entry point for Python users."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coarsefit.models.spec import ModelSpec, as_spec
from coarsefit.options import Options
from coarsefit.pipeline import fit_series
from coarsefit.record import validated
from coarsefit.refusal import Refusal
from coarsefit.result import Result
from coarsefit.series import MAX_STATES, Floats, Series, by_state


def estimate(
    values: ArrayLike,
    *,
    model: str | ModelSpec | Mapping[str, Any],
    dt: float | None = None,
    time: ArrayLike | None = None,
    track: ArrayLike | None = None,
    period: float | None = None,
    state_unit: str | None = None,
    time_unit: str | None = None,
    **options: Any,
) -> Result:
    """Finds the equation dX = f dt + sqrt(g) dW that governs `values` at large scales.

    `values` has one row for each sample, with NaN where one is missing, or is (tracks, samples, states).
    Give the step `dt`, or each row's `time`; `track` labels rows that belong to different trajectories.
    `model` is a preset's name, or formulas such as {"drift": "a*x - b*x^3", "diffusivity": "D"}.
    `options` are `method`, `lag`, `noise`, `averaging`, `level` and `seed`; `noise` may also be an array of
    each sample's standard deviation. Input that cannot be fitted raises `Refusal`.
    """
    if isinstance(values, np.ndarray) and values.ndim == 3 and track is None:
        count, length, _ = values.shape
        track = np.repeat(np.arange(count), length)
        time = None if time is None else np.resize(time, count * length) if np.size(time) == length else np.ravel(time)
        values = values.reshape(count * length, -1)
    rows = by_state(values).T
    errors = by_state(options.pop("noise")).T if np.size(options.get("noise", 0)) > MAX_STATES else None
    times = None if time is None else _numeric_times(time)
    if dt is not None and times is not None:
        times = times * dt  # as for a column of frame numbers
    offsets = None
    for name, column in (("time", times), ("track", track), ("noise", errors)):
        if column is not None and np.shape(column)[:1] != rows.shape[:1]:
            raise Refusal(
                "ragged_columns", f"`{name}` and the values differ in length.", "Give one for each row.", name
            )
    if track is not None or times is not None:
        labels = (
            np.zeros(len(rows), np.int64) if track is None else np.unique(np.asarray(track), return_inverse=True)[1]
        )
        order = np.argsort(labels, kind="stable") if times is None else np.lexsort((times, labels))
        offsets = np.append(0, np.cumsum(np.bincount(labels)))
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
    )
    return fit_series(series, model if isinstance(model, str) else as_spec(model), validated(Options, options))


def _numeric_times(time: ArrayLike) -> Floats:
    """Dates and durations become seconds."""
    array = np.asarray(time)
    if array.dtype.kind in "mM" and array.size:
        return np.asarray((array - np.nanmin(array)) / np.timedelta64(1, "s"))
    return by_state(array).ravel()
