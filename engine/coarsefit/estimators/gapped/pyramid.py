"""The kernel behind the lag scan: every rung's moments from one pyramid of block means.

A row of the pyramid is either a *change*, the difference between the means of a running integral over a
block and over the block before, or an *instrument*, a plain block mean. The last row is the *age*: the
number of samples in the run so far. Each level halves the one below, so all levels cost twice the first.
"""

from typing import NamedTuple

import numpy as np

from coarsefit.kernels import kernel
from coarsefit.models.program import BLOCK, copy, run
from coarsefit.series import Floats, Integers

TILE = 4096  # samples whose lower levels are built at once, in cache
TILE_LEVELS = 6
HALO = 256  # samples of history before a tile: eight blocks of its top level

# Columns of Layout.changes: a state to difference, and registers to integrate. -1 is none.
STATE, RATE, END, EXCESS = range(4)
# Columns of Layout.equations. ROW is the change to explain, and its regressors follow it. A variance
# multiplies two such changes, LEFT and RIGHT, which are -1 for a drift.
ROW, REGRESSORS, INSTRUMENT, INSTRUMENTS, LEFT, LEFT_REGRESSORS, RIGHT, RIGHT_REGRESSORS, SLOT = range(9)
# Unweighted sums that end each equation's slots.
COUNT, STEP_SQUARES, LAG_SQUARES, GROWTH = range(4)
PLAIN_SUMS = 4
SCRATCH_ROWS = 3  # beside one for each instrument


class Layout(NamedTuple):
    code: Integers
    changes: Integers
    instruments: Integers  # registers
    equations: Integers
    rungs: Integers  # rows of (level, offset, equation or -1 for all)
    levels: int  # that the rungs reach
    batch_level: int  # a batch is 2**batch_level samples
    start_weight: float  # of a step's first sample in an integral: 1/2 for trapezoids, 1 for Euler


class Path(NamedTuple):
    values: Floats
    steps: Floats  # empty when all are dt
    dt: float
    starts: Integers


@kernel
def sweep(
    path: Path,
    layout: Layout,
    tiles: Integers,
    registers: Floats,
    rows: Floats,
    spare: Floats,
    scratch: Floats,
    top: Floats,
    sums: Floats,
) -> None:
    """Adds the tiles' lower rungs to `sums` (batch, rung, slot), and their next level to `top`."""
    for tile in tiles:
        origin = tile * TILE - HALO
        width = HALO + min(TILE, path.values.shape[1] - tile * TILE)
        _fill_base(path, layout, origin, width, registers, rows, scratch[0])
        climb(layout, rows, spare, scratch, width, origin, 0, min(layout.levels, TILE_LEVELS), sums)
        for row in range(len(top)):  # an even number of halvings leaves the result in `rows`
            own = rows[row, HALO >> TILE_LEVELS :]
            copy(top[row, (tile * TILE) >> TILE_LEVELS :], own, (width - HALO) >> TILE_LEVELS)


@kernel
def _fill_base(
    path: Path, layout: Layout, origin: int, width: int, registers: Floats, rows: Floats, steps: Floats
) -> None:
    skip = max(0, -origin)
    for row in range(len(rows)):
        rows[row, : skip + 1] = 0.0
    for i in range(BLOCK):
        steps[i] = path.dt
    changes = len(layout.changes)
    for first in range(skip, width - 1, BLOCK - 1):  # blocks overlap by the sample that their steps share
        count = min(BLOCK, width - first)
        for state in range(len(path.values)):
            copy(registers[state], path.values[state, origin + first :], count)
        if len(path.steps):
            copy(steps, path.steps[origin + first + 1 :], count - 1)
        run(layout.code, registers, count)
        for row in range(changes):
            _integrate(rows[row, first + 1 :], layout.changes[row], registers, steps, layout.start_weight, count - 1)
        for k in range(len(layout.instruments)):
            copy(rows[changes + k, first:], registers[layout.instruments[k]], count)

    run_index, high = 0, len(path.starts) - 1
    while high - run_index > 1:
        middle = (run_index + high) // 2
        run_index, high = (middle, high) if path.starts[middle] <= origin + skip else (run_index, middle)
    first = skip
    while first < width:
        last = min(width, path.starts[run_index + 1] - origin)
        ages, age = rows[len(rows) - 1, first:last], origin + first - path.starts[run_index] + 1.0
        for i in range(len(ages)):
            ages[i] = age + i
        first, run_index = last, run_index + 1


