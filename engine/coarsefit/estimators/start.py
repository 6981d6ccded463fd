"""Starting values, from a plain Euler fit to a few thousand increments. They are never an answer."""

import numpy as np

from coarsefit.estimators.limits import limits
from coarsefit.estimators.solver import RANK_TOLERANCE, Local, descend, inverse_factors, unit_columns
from coarsefit.models.expression import derivative, parameter
from coarsefit.models.model import Model
from coarsefit.refusal import Refusal
from coarsefit.series import Floats, Series, spread_indices

INCREMENTS = 2048
DECORRELATION = 0.2  # the mean squared increment, as a share of the variance, at which lags stop growing
TRIALS = 24  # for each parameter that needs a search, up to eight of them
NEGATIVE_SHARE = 0.05  # of the data, where noise may carry it to a negative variance


def starting_values(series: Series, model: Model, seed: int) -> Floats:
    points, targets, weights = _euler_targets(series, model)

    def local_at(theta: Floats) -> Local | None:
        design, residual, cost = [], [], 0.0
        for own, rows, target, weight in zip(model.owned, model.linearised(points, theta), targets, weights, strict=True):
            columns = np.vstack([np.nan_to_num(rows[1:], posinf=0, neginf=0), target - rows[0]]) * weight
            if not np.abs(columns).max() < 1e100:
                return None
            cost += float(columns[-1] @ columns[-1])
            triangle = np.linalg.qr(columns.T, mode="r")[: len(own)]
            design.append(np.zeros((len(triangle), len(theta))))
            design[-1][:, own] = triangle[:, :-1]
            residual.append(triangle[:, -1])
        return Local(cost, np.vstack(design), np.concatenate(residual), *limits(series, model, theta))

    linear = _linear_parameters(model)

    def with_linear_solved(trial: Floats) -> tuple[float, Floats]:
        local = local_at(trial) if np.isfinite(model.values(series.sample, trial)).all() else None
        if local is None:
            return np.inf, trial
        basis, root = inverse_factors(local.design[:, linear])
        explained, theta = basis.T @ local.residual, trial.copy()
        theta[linear] += root @ explained
        return local.cost - float(explained @ explained), np.clip(theta, model.lower, model.upper)

    trials = _trials(series, model, linear, targets, seed)
    cost, theta = min(map(with_linear_solved, trials), key=lambda scored: scored[0])
    if np.isinf(cost):
        raise undefined(series, model, trials[0])
    _check_variance(series, model, theta)
    _check_identifiable(series, model, theta)
    return np.clip(descend(local_at, theta, tolerance=0.05)[0], model.lower, model.upper)


def _euler_targets(series: Series, model: Model) -> tuple[Floats, list[Floats], list[Floats]]:
    """Longer lags see more of a long record through the same number of increments."""
    first, lag = spread_indices(series.samples, INCREMENTS), 1
    if series.increments < series.samples / 2 or series.samples <= INCREMENTS:
        usable = np.delete(np.arange(series.samples), series.starts[1:] - 1)
        first = usable[spread_indices(len(usable), INCREMENTS)]
    first = first[first < series.samples - 1]
    first = first[series.same_run(first, first + 1)]
    while 4 * lag * INCREMENTS <= series.samples:
        longer = first[series.same_run(first, first + 4 * lag)]
        squares = (series.values[:, longer + 4 * lag] - series.values[:, longer]) ** 2
        if 2 * len(longer) < INCREMENTS or (squares.mean(axis=1) > DECORRELATION * series.spread**2).any():
            break
        first, lag = longer, 4 * lag
    points = series.values[:, first]
    change = series.values[:, first + lag] - points
    span = np.full(len(first), lag * series.dt)
    if series.steps is not None:
        span = series.steps[first[:, None] + np.arange(1, lag + 1)].sum(axis=1)
    size = np.sqrt(np.maximum((change**2).sum(axis=1) / span.sum(), series.spread**2 / series.samples / span.sum()))
    targets, weights = [], []
    for term in model.terms:
        drift = term.part == "drift"
        targets.append(change[term.row] * (1 if drift else change[term.column]) / span)
        scale = size[term.row] * (1 if drift else size[term.column] * np.sqrt(2 * span.mean()))
        weights.append(np.sqrt(span) / scale)
    return points, targets, weights


