"""One pass at the likelihood's maximum, for its errors and for the tests of its residuals."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats, Integers, or_zero
from coarsefit.data.series import Series
from coarsefit.estimators.jump_share import JUMP
from coarsefit.estimators.likelihood.surface import DIFFERENCE, Surface
from coarsefit.estimators.probes import NEW_SHARE, new_directions, probes_for
from coarsefit.estimators.solver import inverse_factors
from coarsefit.filters.frame import Frame
from coarsefit.formulas.compiler import Program, assemble
from coarsefit.models.model import Model

BANDS = np.array([0, 1, 2, 4, 8, 16, 32, 64])  # innovations are correlated with their sums between these lags
ROUNDING = 1e-14  # of the eigenvalues of a correlation matrix


@dataclass(frozen=True)
class Evidence:
    influence: Floats  # (batches, entries of the vector)
    nominal: Floats  # the vector's covariance if the model is exactly right
    step: Floats  # of scoring, from the vector
    promise: float  # the deviance that it would gain
    probes: dict[int, Floats]
    whiteness: float
    deviance: float
    surprise_share: float
    dispersion: float  # of the squared innovations, relative to a Gaussian's; heavy tails inflate deviances by it
    longest_difference: float  # of those that gave the slopes, in standard errors


def gather_evidence(surface: Surface, vector: Floats, edges: Integers, penalty: Floats | None = None) -> Evidence:
    """`edges` are the samples at which batches begin, and the end. The deviance was raised by |penalty @ vector|²."""
    frame = surface.filter.frame
    series, size = frame.series, surface.directions.shape[1]
    programs = _probes(frame, vector[: surface.parameters])
    tested, known = list(programs), _known_points(series)
    information, scores = np.zeros((size, size)), np.zeros((len(edges) - 1, size))
    sums = {k: np.zeros((len(edges) - 1, len(programs[k][2]))) for k in tested}
    overlaps = {k: np.zeros((size, len(programs[k][2]))) for k in tested}
    correlations, innovations = np.zeros((2, len(BANDS) - 1, series.columns)), np.zeros((series.columns, BANDS[-1]))
    deviance = squares = surprises = total = 0.0
    for stretch in surface.latest or surface.residuals(vector):  # the last pass was within a short step of `vector`
        samples = stretch.first + np.arange(stretch.values.shape[2])
        batches, cuts = np.unique(np.searchsorted(edges, samples, side="right") - 1, return_index=True)
        information += stretch.normal_equations[0]
        scores[batches] += np.add.reduceat(stretch.scores, cuts, axis=1).T
        earlier = known[:, np.maximum(samples - 1, 0)]
        for k, (program, values, mixing) in programs.items():
            part, state = divmod(k, series.columns)
            probes = mixing @ program(earlier, values) * frame.counted[state, samples]
            sums[k][batches] += np.add.reduceat(probes * stretch.values[part, state], cuts, axis=1).T
            overlaps[k] += stretch.design[:, part, state] @ probes.T
        innovations = np.hstack([innovations[:, -BANDS[-1] :], stretch.values[0]])
        deviance += float(stretch.deviance)
        squares += float(np.sum(stretch.values[1] ** 2))
        sizes = stretch.values[0] ** 2
        surprises, total = surprises + float(sizes[sizes > JUMP**2].sum()), total + float(sizes.sum())
        correlations += _band_sums(innovations)

    if penalty is not None:
        information += surface.directions.T @ penalty.T @ penalty @ surface.directions
    inverse, score = inverse_information(information), scores.sum(axis=0)
    shares = (scores - score * (np.diff(edges) / series.samples)[:, None]) @ inverse
    # The scores' own total counts too: the pass was only near the maximum, and a probe may lie close to a fitted term.
    probes = {k: sums[k] - scores @ inverse @ overlaps[k] for k in tested}
    if not frame.model.is_observed_diffusion:
        probes = {_term_of(frame.model, k): _unfitted(sums[k], probes[k]) for k in tested}
    return Evidence(
        influence=shares @ surface.directions.T * np.sqrt(len(scores) / max(len(scores) - size * (penalty is None), 1)),
        nominal=surface.directions @ inverse @ surface.directions.T,
        step=surface.directions @ inverse @ score,
        promise=float(score @ inverse @ score),
        probes=probes,
        whiteness=_p_value(correlations),
        deviance=deviance,
        surprise_share=surprises / (total or 1),
        dispersion=squares / np.count_nonzero(frame.counted),
        longest_difference=DIFFERENCE * float(np.sqrt(np.diag(information).max(initial=0))),
    )


def inverse_information(information: Floats) -> Floats:
    """A direction that is lost in rounding gets a vast variance, where a pseudo-inverse would give it none."""
    sizes = np.sqrt(np.diag(information))
    scales = np.divide(1, sizes, out=np.zeros(len(sizes)), where=sizes > 0)
    strengths, axes = np.linalg.eigh(information * scales * scales[:, None])
    axes *= scales[:, None]
    return np.asarray(axes / np.maximum(strengths, ROUNDING) @ axes.T)


def _known_points(series: Series) -> Floats:
    """A missing cell takes the value before it. A line to the one after would give that one's innovation away."""
    if not series.has_holes:
        return series.points
    is_there = np.ones(series.points.shape, np.bool_)
    is_there[: series.columns] = ~np.isnan(series.values)
    return np.take_along_axis(series.points, np.maximum.accumulate(is_there * np.arange(series.samples), axis=1), 1)


