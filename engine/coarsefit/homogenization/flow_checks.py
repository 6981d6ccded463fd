"""The tests behind the verdict on a permeability."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.special import chdtrc, fdtrc, stdtr

from coarsefit.core.arrays import Floats
from coarsefit.core.verdict import SIGNIFICANCE, Finding, Verdict, verdict_from
from coarsefit.homogenization.constant import Estimate, GroupFit
from coarsefit.homogenization.readings import Readings

HARMONICS = (8, 3)  # of the small scales, in one dimension and in two
HARMLESS = 0.02  # of the small scales' own size, left in the estimate
WIDE = 0.1  # of the domain: an average this wide spans many periods of whatever can be called a small scale


def verdict(findings: Sequence[Finding]) -> Verdict:
    found = verdict_from(sorted(findings, key=lambda finding: not finding.fatal))
    summary = "The readings follow the homogenized model. The intervals can be trusted."
    return found if found.reasons else Verdict(status="reliable", summary=summary, reasons=[])


def gradients(own: Readings, model: Floats, epsilon: float | None, lengths: Sequence[float]) -> Finding:
    """The true gradient is the homogenized one times a periodic factor of mean one, however small the period.

    So the readings must average that factor out, by their width or by the spread of their phases.
    """
    weights = (model / np.abs(model).max()) ** 2
    weights /= weights.sum()
    left = float(weights @ (own.widths < WIDE * min(lengths))) if epsilon is None else 0.0
    is_harmless, is_locked = left <= HARMLESS, False
    if epsilon and epsilon > 1e-15 * max(lengths):
        reach = HARMONICS[len(lengths) - 1]
        waves = [each for each in product(range(-reach, reach + 1), repeat=len(lengths)) if each > (0,) * len(lengths)]
        leaks, chances = np.zeros((2, len(waves)))
        for k, wave in enumerate(np.array(waves)):
            # A jump's harmonics fall as one over their order, and those of smoother media faster.
            seen = weights * np.sinc(np.outer(wave, own.widths) / epsilon).prod(axis=0) / np.abs(wave).max()
            leaks[k] = abs(seen @ np.exp(2j * np.pi * (wave @ own.positions / epsilon % 1)))
            chances[k] = np.linalg.norm(seen) * np.sqrt(np.log(len(waves) / SIGNIFICANCE))
        # Scattered phases leave an error that shows in the residuals, and so is in the interval.
        is_scattered = (leaks < chances) & (weights @ weights < 1 / 20)
        left = float(leaks.max())
        is_harmless, is_locked = bool(np.all((leaks <= HARMLESS) | is_scattered)), left > 0.4
    seen_text = (
        "The gradient readings fall on like phases of the small scales, so they cannot recover the homogenized value, "
        "however many there are."
        if is_locked
        else "Gradient readings see the permeability where they are taken. If the medium has small scales, they may "
        "not recover the homogenized value, however many there are and however well they fit."
    )
    remedy = "Add pressure readings, or average each gradient over many periods."
    remedy += " Give `epsilon`, the period of the small scales or 0, to have this checked." * (epsilon is None)
    measures = "The share of the small scales' effect on the gradient that the readings do not average out."
    return Finding("gradients", left, measures, not is_harmless, "gradient_readings", seen_text, remedy, is_locked)


def agreement(pressure: GroupFit, gradient: GroupFit) -> Finding:
    a, b = pressure.resistivity, gradient.resistivity
    score = abs(a.value - b.value) / np.linalg.norm(
        [a.stderr, b.stderr, pressure.grid_error, gradient.grid_error, pressure.bias, gradient.bias]
    )
    return Finding(
        "agreement",
        float(score),
        "The difference between what pressures and gradients give, in standard errors.",
        bool(2 * stdtr(min(a.freedom, b.freedom, 1e9), -score) < SIGNIFICANCE),
        "gradient_readings",
        f"The gradient readings give exp(-u) = {b.value:.4g} and the pressures {a.value:.4g}: the gradients see small "
        "scales, and cannot recover the homogenized value.",
        "They were left out, and the estimate is that of the pressures.",
    )


def existence(resistivity: Estimate, level: float) -> Finding:
    exists = resistivity.value > 0
    return Finding(
        "minimiser",
        resistivity.value / max(resistivity.stderr, 1e-300),
        "exp(-u) in standard errors.",
        resistivity.interval(level)[0] <= 0,
        "unbounded" if exists else "no_minimiser",
        "The readings cannot be told from those of an infinite permeability, so u has no upper limit."
        if exists
        else "No minimiser exists: the best exp(-u) is not positive, so the misfit falls for ever as u grows.",
        "Take more or better readings."
        if exists
        else "Check the signs of `source` and of the readings, and the noise.",
        fatal=not exists,
    )


def scatter(squares: float, freedom: float) -> Finding:
    ratio = float(np.sqrt(squares / freedom))
    return Finding(
        "scatter",
        ratio,
        "The residuals' size over that of the stated noise.",
        bool(chdtrc(freedom, squares) < SIGNIFICANCE),
        "excess_scatter",
        f"The residuals are {ratio:.3g} times the stated noise.",
        "Leave out `noise` to have it estimated. In one dimension, try `prior` or `small_scales`.",
    )


def trend(readings: Readings, group: GroupFit, lengths: Sequence[float]) -> Finding:
    """Whether a low polynomial of position, added to the fit, explains the residuals."""
    own, count = readings[group.members], len(group.residuals)
    scaled = 2 * own.positions / np.array(lengths)[:, None] - 1
    chance, weights = 1.0, group.noise.min() / group.noise
    for degree in range(5, 0, -1) if not group.is_explained else ():
        powers = [each for each in product(range(degree + 1), repeat=len(lengths)) if sum(each) <= degree]
        shapes = [np.prod(scaled.T**each, axis=1) * weights for each in powers]
        columns = [shape * (own.slopes == slope) for slope in np.unique(own.slopes) for shape in shapes]
        if count < 2 * len(columns) + 2:
            continue
        design = np.column_stack([group.model / np.linalg.norm(group.model, np.inf), *columns])
        coefficients, _, rank, _ = np.linalg.lstsq(design, group.residuals, rcond=1e-7)
        explained = design @ coefficients
        rest = max(float(np.sum((group.residuals - explained) ** 2)), 1e-300) / (count - rank)
        chance = float(fdtrc(rank - 1, count - rank, explained @ explained / (rank - 1) / rest)) if rank > 1 else 1.0
        break
    return Finding(
        "trend",
        chance,
        "The p-value of a smooth trend in the residuals.",
        chance < SIGNIFICANCE,
        "lack_of_fit",
        "The residuals vary smoothly with position, so no constant u explains the readings.",
        "Check `source`, `boundary` and `tensor`. In one dimension, try `prior` or `small_scales`.",
    )


def roughness(positions: Floats, residuals: Floats) -> Finding:
    ordered = residuals[np.argsort(positions, kind="stable")]
    score = float(ordered[1:] @ ordered[:-1] / max(float(ordered @ ordered), 1e-300) * np.sqrt(len(ordered)))
    return Finding(
        "roughness",
        score,
        "The correlation of neighbouring residuals, in standard errors.",
        bool(stdtr(1e9, -score) < SIGNIFICANCE),
        "lack_of_fit",
        "Neighbouring residuals are alike, so the medium has finer detail than the prior allows.",
        "Leave out `epsilon`, or shorten the prior's `length`.",
    )


def prior_conflict(squares: float, freedom: float, is_settled: bool) -> Finding:
    """Under the prior, each direction that the readings determine adds about one to the squared coefficients."""
    return Finding(
        "prior",
        squares,
        "The squared distance of u(x) from the prior's mean, in its own standard deviations.",
        bool(chdtrc(max(freedom, 1), squares) < SIGNIFICANCE) or not is_settled,
        "prior_conflict",
        "The readings need a u(x) that is larger or rougher than the prior allows.",
        "Raise the prior's `sd`, or shorten its `length`.",
    )


def resolution(grid_error: float, resistivity: float) -> Finding:
    share = grid_error / max(abs(resistivity), 1e-300)
    return Finding(
        "resolution",
        share,
        "The relative change of exp(-u) between the last two grids.",
        share > 0.02,
        "unresolved",
        "The finest grid does not resolve the pressure at the readings.",
        "Smooth `source` or `tensor`, or leave out readings where they change sharply.",
    )
