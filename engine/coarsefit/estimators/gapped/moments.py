"""Lays a set of moment equations out for the pyramid, and runs it over a series."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from coarsefit.control import Control
from coarsefit.estimators.batches import batch_count, batch_level
from coarsefit.estimators.gapped import pyramid
from coarsefit.estimators.gapped.pyramid import HALO, TILE, TILE_LEVELS
from coarsefit.kernels import run_all
from coarsefit.models.expression import ZERO, Expression
from coarsefit.models.program import BLOCK, assemble
from coarsefit.series import Floats, Integers, Series

CHUNK_TILES = 16


@dataclass(frozen=True)
class Integral:
    """Of `rate` over each step, by the rule of `trapezoid_corrections`, plus the step of `state` if any."""

    rate: Expression
    end: Expression = ZERO
    excess: Expression = ZERO
    state: int = -1


@dataclass(frozen=True)
class Equation:
    """A drift explains `known`; a variance explains the product of two equations' `known`, less its own."""

    known: Integral
    regressors: Sequence[Integral]
    instruments: Sequence[Expression]
    factors: tuple[int, int] | None = None


@dataclass(frozen=True)
class Moments:
    """One equation's sums of instrument times column, by rung and batch."""

    residual: Floats  # (rungs, batches, instruments)
    design: Floats  # (rungs, batches, instruments, regressors)
    by_factor: dict[int, Floats]  # like `design`, for the regressors of the equations that a variance multiplies
    plain: Floats  # (rungs, batches, pyramid.PLAIN_SUMS)

    def only(self, rung: int) -> "Moments":
        one = slice(rung, rung + 1)
        return Moments(
            self.residual[one], self.design[one], {k: v[one] for k, v in self.by_factor.items()}, self.plain[one]
        )


def sum_moments(
    series: Series,
    equations: Sequence[Equation],
    numbers: Mapping[str, float],
    rungs: Integers,
    control: Control,
    *,
    start_weight: float = 0.5,
    most_tiles: int | None = None,
) -> list[Moments]:
    """`rungs` has rows of (level, offset, equation or -1 for all). `most_tiles` spreads a part of the record."""
    integrals = [integral for e in equations for integral in (e.known, *e.regressors)]
    instruments = [instrument for e in equations for instrument in e.instruments]
    formulas = (*(f for i in integrals for f in (i.rate, i.end, i.excess)), *instruments)
    program = assemble(formulas, series.states, tuple(numbers))
    changes = np.column_stack([[i.state for i in integrals], program.outputs[: 3 * len(integrals)].reshape(-1, 3)])
    changes[[i.end is ZERO and i.excess is ZERO for i in integrals], pyramid.END] = -1
    table, slots = _equation_table(equations, len(integrals))
    levels, level = int(rungs[:, 0].max()) + 1, batch_level(series)
    layout = pyramid.Layout(
        program.body, changes, program.outputs[3 * len(integrals) :], table, rungs, levels, level, start_weight
    )
    path = pyramid.Path(series.values, np.empty(0) if series.steps is None else series.steps, series.dt, series.starts)
    registers = program.registers(np.array(list(numbers.values())), BLOCK)

    rows = len(integrals) + len(instruments) + 1
    scratch_rows = pyramid.SCRATCH_ROWS + max(len(e.instruments) for e in equations)
    sums = np.zeros((batch_count(series), len(rungs), slots[-1]))
    top = np.zeros((rows * (levels > TILE_LEVELS), series.samples >> TILE_LEVELS))
    tiles = np.arange(-(-series.samples // TILE))
    chunk_tiles = max(CHUNK_TILES, (1 << level) // TILE)  # whole batches, so that no two chunks share a sum
    if most_tiles is not None and len(tiles) > most_tiles:
        tiles, chunk_tiles = tiles[:: len(tiles) // most_tiles], len(tiles)

    def sweep(chunk: Integers) -> None:
        control.check()
        width = HALO + min(TILE, series.samples) + 8
        work = [np.empty((height, width)) for height in (rows, rows, scratch_rows)]
        pyramid.sweep(path, layout, np.array(chunk), registers.copy(), work[0], work[1], work[2], top, sums)

    run_all(sweep, (tiles[first : first + chunk_tiles] for first in range(0, len(tiles), chunk_tiles)))
    width = top.shape[1]
    spare, scratch = np.empty((rows, width // 2 + 1)), np.empty((scratch_rows, width))
    pyramid.climb(layout, top, spare, scratch, width, 0, TILE_LEVELS, levels, sums)
    by_rung = sums.transpose(1, 0, 2)
    return [_unpack(by_rung[..., slots[k] : slots[k + 1]], equations, k) for k in range(len(equations))]


def _factors(equations: Sequence[Equation], index: int) -> dict[int, int]:
    """The distinct equations that a variance multiplies, with their numbers of regressors."""
    return {k: len(equations[k].regressors) for k in equations[index].factors or ()}


def _equation_table(equations: Sequence[Equation], first_instrument: int) -> tuple[Integers, list[int]]:
    rows = np.cumsum([0] + [1 + len(e.regressors) for e in equations])
    table, slots = [], [0]
    for k, equation in enumerate(equations):
        regressors, instruments = len(equation.regressors), len(equation.instruments)
        slopes = list(_factors(equations, k).values())
        left, right = (rows[side] for side in equation.factors) if equation.factors else (-1, -1)
        left_slopes, right_slopes = [*slopes, 0, 0][:2]
        table.append([rows[k], regressors, first_instrument, instruments, left, left_slopes, right, right_slopes])
        table[-1].append(slots[-1])
        first_instrument += instruments
        slots.append(slots[-1] + instruments * (1 + regressors + sum(slopes)) + pyramid.PLAIN_SUMS)
    return np.array(table, np.int64), slots


def _unpack(sums: Floats, equations: Sequence[Equation], index: int) -> Moments:
    equation, factors = equations[index], _factors(equations, index)
    edges = np.cumsum([1, len(equation.regressors), *factors.values()])
    shape = (*sums.shape[:2], edges[-1], len(equation.instruments))
    columns = sums[..., : -pyramid.PLAIN_SUMS].reshape(shape).swapaxes(2, 3)
    residual, design, *slopes = np.split(columns, edges[:-1], axis=3)
    # A square has the same drift on both sides.
    by_factor = {k: slope * (2 / len(factors)) for k, slope in zip(factors, slopes, strict=True)}
    return Moments(residual[..., 0], design, by_factor, sums[..., -pyramid.PLAIN_SUMS :])
