"""Maximum likelihood where increments are not all seen: hidden states, jumps, or cells that are missing."""

from dataclasses import replace

import numpy as np

from coarsefit.core.refusal import Refusal
from coarsefit.estimators.batches import covariance
from coarsefit.estimators.fit import Fit, FitProblem, Refit
from coarsefit.estimators.likelihood.ambiguity import arbitrary_signs, is_far_from_parabola
from coarsefit.estimators.likelihood.bias import correction
from coarsefit.estimators.likelihood.climb import SAME, Climbers, Slope
from coarsefit.estimators.likelihood.coarser import refits
from coarsefit.estimators.likelihood.estimator import FEWEST_BLOCKS, NAME
from coarsefit.estimators.likelihood.maximum import allow_for_clean_data
from coarsefit.estimators.likelihood.search import Found, excerpt, search, shows_every_column
from coarsefit.estimators.likelihood.space import StateSpace
from coarsefit.estimators.records import Identifiability
from coarsefit.estimators.waves import with_plain_phases
from coarsefit.filters.posterior import Posterior
from coarsefit.filters.prior import rough_domain
from coarsefit.models.calculus import in_logarithms
from coarsefit.models.noise import Noise, known_noise

RIVALS, RIVAL_DEVIANCE = 3, 20.0  # maxima of the search that are followed on to the whole record, if this near the best
PRIOR_SHARE = 0.2  # of a parameter's variance that may come from the vague prior
MOVED = 0.25  # relative: parameters that end further from the search's get a filter of their own
SMOOTHED, STRETCHES = 1 << 15, 16  # samples, from which the domain is found


def fit(problem: FitProblem) -> Fit:
    series, options, control = problem.series, problem.options, problem.control
    stride = 1 if options.lag is None else round(np.clip(options.lag / series.mean_step, 1, series.samples))
    if series.spans(stride) < min(FEWEST_BLOCKS, series.increments):
        raise Refusal("too_few_points", "The lag leaves too few samples.", "Give a shorter one.", "lag")
    series, count = series.coarsened(stride, average=False), len(problem.model.parameters)
    if not shows_every_column(series):
        cause = "A column has too few values" + " at this lag" * (stride > 1) + " to tell anything of its state."
        raise Refusal("too_few_points", cause, "Leave it out of `state`, or give a shorter `lag`.", "state")
    space = StateSpace(problem, series, in_logarithms(problem.model, series.mean_step))
    found = Found.at(problem.start) if problem.start else search(series, space.model, options, control)
    if found is None:
        remedy = "Look for a root, logarithm or division outside its domain, or give `start` values."
        raise Refusal("no_fit", "The likelihood is undefined at every value that was tried.", remedy, "model")

    slope, again, posterior, groups = _on_the_whole(space, found)
    control.check(0.6)
    drawn = space.guesser.draw(64, np.random.default_rng(options.seed))
    sizes = np.median(np.abs(drawn.values - drawn.origins), axis=0)
    top, vague = space.maximum(slope, again, sizes)
    if slope.filter.frame.is_gaussian and not space.model.is_linear and top.is_noisy and top.variance_misfits:
        # The same freedom as where all states are seen, so that the likelihoods compare.
        freer, own = replace(space, noise_slopes=np.zeros(series.columns)), slice(-series.columns, None)
        sloped = replace(slope, noise=replace(slope.noise, sloped=True))
        ended = sloped.climb(freer.starts(sloped, again, top.net_noise(slope.noise.units)[None]))
        if ended.settled[0] and (higher := freer.maximum(sloped, ended, sizes))[0].needs(own):
            space, slope, again, (top, vague) = (
                replace(space, noise_slopes=ended.vectors[0, own]),
                sloped,
                ended,
                higher,
            )

    theta, influence, allowance = top.theta, top.evidence.influence[:, :count], np.zeros((count, count))
    noise = top.noise(known_noise(series, options))
    if slope.noise.variances is None and not slope.noise.sloped:
        theta, influence, allowance = allow_for_clean_data(top)
        if not top.needs(slice(count, None)):
            noise = Noise("none", np.zeros(series.columns), slope.noise.averaging or 0.0)
    is_open = np.diag(vague) > PRIOR_SHARE * np.diag(top.evidence.nominal)[:count]
    if not is_open.any():
        is_open = is_far_from_parabola(slope, again, top.evidence.nominal, top.evidence.deviance)
    states, move, filter_bias = posterior.domain(), np.zeros(count), None
    if problem.model.volatile and count:  # one Gaussian follows a hidden volatility only roughly
        filter_bias = np.inf
        if not is_open.any() and (corrected := correction(problem, top, noise, states)):
            move, allowance = corrected.move, allowance + corrected.allowance
            filter_bias = float(np.max(np.abs(move) / np.sqrt(np.diag(top.evidence.nominal)[:count])))
    names, errors = np.array(problem.model.parameters), np.sqrt(np.diag(covariance(influence) + allowance + vague))
    scan = [Refit(series.mean_step, theta, errors, 1.0), *([] if is_open.any() else refits(space, top, again, sizes))]
    return Fit(
        problem=problem,
        domain=states,
        method=NAME,
        reason="The samples do not show every increment of a diffusion, so a filter follows the states between them.",
        theta=np.clip(theta + move, problem.model.lower, problem.model.upper),
        influence=influence,
        allowance=allowance + vague,
        noise=noise,
        lags={k: series.mean_step for k, own in enumerate(problem.model.owned) if own} or {0: series.mean_step},
        converged=top.converged,
        probes=top.evidence.probes,
        whiteness=top.evidence.whiteness,
        likelihood=top.likelihood if stride == 1 else None,
        refits=[replace(each, theta=each.theta + move) for each in scan],
        identifiability=Identifiability(
            undetermined=names[is_open].tolist(), arbitrary_signs=[names[group].tolist() for group in groups]
        ),
        surprise_share=top.evidence.surprise_share,
        is_sure=found.is_sure,
        filter_bias=filter_bias,
    )


