"""A state-space fit again at coarser steps, to see whether its answer depends on the scale."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats
from coarsefit.core.kernels import run_all
from coarsefit.estimators.batches import covariance
from coarsefit.estimators.fit import Refit
from coarsefit.estimators.likelihood.climb import Climbers
from coarsefit.estimators.likelihood.maximum import Maximum
from coarsefit.estimators.likelihood.search import shows_every_column
from coarsefit.estimators.likelihood.space import StateSpace

MOST_REFITS, REFIT_STEPS = 4, 12
REFIT_SETTLED = 0.1  # in deviance: a third of a standard error
FEWEST_REFITTED = 200  # samples
COARSEST = 1.0  # the step of a refit, in relaxation times
ORDINARY = 0.05  # the p-value above which the maximum is so near that one step of scoring finds it


def refits(space: StateSpace, top: Maximum, best: Climbers, sizes: Floats) -> list[Refit]:
    """As far as the record and the dynamics allow."""
    series, frame, found = space.series, top.surface.filter.frame, dict[int, Refit | None]()
    reach = space.model.typical_rate(frame.domain.points, top.theta) * series.mean_step
    if not len(sizes) or reach > COARSEST:
        return []
    doublings = np.log2(min(max(COARSEST / max(reach, 1e-12), 2), 256, max(series.increments / FEWEST_REFITTED, 1)))
    strides = (1 << np.unique(np.linspace(0, doublings, MOST_REFITS + 1).astype(int))[1:]).tolist()

    def work(stride: int) -> None:
        with suppress(np.linalg.LinAlgError):  # the filter may fail across such steps
            found[stride] = _refit(space, top, best, sizes, stride)

    run_all(work, strides)
    return list(filter(None, takewhile(bool, map(found.get, strides))))


def _refit(space: StateSpace, top: Maximum, best: Climbers, sizes: Floats, stride: int) -> Refit | None:
    series, frame, count = space.series, top.surface.filter.frame, len(sizes)
    if series.spans(stride) < FEWEST_REFITTED // 2:
        return None
    # An odd stride keeps both of two columns that take turns.
    coarse = replace(space, series=series.coarsened(stride + series.has_holes, average=False))
    if not shows_every_column(coarse.series):
        return None
    slope = coarse.slope(top.theta, frame.domain, frame.averaging / stride)
    start = coarse.starts(slope, best, top.net_noise(top.surface.noise.units)[None])

    def agreement(at: Maximum, gain: float) -> float:
        dispersion = max(at.evidence.dispersion, 1) if frame.is_gaussian else 1
        return float(chdtrc(len(at.vector), max(gain, 0) / dispersion))

    found, vague = coarse.maximum(slope, start, sizes)
    (low, high), before = slope.bounds, found.evidence
    vector, gain = found.vector + before.step, before.promise
    if not (agreement(found, gain) > ORDINARY and (low <= vector).all() and (vector <= high).all()):
        ended = slope.climb(start, REFIT_STEPS, REFIT_SETTLED)
        if not ended.settled[0]:
            return None
        found, vague = coarse.maximum(slope, ended, sizes)
        vector, gain = found.vector, before.deviance - found.evidence.deviance
    errors = np.sqrt(np.diag(covariance(found.evidence.influence[:, :count]) + vague))
    return Refit(coarse.series.mean_step, vector[:count], errors, agreement(found, gain))
