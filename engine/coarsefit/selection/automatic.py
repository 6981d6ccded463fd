"""`model=auto`: the simplest equation that has the record's scales, and then whether its volatility changes."""

from dataclasses import replace

import numpy as np

from coarsefit.analyses.replica_check import replica_check
from coarsefit.analyses.section import Solution, Solver
from coarsefit.core.arrays import typical_size
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.part_kinds import allows
from coarsefit.diagnostics import plateau, sampling
from coarsefit.estimators.fit import Fit
from coarsefit.selection import hidden
from coarsefit.selection.parts.corrections import solved_between_jumps
from coarsefit.selection.parts.found import Reporter
from coarsefit.selection.parts.records import Part
from coarsefit.selection.parts.separation import Separation
from coarsefit.selection.ranking import ranked_fits
from coarsefit.selection.restless import with_changing_volatility

SPARSE = 2000  # increments, from which the terms of coupled states can be picked one by one
SHORTEST_SPELLS = 100  # samples in a track: a change of volatility between short ones is a difference of the tracks


def choose_with_parts(
    choose: Solver, separation: Separation, options: Options, control: Control
) -> tuple[Solution, Separation]:
    may_hide = options.parts != "none" and options.method == "auto" and options.lag is None
    if may_hide and (found := _with_hidden_states(separation.with_jumps_left_in(), options, control)):
        solution, separation = found
    else:
        solution, separation = solved_between_jumps(choose, separation, options, control)
        if "changing-volatility" in solution.explains:  # by tracks that differ, so no state is hidden
            return solution, separation
        if may_hide and _falls_short(solution, separation):
            found = _with_hidden_states(separation.with_jumps_left_in(), options, control, is_needed=True)
            solution, separation = found or _confined(choose, solution, separation)
    sizes = np.diff(separation.series.offsets)
    is_followed = typical_size(sizes) >= SHORTEST_SPELLS and solution.fit.noise.kind != "correlated"
    if allows(options.parts, "changing-volatility") and is_followed:
        return with_changing_volatility(solution, separation)
    return solution, separation


def _falls_short(solution: Solution, separation: Separation) -> bool:
    """The spectrum shows a slowest scale, and the fit has missed it or has found no lags at which it holds alone."""
    fit, surveys = solution.fit, [column.survey for column in separation.columns]
    if not all(
        each and (each.oscillator or (len(each.components) < 3 and each.components[0].is_likely)) for each in surveys
    ):
        return False
    tests = (plateau.plateau, plateau.scale_separation, sampling.diffusion) if fit.noise.kind == "correlated" else ()
    findings = [test(fit) for test in tests]
    if not fit.rate:
        findings += [
            replica_check(fit)[1],
            *(each for analysis in solution.analyses for each in analysis(fit).findings),
        ]
    return any(each and each.failed for each in findings)


def _confined(choose: Solver, solution: Solution, separation: Separation) -> tuple[Solution, Separation]:
    """Chosen again, with a restoring force."""
    series, fit = separation.series, solution.fit
    slowest = [each.survey.components[0] for each in separation.columns if each.survey]
    if fit.rate or not all(each.is_likely for each in slowest):
        return solution, separation
    memories = tuple(each.reach * series.mean_step for each in slowest)
    separation = replace(separation, series=series.remembering(memories))
    return choose(separation.series, fit.options, fit.control), separation


def _with_hidden_states(
    separation: Separation, options: Options, control: Control, *, is_needed: bool = False
) -> tuple[Solution, Separation] | None:
    series, surveys = separation.series, [column.survey for column in separation.columns if column.survey]
    is_circling = any(map(series.domain.winds, range(series.columns)))
    if len(surveys) < series.columns or any(each.cutoff for each in surveys) or is_circling:
        return None
    is_inertial = all(each.oscillator if is_needed else hidden.has_inertia(series, each) for each in surveys)
    if any(each.oscillator for each in surveys) and not (is_inertial and allows(options.parts, "inertia")):
        return None
    if series.columns == 1:
        is_wanted = (
            is_inertial or (is_needed and len(surveys[0].components) > 1) or hidden.has_slow_state(series, surveys[0])
        )
        fits = hidden.fits_of_one(series, surveys[0], options, control) if is_wanted else []
    else:
        fits = hidden.fits_of_several(series, surveys, options, control) if is_inertial else []
    fits = sorted((each for each in fits if each.converged), key=_bic)
    if not fits or (fits[0].is_direct and series.increments >= SPARSE):
        return None
    if dict(zip(fits[0].model.parameters, fits[0].theta, strict=True)).get("gamma"):
        separation = replace(separation, shared=[*separation.shared, _inertia_part(fits[0])])
    rivals, penalty = [fits[0], *(each for each in fits[1:] if each.likelihood)], float(np.log(series.increments))
    deviances = [-2 * each.likelihood.value if each.likelihood else 0.0 for each in rivals]
    return Solution(fits[0], ranked_fits(rivals, deviances, penalty)), separation


def _bic(fit: Fit) -> float:
    return fit.likelihood.bic if fit.likelihood else np.inf


def _inertia_part(fit: Fit) -> Part:
    series, k = fit.series, fit.model.parameters.index("gamma")
    reporter, time = Reporter(series, 0 if series.columns == 1 else None, fit.options.level), 1 / fit.theta[k]
    description = (
        f"{reporter.name} has inertia: a hidden velocity, which lasts about {reporter.span(float(f'{time:.3g}'))}."
    )
    figure = reporter.estimate(time, fit.errors[k] * time**2, series.time_unit, 0)
    return reporter.part("inertia", description, {"time_scale": figure})
