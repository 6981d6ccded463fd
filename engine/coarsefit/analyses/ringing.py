"""A lightly damped oscillation keeps its phase through a short record, and then passes for a cycle."""

import numpy as np

from coarsefit.analyses.linear_drift import LinearDrift
from coarsefit.estimators.fit import Fit
from coarsefit.models.fitted_parts import Cycle


def rings_at_one_of(fit: Fit, cycles: list[Cycle]) -> bool:
    """Whether a cycle lies on the peak of one of the model's own oscillations."""
    if not (cycles and fit.likelihood and len(fit.model.held) > 1) or (found := LinearDrift(fit).jacobian()) is None:
        return False
    values, frequencies = np.linalg.eigvals(found[0]), np.array([[2 * np.pi / each.period] for each in cycles])
    widths = np.abs(values.real) + 2 * np.pi / fit.domain.duration
    return bool(((np.abs(frequencies - values.imag) < widths) & (values.imag > widths)).any())


def are_needed(cycles: list[Cycle], beside: Fit, alone: Fit) -> bool:
    """By Schwarz's criterion, between the fits with and without them."""
    if not (beside.likelihood and alone.likelihood and alone.converged):
        return True
    count = sum(1 + 2 * np.count_nonzero(each.cosines) for each in cycles)
    return bool(beside.likelihood.bic + count * np.log(beside.likelihood.observations) < alone.likelihood.bic)
