"""Tests of whether the columns are the kind of thing that the equation describes."""

import numpy as np

from coarsefit.core.arrays import spread_indices
from coarsefit.core.verdict import Finding
from coarsefit.diagnostics.innovations import scores_by_stretch
from coarsefit.estimators.fit import Fit

PAIRS = 4096
COPIED = 1e-9  # the least eigenvalue of the columns' correlations
RESTLESS = 2.0  # chance passes it once in 100,000 times among 64 spells
SPELL, FEWEST_SPELLS = 16, 32


def discreteness(fit: Fit) -> Finding | None:
    """Rounded samples of a diffusion rest too, but then move by a small part of their spread."""
    series = fit.series
    first = spread_indices(series.samples - 1, PAIRS)
    first = first[series.same_run(first, first + 1)]
    for name, row, spread in zip(series.names, series.values, series.domain.spread, strict=True):
        steps = np.abs(row[first + 1] - row[first])
        if np.mean(steps == 0) > 0.5 and (size := np.median(np.append(steps[steps > 0], np.inf))) > spread:
            return Finding(
                name="continuity",
                statistic=float(min(size / spread, 99)),
                measures="The usual move of a column that mostly rests, in its standard deviations; at most 1.",
                failed=True,
                code="discrete",
                seen=f"{name[:60]} rests on a few values and leaps between them, so it has no diffusion to fit.",
                remedy="Count its switches instead, or fit the measurement that it was derived from.",
                fatal=True,
            )
    return None


def copies(fit: Fit) -> Finding | None:
    series = fit.series
    if series.columns == 1 or not fit.model.shows_its_states:
        return None
    sizes, axes = np.linalg.eigh(np.corrcoef(series.domain.points[: series.columns]))
    names = [series.names[k][:60] for k in np.flatnonzero(np.abs(axes[:, 0]) > 1e-3)]
    return Finding(
        name="independence",
        statistic=float(sizes[0]),
        measures=f"The least eigenvalue of the columns' correlations; at least {COPIED:g}.",
        failed=sizes[0] < COPIED,
        code="copied_state",
        seen=f"{names[-1]} follows exactly from {', '.join(names[:-1])}, so it has no motion of its own.",
        remedy="Leave it out of `state`.",
        fatal=True,
        attempt={"state": [name for name in series.names if name[:60] != names[-1]]},
    )


def steady_volatility(fit: Fit) -> Finding | None:
    """Kruskal and Wallis's test that the residuals are as large in one short spell as in another."""
    # Where noise makes most of a step, its own size may change and the equation be none the worse.
    is_noisy = (
        2 * fit.noise.variances > fit.variances * max(fit.series.mean_step, 2 * fit.memory * bool(fit.noise_memory))
    ).any()
    if fit.series.tracks > 1 or is_noisy or (found := scores_by_stretch(fit)) is None:
        return None
    rows, used, _ = found
    sizes = np.abs(rows[:, used.all(axis=1)]).reshape(len(rows), -1, SPELL)
    if (spells := sizes.shape[1]) < FEWEST_SPELLS:
        return None
    ranks = sizes.reshape(len(rows), -1).argsort().argsort().reshape(sizes.shape) / sizes[0].size
    statistics = 12 * SPELL * ranks.mean(axis=2).var(axis=1, ddof=1)
    worst = int(statistics.argmax())
    return Finding(
        name="steady volatility",
        statistic=float(statistics[worst]),
        measures=f"The scatter of the residuals' size between spells, over that of chance; at most {RESTLESS:g}.",
        failed=statistics[worst] > max(RESTLESS, 1 + 4 * np.sqrt(2 / spells)),
        code="changing_volatility",
        seen=f"{fit.series.names[worst][:60]} has calm and restless spells that the variance's formula lacks.",
        remedy="The variance is a mean over them. `model=auto` follows them, and so does `heston` for prices.",
        concerns=fit.model.parameters_of("variance"),
    )