def _on_the_whole(space: StateSpace, found: Found) -> tuple[Slope, Climbers, Posterior, list[list[int]]]:
    """The highest of the search's peaks, with the states near it and the groups of arbitrary signs."""
    problem, options, count = space.problem, space.problem.options, len(space.model.parameters)
    deviances = found.climbers.deviances
    is_peak = (np.diff(deviances, prepend=-np.inf) > SAME) & (found.climbers.settled | (deviances == deviances[0]))
    rivals = np.flatnonzero(is_peak & (deviances < deviances[0] + RIVAL_DEVIANCE))[:RIVALS]
    peaks, nets, shown = found.climbers.take(rivals), found.noise[rivals], excerpt(space.series, SMOOTHED, STRETCHES)
    theta, noise = peaks.vectors[0, :count], Noise("white", nets[0], options.averaging or 0.0)
    posterior = Posterior(shown, problem.model, theta, noise, options.seed)
    domain = posterior.domain(as_written=False)
    if not (is_smoothed := np.isfinite(domain.points).all() and (domain.spread > 0).all()):
        domain = rough_domain(space.model, space.series.domain, theta)
    problem.control.check(0.5)
    slope = space.slope(theta, domain, noise.averaging)
    starts = space.starts(slope, peaks, nets)
    best = slope.climb(starts).take(np.arange(1))
    if not np.isfinite(best.deviances[0]):
        cause = "The likelihood's best values for part of the record fail on the whole."
        remedy = "Give `bounds` that keep the dynamics slower than the step, or a simpler model."
        raise Refusal("no_fit", cause, remedy, "model")

    # The sign that is reported is the one that a reader expects.
    groups, vectors = arbitrary_signs(problem.model, domain), best.vectors.copy()
    vectors[0, :count] = with_plain_phases(space.model, domain.points, vectors[0, :count])
    turned = [k for group in groups if vectors[0, group[0]] < 0 for k in group]
    vectors[0, turned] *= -1
    # The domain, the substeps and the number of jumps were set for the search's answer.
    before, after = np.arcsinh((np.vstack([starts.vectors[0], vectors]) - best.origins) / best.scales)
    if is_smoothed and (vectors == best.vectors).all() and np.abs(after - before).max(initial=0) < MOVED:
        return slope, best, posterior, groups
    lane = slope.lanes(vectors)
    noise = Noise("white", lane.noise[:, 0], float(lane.averaging[0]))
    posterior = replace(posterior, theta=lane.theta[:, 0], noise=noise)
    finer = space.slope(lane.theta[:, 0], posterior.domain(as_written=False), noise.averaging)
    again = finer.climb(space.starts(finer, replace(best, vectors=vectors), noise.net(slope.noise.units, 1.0)[None]))
    return (finer, again, posterior, groups) if np.isfinite(again.deviances[0]) else (slope, best, posterior, groups)
