"""Gapped moments: martingale identities, weighted by what was measured a gap earlier.

    drift      E[ z(t - s) (dy - f dt) ] = 0
    variance   E[ z(t - s) (d (M(t) - M(t - s))² - g dt) ] = 0,   M = y - ∫f dt

Whatever separates the data from the equation has a short memory, so the bias falls off with that
memory as the gap s grows. docs/method.md has the reasoning.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc

from coarsefit.control import Control
from coarsefit.estimators.basis import Match, match
from coarsefit.estimators.batches import batch_count, covariance, squared_distance
from coarsefit.estimators.fit import Fit, Noise, NoiseKind, Rungs, Scan
from coarsefit.estimators.gapped.equations import Linearisation
from coarsefit.estimators.gapped.ladder import Estimate, Ladder, lags_of, rungs_for
from coarsefit.estimators.gapped.moments import sum_moments
from coarsefit.estimators.gapped.plateau import Plateau, at_rung, find_plateau, first_uncontradicted
from coarsefit.estimators.gapped.pyramid import TILE, TILE_LEVELS
from coarsefit.estimators.probes import new_directions, probes_for
from coarsefit.estimators.start import starting_values, undefined
from coarsefit.models.model import Model
from coarsefit.options import Options
from coarsefit.series import Floats, Integers, Series

NAME = "gapped-moments"
MOST_PASSES = 25
FREE_PASSES = 6  # after these the plateau stays where it is, lest two choices take turns
PILOT_TILES = 24
LONGEST_STEP = 1.5  # in relaxation times: the integral of the drift over a longer gap is not known
NOISE_SHARE = 0.9  # the most of a state's variance that is corrected as noise


@dataclass(frozen=True)
class Pass:
    """One reading of the record, with the equations linearised at `at`."""

    at: Linearisation
    rungs: Integers
    ladders: dict[int, Ladder]
    plateaus: dict[int, Plateau]
    match: Match
    net_noise: Floats

    @property
    def influence(self) -> Floats:
        shares = [plateau.estimate.influence @ self.match.gains[k].T for k, plateau in self.plateaus.items()]
        return sum(shares, np.zeros((batch_count(self.at.series), len(self.at.theta))))

    def settled(self, slack: float = 1.0) -> bool:
        """Whether linearising again, at this pass's answer, would change nothing that matters."""
        at, series = self.at, self.at.series
        # A model that its bases span is off by the square of the move alone, and only through the variance.
        allowed = slack * (8 if at.is_exact and not at.long_steps else 0.1 if not at.model.is_piecewise else 0.3)
        for k, plateau in self.plateaus.items():
            move, origin = plateau.estimate.value - self.match.misses[k], at.bases[k].origin
            if squared_distance(move, covariance(plateau.estimate.influence)) > allowed**2:
                return False
            if at.is_exact and np.mean(move**2) > (0.15 * slack) ** 2 * np.mean(origin**2) and at.model.drift[0].states:
                return False
        variances = at.model.typical_variances(series.sample, self.match.theta)
        relaxations = series.increments * series.mean_step * variances / (2 * series.spread**2)
        change = np.abs(self.net_noise - at.noise) / series.spread**2
        return bool((change * np.sqrt(relaxations) < 0.05 * slack).all())


def fit(series: Series, model: Model, options: Options, control: Control) -> Fit:
    theta, noise = starting_values(series, model, options.seed), np.zeros(series.states)
    if series.samples > 3 * PILOT_TILES * TILE:
        for _ in range(3):
            pilot = _read(Linearisation(series, model, theta, noise, options.averaging), options, control, None, PILOT_TILES)
            theta, noise = pilot.match.theta, pilot.net_noise
            if pilot.settled(slack=2):
                break
    last = None
    for count in range(MOST_PASSES):
        rate = model.typical_rate(series.sample, theta)
        cut = series.cut_at_steps_over(max(3 * series.dt, LONGEST_STEP / rate)) if rate else series
        last = _read(Linearisation(cut, model, theta, noise, options.averaging), options, control, last if count >= FREE_PASSES else None)
        if last.settled():
            break
        damping = 1.0 if count < FREE_PASSES else 0.5
        theta, noise = theta + damping * (last.match.theta - theta), noise + damping * (last.net_noise - noise)
    assert last is not None
    return _summarise(last, options, control)


