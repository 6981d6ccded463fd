"""Dates and times of day, in any usual spelling, as seconds."""

import re

import numpy as np
import polars as pl

from coarsefit.core.arrays import Floats
from coarsefit.core.quantities import with_nulls
from coarsefit.core.refusal import Refusal
from coarsefit.data.cells import CLOCK, DATE, DURATION, MONTHS
from coarsefit.data.column_names import time_unit_in, words
from coarsefit.data.fields import DateOrder, InputFields
from coarsefit.data.numbers import Parser
from coarsefit.data.report import InputNotes
from coarsefit.data.table import Column, is_missing
from coarsefit.data.times.zones import zone_seconds

DAY = 86400
_ISO = re.compile(r"(?:1[7-9]|2[01])\d\d-\d\d-\d\d([T ])\d\d:\d\d:\d\d(?:\.\d{1,9})?(Z|[-+]\d\d:?\d\d)?")
_HOURS_FIRST = re.compile(r"\b(hh?|hrs?|hours?) ?(mm?|mins?|minutes?)(ss)?\b")
_MINUTES_FIRST = re.compile(r"\b(mm?|mins?|minutes?) ?(ss?|secs?|seconds?)\b")
_TIME_OF_DAY = re.compile(r"\b(utc?|gmt|local|time ?of ?day|uhr(zeit)?)\b")
_MEANS_MINUTES: dict[str | None, bool] = {"h": False, "min": True, "s": True}  # the unit of a time such as 12:30

# Whole seconds since 1970 and their fractions, apart: one float would blur times a microsecond apart.
Instants = tuple[Floats, Floats]


