"""Gapped moments, then the likelihood wherever it is both needed and borne out by the data."""

from dataclasses import replace

import numpy as np

from coarsefit.data.statistics import has_memory
from coarsefit.estimators.batches import covariance, p_value, zero_mean_p_value
from coarsefit.estimators.constraints import runs_away
from coarsefit.estimators.fit import Fit, FitProblem
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.jump_share import jump_share
from coarsefit.estimators.likelihood.estimator import FEWEST_BLOCKS, Likelihood

# In relaxation times:
LONG_STEP = 0.9  # beyond which the moments' quadrature leaves a bias
COSTLY_LAG = 0.15  # beyond which the moments' instruments have lost a good part of their strength
BLIND_LAG = 1.0  # beyond which they hardly see the dynamics
# Nominal seconds that one pass of the likelihood is worth, when the moments are:
WORTH_IF_UNSOUND, WORTH_IF_COSTLY, WORTH_OTHERWISE = (0.1, 1.0), 0.025, 0.002
WORTH_EACH = 8e-5  # sample, within the first: some hundred times the usual, as for steps that hold no dynamics
WORTH_IF_FORCED = 0.1
BLURRING_NOISE = 0.1  # of the spread: the moments cannot correct a step in a formula for it
SHORT = 20_000  # increments
REJECTION = 0.002
HEAVY_TAILS = 6.0  # twice the kurtosis of a Gaussian, for which alone the likelihood is sure to be the more precise


def fit(problem: FitProblem) -> Fit:
    series, model, moments = problem.series, problem.model, gapped.fit(problem)
    problem.control.check(0.5)
    if problem.options.lag is not None:
        return replace(moments, reason="The lag was given.")

    if not model.is_linear and not has_memory(series):
        return replace(moments, reason="Neighbouring samples are uncorrelated, so a likelihood has nothing to follow.")

    if any(scan.is_cut_short for scan in moments.scanned.values()) and moments.converged and model.is_linear:
        return replace(moments, reason="The scan does not level off within the record's own dynamics, and stops there.")

    def reach(of: Fit) -> float:
        lags = [lag for k, lag in moments.lags.items() if model.terms[k].part == "drift"]
        return of.rate * max(lags, default=0)

    long_steps = moments.rate * series.mean_step > LONG_STEP
    unsound = long_steps or reach(moments) > BLIND_LAG or _is_unsound(moments)
    if moments.noise.kind == "correlated" and not unsound:
        return replace(moments, reason="Fast dynamics or correlated noise have a memory, and the gaps step over it.")

    worth = WORTH_IF_COSTLY if reach(moments) > COSTLY_LAG else WORTH_OTHERWISE
    if unsound:
        worth = float(np.clip(WORTH_EACH * series.samples, *WORTH_IF_UNSOUND))
    if model.covariates:  # the moments see an input only a gap late, and only at the samples
        worth = max(worth, WORTH_IF_FORCED)
    block = 1 if long_steps else _block(moments)
    search = Likelihood(moments, model, block, worth)
    if not search.affords(moments.theta):
        return replace(moments, reason="The record is long, and a likelihood would add little but time.")
    if (leaps := jump_share(moments)).prevails:
        return replace(moments, reason="Most of the movement is in jumps, which no likelihood of a diffusion follows.")
    likelihood = search.solve(moments.theta, "")
    if likelihood is None or not likelihood.converged:
        return replace(moments, reason="The likelihood did not converge.")
    if long_steps:
        reason = "The steps are long against the dynamics, and a likelihood follows the model across them."
    elif unsound or reach(likelihood) > BLIND_LAG:
        # Moments that are themselves in doubt cannot overrule it. The verdict reports what its residuals show.
        reason = "The record is too short or too noisy for gapped moments to pin this model down."
    elif objection := _objection(moments, likelihood):
        # On a short record the moments' own residuals are too blunt to clear the model of what the likelihood's show.
        return replace(
            moments, reason=objection, probes=likelihood.probes if series.increments < SHORT else moments.probes
        )
    elif leaps.kurtosis > HEAVY_TAILS and _uncertainty(likelihood) > _uncertainty(moments):
        return replace(moments, reason="The steps are far from Gaussian, and the likelihood is the less precise.")
    else:
        reason = "Its innovations are white and the gapped moments agree with it, so it is the more precise."
    return replace(likelihood, reason=reason + f" It uses means of {block} samples." * (block > 1))


def _is_unsound(moments: Fit) -> bool:
    series, model = moments.series, moments.model
    blurs_a_step = model.is_piecewise and (moments.noise.variances > (BLURRING_NOISE * series.domain.spread) ** 2).any()
    unscanned = any(len(scan.rungs.lags) < 3 for scan in moments.scanned.values())
    return bool(blurs_a_step or unscanned or not moments.converged or runs_away(series, model, moments.theta))


def _uncertainty(fit: Fit) -> float:
    """The log volume of the confidence region. Two fits compare alike however the parameters are spelt."""
    return float(np.linalg.slogdet(fit.covariance).logabsdet)


def _block(moments: Fit) -> int:
    """Samples to average: enough to outlast any memory, or to shorten a slow filter where noise hides single steps."""
    series, model = moments.series, moments.model
    if moments.noise.kind == "correlated":
        block = 2 * moments.memory / series.mean_step
    else:
        steps = moments.variances * series.mean_step
        short = model.is_linear or series.samples < 100 * FEWEST_BLOCKS or series.errors is not None
        block = 1 if short else np.sqrt(np.min(moments.noise.variances / steps))
    return max(1, int(min(np.nan_to_num(block) + 1e-6, series.increments / max(FEWEST_BLOCKS, 4 * len(series.starts)))))


def _objection(moments: Fit, likelihood: Fit) -> str | None:
    if (likelihood.whiteness or 0) < REJECTION:
        return "The likelihood's innovations are correlated, so its noise model does not hold."
    for k, sums in likelihood.probes.items():
        if k in moments.probes and zero_mean_p_value(sums) < REJECTION < zero_mean_p_value(moments.probes[k]):
            return "The likelihood's residuals have a pattern that the moments' lack, so the noise is not Gaussian."
    # Hausman's test. Differences far inside the moments' own errors do not count.
    spread = covariance(moments.influence - likelihood.influence) + moments.allowance + 0.1 * moments.covariance
    if p_value(moments.theta - likelihood.theta, spread, len(moments.influence)) < REJECTION:
        return "The moments, which assume less about the noise, contradict the likelihood."
    return None
