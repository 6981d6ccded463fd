"""The bias of a filter's approximation, measured on simulations of the fit and taken out.

This is indirect inference by the score: it seeks the parameters whose simulated records have their maximum where the
real record has its own.
"""

from dataclasses import dataclass, replace

import numpy as np

from coarsefit.core.arrays import Floats, typical_size
from coarsefit.core.refusal import Refusal
from coarsefit.data.domain import Domain
from coarsefit.data.series import Series
from coarsefit.estimators.fit import FitProblem
from coarsefit.estimators.likelihood.evidence import inverse_information
from coarsefit.estimators.likelihood.maximum import Maximum
from coarsefit.estimators.likelihood.noise_model import NoiseModel
from coarsefit.estimators.likelihood.surface import Surface
from coarsefit.filters.choice import filter_for
from coarsefit.filters.frame import Frame
from coarsefit.models.noise import Noise
from coarsefit.simulation.inputs import covariates_of
from coarsefit.simulation.simulator import Simulator

RECORDS, AMPLE_SAMPLES = 8, 1 << 16  # a simulation is so many times the record, or of a long one, at least as long
LONGEST_PATH = 2048
MOST_ROUNDS = 3
MOST_SUBSTEPS = 128
DOUBT = 0.5  # the share of a correction that is added to the errors, since it rests on the model being exactly right


@dataclass(frozen=True)
class Correction:
    move: Floats
    allowance: Floats  # covariance


def correction(problem: FitProblem, top: Maximum, noise: Noise, states: Domain) -> Correction | None:
    """`states` are as the model writes them. None if the fit cannot be simulated, or its simulations not filtered."""
    frame, model, count = top.surface.filter.frame, problem.model, len(top.theta)
    errors, theta = np.sqrt(np.diag(top.evidence.nominal)[:count]), top.theta
    given = frame.series.errors
    variances = noise.variances if given is None else np.nanmean(given**2, axis=1)
    known, differences = NoiseModel(top.surface.noise.units, variances, 0.0), top.surface.directions[:count, :count]
    for _ in range(MOST_ROUNDS):
        if (series := _simulated(problem, frame.series, theta, variances, states)) is None:
            return None
        filter_ = filter_for(Frame(series, frame.model, frame.domain, 0.0), top.theta, problem.options.seed)
        information, score = np.zeros((count, count)), np.zeros(count)
        for stretch in Surface(filter_, known, top.theta, problem.control, differences).residuals(top.theta):
            more = stretch.normal_equations
            information, score = information + more[0], score + more[1]
        if not np.isfinite(information).all():
            return None
        inverse = differences @ inverse_information(information)
        bias = inverse @ score
        # No step goes over half way to a bound, where a model may be degenerate.
        theta = np.clip(theta - bias, (theta + model.lower) / 2, (theta + model.upper) / 2)
        if (np.abs(bias) < errors).all():
            break
    move = theta - top.theta
    return Correction(move, inverse @ differences.T + DOUBT**2 * np.outer(move, move))


def _simulated(problem: FitProblem, series: Series, theta: Floats, noise: Floats, states: Domain) -> Series | None:
    """Evenly sampled tracks, as long as the record's runs, from states that it went through."""
    model, generator, sizes = problem.model, np.random.default_rng(problem.options.seed), np.diff(series.starts)
    length = int(np.clip(typical_size(sizes), 2, LONGEST_PATH))
    count = min(RECORDS * series.samples, max(AMPLE_SAMPLES, series.samples)) // length
    runs = generator.choice(len(sizes), count, p=sizes / sizes.sum())
    firsts = series.starts[runs] + generator.integers(np.maximum(sizes[runs] - length, 1))
    paths, times = np.empty((count, length, model.states)), np.arange(length, dtype=np.float64) * series.mean_step
    paths[:, 0] = states.points[
        : model.states, firsts * (states.points.shape[1] - states.extremes.shape[1]) // series.samples
    ].T
    covariates, timeline = None, None
    if series.timeline is not None:
        began, tracks = series.timeline[:, firsts]
        covariates = covariates_of(model.covariates, series.inputs, began, tracks.astype(np.int64), series.time_zero)
        timeline = np.array([np.add.outer(began, times).ravel(), np.repeat(tracks, length)])
    simulator = Simulator(model, theta, covariates, affordable=MOST_SUBSTEPS)
    try:
        simulator.fill(paths, series.mean_step, generator, replace(problem.control, on_progress=None))
    except Refusal:
        problem.control.check()
        return None
    values = simulator.observed(paths, times).reshape(-1, series.columns)
    values = values + np.sqrt(noise) * generator.standard_normal(values.shape)
    return Series(
        values=np.ascontiguousarray(values.T),
        offsets=np.arange(count + 1) * length,
        dt=series.mean_step,
        steps=None,
        errors=None,
        names=series.names,
        units=series.units,
        time_unit=series.time_unit,
        periods=series.periods,
        inputs=series.inputs,
        covariates=series.covariates,
        timeline=timeline,
        time_zero=series.time_zero,
    )
