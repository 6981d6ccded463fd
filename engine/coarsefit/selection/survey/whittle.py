"""Whittle's likelihood for a sum of relaxations, an oscillator and white noise, maximised from many starts.

A vector holds logarithms: of the white noise; of each relaxation's innovation variance and rate; and of the
oscillator's variance rate, damping and stiffness. The unit of time is the step.
"""

import math

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import inner, kernel
from coarsefit.selection.survey.spectrum import BANDS

BAND = math.log(2) / BANDS  # its relative width
WIDEST = 10  # entries of a vector
AVERAGED = 2 / 3  # of a diffusion's power at the highest frequency, that means over whole steps lack
STEPS, SETTLED, LONGEST_MOVE = 40, 0.02, 1.5


def maximise(bands: Floats, forms: Integers, vectors: Floats, bounds: Floats) -> tuple[Floats, Floats]:
    """Moves each of `vectors` to its maximum, and gives the deviances and the information matrices.

    `bands` has rows of frequencies, powers and counts; `forms` each start's numbers of relaxations and oscillators.
    """
    deviances, informations = np.empty(len(forms)), np.zeros((len(forms), WIDEST, WIDEST))
    sines = 4 * np.sin(bands[0] / 2) ** 2
    work = np.zeros((4, WIDEST + 1, WIDEST + 1))
    _climb(np.vstack([bands, sines]), forms, vectors, bounds, deviances, informations, work)
    return deviances, informations


@inner
def _power(frequency: float, sine: float, relaxations: int, size: int, values: Floats, slopes: Floats) -> float:
    """`values` are the entries themselves, then each relaxation's decay over a step in a second row."""
    total = 0.0
    for k in range(1, 1 + 2 * relaxations, 2):
        kept = values[1, k]
        divisor = 1 / ((1 - kept) ** 2 + kept * sine)
        slopes[k] = values[0, k] * divisor
        slopes[k + 1] = slopes[k] * divisor * (sine - 2 * (1 - kept)) * kept * values[0, k + 1]
        total += slopes[k]
    k = 1 + 2 * relaxations
    if k < size:
        damping, stiffness = values[0, k + 1] ** 2, values[0, k + 2]
        _over_band(frequency, values[0, k:], slopes[k:])
        for alias in (-2, -1, 1):
            square = (frequency + 2 * math.pi * alias) ** 2
            divisor = 1 / ((stiffness - square) ** 2 + damping * square)
            power = values[0, k] * divisor
            slopes[k] += power
            slopes[k + 1] -= 2 * power * divisor * damping * square
            slopes[k + 2] -= 2 * power * divisor * (stiffness - square) * stiffness
        total += slopes[k]
    return total


@inner
def _over_band(frequency: float, values: Floats, slopes: Floats) -> None:
    """The oscillator's mean power, and its slopes. A resonance may be far narrower than the band."""
    half, width = BAND * frequency**2, values[1] * frequency
    low, high = values[2] - frequency**2 - half, values[2] - frequency**2 + half
    below, above, scale = 1 / (low**2 + width**2), 1 / (high**2 + width**2), values[0] / (2 * half)
    slopes[0] = scale * math.atan2(2 * half * width, width**2 + low * high) / width
    slopes[1] = scale * (low * below - high * above) - slopes[0]
    slopes[2] = scale * (above - below) * values[2]


@inner
def _measure(bands: Floats, relaxations: int, size: int, vector: Floats, normal: Floats, work: Floats) -> float:
    """The deviance. `normal` gets the information's lower triangle, and the score in the row below it."""
    slopes, highest = work[2], work[3]
    for i in range(size):
        work[0, i] = math.exp(vector[i])
    for k in range(1, 1 + 2 * relaxations, 2):
        work[1, k] = math.exp(-work[0, k + 1])
    normal[:] = 0.0
    floor, deviance = work[0, 0] - AVERAGED * _power(math.pi, 4.0, relaxations, size, work, highest), 0.0
    for band in range(bands.shape[1]):
        power = floor + _power(bands[0, band], bands[3, band], relaxations, size, work, slopes)
        if not power > 0:
            return math.inf
        ratio, weight = bands[1, band] / power, bands[2, band] / 2
        deviance += 2 * weight * (ratio - 1 - math.log(ratio))
        slopes[0] = work[0, 0] / power
        for i in range(size):
            if i:
                slopes[i] = (slopes[i] - AVERAGED * highest[i]) / power
            normal[size, i] += weight * (ratio - 1) * slopes[i]
            for j in range(i + 1):
                normal[i, j] += weight * slopes[i] * slopes[j]
    return deviance


@inner
def _solve(normal: Floats, size: int, damping: float, held: Floats, root: Floats) -> None:
    """Levenberg's step by Cholesky's method, into the last row of `root`. Entries that are `held` do not move."""
    for i in range(size + 1):
        for j in range(min(i + 1, size)):
            total = normal[i, j] + (damping + held[i] if i == j else 0.0)
            for k in range(j):
                total -= root[i, k] * root[j, k]
            root[i, j] = math.sqrt(abs(total)) if i == j else total / root[j, j]
    for i in range(size - 1, -1, -1):
        for k in range(i + 1, size):
            root[size, i] -= root[k, i] * root[size, k]
        root[size, i] /= root[i, i]


@kernel
def _climb(
    bands: Floats, forms: Integers, vectors: Floats, bounds: Floats, deviances: Floats, results: Floats, work: Floats
) -> None:
    normal, other, root, trial, held = work[0], work[1], work[2], work[3, 4], work[3, 5]
    for start in range(len(forms)):
        relaxations, vector = forms[start, 0], vectors[start]
        size, damping, low, high = 1 + 2 * relaxations + 3 * forms[start, 1], 1.0, bounds[0, start], bounds[1, start]
        deviance = _measure(bands, relaxations, size, vector, normal, work[3])
        for _ in range(STEPS):
            for i in range(size):
                is_held = vector[i] <= low[i] if normal[size, i] < 0 else vector[i] >= high[i]
                held[i] = 1e12 if is_held else 0.0
            _solve(normal, size, damping, held, root)
            for i in range(size):
                trial[i] = min(max(vector[i] + min(max(root[size, i], -LONGEST_MOVE), LONGEST_MOVE), low[i]), high[i])
            gain = deviance - _measure(bands, relaxations, size, trial, other, work[3])
            damping *= 0.3 if gain > 0 else 8.0
            if gain > 0:
                deviance, normal, other = deviance - gain, other, normal
                for i in range(size):
                    vector[i] = trial[i]
            if abs(gain) < SETTLED:
                break
        deviances[start] = deviance
        for i in range(size):
            for j in range(i + 1):
                results[start, i, j] = results[start, j, i] = normal[i, j]
