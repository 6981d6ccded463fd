"""A MATLAB workspace as a table: the arrays that have one length, or one length for each track."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coarsefit.core.refusal import Refusal
from coarsefit.data import limits
from coarsefit.data.column_names import role_of
from coarsefit.data.readers.arrays import matrix_columns, runs_along_rows, with_tracks
from coarsefit.data.readers.sheets import FEWEST_ROWS, Sheet, find_sheet, sheet_needed
from coarsefit.data.series import MAX_STATES
from coarsefit.data.table import Column, Table, no_table
from coarsefit.data.times.date_numbers import DATENUM_RANGE

Leaf = NDArray[Any] | list[NDArray[Any]]  # an array, or one for each track
_DATENUM = re.compile(r"(?i)(date|d|ser)?_?num|s?dn|m(at)?time")


def table_of_arrays(leaves: dict[str, Leaf], sheet: Sheet, by_rows: bool) -> Table:
    """The leaves are named by their paths, such as `floats.lon`."""
    vectors = {leaf.size for leaf in leaves.values() if isinstance(leaf, np.ndarray) and _is_vector(leaf)}
    leaves = leaves if by_rows else _matrices_as_tracks(leaves)
    parts = {name: _upright(leaf, vectors, by_rows) for name, leaf in leaves.items()}
    parts = {name: each for name, each in parts.items() if each and sum(map(len, each)) > 1}
    if not parts and any(np.ndim(leaf) > 2 for leaf in leaves.values() if not isinstance(leaf, list)):
        remedy = "Save vectors and matrices, or a cell array with a matrix for each track."
        raise Refusal("unsupported_shape", "The arrays have more than two dimensions.", remedy)
    lengths = {name: tuple(map(len, each)) for name, each in parts.items()}
    anchor = _anchor(lengths, sheet)
    counts, home = np.array(lengths[anchor]), anchor.rpartition(".")[0]

    found: dict[str, NDArray[Any]] = {}
    for name, each in parts.items():
        if lengths[name] == lengths[anchor]:
            found[name] = np.concatenate([part for part in each if len(part)])
        elif len(counts) > 1 and lengths[name] == (len(counts),) and name.rpartition(".")[0] == home:
            found[name] = each[0].repeat(counts, axis=0)  # a value for each track
        elif len(counts) > 1 and set(counts) == {*lengths[name]} and len(each) == 1:
            found[name] = np.tile(each[0], (len(counts), 1))  # the times that all tracks share
    limits.check_cells(sum(values.size for values in found.values()))
    short = Counter(map(_last, found))
    columns = [
        _dated(replace(column, aliases=(name,) * (column.array is None)))
        for name, values in found.items()
        for column in matrix_columns(_last(name) if short[_last(name)] == 1 else name, _real(values))
    ]
    if len(counts) > 1:
        labels = {_last(name) for name in found if lengths[name] == (len(counts),)}
        labels = {name for name in labels if role_of(name) in ("track", "id") or name == "name"}
        columns = with_tracks(columns, "track", np.repeat(np.arange(len(counts)), counts), labels)
    elsewhere = {name: sum(each) for name, each in lengths.items() if name not in found}
    return Table.of(columns, "matlab", sheet=None if sheet is None else anchor, elsewhere=elsewhere)


def _anchor(lengths: dict[str, tuple[int, ...]], sheet: Sheet) -> str:
    """An array whose lengths the table has. Those under a tenth of the longest are taken for its notes."""
    if not lengths:
        raise no_table()
    if sheet is not None:
        return find_sheet(list(lengths), sheet)
    firsts = {each: name for name, each in reversed(lengths.items())}
    longest = max(firsts, key=sum)
    rivals = [name for each, name in firsts.items() if sum(each) >= max(sum(longest) / 10, FEWEST_ROWS)]
    rivals = [name for name in rivals if len(longest) == 1 or lengths[name] not in ((len(longest),), longest[:1])]
    if len(rivals) > 1:
        raise sheet_needed("The arrays differ in length. One of them must say which to read.", rivals[::-1])
    return firsts[longest]


def _last(path: str) -> str:
    return path.rpartition(".")[2]


def _is_vector(array: NDArray[Any]) -> bool:
    return array.size == max(array.shape, default=1)


def _upright(leaf: Leaf, vectors: set[int], by_rows: bool) -> list[NDArray[Any]]:
    """A matrix of samples by columns for each track; nothing if they are not all that."""

    def upright(array: NDArray[Any], is_across: bool) -> NDArray[Any]:
        return array.reshape(-1, 1) if _is_vector(array) or not array.size else array.T if is_across else array

    if any(np.ndim(each) != 2 for each in (leaf if isinstance(leaf, list) else [leaf])):
        return []
    if isinstance(leaf, list):
        filled = [each for each in leaf if each.size]
        if all(map(_is_vector, filled)):
            return [upright(each, False) for each in leaf]
        heights, widths = ({each.shape[axis] for each in filled} for axis in (0, 1))
        is_across = len(heights) == 1 and (len(widths) > 1 or min(heights) <= MAX_STATES < min(widths))
        return [each.T if is_across else each for each in leaf] if is_across or len(widths) == 1 else []
    height, width = leaf.shape
    fits_across = height not in vectors and (width in vectors or height <= MAX_STATES < width)
    return [upright(leaf, by_rows or fits_across)]


def _matrices_as_tracks(leaves: dict[str, Leaf]) -> dict[str, Leaf]:
    """Matrices `x` and `y`, or `lon` and `lat`, of one shape have a track in each column or in each row."""
    matrices = {n: a for n, a in leaves.items() if isinstance(a, np.ndarray) and a.ndim == 2 and not _is_vector(a)}
    shapes = {role_of(_last(name)): array.shape for name, array in matrices.items()}
    shape = shapes.get("x") or shapes.get("longitude")
    if shape is None or shape not in (shapes.get("y"), shapes.get("latitude")):
        return leaves
    position = next(a for n, a in matrices.items() if role_of(_last(n)) in ("x", "longitude"))
    times = {np.size(a) for n, a in leaves.items() if role_of(_last(n)) == "time" and n not in matrices}
    in_rows = shape[1] in times if len(times & {*shape}) == 1 and shape[0] != shape[1] else runs_along_rows(position)
    return leaves | {
        name: [track[:, None] for track in (array if in_rows else array.T)]
        for name, array in matrices.items()
        if array.shape == shape
    }


def _real(values: NDArray[Any]) -> NDArray[Any]:
    """A complex number is two columns."""
    return np.ascontiguousarray(values).view(values.real.dtype) if values.dtype.kind == "c" else values


def _dated(column: Column) -> Column:
    """A `datenum` outranks `t`, which beside it is a temperature."""
    if not (_DATENUM.fullmatch(column.header) and column.cells.dtype.is_float()):
        return column
    is_dated = column.cells.fill_nan(None).is_between(*DATENUM_RANGE).all()
    return replace(column, declared_role="time") if is_dated else column
