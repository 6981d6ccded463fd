"""What all tracks share, as on a wandering stage or in a flow.

In each block of frames, the tracks' weighted mean velocity is taken from each. A track is part of that mean, so what is
left of its own velocity is scaled back to its full size.
"""

from dataclasses import dataclass, replace

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.data.series import Series, state_symbols
from coarsefit.selection.parts.found import Reporter
from coarsefit.selection.parts.records import Part
from coarsefit.selection.parts.room import Room
from coarsefit.selection.parts.shared_steps import SharedSteps, earliest_samples, frames_of

FEWEST_TRACKS, FEWEST_STEPS = 3, 60
SCREENED = 1 << 15  # samples
CHANCE = 1e-5  # for each width of block
WIDENING = 4
PASSES = 3
ALONE = 0.8  # of a block's weight: the others cannot tell such a track what the stage did
APART = 4.0  # the variance between the tracks' places, over that within a track
SMOOTH = 0.5  # the correlation of the common steps, beyond which a drift that is yet to be chosen may explain them
COPIES = 1e-6  # of the steps: tracks that have no more of their own are copies of one
CLEAR = 3.0  # standard errors


@dataclass(frozen=True)
class CommonMotion:
    series: Series  # without it
    part: Part
    overlap: float  # what the tracks' errors now share, as a part of their variance
    velocity_errors: Floats  # of a steady velocity that was left in each column


@dataclass(frozen=True)
class _Stage:
    velocities: Floats  # (columns, blocks), for each frame
    shares: Floats  # of each step's track in its block's weight
    left: Floats  # of each step
    variances: Floats  # of each block's own displacement in a frame, less what the tracks' own motion adds


