"""Starting values, from a plain Euler fit to a few thousand increments. They are never an answer."""

import numpy as np

from coarsefit.estimators.basis import find_bases, least_squares, soften, spans_model
from coarsefit.estimators.identifiability import check_identifiable, check_variance
from coarsefit.estimators.limits import limits, undefined
from coarsefit.estimators.solver import RANK_TOLERANCE, Local, descend, inverse_factors, unit_columns
from coarsefit.models.expression import Expression, derivative, parameter, walk
from coarsefit.models.model import Model, Term
from coarsefit.refusal import Refusal
from coarsefit.series import Floats, Series, spread_indices

INCREMENTS = 2048
SEARCH_INCREMENTS = 16384  # where parameters set a formula's shape, and the start decides which optimum is found
DECORRELATION = 0.2  # the mean squared increment, as a share of the variance, at which lags stop growing
TRIALS = 60  # for each parameter that needs a search, up to six of them
FEW = 4  # candidates


def starting_values(series: Series, model: Model, seed: int) -> Floats:
    model = soften(series, model)
    linear = _linear_parameters(model)
    generic = np.array([model.start.get(name, 1.0) for name in model.parameters]) * np.linspace(1, 1.1, len(model.parameters))
    shaping = len(linear) < len(generic) and not _is_separable(series, model, generic)
    points, targets, weights = _euler_targets(series, model, SEARCH_INCREMENTS if shaping else INCREMENTS)

    def local_at(theta: Floats) -> Local | None:
        terms = model.linearised(points, theta)
        for rows, target, weight in zip(terms, targets, weights, strict=True):
            rows[0] = target - rows[0]
            rows *= weight
        cost = sum(float(rows[0] @ rows[0]) for rows in terms)
        return Local(cost, *least_squares(model, terms), *limits(series, model, theta)) if cost < 1e200 else None

    def with_linear_solved(trial: Floats) -> tuple[float, Floats]:
        local = local_at(trial) if np.isfinite(model.values(series.sample, trial)).all() else None
        if local is None:
            return np.inf, trial
        basis, root = inverse_factors(local.design[:, linear])
        explained, theta = basis.T @ local.residual, trial.copy()
        theta[linear] += root @ explained
        return local.cost - float(explained @ explained), np.clip(theta, model.lower, model.upper)

    trials = _trials(series, model, linear, targets, seed, shaping)
    cost, theta = min(map(with_linear_solved, trials), key=lambda scored: scored[0])
    if np.isinf(cost):
        raise undefined(series, model, trials[0])
    check_variance(series, model, theta)
    check_identifiable(series, model, theta)
    return np.clip(descend(local_at, theta, tolerance=0.05)[0], model.lower, model.upper)


def _is_separable(series: Series, model: Model, theta: Floats) -> bool:
    finite = np.isfinite(model.values(series.sample, theta)).all()
    states_in_shape = any(n.states and n.parameters and _is_function(n) for n in walk(t.formula for t in model.terms))
    return bool(finite) and not states_in_shape and spans_model(series, model, theta, find_bases(series, model, theta))


def _euler_targets(series: Series, model: Model, count: int) -> tuple[Floats, list[Floats], list[Floats]]:
    """Longer lags see more of a long record through the same number of increments."""
    first, lag = spread_indices(series.samples, count), 1
    if series.increments < series.samples / 2 or series.samples <= count:
        usable = np.delete(np.arange(series.samples), series.starts[1:] - 1)
        first = usable[spread_indices(len(usable), count)]
    first = first[first < series.samples - 1]
    first = first[series.same_run(first, first + 1)]
    while lag * count < series.samples:
        longer = first[series.same_run(first, first + 4 * lag)]
        squares = (series.values[:, longer + 4 * lag] - series.values[:, longer]) ** 2
        if 2 * len(longer) < count or (squares.mean(axis=1) > DECORRELATION * series.spread**2).any():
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


def _trials(series: Series, model: Model, linear: list[int], targets: list[Floats], seed: int, shaping: bool) -> list[Floats]:
    """Nothing says what unit a nonlinear parameter has, so it tries the sizes that the data suggests."""
    given = np.array([model.start.get(name, 1.0) for name in model.parameters])
    given[linear] = 0
    choices = {}
    for k, name in enumerate(model.parameters):
        if k in linear or name in model.start:
            continue
        term = next(term for term, own in zip(model.terms, model.owned, strict=True) if k in own)
        volatility = np.sqrt(targets[model.states + term.row].mean() or 1.0)
        sizes = _candidates(series, term, name, volatility, shaping)
        low, high = model.lower[k], model.upper[k]
        if np.isfinite(high - low):
            sizes = np.append(sizes, np.linspace(low, high, 21))
        inside = sizes[(low < sizes) & (sizes < high)]
        choices[k] = inside if len(inside) else np.array([low + abs(low) + 1 if high == np.inf else high - abs(high) - 1])
    # Parameters that only scale a term are easy to refine, and need no joint search.
    searched = [k for k, sizes in choices.items() if len(sizes) > FEW]
    count = max(map(len, choices.values()), default=1) if len(searched) < 2 else TRIALS * min(len(searched), 6)
    trials, generator = np.tile(given, (count, 1)), np.random.default_rng(seed)
    for k, sizes in choices.items():
        trials[:, k] = np.resize(sizes, count) if k in searched or not searched else sizes[0]
        if len(searched) > 1:
            generator.shuffle(trials[1:, k])
    return list(trials)


def _candidates(series: Series, term: Term, name: str, volatility: float, shaping: bool) -> Floats:
    """By the way the parameter meets a state: added to it, as its factor or divisor, or as its power."""
    own = parameter(name)
    for node in walk([term.formula]) if shaping else ():
        if own not in node.operands:
            continue
        other = node.operands[node.operands[0] is own and len(node.operands) > 1]
        if node.operation == "power" and node.operands[1] is own:
            return np.array([1, 0.25, 0.5, 0.75, 1.5, 2, 3, 4, -0.5, -1, -2])
        inner = any(node in walk(user.operands) for user in walk([term.formula]) if _is_function(user))
        if other.states and inner:
            seen = series.sample[min(other.states)]
            if node.operation in ("add", "subtract"):
                return np.asarray(np.quantile(seen, [0.5, *np.linspace(0.05, 0.95, 10)]) * (-1) ** (node.operation == "add"))
            widths = seen.std() * 2.0 ** np.append(0, np.arange(-5, 3, 0.2))
            return widths if node.operation == "divide" else np.append(1 / widths, -1 / widths[::5])
    spread, mean = series.spread[term.row], series.sample[term.row].mean()
    size = np.abs(series.sample[term.row]).mean()
    if term.part == "variance" and not shaping:
        return np.array([volatility, volatility / size, 1.0, -1.0])
    if not shaping:
        return np.array([mean, spread, 1.0, (volatility / spread) ** 2])
    if term.part == "variance" and any(own in n.operands and n.operation == "gate" for n in walk([term.formula])):
        return np.array([volatility * (1 + 0.1 * sorted(term.formula.parameters).index(name))])
    return np.append(np.outer([volatility, 1, spread, 1 / spread], [1, 0.5, 2, -1]), [mean, volatility / size, size])


def _is_function(node: Expression) -> bool:
    """Anything that a parameter cannot be factored out of."""
    return bool(node.operands) and node.operation not in ("add", "subtract", "multiply", "negate", "gate", "divide", "power")
