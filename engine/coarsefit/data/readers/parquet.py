"""Parquet, with the index that pandas keeps in its metadata."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
import polars as pl
from pydantic import BaseModel

from coarsefit.data import limits
from coarsefit.data.table import Column, Table, index_column

_OFFSET = re.compile(rb"(?<=\x06\0\0\0)[-+]\d\d:\d\d(?=\0)")  # a string of six bytes, as FlatBuffers stores it


class _RangeIndex(BaseModel):
    name: str | int | None
    start: int
    stop: int
    step: int


class _Pandas(BaseModel):
    index_columns: list[str | _RangeIndex] = []


def read_parquet(content: bytes) -> Table:
    metadata = pl.read_parquet_metadata(io.BytesIO(content))
    scan = pl.scan_parquet(io.BytesIO(_in_utc(content, metadata.get("ARROW:schema", ""))))
    schema = scan.collect_schema()
    zones = {name: getattr(dtype, "time_zone", None) for name, dtype in schema.items()}
    flat = [name for name, dtype in schema.items() if not dtype.is_nested() and dtype != pl.Binary]
    limits.check_cells(len(flat) * scan.select(pl.len()).collect().item())
    frame = scan.select(pl.selectors.by_name(flat)).with_columns(pl.col(pl.Categorical, pl.Enum).cast(pl.String))
    frame = frame.with_columns(pl.selectors.datetime(time_zone="*").dt.convert_time_zone("UTC"))
    columns = {cells.name: Column(cells.name, cells, zone=zones[cells.name]) for cells in frame.collect()}
    for level in _Pandas.model_validate_json(metadata.get("pandas", "{}")).index_columns if columns else ():
        if isinstance(level, str) and level in columns:
            column = index_column(None if level.startswith("__index_level_") else level, columns[level].cells)
            columns[level] = replace(column, aliases=(*column.aliases, level), zone=zones[level])
        elif isinstance(level, _RangeIndex) and level.name is not None and str(level.name) not in columns:
            # Another program may have filtered the rows, and kept the metadata.
            labels = range(level.start, level.stop, level.step)
            if len(labels) == len(columns[flat[0]].cells):
                cells = pl.Series(np.arange(labels.start, labels.stop, labels.step))
                columns[str(level.name)] = index_column(level.name, cells)
    return Table.of(list(columns.values()), "parquet")


def _in_utc(content: bytes, encoded_schema: str) -> bytes:
    """polars knows no zone such as +05:30. The stamps are in UTC whatever zone the schema names, so it is renamed."""
    schema, count = _OFFSET.subn(b"+00:00", base64.b64decode(encoded_schema))
    return content.replace(encoded_schema.encode(), base64.b64encode(schema)) if count else content
