"""Any model's forecast, from paths that each have their own parameters and start."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from coarsefit.analyses.forecast.outlook import Outlook, too_far
from coarsefit.analyses.parameter_draws import balanced_normals
from coarsefit.core.arrays import Floats
from coarsefit.core.refusal import Refusal
from coarsefit.models.calculus import observed_variance
from coarsefit.simulation.simulator import Simulator

MOST_STEPS = 2e9  # inner steps, of all paths
BLOCK_VALUES = 1 << 18
WINDOW_PIECES = 8  # the trapezoid rule then errs by 0.3% of a window's variance
FEWEST_PIECES = 32  # to a span, where its path matters or the steps cannot be told from its start
WATCHED_SUBSTEPS, UNWATCHED_SUBSTEPS = 2, 64  # to a piece, with and without a threshold
PATIENCE = 16  # times the inner steps at the start: paths that need more are running away


@dataclass(frozen=True)
class Ensemble:
    samples: Floats  # (horizons, paths, columns), with their noise
    passed: Floats  # (horizons, columns): the chance that the column, free of noise, has reached its threshold
    sides: Floats  # 1 for a column whose threshold lies above its present value, and otherwise -1
    is_confined: bool  # the formulas were read only within the range that they were fitted on


def ensemble(outlook: Outlook, count: int, thresholds: Floats, generator: np.random.Generator) -> Ensemble:
    """`thresholds` has NaN for a column that has none."""
    law, d = outlook.law, outlook.law.model.states
    own = np.arange(count) % outlook.draws.shape[1]
    normals = balanced_normals(len(outlook.belief.mean), count + count % 2, generator)[:, :count]
    starts = outlook.belief.states(outlook.changes[:, own], normals).T
    theta, box = outlook.draws[:, own], None
    try:
        signal, passed, sides = _Run(outlook, theta, box, thresholds, generator).through(starts[:, :d])
    except Refusal as refusal:
        if refusal.code not in ("unstable", "too_large") or refusal.field == "horizons":
            raise
        # A fitted polynomial says little beyond the data, and some draws of it may be explosive there.
        seen = starts[:, :d] if law.ranges is None else np.vstack([starts[:, :d], law.ranges])
        box = np.array([seen.min(axis=0), seen.max(axis=0)])
        signal, passed, sides = _Run(outlook, theta, box, thresholds, generator).through(starts[:, :d])
    fading = law.fading(outlook.horizons)[:, None, None]
    variances = law.noise_variances(signal) * (1 - fading**2)
    if outlook.agitation:
        variances = variances * [outlook.agitation.over(each, each, count).T for each in outlook.horizons]
    if outlook.levels:
        variances = variances + outlook.levels.variances(outlook.horizons)[:, None]
    noise = np.sqrt(variances) * generator.standard_normal(signal.shape)
    return Ensemble(
        signal + noise + (fading * starts[:, d:] if law.noise.memory else 0), passed, sides, box is not None
    )


@dataclass(frozen=True)
class _Run:
    outlook: Outlook
    theta: Floats
    box: Floats | None
    thresholds: Floats
    generator: np.random.Generator

    def through(self, starts: Floats) -> tuple[Floats, Floats, Floats]:
        """The columns' means over each window, the chances of having passed, and the thresholds' sides."""
        outlook, count = self.outlook, len(starts)
        opens, closes = outlook.horizons - outlook.windows, outlook.horizons
        stops, states = np.unique([0, *opens, *closes]), starts[:, None]
        seen = self._simulator(np.inf).observed(states, stops[:1]) + self._levels(stops[:1])
        sides = np.where(self.thresholds >= seen.mean(axis=(0, 1)), 1.0, -1.0)
        values, areas, unpassed = [seen[:, 0]], [np.zeros(seen[:, 0].shape)], np.ones(seen[:, 0].shape)
        chances, taken = [np.zeros(len(sides))], 0.0
        for began, end in pairwise(stops):
            is_averaged = bool(((opens <= began) & (end <= closes)).any())
            pieces, substeps = self._pieces(states, began, end - began, is_averaged)
            if (taken := taken + count * pieces * substeps) > MOST_STEPS:
                raise too_far(f"over {MOST_STEPS:.0e} inner steps")
            simulator = self._simulator(PATIENCE * substeps if self.box is None else np.inf, began, end)
            dt, area, most = (end - began) / pieces, areas[-1], max(1, BLOCK_VALUES // count)
            for first in range(0, pieces, most):
                times = began + (first + np.arange(min(most, pieces - first) + 1)) * dt
                paths = np.empty((count, len(times), starts.shape[1]))
                paths[:, :1] = states
                simulator.fill(paths, dt, self.generator, outlook.control, times[0])
                states, seen = paths[:, -1:], simulator.observed(paths, times) + self._levels(times)
                area = area + np.trapezoid(seen, dx=dt, axis=1) if is_averaged else area
                for k in np.flatnonzero(np.isfinite(self.thresholds)).tolist():
                    rate = simulator.evaluate([observed_variance(simulator.whole, k, k)], paths, times)[..., 0]
                    unpassed[:, k] *= _stays(sides[k] * (self.thresholds[k] - seen[..., k]), rate * dt)
            values.append(seen[:, -1])
            areas.append(area)
            chances.append(1 - unpassed.mean(axis=0))
        early, last = np.searchsorted(stops, opens), np.searchsorted(stops, closes)
        spans = (closes - opens)[:, None, None]
        means = np.where(spans > 0, (np.array(areas)[last] - np.array(areas)[early]) / spans, np.array(values)[last])
        return means, np.array(chances)[last], sides

    def _levels(self, times: Floats) -> Floats | float:
        return self.outlook.levels.at(times) if self.outlook.levels else 0.0

    def _simulator(self, affordable: float, began: float = 0.0, end: float = 0.0) -> Simulator:
        model, theta, agitation = self.outlook.law.model, self.theta, self.outlook.agitation
        if agitation:  # the columns' factors act together, on every variance
            model = self.outlook.law.agitated
            theta = np.vstack([theta, agitation.over(began, end, theta.shape[1]).mean(axis=0)])
        return Simulator(model, theta, self.outlook.covariates, self.box, affordable)

    def _pieces(self, states: Floats, began: float, span: float, is_averaged: bool) -> tuple[int, float]:
        """Into which a span is cut, and roughly the inner steps of each."""
        outlook, is_watched = self.outlook, bool(np.isfinite(self.thresholds).any())
        inside = states if self.box is None else states.clip(*self.box)
        reached = self._simulator(np.inf).reached(inside, np.array([began]))
        needed, steps = reached.substeps_for_rates(span), span / outlook.step
        pieces = max(
            needed / (WATCHED_SUBSTEPS if is_watched else UNWATCHED_SUBSTEPS),
            steps if outlook.covariates else min(steps, FEWEST_PIECES),
            FEWEST_PIECES * span / outlook.horizons[-1] * is_watched,
            WINDOW_PIECES * span / outlook.windows[-1] if is_averaged else 1,
        )
        count = math.ceil(min(pieces, MOST_STEPS) - 1e-6)
        return count, reached.substeps(span / count)


def _stays(distances: Floats, variances: Floats) -> Floats:
    """The chance that each path keeps its distance above zero, taken as a Brownian bridge between its points."""
    products = np.maximum(distances[:, :-1], 0) * np.maximum(distances[:, 1:], 0)
    scatter = np.maximum((variances[:, :-1] + variances[:, 1:]) / 2, np.finfo(float).tiny)
    return np.asarray(np.prod(-np.expm1(-2 * products / scatter), axis=1))