def instants(parser: Parser, column: Column, fields: InputFields, has_date: bool = False) -> Instants:
    """Times of day, and durations, count from zero."""
    cells = column.cells
    if cells.dtype == pl.String:
        if (parsed := _iso(cells)) is None:
            return _spelled(parser, column, fields, has_date)
        cells = parsed
    if cells.dtype == pl.Date:
        cells = cells.cast(pl.Datetime("ms"))
    per_second = {"ms": 10**3, "us": 10**6, "ns": 10**9}[getattr(cells.dtype, "time_unit", "ns")]
    counts = cells.to_physical()
    return (counts // per_second).cast(pl.Float64).to_numpy(), (counts % per_second / per_second).to_numpy()


def _iso(cells: pl.Series) -> pl.Series | None:
    """The usual spelling, for which polars has a quick parser."""
    first, last = (_ISO.fullmatch(str(cell)) for cell in (cells.min(), cells.max()))
    if not first or not last:
        return None
    spelling = f"%Y-%m-%d{first[1]}%H:%M:%S%.f" + ("%#z" if first[2] else "")
    parsed = cells.str.to_datetime(spelling, time_unit="ns", strict=False, cache=False)
    return parsed if parsed.null_count() == cells.null_count() else None


def _spelled(parser: Parser, column: Column, fields: InputFields, has_date: bool) -> Instants:
    text = column.text().str.to_lowercase().str.replace(r"^(\d{8})t(\d\d)(\d\d)(\d\d)", "$1 $2:$3:$4")
    text = text.set(is_missing(text), None)
    pattern = f"^(?P<date>{DATE})(?:(?:t|,? +|_){CLOCK})?$" if column.kind != "clock" else f"^{DURATION}$"
    parts = text.str.extract_groups(pattern).struct.unnest()

    def check(faulty: pl.Series, fault: str = "is not a date or time like the others") -> None:
        if (faulty := faulty & text.is_not_null()).any():
            cause = f"{parser.table.place(faulty, column)} {fault}."
            raise Refusal("bad_date", cause, "Mend that cell, or write all times as in 2024-01-31T12:00:00Z.", "time")

    check(parts["hour" if column.kind == "clock" else "date"].is_null())
    hour, minute, second = (parts[name].cast(pl.Int64, strict=False) for name in ("hour", "minute", "second"))
    check((minute > 59) | (second > 60) | (hour > (24 if column.kind != "clock" else 999)))
    hour = (hour % 12 + 12 * (parts["half"] == "pm").cast(pl.Int64)).zip_with(parts["half"].is_not_null(), hour)
    seconds = 3600 * hour.fill_null(0) + 60 * minute.fill_null(0) + second.fill_null(0)
    fraction = ("0." + parts["fraction"]).cast(pl.Float64, strict=False).fill_null(0)
    if (short := hour.is_not_null() & second.is_null()).any():
        in_minutes = False
        if column.kind == "clock":
            in_minutes = _starts_with_minutes(column, parts, seconds, fields.time_unit, has_date)
            meaning = "minutes and seconds" if in_minutes else "hours and minutes"
            parser.notes.assume(f"In `{column.name}`, times such as 12:30 are {meaning}.")
        if in_minutes:
            seconds = (seconds // 60).zip_with(short, seconds)
        else:
            fraction = (fraction * 60).zip_with(short, fraction)

    zones = parts["zone"].drop_nulls().unique().to_list()
    if zones:
        check(parts["zone"].is_null() & hour.is_not_null(), "has no time zone, though other times have")
        offsets = {zone: zone_seconds(zone) for zone in zones}
        known = parts["zone"].replace_strict(offsets, default=0, return_dtype=pl.Int64)
        if len(zones) > 1:
            check(known.is_null(), "has an unknown time zone")
        seconds = seconds - known.fill_null(0)
    if column.kind == "clock":
        seconds = seconds + DAY * parts["days"].cast(pl.Int64, strict=False).fill_null(0)
    else:
        days = _days(parts["date"].drop_nulls().unique().to_list(), fields.date_order, column, parser.notes)
        day = parts["date"].replace_strict(days, default=None, return_dtype=pl.Float64)
        check(day.is_null())
        seconds = seconds + day
    return seconds.set(text.is_null(), None).cast(pl.Float64).to_numpy(), fraction.to_numpy()


def _starts_with_minutes(
    column: Column, parts: pl.DataFrame, as_hours: pl.Series, time_unit: str | None, has_date: bool
) -> bool:
    """Whether 12:30 is minutes and seconds. The strongest evidence comes first."""
    suffixes = parts["zone"].drop_nulls().unique().to_list()
    if parts["half"].count() or parts["days"].count() or any(zone_seconds(each) is not None for each in suffixes):
        return False
    if (fitting := _fits_as_minutes(parts, as_hours)) is not None:
        return fitting
    label = " ".join(words(" ".join([column.header, column.unit or "", *column.aliases, *suffixes])))
    if _HOURS_FIRST.search(label):
        return False
    if _MINUTES_FIRST.search(label) or parts.filter(pl.col("second").is_null())["fraction"].count():
        return True
    if (has_date or _TIME_OF_DAY.search(label)) and not (as_hours > DAY).any():
        return False
    for unit in (time_unit_in(time_unit or ""), time_unit_in(label)):
        if unit in _MEANS_MINUTES:
            return _MEANS_MINUTES[unit]
    raise Refusal(
        "ambiguous_time",
        f"In `{column.name}`, times such as 12:30 could be hours and minutes, or minutes and seconds.",
        "Set `time_unit` to `h` for hours and minutes, or to `min` for minutes and seconds.",
        "time_unit",
    )


def _fits_as_minutes(parts: pl.DataFrame, as_hours: pl.Series) -> bool | None:
    """Neighbours with three fields may tell: 59:59 before 1:00:00, or 12:30 before 12:30:20."""
    known = parts["hour"].is_not_null()
    short, seconds = parts["second"].is_null().filter(known).to_numpy(), as_hours.filter(known).to_numpy()
    seams = short[1:] != short[:-1]
    hours, minutes = (np.abs(np.diff(each))[seams].sum() for each in (seconds, np.where(short, seconds // 60, seconds)))
    return bool(minutes < hours) if max(hours, minutes) > 10 * min(hours, minutes) else None


def _days(spellings: list[str], order: DateOrder | None, column: Column, notes: InputNotes) -> dict[str, float | None]:
    """The seconds from 1970 to the day that each spelling means, in the one order that makes dates of them all."""
    orders: list[DateOrder] = ["dmy", "mdy"]
    if any(re.fullmatch(r"\d\d-\d\d-\d\d", spelling) for spelling in spellings):
        orders.append("ymd")
    fields = [_fields(spelling) for spelling in spellings]
    readings = {each: _reading(fields, each) for each in ([order] if order else orders)}
    fewest = min(days.count(None) for days in readings.values())
    best = [each for each, days in readings.items() if days.count(None) == fewest]
    if not fewest and any(readings[each] != readings[best[0]] for each in best):
        raise Refusal(
            "ambiguous_date",
            f"The dates in `{column.name}` could be read with the day or the month first.",
            f"Set `date_order` to {' or '.join(f'`{each}`' for each in best)}.",
            "date_order",
        )
    if len(best) < len(readings):
        notes.assume(f"The dates in `{column.name}` are in the order {best[0]}, the only one that fits them all.")
    return dict(zip(spellings, readings[best[0]], strict=True))


def _fields(spelling: str) -> tuple[list[int], DateOrder | None]:
    """Three numbers, and their order if the spelling shows it."""
    numbers = re.findall(r"\d+", spelling)
    if month := next((number for number, name in enumerate(MONTHS, 1) if name in spelling), None):
        day, year = ["1", *numbers][-2:] if len(numbers[0]) < 3 or len(numbers) == 1 else numbers[::-1]
        return [int(year), month, int(day)], "ymd"
    if len(numbers) == 1:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if len(numbers) == 2:
        numbers = [*sorted(numbers, key=len, reverse=True), "1"]
    return [int(number) for number in numbers], "ymd" if len(numbers[0]) == 4 else None


def _reading(fields: list[tuple[list[int], DateOrder | None]], order: DateOrder) -> list[float | None]:
    dates = [[numbers[(shown or order).index(part)] for part in "ymd"] for numbers, shown in fields]
    year, month, day = np.reshape(dates, (-1, 3)).T
    # Years of two digits get the century that keeps the record in one piece.
    short = np.unique(year[year < 100])
    first = last = 0
    if len(short):
        widest = int(np.diff(short, append=short[0] + 100).argmax())
        first, last = int(short[(widest + 1) % len(short)]), int(short[widest])
    century = 1900 if first > last or last > 68 else 2000
    year = np.where(year > 99, year, century + first + (year - first) % 100)
    return with_nulls(from_calendar(year, month, day))


def from_calendar(
    year: Floats, month: Floats | int = 1, day: Floats | int = 1, seconds: Floats | float = 0.0
) -> Floats:
    """Seconds since 1970; NaN where the numbers are no date."""
    valid = (year >= 1) & (year <= 9999) & np.isin(month, np.arange(1, 13)) & (day >= 1)
    months = np.where(valid, (year - 1970) * 12 + month - 1, 0).astype(np.int64).astype("datetime64[M]")
    start, end = ((months + np.timedelta64(later, "M")).astype("datetime64[D]").astype(np.int64) for later in (0, 1))
    return np.where(valid & (day < end - start + 1), (start + day - 1) * DAY + seconds, np.nan)
