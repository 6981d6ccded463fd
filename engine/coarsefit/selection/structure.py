"""`model=auto`: the simplest candidate that the data supports."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coarsefit.analyses.section import Section, Solution
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.diagnostics.sampling import step_length
from coarsefit.estimators.auto import LONG_STEP, SHORT
from coarsefit.estimators.batches import zero_mean_p_value
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.gapped.estimator import NAME as GAPPED
from coarsefit.estimators.general import fit_formulas, unless_refused
from coarsefit.estimators.likelihood.estimator import NAME as LIKELIHOOD
from coarsefit.models.spec import ModelSpec
from coarsefit.selection.answer import Selection, SelectionAnswer
from coarsefit.selection.menus import HIGHEST_DEGREE, Choice, Menu, centre_of, menus_for, spec_of
from coarsefit.selection.ranking import Scored, best_combinations, is_settled, misfit_without, penalty_of, table
from coarsefit.selection.ratios import Ratios, starting_at
from coarsefit.selection.threshold import with_threshold

INCREMENTS_EACH = 50  # for each coefficient of the largest drift that is tried
HINT = 0.01  # the p-value at which residuals make a richer family worth trying


def choose(series: Series, options: Options, control: Control) -> Solution:
    alone = series.columns == 1 and not series.domain.winds(0)
    base = _cubic(series, options, control) if alone and series.increments < SHORT else None
    # Steps that outlast the dynamics blur the finer points of its form, and each fit across them is slow.
    if base and base.method == LIKELIHOOD and base.rate * series.mean_step > LONG_STEP:
        return _within(base, options)
    ratios = Ratios.about(base) if base else None
    scores = _by_ratios(ratios) if ratios else None
    models, penalty = scores or _by_restrictions(series, options, control, alone)
    control.check(0.6)
    winner = min(models, key=lambda each: each.score(penalty))
    fit = ratios.refit(winner.spec) if ratios and scores else fit_formulas(series, winner.spec, options, control)
    return _solution(fit, table(models, penalty), alone)


def _solution(fit: Fit, ranked: Selection, alone: bool) -> Solution:
    section = Section([SelectionAnswer(selection=ranked)], [is_settled(ranked, fit.series)])
    return Solution(fit, analyses=[lambda _: section], centre=centre_of(fit.series, 0) if alone else None)


def _within(cubic: Fit, options: Options) -> Solution:
    series, penalty = cubic.series, penalty_of(cubic)
    menus = [menus_for(series, 3)[0], menus_for(series, 1)[1]]
    combinations = best_combinations(cubic, menus, penalty)
    models = [Scored(spec_of(menus, choices), sum(map(len, choices)), misfit) for choices, misfit in combinations]
    is_whole = models[0].parameters == len(cubic.theta)
    fit = cubic if is_whole else fit_formulas(series, models[0].spec, options, cubic.control)
    return _solution(fit, table(models, penalty), alone=True)


def _cubic(series: Series, options: Options, control: Control) -> Fit | None:
    drifts, _ = menus_for(series, 3)
    spec = ModelSpec(drift=drifts.formula(tuple(drifts.functions)), variance="g0")
    return _attempt(series, spec, options, control) if series.increments >= INCREMENTS_EACH * 4 else None


def _by_ratios(ratios: Ratios) -> tuple[list[Scored], float] | None:
    """Every drift with a constant variance, every variance with the best drift, and every drift again if it changed."""
    menus, penalty = menus_for(ratios.base.series, HIGHEST_DEGREE), penalty_of(ratios.base)
    drifts, variances = (list(menu.choices or ()) for menu in menus)
    models: dict[tuple[Choice, Choice], Scored] = {}

    def best_of(pairs: list[tuple[Choice, Choice]]) -> tuple[Choice, Choice]:
        for drift, variance in (pair for pair in pairs if pair not in models):
            spec = spec_of(menus, [drift, variance]) if variance else _stepped(ratios.base, menus[0], drift)
            if found := ratios.score(spec):
                models[drift, variance] = found
        return min(models, key=lambda pair: models[pair].score(penalty), default=pairs[0])

    drift, _ = best_of([(each, variances[0]) for each in drifts])
    _, variance = best_of([(drift, each) for each in variances])
    # A threshold takes long to search for, and one that could win would show in a polynomial or in the residuals.
    misfits = [models[drift, each].misfit for each in variances if (drift, each) in models]
    if not misfits or misfits[0] - min(misfits) > penalty / 2 or _hints_at_more(ratios.base, 1):
        _, variance = best_of([(drift, ())])
    place = drifts.index(drift)
    best_of([(each, variance) for each in drifts[max(place - 2, 0) : place + 2]])
    lowest = min((each.misfit for each in models.values()), default=0)
    return ([replace(each, misfit=each.misfit - lowest) for each in models.values()], penalty) if models else None


def _by_restrictions(series: Series, options: Options, control: Control, alone: bool) -> tuple[list[Scored], float]:
    menus, whole = fit_largest(series, options, control)
    # Among many free terms some stand out by chance, which the extended criterion of Chen and Chen allows for.
    penalty = penalty_of(whole) + 2 * np.log(max(1 if menu.choices else len(menu.functions) for menu in menus))
    combinations = best_combinations(whole, menus, penalty)
    models = [Scored(spec_of(menus, choices), sum(map(len, choices)), misfit) for choices, misfit in combinations]
    best = combinations[0][0]
    # Where even the fit's own steps hold no dynamics, a search for a threshold would be long and mean nothing.
    wanted = alone and (len(best[1]) > 1 or _hints_at_more(whole, 1))
    if wanted and not step_length(whole).fatal:
        models = _beside_threshold(whole, menus, best[0], models)
    return models, penalty


def fit_largest(series: Series, options: Options, control: Control) -> tuple[list[Menu], Fit]:
    """The richest family that the record needs and can carry, with every function on its menus.

    Where the cubic needed a likelihood, higher powers are slow and blunt the tests, so its residuals must ask for them.
    """
    if np.linalg.matrix_rank(np.atleast_2d(np.corrcoef(series.domain.points)), tol=1e-10) < series.columns:
        raise Refusal("unidentifiable", "One state follows exactly from the others.", "Leave it out.", "state")
    found, linear_options = None, options
    if series.columns > 1 and options.method == "auto":  # a likelihood of so many terms would take minutes
        options = options.model_copy(update={"method": GAPPED})
    for degree in (3, HIGHEST_DEGREE):
        menus = menus_for(series, degree)
        if series.increments < INCREMENTS_EACH * len(menus[0].functions) or (found and found[0] == menus):
            break
        fit, linear_options = _attempt(series, _everything(menus), options, control), options
        found = (menus, fit) if fit else found
        if fit and fit.method != LIKELIHOOD:
            options = options.model_copy(update={"method": fit.method})
        elif not (fit and _hints_at_more(fit, 0)):
            break
    if found:
        return found
    menus = menus_for(series, 1)
    return menus, fit_formulas(series, _everything(menus), linear_options, control)


def _hints_at_more(fit: Fit, term: int) -> bool:
    return term in fit.probes and zero_mean_p_value(fit.probes[term]) < HINT


def _stepped(base: Fit, drifts: Menu, drift: Choice) -> ModelSpec:
    return with_threshold(base, drifts.formula(drift), "variance", "g_below", "g_above")


def _everything(menus: Sequence[Menu]) -> ModelSpec:
    return spec_of(menus, [tuple(menu.functions) for menu in menus])


def _attempt(series: Series, spec: ModelSpec, options: Options, control: Control) -> Fit | None:
    fit = unless_refused(lambda: fit_formulas(series, spec, options, control), control)
    return fit if fit and fit.converged else None


def _beside_threshold(whole: Fit, menus: Sequence[Menu], drift: Choice, models: list[Scored]) -> list[Scored]:
    """One fit places the threshold. A second, with that step beside the polynomial, shows what each adds."""
    series, (drifts, variances) = whole.series, menus
    stepped, options = _stepped(whole, drifts, drift), whole.options.model_copy(update={"method": whole.method})
    alone = _attempt(series, stepped, options, whole.control)
    if alone is None:
        return models
    threshold = float(alone.theta[alone.model.parameters.index("threshold")])
    variance = f"{variances.formula(tuple(variances.functions))} + rise*(x >= {threshold!r})"
    both = _attempt(series, ModelSpec(drift=stepped.drift, variance=variance), options, whole.control)
    if both is None:
        return models
    misfit = misfit_without(whole, [name for name in drifts.functions if name not in drift])
    misfit += misfit_without(both, list(variances.functions)[1:])
    without_step = misfit_without(both, ["rise"])
    rivals = [replace(each, misfit=each.misfit + without_step) for each in models]
    return [Scored(starting_at(stepped, alone.model, alone.theta), len(drift) + 3, misfit), *rivals]
