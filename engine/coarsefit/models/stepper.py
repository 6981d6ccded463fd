"""Moves many points along a model's paths at once, for the simulator and the filter."""

from typing import NamedTuple

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.core.kernels import aligned, inner
from coarsefit.formulas.compiler import copy, run
from coarsefit.models.model import Model


class Stepper(NamedTuple):
    code: Integers
    drift: Integers  # registers
    variance: Integers  # (states, states) registers, -1 for zero
    crossed: bool
    box: Floats  # (2, states): formulas are read at the nearest point inside it
    registers: Floats
    paces: Floats  # (2, width): each point's own factor on the step, and its square root
    covariates: Floats  # (3, covariates, width): at the step's start, middle and end, for the caller to fill
    is_smooth: Mask  # of each state: it has no noise of its own
    smooth_lines: int  # of the code, that give those states' drifts; -1 if there are none
    is_constant: bool  # the variance, so that its root is taken once
    is_rooted: Mask  # one cell: that has been done
    first_drift: Floats  # scratch from here on
    first_variance: Floats
    root: Floats


def make_stepper(model: Model, theta: Floats, width: int, box: Floats) -> Stepper:
    """`theta` is one vector, or a column for each of `width` points."""
    program, states = model.program(term.formula for term in model.terms), model.states
    registers, paces = aligned(program.size, width), aligned(2, width)
    registers[:], paces[:] = program.registers(theta, width), 1
    lines = np.flatnonzero(np.isin(program.body[:, 1], program.outputs[list(model.smooth)]))
    return Stepper(
        code=program.body,
        drift=program.outputs[:states].copy(),
        variance=variance_registers(model),
        crossed=len(model.terms) > 2 * states,
        box=np.array(box, np.float64),
        registers=registers,
        paces=paces,
        covariates=aligned(3, len(model.covariates), width),
        is_smooth=np.isin(np.arange(states), model.smooth),
        smooth_lines=int(lines.max(initial=-1)) + 1 if model.smooth else -1,
        is_constant=model.has_constant_variance,
        is_rooted=np.zeros(1, np.bool_),
        first_drift=aligned(states, width),
        first_variance=aligned(states, states, width),
        root=aligned(states, states, width),
    )


def variance_registers(model: Model) -> Integers:
    outputs, registers = model.program(term.formula for term in model.terms).outputs, np.full((model.states,) * 2, -1)
    for k, term in enumerate(model.terms[model.states :], model.states):
        registers[term.column, term.row] = outputs[k]
    return registers


@inner
def advance(stepper: Stepper, points: Floats, normals: Floats, step: float) -> None:
    """One step of Anderson and Mattingly's weak trapezoidal scheme, which uses two normals for each state.

    Half an Euler step is followed by half a step with f and g extrapolated from both halves. The law of
    the result is right to second order for any f and g, without their derivatives.
    """
    states, width = points.shape
    registers, half, pace, root_pace = stepper.registers, step / 2, stepper.paces[0], stepper.paces[1]
    for stage in range(2):
        _evaluate(stepper, points, stage, len(stepper.code))
        for i in range(states):
            point, drift, now = points[i], stepper.first_drift[i], registers[stepper.drift[i]]
            for p in range(width):
                drift[p] = _extrapolated(drift[p], now[p], stage)
                point[p] += half * pace[p] * drift[p]
            for j in range(0 if stepper.crossed else i, 0 if stepper.is_smooth[i] else i + 1):
                _cholesky_entry(stepper, i, j, stage)
                root, normal, scale = stepper.root[i, j], normals[stage * states + j], np.sqrt(half)
                for p in range(width):
                    point[p] += scale * root_pace[p] * root[p] * normal[p]
        stepper.is_rooted[0] = True
    # A state that integrates a noisy one would get half as much again as its true variance. Trapezoids mend that.
    if stepper.smooth_lines >= 0:
        _evaluate(stepper, points, 2, stepper.smooth_lines)
    for i in range(states):
        point, drift, extrapolated = points[i], registers[stepper.drift[i]], stepper.first_drift[i]
        for p in range(width if stepper.is_smooth[i] else 0):
            point[p] += half / 2 * pace[p] * (drift[p] - extrapolated[p])


@inner
def _evaluate(stepper: Stepper, points: Floats, stage: int, lines: int) -> None:
    states, width = points.shape
    for i in range(states):
        inside, point, low, high = stepper.registers[i], points[i], stepper.box[0, i], stepper.box[1, i]
        for p in range(width):
            inside[p] = min(max(point[p], low), high)
    for k in range(stepper.covariates.shape[1]):
        copy(stepper.registers[states + k], stepper.covariates[stage, k], width)
    run(stepper.code[:lines], stepper.registers, width)


@inner
def _extrapolated(first: float, now: float, stage: int) -> float:
    return 2 * now - first if stage else now


@inner
def _cholesky_entry(stepper: Stepper, i: int, j: int, stage: int) -> None:
    if stepper.is_constant and stepper.is_rooted[0]:
        return
    out, variance, register = stepper.root[i, j], stepper.first_variance[i, j], stepper.variance[i, j]
    now = stepper.registers[register]
    for p in range(len(out)):
        out[p] = variance[p] = _extrapolated(variance[p], now[p], stage) if register >= 0 else 0.0
    for k in range(j if stepper.crossed else 0):
        left, right = stepper.root[i, k], stepper.root[j, k]
        for p in range(len(out)):
            out[p] -= left[p] * right[p]
    if i == j:
        for p in range(len(out)):
            out[p] = np.sqrt(0.0 if out[p] < 0 else out[p])
    else:
        pivot = stepper.root[j, j]
        for p in range(len(out)):
            out[p] = out[p] / pivot[p] if pivot[p] > 0 else 0.0