def _linear_parameters(model: Model) -> list[int]:
    """A set in which the model is jointly linear, so that least squares finds them with no start."""
    names: dict[str, int] = {}
    for k, name in enumerate(model.parameters):
        depends = {p for term in model.terms for p in derivative(term.formula, parameter(name)).parameters}
        if name not in model.start and not depends & {name, *names}:
            names[name] = k
    return list(names.values())


def _trials(series: Series, model: Model, linear: list[int], targets: list[Floats], seed: int) -> list[Floats]:
    """Nothing says what units a nonlinear parameter has, so it tries the sizes that the data suggests."""
    given = np.array([model.start.get(name, 1.0) for name in model.parameters])
    given[linear] = 0
    candidates = {}
    for k, name in enumerate(model.parameters):
        if k in linear or name in model.start:
            continue
        terms = [j for j, own in enumerate(model.owned) if k in own]
        row = model.terms[terms[0]].row
        volatility = np.sqrt(targets[model.states + row].mean() or 1.0)
        if not any(model.terms[j].formula.states for j in terms) and model.terms[terms[0]].is_diagonal_variance:
            sizes = np.array([volatility, 1.0, -1.0])
        else:
            spread, size = series.spread[row], np.abs(series.sample[row]).mean()
            sizes = np.outer([volatility, 1, spread, 1 / spread], [1, 0.5, 2, -1]).ravel()
            positions = np.quantile(series.sample[row], [0.1, 0.3, 0.5, 0.7, 0.9])
            sizes = np.concatenate([sizes, positions, [volatility / size, (volatility / spread) ** 2, size]])
        low, high = model.lower[k], model.upper[k]
        if np.isfinite(high - low):
            sizes = np.append(sizes, np.linspace(low, high, 11))
        inside = sizes[(low < sizes) & (sizes < high)]
        candidates[k] = inside if len(inside) else np.array([low + abs(low) if high == np.inf else high - abs(high)])
    searched = [len(sizes) for sizes in candidates.values() if len(sizes) > 3]
    count = max(map(len, candidates.values()), default=1) if len(searched) < 2 else TRIALS * min(len(searched), 8) * 2
    trials, generator = np.tile(given, (count, 1)), np.random.default_rng(seed)
    for k, sizes in candidates.items():
        trials[:, k] = np.resize(sizes, count) if len(sizes) > 3 or not searched else sizes[0]
        if len(searched) > 1:
            generator.shuffle(trials[1:, k])
    return list(trials)


def undefined(series: Series, model: Model, theta: Floats) -> Refusal:
    finite = np.isfinite(model.values(series.sample, theta)).all(axis=1)
    label = "model" if finite.all() else model.terms[int(finite.argmin())].label
    return Refusal(
        "undefined_formula",
        f"The {label} is undefined or overflows on part of the data.",
        "Look for a root, logarithm or division outside its domain; give `start` for nonlinear parameters.",
        "model",
    )


def _check_variance(series: Series, model: Model, theta: Floats) -> None:
    values = model.values(series.sample, theta)
    for k in model.variance_terms:
        fixed_sign = len(model.owned[k]) <= 1
        if fixed_sign and ((values[k] < 0).mean() > NEGATIVE_SHARE or not (model.owned[k] or values[k].any())):
            raise Refusal(
                "undefined_formula",
                f"The {model.terms[k].label} is not positive over the data's range.",
                "Give a formula that can be positive wherever the data goes.",
                "model",
            )


def _check_identifiable(series: Series, model: Model, theta: Floats) -> None:
    blocks = []
    for own, rows in zip(model.owned, model.linearised(series.sample, theta), strict=True):
        gradients = np.nan_to_num(rows[1:].T, posinf=0, neginf=0)
        blocks.append(np.zeros((len(own), len(theta))))
        triangle = np.linalg.qr(gradients, mode="r")
        blocks[-1][: len(triangle), own] = triangle / (np.abs(rows[0]).max() or 1)
    _, singular, right = np.linalg.svd(unit_columns(np.vstack(blocks))[0])
    blind = right[singular <= 10 * RANK_TOLERANCE]
    if len(blind):
        names = [name for name, part in zip(model.parameters, np.abs(blind).max(axis=0), strict=True) if part > 0.01]
        raise Refusal(
            "unidentifiable",
            f"The data cannot tell {' and '.join(names)} apart: other values give the same model."
            if len(names) > 1
            else f"The data says nothing about {names[0]}: any value gives the same model.",
            "Remove one or put a number in its place. For data far from zero, write powers of (x - centre).",
            "model",
        )
