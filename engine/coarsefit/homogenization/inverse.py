"""From readings of the pressure to the homogenized log-permeability, and a verdict on it."""

from dataclasses import replace
from typing import Any

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.quantities import Band
from coarsefit.core.record import check_left_out, validated
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import Finding
from coarsefit.homogenization import flow_checks
from coarsefit.homogenization.constant import UNKNOWN_PERIOD, Estimate, GroupFit, pooled
from coarsefit.homogenization.darcy import Aquifer, Level
from coarsefit.homogenization.flow_records import (
    Inferred,
    PermeabilityFit,
    PermeabilityProfile,
    PermeabilityRequest,
    ReadingGroup,
    SmallScales,
    Tracer,
)
from coarsefit.homogenization.formulas import lattice
from coarsefit.homogenization.line import Line
from coarsefit.homogenization.profile import MAX_PROFILE_READINGS, fit_profile
from coarsefit.homogenization.readings import Readings, as_columns, check_count

SHOWN = slice(None, None, 4)  # of the nodes of a profile


def permeability(**fields: Any) -> PermeabilityFit:
    """Fits u in -div(exp(u) A grad p) = f to readings of p. `fields` are those of `PermeabilityRequest`.

    >>> permeability(readings={"x": [0.25, 0.5, 0.75], "value": [0.19, 0.25, 0.18]}).log_permeability.interval
    """
    return solve_inverse(validated(PermeabilityRequest, fields), Control())


def solve_inverse(request: PermeabilityRequest, control: Control) -> PermeabilityFit:
    aquifer = Aquifer.of(request)
    readings = _readings(request, aquifer)
    is_known = request.noise != "auto" and bool(readings.noise.any())
    readings = readings if is_known else replace(readings, noise=np.ones(len(readings)))
    with np.errstate(all="ignore"):  # what is not finite becomes null
        fits, level = _fit_groups(aquifer, readings, is_known, request.epsilon, control)
        used, findings = _trusted(fits, readings, request.epsilon, aquifer)
        groups = [fits[name] for name in used]
        # A drop across the domain shows the shape of u(x) even where no constant fits.
        is_driven = request.prior is not None and level.drop > 1e-9 * np.abs(level.imposed).max() > 0
        if groups:
            resistivity = pooled(groups)
            grid_error = max(each.grid_error for each in groups)
            findings.append(flow_checks.resolution(grid_error, abs(resistivity.value) + resistivity.stderr))
            noise = np.zeros(len(readings))
            for each in groups:
                noise[each.members] = each.noise
            kept = replace(readings, noise=noise)[noise > 0]
        elif fits:
            raise Refusal("too_few_readings", "One reading cannot show its own noise.", "Give `noise`.", "noise")
        elif is_driven:
            resistivity = Estimate(0, np.inf)
            kept, findings = _without_source(request, readings, is_known, level, aquifer)
        else:
            cause = "The readings would be the same for every constant u."
            remedy = "Give a `source` that is not zero, and readings inside the domain."
            raise Refusal("uninformative", cause, remedy, "readings")
        if is_driven or (resistivity.value > 0 and (request.prior or request.small_scales)):
            found, more = _along_line(request, Line.of(aquifer, control), kept, resistivity, is_known, control)
        else:
            found = _constant(request, aquifer, resistivity, control)
            more = _fit_checks(readings, groups, is_known, aquifer)
            more.insert(0, flow_checks.existence(resistivity, request.level))
    findings += more
    return PermeabilityFit(
        **found,
        verdict=flow_checks.verdict(findings),
        groups={
            name: ReadingGroup(
                count=len(fit.noise),
                used=name in used,
                resistivity=fit.resistivity.inferred(request.level),
                noise=float(np.sqrt(np.mean(fit.noise**2))),
            )
            for name, fit in fits.items()
        },
        checks=[finding.check for finding in findings],
        cells=level.cells,
    )


