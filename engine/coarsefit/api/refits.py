"""The same model again, on a stretch of the record or on other times."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.analyses.rolling.records import AgeSpread, ChangeAnswer
from coarsefit.analyses.section import Section, Solution
from coarsefit.api.presets import Preset
from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.data.stretches import at_times
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.general import fit_model, refusing_degeneracy
from coarsefit.selection.parts.corrections import corrected
from coarsefit.selection.parts.separation import Separation

MOST_AGE_MODELS = 50  # that are fitted. Their spread is then known to a tenth
FEWEST_AGE_MODELS = 3


@dataclass(frozen=True)
class Refitter:
    preset: Preset
    solution: Solution
    separation: Separation
    is_chosen: bool  # the preset took its formulas from the data, and would take others from other data

    @cached_property
    def series(self) -> Series:
        """Less the parts. Its `t` stays that of the whole record."""
        fit = self.solution.fit
        return fit.series if self.is_chosen else self.separation.series.driven_by(fit.model.covariates)

    def fit(self, series: Series) -> Fit | None:
        """None where these samples are refused."""
        whole, share = self.solution.fit, series.samples / self.series.samples
        control = replace(whole.control, on_progress=None)
        columns = [replace(c, lost=[(each, count * share) for each, count in c.lost]) for c in self.separation.columns]
        try:
            with refusing_degeneracy():
                if self.is_chosen:
                    fit = fit_model(replace(whole.problem, series=series, control=control, pilot=None))
                else:
                    fit = self.preset.solve(series, whole.options, control).fit
                fit = corrected(fit, replace(self.separation, columns=columns))
        except Refusal:
            control.check()  # a cancellation is no fault of these samples
            return None
        if fit.model.parameters != whole.model.parameters:
            return None
        signs = _signs_like(whole, fit)
        turned = fit.allowance * np.outer(signs, signs)
        return replace(fit, theta=fit.theta * signs, influence=fit.influence * signs, allowance=turned)

    def other_times(self, most: int = MOST_AGE_MODELS) -> Iterator[Floats]:
        """The samples' times on each of the age models that are used."""
        if (ages := self.separation.series.age_models) is not None:
            times = self.series.times()
            for member in 1 + spread_indices(len(ages) - 1, most):
                yield np.interp(times, ages[0], ages[member])


def with_age_spread(fit: Fit, refitter: Refitter) -> tuple[Fit, Section]:
    """The estimates stay those of the central ages: one member's ages have the errors of two against the true ones."""
    if (ages := refitter.separation.series.age_models) is None:
        return fit, Section()
    fits = [found for times in refitter.other_times() if (found := refitter.fit(at_times(refitter.series, times)))]
    if len(fits) < FEWEST_AGE_MODELS:
        cause = f"The model could be fitted on only {len(fits)} of the age models."
        raise Refusal("no_fit", cause, "Try a simpler model, or leave out `age_models`.", "age_models")
    spread = spread_of(fits)
    errors = dict(zip(fit.model.parameters, np.sqrt(np.diag(spread)).tolist(), strict=True))
    report = AgeSpread(models=len(ages) - 1, fitted=len(fits), stderr=errors)
    return replace(fit, allowance=fit.allowance + spread), Section([ChangeAnswer(ages=report)])


def spread_of(fits: list[Fit]) -> Floats:
    return np.asarray(np.atleast_2d(np.cov(np.array([each.theta for each in fits]).T)) * (1 + 1 / len(fits)))


def _signs_like(whole: Fit, fit: Fit) -> Floats:
    """-1 for each parameter whose sign means nothing, as a volatility's, and has come out the other way."""
    signs, program, points = np.ones(len(fit.theta)), fit.model.program(fit.model.formulas), fit.domain.points
    for k in np.flatnonzero(fit.theta * whole.theta < 0):
        turned = np.where(np.arange(len(signs)) == k, -fit.theta, fit.theta)
        if np.allclose(program(points, turned), program(points, fit.theta), rtol=1e-12, atol=0, equal_nan=True):
            signs[k] = -1
    return signs
