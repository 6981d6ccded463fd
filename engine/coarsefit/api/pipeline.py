"""The one way from a series to a result, for every interface."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

import numpy as np

from coarsefit.analyses.events import events
from coarsefit.analyses.modes import modes
from coarsefit.analyses.passages import passages
from coarsefit.analyses.replica_check import replica_check
from coarsefit.analyses.section import Analysis, Section, Solution
from coarsefit.analyses.smoothed import smoothed
from coarsefit.api.answer import Evidence, answer
from coarsefit.api.comparison import comparison
from coarsefit.api.equation import describe
from coarsefit.api.methods import NAMED, require_suited, unsuited
from coarsefit.api.next_steps import NextSteps, inertia
from coarsefit.api.presets import Preset, check_own_options, find_preset
from coarsefit.api.refits import Refitter, with_age_spread
from coarsefit.api.report.thinning import drawn_rows
from coarsefit.api.result import Result
from coarsefit.api.rolling import rolling
from coarsefit.api.solving import solve
from coarsefit.core.control import Control
from coarsefit.core.kernels import serial_blas
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.diagnostics.departure import departure
from coarsefit.diagnostics.lag_scan import start_lag_scan
from coarsefit.diagnostics.reversibility import reversibility
from coarsefit.estimators.classical import lag_choice
from coarsefit.estimators.classical.answer import ComparisonAnswer
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import (
    ESTIMATORS,
    by_default,
    fit_formulas,
    refusing_degeneracy,
    require_increments,
)
from coarsefit.fields.particles.displacement import displacement
from coarsefit.fields.particles.free_energy import free_energy
from coarsefit.fields.particles.own_estimates import only_for_brownian
from coarsefit.models.noise import known_noise
from coarsefit.models.spec import ModelSpec
from coarsefit.selection.parts.corrections import with_jumps
from coarsefit.simulation.paths import simulate

FEWEST_INCREMENTS = 20
MAGNITUDE = 1e30  # of a state or a step, and of their inverses: products of their powers must stay finite
RESOLUTION = 1e-12  # a state that varies by less of its size than this is constant up to rounding

EXTRAS: dict[str, Analysis] = {
    "displacement": displacement,
    "events": events,
    "smoothed": smoothed,
    "tracks": only_for_brownian,
}


def fit_series(
    series: Series,
    model: str | ModelSpec,
    options: Options,
    control: Control | None = None,
    other_columns: Sequence[str] = (),
) -> Result:
    """`model` is a preset's name or formulas, which may not use the names of `other_columns`."""
    control, named = control or Control(), NAMED.get(options.method)
    _check_series(series, options)
    model = named.model(series) if named and model == "auto" else model
    preset = _of_formulas(model, other_columns) if isinstance(model, ModelSpec) else find_preset(model, series.columns)
    check_own_options(preset, options)
    series = series if preset.takes_holes else _whole_rows(series)
    if named and preset.curves_only:
        raise unsuited(named.name, ESTIMATORS, has_parameters=False)
    if options.rolling and (named or preset.curves_only):
        cause = "`rolling` follows the parameters of the general estimators."
        raise Refusal("bad_field", cause, "Leave out `method`, and give a model with parameters.", "rolling")
    # Trial parameters overflow as a matter of course, and every result is checked for being finite.
    with serial_blas, np.errstate(all="ignore"), refusing_degeneracy():
        # A classical method refits what the default estimator has fitted, and is judged against it.
        solution, separation = solve(preset, series, by_default(options) if named else options, control)
        fit, added = solution.fit, solution.section
        if options.method != "auto":
            require_suited(fit, options.method)
        if "comparison" in options.include:
            rivals = [] if preset.curves_only or not fit.model.parameters else comparison(fit, options.lag)
            added |= Section([ComparisonAnswer(comparison=rivals)])
        if named:
            asked = fit.options.model_copy(update={"method": options.method, "lag": options.lag})
            fit = lag_choice.fit(named, replace(fit.problem, options=asked, pilot=fit))
            added |= Section(findings=[departure(fit, solution.fit)])
        refitter = Refitter(preset, solution, separation, is_chosen=model == "auto" or solution.centre is not None)
        fit, ages = with_age_spread(fit, refitter)
        added |= ages | (rolling(refitter, options.rolling) if options.rolling else Section())
        finish_scan = start_lag_scan(fit)
        control.check(0.8)
        if solution.equation:
            fit = replace(fit, problem=replace(fit.problem, model=solution.equation))
        fit = solution.restated(fit) if solution.restated else fit
        for analysis in (*preset.analyses, *solution.analyses, modes):
            added |= analysis(fit)
        whole = with_jumps(fit, separation)
        for analysis in (passages, _reversibility, free_energy):
            added |= analysis(whole)
        for extra in options.include:
            added |= Section() if extra in added.fields else EXTRAS[extra](whole)
        is_one = "mixture" not in added.fields  # equation for every track
        replica, finding = replica_check(whole) if preset.has_replica and is_one else (None, None)
        # What a classical method fails to reproduce is its bias over again.
        added |= Section(findings=[inertia(fit, separation), finding] if preset.has_replica and not named else [])
        name = model if isinstance(model, str) else None
        shown = with_jumps(solution.as_given(fit) if solution.as_given else fit, separation)
        described = describe(shown, name, solution.centre, preset.curves_only)
        described = described.model_copy(update={"parts": separation.fitted})
        evidence = Evidence(whole, replica, finish_scan, NextSteps(fit, name, separation))
        return answer(fit, described, added, evidence, preset.curves_only)


