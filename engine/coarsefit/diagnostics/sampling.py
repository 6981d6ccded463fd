"""Tests of whether the record can hold an answer: its steps, its length and its randomness."""

import numpy as np

from coarsefit.core.arrays import or_zero
from coarsefit.core.verdict import Finding
from coarsefit.data.statistics import correlations, has_memory
from coarsefit.diagnostics.materiality import drift_signal
from coarsefit.estimators.auto import LONG_STEP
from coarsefit.estimators.fit import NO_DYNAMICS, Fit

SLOW_HOPS = np.array([10])  # steps
FEWEST_INCREMENTS = 100
RELAXATIONS_EACH = 10  # that the record must span for each coefficient of a drift, and once more
VAGUEST_VARIANCE = 0.35
ROUNDING = 1e-16


def step_length(fit: Fit) -> Finding:
    series = fit.series
    step = fit.rate * series.mean_step
    # The passage between wells may be well sampled though the motion within each is not.
    hops = step > NO_DYNAMICS and not fit.model.is_linear and correlations(series, SLOW_HOPS)[0].min() > 0.2
    hopeless = (step > NO_DYNAMICS and not hops) or not has_memory(series)
    biased = step > LONG_STEP and fit.whiteness is None
    seen = f"A step is {step:.2g} relaxation times, which biases gapped moments."
    if not biased:
        seen = f"A step is {step:.2g} relaxation times within a well, so only the hopping between wells is seen."
    return Finding(
        name="step length",
        statistic=step,
        measures=f"The step in relaxation times; at most {NO_DYNAMICS}, or {LONG_STEP} for gapped moments. "
        "Neighbouring samples must also be correlated.",
        failed=hopeless or biased or step > NO_DYNAMICS,
        code="too_coarse",
        seen="Successive samples are all but independent, so they hold the distribution and none of the dynamics."
        if hopeless
        else seen,
        remedy="Try `method=likelihood`." if biased and not hopeless else "Sample more often, or with less noise.",
        attempt={"method": "likelihood"} if biased and not hopeless else None,
        fatal=hopeless,
    )


def record_length(fit: Fit) -> Finding:
    """For an Ornstein-Uhlenbeck process the count is the duration times the rate."""
    spans, needs = [], []
    for state, drift in enumerate(fit.model.drift):
        if drift.states and state in fit.scanned and not _is_steadily_informed(fit, state):
            spans.append(2 * drift_signal(fit, state))
            needs.append(RELAXATIONS_EACH * (1 + fit.scanned[state].rungs.basis.size))
    span, need = min(zip(spans, needs, strict=True), key=lambda pair: pair[0] / pair[1], default=(np.inf, 0))
    return length_finding(fit, span, need, "Use a longer record or a simpler drift; `brownian` has none.")


def length_finding(fit: Fit, span: float, need: int, remedy: str) -> Finding:
    """`span` is in relaxation times, and is infinite where nothing relaxes."""
    what, concerns = "relaxation times", fit.model.parameters_of("drift")
    if np.isinf(span) or fit.series.increments < FEWEST_INCREMENTS:
        span, need, what, remedy = fit.series.increments, FEWEST_INCREMENTS, "increments", "Use a longer record."
        concerns = set(fit.model.parameters)
    return Finding(
        name="record length",
        statistic=span,
        measures=f"The number of {what} in the record; at least {need}.",
        failed=span < need,
        code="short_record",
        seen=f"The record holds about {span:.2g} {what}, and the intervals need {need}.",
        remedy=remedy,
        concerns=concerns,
    )


def _is_steadily_informed(fit: Fit, state: int) -> bool:
    """A short record biases a drift because what it tells of it depends on where the path happened to go. That is not
    so where the drift is a multiple of the volatility, as in geometric Brownian motion."""
    terms = fit.model.linearised(fit.domain.points, fit.theta)
    relative = or_zero(terms[state][1:] / np.sqrt(terms[fit.model.states + state][0]))
    return bool((relative.std(axis=1) <= 0.1 * np.abs(relative.mean(axis=1))).all())


def diffusion(fit: Fit) -> Finding:
    """Each state's mean variance must stand clear of zero: symmetric intervals mean little for one that does not."""
    series, model = fit.series, fit.model
    terms, errors = model.linearised(fit.domain.points, fit.theta), []
    noise = dict(zip(model.sources, fit.noise.variances, strict=True))
    for state, k in enumerate(model.variance_terms):
        mean, *gradient = or_zero(terms[k]).mean(axis=1)
        own = model.owned[k]
        error = np.sqrt(abs(np.array(gradient) @ fit.covariance[np.ix_(own, own)] @ gradient))
        least = max(ROUNDING * fit.domain.spread[state] ** 2, noise.get(state, 0.0))
        present = mean * series.increments * series.mean_step > least
        errors.append(0.0 if state in model.smooth else min(float(error / mean), 99.0) if present else 99.0)
    worst = int(np.argmax(errors))
    return Finding(
        name="diffusion",
        statistic=errors[worst],
        measures=f"The relative error of a state's mean variance; at most {VAGUEST_VARIANCE}.",
        failed=errors[worst] > VAGUEST_VARIANCE,
        code="no_diffusion",
        seen=f"The variance of {model.symbols[worst]} can hardly be told from zero"
        + (
            " at lags beyond its memory, where few independent steps are left."
            if fit.noise.kind == "correlated"
            else ": beyond the noise, the data shows little random motion."
        ),
        remedy="The record may be too short or too noisy, or the motion deterministic or confined. Look at the scan.",
        fatal=errors[worst] > 1,
    )
