"""The kernel of the sigma-point filter.

Each of several segments of the record has its own copy of the lanes, and all advance at once. A row of points holds
the lanes of each point in turn.
"""

from typing import NamedTuple

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import LINE, inner, kernel
from coarsefit.core.vectors import exponential, put, take, zeros
from coarsefit.filters.first_state import Starts
from coarsefit.filters.frame import Observations
from coarsefit.filters.interface import Filtered
from coarsefit.filters.mixture import Components, merge, split
from coarsefit.filters.skew import apply_skew, weigh_skew
from coarsefit.filters.update import Belief, load, record, restart, update_covariances, update_means
from coarsefit.formulas.compiler import copy, run
from coarsefit.models.noise import NOISE_REACH
from coarsefit.models.stepper import Stepper, advance

DESIGNS = 16


class Readout(NamedTuple):
    """A program for what is observed and for the jumps, and the registers of its results."""

    code: Integers
    observed: Integers  # without a program, these are the states
    variances: Integers  # (columns, columns), -1 for zero; without a program, they are the stepper's
    jumps: Integers  # rows of (the state, rate, mean, sd)


class Paths(NamedTuple):
    """What a pass does not change."""

    designs: Floats  # (designs, dimensions, points * lanes) standard normals
    weights: Floats  # (points,)
    steps: Floats
    longest_substep: float
    longest_window: float
    sources: Integers  # the state that each column shows directly, or -1
    readout: Readout
    components: Components
    covariates: Floats  # (covariates, parts, 2, samples)
    centre: Floats  # (joint,)
    spread: Floats
    averaging: Floats  # (lanes,)
    noise: Floats  # (columns, lanes) at the centre
    slopes: Floats  # (columns, lanes), or no rows where the noise does not depend on the state


class Scratch(NamedTuple):
    whole: Belief
    parts: Belief  # its components, or itself if it has only one
    registers: Floats  # of the readout; no rows if it has no program
    leaps: Floats  # (jumping states, points * lanes)
    points: Floats  # (joint, points * lanes)
    before: Floats  # (columns, points * lanes)
    root: Floats  # (states, states, lanes)
    skew: Floats  # (4, columns, lanes)
    rows: Floats  # (5, lanes)
    joins: Floats  # (3, states, lanes of the whole)


SUBSTEP, COVERED, FIRST, SECOND, CHANCE = range(5)  # of Scratch.rows
ENTERING, LEAVING, VARIANCE = range(
    3
)  # of Scratch.joins: means before a segment and at its end, and the variance there


class Segments(NamedTuple):
    """They lie end to end from the sample `first`. Each is filtered from `lead` samples before its start."""

    first: int
    end: int
    number: int
    length: int  # of several, a multiple of DESIGNS, so that all are at the same design
    lead: int  # or 0 for one segment, which goes on from where the last ended


@kernel
def follow(
    data: Observations, starts: Starts, paths: Paths, stepper: Stepper, at: Scratch, segments: Segments, out: Filtered
) -> None:
    each, size, whole, belief = len(out.innovations), len(paths.components.priors), at.whole, at.parts
    for turn in range(-segments.lead, segments.length):
        substeps = _read(data, paths, stepper, belief, at, segments, turn, each * size)
        design = paths.designs[(segments.first + turn) % DESIGNS]
        if size > 1:
            split(whole, belief, paths.components, at.rows[FIRST])
        _place(paths, belief, at, design)
        for k in range(substeps):
            _set_covariates(paths, stepper, segments, turn, each * size, k, substeps)
            if size > 1 and k == 0:
                _draw_jumps(paths, stepper, at, design, substeps)
            _substep(paths, stepper, at, design[belief.states * (1 + 2 * k) :], substeps - 1 - k)
        _gather(paths, stepper, belief, at)
        weigh_skew(belief, paths.sources, at.points, paths.weights, at.skew)
        update_covariances(belief)
        update_means(belief)
        apply_skew(belief, paths.sources, at.skew)
        if size > 1:
            merge(whole, belief, paths.components, at.rows[CHANCE], at.rows[FIRST])
        for segment in range(segments.number):
            wanted = segments.first + segment * segments.length + turn
            sample, first = min(max(wanted, 0), segments.end - 1), segment * each
            if data.runs[sample] >= 0:
                restart(whole, starts, data.runs[sample], first)
            elif turn == -segments.lead < 0:
                _forget(paths, whole, belief, first, first + each)
            if turn == -1 or wanted == min(segments.first + (segment + 1) * segments.length, segments.end) - 1:
                _note_join(whole, at.joins, ENTERING if turn < 0 else LEAVING, first, first + each)
            if turn >= 0 and wanted < segments.end:
                record(whole, out, sample, first)
                for lane in range(each * (size > 1 and data.runs[sample] < 0)):
                    out.deviances[lane, sample - out.first] = at.rows[FIRST, first + lane]