def whiteness(innovations: Floats) -> float:
    """The p-value that standardised (columns, samples) innovations are uncorrelated."""
    return _p_value(_band_sums(np.pad(innovations, ((0, 0), (BANDS[-1], 0)))))


def _p_value(correlations: Floats) -> float:
    return float(chdtrc(correlations[0].size, np.sum(correlations[0] ** 2 / np.maximum(correlations[1], 1e-200))))


def _probes(frame: Frame, theta: Floats) -> dict[int, tuple[Program, Floats, Floats]]:
    """Functions of the last sample, for each column's innovations and then for their squares."""
    model, domain, columns, programs = frame.model, frame.series.domain, frame.series.columns, {}
    felt = model.held
    for k in range(columns * (1 + frame.is_gaussian)):
        wanders = k < columns and not (model.drift[k].states if frame.is_direct else model.observed[k].states & felt)
        formulas, numbers = probes_for(domain, k % columns, wanders=wanders)
        program = assemble(tuple(formulas), len(domain.points), tuple(numbers))
        values, fitted = np.array(list(numbers.values())), np.zeros((domain.points.shape[1], 0))
        if model.is_observed_diffusion:
            fitted = or_zero(model.linearised(domain.points, theta)[k][1:].T)
        programs[k] = program, values, new_directions(program(domain.points, values).T, fitted).T
    return programs


def _term_of(model: Model, probed: int) -> int:
    part, column = divmod(probed, len(model.observed))
    return part * model.states + min(model.observed[column].states)


def _unfitted(before: Floats, after: Floats) -> Floats:
    """The combinations of probes whose scatter the parameters have not taken up: the rest have nothing to test."""
    root = inverse_factors(before - before.mean(axis=0))[1]
    _, kept, axes = np.linalg.svd((after - after.mean(axis=0)) @ root, full_matrices=False)
    return np.asarray(after @ root @ axes[kept**2 > NEW_SHARE].T)


def _band_sums(innovations: Floats) -> Floats:
    """Sums and sums of squares of each innovation times the bands before it; the first columns are history."""
    running = np.cumsum(np.pad(innovations, ((0, 0), (1, 0))), axis=1)
    history, length = BANDS[-1], innovations.shape[1]
    ends = np.stack([running[:, history - lag : length - lag] for lag in BANDS])
    products = (ends[:-1] - ends[1:]) * innovations[:, history:]
    return np.stack([products.sum(axis=2), np.einsum("bin,bin->bi", products, products)])
