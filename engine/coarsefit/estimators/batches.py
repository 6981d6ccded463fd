"""Errors from batches: stretches of the record, long enough to be nearly independent.

An *influence* is an array (batches, estimates) of each batch's share in the error of some estimates.
Differences and linear maps of estimates have the same differences and maps of their influences.
"""

import numpy as np
from scipy.special import fdtrc, ndtri

from coarsefit.core.arrays import Floats, Integers
from coarsefit.data.series import Series

FEWEST_BATCHES = 96
LOWEST_LEVEL = 2


def batch_level(series: Series) -> int:
    """A batch is 2**level samples, so that it holds whole blocks of the pyramid."""
    return max(LOWEST_LEVEL, (series.samples // FEWEST_BATCHES).bit_length() - 1)


def batch_count(series: Series) -> int:
    return -(-series.samples >> batch_level(series))


def sample_edges(series: Series) -> Integers:
    """The samples at which the batches begin, and the end."""
    return np.asarray(np.minimum(np.arange(batch_count(series) + 1) << batch_level(series), series.samples))


def shortfall(wanted: Floats, found: Floats) -> Floats:
    """What must be added to the covariance `found`, for it to be no less than `wanted` in any direction."""
    sizes, axes = np.linalg.eigh(wanted - found)
    return np.asarray((axes * np.maximum(sizes, 0)) @ axes.T)


def covariance(influence: Floats) -> Floats:
    """Leading axes are kept."""
    result: Floats = influence.swapaxes(-1, -2) @ influence
    return result


def principal_moves(spread: Floats) -> Floats:
    """Rows of one standard error each, along the axes of the correlation matrix."""
    errors = np.sqrt(np.maximum(np.diag(spread), 1e-300))
    variances, axes = np.linalg.eigh(spread / np.outer(errors, errors))
    return np.asarray((errors[:, None] * axes * np.sqrt(np.abs(variances))).T)


def degrees_of_freedom(influence: Floats) -> Floats:
    """Of each estimate's error: fewer than the batches where a few of them carry most of it (Satterthwaite)."""
    squares = (influence / np.maximum(np.abs(influence).max(axis=0), np.finfo(float).tiny)) ** 2
    effective = 3 * squares.sum(axis=0) ** 2 / np.maximum((squares**2).sum(axis=0), 1)
    freedom: Floats = np.clip(effective, 3, max(3, len(influence) - 1))
    return freedom


def squared_distance(deviation: Floats, spread: Floats) -> Floats:
    """Mahalanobis, over leading axes. Directions with no spread at all count as very far."""
    scale = np.sqrt(np.maximum(np.diagonal(spread, axis1=-1, axis2=-2), 1e-200))
    correlation = spread / (scale[..., None] * scale[..., None, :]) + 1e-10 * np.eye(spread.shape[-1])
    scaled = deviation / scale
    squares: Floats = (scaled * np.linalg.solve(correlation, scaled[..., None])[..., 0]).sum(axis=-1)
    return squares


def p_value(deviation: Floats, spread: Floats, batches: int) -> Floats:
    """Hotelling's test that `deviation` is zero, its covariance `spread` having come from batches."""
    size = deviation.shape[-1]
    if batches <= size + 1:
        return np.ones(deviation.shape[:-1])
    statistic = np.maximum(squared_distance(deviation, spread), 0) * (batches - size) / (batches * size)
    return np.asarray(fdtrc(size, batches - size, statistic))


def zero_mean_p_value(sums: Floats) -> float:
    """That each column of (batches, columns) has mean zero."""
    used = sums[sums.any(axis=1)]
    return float(p_value(used.sum(axis=0), covariance(used - used.mean(axis=0)), len(used))) if used.size else 1.0


def normal_score(p: Floats | float) -> Floats:
    """The number of standard errors that has this two-sided p-value."""
    return np.asarray(-ndtri(np.maximum(p, 1e-300) / 2))
