"""`cells`: the mean flow, the tensor and the time scale in each square of a grid."""

from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.core.quantities import Parameter, student_multiple, symmetric, symmetric_in_log
from coarsefit.core.refusal import Refusal
from coarsefit.fields.ocean import checks, levelling
from coarsefit.fields.ocean.answer import MOST_CELLS, Cell, CellMap
from coarsefit.fields.ocean.davis import BATCHES, NOWHERE, Starts
from coarsefit.fields.ocean.spreading import Units, positive_quantity


@dataclass(frozen=True)
class Grid:
    size: float
    unit: str | None
    corners: Floats  # (2, cells), the lowest of each
    cells: Integers  # of each step, or NOWHERE

    @staticmethod
    def of(places: Floats, wanted: Mask, size: float, unit: str | None) -> "Grid":
        """The squares that hold a wanted place. Their edges are multiples of `size`."""
        squares = np.floor(places[:, wanted] / size)
        keys, numbers = np.unique(squares[1] + 1j * squares[0], return_inverse=True)
        if len(keys) > MOST_CELLS or not np.isfinite(keys).all():
            cause = f"The drifters visit {len(keys):,} cells of this size, and the limit is {MOST_CELLS:,}."
            raise Refusal("too_many_cells", cause, "Give larger `cells`, or a region with `keep`.", "cells")
        cells = np.full(len(wanted), NOWHERE)
        cells[wanted] = numbers
        return Grid(size, unit, size * np.array([keys.imag, keys.real]), cells)


def cell_map(grid: Grid, starts: Starts, lags: list[int], early: int, units: Units, level: float) -> CellMap:
    """Each cell at its own lag. The time scale is read from the rise since the lag `early`."""
    steps, counted = starts.steps, starts.cells != NOWHERE
    durations = np.bincount(starts.cells[counted], minlength=starts.count) * steps.step
    visits = np.unique(starts.cells[counted] + starts.count * steps.tracks[counted])
    tracks = np.bincount(visits % starts.count, minlength=starts.count)
    found: dict[int, dict[str, Parameter | None]] = {}
    for lag in set(lags):
        found |= _estimates(starts, np.flatnonzero(np.equal(lags, lag)), lag, early, units, level)
    cells = []
    for k, (x, y) in enumerate((grid.corners.T + grid.size / 2).round(12).tolist()):
        diagonal = [each for each in map(found.get(k, {}).get, ("K_xx", "K_yy")) if each]
        is_precise = all(each.stderr <= checks.VAGUEST * each.value for each in diagonal)
        cells.append(
            Cell(
                x=x,
                y=y,
                samples=round(durations[k] / steps.step),
                tracks=tracks[k],
                duration=durations[k],
                trust="unsupported" if not diagonal else "reliable" if is_precise else "doubtful",
                lag=lags[k] * steps.step if diagonal else None,
                **found.get(k, {}),
            )
        )
    return CellMap(size=grid.size, unit=grid.unit, cells=cells)


def _estimates(
    starts: Starts, cells: Integers, lag: int, early: int, units: Units, level: float
) -> dict[int, dict[str, Parameter | None]]:
    """Of those of the cells that hold enough."""
    growth, step, multiple = starts.growth(lag), starts.steps.step, float(student_multiple(4 * BATCHES, level))
    velocities, counts = (each.sum(axis=1) for each in starts.flow(lag))
    scales, scale_influence = levelling.time_scales(starts.growth(early), growth)
    usable = (growth.least_error <= levelling.VAGUEST) & (growth.tensor[:, ::2] > 0).all(axis=1)
    found = {}
    for k in cells[usable[cells]].tolist():
        (xx, xy, yy), errors = growth.tensor[k], np.linalg.norm(growth.influence[k], axis=0)
        u, v = velocities[k] / counts[k]
        u_error, v_error = starts.steps.sharing.flow * np.sqrt(2 * np.array([xx, yy]) / (counts[k] * step))
        found[k] = {
            "u": symmetric(u, u_error, multiple, units.velocity),
            "v": symmetric(v, v_error, multiple, units.velocity),
            "K_xx": _diffusivity(xx, errors[0], multiple, units),
            "K_xy": symmetric(xy, errors[1], multiple, units.diffusivity),
            "K_yy": _diffusivity(yy, errors[2], multiple, units),
            "time_scale": positive_quantity(scales[k] * step, scale_influence[k, :, None], level, units.time)
            if np.isfinite(scales[k])
            else None,
        }
    return found


def _diffusivity(value: float, error: float, multiple: float, units: Units) -> Parameter:
    """Its error is in proportion to it, unless it cannot be told from zero."""
    if error > value:
        return symmetric(value, error, multiple, units.diffusivity, 0)
    return symmetric_in_log(value, error / value, multiple, units.diffusivity)
