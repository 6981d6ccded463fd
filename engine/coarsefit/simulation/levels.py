"""The trend and the cycles that a fitted model adds to its columns."""

from collections.abc import Sequence

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.models.fitted_parts import ColumnParts

BLOCK_SAMPLES = 1 << 16


def level_at(parts: ColumnParts, times: Floats) -> Floats:
    """At these times since the model's origin."""
    level = np.zeros(times.shape)
    for cycle in parts.cycles:
        factor = np.maximum(1 + cycle.growth * times, 0)
        for harmonic, (cosine, sine) in enumerate(zip(cycle.cosines, cycle.sines, strict=False), 1):
            angles = 2 * np.pi * harmonic / cycle.period * times
            level += factor * (cosine * np.cos(angles) + sine * np.sin(angles))
    if trend := parts.trend:
        if len(trend.times) != len(trend.values) or (np.diff(trend.times) < 0).any():
            raise damaged_model("The fitted model's trend does not have a value at each of its rising times.")
        level += np.interp(times, trend.times, trend.values) + trend.slope * np.maximum(times - trend.times[-1], 0)
    return level


def add_levels(paths: Floats, parts: Sequence[ColumnParts], dt: float, control: Control) -> None:
    """To the first columns of (tracks, samples, columns). Every track begins at the model's origin."""
    for column, own in enumerate(parts):
        for first in range(0, paths.shape[1], BLOCK_SAMPLES):
            control.check()
            block = paths[:, first : first + BLOCK_SAMPLES, column]
            block += level_at(own, dt * np.arange(first, first + block.shape[1], dtype=np.float64))


def damaged_model(cause: str) -> Refusal:
    return Refusal("bad_model", cause, "Send the `model` of an answer as it is.", "model")
