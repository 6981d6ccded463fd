"""Python's arrays, lists and frames as a table. Arrays given for `time`, `track` or `noise` become its last columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from coarsefit.core.arrays import Integers
from coarsefit.core.refusal import Refusal
from coarsefit.data.column_names import BOOKKEEPING, CONVENTIONAL
from coarsefit.data.containers import array_of, columns_of, index_of, is_column, is_frame, library_of, zone_of
from coarsefit.data.fields import ColumnName, Range
from coarsefit.data.lookup import ask_for, column_if_any, find_column, find_columns
from coarsefit.data.preparation.ages import age_columns
from coarsefit.data.readers.arrays import cells_of, matrix_columns
from coarsefit.data.readers.track_lists import by_sample, other_length, split_tracks, unlike_tracks
from coarsefit.data.readers.xarray import xarray_columns
from coarsefit.data.series import MAX_STATES, state_symbols
from coarsefit.data.table import IN_MEMORY, Column, Table, index_column
from coarsefit.data.times.months import month_columns

_HORIZONTAL = ("x", "y", "longitude", "latitude")

Arguments = Mapping[str, Any]


def read_object(data: Any, given: Arguments) -> tuple[Table, dict[str, Any]]:
    """The table, and the fields to read it by: those given, with each array or label as a column of the table."""
    if library_of(data) == "xarray" and all(str(name).startswith("dim_") for name in data.dims) and not is_frame(data):
        data = data.values  # with no names it is a plain array
    table, lengths = _own_table(data, given)
    columns, chosen = list(table.columns), {}
    for field in ("state", "time", "track", "noise"):
        argument = given[field]
        if argument is None or (isinstance(argument, str) and argument in ("none", "auto")):
            continue
        is_labels = field == "track" and (lengths is not None or given["layout"] == "columns") and is_column(argument)
        if field == "noise" and not _differs_by_sample(argument):
            continue
        if field == "state" or (_names_columns(argument, len(table.columns)) and not is_labels):
            chosen[field] = _find(table, argument, field)
        elif not (is_labels and lengths is None):
            added = _added_columns(data, given, field, lengths, table.height)
            chosen[field] = [replace(each, number=k, array=field) for k, each in enumerate(added, len(columns) + 1)]
            columns += chosen[field]
    if len(chosen.get("time", ())) > 1:
        raise Refusal("bad_shape", "`time` is several columns.", "Give one time for each row.", "time")
    wanted = _input_labels(given["inputs"])
    for name, values in wanted.items() if isinstance(wanted, dict) else ():
        if is_column(values):
            added = _added_columns(data, {**given, "inputs": values}, "inputs", lengths, table.height)
            if len(added) > 1:
                raise Refusal("bad_shape", f"The input {name!r} is several columns.", "Name each.", "inputs")
            columns.append(Column(name, added[0].cells, len(columns) + 1))
            wanted[name] = name
    labels = wanted.values() if isinstance(wanted, dict) else wanted
    inputs = [column for label in labels if (column := column_if_any(table, label, "inputs"))]
    ages = given["age_models"]
    if getattr(ages, "ndim", 0) == 2 or is_frame(ages):
        added = _added_columns(data, given, "age_models", lengths, table.height)
        chosen["age_models"] = [Column(f"age model {k}", c.cells, len(columns) + k) for k, c in enumerate(added, 1)]
        columns += chosen["age_models"]
    elif ages is not None:
        chosen["age_models"] = age_columns(table, ages) if isinstance(ages, str) else _find(table, ages, "age_models")
    if "state" not in chosen and (states := _states(data, table, chosen | {"inputs": inputs}, given)):
        chosen["state"] = states

    fields = {field: [column.number for column in found] for field, found in chosen.items() if field != "noise"}
    read: dict[str, Any] = {**given, **fields, "inputs": wanted or None, "ties": given["ties"] or "refuse"}
    if "time" in chosen:
        read["time"] = fields["time"][0]
    if "noise" in chosen:
        read["noise"] = "noise" if chosen["noise"][0].array == "noise" else given["noise"]
    if lengths is not None:
        numbers = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        columns.append(Column("", pl.Series(numbers), len(columns) + 1, array="track", declared_role="index"))
        read |= {"layout": "long", "track": [*fields.get("track", ()), len(columns)]}
    elif given["layout"] == "columns" and is_column(given["track"]):
        tracks = chosen.get("state", [])
        for column, label in zip(tracks, by_sample(given["track"], np.ones(len(tracks), int), "track"), strict=True):
            columns[column.number - 1] = replace(column, header=str(label))
        read["track"] = None
    return replace(table, columns=tuple(columns)), read


def table_of_forcing(data: Any, time: ColumnName | None) -> Table:
    return _own_table(data, {"layout": "long", "time": time, "state": None})[0]


def _input_labels(inputs: Any) -> Any:
    """A list or a dict of labels as text, so that none is taken for a position. Arrays in a dict stay."""
    if isinstance(inputs, Mapping):
        return {str(name): each if is_column(each) else str(each) for name, each in inputs.items()}
    labels = [] if inputs is None else list(inputs) if is_column(inputs) else [inputs]
    if not all(isinstance(label, str | int) for label in labels):
        remedy = 'Give labels of columns, or arrays by name, as in {"u": values}.'
        raise Refusal("invalid_field", "`inputs` has values with no name.", remedy, "inputs")
    return [str(label) for label in labels]


def _own_table(data: Any, given: Arguments) -> tuple[Table, Integers | None]:
    """With the tracks' lengths, if they come apart."""
    parts, lengths = split_tracks(data, given["layout"], given["time"])
    by_part = [_columns(part) for part in parts]
    if lengths is not None and not len(lengths):
        lengths = np.array([len(columns[0].cells) if columns else 0 for columns in by_part], np.int64)
    if len(by_part) > 1 and len({tuple(column.header for column in columns) for columns in by_part}) > 1:
        by_part = _shared_columns(by_part, is_frame(parts[0]), given["state"] is not None)
    columns = _end_to_end(by_part, "data")
    if not columns or not len(columns[0].cells):
        raise Refusal("too_few_points", "The values are empty.", "Give a longer record.", "data")
    if given["layout"] == "rows" and lengths is None:
        block = [column.cells.to_numpy() for column in columns if column.role not in BOOKKEEPING]
        return _own_table(np.array(block).T, given)

    indexes = [index_of(part) for part in parts]
    is_asked = isinstance(given["time"], str) and given["time"] == "index"
    if (is_asked or not all(map(_only_counts_rows, indexes))) and not is_column(given["time"]):
        columns += _end_to_end([_levels(index) for index in indexes], "time")
    if not any(column.header for column in columns if not column.in_index):
        symbols = state_symbols(sum(not column.in_index for column in columns))
        columns[: len(symbols)] = [replace(each, array=name) for each, name in zip(columns, symbols, strict=False)]
    return Table.of(columns, IN_MEMORY), lengths


