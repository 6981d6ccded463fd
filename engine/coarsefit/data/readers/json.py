"""JSON and JSON Lines, uploaded or in a request's `data`."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

import polars as pl
from pydantic_core import from_json

from coarsefit.core import memory
from coarsefit.core.refusal import Refusal
from coarsefit.data import limits
from coarsefit.data.column_names import role_of, split_unit
from coarsefit.data.readers.json_cells import cells_of_records, cells_of_rows, cells_of_values
from coarsefit.data.readers.long_json import ARRAYS, PIECE_BYTES, Array, LongArray, batches, parse_json
from coarsefit.data.table import Column, Table, listed, no_table

_BATCH_ROWS = 10_000
_PREFACE = r"\A(?:\s*(?://|```)[^\r\n]*+)*+"  # comments, or the fence round a snippet
# A text table may start with a bracket too, as in "[Ca2+],age".
LOOKS_LIKE_JSON = re.compile(_PREFACE + r"""\s*(?:\{\s*["}']|\[\s*(?:[\[\]{"]|(?:[-\d.eE+]+|null|NaN)\s*[,\]]))""")


def read_json(text: str, by_rows: bool) -> Table:
    limits.check_size(len(text), limits.current().json_bytes, "The JSON")
    memory.need("text", 3 * len(text))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip().removesuffix("```")
    text = re.sub(_PREFACE, lambda match: "\n" * match[0].count("\n"), text, count=1)  # lines keep their numbers
    content = text.encode()
    try:
        document = parse_json(content)
    except Refusal:
        raise
    except ValueError as error:
        if not str(error).startswith("trailing characters"):
            raise _invalid(f"The JSON does not parse: {error}.") from error
        document = _lines(content)
    return table_from_json(document, by_rows)


def table_from_json(document: Any, by_rows: bool) -> Table:
    return Table.of(_columns(document, by_rows), "json")


def _lines(content: bytes) -> LongArray:
    records, stream, first = LongArray(), io.BytesIO(content), 1
    while lines := stream.readlines(PIECE_BYTES):
        some, are_long = None, len(lines[-1]) > PIECE_BYTES  # a long line ends its batch
        with suppress(ValueError):  # line by line, the fault is then placed
            some = None if are_long else list(map(from_json, filter(bytes.strip, lines)))
        some = some or [_record(line, number) for number, line in enumerate(lines, first) if line.strip()]
        records.extend(some, are_long)
        first += len(lines)
    return records


def _record(line: bytes, number: int) -> Any:
    try:
        return parse_json(line)
    except Refusal:
        raise
    except ValueError as error:
        raise _invalid(f"Line {number} of the JSON Lines does not parse.") from error


def _invalid(cause: str) -> Refusal:
    return Refusal("invalid_json", cause, "Send standard JSON, with no comments or trailing commas.")


def _columns(document: Any, by_rows: bool) -> list[Column]:
    if isinstance(document, dict):
        return _object_columns(document, by_rows)
    if not isinstance(document, ARRAYS) or not document:
        raise no_table()
    if not _is_nested(first := _first(document)):
        return [_column("", document)]
    if isinstance(first, dict):
        is_nested, records = any(map(_is_nested, first.values())), partial(_checked, document, dict)
        return _named_cells(cells_of_records(lambda: _unfolded(records()) if is_nested else records()).items())
    if by_rows:
        return _turned(document)
    limits.check_columns(len(first))
    has_names = len(document) > 1 and all(map(_is_name, first))
    names, rows = first if has_names else [""] * len(first), partial(_checked, document, ARRAYS, len(first))
    return _named_cells(zip(names, cells_of_rows(rows, skip=has_names), strict=True))


def _checked(rows: Array, form: type | tuple[type, ...], width: int | None = None) -> Iterator[list[Any]]:
    before = 0
    for some in batches(rows):
        if not all(issubclass(kind, form) for kind in set(map(type, some))):
            number = next(number for number, row in enumerate(some, before + 1) if not isinstance(row, form))
            raise _ragged(f"Row {number} is not of the same form as the first.")
        if width is not None and set(map(len, some)) != {width}:
            number, row = next((number, row) for number, row in enumerate(some, before + 1) if len(row) != width)
            raise _ragged(f"Row {number} has {len(row)} values, but the first has {width}.")
        before += len(some)
        yield some


def _turned(rows: Array) -> list[Column]:
    """Each row as a column, and the shorter ones filled up with nulls."""
    if not (longest := max(max(map(len, some)) for some in _checked(rows, ARRAYS))):
        return []
    limits.check_cells(len(rows) * longest)
    limits.check_columns(len(rows))
    has_names = longest > 1 and all(row and _is_name(_first(row)) for row in rows)
    return [
        Column(
            _first(row) if has_names else "",
            cells_of_values(row, skip=has_names).extend_constant(None, longest - len(row)),
        )
        for row in rows
    ]


def _first(array: Array) -> Any:
    return next(iter(array))


def _is_nested(value: Any) -> bool:
    return isinstance(value, (dict, *ARRAYS))


def _is_name(cell: Any) -> bool:
    return isinstance(cell, str) and bool(re.match(r"[^\W\d]", cell))


def _object_columns(document: dict[str, Any], by_rows: bool) -> list[Column]:
    lists = {key: value for key, value in document.items() if isinstance(value, ARRAYS) and value}
    objects = {key: value for key, value in document.items() if isinstance(value, dict) and value}
    if not lists and not objects:  # values by their times
        return (
            [_column("index", list(document)), _column("value", list(document.values()))] if len(document) > 1 else []
        )
    largest = max(objects.values(), key=_size, default={})
    if lists and max(map(_size, lists.values())) >= _size(largest):
        tables = [key for key, value in lists.items() if _is_nested(_first(value))]
        if len(tables) > 1:
            raise Refusal("several_tables", f"The JSON holds several tables: {listed(tables)}.", "Send one of them.")
        if tables:
            return _named(_columns(lists.pop(tables[0]), by_rows), lists)
        return [_column(name, values) for name, values in lists.items()]
    if _size(largest) > len(largest):
        if sum(value.keys() == largest.keys() for value in objects.values()) > 1:
            raise Refusal(
                "several_tables", f"The JSON holds several tables: {listed(list(objects))}.", "Send one of them."
            )
        return _object_columns(largest, by_rows)
    # pandas writes an object for each column, or for each row; there are more rows than columns.
    if len(objects) > len(largest):
        return [
            *_named_cells(cells_of_records(lambda: [list(objects.values())]).items()),
            _column("index", list(objects)),
        ]
    labels = list(dict.fromkeys(label for cells in objects.values() for label in cells))
    limits.check_cells(len(labels) * len(objects))
    columns = [_column(name, [cells.get(label) for label in labels]) for name, cells in objects.items()]
    return [*columns, _column("index", labels)]


def _size(value: Any) -> int:
    """Roughly how many numbers a value holds: the largest member of a document is its table."""
    if isinstance(value, dict):
        return sum(map(_size, value.values()))
    return len(value) * _size(_first(value)) if isinstance(value, ARRAYS) and value else 1


def _named(columns: list[Column], lists: dict[str, Array]) -> list[Column]:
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


def _unfolded(some_records: Iterable[list[Any]]) -> Iterator[list[dict[str, Any]]]:
    records = chain.from_iterable(some_records)
    rows = (row for number, record in enumerate(records, 1) for row in _rows(_flat(record), number))
    while some := list(islice(rows, _BATCH_ROWS)):
        yield some


def _rows(record: dict[str, Any], number: int) -> Iterable[dict[str, Any]]:
    """A record that holds a list of times is a track; in any other, a list is a vector."""
    lists = {key: value for key, value in record.items() if isinstance(value, ARRAYS)}
    labels = {key: value for key, value in record.items() if key not in lists}
    if not any(role_of(*split_unit(key)) in ("time", "age", "frame") for key in lists):
        limits.check_columns(sum(map(len, lists.values())))
        return [labels | {f"{key}_{k}": cell for key, cells in lists.items() for k, cell in enumerate(cells, 1)}]
    if len(set(map(len, lists.values()))) > 1:
        raise Refusal("ragged_columns", f"The lists of record {number} differ in length.", "Give them one length.")
    labels = {"track": number} | labels
    return (labels | dict(zip(lists, cells, strict=True)) for cells in zip(*lists.values(), strict=True))


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def _column(name: str, values: Array) -> Column:
    return Column(name, cells_of_values(values))


def _named_cells(columns: Iterable[tuple[str, pl.Series]]) -> list[Column]:
    return [Column(name, cells) for name, cells in columns]


def _ragged(cause: str) -> Refusal:
    remedy = "Give every row the same length, or set `layout` to `rows` if each row is a track."
    return Refusal("ragged_rows", cause, remedy, "layout")