@kernel
def _integrate(
    out: Floats, change: Integers, registers: Floats, steps: Floats, start_weight: float, count: int
) -> None:
    rate, end_weight = registers[change[RATE]], 1 - start_weight
    for i in range(count):
        out[i] = steps[i] * (start_weight * rate[i] + end_weight * rate[i + 1])
    if change[STATE] >= 0:
        state = registers[change[STATE]]
        for i in range(count):
            out[i] += state[i + 1] - state[i]
    if change[END] >= 0:
        end, excess = registers[change[END]], registers[change[EXCESS]]
        for i in range(count):
            out[i] += steps[i] ** 2 * (1 / 12) * (0.5 * steps[i] * (excess[i] + excess[i + 1]) - end[i + 1] + end[i])


@kernel
def climb(
    layout: Layout,
    rows: Floats,
    spare: Floats,
    scratch: Floats,
    width: int,
    origin: int,
    first_level: int,
    end_level: int,
    sums: Floats,
) -> None:
    """`rows` holds `first_level` from the sample `origin` on. Below the top, it starts with a halo."""
    for level in range(first_level, end_level):
        own = HALO >> level if first_level == 0 else 0
        for rung in range(len(layout.rungs)):
            offset, only = layout.rungs[rung, 1], layout.rungs[rung, 2]
            first = max(own, offset + 1)
            for equation in range(len(layout.equations)):
                if layout.rungs[rung, 0] == level and (only < 0 or only == equation) and first < width:
                    block = (origin >> level) + first
                    _add_rung(layout, equation, rung, rows, scratch, first, width - first, block, sums)
        if level + 1 < layout.levels:
            _halve(rows, spare, len(layout.changes), width // 2)
        rows, spare, width = spare, rows, width // 2


@kernel
def _halve(rows: Floats, halved: Floats, changes: int, count: int) -> None:
    one, two = np.uint64(1), np.uint64(2)  # a signed index is checked for being negative, which stops vectorising
    for row in range(len(rows)):
        fine, coarse = rows[row], halved[row]
        if row < changes:
            coarse[0] = 0.0
            for j in range(one, np.uint64(max(count, 1))):
                coarse[j] = fine[two * j] + 0.5 * (fine[two * j - one] + fine[two * j + one])
        elif row < len(rows) - 1:
            for j in range(np.uint64(count)):
                coarse[j] = 0.5 * (fine[two * j] + fine[two * j + one])
        else:
            for j in range(np.uint64(count)):
                coarse[j] = fine[two * j + one]


@kernel
def _add_rung(
    layout: Layout,
    index: int,
    rung: int,
    rows: Floats,
    scratch: Floats,
    first: int,
    count: int,
    block: int,
    sums: Floats,
) -> None:
    """Slots run over columns, then instruments. A variance's columns end with its slopes by the drift's."""
    equation, level, offset = layout.equations[index], layout.rungs[rung, 0], layout.rungs[rung, 1]
    instruments, slot = equation[INSTRUMENTS], equation[SLOT]
    if instruments == 0:
        return
    span, shift = float((offset + 2) << level), layout.batch_level - level
    ages, weights = rows[len(rows) - 1, first:], scratch[SCRATCH_ROWS:]
    for k in range(instruments):
        earlier, weight = rows[equation[INSTRUMENT] + k, first - offset - 1 :], weights[k]
        for j in range(count):
            weight[j] = earlier[j] * (ages[j] >= span)

    column, into = scratch[0], (sums, rung, block, shift, count, instruments)
    if equation[LEFT] < 0:
        for k in range(1 + equation[REGRESSORS]):
            _add_products(rows[equation[ROW] + k, first:], weights, slot + k * instruments, into)
        _add_plain_sums(ages, span, ages, ages, slot + (1 + equation[REGRESSORS]) * instruments, into)
        return

    left, right, left_lag, right_lag = (
        rows[equation[LEFT], first:],
        rows[equation[RIGHT], first:],
        scratch[1],
        scratch[2],
    )
    _sum_earlier(left_lag, rows[equation[LEFT]], first, offset, count)
    if equation[LEFT] == equation[RIGHT]:
        right_lag = left_lag
    else:
        _sum_earlier(right_lag, rows[equation[RIGHT]], first, offset, count)
    # The scatter inside a block is lost from its mean, which moves the variance seen back in time by this much.
    delay = (1 - 0.25**level) / 6
    for k in range(1 + equation[REGRESSORS]):
        now, before = rows[equation[ROW] + k, first:], rows[equation[ROW] + k, first - 1 :]
        if k == 0:
            for j in range(count):
                growth = left[j] * (right[j] + right_lag[j]) + left_lag[j] * right[j]
                column[j] = growth - now[j] - delay * (before[j] - now[j])
        else:
            for j in range(count):
                column[j] = now[j] + delay * (before[j] - now[j])
        _add_products(column, weights, slot, into)
        slot += instruments
    for side in (LEFT, RIGHT):
        other, other_lag = (right, right_lag) if side == LEFT else (left, left_lag)
        for k in range(1, 1 + equation[side + 1]):
            _sum_earlier(column, rows[equation[side] + k], first, offset, count)
            now = rows[equation[side] + k, first:]
            for j in range(count):
                column[j] = column[j] * other[j] + now[j] * (other[j] + other_lag[j])
            _add_products(column, weights, slot, into)
            slot += instruments
    _add_plain_sums(ages, span, left, left_lag, slot, into)


@kernel
def _sum_earlier(out: Floats, row: Floats, first: int, offset: int, count: int) -> None:
    out[:count] = 0.0
    for back in range(1, offset + 1):
        earlier = row[first - back :]
        for j in range(count):
            out[j] += earlier[j]


Destination = tuple[Floats, int, int, int, int, int]  # sums, rung, first block, blocks to batches, blocks, instruments


@kernel
def _add_products(column: Floats, weights: Floats, slot: int, into: Destination) -> None:
    sums, rung, block, shift, count, instruments = into
    first = 0
    while first < count:
        batch = (block + first) >> shift
        last = min(count, ((batch + 1) << shift) - block)
        part = column[first:last]
        for k in range(instruments):
            weight, total = weights[k, first:last], 0.0
            for j in range(len(part)):
                total += weight[j] * part[j]
            sums[batch, rung, slot + k] += total
        first = last


@kernel
def _add_plain_sums(ages: Floats, span: float, steps: Floats, lags: Floats, slot: int, into: Destination) -> None:
    sums, rung, block, shift, count, _ = into
    first = 0
    while first < count:
        batch = (block + first) >> shift
        last = min(count, ((batch + 1) << shift) - block)
        age, step, lag = ages[first:last], steps[first:last], lags[first:last]
        used = step_squares = lag_squares = products = 0.0
        for j in range(len(age)):
            valid = np.float64(age[j] >= span)
            used += valid
            step_squares += valid * step[j] * step[j]
            lag_squares += valid * lag[j] * lag[j]
            products += valid * step[j] * lag[j]
        sums[batch, rung, slot + COUNT] += used
        sums[batch, rung, slot + STEP_SQUARES] += step_squares
        sums[batch, rung, slot + LAG_SQUARES] += lag_squares
        sums[batch, rung, slot + GROWTH] += step_squares + 2 * products
        first = last
