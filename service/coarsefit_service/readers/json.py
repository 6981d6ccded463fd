"""JSON and JSON Lines, uploaded or in a request's `data`."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import polars as pl
from coarsefit.refusal import Refusal
from pydantic_core import from_json

from coarsefit_service import limits
from coarsefit_service.readers.table import Column, Table, listed, no_table

# A text table may start with a bracket too, as in "[Ca2+],age".
LOOKS_LIKE_JSON = re.compile(
    r'\s*(?:(?://|```).*\s*)*(?:\{\s*["}\']|\[\s*(?:[\[\]{"]|(?:[-\d.eE+]+|null|NaN)\s*[,\]]))'
)


def read_json(text: str, by_rows: bool) -> Table:
    limits.check_size(len(text), limits.JSON_BYTES, "The JSON")
    try:
        document = from_json(text)
    except ValueError as error:
        if not str(error).startswith("trailing characters"):
            raise _invalid(f"The JSON does not parse: {error}.") from error
        document = [_record(line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return table_from_json(document, by_rows)


def table_from_json(document: Any, by_rows: bool) -> Table:
    return Table.of(_columns(document, by_rows), "json")


def _record(line: str, number: int) -> Any:
    try:
        return from_json(line)
    except ValueError as error:
        raise _invalid(f"Line {number} of the JSON Lines does not parse.") from error


def _invalid(cause: str) -> Refusal:
    return Refusal("invalid_json", cause, "Send standard JSON, with no comments or trailing commas.")


def _columns(document: Any, by_rows: bool) -> list[Column]:
    if isinstance(document, dict):
        return _object_columns(document, by_rows)
    if not isinstance(document, list) or not document:
        raise no_table()
    if not isinstance(document[0], dict | list):
        return [_column("", document)]
    for number, row in enumerate(document, 1):
        if type(row) is not type(document[0]):
            raise _ragged(f"Row {number} is not of the same form as the first.")
    if isinstance(document[0], dict):
        records = document if not any(isinstance(cell, dict) for cell in document[0].values()) else map(_flat, document)
        return _record_columns(list(records))
    if by_rows:
        limits.check_cells(len(document) * max(map(len, document)))
        document = list(zip_longest(*document))
    for number, row in enumerate(document, 1):
        if len(row) != len(document[0]):
            raise _ragged(f"Row {number} has {len(row)} values, but the first has {len(document[0])}.")
    limits.check_columns(len(document[0]) if document else 0)
    columns = [list(values) for values in zip(*document, strict=True)]
    if len(document) > 1 and all(isinstance(name, str) and re.match(r"[^\W\d]", name) for name in document[0]):
        return [_column(values[0], values[1:]) for values in columns]
    return [_column("", values) for values in columns]


def _object_columns(document: dict[str, Any], by_rows: bool) -> list[Column]:
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    objects = {key: value for key, value in document.items() if isinstance(value, dict) and value}
    tables = [key for key, value in lists.items() if isinstance(value[0], dict | list)]
    if len(tables) > 1:
        raise Refusal("several_tables", f"The JSON holds several tables: {listed(tables)}.", "Send one of them.")
    if tables:
        return _named(_columns(lists.pop(tables[0]), by_rows), lists)
    if lists and (not objects or max(map(len, lists.values())) > 1):
        return [_column(name, values) for name, values in lists.items()]
    nested = [value for value in objects.values() if any(isinstance(item, list | dict) for item in value.values())]
    if nested:
        return _object_columns(max(nested, key=lambda value: len(str(value))), by_rows)
    # pandas writes each column as an object from the row's label to its value.
    labels = list(dict.fromkeys(label for cells in objects.values() for label in cells))
    limits.check_cells(len(labels) * len(objects))
    columns = [_column(name, [cells.get(label) for label in labels]) for name, cells in objects.items()]
    return [*columns, _column("index", labels)] if columns else []


def _named(columns: list[Column], lists: dict[str, list[Any]]) -> list[Column]:
    """Names and units that stand beside a matrix, as pandas and ERDDAP write them, and columns beside it."""
    if not columns:
        return columns
    names = lists.pop("columns", None) or lists.pop("columnNames", [])
    units = lists.pop("columnUnits", [None] * len(names))
    if len(names) == len(units) == len(columns):
        columns = [
            replace(column, header=str(name), declared_unit=str(unit) if unit else None)
            for column, name, unit in zip(columns, names, units, strict=True)
        ]
    return columns + [_column(name, values) for name, values in lists.items() if len(values) == len(columns[0].cells)]


def _record_columns(records: list[dict[str, Any]]) -> list[Column]:
    names = list(dict.fromkeys(name for record in records for name in record))
    limits.check_cells(len(names) * len(records))
    return [_column(name, [record.get(name) for record in records]) for name in names]


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def _column(name: str, values: list[Any]) -> Column:
    types = set(map(type, values)) - {type(None)}
    if types == {int}:
        cells = pl.Series(values, dtype=pl.Int64, strict=False)
        if cells.null_count() == values.count(None):
            return Column(name, cells)
    elif types <= {int, float}:
        return Column(name, pl.Series(values, dtype=pl.Float64, strict=False))
    return Column(name, pl.Series([None if value is None else str(value) for value in values], dtype=pl.String))


def _ragged(cause: str) -> Refusal:
    remedy = "Give every row the same length, or set `layout` to `rows` if each row is a track."
    return Refusal("ragged_rows", cause, remedy, "layout")
