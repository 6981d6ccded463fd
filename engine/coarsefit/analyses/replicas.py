"""Simulated runs of a fit, like the record's own: from its states, under its time and inputs."""

from dataclasses import dataclass

import numpy as np

from coarsefit.analyses.parameter_draws import parameter_draws
from coarsefit.core.arrays import Floats, Integers, typical_size
from coarsefit.core.refusal import Refusal
from coarsefit.estimators.fit import Fit
from coarsefit.simulation.inputs import covariates_of
from coarsefit.simulation.simulator import Simulator
from coarsefit.simulation.substeps import Reached

FEWEST_PATHS, PATHS_EACH = 64, 8  # in all, and for each parameter
MOST_PATHS = 256
MOST_SAMPLES = 2048
LONGEST_STEP = 0.25  # in relaxation times
INNER_STEPS = 2e7  # of all paths, for the estimates: a stiff model gets shorter or fewer runs
PATIENCE = 4  # times as many, for parameters that are drawn or states that are steep
SETTLING = 0.1  # of an unforced run: left out, as it still recalls the record that it began in


@dataclass(frozen=True)
class Replicas:
    simulator: Simulator
    states: Floats  # (paths, samples, states)
    step: float

    def observed(self) -> Floats:
        return self.simulator.observed(self.states, np.arange(self.states.shape[1], dtype=np.float64) * self.step)


def replicas(
    fit: Fit,
    theta: Floats,
    count: int,
    samples: int,
    step: float,
    generator: np.random.Generator,
    firsts: Integers | None = None,
) -> Replicas | None:
    """None for a model that is too singular to simulate. Observed states may begin at the samples `firsts`."""
    series, model, points = fit.series, fit.model, fit.domain.points
    paths, covariates = np.empty((count, samples, model.states)), None
    if model.covariates and series.timeline is not None:
        places = _first_samples(fit, count, (samples - 1) * step, generator) if firsts is None else firsts
        chosen = places * (points.shape[1] - fit.domain.extremes.shape[1]) // series.samples
        began, tracks = series.timeline[:, places]
        covariates = covariates_of(model.covariates, series.inputs, began, tracks.astype(np.int64), series.time_zero)
    else:
        chosen = generator.choice(points.shape[1], count)
    paths[:, 0] = (points[: model.states, chosen] if firsts is None else series.points[: model.states, firsts]).T
    # Formulas are trusted no further than the states went. Lines need no such care, and hidden tails are unseen.
    seen = fit.domain.extremes[: model.states]
    margin = np.outer([-1, 1], fit.domain.spread * np.isin(np.arange(model.states), model.hidden))
    box = None if model.is_linear and not model.is_plain else np.array([seen.min(axis=1), seen.max(axis=1)]) + margin
    affordable = PATIENCE * max(INNER_STEPS / (count * samples), _substeps(fit, step))
    simulator = Simulator(model, theta, covariates, box, affordable)
    try:
        simulator.fill(paths, step, generator, fit.control)
    except Refusal:
        fit.control.check()
        return None
    return Replicas(simulator, paths, step)


def affordable_samples(fit: Fit, step: float) -> int:
    return int(INNER_STEPS / _substeps(fit, step))


def _substeps(fit: Fit, step: float) -> float:
    return Reached(fit.model, fit.domain.points, fit.theta, np.zeros(0), np.zeros(0, np.int64), None).substeps(step)


def _first_samples(fit: Fit, count: int, duration: float, generator: np.random.Generator) -> Integers:
    """Anywhere in the record from which `duration` fits into the run, or else at the run's start."""
    series = fit.series
    run = np.searchsorted(series.starts, generator.integers(series.samples, size=count), side="right") - 1
    room = np.maximum(np.diff(series.starts)[run] - int(duration / series.mean_step), 1)
    return np.asarray(series.starts[run] + generator.integers(room))


@dataclass(frozen=True)
class Sweep:
    """Replicas that each have their own parameters. What they show is regressed on those, for its uncertainty."""

    states: Floats  # (paths, samples, states)
    step: float
    design: Floats  # (paths, 1 + directions): a constant, then the parameters as uncorrelated standard scores

    def mean_and_error(self, values: Floats) -> tuple[Floats, Floats]:
        """Of (paths, ...) values. The error holds the simulation's own, and so errs on the wide side."""
        effects = self.design.T @ values / len(values)
        return effects[0], np.sqrt(np.sum(effects[1:] ** 2, axis=0) + values.var(axis=0) / len(values))


def sweep(fit: Fit, effort: int = 1) -> Sweep | None:
    """`effort` multiplies both the paths and their greatest length, for what is rare."""
    series, model, generator = fit.series, fit.model, np.random.default_rng(fit.options.seed)
    count = min(effort * max(PATHS_EACH * len(fit.theta), FEWEST_PATHS), MOST_PATHS)
    sizes = np.diff(series.starts)
    duration = (typical_size(sizes) if model.covariates else series.samples) * series.mean_step
    step = max(min(LONGEST_STEP / max(fit.rate, 1e-300), duration / (effort * MOST_SAMPLES)), series.mean_step)
    samples = int(max(min(duration / step, effort * MOST_SAMPLES, affordable_samples(fit, step) / count), 2))
    point = np.append(fit.domain.typical, fit.domain.middle()[model.states :, 0])
    theta = parameter_draws(model, fit.theta, fit.covariance, point, count, generator)
    if (found := replicas(fit, theta, count, samples, step, generator)) is None:
        return None
    changes = theta.T - theta.mean(axis=1)
    scores, sizes, _ = np.linalg.svd(changes / np.maximum(changes.std(axis=0), 1e-300), full_matrices=False)
    design = np.column_stack([np.ones(count), scores[:, sizes > 1e-9] * np.sqrt(count)])
    return Sweep(found.states[:, 0 if model.covariates else int(SETTLING * samples) :], step, design)