@inner
def _forget(paths: Paths, whole: Belief, parts: Belief, first: int, last: int) -> None:
    """A false start: what the sample shows directly, and for the other states their whole domain."""
    states, size = whole.states, len(paths.components.priors)
    for c in range(first, last):
        for i in range(states):
            whole.means[i, c] = 0.0
            for j in range(i + 1):
                whole.covariances[i, j, c] = i == j
        for column in range(len(paths.sources)):
            i = paths.sources[column]
            if i >= 0:
                ratio = paths.spread[states + column] / paths.spread[i]
                offset = (paths.centre[states + column] - paths.centre[i]) / paths.spread[i]
                whole.means[i, c] = offset + ratio * parts.seen[column, c * size]
                whole.covariances[i, i, c] = ratio**2 * paths.noise[column, c * size]


@inner
def _note_join(whole: Belief, joins: Floats, side: int, first: int, last: int) -> None:
    for i in range(whole.states):
        for c in range(first, last):
            joins[side, i, c], joins[VARIANCE, i, c] = whole.means[i, c], whole.covariances[i, i, c]


@inner
def _set_covariates(
    paths: Paths, stepper: Stepper, segments: Segments, turn: int, each: int, substep: int, substeps: int
) -> None:
    """At the substep's start, middle and end, from the line through Gauss's points in that part of the step."""
    (count, parts, _, _), lanes = paths.covariates.shape, len(paths.averaging)
    for segment in range(segments.number if count else 0):
        sample = min(max(segments.first + segment * segments.length + turn, 0), segments.end - 1)
        first, last = segment * each, lanes if segment == segments.number - 1 else (segment + 1) * each
        for stage in range(3):
            place = (substep + stage / 2) / substeps * parts
            part = int(place + 1e-9 * (1 - stage))
            for k in range(count):
                early, late = paths.covariates[k, part, 0, sample], paths.covariates[k, part, 1, sample]
                value = (early + late) / 2 + (late - early) * np.sqrt(3) * (place - part - 0.5)
                for p in range(len(paths.weights)):
                    stepper.covariates[stage, k, p * lanes + first : p * lanes + last] = value


@inner
def _read_out(paths: Paths, stepper: Stepper, at: Scratch, stage: int) -> None:
    states, width = len(at.root), at.points.shape[1]
    for i in range(states + stepper.covariates.shape[1] if len(at.registers) else 0):
        copy(at.registers[i], at.points[i] if i < states else stepper.covariates[stage, i - states], width)
    run(paths.readout.code, at.registers, width)


@inner
def _draw_jumps(paths: Paths, stepper: Stepper, at: Scratch, design: Floats, substeps: int) -> None:
    """Each component's chance, and its jumps. Their times are unknown, so they are spread over the half substeps."""
    components, lanes, chance = paths.components, len(paths.averaging), at.rows[CHANCE]
    size, rows = len(components.priors), at.registers
    _read_out(paths, stepper, at, 1)
    for c in range(lanes):
        chance[c] = components.priors[c % size]
    for j in range(len(paths.readout.jumps)):
        registers, normals = paths.readout.jumps[j], design[len(design) - 1 - j]
        rate, mean, deviation = rows[registers[1]], rows[registers[2]], rows[registers[3]]
        for c in range(lanes):
            count, expected = components.counts[c % size, j], rate[c] * at.rows[SUBSTEP, c] * substeps
            chance[c] *= max(expected, 0.0) ** int(count)
            for k in range(c, len(normals), lanes):
                at.leaps[j, k] = (count * mean[k] + np.sqrt(count) * deviation[k] * normals[k]) / (2 * substeps)


@inner
def _leap(paths: Paths, at: Scratch) -> None:
    for j in range(len(at.leaps)):
        point, leap = at.points[paths.readout.jumps[j, 0]], at.leaps[j]
        for k in range(len(point)):
            point[k] += leap[k]


@inner
def _read(
    data: Observations,
    paths: Paths,
    stepper: Stepper,
    belief: Belief,
    at: Scratch,
    segments: Segments,
    turn: int,
    each: int,
) -> int:
    """Loads each segment's sample and step. Gives the number of substeps, which is that of the longest step."""
    lanes, longest = len(paths.averaging), 0.0
    substep, covered = at.rows[SUBSTEP], at.rows[COVERED]
    for segment in range(segments.number):
        sample = min(max(segments.first + segment * segments.length + turn, 0), segments.end - 1)
        first, last = segment * each, lanes if segment == segments.number - 1 else (segment + 1) * each
        substep[first:last], longest = paths.steps[sample], max(longest, paths.steps[sample])
        load(belief, data, sample, first, last)
    substeps, paces, roots = int(np.ceil(longest / paths.longest_substep)), stepper.paces[0], stepper.paces[1]
    changed = False
    for c in range(lanes):
        window = paths.averaging[c] * min(substep[c], paths.longest_window)
        substep[c] /= substeps
        covered[c] = max(window / substep[c], 1e-12)
        changed |= paces[c] != substep[c]
    for p in range(len(paths.weights) if changed else 0):
        for c in range(lanes):
            paces[p * lanes + c], roots[p * lanes + c] = substep[c], np.sqrt(substep[c])
    return substeps