def _read(at: Linearisation, options: Options, control: Control, fixed: Pass | None, tiles: int | None = None) -> Pass:
    series, model = at.series, at.model
    rungs = rungs_for(series)
    rungs = rungs if tiles is None else rungs[rungs[:, 0] < TILE_LEVELS]
    moments = sum_moments(series, at.equations(), at.numbers, rungs, control, most_tiles=tiles)
    if not all(np.abs(sums).max(initial=0) < 1e140 for m in moments for sums in (m.residual, m.design, m.plain)):
        raise undefined(series, model, at.theta)
    lowest = int(series.errors is not None or options.noise not in ("auto", "none", 0) or bool(options.averaging))
    empty = Estimate(np.zeros(0), np.zeros((batch_count(series), 0)))
    estimates, ladders, plateaus = dict[int, Estimate](), dict[int, Ladder](), dict[int, Plateau]()
    for k, (term, basis) in enumerate(zip(model.terms, at.bases, strict=True)):
        ladder = ladders[k] = Ladder(moments[k], estimates)
        estimates[k] = empty
        if basis.size:
            origin = basis.project(basis.origin) if term.part == "variance" else None
            held = fixed.plateaus.get(k) if fixed else None
            first = min(held.first, ladder.height - 1) if held else first_uncontradicted(ladder, rungs, origin, lowest)
            if options.lag is None:
                plateaus[k] = find_plateau(ladder, rungs, first)
            else:
                distances = np.abs(np.log(lags_of(rungs[: ladder.height]) * series.mean_step / options.lag))
                plateaus[k] = at_rung(ladder, int(np.argmin(distances)), first)
            estimates[k] = plateaus[k].estimate
    values, influences = zip(*((e.value, e.influence) for e in estimates.values()), strict=True)
    found = match(series, at.guide, at.theta, at.bases, values, [covariance(i) for i in influences])

    net = np.zeros(series.states)
    for state, k in enumerate(model.variance_terms):
        plateau = plateaus.get(k) or plateaus.get(state)
        rung = (plateau.first if options.lag is None else plateau.chosen) if plateau else 1
        net[state] = ladders[k].noise(rungs)[rung]
    known, smoothing = known_noise(series, options), model.typical_variances(series.sample, found.theta) / 6
    if known is not None:
        most, least = (1.0, 0.0) if options.averaging is None else (options.averaging, options.averaging)
        net = np.clip(net, *(known - share * smoothing * series.mean_step for share in (most, least)))
    limit = NOISE_SHARE * series.spread**2
    return Pass(at, rungs, ladders, plateaus, found, np.clip(net, -limit, limit))


def known_noise(series: Series, options: Options) -> Floats | None:
    """Each state's noise variance, where the user has given it."""
    if series.errors is not None:
        return np.asarray((series.errors**2).mean(axis=1))
    if options.noise == "auto":
        return None
    return np.zeros(series.states) + (0 if options.noise == "none" else np.square(options.noise))


def _summarise(last: Pass, options: Options, control: Control) -> Fit:
    at, found = last.at, last.match
    lags = lags_of(last.rungs) * at.series.mean_step
    scans, allowance = {}, np.zeros((len(at.theta), len(at.theta)))
    for k, plateau in last.plateaus.items():
        ladder, top = last.ladders[k], last.ladders[k].height
        rungs = Rungs(at.bases[k], lags[:top], ladder.values[:top], ladder.covariances[:top])
        scans[k] = Scan(rungs, ladder.influences[:top], plateau.first, plateau.chosen)
        allowance += found.gains[k] @ plateau.allowance @ found.gains[k].T
    spare = sum(basis.size for basis in at.bases) - len(at.theta)
    conflict = sum(
        float(squared_distance(found.misses[k], covariance(plateau.estimate.influence) + plateau.allowance))
        for k, plateau in last.plateaus.items()
    )
    return Fit(
        method=NAME,
        reason="It assumes only that noise and fast scales have a short memory.",
        theta=found.theta,
        influence=last.influence,
        allowance=allowance,
        noise=_describe_noise(last, options),
        lags={k: float(lags[plateau.chosen]) for k, plateau in last.plateaus.items()},
        scans=scans,
        origin=at.theta,
        converged=found.converged and last.settled(slack=3),
        probes=_probe(last, control),
        disagreement=float(chdtrc(max(spare, 1), conflict)),
    )


def _describe_noise(last: Pass, options: Options) -> Noise:
    series, model, net = last.at.series, last.at.model, last.net_noise
    smoothing = np.maximum(model.typical_variances(series.sample, last.match.theta) * series.mean_step / 6, 1e-200)
    known = known_noise(series, options)
    memory = max((last.plateaus[k].first for k in model.variance_terms if k in last.plateaus), default=0)
    averaging = options.averaging
    if averaging is None:
        lacking = ((0 if known is None else known) - net) / smoothing
        averaging = float(np.clip(lacking.max(), 0, 1)) if memory <= 1 else 0.0
    variances = np.maximum(net + averaging * smoothing, 0) if known is None else known
    variances[variances < 1e-9 * smoothing] = 0
    kind: NoiseKind = "correlated" if memory > 1 else "white" if variances.any() else "none"
    return Noise(kind, variances, averaging)


def _probe(last: Pass, control: Control) -> dict[int, Floats]:
    """Reads the record once more, at each term's own rung, with instruments that the fit did not use."""
    series, model = last.at.series, last.at.model
    at = Linearisation(series, model, last.match.theta, last.net_noise, last.at.averaging)
    probes, numbers = zip(*(probes_for(series, model, k) for k in range(len(model.terms))), strict=True)
    chosen = {k: plateau.chosen for k, plateau in last.plateaus.items()}
    # A term with nothing to fit has no scan of its own, and borrows the longest lag of the others.
    picks = [chosen.get(k, max(chosen.values(), default=2)) for k in range(len(model.terms))]
    rungs = np.column_stack([last.rungs[picks, :2], np.arange(len(picks))])
    equations = at.equations(probes)
    moments = sum_moments(series, equations, at.numbers | numbers[0], rungs, control)
    given = {
        k: Estimate(np.zeros(at.bases[k].size), np.zeros((batch_count(series), at.bases[k].size)))
        for k in range(model.states)
    }
    result = {}
    for k, equation in enumerate(equations):
        ladder, size = Ladder(moments[k].only(k), given), at.bases[k].size
        left = ladder.misfits[0, :, size:] - ladder.influences[0] @ ladder.moments.design[0].sum(axis=0)[size:].T
        instruments = at.evaluate(equation.instruments, numbers[0]).T
        if np.isfinite(instruments).all() and np.isfinite(left).all():
            result[k] = left @ new_directions(instruments[:, size:], instruments[:, :size])
    return result
