"""The record beside simulations of its fit, and the test that they agree at long lags."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.analyses.replicas import replicas
from coarsefit.core.arrays import Floats, Integers, or_zero, spread_indices, typical_size
from coarsefit.core.verdict import Finding
from coarsefit.data.series import Series
from coarsefit.diagnostics.records import Compared, Replica, ReplicaColumn
from coarsefit.diagnostics.reversibility import SETTLING
from coarsefit.estimators.fit import Fit

PATHS, SAMPLES, FEWEST_SAMPLES = 16, 384, 12
PIECES = 4  # of a step that samples are means over
STEP = 0.2  # of the time in which the model forgets
PAIRS, FEWEST_PAIRS, STRETCH = 1024, 100, 1 << 13
CHANCES = np.array([0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99])
CLEAR, MATERIAL = 4.0, 1.4  # standard errors, and a ratio of squared displacements


@dataclass(frozen=True)
class _Pairing:
    """The record, and runs of the model that are `stride` of its steps apart."""

    series: Series
    runs: Floats  # (columns, paths, samples)
    stride: int
    lags: Integers  # in strides; beyond a quarter of a run the model has forgotten, and stays as it is there
    multiple: float
    settling: float  # samples at the start of each track that no run stands for

    @property
    def errors(self) -> float:
        """From the scatter of one run's figure to the error of the record's less the mean of the runs'."""
        return float(np.sqrt(min(self.runs.shape[2] * self.stride / self.series.samples, 1) + 1 / self.runs.shape[1]))

    @cached_property
    def changes(self) -> Floats:
        """(columns, lags, pairs) of the record, with NaN where a pair is in no one run."""
        series, lags = self.series, self.stride * self.lags[:, None]
        first = (spread_indices(series.samples, PAIRS) * (1 - lags / series.samples)).astype(np.int64)
        changes = series.values.take(first + lags, axis=1) - series.values.take(first, axis=1)
        return np.where(series.same_run(first, first + lags) & (series.ages(first) >= self.settling), changes, np.nan)

    def compared(self, seen: Floats, simulated: Floats) -> Compared:
        """`simulated` is (paths, figures)."""
        mean, half = simulated.mean(axis=0), self.multiple * self.errors * simulated.std(axis=0, ddof=1)
        return Compared(
            record=seen.tolist(), model=mean.tolist(), lower=(mean - half).tolist(), upper=(mean + half).tolist()
        )

    def column(self, k: int) -> tuple[ReplicaColumn, Floats, Floats]:
        """With the logarithm of the ratio of the squared displacements at each lag, and its error."""
        runs, points = self.runs[k], self.series.domain.points[k]
        seen, counts = or_zero(self.changes[k]), np.count_nonzero(~np.isnan(self.changes[k]), axis=1)
        squares = np.vecdot(seen, seen) / counts
        reached = np.minimum(
            self.lags, max(runs.shape[1] // 4, self.lags[self.lags < runs.shape[1] / 2].max(initial=1))
        )
        moves = {lag: runs[:, lag:] - runs[:, :-lag] for lag in {*reached.tolist()}}
        simulated = np.array([np.vecdot(moves[lag], moves[lag]) / moves[lag].shape[1] for lag in reached]).T
        mean = simulated.mean(axis=0)
        errors = np.sqrt(np.log(simulated).var(axis=0, ddof=1) * self.errors**2 + 2 / counts)
        factors, values = np.exp(self.multiple * errors), _quantiles(points)
        levels, total = values[np.isin(CHANCES, (0.25, 0.75))], self.series.increments / self.stride
        stretch = self.series.thinned(self.stride, STRETCH, 8)
        passages = _passages(stretch.values[k], stretch.starts[:-1], levels).sum() / stretch.increments
        each = _passages(runs.ravel(), np.arange(len(runs)) * runs.shape[1], levels) / (runs.shape[1] - 1)
        column = ReplicaColumn(
            squared_displacement=Compared(
                record=squares.tolist(),
                model=mean.tolist(),
                lower=(mean / factors).tolist(),
                upper=(mean * factors).tolist(),
            ),
            values=self.compared(values, _quantiles(runs)),
            steps=self.compared(_quantiles(seen[0, ~np.isnan(self.changes[k, 0])]), _quantiles(moves[reached[0]])),
            passages=self.compared(np.array([passages * total]), each[:, None] * total),
        )
        return column, np.log(squares / mean), errors


def _quantiles(values: Floats) -> Floats:
    """Along the last axis."""
    return np.sort(values)[..., (CHANCES * values.shape[-1]).astype(np.int64)]


def _passages(row: Floats, firsts: Integers, levels: Floats) -> Integers:
    """In each run: from below the lower level to above the upper one, or back."""
    beyond = np.flatnonzero((row < levels[0]) | (row > levels[1]))
    runs = np.searchsorted(firsts, beyond, side="right") - 1
    return np.bincount(runs[1:][np.diff(row[beyond] > levels[1]) & (np.diff(runs) == 0)], minlength=len(firsts))


def _near_the_record(runs: Floats, series: Series) -> Floats:
    """Without the few that escape to where the record never went, as over a barrier: the drift there is a guess."""
    seen, margin = series.domain.extremes[: series.columns], series.domain.spread[:, None]
    stays = (runs.min(axis=2) > seen.min(axis=1)[:, None] - 2 * margin) & (
        runs.max(axis=2) < seen.max(axis=1)[:, None] + 2 * margin
    )
    return runs[:, stays.all(axis=0)] if stays.all(axis=0).mean() >= 0.5 else runs


def _pairing(fit: Fit) -> _Pairing | None:
    series = fit.series
    sizes, generator = np.diff(series.starts), np.random.default_rng(fit.options.seed)
    length, memory = int(typical_size(sizes)), _memory(fit) / series.mean_step
    stride = int(np.clip(STEP * memory, 1, -(-length // SAMPLES)))
    samples = min(SAMPLES, length // stride)
    if samples < FEWEST_SAMPLES or any(map(series.domain.winds, range(series.columns))):
        return None
    # Runs as long as the record's own begin as those did, which may be far from equilibrium.
    is_whole = samples * stride > length / 2
    samples = length // stride if is_whole else samples
    is_seen = is_whole and fit.model.shows_its_states
    firsts = series.starts[generator.choice(len(sizes), PATHS, p=sizes / sizes.sum())] if is_seen else None
    # A sample's being a mean over its step shows only at the shortest lags.
    averaged = round(PIECES * fit.noise.averaging) if stride <= 2 else 0
    pieces = PIECES * stride if averaged > 1 else 1
    found = replicas(fit, fit.theta, PATHS, samples * pieces, stride * series.mean_step / pieces, generator, firsts)
    if found is None:
        return None
    runs = (
        np.moveaxis(found.observed(), -1, 0).reshape(-1, PATHS, samples, pieces)[..., : max(averaged, 1)].mean(axis=3)
    )
    if not fit.model.is_linear and fit.rate:
        runs = _near_the_record(runs, series)
    runs += np.sqrt(fit.noise.variances)[:, None, None] * generator.standard_normal(runs.shape)
    furthest = max(min(series.samples / 10, length / 2.1) / stride, 1)
    if fit.model.covariates:  # a forcing is never forgotten, so only the lags that the runs span compare
        furthest = min(furthest, samples / 2.1)
    lags = np.unique(np.geomspace(1, furthest, 2 + int(1.5 * np.log2(furthest))).astype(np.int64))
    pairing = _Pairing(series, runs, stride, lags, fit.multiple or 2.0, 0 if is_whole else SETTLING * memory)
    is_known = np.count_nonzero(~np.isnan(pairing.changes), axis=2).min(axis=0) >= min(FEWEST_PAIRS, series.samples / 2)
    pairing = pairing if is_known.all() else replace(pairing, lags=lags[is_known])
    return pairing if len(pairing.lags) and np.isfinite(runs).all() and np.ptp(runs, axis=2).all() else None


def replica_check(fit: Fit) -> tuple[Replica | None, Finding | None]:
    """None where the runs are too short, an angle goes right round, or the model cannot be simulated."""
    if (pairing := _pairing(fit)) is None:
        return None, None
    series, lags, stride = pairing.series, pairing.lags, pairing.stride
    columns, ratios, errors = zip(*map(pairing.column, range(series.columns)), strict=True)
    times, names = lags * stride * series.mean_step, fit.model.column_names(series.names)
    replica = Replica(lags=times.tolist(), chances=CHANCES.tolist(), columns=dict(zip(names, columns, strict=True)))
    # Within a few steps, or the noise's memory, the equation is not meant to hold.
    if not (is_long := times >= max(2 * fit.memory, 4 * series.mean_step)).any():
        return replica, None
    scores = np.nan_to_num(np.abs(ratios) / errors) * (is_long & (np.abs(ratios) > np.log(MATERIAL)))
    column, place = np.unravel_index(scores.argmax(), scores.shape)
    return replica, Finding(
        name="replica",
        statistic=float(min(scores.max(), 99)),
        measures="Standard errors between the squared displacements of the record and of simulations, at long lags "
        f"where they differ by over {MATERIAL:g} times; at most {CLEAR:g}.",
        failed=bool(scores.max() > CLEAR),
        code="not_reproduced",
        seen=f"Over {times[place]:.3g} {series.time_unit or 'units of time'}, {series.names[column][:60]} moves "
        f"{np.exp(ratios[column][place] / 2):.2g} times as far as simulations of the fit do.",
        remedy="The equation holds at short lags only. `scales` shows what else the record has.",
    )


def _memory(fit: Fit) -> float:
    """The time in which the model forgets, or longer. Wells are left far more slowly than their force suggests."""
    model = fit.model
    if not model.is_linear:
        known = [each or np.inf for each in fit.series.memories] if fit.rate else []
        return max(*known, 1 / fit.rate) if known else np.inf
    slopes = model.program(model.slopes)(fit.domain.points, fit.theta).mean(axis=1).reshape(model.states, -1)
    return float(1 / max(-np.linalg.eigvals(np.nan_to_num(slopes)).real.max(), 1e-300))
