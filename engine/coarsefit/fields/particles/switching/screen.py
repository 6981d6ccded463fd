"""A quick test of whether the diffusivity changes within tracks: if so, near steps are more alike than far ones."""

import numpy as np
from scipy.special import stdtr

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.core.kernels import inner, kernel
from coarsefit.core.verdict import SIGNIFICANCE, Finding
from coarsefit.data.series import Series

NEAR, FAR = 2, (4, 8, 16, 32)  # in steps; neighbours share a localisation error
MOST_SAMPLES = 1 << 16
BATCHES, FEWEST_BATCHES = 64, 16


def steadiness(series: Series) -> Finding | None:
    """Steps are compared within a track and by their ratio, so neither unlike tracks nor heavy tails set it off."""
    count = min(series.samples, MOST_SAMPLES)
    squares = np.square(np.diff(series.values[:, :count])).sum(axis=0)
    is_usual = (
        np.ones(count - 1, np.bool_) if series.steps is None else np.abs(series.steps[1:count] / series.dt - 1) < 0.1
    )
    _add_contrasts(squares, is_usual, np.minimum(series.offsets, count), sums := np.zeros(BATCHES))
    sums = sums[sums != 0]
    if len(sums) < FEWEST_BATCHES:
        return None
    p = float(stdtr(len(sums) - 1, -sums.mean() * np.sqrt(len(sums)) / sums.std(ddof=1)))
    return Finding(
        name="steady diffusivity",
        statistic=p,
        measures=f"The p-value of a track's near steps being no more alike than its far ones; at least {SIGNIFICANCE}.",
        failed=p < SIGNIFICANCE,
        code="switching_diffusivity",
        seen="The diffusivity changes within tracks.",
        remedy="Give `model=switching` for the states and their rates.",
        attempt={"model": "switching"},
    )


@kernel
def _add_contrasts(squares: Floats, is_usual: Mask, offsets: Integers, sums: Floats) -> None:
    """Where tracks are many, each stays in one batch."""
    for track in range(len(offsets) - 1):
        end = offsets[track + 1] - 1
        for step in range(offsets[track], end - NEAR):
            if is_usual[step] and is_usual[step + NEAR]:
                near, contrast = _unlikeness(squares[step], squares[step + NEAR]), 0.0
                for far in FAR:
                    if step + far < end and is_usual[step + far]:
                        contrast += _unlikeness(squares[step], squares[step + far]) - near
                sums[(offsets[track] if len(offsets) > BATCHES + 1 else step) * BATCHES // offsets[-1]] += contrast


@inner
def _unlikeness(one: float, other: float) -> float:
    return abs(one - other) / max(one + other, 1e-300)
