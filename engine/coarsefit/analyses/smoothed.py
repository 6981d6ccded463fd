"""`include=smoothed`: the path beneath the noise."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from coarsefit.analyses.records import AnalysesAnswer, Smoothed
from coarsefit.analyses.section import Section
from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.core.control import Control
from coarsefit.core.quantities import Band, with_nulls
from coarsefit.data.series import Series
from coarsefit.estimators.batches import principal_moves
from coarsefit.estimators.fit import Fit
from coarsefit.filters.posterior import Posterior

SHOWN = 20_000
GAP = 4  # usual steps
MOST_ADDED = 10_000


def smoothed(fit: Fit) -> Section:
    series, symbols = _with_rows_in_gaps(fit.series), fit.model.symbols
    # Noise with a memory counts as white noise of the same slow power.
    noise = replace(fit.noise, variances=fit.noise.variances * (1 + 2 * fit.noise_memory))
    shown = spread_indices(series.samples, SHOWN)
    posterior = Posterior(series, fit.model, fit.theta, noise, fit.options.seed)
    # Where the samples show every state, they hold the path in place whatever the parameters are.
    moves = () if fit.model.shows_its_states else principal_moves(fit.covariance)
    curves = posterior.quantiles(shown, fit.multiple * np.array([0, -1, 1]), _checked(moves, fit.control))
    track = np.searchsorted(series.offsets, shown, side="right") - 1
    names = fit.model.column_names(series.names)
    answer = Smoothed(
        track=track.tolist(),
        elapsed=(series.elapsed[shown] - series.elapsed[series.offsets[track]]).tolist(),
        observed={name: with_nulls(row[shown]) for name, row in zip(names, series.values, strict=True)},
        path={
            symbol: Band(value=with_nulls(value), lower=with_nulls(lower), upper=with_nulls(upper))
            for symbol, (value, lower, upper) in zip(symbols, curves, strict=True)
        },
    )
    return Section([AnalysesAnswer(smoothed=answer)])


def _checked(moves: Iterable[Floats], control: Control) -> Iterator[Floats]:
    for move in moves:
        control.check()
        yield move


def _with_rows_in_gaps(series: Series) -> Series:
    """Empty ones, at the usual step if there is room, so that the band widens where there is no data."""
    steps = series.every_step()
    lacking = np.where(steps > GAP * series.dt, np.round(steps / series.dt) - 1, 0)
    added = np.ceil(lacking * min(1, MOST_ADDED / max(lacking.sum(), 1))).astype(np.int64)
    if not added.any():
        return series
    places, source = np.cumsum(added + 1) - 1, np.repeat(np.arange(series.samples), added + 1)
    back = (places[source] - np.arange(len(source))) * (steps / (added + 1))[source]
    timeline = None if series.timeline is None else series.timeline[:, source] - np.outer([1, 0], back)
    return replace(
        series,
        values=np.where(back > 0, np.nan, series.values[:, source]),
        errors=None if series.errors is None else series.errors[:, source],
        steps=(steps / (added + 1))[source],
        offsets=np.append(places[series.offsets[:-1]], len(source)),
        timeline=timeline,
        breaks=None if series.breaks is None else places[series.breaks],
        has_holes=True,
        degrees=None,
    )
