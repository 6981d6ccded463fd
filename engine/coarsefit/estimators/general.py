"""The estimators that take any model, and the checks that every fit must pass."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from coarsefit.core.arrays import or_zero
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.estimators import auto
from coarsefit.estimators.basis import least_squares, soften
from coarsefit.estimators.batches import shortfall
from coarsefit.estimators.fit import Estimator, Fit, FitProblem
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.identifiability import check_identifiable
from coarsefit.estimators.likelihood import estimator as likelihood
from coarsefit.estimators.likelihood import state_space
from coarsefit.estimators.solver import inverse_factors
from coarsefit.models.build import build_model, check_connected
from coarsefit.models.spec import ModelSpec

INCREMENTS_EACH = 5  # for each parameter of the largest term
LEAST_SHARE = 0.3  # of the least possible variance: errors from batches are themselves uncertain
SPARED = 0.02  # the share of the values that may be left out, for the quicker estimators of whole rows

ESTIMATORS: dict[str, Estimator] = {"auto": auto.fit, gapped.NAME: gapped.fit, likelihood.NAME: likelihood.fit}


def fit_model(problem: FitProblem, estimator: Estimator | None = None) -> Fit:
    """By `estimator`, or else by the method that the options name."""
    require_increments(problem.series, INCREMENTS_EACH * max(map(len, problem.model.owned)))
    series, is_observed = problem.series, problem.model.is_observed_diffusion
    if is_observed and series.has_holes and series.share_in_partial_rows < SPARED:
        problem = replace(problem, series=series.complete())
    with refusing_degeneracy():
        if not is_observed or problem.series.has_holes:
            return checked(state_space.fit(problem))
        return checked((estimator or ESTIMATORS[problem.options.method])(problem))


def fit_formulas(
    series: Series, spec: ModelSpec, options: Options, control: Control, others: Sequence[str] = ()
) -> Fit:
    """`others` are the names of further columns, which the formulas may not use."""
    model = build_model(spec, series.columns, others, series.inputs)
    check_connected(model)
    return fit_model(FitProblem(series.driven_by(model.covariates), model, options, control))


def checked(fit: Fit) -> Fit:
    if not (np.isfinite(fit.theta).all() and np.isfinite(fit.covariance).all()):
        raise Refusal("no_fit", "The fit ran away to infinity.", "Try a simpler model, or give `bounds`.", "model")
    if fit.is_direct:
        if not fit.variances.all():
            cause = "At the lags where the scan levels off, no random motion is left: slow changes dominate the record."
            remedy = "Leave `model` out, fit a steady stretch with `window`, or fit unlike tracks apart with `group`."
            raise Refusal("no_fit", cause, remedy, "model")
        check_identifiable(fit.domain, soften(fit.domain, fit.model), fit.theta)
        fit = _within_the_information(fit)
    if not (fit.errors > 0).all():
        name = fit.model.parameters[int(fit.errors.argmin())]
        raise Refusal("unidentifiable", f"The data does not determine {name}.", "Put a number in its place.", "model")
    return fit


def _within_the_information(fit: Fit) -> Fit:
    """No estimate is more precise than the likelihood of clean, dense samples. Errors from batches may seem so where
    a constraint holds the fit, or where it has collapsed."""
    series, model = fit.series, soften(fit.domain, fit.model)
    terms = [or_zero(each) for each in model.linearised(fit.domain.points, fit.theta)]
    variances = [np.abs(terms[k][0]) + 1e-9 * np.abs(terms[k][0]).mean() + 1e-300 for k in model.variance_terms]
    for term, rows in zip(model.terms, terms, strict=True):
        weights = (
            series.mean_step if term.part == "drift" else 1 / variances[term.column] / (1 + (term.row == term.column))
        )
        rows *= np.sqrt(series.increments * weights / variances[term.row] / rows.shape[1])
    design = least_squares(model, terms)[0]
    if len(model.terms) > 2 * model.states or not (design.size and np.isfinite(design).all()):
        return fit  # correlated noises tell more of each other than this bound allows
    basis, root = inverse_factors(design)
    whitened = basis.T @ design
    lacking = shortfall(LEAST_SHARE * np.eye(len(whitened)), whitened @ fit.covariance @ whitened.T)
    return replace(fit, allowance=fit.allowance + root @ lacking @ root.T) if lacking.any() else fit


def unless_refused(fit: Callable[[], Fit], control: Control) -> Fit | None:
    """For one of several models that are tried."""
    try:
        return fit()
    except Refusal:
        control.check()  # a cancellation is no fault of the model's
        return None


def by_default(options: Options) -> Options:
    """With the estimator and the lag left to be chosen."""
    return options.model_copy(update={"method": "auto", "lag": None})


@contextmanager
def refusing_degeneracy() -> Iterator[None]:
    try:
        yield
    except np.linalg.LinAlgError:
        cause = "The model's equations have no solution for this data: a few samples alone decide some of its terms."
        raise Refusal("no_fit", cause, "Try a simpler model.", "model") from None


@contextmanager
def passing_over_failure() -> Iterator[None]:
    """For the fit of a richer model that may or may not suit the data."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("no_fit", "unidentifiable"):
            raise


def require_increments(series: Series, fewest: int) -> None:
    if series.increments < fewest:
        raise Refusal(
            "too_few_points",
            f"The data has {series.increments} increments, and this fit needs at least {fewest}.",
            "Give a longer record or a wider `window`.",
            "data",
        )
