"""Whether the record looks the same backwards, as every stationary diffusion of one state does.

So does one column of any linear model. Time, inputs, jumps and nonlinear hidden states may break that.
"""

import numpy as np

from coarsefit.core.arrays import spread_indices
from coarsefit.core.verdict import SIGNIFICANCE, Finding
from coarsefit.estimators.batches import batch_level, zero_mean_p_value
from coarsefit.estimators.fit import Fit

PAIRS = 1 << 15
LAGS = 3  # each four times the last
FEWEST_RELAXATIONS = 30  # in each run: a short one may still be settling from its start
SETTLING = 5  # relaxation times, in which a track may still show that it began far from equilibrium


def reversibility(fit: Fit) -> Finding | None:
    """Rises and falls over the same lag must then have the same law, so odd functions of them have mean zero."""
    series, model = fit.series, fit.model
    is_reversible = model.is_plain or (model.is_linear and not model.covariates)
    if series.columns > 1 or not is_reversible or series.domain.winds(0):
        return None
    rates = fit.variances / (2 * fit.domain.spread**2) * bool(model.drift[0].states)
    if model.states > 1:
        slopes = model.program(model.slopes)(fit.domain.middle(), fit.theta).reshape(model.states, -1)
        rates = np.sort(-np.linalg.eigvals(slopes).real)
    relaxation = 1 / max(float(rates[0] * series.mean_step), 1e-300)  # in samples
    if not series.increments / (len(series.starts) - 1) > FEWEST_RELAXATIONS * relaxation:
        return None
    # Fast scales may well be irreversible, so lags start beyond their memory.
    memory = fit.memory / series.mean_step
    lags = np.unique(np.maximum(relaxation / 2 / 4.0 ** np.arange(LAGS), max(1, 2 * memory)).round().astype(int))
    lags, tests = lags[lags < series.samples / 20], []
    starts = spread_indices(series.samples - lags.max(initial=0), PAIRS)
    if series.tracks > 1:
        starts = starts[series.ages(starts) > SETTLING * relaxation]
    seen = series.values[0].take(starts)
    for lag in lags:
        changes, earlier = series.values[0, lag:].take(starts) - seen, starts
        if len(series.starts) > 2:
            within = series.same_run(starts, starts + lag)
            changes, earlier = changes[within], starts[within]
        changes *= 1 / (changes.std() or 1)
        # Changes add up to almost nothing, so taking them away costs no power and removes most of the scatter.
        odd = np.tanh(changes)
        slope = np.einsum("i,i", odd, changes) / max(np.einsum("i,i", changes, changes), 1)
        edges = np.searchsorted(
            earlier, np.arange(0, earlier[-1], 1 << max(batch_level(series), int(2 * lag).bit_length()))
        )
        sums = np.add.reduceat(odd - slope * changes, np.unique(edges))
        tests.append((zero_mean_p_value(sums[:, None]), lag, sums.sum()))
    if not tests:
        return None
    p, lag, excess = min(tests)
    p = min(1.0, p * len(tests))
    return Finding(
        name="reversibility",
        statistic=p,
        measures=f"The p-value that rises and falls have the same law; at least {SIGNIFICANCE}.",
        failed=p < SIGNIFICANCE,
        code="irreversible",
        seen=f"Over {lag * series.mean_step:.3g} {series.time_unit or 'units of time'}, the record "
        f"{'rises abruptly and falls slowly' if excess < 0 else 'falls abruptly and rises slowly'}. "
        f"No {'model of one state' if model.states == 1 else 'linear model'} can do that.",
        remedy="Wells and waiting times still describe it, but the shape of its events needs a second state."
        if model.states == 1
        else "The shape of its events needs a nonlinear drift, or jumps.",
    )
