"""Sample paths of a reference system or of any model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coarsefit.core import memory
from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.plan import Plan
from coarsefit.core.record import validated
from coarsefit.core.refusal import Refusal
from coarsefit.data.forcing import Forcing
from coarsefit.data.series import state_symbols
from coarsefit.models.model import Model
from coarsefit.models.presets import FORMULAS
from coarsefit.simulation.inputs import check_spanned, covariates_of, given_inputs, samples_spanned
from coarsefit.simulation.instrument import Exposure, observe
from coarsefit.simulation.interpreted import Interpreted
from coarsefit.simulation.levels import add_levels
from coarsefit.simulation.limit import Effective, describe, effective_of
from coarsefit.simulation.simulator import Simulator
from coarsefit.simulation.sources import Source, stated
from coarsefit.simulation.starts import as_points, by_row
from coarsefit.simulation.systems.catalogue import SYSTEMS, find_system, parameters_of
from coarsefit.simulation.systems.system import Dynamics, check_bounded

SAMPLES, FEWEST_SAMPLES = 10_000, 100  # defaults: over all the tracks of a model, and in any one track
VALUE_BYTES = 16  # of memory: the value, and a copy where only some variables are returned


@dataclass(frozen=True)
class Budget:
    """The most numbers that a simulation may return, and the most inner steps that it may take."""

    values: float = 2**32
    steps: float = 2**50


@dataclass(frozen=True)
class Simulation:
    paths: Floats  # (tracks, samples, columns)
    names: tuple[str, ...]
    plan: Plan  # with every default filled in
    truth: Callable[[], Effective]
    inputs: Mapping[str, Forcing] = field(default_factory=dict)

    @cached_property
    def effective(self) -> Effective:
        """Found when it is asked for, as it may take a cell problem."""
        return self.truth()


def simulate(
    model: Source,
    parameters: Mapping[str, float] | None = None,
    *,
    samples: int | None = None,
    dt: float | None = None,
    start: ArrayLike | None = None,
    tracks: int | None = None,
    noise: ArrayLike | None = None,
    averaging: float = 0.0,
    inputs: Mapping[str, Any] | None = None,
    states: bool = False,
    seed: int = 0,
    control: Control | None = None,
) -> Floats:
    """(samples, columns), or (tracks, samples, columns) if `tracks` or several starts are given.

    `model` is a system's name, with `parameters` in place of its defaults; formulas or a preset's name, with
    `parameters` giving a value to each name in them; or the model of a result, with its trend and cycles. `start` is
    one point, or several that share the tracks equally. Without it, formulas start at zero and the others at a typical
    point. `noise` is the standard deviation of observation noise, and `averaging` the share of each step that a sample
    is the mean of. Steps are divided as finely as the equations require.

    `inputs` gives each input of the formulas by name: a constant, a value for each sample, or {"times", "values",
    "held"}. The columns are what the model observes. With `states`, every state follows them, free of noise.
    """
    deviations = None if noise is None else np.asarray(noise).tolist()
    fields = {"samples": samples, "dt": dt, "tracks": tracks, "noise": deviations, "averaging": averaging, "seed": seed}
    try:
        plain = {name: _plain(values) for name, values in (inputs or {}).items()}
        plan = validated(Plan, fields | {"parameters": parameters or {}, "inputs": plain, "states": states})
    except Refusal as refusal:
        raise Refusal("bad_simulation", refusal.cause, refusal.remedy, refusal.field) from None
    # One name may be both a system's and a preset's. The parameters then tell which is meant.
    is_system = isinstance(model, str) and model in SYSTEMS and set(plan.parameters) <= set(SYSTEMS[model].defaults)
    paths = simulated(model, plan, start, control, is_system=is_system).paths
    return paths[0] if tracks is None and len(paths) == 1 else paths


def _plain(values: Any) -> Any:
    if isinstance(values, Mapping):
        return {name: _plain(each) for name, each in values.items()}
    return np.asarray(values).tolist() if hasattr(values, "__array__") else values


def effective(system: str, parameters: Mapping[str, float] | None = None) -> Effective:
    """The true equation of a system at large scales. For `heston` it is that of the mean variance."""
    found = find_system(system)
    return describe(found.limit(parameters_of(found, parameters or {})), len(found.start))


def simulated(
    model: Source,
    plan: Plan,
    start: ArrayLike | None = None,
    control: Control | None = None,
    budget: Budget | None = None,
    *,
    is_system: bool = False,
) -> Simulation:
    """The paths, with their true equation. The one way to a simulation, for every interface."""
    points, control, budget = None if start is None else as_points(start), control or Control(), budget or Budget()
    if isinstance(model, str) and (is_system or model not in FORMULAS):
        return _of_system(model, plan, points, control, budget)
    return _of_formulas(model, plan, points, control, budget)


def _of_system(name: str, plan: Plan, points: Floats | None, control: Control, budget: Budget) -> Simulation:
    system = find_system(name)
    if extra := "inputs" if plan.inputs else "states" if plan.states else None:
        raise Refusal("not_applicable", f"A reference system takes no `{extra}`.", "Give it as formulas.", extra)
    parameters, states = parameters_of(system, plan.parameters), len(system.start)
    starts = by_row(np.array([system.start]) if points is None else points, states, plan.tracks)
    run = _Run.of(plan, starts, states, system.samples, plan.dt or system.dt, system.noise, budget)
    paths = run.paths(system.dynamics(parameters), control, tallies=int(system.path_limit is not None))
    gathered = paths[:, -1, -1] - paths[:, 0, -1]

    def truth() -> Effective:
        if system.path_limit is None:
            return describe(system.limit(parameters), states)
        duration = (run.samples - 1) * run.dt
        limit = system.path_limit(parameters, gathered.mean() / duration) if duration else system.limit(parameters)
        return describe(limit, states, gathered.tolist() if run.tracks > 1 else float(gathered[0]))

    filled = run.filled(parameters.model_dump())
    return Simulation(np.ascontiguousarray(paths[..., :states]), system.columns or state_symbols(states), filled, truth)


def _of_formulas(source: Source, plan: Plan, points: Floats | None, control: Control, budget: Budget) -> Simulation:
    given = stated(source, plan, points)
    model, columns = given.model, len(given.model.observed)
    if plan.dt is None:
        raise Refusal("missing_field", "Formulas have no default step.", "Give `dt`, the time between samples.", "dt")
    inputs, starts = given_inputs(plan, plan.dt, given.held), by_row(given.points, model.states, plan.tracks)
    if plan.states or not model.shows_its_states:
        starts = np.pad(starts, ((0, 0), (columns, 0)))
    sized = plan.model_copy(update={"samples": plan.samples or samples_spanned(inputs, plan.dt)})
    run = _Run.of(sized, starts, columns, SAMPLES, plan.dt, 0.0, budget)
    check_spanned(inputs, (run.samples - 1) * run.dt)
    affordable = budget.steps / (run.tracks * max(1, run.exposure.points(run.samples) - 1))
    simulator = Simulator(model, given.theta, covariates_of(model.covariates, inputs), affordable=affordable)
    if points is None and not (model.covariates or _moves(simulator, starts[:, -model.states :])):
        cause = "The drift and the variance are zero at the default start, so the path would never move."
        raise Refusal("missing_field", cause, "Give `start`.", "start")
    names = _column_names(model) + tuple(f"state_{symbol}" for symbol in model.symbols) * plan.states
    paths = np.ascontiguousarray(run.paths(Interpreted(simulator), control)[..., : len(names)])
    add_levels(paths, given.parts, run.dt, control)
    check_bounded(paths)
    formulas = given.spec.model_dump(exclude_none=True, exclude={"start", "bounds"})
    filled = run.filled(plan.parameters)
    return Simulation(paths, names, filled, lambda: effective_of(model, formulas, plan.parameters), inputs)


def _moves(simulator: Simulator, starts: Floats) -> bool:
    model = simulator.model
    formulas = [*(term.formula for term in model.terms), *(j.rate * size for j in model.jumps for size in j[2:])]
    return bool(simulator.evaluate(formulas, starts[:, None], np.zeros(1)).any())


def _column_names(model: Model) -> tuple[str, ...]:
    """A column that shows one state directly has that state's name."""
    sources = model.sources
    return tuple(
        model.symbols[source]
        if source >= 0 and sources.count(source) == 1
        else "observed" + f"_{k + 1}" * (len(sources) > 1)
        for k, source in enumerate(sources)
    )