def find_common_motion(series: Series, room: Room, level: float) -> CommonMotion | None:
    is_open = room.is_confined  # the model is yet to be chosen
    if series.tracks < FEWEST_TRACKS or series.origins is None or series.has_holes or series.degrees is not None:
        return None
    if (is_open and series.columns == 1) or (width := _width(series, room)) is None:
        return None
    everything = np.arange(series.samples)
    if (frames := frames_of(series, everything)) is None or (is_open and not _are_apart(series)):
        return None
    steps = SharedSteps.of(series, everything, frames)
    weights = steps.weights(steps.moves)
    steady = steps.moves @ weights / weights.sum()
    steps = steps.less(steady)
    for _ in range(PASSES):
        stage = _stage(steps, weights, width, int(frames.max()))
        weights = steps.weights(stage.left)
    if (stage.left.std(axis=1) <= COPIES * steps.moves.std(axis=1)).any():
        return None
    velocities = stage.velocities
    if is_open and np.sum(velocities[:, 1:] * velocities[:, :-1]) > SMOOTH * np.sum(velocities**2):
        return None

    path = np.cumsum(np.pad(np.repeat(velocities, width, axis=1), ((0, 0), (1, 0))) + steady[:, None], axis=1)
    moves = np.diff(series.values - path[:, frames], prepend=0.0)
    moves[:, steps.samples] = stage.left
    counts = np.bincount(steps.frames // width, minlength=velocities.shape[1])
    errors = np.linalg.norm(velocities * counts, axis=1) / counts.sum() if len(counts) > 1 else 0 * steady
    stays = room.may_rise & ((np.abs(steady) > CLEAR * errors) | (not is_open))
    moves += np.outer(steady * stays, np.diff(frames, prepend=0))
    moves[:, series.offsets[:-1]] = 0
    values, firsts = np.cumsum(moves, axis=1), series.offsets[:-1]
    values += np.repeat(series.values[:, firsts] - values[:, firsts], np.diff(series.offsets), axis=1)
    shared = stage.shares[stage.shares < ALONE]
    return CommonMotion(
        replace(series, values=values),
        _part(Reporter(series, None, level), stage, steady, errors, path[:, : frames.max() + 1]),
        float(np.sum(shared / (1 - shared)) / len(stage.shares)),
        errors * stays / series.dt,
    )


def _width(series: Series, room: Room) -> int | None:
    """Of the blocks: a rung finer than the finest at which the tracks move together. None if they do not."""
    samples = earliest_samples(series, SCREENED)
    if (frames := frames_of(series, samples)) is None:
        return None
    steps = SharedSteps.of(series, samples, frames)
    if len(steps.frames) < FEWEST_STEPS:
        return None
    weights, width = steps.weights(steps.moves), 1
    steps = steps.less(steps.moves @ weights / weights.sum()) if room.may_rise else steps
    steps = replace(steps, moves=steps.moves * weights)
    while steps.independence() > CHANCE:
        if width > frames.max() or room.is_confined:
            return None
        steps, width = steps.pooled(WIDENING), width * WIDENING
    return max(width // WIDENING, 1)


def _are_apart(series: Series) -> bool:
    """As particles in a field of view are, and runs of one confined system are not."""
    lengths = np.diff(series.offsets)
    centres = np.repeat(np.add.reduceat(series.values, series.offsets[:-1], axis=1) / lengths, lengths, axis=1)
    return bool((centres.var(axis=1) > APART * (series.values - centres).var(axis=1))[:2].all())


def _stage(steps: SharedSteps, weights: Floats, width: int, last_frame: int) -> _Stage:
    firsts, count = steps.pieces(width), last_frame // width + 1
    blocks, lengths = steps.frames[firsts] // width, np.diff(firsts, append=len(weights))
    own, masses = np.add.reduceat(steps.moves, firsts, axis=1) / lengths, np.add.reduceat(weights, firsts)
    shares = masses / np.bincount(blocks, masses)[blocks]
    common = np.array([np.bincount(blocks, shares * row, count) for row in own])
    # Products of different tracks' velocities hold none of their own motion.
    pairs, squares = 1 - np.bincount(blocks, shares**2, count), np.mean(own**2, axis=0)
    products = np.mean(common**2, axis=0) - np.bincount(blocks, shares**2 * squares, count)
    is_seen = (pairs > 0.01) & (np.bincount(blocks, minlength=count) > 1)
    wander = products[is_seen] / pairs[is_seen]
    restored = (own - common[:, blocks]) / np.sqrt(1 - np.minimum(shares, ALONE))
    if (is_alone := shares >= ALONE).any():  # these can only be scaled down, by the stage's share in their variance
        stage_share = np.clip(wander.sum() / max(len(wander), 1) / squares[is_alone].mean(), 0, 1)
        restored[:, is_alone] = own[:, is_alone] * np.sqrt(1 - np.nan_to_num(stage_share))
    left = steps.moves + np.repeat(restored - own, lengths, axis=1)
    return _Stage(common * is_seen, np.repeat(shares, lengths), left, width * wander)


def _part(reporter: Reporter, stage: _Stage, steady: Floats, errors: Floats, path: Floats) -> Part:
    series, variances = reporter.series, stage.variances / (2 * reporter.series.dt)
    unit = None if series.has_mixed_units else series.units[0]
    speed_unit, area_unit = (unit and series.time_unit and f"{unit}{power}/{series.time_unit}" for power in ("", "²"))
    parameters = {
        f"velocity_{symbol}": reporter.estimate(value / series.dt, error / series.dt, speed_unit)
        for symbol, value, error in zip(state_symbols(series.columns), steady, errors, strict=True)
    }
    if len(variances) > 1:
        parameters["diffusivity"] = reporter.estimate(
            variances.mean(), variances.std() / len(variances) ** 0.5, area_unit, 0
        )
    reach, alone = f"{np.linalg.norm(np.ptp(path, axis=1)):.3g} {unit or ''}".rstrip(), np.mean(stage.shares >= ALONE)
    description = f"The tracks share a motion over a range of {reach}, as on a drifting stage, and it is taken out."
    description += f" No other track shows it for {alone:.0%} of the steps, which are only scaled down." * bool(
        alone >= 0.01
    )
    return reporter.part("common-motion", description, parameters)