def _columns(data: Any, field: str = "data") -> list[Column]:
    if library_of(data) == "xarray" and field == "data":
        return xarray_columns(data)
    name = getattr(data, "name", None)
    columns = []
    for header, values in columns_of(data) if is_frame(data) else [(name if isinstance(name, str) else "", data)]:
        if isinstance(values, pl.Series) and not values.dtype.is_nested() and values.dtype != pl.Object:
            is_coded = values.dtype in (pl.Categorical, pl.Enum, pl.Binary)
            columns.append(Column(header, values.cast(pl.String, strict=False) if is_coded else values))
            continue
        if isinstance(data, dict):
            _check_aligned(index_of(next(iter(data.values()))), index_of(values), field)
        array = array_of(values, field)
        if array.ndim > 2:
            subject = "The values have" if field == "data" else f"`{field}` has"
            raise Refusal("bad_shape", f"{subject} {array.ndim} dimensions.", "Give samples by states.", field)
        found = matrix_columns(header, array.astype(object) if array.dtype.kind in "cV" else array)
        columns += [replace(each, zone=zone) for each in found] if (zone := zone_of(values)) else found
    return columns


def _only_counts_rows(index: Any) -> bool:
    return index is None or (type(index).__name__ == "RangeIndex" and index.name is None)


def _levels(index: Any) -> list[Column]:
    levels = [] if index is None else [index.get_level_values(level) for level in range(index.nlevels)]
    return [replace(index_column(each.name, cells_of(array_of(each))), zone=zone_of(each)) for each in levels]


def _shared_columns(parts: list[list[Column]], are_frames: bool, has_state: bool) -> list[list[Column]]:
    """Series that differ in name lose it. Frames keep the columns that all of them have."""
    if not are_frames:
        return [[replace(columns[0], header=""), *columns[1:]] for columns in parts]
    if not has_state:
        raise Refusal("ragged_columns", "The tracks have different columns.", "Name the same in `state`.", "state")
    named = [{column.header: column for column in columns} for columns in parts]
    shared = [header for header in named[0] if all(header in each for each in named)]
    return [[each[header] for header in shared] for each in named]


