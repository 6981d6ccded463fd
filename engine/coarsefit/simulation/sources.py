"""From formulas, a preset's name or a fitted model to the model to simulate, and where it starts."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.plan import Plan
from coarsefit.core.record import validated
from coarsefit.core.refusal import Refusal
from coarsefit.data.domain import Domain
from coarsefit.data.series import MAX_STATES, state_symbols
from coarsefit.formulas.notation import parse
from coarsefit.models.build import build_model
from coarsefit.models.fitted import FittedModel
from coarsefit.models.fitted_parts import ColumnParts
from coarsefit.models.model import Model
from coarsefit.models.presets import FORMULAS
from coarsefit.models.spec import ModelSpec, as_spec
from coarsefit.simulation.levels import damaged_model
from coarsefit.simulation.limit import Effective
from coarsefit.simulation.starts import as_points, bad_start

Source = str | ModelSpec | FittedModel | Effective | Mapping[str, Any]


@dataclass(frozen=True)
class Stated:
    spec: ModelSpec
    model: Model
    theta: Floats
    points: Floats  # to start from
    held: Collection[str] = ()  # the inputs that were held in a fit
    parts: Sequence[ColumnParts] = ()


def stated(source: Source, plan: Plan, points: Floats | None) -> Stated:
    if isinstance(source, Mapping) and ("equation" in source or "model" in source):
        source = validated(FittedModel, source) if "equation" in source else validated(Effective, source)
    if isinstance(source, FittedModel) and points is None:
        points = as_points(source.typical or 0.0)
    if isinstance(source, FittedModel | Effective):
        spec = source.spec()
    else:
        spec = _of_preset(source, plan) if isinstance(source, str) else as_spec(source)
    model = _built(spec, as_points(0.0) if points is None else points, plan.inputs)
    if isinstance(source, FittedModel | Effective) and model.parameters:
        cause = f"The model has the input {model.parameters[0][:40]}, and no values for it."
        raise Refusal("missing_input", cause, "Give them in `inputs`.", "inputs")
    if unused := [name for name in plan.inputs if name not in model.covariates]:
        raise Refusal("bad_model", f"No formula uses the input {unused[0][:40]!r}.", "Leave it out.", "inputs")
    if set(plan.parameters) != set(model.parameters):
        names = ", ".join(name[:40] for name in model.parameters) or "none"
        raise Refusal(
            "bad_model", f"The model's parameters are: {names}.", "Give a value for each, and no other.", "parameters"
        )
    theta = np.array([plan.parameters[name] for name in model.parameters], np.float64)
    if points is None:
        points = _at_rest(model, theta)[None] if isinstance(source, str) else as_points(0.0)
    if not isinstance(source, FittedModel):
        return Stated(spec, model, theta, points)
    if source.parts and len(source.parts) != len(model.observed):
        raise damaged_model("The fitted model's `parts` do not match its columns.")
    return Stated(spec, model, theta, points, source.held, source.parts or ())


def _of_preset(name: str, plan: Plan) -> ModelSpec:
    """For the fewest columns that it would have these parameters with."""
    for columns in range(1, MAX_STATES + 1):
        with suppress(Refusal):
            spec = FORMULAS[name](Domain.about_zero(columns))
            if set(_built(spec, as_points(0.0), ()).parameters) == set(plan.parameters):
                return spec
    return FORMULAS[name](Domain.about_zero(1))


def _at_rest(model: Model, theta: Floats) -> Floats:
    """Where a linear drift holds the states that it depends on. All others are at zero."""
    point, held = np.zeros(model.states), sorted(model.held)
    if held and not (model.covariates or any(slope.states for slope in model.slopes)):
        values = model.program([*model.drift, *model.slopes])(point[:, None], theta).reshape(-1, model.states)
        if np.isfinite(values).all():
            point[held] = np.linalg.lstsq(values[1:][np.ix_(held, held)], -values[0, held])[0]
    return point + 0.0


def _built(spec: ModelSpec, points: Floats, inputs: Collection[str]) -> Model:
    """The formulas' keys tell the number of states. Failing that the start does, unless they speak of x alone."""
    if spec.observe is not None:
        return build_model(spec, len(spec.observe) if isinstance(spec.observe, list) else 1, inputs=inputs)
    parts = (spec.drift, spec.variance, spec.volatility, spec.diffusivity)
    keyed = max((sum("," not in key for key in part) for part in parts if isinstance(part, dict)), default=0)
    if keyed > MAX_STATES:
        raise Refusal("bad_model", f"The model has {keyed} states.", f"Use at most {MAX_STATES}.", "model")
    if (named := _states_of_potential(spec)) > 1 or keyed:
        return build_model(spec, max(named, keyed), inputs=inputs)
    for states in range(1, 4):
        with suppress(Refusal):
            fewest = build_model(spec, states, inputs=inputs)
            is_of_x = states == 1 and (fewest.jumps or any(term.formula.states for term in fewest.terms))
            if is_of_x or points.shape[-1] == 1:
                return fewest
    if points.shape[-1] > MAX_STATES:
        raise bad_start(f"The start has more than {MAX_STATES} states.")
    return build_model(spec, points.shape[-1], inputs=inputs)


def _states_of_potential(spec: ModelSpec) -> int:
    """Taken for a parameter, a state could drop out of the gradient unnoticed."""
    names = parse(str(spec.potential or 0), {}, "potential").parameters
    return max(
        (k + 1 for symbols in ("xyz", state_symbols(MAX_STATES)) for k, name in enumerate(symbols) if name in names),
        default=1,
    )
