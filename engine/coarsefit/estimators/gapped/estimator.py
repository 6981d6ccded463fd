"""Gapped moments: martingale identities, weighted by what was measured a gap earlier.

    drift      E[ z(t - s) (dy - f dt) ] = 0
    variance   E[ z(t - s) (d (M(t) - M(t - s))² - g dt) ] = 0,   M = y - ∫f dt

Whatever separates the data from the equation has a short memory, so the bias falls off with that
memory as the gap s grows. docs/method.md has the reasoning.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import chdtrc

from coarsefit.core.arrays import Floats
from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.data.series import Series
from coarsefit.estimators.basis import split_move
from coarsefit.estimators.batches import squared_distance
from coarsefit.estimators.fit import NO_DYNAMICS, Deferred, Fit, FitProblem, Rungs, Scan, ScannedTerm
from coarsefit.estimators.gapped.equations import Linearisation
from coarsefit.estimators.gapped.ladder import Ladder, lags_of
from coarsefit.estimators.gapped.layout import TILE
from coarsefit.estimators.gapped.moments import Sweep
from coarsefit.estimators.gapped.scan import Reading, read
from coarsefit.estimators.probes import new_directions, probes_for
from coarsefit.estimators.start import starting_values
from coarsefit.models.model import Model
from coarsefit.models.noise import Noise, NoiseKind, known_noise

NAME = "gapped-moments"
MOST_PASSES = 25
MOST_ASTRAY = 3  # passes that find steps too long to hold any dynamics
HALVINGS = 12
DRIFT_LEAD = 2  # rungs beyond the variances' at which a drift is still tested
FREE_PASSES = 6  # after these the plateau is held and the steps are halved, lest two answers take turns
PILOT_PASSES, PILOT_TILES = 3, 24  # a long record is first read in part, so that one whole reading is enough
LAST_PILOT = 12  # the record over its last pilot, whose error must be no great multiple of the whole's
LONGEST_STEP = 1.5  # in relaxation times: the integral of the drift over a longer gap is not known


def fit(problem: FitProblem) -> Fit:
    series, model, options, control = problem.series, problem.model, problem.options, problem.control
    theta, noise = starting_values(series, model, options.seed), np.zeros(series.columns)
    part = PILOT_TILES if series.samples > 3 * PILOT_TILES * TILE else None
    # A plain start takes noise for fast mean reversion, and noise blinds the instruments of a sharp step.
    # So the first reading corrects nothing for long steps, and blunts any step.
    at = Linearisation(series, model, theta, noise, options.averaging, softening=1.0, plain=True)
    # Constant variances under no unknown drift read the same from any start.
    needs_pilot = any(model.owned[: model.states]) or not model.is_free_diffusion
    for _ in range((PILOT_PASSES if part else 1) * needs_pilot):
        pilot = read(at, options, control, most_tiles=part)
        theta, noise = _towards(pilot, 1.0)
        at = Linearisation(series, model, theta, noise, options.averaging)
        if (part and _is_enough(pilot, at)) or (not pilot.at.plain and pilot.settled(slack=4)):
            break
    if needs_pilot and (tiles := series.samples // TILE // LAST_PILOT) > 2 * PILOT_TILES:
        theta, noise = _towards(read(at, options, control, most_tiles=tiles), 1.0)
        at = Linearisation(series, model, theta, noise, options.averaging)
    held, astray = None, 0
    for count in range(MOST_PASSES):
        control.check(0.5 - 0.4 / (1 + count))
        if (reached := within_reach(series, model, theta)) is not series or count or at.plain:
            at = Linearisation(reached, model, theta, noise, options.averaging)
        last = read(at, options, control, held=held)
        astray += at.rate * at.series.mean_step > NO_DYNAMICS
        if last.settled() or astray == MOST_ASTRAY:
            break
        held, share = (last, 0.5) if count >= FREE_PASSES else (None, 1.0)
        theta, noise = _towards(last, share)
    return _summarise(last, problem)


def _is_enough(pilot: Reading, at: Linearisation) -> bool:
    """Equations that are linear in their coefficients need from a pilot only their weights and the noise."""
    if at.long_steps or at.model.is_piecewise or not pilot.at.is_exact:
        return False
    levelled = all(plateau.first < pilot.ladders[k].height - 1 for k, plateau in pilot.plateaus.items())
    return at.model.is_linear or (levelled and pilot.noise_is_settled(slack=4))


def within_reach(series: Series, model: Model, theta: Floats) -> Series:
    rate = 0.0 if series.steps is None else model.typical_rate(series.domain.points, theta)
    return series.cut_at_steps_over(max(3 * series.dt, LONGEST_STEP / rate)) if rate else series


def _towards(reading: Reading, share: float) -> tuple[Floats, Floats]:
    """The next parameters and noise. A step is halved until the bases, which alone were measured, hold most of it."""
    at = reading.at
    step = share * (reading.match.theta - at.theta)
    for _ in range(0 if at.is_exact else HALVINGS):
        inside, outside = split_move(at.series.domain, at.guide, at.theta + step, at.bases)
        if np.isfinite(inside).all() and (outside <= inside / 2).all():
            break
        step /= 2
    return at.theta + step, at.noise + share * (reading.net_noise - at.noise)


def _summarise(last: Reading, problem: FitProblem) -> Fit:
    at, found = last.at, last.match
    lags = lags_of(last.rungs).astype(np.float64) * at.series.mean_step
    scans, allowance = {}, np.zeros((len(at.theta), len(at.theta)))
    for k, plateau in last.plateaus.items():
        ladder, top = last.ladders[k], last.ladders[k].height
        rungs = Rungs(
            at.bases[k], lags[:top], ladder.values[:top] + last.made_shifts.get(k, 0), ladder.covariances[:top]
        )
        scans[k] = ScannedTerm(rungs, ladder.influences[:top], plateau.first, plateau.chosen, plateau.is_cut_short)
        allowance += found.gains[k] @ plateau.estimate.allowance @ found.gains[k].T
    spare = sum(basis.size for basis in at.bases) - len(at.theta)
    conflict = sum(
        float(squared_distance(found.misses[k], plateau.estimate.covariance)) for k, plateau in last.plateaus.items()
    )
    return Fit(
        problem=problem,
        domain=problem.series.domain,
        method=NAME,
        reason="It assumes only that noise and fast scales have a short memory.",
        theta=last.theta,
        influence=last.influence,
        allowance=allowance,
        noise=_describe_noise(last, problem.options),
        lags={k: float(lags[plateau.chosen]) for k, plateau in last.plateaus.items()},
        scan=Scan(at.model, at.theta, scans, float(chdtrc(max(spare, 1), conflict))),
        converged=found.converged and last.settled(slack=3),
        probes=_probe(last, problem.control),
    )


def _describe_noise(last: Reading, options: Options) -> Noise:
    series, model, net = last.at.series, last.at.model, last.net_noise
    smoothing = np.maximum(
        model.typical_variances(series.domain.points, last.match.theta) * series.mean_step / 6, 1e-200
    )
    known = known_noise(series, options)
    memory = max(last.memory(state) for state in range(series.columns))
    averaging = options.averaging
    if averaging is None:
        lacking = ((0 if known is None else known) - net) / smoothing
        averaging = float(np.clip(lacking.max(), 0, 1)) if memory <= 1 else 0.0
    variances = np.maximum(net + averaging * smoothing, 0) if known is None else known
    variances[variances < 1e-9 * smoothing] = 0
    kind: NoiseKind = "correlated" if memory > 1 else "white" if variances.any() else "none"
    return Noise(kind, variances, averaging)


def _probe(last: Reading, control: Control) -> Mapping[int, Floats]:
    """Reads the record once more, at each term's own rung, with instruments that the fit did not use.

    That goes on in other threads until the result is asked for.
    """
    series, model = last.at.series, last.at.model
    at = Linearisation(series, model, last.theta, last.net_noise, last.at.averaging)
    probes, numbers = zip(
        *(probes_for(series.domain, t.row, wanders=t.part == "drift" and not t.formula.states) for t in model.terms),
        strict=True,
    )
    chosen = {k: min(plateau.chosen, plateau.first + 1) for k, plateau in last.plateaus.items()}
    # A term with nothing to fit has no scan of its own, and borrows the longest lag of the others.
    picks = [chosen.get(k, max(chosen.values(), default=1)) for k in range(len(model.terms))]
    # A memory shows in the variance too. A drift that went much further was chased by its own misfit, which tests
    # that far out can no longer see.
    reach = max(picks[model.states :]) + DRIFT_LEAD
    picks = [min(pick, reach) for pick in picks]
    rungs = np.column_stack([last.rungs[picks, :2], np.arange(len(picks))])
    equations = at.equations(probes)
    sweep = Sweep(equations, at.numbers | numbers[0], len(series.points), rungs)
    finish = sweep.start(series, control)

    def results() -> dict[int, Floats]:
        result = {}
        for k, (equation, moments) in enumerate(zip(equations, sweep.unpacked(finish()), strict=True)):
            ladder, size = Ladder(moments, {}), at.bases[k].size
            left = ladder.misfits[0, :, size:] - ladder.influences[0] @ ladder.moments.design[0].sum(axis=0)[size:].T
            instruments = at.evaluate(equation.instruments, numbers[0], series.domain.points).T
            if np.isfinite(instruments).all() and np.isfinite(left).all():
                result[k] = left @ new_directions(instruments[:, size:], instruments[:, :size])
        return result

    return Deferred(results)
