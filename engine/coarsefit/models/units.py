"""The parameters' units, by dimensional analysis of the formulas."""

import re
from fractions import Fraction

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.data.forcing import TIME
from coarsefit.data.series import Series
from coarsefit.formulas.expression import Expression, walk
from coarsefit.models.model import Model

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def parameter_units(series: Series, model: Model) -> list[str | None]:
    """None where the formulas leave a unit open, or where they assume that the data has no units."""
    inputs = [series.inputs.get(name) for name in model.covariates]
    if not (series.time_unit or any(series.units) or any(each and each.unit for each in inputs)):
        return [None] * len(model.parameters)
    time = series.time_unit or "[time]"
    names = [unit or f"[{name}]" for unit, name in zip(series.units, series.names, strict=True)]
    names += [*(each.unit or f"[{each.column}]" if each else time for each in inputs), time]
    # A logarithm is a pure number.
    logarithms = [name for name, unit in zip(names, series.units, strict=False) if series.logarithmic and not unit]
    distinct = [name for name in dict.fromkeys(names) if name not in logarithms]
    unknown, known = unit_conditions(model)
    known = known @ np.array([[name == other for other in distinct] for name in names], np.float64)
    inverse = np.linalg.pinv(unknown, rcond=1e-9)
    # An input of no stated unit has that which the formulas need, as when it is subtracted from a state.
    for k in (distinct.index(f"[{each.column}]") for each in inputs if each and not each.unit):
        conflicts = known - unknown @ inverse @ known
        if (size := conflicts[:, k] @ conflicts[:, k]) > 1e-9:
            known = known - np.outer(known[:, k], conflicts[:, k] @ conflicts / size)
    powers = -inverse @ known
    broken = np.abs(unknown @ powers + known).max(axis=1) > 1e-6
    is_spoilt = unknown[broken].any(axis=0) | (np.abs(inverse[:, broken]) > 1e-9).any(axis=1)
    settled = np.isclose(np.diag(inverse @ unknown), 1) & ~is_spoilt
    return [_spell(distinct, powers[k]) if settled[k] else None for k in range(len(model.parameters))]


def unit_conditions(model: Model) -> tuple[Floats, Floats]:
    """Rows of powers whose product must have no unit: of (parameters, states, exponentials), and of what is known."""
    count, columns, nodes = len(model.parameters), len(model.observed), walk(model.formulas)
    exponentials = model.exponentials
    unknowns = count + model.states + len(exponentials)
    unit = np.eye(unknowns + columns + len(model.covariates) + 1)
    variables = [
        unit[unknowns + model.sources.index(k) if k in model.sources else count + k] for k in range(model.states)
    ]
    variables += [unit[-1 if name == TIME else unknowns + columns + k] for k, name in enumerate(model.covariates)]
    rows, beside_numbers = [0 * unit[0]], list[Floats]()
    # None is a bare number, which takes the unit of whatever it is added to, or a unit that cannot be told.
    found: dict[Expression, Floats | None] = {}

    def same(a: Floats | None, b: Floats | None) -> Floats | None:
        if a is not None and b is not None:
            rows.append(a - b)
        return b if a is None else a

    def product(node: Expression, sign: int) -> Floats | None:
        a, b = (0 * unit[0] if not (o.variables or o.parameters) else found[o] for o in node.operands)
        return None if a is None or b is None else a + sign * b

    for node in nodes:
        a, b = (found[node.operands[0]], found[node.operands[-1]]) if node.operands else (None, None)
        if not (node.variables or node.parameters):
            found[node] = None
        elif not node.operands:
            found[node] = unit[model.parameters.index(node.name)] if node.name else variables[int(node.value)]
        elif node.operation in ("add", "subtract", "min", "max", "negate", "abs"):
            found[node] = same(a, b)
            if (own := found[node]) is not None and any(o.is_constant and o.value for o in node.operands):
                beside_numbers.append(own)
        elif node.operation in ("multiply", "gate", "divide"):
            found[node] = product(node, -1 if node.operation == "divide" else 1)
        elif node.operation in ("power", "sqrt"):
            exponent = node.operands[-1]
            fixed = 0.5 if node.operation == "sqrt" else exponent.value if exponent.is_constant else None
            found[node] = None if a is None or fixed is None else a * fixed
            base = node.operands[0]
            if fixed is None and base.parameters and base.operation in ("multiply", "divide"):  # as in (x/K)^n
                found[node] = same(0 * unit[0], a)
        else:
            found[node] = unit[count + model.states + exponentials.index(node)] if node in exponentials else 0 * unit[0]
            if node.operation != "step" and (node.parameters or node in exponentials):
                same(a, 0 * unit[0])
    for term in model.terms:
        rate = variables[term.row] - unit[-1]
        same(found[term.formula], rate + variables[term.column] if term.part == "variance" else rate)
    for column, formula in enumerate(model.observed):
        same(found[formula], unit[unknowns + column])
    for jumps in model.jumps:
        for formula, wanted in zip(jumps[1:], (-unit[-1], *[variables[jumps.state]] * 2), strict=True):
            same(found[formula], wanted)
    # Where nothing else settles its unit, what is added to a bare number has none, as in 1 - x/K.
    for row in beside_numbers:
        unknown = np.array([*rows, row])[:, :unknowns]
        if row[:unknowns].any() and np.linalg.matrix_rank(unknown) > np.linalg.matrix_rank(unknown[:-1]):
            rows.append(row)
    conditions = np.array(rows)
    return conditions[:, :unknowns], conditions[:, unknowns:]


def _spell(names: list[str], powers: Floats) -> str | None:
    above, below = list[str](), list[str]()
    for name, number in zip(names, powers, strict=True):
        power = Fraction(abs(number)).limit_denominator(100)
        whole = name if re.fullmatch(r"[^\s/·*^\d²³⁻-]+|\[.*\]", name) else f"({name})"
        if power == Fraction(1, 2):
            text = f"√{whole}"
        elif power.denominator == 1:
            text = whole + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        else:
            text = f"{whole}^({power})"
        if power:
            (above if number > 0 else below).append(text)
    divisor = "" if not below else f"/{below[0]}" if len(below) == 1 else f"/({'·'.join(below)})"
    return ("·".join(above) or "1") + divisor if above or below else None
