"""`rolling`: the model in a window that moves along the record."""

from dataclasses import replace

import numpy as np

from coarsefit.analyses.modes import modes
from coarsefit.analyses.rolling.records import ChangeAnswer, Resilience, Rolling
from coarsefit.analyses.rolling.resilience import recovery_of, resilience
from coarsefit.analyses.rolling.windows import FEWEST_WINDOWS, Windows, indicators
from coarsefit.analyses.section import Section
from coarsefit.api.answer import parameters_of
from coarsefit.api.refits import FEWEST_AGE_MODELS, Refitter, spread_of
from coarsefit.core.arrays import Floats
from coarsefit.core.options import RollingWindow
from coarsefit.core.quantities import Band, Parameter, with_nulls
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.data.stretches import at_times, with_only
from coarsefit.estimators.fit import Fit

AGE_MODELS_EACH = 10  # on which a window is fitted again
_NONE = (np.nan,) * 4


def rolling(refitter: Refitter, asked: RollingWindow) -> Section:
    whole, series = refitter.solution.fit, refitter.series
    # A preset may answer in a unit of its own.
    pace = series.seconds / whole.series.seconds if series.seconds and whole.series.seconds else 1.0
    times, unit = series.times(), whole.series.time_unit
    first, elapsed = times.min(), (times - times.min()) * pace
    windows = Windows.of(asked, float(elapsed.max()), series.samples, unit)
    names, units = whole.model.parameters, [each.unit for each in parameters_of(whole).values()]
    counts, plain, figures = [], [], []
    retimed = [at_times(series, each) for each in refitter.other_times(AGE_MODELS_EACH)]
    for number, middle in enumerate(windows.middles):
        whole.control.check(0.8 + 0.2 * number / len(windows.starts))
        rows = np.flatnonzero(np.abs(elapsed - middle) <= windows.width / 2 * (1 + 1e-9))
        window = _window(series, rows)
        fit = window and refitter.fit(window)
        if fit and retimed:
            others = [other for each in retimed if (own := _window(each, rows)) and (other := refitter.fit(own))]
            fit = (
                replace(fit, allowance=fit.allowance + spread_of(others)) if len(others) >= FEWEST_AGE_MODELS else None
            )
        counts.append(len(rows))
        plain.append(indicators(window) if window else np.full((2, series.columns), np.nan))
        estimates = [*parameters_of(fit).values(), _recovery_rate(fit)] if fit else [None] * (len(names) + 1)
        figures.append([(each.value, *each.interval, each.stderr) if each else _NONE for each in estimates])
    *by_parameter, rates = np.transpose(figures, (1, 2, 0))
    if np.count_nonzero(np.isfinite(by_parameter[0][0])) < FEWEST_WINDOWS:
        cause = "The model could hardly be fitted in any window."
        raise Refusal("too_few_points", cause, "Give a greater `width`, or a simpler model.", "rolling")
    trends = {
        name: windows.trend(rows[0], rows[3], whole.options.level, _per(own, unit))
        for name, rows, own in zip(names, by_parameter, units, strict=True)
    }
    variances, correlations = (
        dict(zip(series.names, map(with_nulls, rows), strict=True)) for rows in np.transpose(plain, (1, 2, 0))
    )
    found = Rolling(
        width=windows.width,
        step=windows.step,
        elapsed=windows.middles.tolist(),
        times=(first + windows.middles / pace).tolist(),  # until the table's clock is put on them
        samples=counts,
        parameters=dict(zip(names, map(_band, by_parameter), strict=True)),
        recovery_rate=_band(rates) if np.isfinite(rates[0]).any() else None,
        variance=variances,
        autocorrelation=correlations,
        trends={name: trend for name, trend in trends.items() if trend},
        resilience=[_resilience(refitter, column, pace) for column in range(series.columns)],
    )
    return Section([ChangeAnswer(rolling=found)])


def _window(series: Series, rows: np.ndarray) -> Series | None:
    try:
        return with_only(series, rows)
    except Refusal:  # it lies in a gap
        return None


def _recovery_rate(fit: Fit) -> Parameter | None:
    listed = modes(fit).fields.get("modes")
    return listed[0].rate if listed else None


def _band(rows: Floats) -> Band:
    return Band(value=with_nulls(rows[0]), lower=with_nulls(rows[1]), upper=with_nulls(rows[2]))


def _per(unit: str | None, time: str | None) -> str | None:
    return f"{unit} per {time}" if unit and time else None


def _resilience(refitter: Refitter, column: int, pace: float) -> Resilience:
    whole, series, options = refitter.solution.fit, refitter.series, refitter.solution.fit.options
    name, seen = series.names[column], ~np.isnan(series.values[column])
    if series.tracks > 1 or series.periods[column]:
        return resilience(name, "The test is for a single track, and not for an angle.", [], options.level, None)
    if not any(drift.states for drift in whole.model.drift):
        return resilience(name, "The model has no force that brings the state back.", [], options.level, None)
    if whole.model.covariates:
        cause = "Time or inputs drive the model, and the test would take their effect for a change in recovery."
        return resilience(name, cause, [], options.level, None)
    gap = 0 if options.noise == "none" else max(round(3 * whole.noise_memory), 1)
    times, values = series.times()[seen] * pace, series.values[column, seen]
    found = recovery_of(times, values, gap)
    others = (
        []
        if isinstance(found, str)
        else [replace(found, times=np.interp(found.times, times, each[seen] * pace)) for each in refitter.other_times()]
    )
    return resilience(name, found, others, options.level, whole.series.time_unit)
