"""The mean squared displacement against the lag, from pairs of samples binned by the time between them."""

import numpy as np

from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import aligned, inner, kernel
from coarsefit.core.quantities import Band, student_multiple, with_nulls
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import SIGNIFICANCE
from coarsefit.data.series import Series
from coarsefit.diagnostics.plateau import plateau
from coarsefit.estimators.batches import degrees_of_freedom
from coarsefit.estimators.fit import Fit
from coarsefit.fields.particles.answer import Displacement, ParticleAnswer
from coarsefit.fields.particles.exponent import anomaly, fit_exponent
from coarsefit.fields.particles.tracks import batch_edges, clock, longest_exposure, ratio_with_influence
from coarsefit.fields.particles.units import unit_of

LAGS = np.unique(np.outer([2, 3], 2 ** np.arange(24)) // 2)  # in samples: 1, 2, 3, 4, 6, 8, 12, ...
BRIEF = [0.25, 0.5]  # further bins, in steps, for irregular times
PIECE = 512  # pairs that are binned at once
FEWEST_BATCHES = 8  # that must hold pairs at a lag, for it to have an error bar
EXPONENT_WHOLE_SHARE = 0.02  # the exponent needs more batches, and may cut tracks because their amplitudes cancel
LONGEST_SHARE = 0.4  # of a batch that is cut out of a track: longer pairs would tie it to its neighbours


def displacement(fit: Fit, *, scanned: Fit | None = None) -> Section:
    """Where the tracks differ, `scanned` is the fit whose lags all see the same ones."""
    series, options = fit.series, fit.options
    if series.has_mixed_units:
        raise Refusal(
            "mixed_units", "Displacements in different units cannot be added.", "Choose one `state`.", "state"
        )
    plain, matched = pair_sums(series)
    plain = plain[:, np.count_nonzero(plain[..., 0], axis=0) >= FEWEST_BATCHES]
    if not plain.size:
        return Section()
    pairs, times, squares = plain.transpose(2, 0, 1)
    mean, influence = ratio_with_influence(squares, pairs)
    errors = np.linalg.norm(influence, axis=0)
    # Means of squares are skewed, and their logarithms much less so.
    factor = np.exp(student_multiple(degrees_of_freedom(influence), options.level) * np.nan_to_num(errors / mean))
    exposures = longest_exposure(series) * np.array([0, 1] if options.averaging is None else [options.averaging])
    law = fit_exponent(matched, exposures, options.level)
    found = Displacement(
        lags=(series.dt * times.sum(axis=0) / pairs.sum(axis=0)).tolist(),
        mean_square=Band(value=with_nulls(mean), lower=with_nulls(mean / factor), upper=with_nulls(mean * factor)),
        stderr=errors.tolist(),
        pairs=pairs.sum(axis=0).astype(int).tolist(),
        unit=unit_of(series, 0, squared=True, per_time=False),
        exponent=law.exponent if law else None,
        exponent_lags=(series.dt * law.shortest, series.dt * law.longest) if law else None,
        is_power_law=law.fits if law else None,
    )
    # Where each track of a mixture is diffusive, a scan that falls shows only that the fast tracks end first.
    is_in_doubt = law and law.normal < SIGNIFICANCE and scanned and (whole := plateau(fit)) and whole.failed
    levelled = plateau(scanned) if scanned and is_in_doubt else None
    return Section([ParticleAnswer(displacement=found)], [anomaly(fit, law) if law else None, levelled])


def pair_sums(series: Series) -> tuple[Floats, Floats]:
    """By batch and bin, the sums of 1, of the lag in steps, and of the squared displacement.

    The second array has these for each bin and the two before it, with every track weighted alike in all three.
    Fast particles leave the focus first, so the plain curve bends even where each track's own is straight.
    """
    starts, edges = series.starts, (batch_edges(series), batch_edges(series, EXPONENT_WHOLE_SHARE))
    cuts = np.unique(np.concatenate([starts, *edges]))
    ends = starts[np.searchsorted(starts, cuts[:-1], side="right")]
    lags, exponent_lags = (_lags(starts, each) for each in edges)
    centres = np.concatenate([BRIEF, LAGS[: len(lags) + 3]])
    bounds = np.concatenate([[0], np.sqrt(centres[1:] * centres[:-1]), [np.inf]])
    plain, matched = np.zeros((len(edges[0]) - 1, len(centres), 3)), np.zeros((len(edges[1]) - 1, len(centres), 3, 3))
    batches = [np.searchsorted(each, cuts[:-1], side="right") - 1 for each in edges]
    pieces = np.column_stack([cuts[:-1], cuts[1:], ends, *batches])
    scratch = aligned(2, PIECE), np.zeros((len(centres), 3))
    _add_pairs(series.values, clock(series), pieces, lags, bounds, *scratch, plain, matched)
    return plain[:, :-1], matched[:, : len(BRIEF) + min(len(lags), len(exponent_lags))]  # the last bin has no end


def _lags(starts: Integers, edges: Integers) -> Integers:
    longest = np.diff(starts).max() - 1
    if (starts[np.searchsorted(starts, edges)] != edges).any():
        longest = min(longest, max(3, LONGEST_SHARE * np.median(np.diff(edges))))
    return LAGS[: np.searchsorted(LAGS, longest, side="right")]


@kernel
def _add_pairs(
    values: Floats,
    times: Floats,
    pieces: Integers,
    lags: Integers,
    bounds: Floats,
    work: Floats,
    own: Floats,
    plain: Floats,
    matched: Floats,
) -> None:
    """A piece is the part of a run in one batch. Pairs start in it, half a lag apart: closer ones add little."""
    for piece in range(len(pieces)):
        first, last, end = pieces[piece, 0], pieces[piece, 1], pieces[piece, 2]
        at, top = 0, 0
        for lag in lags:
            stride, stop = max(1, lag // 2), min(last, end - lag)
            if stop <= first:
                break
            if len(times) == 0:
                while bounds[at + 1] <= lag:
                    at += 1
                count = (stop - first + stride - 1) // stride
                own[at, 0] += count
                own[at, 1] += count * lag
                for state in range(len(values)):
                    own[at, 2] += _squares(values[state, first:], values[state, first + lag :], count, stride)
                top = at
                continue
            for start in range(first, stop, stride * PIECE):
                count = min(PIECE, (stop - start + stride - 1) // stride)
                spans, squares = work[0, :count], work[1, :count]
                top = max(top, _add_by_span(values, times, start, lag, stride, bounds, spans, squares, own))
        for at in range(top, -1, -1):
            if at >= 2 and own[at, 0] * own[at - 1, 0] * own[at - 2, 0] > 0:
                for place in range(3):
                    weight = own[at, 0] / own[at - 2 + place, 0]
                    for kind in range(3):
                        matched[pieces[piece, 4], at, place, kind] += weight * own[at - 2 + place, kind]
            for kind in range(3):
                plain[pieces[piece, 3], at, kind] += own[at, kind]
                own[at, kind] = 0


@inner
def _add_by_span(
    values: Floats,
    times: Floats,
    start: int,
    lag: int,
    stride: int,
    bounds: Floats,
    spans: Floats,
    squares: Floats,
    own: Floats,
) -> int:
    """Gives the highest bin. Pairs fall in a few, and a vectorised pass for each beats guessing where each one goes."""
    squares[:] = 0.0
    for state in range(len(values)):
        _differences(spans, values[state, start:], values[state, start + lag :], stride)
        for i in range(len(spans)):
            squares[i] += spans[i] ** 2
    _differences(spans, times[start:], times[start + lag :], stride)
    at, left, shortest = 0, float(len(spans)), np.inf
    for i in range(len(spans)):
        shortest = min(shortest, spans[i])
    while bounds[at + 1] <= shortest:
        at += 1
    while left > 0 and at < len(own):
        low, high, count, time, square = bounds[at], bounds[at + 1], 0.0, 0.0, 0.0
        for i in range(len(spans)):
            inside = 1.0 * ((low <= spans[i]) & (spans[i] < high))
            count, time, square = count + inside, time + inside * spans[i], square + inside * squares[i]
        own[at, 0] += count
        own[at, 1] += time
        own[at, 2] += square
        at, left = at + 1, left - count
    return int(at - 1)


@inner
def _differences(out: Floats, earlier: Floats, later: Floats, stride: int) -> None:
    if stride == 1:  # apart, so that it is vectorised
        for i in range(len(out)):
            out[i] = later[i] - earlier[i]
    else:
        for i in range(np.uint64(len(out))):
            out[i] = later[i * np.uint64(stride)] - earlier[i * np.uint64(stride)]


@inner
def _squares(earlier: Floats, later: Floats, count: int, stride: int) -> float:
    total = 0.0
    if stride == 1:  # apart, so that it is vectorised
        for i in range(count):
            total += (later[i] - earlier[i]) ** 2
    else:
        for i in range(count):
            total += (later[i * stride] - earlier[i * stride]) ** 2
    return total
