"""The samples' autocorrelation, from a bounded number of pairs."""

import numpy as np

from coarsefit.result import Autocorrelation
from coarsefit.series import Floats, Series, spread_indices

PAIRS = 4096
FEWEST_PAIRS = 20
MEMORY_SCORE = 4  # standard errors


def correlations(series: Series, lag: int, most_pairs: int = PAIRS) -> tuple[Floats, int]:
    """Each state's correlation over `lag` samples, and the number of pairs behind it."""
    earlier = spread_indices(max(series.samples - lag, 0), most_pairs)
    if len(series.starts) > 2:
        earlier = earlier[series.same_run(earlier, earlier + lag)]
    if len(earlier) < 2:
        return np.zeros(series.states), 0
    first, second = series.values.take(earlier, axis=1), series.values.take(earlier + lag, axis=1)
    first, second = first - first.mean(axis=1, keepdims=True), second - second.mean(axis=1, keepdims=True)
    scale = np.sqrt(np.vecdot(first, first) * np.vecdot(second, second))
    return np.divide(np.vecdot(first, second), scale, out=np.ones(series.states), where=scale > 0), len(earlier)


def has_memory(series: Series) -> bool:
    """Whether every state is clearly correlated with its next sample, or the one after."""
    scores = np.zeros(series.states)
    for lag in (1, 2):
        values, pairs = correlations(series, lag)
        if np.abs(values).min() < 0.2:
            values, pairs = correlations(series, lag, 16 * PAIRS)
        scores = np.maximum(scores, np.abs(values) * np.sqrt(max(pairs, 100)))
    return bool(scores.min() >= MEMORY_SCORE)


def autocorrelation(series: Series, symbols: tuple[str, ...]) -> Autocorrelation:
    lags, rows = [0], [np.ones(series.states)]
    for lag in np.unique(np.round(2 ** np.arange(0, np.log2(series.samples / 4), 0.5)).astype(int)):
        values, pairs = correlations(series, lag)
        if pairs < FEWEST_PAIRS:
            break
        lags.append(lag)
        rows.append(values)
    return Autocorrelation(
        lags=[lag * series.mean_step for lag in lags],
        values=dict(zip(symbols, np.transpose(rows).tolist(), strict=True)),
    )
