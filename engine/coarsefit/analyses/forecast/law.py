"""A fitted model as a forecast needs it: the equation, how well it is known, and the noise."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.formulas.expression import Expression, apply, constant, covariate, parameter, rewrite, state
from coarsefit.models.evaluation import model_of
from coarsefit.models.fitted import FittedModel
from coarsefit.models.fitted_parts import FittedNoise
from coarsefit.models.model import Model, Term
from coarsefit.models.noise import NOISE_REACH
from coarsefit.simulation.levels import damaged_model

FURTHEST = 10  # times the fitted range, that a later record may lie beyond it
AGREEMENT = 1e-6  # of a formula's size, between the equation and its parameters' values


@dataclass(frozen=True)
class Law:
    model: Model
    theta: Floats
    covariance: Floats
    noise: FittedNoise
    ranges: Floats | None  # (2, states): where the fitted record went

    @staticmethod
    def of(fitted: FittedModel) -> "Law":
        """An equation that has been edited, or that comes without its uncertainty, is taken as exact."""
        model = model_of(fitted)
        columns = len(model.observed)
        if model.parameters:
            raise damaged_model(f"The fitted model has no value for {model.parameters[0][:40]}.")
        noise, given = fitted.noise or FittedNoise(sd=[0.0] * columns), fitted.uncertainty
        ranges = None if fitted.ranges is None else np.array(fitted.ranges).reshape(-1, 2).T
        if {len(noise.sd), len(noise.dependence or noise.sd), len(fitted.parts or noise.sd)} != {columns} or (
            ranges is not None and ranges.shape[1] != model.states
        ):
            raise damaged_model("The fitted model's `noise`, `parts` or `ranges` do not match its columns and states.")
        if given is not None:
            named, size = model_of(fitted, given.formulas), len(given.values)
            if set(named.parameters) != set(given.values) or [*map(len, given.covariance)] != [size] * size:
                raise damaged_model("The fitted model's `uncertainty` does not match its parameters.")
            order = [list(given.values).index(name) for name in named.parameters]
            theta = np.array([given.values[name] for name in named.parameters])
            if _agree(model, named, theta, ranges):
                covariance = np.reshape(given.covariance, (size, size))[np.ix_(order, order)]
                return Law(_kept_positive(named, theta, ranges), theta, covariance, noise, ranges)
        return Law(model, np.empty(0), np.empty((0, 0)), noise, ranges)

    def noise_variances(self, values: Floats) -> Floats:
        """Of samples that have these (..., columns) values."""
        variances = np.broadcast_to(np.square(self.noise.sd), values.shape)
        if self.noise.dependence is None:
            return variances
        centre, spread, ratio = np.array([(each.centre, each.spread, each.ratio) for each in self.noise.dependence]).T
        return np.asarray(variances * ratio ** (2 * np.clip((values - centre) / spread, -NOISE_REACH, NOISE_REACH)))

    def fading(self, horizons: Floats) -> Floats:
        """The share of the last sample's noise that is left."""
        return np.exp(-horizons / self.noise.memory) if self.noise.memory else np.zeros(len(horizons))

    @cached_property
    def agitated(self) -> Model:
        """The model, with one more parameter that is a factor on all of g."""
        model, factor = self.model, parameter("~agitation")
        terms = tuple(t if t.part == "drift" else replace(t, formula=t.formula * factor) for t in model.terms)
        lower, upper = np.append(model.lower, 0), np.append(model.upper, np.inf)
        return replace(model, terms=terms, parameters=(*model.parameters, factor.name), lower=lower, upper=upper)

    @cached_property
    def filtered(self) -> Model:
        """The model, with noise that has a memory as one more state for each column."""
        model, memory, added = self.model, self.noise.memory, len(self.noise.sd)
        if not memory:
            return model

        def shifted(node: Expression) -> Expression:
            return covariate(int(node.value) + added) if node.operation == "covariate" else node

        model, d = model.rewritten(shifted), model.states
        names = {d + k: f"noise {k}" for k in range(added)}
        drifts = [Term("drift", k, k, name, state(k) * (-1 / memory)) for k, name in names.items()]
        variances = [
            Term("variance", k, k, name, constant(2 * self.noise.sd[k - d] ** 2 / memory)) for k, name in names.items()
        ]
        return replace(
            model,
            symbols=(*model.symbols, *names.values()),
            terms=(*model.terms[:d], *drifts, *model.terms[d : 2 * d], *variances, *model.terms[2 * d :]),
            observed=tuple(formula + state(d + k) for k, formula in enumerate(model.observed)),
        )


def _kept_positive(model: Model, theta: Floats, ranges: Floats | None) -> Model:
    """A fitted sum is positive where the record went, and may not be beyond. There it keeps its value at the edge."""
    if ranges is None or model.states > 1 or model.covariates or len(model.owned[1]) < 2:
        return model
    low, high = ranges[:, 0]
    beyond = np.linspace(low - FURTHEST * (high - low), high + FURTHEST * (high - low), 512)
    if not (model.values(beyond[None], theta)[1] < 0).any():
        return model
    (drift, variance), inside = model.terms, apply("min", apply("max", state(0), constant(low)), constant(high))
    edge = rewrite(variance.formula, lambda node: inside if node is state(0) else node)
    return replace(model, terms=(drift, replace(variance, formula=apply("max", variance.formula, edge))))


def _agree(numeric: Model, named: Model, theta: Floats, ranges: Floats | None) -> bool:
    if (numeric.symbols, len(numeric.formulas)) != (named.symbols, len(named.formulas)):
        return False
    if not set(numeric.covariates) <= set(named.covariates):
        return False
    points = np.random.default_rng(0).random((named.states + len(named.covariates), 32))
    if ranges is not None:
        points[: named.states] = (ranges[0] + points[: named.states].T * (ranges[1] - ranges[0])).T
    rows = [*range(named.states), *(named.states + named.covariates.index(name) for name in numeric.covariates)]
    stated = np.nan_to_num(numeric.program(numeric.formulas)(points[rows], np.empty(0)))
    implied = np.nan_to_num(named.program(named.formulas)(points, theta))
    return bool((np.abs(stated - implied).max(axis=1) <= AGREEMENT * np.abs(stated).max(axis=1)).all())
