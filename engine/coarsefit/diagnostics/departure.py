"""The test that another method agrees with the default estimator."""

import numpy as np

from coarsefit.core.verdict import Finding
from coarsefit.estimators.batches import covariance
from coarsefit.estimators.classical.method import rebatched
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.gapped.ladder import Estimate

MOST_DEPARTURE = 3.3  # standard errors, which chance passes once in a thousand
MOST_BIAS = 2.0  # standard errors, beyond which an interval misses more often than it covers


def departure(fit: Fit, default: Fit) -> Finding:
    """At a given lag nothing widens the interval for a bias, so a smaller one counts where it is certain: both
    estimates come from one record, and their difference scatters less than either."""
    errors = fit.errors
    if fit.reference and fit.options.lag is None:  # its errors have been widened by this very distance
        errors = np.sqrt(errors**2 - (fit.theta - default.theta) ** 2)
    elif fit.reference:
        shares = rebatched(fit.series, Estimate(default.theta, default.influence, default.allowance)).influence
        # Noise that is too faint to be found would bias both alike.
        allowance = fit.allowance + default.allowance * (default.noise.kind != "none")
        paired = np.diag(covariance(fit.influence - shares) + allowance)
        errors = np.clip(np.sqrt(paired), errors * MOST_BIAS / MOST_DEPARTURE, errors)
    scores = np.nan_to_num(np.abs(fit.theta - default.theta) / errors)
    worst = int(scores.argmax())
    return Finding(
        name="method",
        statistic=float(scores[worst]),
        measures=f"The distance from the default estimator, in standard errors; at most {MOST_DEPARTURE}.",
        failed=bool(scores[worst] > MOST_DEPARTURE or not fit.converged),
        code="biased_method" if fit.converged else "not_converged",
        seen=f"{fit.method} gives {fit.model.parameters[worst]} = {fit.theta[worst]:.3g}, where {default.method}, "
        f"which allows for noise and fast scales, gives {default.theta[worst]:.3g} ± {default.errors[worst]:.2g}."
        if fit.converged
        else f"The search for the parameters by {fit.method} did not settle.",
        remedy="Leave `method` out, or look at the scan.",
        fatal=not fit.converged,
    )
