"""Whether a fit pins down the ratio of f to g, on which stiffness and free energy rest."""

from coarsefit.diagnostics.sampling import diffusion, step_length
from coarsefit.study import Study

FAINTEST = 0.01  # of the noise's variance: a well narrower than this is not seen through it


def unresolved(study: Study, state: int, variance: float) -> str | None:
    """Why it does not, if so. `variance` is that of the state in the fitted model's equilibrium."""
    series, model, fit = study.series, study.model, study.fit
    if step_length(series, model, fit).fatal:
        return "The samples are too far apart to tell f from g."
    if diffusion(series, model, fit).failed or variance < FAINTEST * fit.noise.variances[state]:
        return "The fit can hardly tell the state's own random motion from noise."
    return None
