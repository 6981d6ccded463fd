"""Scores models as restrictions of one larger fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.special import chdtrc

from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats
from coarsefit.core.verdict import SIGNIFICANCE, Finding
from coarsefit.data.series import Series
from coarsefit.estimators.batches import squared_distance
from coarsefit.estimators.fit import Fit
from coarsefit.models.spec import Formulas, ModelSpec
from coarsefit.models.writing import written
from coarsefit.selection.answer import Candidate, Selection, SelectionAnswer
from coarsefit.selection.menus import Choice, Menu

LISTED = 12
RULED_OUT = 1e3  # in deviance
FEWEST_INCREMENTS = 500


@dataclass(frozen=True)
class Scored:
    spec: ModelSpec
    parameters: int
    misfit: float

    def score(self, penalty: float) -> float:
        return self.misfit + penalty * self.parameters


def penalty_of(fit: Fit) -> float:
    return float(np.log(fit.series.increments))


def wald(fit: Fit, deviations: Floats, gradients: Floats) -> float:
    """Chi-squared for these functions of the parameters all being zero."""
    if not len(deviations):
        return 0.0
    batches = len(fit.influence)
    distance = squared_distance(deviations, gradients @ fit.covariance @ gradients.T)
    # The inverse of a covariance from batches is too large, by the share of them that it uses up.
    distance = np.nan_to_num(distance, nan=RULED_OUT)  # a fit that has collapsed vouches for no restriction
    return float(distance) * max(batches - len(deviations) - 1, 1) / batches


def misfit_without(fit: Fit, names: Sequence[str]) -> float:
    """Coefficients of a drift are tested relative to their state's mean variance.

    With noise the two share much of their error, which would cap the chi-squared of even the plainest drift.
    """
    model, theta = fit.model, fit.theta
    places = [model.parameters.index(name) for name in names]
    gradients = np.zeros((len(places), len(theta)))
    for gradient, k in zip(gradients, places, strict=True):
        gradient[k] = 1
        for row in (row for row in range(model.states) if k in model.owned[row]):
            gradient -= theta[k] * fit.variance_slopes[row]
    return wald(fit, theta[places], gradients)


def best_combinations(fit: Fit, menus: Sequence[Menu], penalty: float) -> list[tuple[list[Choice], float]]:
    """Each with its misfit, best first. `fit` has fitted every function on the menus."""
    beam: list[tuple[list[Choice], float]] = [([], 0.0)]
    for menu in menus:
        misfits = _weigh(fit, menu, penalty)
        beam = [([*chosen, choice], total + misfit) for chosen, total in beam for choice, misfit in misfits.items()]
        beam = sorted(beam, key=lambda entry: entry[1] + penalty * sum(map(len, entry[0])))[: 3 * LISTED]
    if fit.model.states > 1:
        return beam
    # One state's drift and variance can stand in for each other, and there are few enough terms to test at once.
    names = [name for menu in menus for name in menu.functions]
    beam = [(chosen, misfit_without(fit, [n for n in names if n not in chain(*chosen)])) for chosen, _ in beam]
    return sorted(beam, key=lambda entry: entry[1] + penalty * sum(map(len, entry[0])))


def _weigh(fit: Fit, menu: Menu, penalty: float) -> dict[Choice, float]:
    """The menu's own choices; or the subsets met by stepwise searches from all of it and from none."""
    misfits: dict[Choice, float] = {}

    def score(choice: Choice) -> float:
        if choice not in misfits:
            is_steady = menu.must_vary and all(menu.functions[name] == "1" for name in choice)
            misfits[choice] = RULED_OUT * is_steady + misfit_without(
                fit, [n for n in menu.functions if n not in choice]
            )
        return misfits[choice] + penalty * len(choice)

    def toggled(choice: Choice, *names: str) -> Choice:
        return tuple(name for name in menu.functions if (name in choice) != (name in names))

    for choice in menu.choices or ():
        score(choice)
    for choice in () if menu.choices else (tuple(menu.functions), ()):
        while True:
            nearest = min((toggled(choice, name) for name in menu.functions), key=score)
            if not score(nearest) < score(choice):
                swaps = [toggled(choice, a, b) for a in choice for b in menu.functions if b not in choice]
                nearest = min([choice, *swaps], key=score)
            if nearest == choice:
                break
            choice = nearest
    return misfits


def table(models: Sequence[Scored], penalty: float) -> Selection:
    ranked = sorted(models, key=lambda each: each.score(penalty))[:LISTED]
    scores = np.array([each.score(penalty) for each in ranked]) - ranked[0].score(penalty)
    weights = np.exp(-scores / 2) / np.exp(-scores / 2).sum()
    return Selection(
        penalty=penalty,
        candidates=[
            Candidate.model_validate(
                {"drift": each.spec.drift, "variance": each.spec.variance or _squared(each.spec.volatility)}
                | {
                    "observe": each.spec.observe,
                    "parameters": each.parameters,
                    "misfit": each.misfit,
                    "score": score,
                    "weight": weight,
                }
            )
            for each, score, weight in zip(ranked, scores, weights, strict=True)
        ],
    )


def ranked_fits(fits: Sequence[Fit], deviances: Sequence[float], penalty: float) -> Section:
    least = min(deviances)
    models = [
        Scored(written(fit.model).spec(), len(fit.theta), deviance - least if deviance > least else 0.0)
        for fit, deviance in zip(fits, deviances, strict=True)
    ]
    return Section([SelectionAnswer(selection=table(models, penalty))])


def _squared(volatility: Formulas | None) -> dict[str, str]:
    assert isinstance(volatility, dict)
    return {key: f"{formula}^2" for key, formula in volatility.items()}


def is_settled(ranked: Selection, series: Series) -> Finding:
    """The winner's intervals take its form as given, which a short record or a strong rival does not warrant."""
    winner, *rivals = ranked.candidates
    gains = [(rival.parameters - winner.parameters, winner.misfit - rival.misfit) for rival in rivals]
    chances = [float(chdtrc(more, max(gain, 0))) if more > 0 else 1.0 for more, gain in gains]
    p = min(chances, default=1.0)
    short = series.increments < FEWEST_INCREMENTS
    return Finding(
        name="choice",
        statistic=p,
        measures=f"The p-value that no larger candidate is needed; at least {SIGNIFICANCE}. "
        f"The record must also hold {FEWEST_INCREMENTS} increments.",
        failed=short or p < SIGNIFICANCE,
        code="unsettled_choice",
        seen="The record is too short to settle the form of the model, and the simplest wins by default."
        if short
        else "A larger model fits clearly better, though not by enough to be chosen.",
        remedy="Look at `selection`, and give the `model` that you expect.",
        attempt=None
        if short or not rivals
        else {"model": rivals[chances.index(p)].model_dump(include={"drift", "variance"})},
    )
