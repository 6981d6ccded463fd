"""For each reason of the verdict, the request fields that are the next thing to try."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from coarsefit.core.verdict import Finding
from coarsefit.estimators.fit import Fit
from coarsefit.models.presets import centred, cubic
from coarsefit.models.writing import spec_of
from coarsefit.selection.hidden import has_inertia, has_two_wells
from coarsefit.selection.nonparametric import FEWEST_INCREMENTS
from coarsefit.selection.parts.separation import Separation

Fields = Mapping[str, Any] | None

OF_FORM = ("drift_misfit", "variance_misfit")
OF_STRUCTURE = (
    "no_plateau",
    "no_scale_separation",
    "no_diffusion",
    "correlated_residuals",
    "not_reproduced",
    "changing_volatility",
    "parts_disagree",
    "unconfined",
    "not_converged",
    "at_bound",
    "inertia",
)
UNDOING: dict[str, Fields] = {"short_lag": {"lag": None}, "biased_method": {"method": "auto"}}
LEVEL_FOLLOWED = 0.2  # the correlation of the steps' size with the level, from which a logarithm helps
DEGREES_A_CELL = 2
FEWEST_IN_HALF = 200  # samples


@dataclass(frozen=True)
class NextSteps:
    fit: Fit
    preset: str | None
    separation: Separation

    def added_to(self, finding: Finding) -> Finding:
        if not finding.failed or finding.attempt is not None:
            return finding
        return replace(finding, attempt=self._for(finding.code))

    def _for(self, code: str) -> Fields:
        fit, series = self.fit, self.fit.series
        if fit.options.parts != "auto" and code in ("jumps", "not_stationary", *OF_STRUCTURE, *OF_FORM):
            return {"parts": "auto"}
        if code in ("variance_misfit", "changing_volatility") and self._scatter_follows_level():
            return {"transform": "log"} | ({} if self.preset else {"model": "auto"})
        if code in ("jumps", "changing_volatility") and self.preset == "gbm":
            return {"model": "merton" if code == "jumps" else "heston"}
        if code in (*OF_STRUCTURE, *OF_FORM):
            return self._richer(code)
        if code == "irreversible":
            return self._irreversible()
        if code in ("not_stationary", "unsteady_cycle") and series.tracks == 1 and series.samples > 2 * FEWEST_IN_HALF:
            return {"window": series.times()[[series.samples // 2, -1]].tolist()}  # on the series' clock, as yet
        return UNDOING.get(code)

    def _richer(self, code: str) -> Fields:
        fit, series = self.fit, self.fit.series
        if self.preset == "eddy-diffusivity":
            return {"cells": DEGREES_A_CELL} if series.degrees is not None and not fit.options.cells else None
        if series.inputs or self.preset == "integrated-variance":  # the presets take none, and answer no such question
            return None
        if fit.options.bias or fit.options.friction or fit.options.populations or fit.options.focal_depth:
            return None  # which `auto` would refuse
        if self.preset != "auto":
            return {"model": "auto"} | ({"method": "auto"} if fit.options.method != "auto" else {})
        is_long = series.increments >= FEWEST_INCREMENTS * 10 ** (series.columns - 1)
        return (
            {"model": "nonparametric"} if code in OF_FORM and fit.is_direct and series.columns < 3 and is_long else None
        )

    def _scatter_follows_level(self) -> bool:
        series = self.fit.series
        if series.logarithmic or series.columns > 1 or series.periods[0] or series.domain.extremes.min() <= 0:
            return False
        levels = series.points[0, :: max(series.samples // 4096, 1)]
        first = np.arange(len(levels) - 1) * max(series.samples // 4096, 1)
        steps = np.abs(series.points[0, first + 1] - levels[:-1])
        return bool(np.corrcoef(steps, levels[:-1])[0, 1] > LEVEL_FOLLOWED)

    def _irreversible(self) -> Fields:
        """A slow hidden state that tips two wells in turn, or else jumps."""
        fit, series = self.fit, self.fit.series
        if series.inputs or fit.model.states > 1:
            return None
        if has_two_wells(series):
            u = centred("x", series.domain.round_centre())
            drift = {"x": cubic(series.domain).replace("c0 + ", "") + " - w", "w": f"e*({u} - m)"}
            return {"model": {"drift": drift, "volatility": {"x": "sigma"}, "observe": "x"}}
        jumps = {"rate": "jump_rate", "mean": "jump_mean", "sd": "jump_sd"}
        return {"model": spec_of(fit.model).model_dump(include={"drift", "variance"}) | {"jumps": jumps}}


def inertia(fit: Fit, separation: Separation) -> Finding | None:
    """Under a model of the first order, where the spectrum shows a hidden velocity that is not fast."""
    surveys = [column.survey for column in separation.columns]
    if fit.model.states > 1 or fit.model.covariates or not surveys[0] or not has_inertia(fit.series, surveys[0]):
        return None
    assert surveys[0].oscillator
    time = fit.series.mean_step / surveys[0].oscillator.rate
    return Finding(
        name="inertia",
        statistic=time,
        measures="The time for which a hidden velocity lasts, where the spectrum shows one near the main scale.",
        failed=True,
        code="inertia",
        seen=f"The record has inertia: its velocity lasts about {time:.2g} {fit.series.time_unit or 'units of time'}, "
        "which an equation of the first order cannot show.",
        remedy="Fit `inertial`, or let `model=auto` add the velocity.",
    )
