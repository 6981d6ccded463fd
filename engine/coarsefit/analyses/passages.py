"""Mean first-passage times between wells, by quadrature or else by simulation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from coarsefit.analyses.landscape import landscape, main_state
from coarsefit.analyses.records import AnalysesAnswer, Passage
from coarsefit.analyses.replicas import sweep
from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import Parameter
from coarsefit.estimators.batches import principal_moves
from coarsefit.estimators.fit import Fit

POINTS = 1201
DIFFERENCE = 0.3  # in standard errors: wide enough to move a threshold across grid points
MOST_WELLS = 8
EFFORT = 4  # beside that for a density
FEWEST_PASSAGES = 20  # simulated, for a time to be given
LIKELY_SLOPE = 2.0  # of the logarithm of a rate, for a standard error of the parameters
NEWTON_STEPS = 25

Route = tuple[float, float]


def passages(fit: Fit) -> Section:
    state, found = main_state(fit.model), None
    if state is not None and any(formula.states for formula in fit.model.drift) and not fit.domain.winds(state):
        found = None if fit.model.is_linear else landscape(fit)
    wells = [well.position for well in found.wells] if found else []
    if state is None or not 2 <= len(wells) <= MOST_WELLS:
        return Section()
    routes = [route for low, high in pairwise(wells) for route in ((low, high), (high, low))]
    logs = _by_quadrature(fit, routes) if fit.model.is_plain else _by_simulation(fit, state, routes)
    listed, unit = [], fit.series.time_unit
    for (origin, destination), (log, error) in zip(routes, logs, strict=True):
        time, shortest, longest = np.exp(log + fit.multiple * error * np.array([0, -1, 1]))
        if np.isfinite(longest * error):
            mean = Parameter(value=time, stderr=time * error, interval=(shortest, longest), unit=unit)
            listed.append(Passage(origin=origin, destination=destination, mean_time=mean))
    return Section([AnalysesAnswer(passages=listed)])


def _by_quadrature(fit: Fit, routes: Sequence[Route]) -> Iterator[tuple[float, float]]:
    """The logarithm of each mean time, and its error."""
    # The model is trusted no further than the data went, so the ends of its range reflect.
    grid = np.linspace(*fit.domain.ends(0), POINTS)
    moves = DIFFERENCE * principal_moves(fit.covariance)
    terms = np.array([fit.model.values(grid[None], fit.theta + move) for move in (0, *moves, *-moves)])
    for route in routes:
        logs = np.log(mean_times(grid, terms[:, 0], terms[:, 1], *route))
        yield logs[0], float(np.linalg.norm(np.subtract(*np.split(logs[1:], 2)))) / (2 * DIFFERENCE)


def _by_simulation(fit: Fit, state: int, routes: Sequence[Route]) -> Iterator[tuple[float, float]]:
    """The time spent having last been at the origin, over the passages made. The end of a run then biases nothing."""
    runs = sweep(fit, EFFORT)
    for origin, destination in routes:
        if runs is None:
            yield np.nan, np.nan
            continue
        along = (runs.states[..., state] - origin) / (destination - origin)
        touched = np.maximum.accumulate(((along <= 0) | (along >= 1)) * np.arange(along.shape[1]), axis=1)
        is_bound = np.take_along_axis(along, touched, axis=1) <= 0
        made, waited = np.sum(is_bound[:, :-1] & ~is_bound[:, 1:], axis=1), is_bound[:, :-1].sum(axis=1) * runs.step
        yield _log_mean_time(runs.design, made, waited) if made.sum() >= FEWEST_PASSAGES else (np.nan, np.nan)


def _log_mean_time(design: Floats, counts: Floats, exposures: Floats) -> tuple[float, float]:
    """By a Poisson regression on the parameters, whose slopes have a weak prior so that they stay finite."""
    effects, prior = np.zeros(design.shape[1]), np.diag(np.arange(design.shape[1]) > 0) / LIKELY_SLOPE**2
    effects[0] = np.log(counts.sum() / exposures.sum())
    for _ in range(NEWTON_STEPS):
        expected = exposures * np.exp(design @ effects)
        spread = np.linalg.inv(design.T @ (design * expected[:, None]) + prior)
        move = spread @ (design.T @ (counts - expected) - prior @ effects)
        effects += move / max(1, np.abs(design @ move).max())
    return -effects[0], float(np.sqrt(effects[1:] @ effects[1:] + spread[0, 0]))


def mean_times(grid: Floats, drifts: Floats, variances: Floats, origin: float, destination: float) -> Floats:
    """For each row: the integral from origin to destination of 2/(g p) times the mass behind, p being stationary."""
    if destination < origin:
        return mean_times(-grid[::-1], -drifts[:, ::-1], variances[:, ::-1], -origin, -destination)
    spacing = grid[1] - grid[0]
    variances = np.maximum(variances, 1e-3 * np.abs(variances).mean())
    slopes = 2 * drifts / variances
    exponent = (np.cumsum(slopes, axis=1) - slopes / 2) * spacing
    log_mass = exponent + np.log(spacing / variances)
    cells = np.clip((destination - grid) / spacing + 0.5, 0, 1) - np.clip((origin - grid) / spacing + 0.5, 0, 1)
    between = cells > 0
    log_mass = log_mass[:, : np.flatnonzero(between)[-1] + 1]
    top = log_mass.max(axis=1, keepdims=True)
    mass = np.exp(log_mass - top)
    # Half of a point's own cell is behind it.
    behind = (np.cumsum(mass, axis=1) - mass / 2)[:, between[: mass.shape[1]]]
    return np.asarray(2 * (behind * np.exp(top - exponent[:, between])) @ cells[between] * spacing)