def _readings(request: PermeabilityRequest, aquifer: Aquifer) -> Readings:
    of_forward_mode = ("medium", "log_permeability", "count")
    check_left_out(request, of_forward_mode, "`{}` belongs to the forward mode.", "Leave it out to fit readings.")
    if len(aquifer.box) > 1:
        check_left_out(request, ("prior", "small_scales", "tracer"), "`{}` applies in one dimension only.")
    columns = as_columns(request)
    if columns.value is None:
        remedy = 'Give {"x": [...], "value": [...]}, or a `medium` to have readings made.'
        raise Refusal("missing_field", "`readings` with values are required.", remedy, "readings")
    if request.prior or request.small_scales:
        check_count(len(columns.value), MAX_PROFILE_READINGS)
    if request.prior and (request.prior.length or np.inf) < aquifer.lengths[0] / 50:
        cause = "The prior's `length` is under a fiftieth of the domain."
        raise Refusal("invalid_field", cause, "Lengthen it, and leave finer detail to `small_scales`.", "prior")
    readings = Readings.of(columns, request.noise, aquifer.box)
    if readings.noise.any() and readings.noise.min() < 1e-30:
        raise Refusal("invalid_field", "`noise` is under 1e-30 for some readings.", "Give each a positive sd.", "noise")
    return readings


def _fit_groups(
    aquifer: Aquifer, readings: Readings, is_known: bool, epsilon: float | None, control: Control
) -> tuple[dict[str, GroupFit], Level]:
    """On finer grids, until the grid's error is small against the noise's."""
    axes = range(len(aquifer.box))
    breaks = [aquifer.breaks(axis, aquifer.tensor.formulas) for axis in axes]
    produced = float(
        np.abs(aquifer.source(lattice(aquifer.lengths, [round(2 ** (18 / len(axes)))] * len(axes)))).mean()
    )
    period = epsilon and epsilon / min(aquifer.lengths)
    sorts = {"pressure": (~readings.is_gradient, 1.0), "gradient": (readings.is_gradient, max(aquifer.lengths))}
    for coarse, fine in aquifer.levels(aquifer.tensor, breaks, [0 for _ in axes], readings, control):
        fits = {
            name: GroupFit.of(readings, members, coarse, fine, is_known, period, length)
            for name, (members, length) in sorts.items()
            if np.abs(fine.sourced[members]).max(initial=0) * length > max(1e-8 * fine.scale, 1e-100)
        }
        enough = [max(each.resistivity.stderr / 10, 1e-5 * abs(each.resistivity.value)) for each in fits.values()]
        is_resolved = all(each.grid_error <= bound for each, bound in zip(fits.values(), enough, strict=True))
        # Two grids may agree by both missing a narrow well.
        if is_resolved and abs(fine.produced - produced) <= 0.05 * produced:
            break
    return fits, fine


def _trusted(
    fits: dict[str, GroupFit], readings: Readings, epsilon: float | None, aquifer: Aquifer
) -> tuple[list[str], list[Finding]]:
    """The groups that the estimate rests on. Gradients that may mislead are used only if there is nothing else."""
    usable = [name for name, fit in fits.items() if np.isfinite(fit.resistivity.stderr)]
    if "gradient" not in usable:
        return usable, []
    finding = flow_checks.gradients(readings[readings.is_gradient], fits["gradient"].model, epsilon, aquifer.lengths)
    if "pressure" not in usable:
        return usable, [finding]
    agreement = flow_checks.agreement(fits["pressure"], fits["gradient"])
    return ["pressure"] if finding.failed or agreement.failed else usable, [agreement]


def _without_source(
    request: PermeabilityRequest, readings: Readings, is_known: bool, level: Level, aquifer: Aquifer
) -> tuple[Readings, list[Finding]]:
    """The readings to fit where none bears on a constant u, with a first guess at any unknown noise."""
    findings = []
    if readings.is_gradient.all():
        findings.append(flow_checks.gradients(readings, np.ones(len(readings)), request.epsilon, aquifer.lengths))
    elif request.epsilon != 0 or not is_known:
        readings = readings[~readings.is_gradient]
    if not is_known:
        size = np.sqrt(np.mean(readings.values**2)) if readings.is_gradient.all() else level.drop
        readings = replace(readings, noise=np.full(len(readings), max(size / 10, 1e-30)))
    return readings, findings


