"""`eddy-diffusivity`: a mean flow and a diffusivity tensor, from the tracks of drifters."""

from dataclasses import replace
from functools import partial

import numpy as np

from coarsefit.analyses.section import Section, Solution
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.core.units import METRES, SECONDS
from coarsefit.data.geographic import unrolled
from coarsefit.data.series import Origins, Series
from coarsefit.diagnostics import nature, plateau, residuals, sampling
from coarsefit.estimators.batches import principal_moves
from coarsefit.estimators.fit import Fit, FitProblem
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.general import require_increments
from coarsefit.fields.ocean.aground import afloat
from coarsefit.fields.ocean.answer import Dispersion, OceanAnswer
from coarsefit.fields.ocean.by_place import even_flow, in_region
from coarsefit.fields.ocean.davis import Steps
from coarsefit.fields.ocean.region import from_first_entry, inside, not_cut_at_an_edge
from coarsefit.fields.ocean.scales import position_noise
from coarsefit.fields.ocean.sharing import sharing_of
from coarsefit.fields.ocean.spectrum import Runs, Sharing, oscillations
from coarsefit.fields.ocean.spreading import COMPONENTS, Units, principal_axes
from coarsefit.fields.ocean.whole_tracks import of_whole_tracks, read_spectrum
from coarsefit.fields.ocean.wild_fixes import without_wild_fixes
from coarsefit.models.build import build_model
from coarsefit.models.noise import Noise, known_noise
from coarsefit.models.presets import FORMULAS
from coarsefit.models.units import parameter_units

FEWEST_INCREMENTS = 40
CLEARANCE = 0.5  # the highest frequency used, as a share of the slowest oscillation's
PARAMETERS = ("u", "v", *COMPONENTS)
# These judge the general estimator, or ask that every drifter meet the same sea. The answer is their average.
WAIVED = (
    residuals.convergence,
    residuals.drift_form,
    residuals.variance_form,
    nature.steady_volatility,
    plateau.scale_separation,
    residuals.agreement,
    residuals.stationarity,
)
REPLACED = (plateau.plateau, plateau.given_lag, sampling.diffusion)


def solve(series: Series, options: Options, control: Control) -> Solution:
    if series.columns != 2 or any(series.periods):
        remedy = "Set `state` to longitude and latitude, or to x and y, and give no `period`."
        raise Refusal("bad_model", "The preset eddy-diffusivity needs two coordinates.", remedy, "state")
    given, (series, wild_fixes) = series, without_wild_fixes(from_first_entry(series))
    series, options, metres = _in_metres_and_seconds(series, options)
    sent, (series, aground) = series, afloat(series)
    require_increments(series, FEWEST_INCREMENTS)
    runs, lines = Runs.of(series, options.seed, control), oscillations(series)
    highest = CLEARANCE * lines.min(initial=np.inf)
    ladder = read_spectrum(runs, highest, options.lag)
    if (sharing := sharing_of(series, Steps.of(runs, ladder.own_means), np.pi / ladder.band.edge)) != Sharing():
        runs = replace(runs, sharing=sharing)
        ladder = read_spectrum(runs, highest, options.lag)
    model = build_model(FORMULAS["eddy-diffusivity"](series.domain), 2)
    control.check(0.4)

    noise, noise_limit = position_noise(ladder.band.spectrum, lines)
    known = known_noise(series, options)
    variances = np.full(2, (noise or 0.0) ** 2) if known is None else known
    named = dict(zip(model.parameters, parameter_units(series, model), strict=True))
    units = Units(named["u"], named["K_xx"], series.time_unit, given.units[0], metres)
    if options.cells or not inside(series).all():
        found = in_region(runs, ladder.own_means, highest, options, units, control)
    else:
        found = of_whole_tracks(runs, ladder, min(float(np.sqrt(variances.mean())), noise_limit), options, units)
    dispersion = Dispersion(
        mean_flow=found.mean_flow,
        axes=principal_axes(found.estimates[2:], found.influence[:, 2:], options.level, units.diffusivity),
        time_scale=found.time_scale,
        position_noise=noise,
        position_noise_limit=noise_limit,
        shortest_period=2 * found.lag,
        by_lag=found.by_lag,
        aground=aground,
        wild_fixes=wild_fixes,
    )
    order = [PARAMETERS.index(name) for name in model.parameters]
    problem = FitProblem(found.series, model, options, control)
    fit = Fit(
        problem=problem,
        domain=found.series.domain,
        method=found.method,
        reason=found.reason,
        theta=np.maximum(found.estimates[order], model.lower),
        influence=found.influence[:, order],
        allowance=np.zeros((len(order), len(order))),
        noise=Noise("white" if variances.any() else "none", variances, options.averaging or 0.0),
        lags=dict.fromkeys(range(2, len(model.terms)), found.lag),
        scan=gapped.fit(problem).scan,
    )
    may_vary = not options.cells and (ladder.own_means or sharing != Sharing())
    flow = even_flow(runs, found, highest, options, units, control) if may_vary else None
    findings = (not_cut_at_an_edge(sent, found.lag), *found.findings, flow)
    section = Section([OceanAnswer(map=found.map)], findings, WAIVED + REPLACED)
    return Solution(fit, section, [partial(_with_axes, dispersion)])


def _with_axes(dispersion: Dispersion, fit: Fit) -> Section:
    """Those of the tensor that is reported, where another method has replaced the spectrum's."""
    if fit.reference:
        own = [fit.model.parameters.index(name) for name in COMPONENTS]
        influence = np.vstack([fit.influence, principal_moves(fit.allowance)])[:, own]
        axes = principal_axes(fit.theta[own], influence, fit.options.level, dispersion.axes.major.unit)
        dispersion = dispersion.model_copy(update={"axes": axes})
    return Section([OceanAnswer(dispersion=dispersion)])


def _in_metres_and_seconds(series: Series, options: Options) -> tuple[Series, Options, float]:
    """With the factor on x. Plain x and y stay as they are unless both of their units and that of time are known."""
    if series.degrees is not None:
        if series.seconds is None:
            field = "dt" if series.time_unit == "frame" else "time_unit"
            remedy = f"Set `time_unit` to one of {', '.join(SECONDS)}" + ", and give `dt`" * (field == "dt")
            raise Refusal("unit_needed", "The answer is in m²/s, and the unit of time is unknown.", remedy + ".", field)
        series = replace(series, values=unrolled(series.degrees, series.offsets))
    if series.seconds is None or not all(unit in METRES for unit in series.units):
        if series.units[0] != series.units[1] and all(series.units):
            remedy = "Bring them to one with `scale`, and name it with `state_unit`."
            raise Refusal("unit_needed", "The two coordinates have different units.", remedy, "state_unit")
        return series, options, 1.0
    metres = np.array([METRES[unit or ""] for unit in series.units])
    seconds, origins = 1.0 if series.time_unit_chosen else series.seconds, series.origins
    if not isinstance(options.noise, str):
        options = options.model_copy(update={"noise": (np.array(options.noise) * metres).tolist()})
    return (
        replace(
            series,
            values=series.values * metres[:, None],
            errors=None if series.errors is None else series.errors * metres[:, None],
            region=series.region
            if series.region is None or series.degrees is not None
            else series.region * metres[:, None],
            units=("m", "m"),
            dt=series.dt * seconds,
            steps=None if series.steps is None else series.steps * seconds,
            time_unit=series.time_unit if series.time_unit_chosen else "s",
            origins=origins and Origins(origins.times * seconds, origins.labels, origins.epoch),
        ),
        options,
        float(metres[0]),
    )
