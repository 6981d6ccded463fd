"""JSON's values, rows and records as columns of cells, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, repeat
from typing import Any, TypeVar

import polars as pl

from coarsefit.data import limits
from coarsefit.data.readers.arrays import cells_of_items
from coarsefit.data.readers.long_json import Array, batches

Key = TypeVar("Key")
Batch = tuple[int, Mapping[Key, list[Any]]]  # a number of rows, and their values by column
_NUMBERS = {pl.Int64(), pl.Float64()}


def cells_of_values(values: Array, skip: int = 0) -> pl.Series:
    return _joined(lambda: ((len(some), {0: some}) for some in _after(skip, batches(values))))[0]


def cells_of_rows(rows: Callable[[], Iterable[list[Any]]], skip: int = 0) -> list[pl.Series]:
    """The rows are of one length."""

    def by_place(some: list[list[Any]]) -> Batch[int]:
        cells = list(chain.from_iterable(some))
        width = len(some[0]) if some else 0
        return len(some), {place: cells[place::width] for place in range(width)}

    return list(_joined(lambda: map(by_place, _after(skip, rows()))).values())


def cells_of_records(records: Callable[[], Iterable[list[dict[str, Any]]]]) -> dict[str, pl.Series]:
    def by_name(some: list[dict[str, Any]]) -> Batch[str]:
        names = dict.fromkeys(chain.from_iterable(some))
        limits.check_cells(len(names) * len(some))
        return len(some), {name: list(map(dict.get, some, repeat(name))) for name in names}

    return _joined(lambda: map(by_name, records()))


def _after(skip: int, batched: Iterable[list[Any]]) -> Iterator[list[Any]]:
    return (some if number else some[skip:] for number, some in enumerate(batched))


def _joined(source: Callable[[], Iterable[Batch[Key]]]) -> dict[Key, pl.Series]:
    """The cells that the whole columns would give. One that proves to hold text is read again, as text throughout."""
    height, parts = _parts(source(), cells_of_items)
    kinds = {key: {cells.dtype for _, cells in found} for key, found in parts.items()}
    if mixed := {key for key, found in kinds.items() if len(found) > 1 and found != _NUMBERS}:
        again = ((count, {key: columns[key] for key in mixed & columns.keys()}) for count, columns in source())
        parts |= _parts(again, lambda items: pl.Series([None if each is None else str(each) for each in items]))[1]
    return {key: _column(parts.pop(key), height) for key in list(parts)}


def _parts(
    source: Iterable[Batch[Key]], convert: Callable[[list[Any]], pl.Series]
) -> tuple[int, dict[Key, list[tuple[int, pl.Series]]]]:
    """The number of rows, and for each column the stretches that hold anything, by their first row."""
    height, parts = 0, dict[Key, list[tuple[int, pl.Series]]]()
    for count, columns in source:
        for key, items in columns.items():
            found, cells = parts.setdefault(key, []), convert(items)
            if cells.null_count() < count:
                found.append((height, cells))
        height += count
        limits.check_cells(height * len(parts))
    return height, parts


def _column(parts: list[tuple[int, pl.Series]], height: int) -> pl.Series:
    kinds = {cells.dtype for _, cells in parts}
    whole = pl.Series(dtype=kinds.pop() if len(kinds) == 1 else pl.Float64)
    for first, cells in parts:
        whole.append(whole.clear(first - len(whole))).append(cells.cast(whole.dtype))
    return whole.append(whole.clear(height - len(whole)))
