"""What a linear equation does over a step, exactly: a Taylor series for a short time, and then doubling.

Van Loan's block exponential would overflow for steps of many relaxation times. Many equations are solved side by side,
along the last axis of every array. The system is (states, the columns' running means, 1, the share of the step gone).
"""

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.kernels import LINE, aligned, inner, kernel
from coarsefit.core.vectors import put, take, zeros

BLOCK = 32  # equations at a time
TAYLOR_TERMS = 11
SHORT = 1 / 8  # the norm of the drift matrix times the time, within which the series is used
MOTION, GROWTH, POWER, MATRIX, SCATTER, WHOLE, TOTAL, PRODUCT = range(8)  # the scratch matrices


def transitions(slopes: Floats, variances: Floats, offsets: Floats, steps: Floats, windows: Floats) -> Floats:
    """(rows, states + rows + 1, equations): the matrix on the last state, the covariance, and then the offset.

    The rows are the states, then the columns' means over the last `windows` of the `steps`. In each equal part
    of a step, `slopes` (parts, rows, states, equations) and `variances` (parts, states, states, equations) hold still,
    and `offsets` (parts, 2, rows, equations) move on a line: its middle, and its rise over the part.
    """
    _, rows, states, count = slopes.shape
    tables = np.empty((rows, states + rows + 1, count))
    slopes, variances, offsets, steps, windows = (
        np.require(each, np.float64, ("C", "W")) for each in (slopes, variances, offsets, steps, windows)
    )
    _solve(slopes, variances, offsets, steps, windows, aligned(8, rows + 2, rows + 2, BLOCK), tables)
    return tables


@kernel
def _solve(
    slopes: Floats, variances: Floats, offsets: Floats, steps: Floats, windows: Floats, work: Floats, tables: Floats
) -> None:
    parts, rows, states, count = slopes.shape
    for first in range(0, count, BLOCK):
        width = min(BLOCK, count - first)
        work[WHOLE], work[TOTAL] = 0.0, 0.0
        for i in range(rows + 1):
            work[WHOLE, i, i] = 1.0
        for piece in range(2 * parts):
            part, is_within = piece // 2, piece % 2
            work[MOTION], work[GROWTH] = 0.0, 0.0
            size, longest = 0.0, 0.0
            for c in range(width):
                k = first + c
                covered = windows[k] / steps[k] * parts
                within = min(max(covered - (parts - 1 - part), 0.0), 1.0)
                share = within if is_within else 1 - within
                weight = is_within * (within / covered if covered > 0 else 1.0 * (part == parts - 1))
                time, longest = share * steps[k] / parts, max(longest, share + weight)
                work[MOTION, rows + 1, rows, c] = share / parts
                for i in range(rows):
                    factor, rise, norm = time if i < states else weight, offsets[part, 1, i, k], 0.0
                    work[MOTION, i, rows, c] = factor * (offsets[part, 0, i, k] - (part + 0.5) * rise)
                    work[MOTION, i, rows + 1, c] = factor * parts * rise
                    for j in range(states):
                        work[MOTION, i, j, c] = factor * slopes[part, i, j, k]
                        if i < states:
                            work[GROWTH, i, j, c] = time * variances[part, i, j, k]
                            norm += abs(work[MOTION, i, j, c])
                    size = norm if size < norm < 1e18 else size
            if longest > 0:
                _flow(work, rows, states, size)
                _follow(work, WHOLE, TOTAL, rows)
        for i in range(rows):
            for j in range(states + rows + 1):
                entry = work[WHOLE, i, j] if j < states else work[TOTAL, i, j - states]
                entry = work[WHOLE, i, rows] if j == states + rows else entry
                for c in range(width):
                    tables[i, j, first + c] = entry[c]


@inner
def _flow(work: Floats, rows: int, states: int, size: float) -> None:
    """MATRIX and SCATTER over unit time, from MOTION and GROWTH."""
    doublings = int(np.ceil(np.log2(max(size / SHORT, 1.0))))
    whole, time = rows + 2, 0.5**doublings
    work[POWER], work[SCATTER] = 0.0, 0.0
    for i in range(whole):
        work[POWER, i, i] = 1.0
    _add(work[MATRIX], work[POWER], whole, 0.0, 1.0)
    _add(work[SCATTER], work[GROWTH], rows, 0.0, time)
    for order in range(1, TAYLOR_TERMS if size > 0 else 4):
        _multiply(work[PRODUCT], work[POWER], work[MOTION], whole, whole, False)
        _add(work[POWER], work[PRODUCT], whole, 0.0, time / order)
        _add(work[MATRIX], work[POWER], whole, 1.0, 1.0)
        _multiply(work[PRODUCT], work[MOTION], work[GROWTH], rows, states, False)
        for i in range(rows):
            for j in range(rows):
                for c in range(0, BLOCK, LINE):
                    both = take(work, (PRODUCT, i, j, c)) + take(work, (PRODUCT, j, i, c))
                    put(work, (GROWTH, i, j, c), both * (time / (order + 1)))
        _add(work[SCATTER], work[GROWTH], rows, 1.0, time)
    for _ in range(doublings):
        _follow(work, MATRIX, SCATTER, rows)


@inner
def _follow(work: Floats, matrix: int, scatter: int, rows: int) -> None:
    """Lets MATRIX and SCATTER act after these two, in their place."""
    _multiply(work[PRODUCT], work[MATRIX], work[scatter], rows, rows, False)
    _multiply(work[POWER], work[PRODUCT], work[MATRIX], rows, rows, True)
    _add(work[POWER], work[SCATTER], rows, 1.0, 1.0)
    _add(work[scatter], work[POWER], rows, 0.0, 1.0)
    _multiply(work[PRODUCT], work[MATRIX], work[matrix], rows + 2, rows + 2, False)
    _add(work[matrix], work[PRODUCT], rows + 2, 0.0, 1.0)


@inner
def _multiply(out: Floats, left: Floats, right: Floats, size: int, terms: int, transposed: bool) -> None:
    for i in range(size):
        for j in range(size):
            for c in range(0, BLOCK, LINE):
                total = zeros()
                for k in range(terms):
                    total += take(left, (i, k, c)) * take(right, (j, k, c) if transposed else (k, j, c))
                put(out, (i, j, c), total)


@inner
def _add(out: Floats, other: Floats, size: int, kept: float, factor: float) -> None:
    for i in range(size):
        for j in range(size):
            for c in range(0, BLOCK, LINE):
                put(out, (i, j, c), (take(out, (i, j, c)) if kept else zeros()) + factor * take(other, (i, j, c)))
