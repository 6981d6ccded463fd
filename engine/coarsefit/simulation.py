"""Sample paths of any model."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coarsefit.control import Control
from coarsefit.kernels import kernel
from coarsefit.models.expression import derivative, state
from coarsefit.models.model import Model
from coarsefit.models.spec import ModelSpec, as_spec
from coarsefit.models.stepping import Stepper, advance, make_stepper
from coarsefit.refusal import Refusal
from coarsefit.result import FittedModel
from coarsefit.series import MAX_STATES, Floats

ACCURACY = 0.05  # a substep in relaxation times: the relative error is a sixth of its square
PIECEWISE_SUBSTEPS = 32  # at a discontinuity the scheme is no better than Euler's
MOST_SUBSTEPS = 4096
CHUNK_NORMALS = 1 << 18
CHECKED_POINTS = 256


def simulate(
    model: ModelSpec | FittedModel | Mapping[str, Any],
    parameters: Mapping[str, float] | None = None,
    *,
    samples: int,
    dt: float,
    start: ArrayLike | None = None,
    tracks: int | None = None,
    seed: int = 0,
    control: Control | None = None,
) -> Floats:
    """(samples, states), or (tracks, samples, states) if `tracks` is given. The first sample is `start`, or zero.

    `model` is formulas, with `parameters` giving a value to each name in them, or the model of a result.
    `start` is one point, or one for each track. Steps are divided as finely as the drift along the path requires.
    """
    spec = (
        ModelSpec(drift=dict(model.drift), variance=dict(model.variance))
        if isinstance(model, FittedModel)
        else as_spec(model)
    )
    origin = np.atleast_1d(np.asarray(0.0 if start is None else start, np.float64))
    parts = (spec.drift, spec.variance, spec.volatility, spec.diffusivity)
    states = max(
        origin.shape[-1], *(sum("," not in key for key in part) for part in parts if isinstance(part, dict)), 1
    )
    count = 1 if tracks is None else tracks
    if samples < 1 or count < 1 or not 0 < dt < np.inf or states > MAX_STATES:
        raise Refusal(
            "bad_simulation", "The size or step is out of range.", "Give positive `samples`, `tracks` and `dt`."
        )
    if origin.shape not in ((1,), (states,), (count, states)):
        raise Refusal(
            "bad_simulation", "The start has the wrong shape.", "Give one point, or one for each track.", "start"
        )
    built, given = Model.build(spec, states), parameters or {}
    if set(given) != set(built.parameters):
        names = ", ".join(built.parameters) or "none"
        raise Refusal(
            "bad_model", f"The model's parameters are: {names}.", "Give a value for each, and no other.", "parameters"
        )
    paths = np.empty((count, samples, states))
    paths[:, 0] = origin
    with np.errstate(all="ignore"):
        fill_paths(
            paths,
            built,
            np.array([float(given[name]) for name in built.parameters]),
            dt,
            np.random.default_rng(seed),
            control or Control(),
        )
    return paths[0] if tracks is None else paths


def fill_paths(
    paths: Floats,
    model: Model,
    theta: Floats,
    dt: float,
    generator: np.random.Generator,
    control: Control,
    box: Floats | None = None,
) -> None:
    """Continues (tracks, samples, states) from their first samples, reading the formulas only within `box`.

    A chunk that meets steeper dynamics than its substeps allow is run again with more.
    """
    count, samples, states = paths.shape
    box = np.outer([-np.inf, np.inf], np.ones(states)) if box is None else box
    stepper = make_stepper(model, theta, count, box)
    first, substeps = 1, _substeps(model, theta, paths[:, :1], dt)
    while first < samples:
        control.check(first / samples)
        if substeps > MOST_SUBSTEPS:
            raise Refusal(
                "unstable",
                f"The path leaves the formulas' domain, or runs away, after time {(first - 1) * dt:.4g}.",
                "Check the drift's sign at large states, or give another `start` or a smaller `dt`.",
                "model",
            )
        substeps = int(substeps)
        length = min(samples - first, max(1, CHUNK_NORMALS // (2 * substeps * states * count)), 64 * first)
        normals = generator.standard_normal((length * substeps, 2 * states, count))
        _run(stepper, paths[:, first - 1].T.copy(), normals, dt, substeps, paths, first)
        needed = _substeps(model, theta, paths[:, first : first + length].clip(*box), dt)
        if needed > 2 * substeps:
            substeps = min(needed, 8 * substeps)
        else:
            first += length


def _substeps(model: Model, theta: Floats, paths: Floats, dt: float) -> float:
    """From the drift's slope, and from how fast the noise changes its own strength."""
    if not np.isfinite(paths).all():
        return np.inf
    points = paths.reshape(-1, model.states).T
    points = points[:, :: max(1, points.shape[1] // CHECKED_POINTS)]
    bends = model.program(derivative(derivative(model.variance(k, k), state(k)), state(k)) for k in range(model.states))
    rate = model.typical_rate(points, theta) + np.median(np.abs(np.nan_to_num(bends(points, theta))).max(axis=0))
    return float(max(PIECEWISE_SUBSTEPS if model.is_piecewise else 1, np.ceil(rate * dt / ACCURACY)))


@kernel
def _run(
    stepper: Stepper, points: Floats, normals: Floats, dt: float, substeps: int, paths: Floats, first: int
) -> None:
    for k in range(len(normals)):
        advance(stepper, points, normals[k], dt / substeps)
        if (k + 1) % substeps == 0:
            for track in range(len(paths)):
                for i in range(len(points)):
                    paths[track, first + k // substeps, i] = points[i, track]
