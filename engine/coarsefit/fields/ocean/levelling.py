"""The lag at which Davis's diffusivity has levelled off, and the time scale that its rise shows."""

from collections.abc import Sequence

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.fields.ocean.davis import Growth, Starts

VAGUEST = 0.5  # the relative error beyond which a lag, or a cell, says nothing
# The diffusivity at a quarter of the lag over that at half of it. For an exponential memory, 1% is then to come.
LEVEL = 0.77
CONTRADICTION = 11.0  # a squared score
FURTHEST = 8  # times a lag: the longest that may contradict it
MEMORIES = 2 ** np.arange(-2, 10, 0.125)  # time scales, over a lag


def lags_within(starts: Starts, shortest: int) -> list[int]:
    """In steps, each about √2 times the one before, for as long as the record can measure them."""
    ahead = starts.steps.ahead[starts.cells >= 0]
    lags = np.unique(np.round(shortest * 2 ** np.arange(0, np.log2(ahead.max(initial=1)), 0.5)).astype(int)).tolist()
    return [lag for lag in lags if np.count_nonzero(ahead >= 2 * lag) * VAGUEST**2 > 16 * lag / 3]


def rise(starts: Starts, lag: int) -> float:
    """How near to level the diffusivity is on its way to this lag: one if quite. Shorter lags are the more precise."""
    quarter = max(round(lag / 4), 1)
    early, later = (starts.growth(each).pooled.tensor[0, ::2].sum() for each in (quarter, 2 * quarter))
    return float(min(early, later) / max(early, later)) if min(early, later) > 0 else 0.0


def first_level(starts: Starts, lags: Sequence[int]) -> int:
    """The place among `lags` of the first that is level, or else of the last."""
    return next((k for k, lag in enumerate(lags) if lag >= 4 * lags[0] and rise(starts, lag) >= LEVEL), len(lags) - 1)


def uncontradicted(starts: Starts, lags: Sequence[int], first: int, pooled: bool) -> Integers:
    """For each cell, the first lag from `first` on that no longer one contradicts."""

    def at(lag: int) -> Growth:
        return starts.growth(lag).pooled if pooled else starts.growth(lag)

    chosen = np.full(1 if pooled else starts.count, first)
    for k in range(first, len(lags) - 1):
        if not (open_cells := chosen == k).any():
            break
        for longer in (lag for lag in lags if 1.8 * lags[k] < lag <= FURTHEST * lags[k]):
            chosen[open_cells & _contradicts(at(longer), at(lags[k]))] = k + 1
    # A lag that only just escapes contradiction still holds some of the bias that the one before it showed.
    return np.asarray(np.minimum(chosen + (chosen > first), len(lags) - 1))


def _contradicts(longer: Growth, shorter: Growth) -> Floats:
    gaps = (longer.tensor - shorter.tensor)[:, ::2]
    # Errors are no less than they would be if the shorter lag were right: a lag's own are small when it is low.
    least = (longer.least_error**2 - shorter.least_error**2)[:, None] * shorter.tensor[:, ::2] ** 2
    variances = np.maximum(((longer.influence - shorter.influence)[..., ::2] ** 2).sum(axis=1), least)
    return np.asarray((gaps**2 > CONTRADICTION * variances).any(axis=1) & (longer.least_error < VAGUEST))


def time_scales(early: Growth, level: Growth) -> tuple[Floats, Floats]:
    """In steps, with the batches' influences on their logarithms. NaN where the rise is too quick to be seen.

    It is the time scale of the exponential memory whose diffusivity has risen as far at the early lag.
    """
    (low, low_shares), (high, high_shares) = (
        (each.tensor[:, ::2].sum(axis=1), each.influence[..., ::2].sum(axis=-1)) for each in (early, level)
    )
    lost = -np.expm1(-1 / MEMORIES)
    shortfalls = -np.log1p(-(1 - lost) * lost * MEMORIES)
    seen = np.log(high / low)
    scales = early.lag * np.exp(np.interp(seen, shortfalls, np.log(MEMORIES), left=np.nan, right=np.nan))
    gains = np.interp(seen, shortfalls, np.gradient(np.log(MEMORIES), shortfalls))
    influence = gains[:, None] * (high_shares / high[:, None] - low_shares / low[:, None])
    return np.where(scales >= 1, scales, np.nan), influence