def _end_to_end(parts: list[list[Column]], field: str) -> list[Column]:
    if len(parts) == 1:
        return parts[0]
    if len(set(map(len, parts))) > 1:
        raise unlike_tracks(field)
    columns = []
    for same in zip(*parts, strict=True):
        pieces = [column.cells for column in same if len(column.cells)] or [same[0].cells]
        if len({piece.dtype for piece in pieces}) > 1:
            pieces = [cells_of(by_sample(pieces, np.array(list(map(len, pieces))), "time"))]
        columns.append(replace(same[0], cells=pl.concat(pieces)))
    return columns


def _differs_by_sample(noise: Any) -> bool:
    """Whether it gives or names each sample's deviation, rather than one for each state."""
    if not is_column(noise):
        return isinstance(noise, str)
    return len(noise) > MAX_STATES or any(is_column(each) or isinstance(each, str) for each in noise)


def _names_columns(argument: Any, width: int) -> bool:
    """Whether it is a name or a few names, rather than a column of data."""
    if isinstance(argument, list | tuple) and 0 < len(argument) <= width:
        return all(isinstance(each, str) for each in argument)
    return isinstance(argument, str | int)


def _find(table: Table, wanted: Any, field: str) -> list[Column]:
    """A number is a column's label, and never its position."""
    keys = list(wanted) if is_column(wanted) else [wanted]
    headers = {column.header for column in table.columns}
    if not all(isinstance(key, str) or str(key) in headers for key in keys):
        raise ask_for(field, "unknown_column", f"`{field}` names no column.", table.columns)
    return find_columns(table, [str(key) for key in keys], field)


def _added_columns(data: Any, given: Arguments, field: str, lengths: Integers | None, height: int) -> list[Column]:
    argument = given[field]
    if lengths is None:
        columns = _columns(argument, field) if is_column(argument) else []
    else:
        name = getattr(argument[0] if isinstance(argument, list) and argument else argument, "name", None)
        is_turned = given["layout"] == "columns" and field == "noise" and getattr(argument, "ndim", 1) == 2
        rows = by_sample(argument.T if is_turned else argument, lengths, field)
        columns = matrix_columns(name if isinstance(name, str) else "", rows)
    if not columns or any(len(column.cells) != height for column in columns):
        raise other_length(field)
    _check_aligned(
        index_of(next(iter(data.values()), None) if isinstance(data, dict) else data), index_of(argument), field
    )
    return columns


def _check_aligned(ours: Any, theirs: Any, field: str) -> None:
    """Rows are paired by position, where pandas would pair them by label."""
    if ours is None or theirs is None or ours.equals(theirs):
        return
    if ours.isin(theirs).all() and theirs.isin(ours).all():
        remedy = "Put them in one order, or give plain arrays to pair them by position."
        raise Refusal("misaligned", f"`{field}` has the index of the values, in another order.", remedy, field)


def _states(data: Any, table: Table, chosen: Mapping[str, Sequence[Column]], given: Arguments) -> list[Column]:
    """Every column that is left. A table with more than states in it gives none, and is read as a file is."""
    own = [column for column in table.columns if not column.in_index]
    first = data[0] if isinstance(data, list | tuple) else data
    if library_of(first) == "xarray":  # a Dataset is read as its NetCDF file would be
        return (
            []
            if is_frame(first)
            else [each for each in own if each.header not in first.coords and each.role != "track"]
        )
    if not is_frame(first):
        return own
    if given["layout"] == "long" and month_columns(table):
        return []
    taken = {column for columns in chosen.values() for column in columns}
    filters = {find_column(table, name, "keep"): wanted for name, wanted in given["keep"].items()}
    # A range on a horizontal coordinate is a region, and the coordinate is still a state.
    taken |= {c for c, wanted in filters.items() if not (c.role in _HORIZONTAL and isinstance(wanted, Mapping | Range))}
    left = [column for column in own if column not in taken and column.kind not in ("date", "clock")]
    left = [column for column in left if column.role not in BOOKKEEPING or column.header == "T"]  # a temperature
    roles = {column.role for column in left}
    is_mixed = len(left) < len(own) and len({role in CONVENTIONAL for role in roles}) > 1 and given["layout"] == "long"
    if is_mixed or not all(column.is_numeric for column in left):
        return []
    return sorted(left, key=lambda column: column.role or "") if roles <= {"x", "y", "z"} else left
