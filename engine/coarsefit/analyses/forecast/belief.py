"""What the end of a track says of the state, for any parameters near the estimates."""

from dataclasses import dataclass, replace

import numpy as np

from coarsefit.analyses.forecast.law import Law
from coarsefit.analyses.forecast.parts import Agitation
from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.data.series import Series
from coarsefit.filters.posterior import Posterior
from coarsefit.models.fitted_parts import MovingScale
from coarsefit.models.noise import Noise

SHORTEST_TAIL, LONGEST_TAIL, GROWTH = 64, 1 << 17, 4  # in samples
FORGOTTEN = 8  # memories
SETTLED = 0.05  # of the belief's own deviation: more of the past that moves it less is not needed
DIFFERENCE = 1e-3  # of a standard error, for slopes


@dataclass(frozen=True)
class Belief:
    """A Gaussian over the states of `Law.filtered`, whose mean is linear in the parameters."""

    mean: Floats
    root: Floats  # of the covariance
    slopes: Floats  # (states, parameters)
    logged: tuple[int, ...] = ()  # states of which it holds the logarithms

    def means(self, changes: Floats) -> Floats:
        """(states, draws), for these (parameters, draws) changes from the estimates."""
        return np.asarray(self.mean[:, None] + self.slopes @ changes)

    def states(self, changes: Floats, normals: Floats) -> Floats:
        drawn = self.means(changes) + self.root @ normals
        drawn[list(self.logged)] = np.exp(drawn[list(self.logged)])
        return drawn


def last_belief(law: Law, series: Series, track: int, seed: int, control: Control) -> Belief:
    model, first, end = law.filtered, *map(int, series.offsets[track : track + 2])
    last, no_slopes = series.values[:, end - 1], np.zeros((model.states, len(law.theta)))
    is_exact = not (any(law.noise.sd) or law.noise.averaging or series.errors is not None or np.isnan(last).any())
    if is_exact and model.shows_its_states:
        return Belief(last, np.zeros((model.states, model.states)), no_slopes)
    posterior, mean, root = _settled(law, series, first, end, seed, control)
    slopes, changes = no_slopes, DIFFERENCE * np.sqrt(np.abs(np.diag(law.covariance)))
    for k in np.flatnonzero(changes):
        control.check()
        change = changes[k] if law.theta[k] + changes[k] <= model.upper[k] else -changes[k]
        moved, _ = posterior.last_belief(theta=law.theta + change * (np.arange(len(changes)) == k))
        slopes[:, k] = (moved - mean) / change
    if not (np.isfinite(mean).all() and np.isfinite(root).all()):
        cause = "The model cannot follow the end of this record: its formulas are undefined or run away there."
        raise Refusal("unstable", cause, "Check that the data is what the model was fitted to.", "model")
    return Belief(mean, root, np.nan_to_num(slopes), posterior.logged)


def agitation_after(law: Law, series: Series, track: int, scales: list[MovingScale | None], seed: int) -> Agitation:
    first, end = map(int, series.offsets[track : track + 2])
    memory = max(1 / max(1 - each.persistence + each.response, 1e-3) for each in scales if each)
    tail = _tail(series, max(first, end - int(FORGOTTEN * memory) - SHORTEST_TAIL), end)
    return Agitation.after(_posterior(law, tail, seed), scales)


def _settled(
    law: Law, series: Series, first: int, end: int, seed: int, control: Control
) -> tuple[Posterior, Floats, Floats]:
    """A filter forgets, so the shortest tail will do that agrees with a longer one."""
    found, size = None, SHORTEST_TAIL
    while True:
        control.check()
        tail = _tail(series, max(first, end - size), end)
        if (np.fmax.reduce(tail.values, axis=1) > np.fmin.reduce(tail.values, axis=1)).all():
            posterior = _posterior(law, tail, seed)
            mean, root = posterior.last_belief()
            if found and _is_near(found[1], found[2], mean, root, posterior.filter.frame.domain.spread):
                return found
            found = posterior, mean, root
        if size >= min(end - first, LONGEST_TAIL):
            break
        size *= GROWTH
    if found is None:
        which = f" of the track {label}" if (label := series.label(first)) else ""
        cause = f"A column{which} is empty or never changes, so its state cannot be told from the noise."
        raise Refusal("constant_series", cause, "Send more of the record, or leave that track out.", "state")
    return found


def _is_near(mean: Floats, root: Floats, other_mean: Floats, other_root: Floats, spread: Floats) -> bool:
    deviation, other = np.linalg.norm(root, axis=1), np.linalg.norm(other_root, axis=1)
    return bool((np.hypot(mean - other_mean, deviation - other) <= SETTLED * other + 1e-6 * spread).all())


def _tail(series: Series, first: int, end: int) -> Series:
    def cut(rows: Floats | None) -> Floats | None:
        return None if rows is None else rows[..., first:end].copy()

    values, steps = series.values[:, first:end], cut(series.steps)
    if steps is not None:
        steps[0] = series.dt
    return replace(
        series,
        values=values,
        offsets=np.array([0, end - first]),
        steps=steps,
        errors=cut(series.errors),
        timeline=cut(series.timeline),
        has_holes=bool(np.isnan(values).any()),
        origins=None,
        degrees=None,
    )


def _posterior(law: Law, tail: Series, seed: int) -> Posterior:
    if law.noise.dependence and tail.errors is None:
        tail = replace(tail, errors=np.sqrt(law.noise_variances(tail.points[: tail.columns].T).T))
    white = np.square(law.noise.sd) * (not law.noise.memory)
    return Posterior(tail, law.filtered, law.theta, Noise("white", white, law.noise.averaging), seed)