@inner
def _place(paths: Paths, belief: Belief, at: Scratch, design: Floats) -> None:
    states, columns, lanes = belief.states, len(paths.sources), len(paths.averaging)
    at.points[states : states + columns] = 0.0
    for i in range(states):
        for j in range(i + 1):
            entry, covariance = at.root[i, j], belief.covariances[i, j]
            for c in range(lanes):
                entry[c] = covariance[c]
            for k in range(j):
                left, right = at.root[i, k], at.root[j, k]
                for c in range(lanes):
                    entry[c] -= left[c] * right[c]
            if i == j:
                for c in range(lanes):
                    entry[c] = np.sqrt(0.0 if entry[c] < 0 else entry[c])
            else:
                pivot = at.root[j, j]
                for c in range(lanes):
                    entry[c] = entry[c] / pivot[c] if pivot[c] > 1e-7 else 0.0
        centre, spread = paths.centre[i], paths.spread[i]
        for c in range(0, lanes, LINE):
            for k in range(c, at.points.shape[1], lanes):
                point = take(belief.means, (i, c))
                for j in range(i + 1):
                    point += design[j, k] * take(at.root, (i, j, c))
                put(at.points, (i, k), centre + spread * point)
    for a in range(states + columns, len(at.points)):
        copy(at.points[a], at.points[a - states - columns], at.points.shape[1])


@inner
def _substep(paths: Paths, stepper: Stepper, at: Scratch, normals: Floats, remaining: int) -> None:
    """Also adds the substep's part of the mean over the window, the path being straight within it."""
    states, columns, lanes = len(at.root), len(paths.sources), len(paths.averaging)
    covered, early, late, within = at.rows[COVERED], at.rows[FIRST], at.rows[SECOND], False
    for c in range(lanes):
        share = min(max(covered[c] - remaining, 0.0), 1.0)
        early[c] = share * share / (2 * covered[c])
        late[c] = share / covered[c] - early[c]
        within |= share > 0
    rows = at.registers if len(at.registers) else at.points
    if within:
        _read_out(paths, stepper, at, 0)
    for i in range(columns if within else 0):
        copy(at.before[i], rows[paths.readout.observed[i]], at.points.shape[1])
    _leap(paths, at)
    advance(stepper, at.points[:states], normals, 1.0)
    _leap(paths, at)
    if within:
        _read_out(paths, stepper, at, 2)
    for i in range(columns if within else 0):
        for c in range(0, lanes, LINE):
            first, second, row = take(early, (c,)), take(late, (c,)), paths.readout.observed[i]
            for k in range(c, at.points.shape[1], lanes):
                part = first * take(at.before, (i, k)) + second * take(rows, (row, k))
                put(at.points, (states + i, k), take(at.points, (states + i, k)) + part)


@inner
def _gather(paths: Paths, stepper: Stepper, belief: Belief, at: Scratch) -> None:
    """Leaves the points standardised, and measured from their mean."""
    states, lanes, weights = belief.states, len(paths.averaging), paths.weights
    for c in range(0, lanes, LINE):
        for a in range(len(at.points)):
            mean, centre, scale = zeros(), paths.centre[a], 1 / paths.spread[a]
            for p in range(len(weights)):
                point = (take(at.points, (a, p * lanes + c)) - centre) * scale
                put(at.points, (a, p * lanes + c), point)
                mean += weights[p] * point
            put(belief.means, (a, c), mean)
            for k in range(c, at.points.shape[1], lanes):
                put(at.points, (a, k), take(at.points, (a, k)) - mean)
            for b in range(a + 1):
                covariance = zeros()
                for p in range(len(weights)):
                    covariance += weights[p] * take(at.points, (a, p * lanes + c)) * take(at.points, (b, p * lanes + c))
                put(belief.covariances, (a, b, c), covariance)

    # Between substeps the path is a Brownian bridge, which adds to the variance of its mean.
    substep, covered, bridge = at.rows[SUBSTEP], at.rows[COVERED], at.rows[FIRST]
    for c in range(lanes):
        part = covered[c] - np.floor(covered[c])
        bridge[c] = substep[c] * (np.floor(covered[c]) / 12 + part**3 / 3 - part**4 / 4) / covered[c] ** 2
    rates = at.registers if len(at.registers) else stepper.registers
    for i in range(len(paths.sources)):
        for j in range(i + 1):
            register = paths.readout.variances[i, j]
            if register >= 0:
                total, rate = belief.covariances[states + i, states + j], rates[register]
                scale = 1 / (paths.spread[states + i] * paths.spread[states + j])
                for c in range(lanes):
                    total[c] += bridge[c] * rate[c] * scale
        noise, usual, position = belief.noise[i], paths.noise[i], belief.means[states + i]
        if len(paths.slopes):
            for c in range(lanes):
                growth = exponential(min(max(2 * position[c] / NOISE_REACH, -16.0), 16.0))
                noise[c] += usual[c] * exponential(paths.slopes[i, c] * NOISE_REACH * (growth - 1) / (growth + 1))
        else:
            for c in range(lanes):
                noise[c] += usual[c]
