"""Gapped moments, then the likelihood wherever it is both needed and borne out by the data."""

from dataclasses import replace

import numpy as np

from coarsefit.control import Control
from coarsefit.estimators.batches import covariance, p_value
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.likelihood.estimator import FEWEST_BLOCKS, Problem
from coarsefit.models.model import Model
from coarsefit.options import Options
from coarsefit.series import Series

# In relaxation times:
LONG_STEP = 0.9  # beyond which the moments' quadrature leaves a bias
COSTLY_LAG = 0.15  # beyond which the moments' instruments have lost a good part of their strength
COSTLY_BLOCK_LAG = 0.4
# Nominal seconds for one pass of the likelihood, when it:
WORTH_UNBIASING, WORTH_STRENGTH, WORTH_POLISH = 5.0, 0.25, 0.01
REJECTION = 0.002


def fit(series: Series, model: Model, options: Options, control: Control) -> Fit:
    moments = gapped.fit(series, model, options, control)
    control.check(0.5)

    def keep_moments(reason: str) -> Fit:
        return replace(moments, reason=reason)

    if options.lag is not None:
        return keep_moments("The lag was given.")
    rate = model.typical_rate(series.sample, moments.theta)
    unsure = not moments.converged or any(len(scan.rungs.lags) < 3 for scan in moments.scans.values())
    long_steps = rate * series.mean_step > LONG_STEP or unsure
    reach = rate * max(moments.lags.values(), default=0)
    block = 1
    if moments.noise.kind == "correlated" and not long_steps:
        memory = max(scan.rungs.lags[scan.first] for scan in moments.scans.values())
        block = round(memory / series.mean_step)
        if reach < COSTLY_BLOCK_LAG or model.is_linear or np.sum(np.diff(series.starts) // block - 1) < FEWEST_BLOCKS:
            return keep_moments("Fast dynamics or correlated noise have a memory, and the gaps step over it.")

    problem = Problem(series, model, options, control, moments, block)
    worth = WORTH_UNBIASING if long_steps else WORTH_STRENGTH if reach > COSTLY_LAG else WORTH_POLISH
    if problem.seconds_per_pass > worth:
        return keep_moments("The record is long, and a likelihood would add little but time.")
    likelihood = problem.solve()
    if likelihood is None or not likelihood.converged:
        return keep_moments("The likelihood did not converge.")
    # Moments that are themselves in doubt cannot overrule it; the verdict reports what its residuals show.
    if not long_steps:
        if (likelihood.whiteness or 0) < REJECTION:
            return keep_moments("The likelihood's innovations are correlated, so its noise model does not hold.")
        if _contradicts(moments, likelihood):
            return keep_moments("The moments, which assume less about the noise, contradict the likelihood.")
    if block > 1:
        reason = f"On means of {block} samples the noise is white, and a likelihood makes the most of a short record."
    elif long_steps:
        reason = "The steps are long against the dynamics, and a likelihood follows the model across them."
    else:
        reason = "Its innovations are white and the gapped moments agree with it, so it is the more precise."
    return replace(likelihood, reason=reason)


def _contradicts(moments: Fit, likelihood: Fit) -> bool:
    """Hausman's test. Differences far inside the moments' own errors do not count."""
    spread = covariance(moments.influence - likelihood.influence) + moments.allowance + 0.1 * moments.covariance
    return bool(p_value(moments.theta - likelihood.theta, spread, len(moments.influence)) < REJECTION)
