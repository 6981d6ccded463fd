"""The anomalous exponent: MSD = offset + amplitude·lag^exponent, with blur.

Localisation error, and blur for an exponent of 1, only shift the curve. So the curve's slope against the right power
is the same between any lags, whatever each track's offset and amplitude. The exponent is the power that makes
neighbouring slopes agree best (continuously updated moments), and its interval holds those that do nearly as well.
"""

from dataclasses import dataclass

import numpy as np
import scipy
from scipy.special import fdtrc, stdtr

from coarsefit.core.arrays import Floats, typical_size
from coarsefit.core.quantities import Parameter, student_multiple
from coarsefit.core.verdict import SIGNIFICANCE, Finding
from coarsefit.estimators.batches import covariance, squared_distance
from coarsefit.estimators.fit import Fit

NODES, FINE = 21, 1001  # powers that are tried at a time, and that are interpolated between them
FAR = 40  # squared standard errors from the best power, beyond any interval
ZOOMS = 4
FEWEST_BATCHES = 8
BATCHES_EACH = 7  # for each pair of slopes, whose covariance comes from the batches
FILLED = 0.6  # the share of batches that must hold a pair of slopes
GOOD_FIT = 0.05
ANOMALOUS = 0.05  # an exponent nearer to 1 changes D by under 12% over a decade of lags


@dataclass(frozen=True)
class PowerLaw:
    exponent: Parameter
    shortest: float  # lags, in steps
    longest: float
    agreement: float | None  # the p-value of one exponent for all those lags, if there are enough to test it
    normal: float  # the p-value of an exponent of 1

    @property
    def fits(self) -> bool | None:
        return None if self.agreement is None else self.agreement >= SIGNIFICANCE


def fit_exponent(matched: Floats, exposures: Floats, level: float) -> PowerLaw | None:
    """`matched` is from `pair_sums`. With several `exposures`, in steps, the interval holds for any of them."""
    matched = matched[matched[:, :, 0, 0].any(axis=1)]
    batches = len(matched)
    if batches < FEWEST_BATCHES:
        return None
    filled = np.flatnonzero(np.count_nonzero(matched[:, :, 0, 0], axis=0) >= FILLED * batches)
    used = matched[:, filled[: batches // BATCHES_EACH]]
    if not used.size:
        return None
    weights = used[..., 0].sum(axis=0)
    lags = used[..., 1].sum(axis=0) / weights
    rises = np.diff(used[..., 2], axis=2) / used[..., 2].sum(axis=0).max(axis=1)[:, None]
    shares = used[:, :, 0, 0] / weights[:, 0]
    ends = np.array([0.0, 2.0])
    for _ in range(ZOOMS):
        powers = np.linspace(ends[0], ends[1], NODES)
        distances = np.array([_distances(rises, shares, lags, np.append(powers, 1), each) for each in exposures])
        if not np.isfinite(distances).all():
            return None
        near = np.flatnonzero((distances[:, :-1] <= 2 * distances[:, :-1].min(axis=1, keepdims=True) + FAR).any(axis=0))
        ends = powers[np.clip(near[[0, -1]] + [-1, 1], 0, NODES - 1)]
        if np.ptp(near) > NODES / 4:
            break
    fine = np.linspace(powers[0], powers[-1], FINE)
    curves = np.maximum(scipy.interpolate.CubicSpline(powers, distances[:, :-1], axis=1)(fine), 0)
    least = curves.min(axis=1, keepdims=True)
    spare = len(lags) - 1
    freedom = batches - 1 - spare
    # Squared t statistics, which allow for the weights having been estimated from the same batches.
    excess = ((np.hstack([curves, distances[:, -1:]]) - least) * freedom / (batches - 1 + least)).min(axis=0)
    multiple = student_multiple(freedom, level)
    low, high = fine[excess[:-1] <= multiple**2][[0, -1]] + np.array([-1, 1]) * (fine[1] - fine[0]) / 2
    if low < 0 and high > 2:
        return None
    misfit = fdtrc(max(spare, 1), freedom, least.min() * (freedom + 1) / (max(spare, 1) * (batches - 1)))
    return PowerLaw(
        exponent=Parameter(
            value=fine[curves.argmin(axis=1)].mean(),
            stderr=(high - low) / (2 * multiple),
            interval=(max(low, 0), min(high, 2)),
            unit=None,
        ),
        shortest=lags[0, 0],
        longest=lags[-1, -1],
        agreement=float(misfit) if spare else None,
        normal=float(2 * stdtr(freedom, -np.sqrt(max(excess[-1], 0)))),
    )


def _distances(rises: Floats, shares: Floats, lags: Floats, powers: Floats, exposure: float) -> Floats:
    """For each power, how far the changes of slope are from zero, in squared standard errors."""
    # A power of zero is constant; just above it, its differences are those of a logarithm.
    runs = np.diff(_blurred(lags, np.maximum(powers, 1e-3)[:, None, None], exposure), axis=2)[:, None]
    changes = rises[..., 1] / runs[..., 1] - rises[..., 0] / runs[..., 0]
    totals = changes.sum(axis=1)
    spread = covariance(changes - totals[:, None] * shares) * len(shares) / (len(shares) - 1)
    return squared_distance(totals, spread)


def _blurred(lags: Floats, power: Floats, exposure: float) -> Floats:
    """Up to a constant, the mean of |lag|^power between two exposures."""
    rounding_prevails = exposure < 1e-2 * lags
    bend = (lags + exposure) ** (power + 2) + np.abs(lags - exposure) ** (power + 2) - 2 * lags ** (power + 2)
    return np.where(rounding_prevails, lags**power, bend / ((power + 1) * (power + 2) * (exposure or 1) ** 2))


def anomaly(fit: Fit, law: PowerLaw) -> Finding | None:
    """For a model of free diffusion. A curve that bends from one power to another is left to the lag scan."""
    if not fit.model.is_free_diffusion or not all(f.is_constant for f in fit.model.drift):
        return None
    value, (low, high) = law.exponent.value, law.exponent.interval
    applies = law.fits is not False and abs(value - 1) > ANOMALOUS and not _may_be_fast_scales(fit, law)
    return Finding(
        name="anomalous exponent",
        statistic=law.normal if applies else 1.0,
        measures=f"The p-value of an exponent of 1, where one power law fits and is over {ANOMALOUS} from 1; "
        f"at least {SIGNIFICANCE}.",
        failed=applies and law.normal < SIGNIFICANCE,
        code="anomalous_diffusion",
        seen=f"The mean squared displacement grows like lag^{value:.2f} ({low:.2f} to {high:.2f}), "
        "so the diffusivity depends on the lag.",
        remedy="Quote the exponent in `displacement`, or fit a drift: "
        + ("`ou` for confined motion." if value < 1 else "a constant one for flow or directed motion."),
    )


def _may_be_fast_scales(fit: Fit, law: PowerLaw) -> bool:
    """Memory mimics a power law at short lags. It is ruled out by one that fits well beyond the lag that D is read at,
    and beside the point if the tracks are too short to show anything longer.
    """
    series = fit.series
    reach, lengths = law.longest * series.dt, np.diff(series.offsets)
    if fit.noise.kind != "correlated" or 3 * reach >= series.mean_step * typical_size(lengths):
        return False
    return reach < 2 * max(fit.lags.values(), default=0) or (law.agreement or 0) < GOOD_FIT
