"""Which columns hold the time."""

from collections.abc import Sequence
from enum import IntEnum, auto

import polars as pl

from coarsefit_service.preparation.lookup import find_column, only
from coarsefit_service.readers.table import Column, Table
from coarsefit_service.requests import ColumnName
from coarsefit_service.vocabulary import folded, time_unit_in, words

_DAY_PARTS = (("year", "yr", "yyyy", "yy"), ("month", "mon", "mo", "mth", "mm"), ("day", "dy", "dd"))
_CLOCK_PARTS = (("hour", "hr", "hh"), ("minute", "min", "mn", "mm"), ("second", "sec", "ss"))


class _Evidence(IntEnum):
    """Why a column may be the time, the strongest reason first."""

    DECLARED = auto()
    NAME = auto()
    CALENDAR_PARTS = auto()
    DATES = auto()
    WEAK_NAME = auto()
    FRAMES = auto()
    UNREADABLE = auto()
    UNIT = auto()


def time_columns(table: Table, wanted: ColumnName | None, has_dt: bool, taken: Sequence[Column]) -> list[Column]:
    """One column; or a date and a time of day; or a year, a month and so on; or none."""
    if wanted == "none":
        return []
    free = [column for column in table.columns if column not in taken]
    calendar = _parts(free, _DAY_PARTS)
    calendar = calendar if len(calendar) > 1 else []
    column = _likeliest(free, has_dt, calendar) if wanted is None else find_column(table, wanted, "time")
    if column is None:
        return []
    days = [calendar] * (len(calendar) == 3) or [[other] for other in free if is_date(other)]
    if column.kind == "clock" and column.cells.dtype != pl.Duration and len(days) == 1:
        return [*days[0], column]
    if calendar[:1] == [column]:
        return calendar + (_time_of_day(free, calendar) if len(calendar) == 3 else [])
    return [column, *_time_of_day(free, [column])] if is_date(column) else [column]


def is_date(column: Column) -> bool:
    name = set(words(column.name))
    is_named = bool(name & {"date", "datetime", "datum"}) and not name & {"julian", "jd", "mjd", "decimal"}
    return column.kind == "date" or (column.kind == "number" and is_named)


def _time_of_day(columns: list[Column], day: list[Column]) -> list[Column]:
    clocks = [column for column in columns if column.kind == "clock"]
    if clocks:
        return [min(clocks, key=lambda column: (column.role != "time", abs(column.number - day[-1].number)))]
    return _parts([column for column in columns if column not in day], _CLOCK_PARTS)


def _parts(columns: list[Column], parts: Sequence[Sequence[str]]) -> list[Column]:
    """The columns named for the first part, the second and so on, as far as they go."""
    found: list[Column] = []
    for spellings in parts:
        named = [column for column in columns if _first_word(column) in spellings and column.role != "age"]
        if not named or named[0].kind != "number" or (len(named) > 1 and spellings[0] == "year"):
            break
        found.append(named[0])
    return found


def _first_word(column: Column) -> str:
    return next(iter(words(column.header)), "")


def _likeliest(columns: list[Column], has_dt: bool, calendar: list[Column]) -> Column | None:
    evidence = {column: found for column in columns if (found := _evidence(column, has_dt, calendar))}
    best = [column for column, found in evidence.items() if found == min(evidence.values())]
    if len({column.kind for column in best}) == 1 and not any(map(is_date, best)):
        best = [column for column in best if folded(column.name) in ("time", "t", "age")] or best  # not "time left"
    return only(best, "time", "Several columns could be the time.") if best else None


def _evidence(column: Column, has_dt: bool, calendar: list[Column]) -> _Evidence | None:
    is_named = column.role in ("time", "age")
    if column.kind in ("text", "empty"):
        return _Evidence.UNREADABLE if is_named and not has_dt else None
    if column.declared_role == "time" or (column.role == "frame" and has_dt):
        return _Evidence.DECLARED
    if column in calendar:
        return _Evidence.CALENDAR_PARTS if column is calendar[0] else None
    if column.header == "T" and column.is_numeric and _share_rising(column) < 0.75:  # a temperature
        return None
    # An hour or a time of day may be only a part of the time.
    is_part = column.role != "age" and any(_first_word(column) in part for part in _DAY_PARTS + _CLOCK_PARTS)
    if column.kind == "clock" or (is_named and (is_part or column.header == "T")):
        return _Evidence.WEAK_NAME
    if is_named or column.kind == "date":
        return _Evidence.NAME if is_named else _Evidence.DATES
    if column.role == "frame":
        return _Evidence.FRAMES
    has_unit = column.role is None and column.unit and time_unit_in(column.unit) == column.unit
    return _Evidence.UNIT if has_unit and _share_rising(column) > 0.95 else None


def _share_rising(column: Column) -> float:
    steps = column.cells.head(1000).cast(pl.Float64, strict=False).diff().drop_nulls()
    return len(steps.filter(steps > 0)) / max(len(steps.filter(steps != 0)), 1)
