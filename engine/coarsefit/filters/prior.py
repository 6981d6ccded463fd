"""Where a model expects its states to be, before any one sample is seen."""

from collections.abc import Sequence

import numpy as np

from coarsefit.core.arrays import Floats, or_zero, spread_indices
from coarsefit.data.domain import Domain
from coarsefit.filters.transition import transitions
from coarsefit.formulas.expression import Expression
from coarsefit.models.model import Model
from coarsefit.models.sizes import logarithms, state_sizes

POINTS = 24  # over which a model is linearised
NEWTON_STEPS, AT_REST = 12, 1e-4
LONGEST_MOVE = 2.0  # in spreads or e-foldings, of a state in which the formulas bend
WIDEST_LOGARITHM = 1.5  # the deviation in e-foldings of a state in an exponential, beyond which sigma points overflow
# The rest state shows the columns' means; then the hidden states' drifts vanish; then, if they can, the others'.
COLUMN_WEIGHT, SEEN_WEIGHT = 100.0, 0.01
INVERSION_STEPS = 60


def at_points(
    model: Model, formulas: Sequence[Expression], states: Floats, covariates: Floats, theta: Floats
) -> Floats:
    """(lanes, points, formulas) from (lanes, points, states), (covariates, points) and (parameters, lanes)."""
    lanes, count, _ = states.shape
    points = np.vstack([states.reshape(lanes * count, -1).T, np.tile(covariates, lanes)])
    return model.program(formulas)(points, np.repeat(theta, count, axis=1)).T.reshape(lanes, count, -1)


def prior(model: Model, domain: Domain, columns: Domain, theta: Floats) -> tuple[Floats, Floats, Floats]:
    """For each lane, the states' mean, their covariance and their variance rate, all standardised.

    The model is linearised over the data, and left to spread from its rest state for as long as the record lasts.
    """
    d, spread, lanes = model.states, domain.spread, theta.shape[1]
    points = domain.points[:, spread_indices(domain.points.shape[1] - domain.extremes.shape[1], POINTS)]
    covariates, is_seen = points[d:], ~np.isin(np.arange(d), model.hidden)
    offsets = (points[:d].T - points[:d].mean(axis=1)) * is_seen
    # A logarithm has no rest where its state can reach zero, but the state itself has.
    drift = [f + model.variance(k, k) * (0.5 * (k in model.logged)) for k, f in enumerate(model.drift)]
    formulas = [*drift, *model.observed]
    slopes, count = model.jacobian(formulas), len(formulas)
    bends = np.array([any(k in slope.states for slope in slopes) for k in range(d)])
    foldings = np.zeros(d)  # in a spread
    for k, (_, factor) in logarithms(model).items():
        foldings[k] = abs(factor) * spread[k]
    longest = LONGEST_MOVE / np.where(foldings > 0, foldings, 1)
    # A seen state that merely integrates a hidden one places it: a position that is held has no mean velocity, and the
    # drift of a logarithm may have no zero.
    integrates = [
        k in model.smooth
        and ((k in model.held and not domain.periods[k]) or any(foldings[j] and not is_seen[j] for j in f.states))
        for k, f in enumerate(drift)
    ]
    trust = np.where(is_seen, np.where(integrates, COLUMN_WEIGHT, SEEN_WEIGHT), 1)
    is_unshown = ~np.isin(np.arange(d), model.sources)
    rest, scales = np.zeros((lanes, d)), np.append(spread, columns.spread)
    for _ in range(NEWTON_STEPS if bends.any() else 1):
        states = (domain.centre + spread * rest)[:, None] + offsets
        means = or_zero(at_points(model, [*formulas, *slopes], states, covariates, theta)).mean(axis=1)
        design = means[:, count:].reshape(lanes, count, d) * spread / scales[:, None]
        motion, weights = design[:, :d], np.full((lanes, count), COLUMN_WEIGHT)
        weights[:, :d] = trust / (np.linalg.norm(motion, axis=2) + 1 / domain.duration)
        # A hidden state comes to rest only if it is pulled there within the record.
        pulls = (np.linalg.norm(motion[..., is_unshown], axis=2) * domain.duration) ** 2
        weights[:, :d] *= np.where(is_seen, 1, pulls / (1 + pulls))
        misses = (np.append(np.zeros(d), columns.centre) - means[:, :count]) / scales * weights
        design = or_zero(design * weights[..., None])
        norms = np.linalg.norm(design, axis=1) + 1e-300
        move = np.matvec(np.linalg.pinv(design / norms[:, None], rcond=1e-7), misses) / norms
        rest += np.where(bends, np.clip(move, -longest, longest), move)
        if not (np.abs(move) > AT_REST).any():
            break

    states = (domain.centre + spread * rest)[:, None] + offsets
    variances = [model.variance(j, k) for j in range(d) for k in range(d)]
    for jumps in model.jumps:
        variances[jumps.state * (d + 1)] += jumps.rate * (jumps.mean**2 + jumps.sd**2)
    scatter = or_zero(at_points(model, variances, states, covariates, theta)).mean(axis=1).reshape(lanes, d, d)
    scatter /= np.outer(spread, spread)
    rates = np.linalg.eigvals(motion := or_zero(motion))
    motion -= 2 * np.maximum(rates.real.max(axis=1), 0)[:, None, None] * np.eye(d)  # an unstable mode is turned round
    stirring = scatter.copy()
    if model.covariates:  # they spread the state no more than would a noise that lasts as long as the slowest mode
        pushes = or_zero(at_points(model, drift, states - offsets, covariates, theta)) / spread
        pushes -= pushes.mean(axis=1, keepdims=True)
        lasting = 2 / np.maximum(np.abs(rates).min(axis=1), 1 / domain.duration)
        stirring += pushes.mT @ pushes * (lasting / len(offsets))[:, None, None]
    motion, stirring = (np.moveaxis(each, 0, -1)[None] for each in (motion, stirring))
    table = transitions(motion, stirring, np.zeros((1, 2, d, lanes)), np.full(lanes, domain.duration), np.zeros(lanes))
    covariance = np.moveaxis(table[:, d:-1], -1, 0)
    # A state that is seen is known to have spread at least as far as the data. A curved drift, as on a limit cycle,
    # may carry hidden ones too as far as their domain, which its mean slopes do not show.
    is_curved = any(slope.states for slope in model.slopes)
    lacking = np.maximum(1 - np.einsum("lii->li", covariance), 0) * (is_seen | (is_curved & (foldings == 0)))
    covariance = covariance + lacking[..., None] * np.eye(d)
    shrunk = (1 + (np.einsum("lii->li", covariance) * (foldings / WIDEST_LOGARITHM) ** 2) ** 2) ** -0.25
    return rest, covariance * shrunk[:, None] * shrunk[..., None], scatter