def _of_formulas(spec: ModelSpec, other_columns: Sequence[str]) -> Preset:
    def stated(series: Series, options: Options, control: Control) -> Solution:
        return Solution(fit_formulas(series, spec, options, control, other_columns))

    return Preset("", (), stated, takes_holes=True, formulas=lambda _: spec)


def _whole_rows(series: Series) -> Series:
    if series.has_holes and np.count_nonzero(~np.isnan(series.values).any(axis=0)) <= FEWEST_INCREMENTS:
        cause = "Hardly any row holds all of the columns, and this model needs rows that do."
        raise Refusal(
            "too_few_points", cause, "Give `linear` or formulas, which take each column as it comes.", "model"
        )
    return series.complete()


def _reversibility(fit: Fit) -> Section:
    return Section(findings=[reversibility(fit)])


def _check_series(series: Series, options: Options) -> None:
    require_increments(series, FEWEST_INCREMENTS)
    for name, row, seen in zip(series.names, series.points, series.domain.extremes, strict=True):
        size, first = np.abs(seen).max(), row[series.offsets[:-1]]
        still = (
            series.tracks > 1
            and row[0] == row[1]
            and np.array_equal(np.maximum.reduceat(row, series.offsets[:-1]), first)
        )
        still = still and np.array_equal(np.minimum.reduceat(row, series.offsets[:-1]), first)
        if size < MAGNITUDE and (still or np.ptp(seen) <= RESOLUTION * size):
            raise Refusal("constant_series", f"{name[:60]} never changes.", "Choose another column.", "state")
        if not 1 / MAGNITUDE < size < MAGNITUDE:
            raise Refusal(
                "out_of_range",
                f"{name[:60]} reaches {size:.0e}, and its powers cannot be computed.",
                "Mark missing values as NaN, or change its unit with `scale`.",
                "state",
            )
    if not 1 / MAGNITUDE < series.mean_step < MAGNITUDE:
        raise Refusal("out_of_range", f"The step is {series.mean_step:.0e}.", "Give it in another unit.", "dt")
    if options.lag and options.lag > (longest := float(np.diff(series.offsets).max() * series.mean_step)):
        cause = f"The `lag` is beyond the record, whose longest track spans {longest:.4g}."
        raise Refusal("out_of_range", cause, "Give a shorter one, in the answer's unit of time.", "lag")
    if isinstance(options.noise, list) and len(options.noise) not in (1, series.columns):
        raise Refusal(
            "bad_noise",
            f"There are {len(options.noise)} noise deviations for {series.columns} states.",
            "Give one, or one for each state.",
            "noise",
        )
    known = known_noise(series, options)
    if known is not None and (np.sqrt(known) > 2 * series.domain.spread).any():
        raise Refusal(
            "bad_noise",
            "The given noise is far larger than the data's whole scatter.",
            "Give a standard deviation in the state's own unit, or leave it out.",
            "noise",
        )


def warm_up() -> None:
    """Loads or compiles every kernel, so that no later fit waits for one."""
    for name in ("fft", "interpolate", "ndimage", "optimize", "spatial"):  # otherwise loaded on first use
        import_module(f"scipy.{name}")
    for system in ("lorenz", "smoothed-ou"):
        simulate(system, samples=2, dt=0.01)
    spec = ModelSpec(drift="-x - x^3", variance="1")
    series = Series.build(simulate(spec, samples=2100, dt=0.1), dt=0.1)
    for model in ("ou", "landau"):
        fit_series(series, model, Options(method="likelihood", include=["smoothed"]))
    fit_series(series.coarsened(8, average=False), "ou", Options(method="unscented"))
    fit_series(series.coarsened(8, average=False), "auto", Options())
    drawn_rows(np.zeros((1, 1 << 15)), np.array([0, 1 << 15]))
    slow_and_fast = np.random.default_rng(0).standard_normal(800).cumsum() * np.repeat([1, 10], 400)
    for model in ("brownian", "switching"):
        fit_series(Series.build(slow_and_fast, dt=1, offsets=np.arange(0, 801, 20)), model, Options())
    drifters = np.random.default_rng(0).standard_normal((800, 2)).cumsum(axis=0)
    fit_series(Series.build(drifters, dt=1, offsets=np.arange(0, 801, 200)), "eddy-diffusivity", Options(cells=50))
