"""A cache line of numbers that kernels compute with at once, for rows too short for the compiler to vectorise.

A vector takes + - * / with another or with a number. The last axis of its arrays must be whole lines: see `padded`.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types

from coarsefit.core.kernels import FASTMATH, LINE, inner

_numba: Any = extending
_tools: Any = cgutils
_intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic
_NUMBERS = ir.VectorType(ir.DoubleType(), LINE)
_INSTRUCTIONS = {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub, operator.isub),
    "fmul": (operator.mul, operator.imul),
    "fdiv": (operator.truediv, operator.itruediv),
}


class _VectorType(types.Type):
    """As numba sees it."""


_VECTOR = _VectorType("Vector")
_numba.register_model(_VectorType)(lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _NUMBERS))


def padded(count: int) -> int:
    return -(-count // LINE) * LINE


@_intrinsic
def take(_typing: Any, array: Any, index: Any) -> Any:
    """`take(array, (i, c))` is array[i, c : c + LINE]."""
    return _VECTOR(array, index), lambda *call: call[1].load(_address(*call), align=8)


@_intrinsic
def put(_typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """`put(array, (i, c), vector)` sets array[i, c : c + LINE]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=8)

    return types.void(array, index, vector), emit


@_intrinsic
def zeros(_typing: Any) -> Any:
    return _VECTOR(), lambda *_: _NUMBERS([0.0] * LINE)


@_intrinsic
def root(_typing: Any, vector: Any) -> Any:
    return _VECTOR(vector), lambda _context, builder, _signature, values: _call(builder, "sqrt", values)


@_intrinsic
def at_least(_typing: Any, vector: Any, floor: Any) -> Any:
    """`at_least(vector, number)` is the larger of the two in each lane, and the number in place of NaN."""
    return _VECTOR(vector, types.float64), lambda _context, builder, _signature, values: _call(
        builder, "maxnum", values
    )


@inner
def exponential(x: Any) -> Any:
    """Of a vector or a number, to nine digits within ±16 and roughly above. Unlike the library's, it is vectorised."""
    small = x * (1 / 256)
    power = 1 / 24 + small * (1 / 120 + small * (1 / 720))
    power = 1.0 + small * (1.0 + small * (1 / 2 + small * (1 / 6 + small * power)))
    for _ in range(8):
        power *= power
    return power


def _call(builder: Any, name: str, values: Any) -> Any:
    kind = ir.FunctionType(_NUMBERS, [_NUMBERS] * len(values))
    function = _tools.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LINE}f64")
    return builder.call(function, [_spread(builder, each) for each in values])


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    array, index = context.make_array(kind)(context, builder, values[0]), _tools.unpack_tuple(builder, values[1])
    return builder.bitcast(_tools.get_item_pointer(context, builder, kind, array, index), _NUMBERS.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _NUMBERS:
        return value
    first = builder.insert_element(_NUMBERS(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LINE)([0] * LINE))


def _define(symbol: Any, instruction: str) -> None:
    pairs = [(_VECTOR, _VECTOR), (_VECTOR, types.float64), (types.float64, _VECTOR)]

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*(_spread(builder, each) for each in values), flags=sorted(FASTMATH))

    _numba.type_callable(symbol)(lambda _: lambda left, right: _VECTOR if (left, right) in pairs else None)
    for pair in pairs:
        _numba.lower_builtin(symbol, *pair)(emit)


for _instruction, _symbols in _INSTRUCTIONS.items():
    for _symbol in _symbols:
        _define(_symbol, _instruction)
