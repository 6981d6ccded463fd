"""`include=comparison`: every method that suits the model, side by side."""

from dataclasses import replace

from coarsefit.api.answer import lags_of, parameters_of
from coarsefit.api.methods import NAMED, suited
from coarsefit.core.refusal import Refusal
from coarsefit.diagnostics.departure import departure
from coarsefit.estimators.classical import lag_choice
from coarsefit.estimators.classical.answer import Rival
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.gapped import estimator as gapped
from coarsefit.estimators.general import ESTIMATORS, by_default, checked, fit_model, refusing_degeneracy
from coarsefit.estimators.likelihood import estimator as likelihood

MOST_SECONDS = 0.5  # nominal, for one pass of the likelihood


def comparison(default: Fit, lag: float | None) -> list[Rival]:
    """`lag` is for the named methods. Without it each is read at its own best lag."""
    if default.options != by_default(default.options) and default.method in ESTIMATORS:
        default = fit_model(replace(default.problem, options=by_default(default.options)))
    return [_rival(default, name, lag) for name in suited(default)]


def _rival(default: Fit, name: str, lag: float | None) -> Rival:
    try:
        with refusing_degeneracy():
            fit = default if name in ("auto", default.method) else _by_method(default, name, lag)
    except Refusal as refusal:
        default.control.check()  # a cancellation is no fault of the method's
        return Rival(method=name, parameters={}, lag=None, agrees=False, note=refusal.cause)
    finding = departure(fit, default)
    note = finding.seen if finding.failed else None
    return Rival(method=name, parameters=parameters_of(fit), lag=lags_of(fit), agrees=not finding.failed, note=note)


def _by_method(default: Fit, name: str, lag: float | None) -> Fit:
    options = default.options.model_copy(update={"method": name, "lag": lag if name in NAMED else None})
    problem = replace(default.problem, options=options, pilot=default)
    if name in NAMED:
        return lag_choice.fit(NAMED[name], problem, scanned=False)
    # The default has fitted the moments already, if only on its way to the likelihood.
    moments = default if default.method == gapped.NAME else default.problem.pilot
    if moments is None or moments.model is not default.model or moments.method != gapped.NAME:
        return fit_model(problem)
    if name == gapped.NAME:
        return checked(moments)
    if not likelihood.Likelihood(moments, moments.model, 1, MOST_SECONDS).affords(moments.theta):
        raise Refusal("too_large", "It is slow on a record this long, and runs only when asked for by name.", "")
    return checked(likelihood.beyond(moments))
