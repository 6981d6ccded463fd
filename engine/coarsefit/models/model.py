"""A state-space model: dX = f dt + sqrt(g) dW, seen as h(X), with f, g and h as expression trees."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np

from coarsefit.core.arrays import Floats, or_zero
from coarsefit.formulas.compiler import Program, assemble
from coarsefit.formulas.expression import (
    ONE,
    ZERO,
    Expression,
    apply,
    constant,
    covariate,
    derivative,
    parameter,
    rewrite,
    state,
    total,
    walk,
)

Part = Literal["drift", "variance"]


@dataclass(frozen=True)
class Term:
    """One entry of f, or of the upper triangle of g."""

    part: Part
    row: int
    column: int
    key: str  # "x", or "x,y" for a cross term
    formula: Expression

    @property
    def label(self) -> str:
        return f"{self.part} of {self.key}"

    @property
    def is_piecewise(self) -> bool:
        return any(node.operation == "step" and node.variables for node in walk([self.formula]))

    @property
    def is_diagonal_variance(self) -> bool:
        return self.part == "variance" and self.row == self.column


class Jumps(NamedTuple):
    """Of one state."""

    state: int
    rate: Expression
    mean: Expression
    sd: Expression


@dataclass(frozen=True)
class Model:
    symbols: tuple[str, ...]
    terms: tuple[Term, ...]  # each state's drift, each state's variance, then the cross terms
    observed: tuple[Expression, ...]  # h, for each column of the data
    parameters: tuple[str, ...]
    start: Mapping[str, float]
    lower: Floats
    upper: Floats
    covariates: tuple[str, ...] = ()  # time and the inputs that the formulas use
    jumps: tuple[Jumps, ...] = ()
    logged: tuple[int, ...] = ()  # states that stand for the logarithms of those that were written
    written: "Model | None" = None  # before they did

    @staticmethod
    def unbounded(symbols: tuple[str, ...], terms: Sequence[Term]) -> "Model":
        """With every state observed."""
        names, observed = names_in(term.formula for term in terms), tuple(map(state, range(len(symbols))))
        return Model(
            symbols, tuple(terms), observed, names, {}, np.full(len(names), -np.inf), np.full(len(names), np.inf)
        )

    @property
    def states(self) -> int:
        return len(self.symbols)

    @cached_property
    def sources(self) -> list[int]:
        """For each column, the state that it shows directly, or -1."""
        return [int(formula.value) if formula.operation == "state" else -1 for formula in self.observed]

    def column_names(self, names: Sequence[str]) -> list[str]:
        """For keys in the answer: the symbol of the state that a column shows, or else its own name."""
        is_only = [k >= 0 and self.sources.count(k) == 1 for k in self.sources]
        return [self.symbols[k] if only else name for k, only, name in zip(self.sources, is_only, names, strict=True)]

    @cached_property
    def hidden(self) -> list[int]:
        """The states that no column depends on."""
        return [k for k in range(self.states) if not any(k in formula.states for formula in self.observed)]

    @cached_property
    def exponentials(self) -> list[Expression]:
        """Those of states that are not seen directly, and so may be the logarithms of anything."""
        return [node for node in walk(self.formulas) if node.operation == "exp" and node.states - set(self.sources)]

    @cached_property
    def smooth(self) -> list[int]:
        """The states with no noise of their own."""
        return [k for k in range(self.states) if self.variance(k, k) is ZERO]

    @cached_property
    def volatile(self) -> list[int]:
        """The hidden states that set the strength of the noise or the jumps."""
        strengths = [*(term.formula for term in self.terms[self.states :]), *(e for j in self.jumps for e in j[1:])]
        return [k for k in self.hidden if any(k in formula.states for formula in strengths)]

    @cached_property
    def is_observed_diffusion(self) -> bool:
        """The columns are the states, and each has its own noise and no jumps. Moments of increments need that."""
        return self.shows_its_states and not (self.smooth or self.jumps)

    @property
    def shows_its_states(self) -> bool:
        """The columns are the states, in order."""
        return self.sources == list(range(self.states))

    @cached_property
    def held(self) -> frozenset[int]:
        """The states that some drift depends on. Any other wanders for ever."""
        return frozenset[int]().union(*(formula.states for formula in self.drift))

    @property
    def is_plain(self) -> bool:
        """One diffusing state whose equation never changes. Densities and passage times then have formulas."""
        return self.states == 1 and not (self.covariates or self.jumps)

    @cached_property
    def velocities(self) -> dict[int, int]:
        """For each position of a second-order equation, the state that is its velocity."""
        return {
            k: int(self.drift[k].value)
            for k in self.smooth
            if self.drift[k].operation == "state" and self.drift[k].value != k
        }

    @cached_property
    def formulas(self) -> list[Expression]:
        """All of them: the terms, what is observed, and the jumps."""
        return [*(term.formula for term in self.terms), *self.observed, *(each for j in self.jumps for each in j[1:])]

    def rewritten(self, rule: Callable[[Expression], Expression]) -> "Model":
        """With `rule` applied to every node of every formula."""
        return replace(
            self,
            terms=tuple(replace(term, formula=rewrite(term.formula, rule)) for term in self.terms),
            observed=tuple(rewrite(formula, rule) for formula in self.observed),
            jumps=tuple(Jumps(j.state, *(rewrite(each, rule) for each in j[1:])) for j in self.jumps),
        )

    @property
    def drift(self) -> list[Expression]:
        return [term.formula for term in self.terms[: self.states]]

    def variance(self, row: int, column: int) -> Expression:
        pair = {row, column}
        return next((t.formula for t in self.terms[self.states :] if {t.row, t.column} == pair), ZERO)

    @property
    def variance_terms(self) -> range:
        """The indices in `terms` of the diagonal of g."""
        return range(self.states, 2 * self.states)

    @cached_property
    def is_free_diffusion(self) -> bool:
        """Every term is a constant."""
        return not any(term.formula.variables for term in self.terms)

    @cached_property
    def has_constant_variance(self) -> bool:
        return not any(term.formula.variables for term in self.terms[self.states :])

    @cached_property
    def is_linear(self) -> bool:
        """A Gaussian process: f and h are affine in the states, and g is free of them. All may vary with time."""
        fixed = [*self.slopes, *self.jacobian(self.observed), *(term.formula for term in self.terms[self.states :])]
        steps = (node for node in walk(self.formulas) if node.operation == "step")
        return not (self.jumps or any(each.states for each in (*fixed, *steps)))

    @cached_property
    def is_linear_in_parameters(self) -> bool:
        return not any(each.parameters for k in range(len(self.terms)) for each in self.gradient(k))

    @cached_property
    def is_piecewise(self) -> bool:
        return any(term.is_piecewise for term in self.terms)

    @cached_property
    def slopes(self) -> list[Expression]:
        """The Jacobian of the drift, row by row."""
        return self.jacobian(self.drift)

    def jacobian(self, formulas: Iterable[Expression]) -> list[Expression]:
        return [derivative(formula, state(k)) for formula in formulas for k in range(self.states)]

    @cached_property
    def owned(self) -> list[list[int]]:
        """The parameters in each term."""
        return [[k for k, name in enumerate(self.parameters) if name in t.formula.parameters] for t in self.terms]

    def parameters_of(self, part: Part) -> set[str]:
        return {name for term in self.terms if term.part == part for name in term.formula.parameters}

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """Those that are finite, as matrix @ theta >= edges."""
        identity, edges = np.eye(len(self.parameters)), np.append(self.lower, -self.upper)
        return np.vstack([identity, -identity])[np.isfinite(edges)], edges[np.isfinite(edges)]

    def gradient(self, term: int) -> list[Expression]:
        """A term's derivatives by its own parameters: its basis, where it is linear in them."""
        return [derivative(self.terms[term].formula, parameter(self.parameters[k])) for k in self.owned[term]]

    def program(self, formulas: Iterable[Expression]) -> Program:
        return assemble(tuple(formulas), self.states + len(self.covariates), self.parameters)

    def values(self, points: Floats, theta: Floats) -> Floats:
        """Every term at (states and covariates, points)."""
        return self._terms(points, theta)

    @cached_property
    def _terms(self) -> Program:
        return self.program(term.formula for term in self.terms)

    def linearised(self, points: Floats, theta: Floats) -> list[Floats]:
        """For each term, its values in the first row and its gradient in the rows below."""
        rows = self._linearisation(points, theta)
        return [
            rows[first:last] for first, last in pairwise(accumulate((1 + len(own) for own in self.owned), initial=0))
        ]

    @cached_property
    def _linearisation(self) -> Program:
        return self.program(e for k, term in enumerate(self.terms) for e in (term.formula, *self.gradient(k)))

    def variance_matrices(self, values: Floats) -> Floats:
        """(points, states, states) from the result of `values`."""
        matrices = np.zeros((values.shape[1], self.states, self.states))
        for term, row in zip(self.terms[self.states :], values[self.states :], strict=True):
            matrices[:, term.row, term.column] = matrices[:, term.column, term.row] = row
        return matrices

    @cached_property
    def _slopes(self) -> Program:
        return self.program(self.slopes)

    def rates(self, points: Floats, theta: Floats) -> Floats:
        """How fast the drift moves nearby states together or apart, at each point, in no state's units."""
        slopes = or_zero(self._slopes(points, theta))
        slopes = slopes.reshape(self.states, self.states, -1)
        rates: Floats = np.sqrt(np.abs(slopes * slopes.transpose(1, 0, 2)).sum(axis=1).max(axis=0))
        return rates

    def typical_rate(self, points: Floats, theta: Floats) -> float:
        return float(np.sqrt(np.mean(self.rates(points, theta) ** 2)))

    def typical_variances(self, points: Floats, theta: Floats) -> Floats:
        """The mean of each state's g."""
        means: Floats = np.abs(self.values(points, theta)[self.variance_terms]).mean(axis=1)
        return means

    def softened(self, widths: Floats) -> "Model":
        """With each step spread over `widths` of the states and covariates, so that its position has a derivative."""

        def soften(node: Expression) -> Expression:
            if node.operation != "step" or not node.variables:
                return node
            (inside,) = node.operands
            squares = total(
                (derivative(inside, self.variable(k)) * float(widths[k])) ** 2 for k in sorted(node.variables)
            )
            width = apply("sqrt", squares + np.finfo(float).tiny)
            ramp = apply("min", apply("max", inside / (width * 2), -ONE), ONE)
            return ramp * (constant(0.75) - ramp**2 * 0.25) + 0.5

        return self.rewritten(soften) if self.is_piecewise else self

    def variable(self, row: int) -> Expression:
        return state(row) if row < self.states else covariate(row)

    def fitted(self, theta: Floats) -> "Model":
        """With numbers in place of the parameters."""
        numbers = {name: constant(value) for name, value in zip(self.parameters, theta, strict=True)}
        return self.rewritten(lambda node: numbers.get(node.name, node))


def names_in(formulas: Iterable[Expression]) -> tuple[str, ...]:
    """Of their parameters, as they first appear."""
    return tuple(node.name for node in walk(formulas) if node.name)