def rough_domain(model: Model, columns: Domain, theta: Floats) -> Domain:
    """Of the states, before any smoother has run: what the columns show, and the model's own law for the rest."""
    if model.shows_its_states:
        return columns
    seen = columns.points[:, : -columns.extremes.shape[1]]
    centres, sizes = state_sizes(model, theta, seen.std(axis=1))
    points = np.vstack([_shown_states(model, columns, seen, theta, centres + sizes), seen[columns.states :]])
    periods = tuple(
        columns.periods[model.sources.index(k)] if k in model.sources else None for k in range(model.states)
    )
    normals = np.random.default_rng(0).standard_normal((model.states, seen.shape[1]))
    unknown = [k for k in range(model.states) if k in model.hidden or not points[k].std() > 0]
    points[unknown] = (centres[:, None] + sizes[:, None] * normals)[unknown]
    for _ in range(2 * bool(unknown)):  # each round finds a better scale to work in
        domain = Domain.along(points, periods, columns.duration)
        (rest,), (covariance,), _ = prior(model, domain, columns, theta[:, None])
        deviations = np.sqrt(np.abs(np.diag(covariance)))
        standard = or_zero(rest)[:, None] + np.where(deviations > 1e-9, np.fmin(deviations, 1e30), 1)[:, None] * normals
        points[unknown] = (domain.centre[:, None] + domain.spread[:, None] * standard)[unknown]
    return Domain.along(points, periods, columns.duration)


def _shown_states(model: Model, columns: Domain, seen: Floats, theta: Floats, start: Floats) -> Floats:
    """The states that would show these samples, by Gauss and Newton's method with its steps halved as needed."""
    count, states = columns.states, np.repeat(start[:, None], seen.shape[1], axis=1)
    program = model.program([*model.observed, *model.jacobian(model.observed)])

    def misses_and_slopes(at: Floats) -> tuple[Floats, Floats]:
        values = program(np.vstack([at, seen[count:]]), theta).T
        slopes = values[:, count:].reshape(len(values), count, -1) / columns.spread[:, None]
        return (seen[:count].T - values[:, :count]) / columns.spread, slopes

    if min(model.sources) >= 0:
        states[model.sources] = seen[:count]
        return states
    shares = np.ones(seen.shape[1])
    misses, slopes = misses_and_slopes(states)
    for _ in range(INVERSION_STEPS):
        if not (sizes := np.vecdot(misses, misses)).max() > 1e-8:
            break
        trial = states + shares * np.matvec(np.linalg.pinv(or_zero(slopes)), or_zero(misses)).T
        found = misses_and_slopes(trial)
        better = np.vecdot(found[0], found[0]) < sizes
        states[:, better], misses[better], slopes[better] = trial[:, better], found[0][better], found[1][better]
        shares = np.where(better, np.minimum(16 * shares, 1), shares / 8)
    # Noise may have carried a sample to where no state could show it.
    sizes = np.nan_to_num(np.vecdot(misses, misses), nan=np.inf)
    lost = sizes > max(1e-6, 4 * np.median(sizes))
    states[:, lost] = np.median(states[:, ~lost], axis=1, keepdims=True)
    return states