def _constant(
    request: PermeabilityRequest, aquifer: Aquifer, resistivity: Estimate, control: Control
) -> dict[str, Any]:
    found = _from_resistivity(resistivity, request.level)
    if request.tracer and resistivity.value > 0:
        line = Line.of(aquifer, control)
        flow = line.flow(np.full(len(line.nodes), -np.log(resistivity.value)))
        stderr = abs(flow.inflow_slopes.sum()) * resistivity.stderr / resistivity.value
        inflow = Estimate(flow.inflow, stderr, resistivity.freedom)
        found["travel_time"] = line.travel_time(request.tracer, inflow, request.level)
    return found


def _fit_checks(readings: Readings, groups: list[GroupFit], is_known: bool, aquifer: Aquifer) -> list[Finding]:
    return [flow_checks.trend(readings, each, aquifer.lengths) for each in groups] + [
        flow_checks.scatter(float(each.residuals @ each.residuals), len(each.residuals) - 1)
        for each in groups
        if is_known and len(each.residuals) > 1 and not each.is_explained
    ]


def _along_line(
    request: PermeabilityRequest, line: Line, readings: Readings, constant: Estimate, is_known: bool, control: Control
) -> tuple[dict[str, Any], list[Finding]]:
    length, prior, small = line.aquifer.lengths[0], request.prior, request.small_scales
    start = float(-np.log(constant.value).clip(-200, 200)) if constant.value > 0 else (prior and prior.mean) or 0.0
    if prior:
        mean = start if prior.mean is None else prior.mean
        prior = prior.model_copy(update={"mean": mean, "length": prior.length or length / 5})
    if small is None and request.epsilon != 0:  # a profile would follow them, and its band would be far too narrow
        small = SmallScales()
    if small:
        small = small.model_copy(
            update={"length": small.length or max(request.epsilon or UNKNOWN_PERIOD * length, 1e-30)}
        )
    posterior = fit_profile(line, readings, start, prior, small, is_known, control)
    findings = posterior.findings
    if prior:
        in_log, u = posterior.mean, posterior.u[SHOWN]
        found = _three_ways(np.append(in_log.value, in_log.interval(request.level)), in_log.stderr)
        reach = Estimate(0, 1, in_log.freedom).interval(request.level)[1]
        lower, upper = u - reach * posterior.spread[SHOWN], u + reach * posterior.spread[SHOWN]
        band = Band(value=u.tolist(), lower=lower.tolist(), upper=upper.tolist())
        places = line.aquifer.box[0, 0] + line.nodes[SHOWN]
        found["profile"] = PermeabilityProfile(x=places.tolist(), log_permeability=band, prior=prior)
    else:
        # With a constant u the pressure is still linear in exp(-u), so that is where the interval is symmetric.
        value = float(np.exp(-posterior.mean.value))
        resistivity = Estimate(value, value * posterior.mean.stderr, posterior.mean.freedom)
        found = _from_resistivity(resistivity, request.level)
        findings = [flow_checks.existence(resistivity, request.level), *findings]
    if small:
        found["small_scales"] = small.model_copy(update={"sd": posterior.small_sd})
    if prior or request.tracer:
        found["travel_time"] = line.travel_time(request.tracer or Tracer(), posterior.inflow, request.level)
    return found, findings


def _from_resistivity(resistivity: Estimate, level: float) -> dict[str, Any]:
    low, high = resistivity.interval(level)
    u = -np.log([resistivity.value, high, low])
    relative = resistivity.stderr / resistivity.value if resistivity.value > 0 else np.nan
    return _three_ways(u, relative) | {"resistivity": resistivity.inferred(level)}


def _three_ways(u: Floats, stderr: float) -> dict[str, Any]:
    """From u and the ends of its interval."""
    return {
        "log_permeability": Inferred.of(u, stderr),
        "permeability": Inferred.of(np.exp(u), stderr * np.exp(u[0])),
        "resistivity": Inferred.of(np.exp(-u[[0, 2, 1]]), stderr * np.exp(-u[0])),
    }
