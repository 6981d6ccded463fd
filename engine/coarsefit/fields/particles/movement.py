"""The speed and the range of a position with inertia, from the stationary law of the preset `inertial`."""

import numpy as np

from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import OpenEnded
from coarsefit.data.geographic import in_degrees, map_centre
from coarsefit.estimators.fit import Fit
from coarsefit.fields.particles.answer import Movement, ParticleAnswer
from coarsefit.fields.particles.units import is_length, unit_of
from coarsefit.formulas.expression import Expression, apply, derivative, parameter, total

FORGOTTEN = 5.0  # decay times of the velocity,
BRIEFEST_STEPS = 0.1  # that this share of the steps must be under for a speed
TURN, OUTLINE = 2 * np.pi, 73
UNIT_AREA = -TURN * np.log(1 - 0.95)  # holds 95% of two independent standard Gaussians


def movement(fit: Fit) -> Section:
    series, model, count = fit.series, fit.model, fit.series.columns
    if series.has_mixed_units or (count == 1 and not is_length(series.units[0])):
        return Section()
    gamma, k, velocities = parameter("gamma"), parameter("k"), range(count, 2 * count)
    # Their inverses are nearly linear in gamma and k, which the data may hardly tell from zero.
    per_squared_speed = gamma * 2 / total(model.variance(v, v) for v in velocities)
    speed = _root_of(_inverse(fit, per_squared_speed, unit_of(series, 0, squared=False, per_time=True)))
    area = None
    if count > 1:
        a, b = velocities[:2]
        spread = apply("sqrt", model.variance(a, a) * model.variance(b, b) - model.variance(a, b) ** 2)
        area = _inverse(fit, gamma * k * 2 / (spread * UNIT_AREA), unit_of(series, 0, squared=True, per_time=False))
    crossings, outline = (_crossings(fit), _outline(fit)) if area else (None, None)
    brief = series.dt if series.steps is None else np.quantile(series.steps, BRIEFEST_STEPS)
    speed = speed if fit.theta[model.parameters.index("gamma")] * brief < FORGOTTEN else None
    found = Movement(speed=speed, area=area, crossings=crossings, outline=outline)
    return Section([ParticleAnswer(movement=found if speed or area else None)])


def _crossings(fit: Fit) -> float:
    values = dict(zip(fit.model.parameters, fit.theta, strict=True))
    slowest = -np.roots([1, values["gamma"], values["k"]]).real.max()
    return float(slowest * fit.series.increments * fit.series.mean_step)


def _outline(fit: Fit) -> list[tuple[float, float]]:
    series, values = fit.series, dict(zip(fit.model.parameters, fit.theta, strict=True))
    sizes = np.array([values["sigma_x"], values["sigma_y"]])
    sizes *= np.sqrt(UNIT_AREA / (TURN * values["gamma"] * values["k"]))
    angles = np.linspace(0, TURN, OUTLINE) + np.array([[0], [np.arccos(values["rho_xy"])]])
    points = np.array([[values["mean_x"]], [values["mean_y"]]]) + sizes[:, None] * np.cos(angles)
    if series.degrees is not None and series.names[:2] == ("east", "north"):
        fix = np.flatnonzero(np.isfinite(series.values[0]))[-1]
        points = in_degrees(points, series.values[:2, fix], series.degrees[:, fix], map_centre(series.degrees))
    return [(x, y) for x, y in points.T.tolist()]


def _inverse(fit: Fit, formula: Expression, unit: str | None) -> OpenEnded | None:
    formulas = [formula, *(derivative(formula, parameter(name)) for name in fit.model.parameters)]
    curve: Floats = fit.model.program(formulas)(fit.domain.middle(), fit.theta)[:, 0]
    value, half = curve[0], fit.multiple * np.sqrt(abs(curve[1:] @ fit.covariance @ curve[1:]))
    if not (value > 0 and np.isfinite(half / value**2)):
        return None
    return OpenEnded.inverse_of(value, value - half, value + half, fit.multiple, unit)


def _root_of(square: OpenEnded | None) -> OpenEnded | None:
    if square is None:
        return None
    root, (low, high) = square.value**0.5, square.interval
    interval = (low**0.5, high and high**0.5)
    return OpenEnded(value=root, stderr=square.stderr / (2 * root), interval=interval, unit=square.unit)
