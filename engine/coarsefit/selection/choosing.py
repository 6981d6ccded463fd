"""`model=auto`: the simplest candidate that the data supports."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coarsefit.control import Control
from coarsefit.estimators.batches import zero_mean_p_value
from coarsefit.models.model import Model
from coarsefit.models.spec import ModelSpec
from coarsefit.options import Options
from coarsefit.refusal import Refusal
from coarsefit.selection.menus import HIGHEST_DEGREE, Choice, Menu, centre_of, menus_for, spec_of
from coarsefit.selection.ranking import Scored, best_combinations, misfit_without, penalty_of, scored, table
from coarsefit.series import Series
from coarsefit.study import Study, study_of

INCREMENTS_EACH = 50  # for each coefficient of the largest drift that is tried
HINT = 0.01  # the p-value at which a variance's residuals make a threshold worth trying
SHORT = 10_000  # increments: below this that test is weak, and trying is cheap
THRESHOLD_RANGE = (0.05, 0.95)  # quantiles of the state


def choose(series: Series, options: Options, control: Control) -> Study:
    menus, whole = fit_largest(series, options, control)
    penalty, combinations = penalty_of(whole), best_combinations(whole, menus)
    models = [scored(menus, choices, misfit) for choices, misfit in combinations]
    best = combinations[0][0]
    if series.states == 1 and not series.periods[0]:
        probes = whole.fit.probes.get(1)
        if len(best[1]) > 1 or series.increments < SHORT or (probes is not None and zero_mean_p_value(probes) < HINT):
            models += _with_threshold(whole, menus, best[0])
    control.check(0.6)
    winner = min(models, key=lambda each: each.score(penalty))
    study = study_of(series, Model.build(winner.spec, series.states), options, control)
    centre = centre_of(series, 0) if series.states == 1 and not series.periods[0] else None
    return replace(study, centre=centre).adding(selection=table(models, penalty))


def fit_largest(series: Series, options: Options, control: Control) -> tuple[list[Menu], Study]:
    """The richest family that the record can carry, with every function on its menus."""
    for degree in (HIGHEST_DEGREE, 3):
        menus = menus_for(series, degree)
        if series.increments >= INCREMENTS_EACH * len(menus[0].functions):
            study = _attempt(series, _everything(menus), options, control)
            if study:
                return menus, study
    menus = menus_for(series, 1)
    return menus, study_of(series, Model.build(_everything(menus), series.states), options, control)


def threshold_bounds(series: Series) -> tuple[float, float]:
    """A threshold must leave data on both sides."""
    low, high = np.quantile(series.sample[0], THRESHOLD_RANGE)
    return (float(low), float(high)) if low < high else (float(series.extremes.min()), float(series.extremes.max()))


def _everything(menus: Sequence[Menu]) -> ModelSpec:
    return spec_of(menus, [tuple(menu.functions) for menu in menus])


def _attempt(series: Series, spec: ModelSpec, options: Options, control: Control) -> Study | None:
    try:
        study = study_of(series, Model.build(spec, series.states), options, control)
    except Refusal:
        control.check()  # a cancellation is no fault of the model's
        return None
    return study if study.fit.converged else None


def _with_threshold(whole: Study, menus: Sequence[Menu], drift: Choice) -> list[Scored]:
    """A second fit, with a step beside the polynomial variance, shows what each adds to the other."""
    series, (drifts, variances) = whole.series, menus
    slopes, bounds = list(variances.functions)[1:], {"threshold": threshold_bounds(series)}
    variance = variances.formula(tuple(variances.functions)) + " + rise*(x >= threshold)"
    spec = ModelSpec(drift=drifts.formula(drift), variance=variance, bounds=dict(bounds))
    both = _attempt(series, spec, whole.options, whole.control)
    if both is None:
        return []
    misfit = misfit_without(whole, [name for name in drifts.functions if name not in drift])
    misfit += misfit_without(both, slopes) - misfit_without(both, ["rise"])
    stepped = ModelSpec(
        drift={"x": drifts.formula(drift)},
        variance={"x": "where(x < threshold, g_below, g_above)"},
        start={"threshold": both.fit.theta[both.model.parameters.index("threshold")]},
        bounds=dict(bounds),
    )
    return [Scored(stepped, len(drift) + 3, misfit)]
