"""The columns of a file or a frame, with what it declares about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from coarsefit.core.arrays import Integers, Mask
from coarsefit.core.refusal import Refusal
from coarsefit.data import limits
from coarsefit.data.cells import MISSING, Kind, usual_kind
from coarsefit.data.column_names import Role, coordinate_in, role_of, split_unit

IN_MEMORY = "python"  # the format of arrays and frames


@dataclass(frozen=True, eq=False)
class Column:
    """Cells stay as the file has them: only the columns that a request uses are parsed, and can be at fault."""

    header: str  # as written; empty where the file gives none
    cells: pl.Series
    number: int = 0  # from 1; `Table.of` sets it
    aliases: tuple[str, ...] = ()  # the other rows of a header
    array: str | None = None  # the name of the matrix or the argument that it is a column of
    declared_unit: str | None = None
    declared_role: Role | None = None
    period: float | None = None
    calendar: str = ""  # as the CF conventions name it
    zone: str | None = None  # that of a frame's dates, whose cells are in UTC
    fill_values: tuple[float, ...] = ()
    in_index: bool = False  # it labels the rows, and so is no state

    @cached_property
    def name(self) -> str:
        return split_unit(self.header)[0][:100] or self.array or f"column {self.number}"

    @cached_property
    def unit(self) -> str | None:
        unit = self.declared_unit or split_unit(self.header)[1]
        return unit[:60] if unit else None

    @cached_property
    def role(self) -> Role | None:
        return self.declared_role or (role_of(self.name, self.unit) if self.header else None)

    @cached_property
    def coordinate(self) -> Role | None:
        """Longitude or latitude: by its unit as the CF conventions spell it, or by its name or standard name."""
        standard = next((alias for alias in self.aliases if alias in ("longitude", "latitude")), "")
        named = self.role if self.role in ("longitude", "latitude") else role_of(standard)
        return None if self.role == "error" else coordinate_in(self.unit) or named

    @cached_property
    def kind(self) -> Kind:
        dtype = self.cells.dtype
        if self.cells.null_count() == len(self.cells):
            return "empty"
        if dtype == pl.String:
            kind = usual_kind(self.sample)
            return kind if kind != "empty" else usual_kind(spread(self.text().filter(~is_missing(self.text()))))
        if dtype in (pl.Date, pl.Datetime):
            return "date"
        if dtype in (pl.Time, pl.Duration):
            return "clock"
        return "number" if dtype.is_numeric() else "text"

    @cached_property
    def sample(self) -> list[str]:
        return as_text(spread(self.cells.drop_nulls())).to_list()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "measure")

    def text(self) -> pl.Series:
        return as_text(self.cells).str.normalize("NFKC").str.strip_chars()


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    format: str
    lines: range | Integers  # where each row stands in a text or a sheet
    sheet: str | None = None
    separator: str | None = None
    forcing: "Table | None" = None  # a second table that came with it, of inputs on a clock of their own
    elsewhere: dict[str, int] = field(default_factory=dict)  # the file's variables that fit no row, with their sizes
    repeated_headers: tuple[int, ...] = ()  # their lines

    @staticmethod
    def of(columns: Sequence[Column], format: str, **about: Any) -> "Table":
        if not columns or not len(columns[0].cells):
            raise no_table()
        if format != IN_MEMORY:
            limits.check_columns(len(columns))
            limits.check_cells(len(columns) * len(columns[0].cells))  # an array of bytes grows eightfold when parsed
        numbered = tuple(replace(column, number=number) for number, column in enumerate(columns, 1))
        for column in numbered:
            if len(column.cells) != len(numbered[0].cells):
                raise Refusal(
                    "ragged_columns",
                    f"`{column.name}` has {len(column.cells)} values, but `{numbered[0].name}` has "
                    f"{len(numbered[0].cells)}.",
                    "Give every column the same length, with null or NaN for a missing value.",
                )
        return Table(numbered, format, about.pop("lines", range(1, len(numbered[0].cells) + 1)), **about)

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)

    @property
    def all_columns(self) -> tuple[Column, ...]:
        """Those of the forcing too."""
        return self.columns + (self.forcing.columns if self.forcing else ())

    def with_column(self, column: Column) -> "Table":
        return replace(self, columns=(*self.columns, replace(column, number=len(self.columns) + 1)))

    def take(self, rows: Integers) -> "Table":
        columns = tuple(replace(column, cells=column.cells.gather(rows)) for column in self.columns)
        lines = rows + self.lines.start if isinstance(self.lines, range) else self.lines[rows]
        return replace(self, columns=columns, lines=lines)

    def between(self, start: int, stop: int) -> "Table":
        columns = tuple(replace(column, cells=column.cells[start:stop]) for column in self.columns)
        return replace(self, columns=columns, lines=self.lines[start:stop])

    def place(self, faulty: Mask | pl.Series, column: Column) -> str:
        """Where a user finds the first such cell in the file."""
        row, word = pl.Series(faulty).arg_true()[0], "Line" if self.format == "text" else "Row"
        return f"{word} {self.lines[row]} of `{column.name}`"


def index_column(name: object, cells: pl.Series) -> Column:
    """A level of pandas' index."""
    return Column("" if name is None else str(name), cells, array="index", aliases=("index",), in_index=True)


def as_text(cells: pl.Series) -> pl.Series:
    """Polars casts every flat type to text but a duration."""
    return cells.dt.to_string("polars") if cells.dtype == pl.Duration else cells.cast(pl.String)


def spread(cells: pl.Series, count: int = 60) -> pl.Series:
    """At most `count` cells, evenly spaced from the first to the last."""
    return cells if len(cells) <= count else cells.gather(np.linspace(0, len(cells) - 1, count).astype(np.int64))


def is_missing(text: pl.Series) -> pl.Series:
    return text.str.contains(f"(?i)^(?:{MISSING})$").fill_null(True)


def no_table() -> Refusal:
    return Refusal(
        "no_table",
        "The input holds no table of numbers.",
        "Send rows of numbers with one sample in each row, as text, a workbook, Parquet, NetCDF, JSON or the like.",
    )


def listed(names: Sequence[str], most: int = 25) -> str:
    shown = ", ".join(f"`{name[:60]}`" for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most} more"
