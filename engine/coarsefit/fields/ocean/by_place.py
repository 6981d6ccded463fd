"""The tensor of the displacements that start in a region, or in each cell of a map."""

from dataclasses import replace

import numpy as np

from coarsefit.core.arrays import Floats, Mask
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import Finding
from coarsefit.fields.ocean import checks, levelling
from coarsefit.fields.ocean.cell_map import Grid, cell_map
from coarsefit.fields.ocean.davis import NOWHERE, Starts, Steps, at_least
from coarsefit.fields.ocean.mean_flow import FlowField
from coarsefit.fields.ocean.region import followed_for, inside, on_one_sheet
from coarsefit.fields.ocean.sharing import sharing_of
from coarsefit.fields.ocean.spectrum import Runs, Sharing
from coarsefit.fields.ocean.spreading import Spreading, Units, curve_of, positive_quantity

PASSES = 3  # the flow is weighed against the eddies, which are what it leaves
FOLLOWED_LAGS = 8  # in each of the stretches that other methods read
NARROWEST = 1e-3  # the minor axis of the tensor that weighs the flow, over the major
TRIAL_CELLS = 8  # along the longer side of a map that was not asked for


def in_region(
    runs: Runs, own_means: bool, highest: float, options: Options, units: Units, control: Control
) -> Spreading:
    """`highest` is the frequency from which there may be tides and loops."""
    series, steps = runs.series, Steps.of(runs, own_means=False)
    wanted = inside(series)[(steps.places + 1e-6).astype(np.int64)]
    early, grid = max(round(np.pi / highest / steps.step), 1), None
    if options.cells:
        grid = _grid(runs, steps, wanted, options.cells, units)
        starts = Starts(steps, grid.cells, grid.corners.shape[1], control)
    else:
        starts = Starts(steps, np.where(wanted, 0, NOWHERE), 1, control)
    if not (lags := levelling.lags_within(starts, max(early // 2, 1))):
        cause = "Too few displacements start in the region, or the tracks are too short, to give a diffusivity."
        raise Refusal("too_few_points", cause, "Choose a larger region with `keep`, or give longer tracks.", "keep")
    if grid:
        starts = _less_the_flow(runs, starts, lags, grid.size * units.stretch, options.seed)
    elif own_means:
        # A track's own mean may be that of currents far from the region, and then it only adds to the spreading.
        starts = min(
            starts, replace(starts, steps=Steps.of(runs, own_means=True)), key=lambda s: _level(s, lags)[::2].sum()
        )
    # Neighbours also share a mean flow, so this comes after that has been taken out.
    sharing = sharing_of(series, starts.steps, lags[levelling.first_level(starts, lags)] * steps.step)
    starts = starts if sharing == Sharing() else replace(starts, steps=replace(starts.steps, sharing=sharing))
    lags = [lag for lag in lags if lag == lags[0] or starts.growth(lag).pooled.least_error[0] < np.inf]
    needed = lags[chosen := levelling.uncontradicted(starts, lags, levelling.first_level(starts, lags), True)[0]]
    lag = needed if options.lag is None else int(np.clip(round(options.lag / steps.step), lags[0], lags[-1]))
    growth, by_cell = starts.growth(lag).pooled, [lag] * starts.count
    if grid and options.lag is None:
        by_cell = [lags[k] for k in levelling.uncontradicted(starts, lags, chosen, False)]
    tensor, influence = growth.tensor[0], growth.influence[0]
    flow, flow_influence = _flow(starts, lag, tensor)
    (scale,), (scale_influence,) = levelling.time_scales(starts.growth(early).pooled, growth)
    return Spreading(
        series=series if wanted.all() else followed_for(series, FOLLOWED_LAGS * lag + 1),
        method="single-particle",
        reason="Displacements count by where they start and are followed out, so those that disperse are not lost.",
        mean_flow="by place" if grid else "common" if starts.steps.spans is None else "by track",
        estimates=np.append(flow, tensor),
        influence=np.hstack([flow_influence, influence]),
        lag=lag * steps.step,
        time_scale=positive_quantity(scale * steps.step, scale_influence[:, None], options.level, units.time)
        if np.isfinite(scale)
        else None,
        by_lag=curve_of(
            [(1.5 * k * steps.step, (g := starts.growth(k).pooled).tensor[0], g.influence[0]) for k in lags],
            options.level,
        ),
        sharing=sharing,
        findings=(
            checks.rise_ends(levelling.rise(starts, needed), levelling.LEVEL, needed >= 4 * lags[0], grid is not None),
            None if options.lag is None else checks.lag_suffices(needed * steps.step, needed > lag),
            checks.precise_enough(tensor, influence, float(growth.least_error[0])),
        ),
        map=cell_map(grid, starts, by_cell, early, units, options.level) if grid else None,
    )


def even_flow(
    runs: Runs, found: Spreading, highest: float, options: Options, units: Units, control: Control
) -> Finding | None:
    """A coarse map shows whether a mean flow that changes along the tracks has passed for diffusion."""
    places = on_one_sheet(runs.series)[:, inside(runs.series)] / (units.stretch if runs.series.degrees is None else 1)
    cells = float(f"{np.ptp(places, axis=1).max() / TRIAL_CELLS:.1g}")
    try:
        mapped = in_region(runs, False, highest, options.model_copy(update={"cells": cells}), units, control)
    except Refusal:
        control.check()  # a cancellation is no fault of the map's
        return None
    errors = np.linalg.norm(found.influence[:, 2:], axis=0) * mapped.sharing.tensor / found.sharing.tensor
    return checks.flow_is_out(found.estimates[2:], errors, mapped.estimates[2:], cells)


def _level(starts: Starts, lags: list[int]) -> Floats:
    return np.asarray(starts.growth(lags[levelling.first_level(starts, lags)]).pooled.tensor[0])


def _along(places: Floats, fixes: Floats) -> Floats:
    return np.array([np.interp(places, np.arange(len(row)), row) for row in fixes])


def _grid(runs: Runs, steps: Steps, wanted: Mask, size: float, units: Units) -> Grid:
    """In the coordinates as they were given."""
    series = runs.series
    if series.degrees is None:
        return Grid.of(_along(steps.places, series.values / units.stretch), wanted, size, units.length)
    east, north = _along(steps.places, np.array([np.unwrap(series.degrees[0], period=360), series.degrees[1]]))
    west = 0 if series.degrees[0].max() > 180 else -180
    return Grid.of(np.array([west + (east - west) % 360, north]), wanted, size, "°")


def _less_the_flow(runs: Runs, starts: Starts, lags: list[int], cell: float, seed: int) -> Starts:
    series, steps, sheet = runs.series, starts.steps, on_one_sheet(runs.series)
    begins = (steps.places + 1e-6).astype(np.int64)
    middles = _along((steps.places + np.where(steps.ahead > 1, np.roll(steps.places, -1), begins + 1)) / 2, sheet)
    # The flow is needed as far as displacements from the region go.
    near = np.array([(row.min(), row.max()) for row in middles[:, starts.cells != NOWHERE]])
    box = np.clip(near + np.diff(near) * [-0.5, 0.5], middles.min(axis=1)[:, None], middles.max(axis=1)[:, None])
    field = FlowField.of(steps, middles, box, cell, series.degrees is not None)
    # A diffusivity that is too low lets the first pass find every current, which one that is too high would hide.
    tensor = starts.growth(lags[0]).pooled.tensor[0]
    for _ in range(PASSES):
        starts = replace(starts, steps=field.taken_out(_positive(tensor, steps), seed, starts.control))
        tensor = _level(replace(starts, steps=replace(starts.steps, doubts=starts.steps.doubts[:1])), lags)
    return starts


def _positive(tensor: Floats, steps: Steps) -> Floats:
    sizes, axes = np.linalg.eigh(np.nan_to_num(tensor)[[[0, 1], [1, 2]]])
    largest = max(sizes[1], NARROWEST * np.mean(steps.eddies**2) / steps.step)
    return np.asarray(((axes * np.maximum(sizes, NARROWEST * largest)) @ axes.T)[[0, 0, 1], [0, 1, 1]])


def _flow(starts: Starts, lag: int, tensor: Floats) -> tuple[Floats, Floats]:
    """Over all cells, with its influence."""
    sums, counts = starts.flow(lag)
    scatter = sums - counts[..., None] * (sums.sum(axis=1) / np.maximum(counts.sum(axis=1), 1)[:, None])[:, None]
    least = starts.steps.sharing.flow * np.sqrt(2 * np.abs(tensor[::2]) / (counts.sum() * starts.steps.step))
    return sums.sum(axis=(0, 1)) / counts.sum(), at_least(scatter.sum(axis=0)[None] / counts.sum(), least[None])[0]