@dataclass(frozen=True)
class _Run:
    """A plan with nothing left open, and within the budget of values."""

    plan: Plan
    starts: Floats
    tracks: int
    samples: int
    dt: float
    noise: Floats
    exposure: Exposure
    budget: Budget

    @staticmethod
    def of(plan: Plan, starts: Floats, columns: int, samples: int, dt: float, noise: float, budget: Budget) -> "_Run":
        tracks, states = plan.tracks or len(starts), starts.shape[1]
        samples = plan.samples or max(FEWEST_SAMPLES, samples // tracks)
        deviations = np.atleast_1d(np.array(noise if plan.noise is None else plan.noise, np.float64))
        if len(deviations) not in (1, columns):
            cause = f"There are {len(deviations)} noise deviations for {columns} columns."
            raise Refusal("bad_noise", cause, "Give one, or one for each column.", "noise")
        if (values := tracks * samples * states) > budget.values:
            cause = f"The record would hold {values:,} values, and the limit is {budget.values:,.0f}."
            raise Refusal("too_large", cause, "Ask for fewer `samples` or `tracks`.", "samples")
        memory.need("paths", values * VALUE_BYTES)
        return _Run(
            plan, starts, tracks, samples, dt, np.resize(deviations, columns), Exposure.of(plan.averaging), budget
        )

    def paths(self, dynamics: Dynamics, control: Control, tallies: int = 0) -> Floats:
        """`tallies` are further variables to record, which start at zero."""
        exposure = self.exposure
        steps = self.tracks * dynamics.steps(self.starts, self.dt / exposure.parts, exposure.points(self.samples))
        if steps > self.budget.steps:
            raise Refusal(
                "too_large",
                f"The record would take {steps:.2g} inner steps, and the limit is {self.budget.steps:.2g}.",
                "Ask for fewer `samples` or `tracks`, a shorter `dt`, or less extreme `parameters` and `start`.",
                "samples",
            )
        starts = np.repeat(np.pad(self.starts, ((0, 0), (0, tallies))), self.tracks // len(self.starts), axis=0)
        paths = observe(dynamics, starts, self.samples, self.dt, exposure, self.noise, self.plan.seed, control)
        check_bounded(paths)
        return paths

    def filled(self, parameters: Mapping[str, float]) -> Plan:
        sizes = {"samples": self.samples, "tracks": self.tracks, "dt": self.dt}
        return self.plan.model_copy(update=sizes | {"parameters": dict(parameters), "noise": self.noise.tolist()})
