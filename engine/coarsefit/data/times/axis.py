"""The time column as numbers, with its unit and direction."""

import math
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from coarsefit.core.arrays import Floats
from coarsefit.core.refusal import Refusal
from coarsefit.core.units import SECONDS
from coarsefit.data.blockwise import Tally
from coarsefit.data.column_names import folded, is_age, time_unit_in, words
from coarsefit.data.fields import InputFields
from coarsefit.data.limits import LARGEST
from coarsefit.data.numbers import Parser, unit_of
from coarsefit.data.report import InputNotes
from coarsefit.data.table import IN_MEMORY, Column, listed
from coarsefit.data.times import calendars, date_numbers, dates
from coarsefit.data.times.columns import is_date, is_month
from coarsefit.data.times.dates import DAY
from coarsefit.data.times.parts import check_dates, full_years, lacks_colons, past_midnight, time_of_day
from coarsefit.data.times.stamps import EPOCH_RANGE, per_second
from coarsefit.data.times.summer_time import ZONED_SECONDS, ahead_in, may_change, summer_time
from coarsefit.data.times.year_month import year_months
from coarsefit.data.times.zones import Zone, stated_zone

_EXACT_INTEGERS = 2**53


@dataclass(frozen=True)
class Axis:
    """A row's time is `ticks * factor` in `unit`; in the column's own values it is `origin + ticks`."""

    ticks: Floats
    origin: int = 0
    factor: float = 1.0
    unit: str | None = None
    epoch: float | None = None  # for a calendar: the seconds from 1970 to the column's zero
    calendar: str | None = None  # CF's name for it, where the file follows those conventions
    zone: Zone | None = None  # of dates
    summer_zone: str | None = None  # whose summer time was taken out of them
    counts_frames: bool = False
    single_precision: bool = False
    is_clock: bool = False
    may_count_steps: bool = False  # nothing calls it a time, so whole numbers need not step by 1 to count steps

    @property
    def in_seconds(self) -> bool:
        """Whether the spelling fixes the unit, so that `time_unit` converts the times and cannot relabel them."""
        return self.is_clock or self.epoch is not None

    @property
    def real_epoch(self) -> float | None:
        """The dates of a model's calendar are no moments of ours."""
        return self.epoch if self.calendar in calendars.REAL else None

    def seconds(self) -> Floats:
        """Of dates, since 1970 and to the millisecond."""
        return np.round((self.epoch or 0) + (self.origin + self.ticks) * self.factor, 3)

    def between(self, window: list[float | str | None]) -> tuple[float, float]:
        """The lowest and highest tick of a window, whose ends may come in either order."""
        ends = [
            self._span(end) if end is not None else (side, side)
            for end, side in zip(window, (-math.inf, math.inf), strict=True)
        ]
        low, high = min(end[0] for end in ends), max(end[1] for end in ends)
        slack = 2.0**-24 if self.single_precision else 2.0**-51
        return low - slack * abs(low), high + slack * abs(high)

    def _span(self, end: float | str) -> tuple[float, float]:
        """A date with no time stands for its whole day, and so does a year for a table of dates."""
        if isinstance(end, float) and self.epoch is not None and end in range(1000, 9999):
            first, after = (self._span(f"{year:.0f}-01-01")[0] for year in (end, end + 1))
            low, high = np.nanmin(self.ticks), np.nanmax(self.ticks)
            if first <= high and low < after and not low <= end - self.origin <= high:
                return first, after - 1e-3 / self.factor
        if isinstance(end, float):
            return end - self.origin, end - self.origin
        seconds = calendars.seconds_in_calendar(end, self.calendar) if self.calendar else calendars.iso_seconds(end)
        if seconds is None or self.epoch is None:
            remedy = "Give numbers in the column's own values" + (
                ", or dates such as 2024-01-31." if self.epoch is not None else "."
            )
            raise Refusal("bad_window", "An end of `window` is not a time of this table.", remedy, "window")
        first = (seconds - self.epoch) / self.factor - self.origin
        return first, first + (0 if ":" in end else (DAY - 1e-3) / self.factor)


def read_axis(parser: Parser, columns: list[Column], fields: InputFields) -> Axis:
    axis = _as_written(parser, columns, fields)
    if axis.epoch is None or axis.zone:
        return axis
    axis = replace(axis, zone=stated_zone(columns))
    if not (axis.zone == "unstated" and may_change(axis.ticks, axis.factor) and (found := summer_time(axis.seconds()))):
        return axis
    parser.notes.assume(
        "The times show a change of clocks for summer time, so all are put in winter time. If they are in UTC, "
        "say so in their column's name."
    )
    return replace(axis, ticks=axis.ticks - found[1] / axis.factor, summer_zone=found[0])


def beside(axis: Axis, other: Axis | None) -> Axis:
    """Local times in step with others, of which only one set may have shown a change of clocks."""
    if other is None or not axis.zone == other.zone == "unstated" or bool(axis.summer_zone) == bool(other.summer_zone):
        return axis
    wall = (axis if other.summer_zone else other).seconds()
    known = np.abs(wall) < ZONED_SECONDS
    ahead = np.zeros(len(wall))
    ahead[known] = ahead_in(wall[known], axis.summer_zone or other.summer_zone or "")
    if np.isnan(ahead).any() or not known.any():  # that clock does not change
        return axis
    return replace(axis, ticks=axis.ticks + (-ahead if other.summer_zone else ahead[known].min()) / axis.factor)


def _as_written(parser: Parser, columns: list[Column], fields: InputFields) -> Axis:
    column = columns[0]
    if column.kind in ("text", "empty"):
        raise Refusal(
            "bad_time",
            f"`{column.name}` holds neither numbers nor dates in a known spelling.",
            "Write times as numbers or as in 2024-01-31T12:00:00Z, or set `time` to another column or to `none`.",
            "time",
        )
    if len(columns) > 1 and not is_date(column):
        axis = (_calendar_axis if is_month(columns[1]) else _ordinal_axis)(parser, columns, fields)
    else:
        axis = _numeric_axis(parser, column, fields) if column.is_numeric else _spelled_axis(parser, column, fields)
        if len(columns) == 1 or axis.epoch is None or np.nanmax(axis.ticks * axis.factor % DAY, initial=0):
            return axis
        days = axis.epoch + (axis.origin + axis.ticks) * axis.factor
        seconds, fraction = time_of_day(parser, columns[1:], fields)
        axis = _stamps(days + seconds, fraction)
    parser.notes.assume(f"The time is made up of {listed([each.name for each in columns])}.")
    return axis


def _spelled_axis(parser: Parser, column: Column, fields: InputFields) -> Axis:
    whole, fraction = dates.instants(parser, column, fields)
    if column.kind == "clock" and column.cells.dtype != pl.Duration:
        whole = past_midnight(whole, parser)
    return _stamps(whole, fraction, is_calendar=column.kind == "date")


def runs_backward(axis: Axis, column: Column, fields: InputFields) -> bool:
    if fields.direction:
        return fields.direction == "backward"
    is_bare_array = column.array and not column.header  # only a table's column is an age by `time_unit` alone
    label = f"{column.header} {column.unit} {None if is_bare_array else fields.time_unit}"
    if axis.epoch is not None or not (column.role == "age" or is_age(label)):
        return False
    if not (axis.ticks > 0).any():
        raise Refusal(
            "direction_needed",
            f"`{column.name}` is named like an age, but none of its values is positive.",
            "Set `direction` to `forward` if time runs as the values rise, or to `backward`.",
            "direction",
        )
    return True


def _stamps(whole: Floats, fraction: Floats | float = 0.0, is_calendar: bool = True) -> Axis:
    origin = int(np.nan_to_num(np.fmin.reduce(whole))) // DAY * DAY
    return Axis(
        whole - origin + fraction, origin, unit="s", epoch=0.0 if is_calendar else None, is_clock=not is_calendar
    )


def _calendar_axis(parser: Parser, columns: list[Column], fields: InputFields) -> Axis:
    year, month, *rest = (parser.numbers(column) for column in columns[:3])
    day = rest[0] if rest else 1
    seconds, fraction = time_of_day(parser, columns[3:], fields)
    whole = dates.from_calendar(full_years(year), month, day, seconds)
    check_dates(parser, columns[0], np.isnan(whole) & ~np.isnan(year + month + day + seconds))
    return _stamps(whole, fraction)


def _ordinal_axis(parser: Parser, columns: list[Column], fields: InputFields) -> Axis:
    """From a year, a day of the year, and perhaps a time of day."""
    year, day = (parser.numbers(column) for column in columns[:2])
    start, end = (dates.from_calendar(full_years(year) + later) / DAY for later in (0, 1))
    first = 0 if (day < 1).any() else 1
    parser.notes.assume(f"`{columns[1].name}` is the day of the year, and 1 January is day {first}.")
    day = day - first
    has_fractions = bool((day % 1 > 0).any())
    fits = (day >= 0) & (day <= end - start if has_fractions else day < end - start)
    check_dates(parser, columns[1], ~fits & ~np.isnan(year + day))
    if has_fractions and len(columns) == 2:
        # Ticks keep the printed digits, from which a steady clock is restored.
        origin = int(np.nan_to_num(np.fmin.reduce(start)))
        return Axis(start - origin + day, origin, factor=DAY, unit="s", epoch=0.0)
    seconds, fraction = time_of_day(parser, columns[2:], fields)
    if has_fractions:  # the time of day is given twice
        day = np.round(day - seconds / DAY)
    return _stamps((start + day) * DAY + seconds, fraction)


def _numeric_axis(parser: Parser, column: Column, fields: InputFields) -> Axis:
    axis = _ticks(parser, column)
    declared = unit_of(column) or ""
    is_whole = not np.nanmax(axis.ticks[:1000] % 1, initial=0)
    if (column.role == "frame" and is_whole and not time_unit_in(declared)) or folded(declared) in ("frame", "frames"):
        return replace(axis, counts_frames=True)
    unit = time_unit_in(f"{declared} {column.name if len(column.name) > 1 and column.role else ''}")
    named = calendars.calendar_named(column.calendar)
    if unit and SECONDS[unit] < SECONDS["month"] and (epoch := calendars.reference_of(declared, named)) is not None:
        return replace(axis, factor=SECONDS[unit], unit="s", epoch=epoch, calendar=named, zone="utc")
    if (mixed := _mixed_stamps(axis, column, parser.notes)) is not None:
        return mixed
    if column.role != "age" and unit in (None, "yr", "month") and not axis.origin:
        stamps = year_months(parser, column, axis.ticks, fields.time_unit)
        if stamps is not None:
            return _stamps(stamps)
    may_be_dates = column.role != "age" and not time_unit_in(declared)
    if may_be_dates and (calendar := _as_calendar(axis, column, unit, fields, parser)):
        return calendar
    if "time" in words(column.header) and not (unit or fields.time_unit) and lacks_colons(axis.ticks):
        raise Refusal(
            "ambiguous_time",
            f"`{column.name}` looks like times of day with no colons: its last two digits never reach 60.",
            "Write them as in 09:30:00, or set `time_unit` if they are plain numbers.",
            "time_unit",
        )
    is_unnamed = column.role in (None, "index") and (column.in_index or parser.table.format == IN_MEMORY)
    return replace(axis, unit=unit or declared or None, may_count_steps=is_unnamed and fields.time is not None)


def _mixed_stamps(axis: Axis, column: Column, notes: InputNotes) -> Axis | None:
    """The ranges of s, ms, µs and ns since 1970 lie far apart, so each stamp shows its own unit."""
    if column.role == "age" or axis.origin + axis.ticks[0] < EPOCH_RANGE[0]:
        return None
    tally = Tally.of(axis.ticks)
    if not axis.origin + tally.high > 100 * (axis.origin + tally.low):
        return None
    stamps = axis.origin + axis.ticks
    if (counts := per_second(stamps)) is None:
        return None
    notes.assume(f"`{column.name}` counts from 1970 and changes its unit; each time is read by its own size.")
    return replace(_stamps(stamps // counts, np.round(stamps % counts / counts, 6)), zone="utc")


def _ticks(parser: Parser, column: Column) -> Axis:
    """Nanosecond stamps have more digits than a float, so they are counted from the first."""
    ticks = parser.numbers(column)
    tally = Tally.of(ticks)
    low, high = tally.low, tally.high
    if low <= -99:  # a positive code cannot be told from the end of a long gap
        cleaned = parser.measurements(column)[0] if high >= 0 else ticks
        ticks = np.where(ticks < 0, cleaned, ticks)
    if max(high, -low) > LARGEST:  # infinite, in effect
        ticks = np.where(np.abs(ticks) > LARGEST, np.nan, ticks)
    elif high > _EXACT_INTEGERS:
        exact = column.cells.cast(pl.Int64, strict=False).set(pl.Series(np.isnan(ticks)), None)
        if exact.null_count() == np.isnan(ticks).sum() and column.cells.dtype != pl.Float64:
            origin = int(exact.drop_nulls().to_numpy().min())
            return Axis((exact - origin).cast(pl.Float64).to_numpy(), origin)
    return Axis(ticks, single_precision=column.cells.dtype == pl.Float32)


def _as_calendar(axis: Axis, column: Column, unit: str | None, fields: InputFields, parser: Parser) -> Axis | None:
    if not (span := date_numbers.span_if_dates(axis.ticks, axis.origin)):
        return None
    if not axis.origin and (stamps := date_numbers.spelled(axis.ticks, span, column, parser.notes)) is not None:
        return _stamps(stamps)
    if fields.time_unit:
        return None
    if counted := date_numbers.counted(span, column, unit, parser):
        factor, epoch = counted
        return replace(axis, factor=factor, unit="s", epoch=epoch, zone=None if epoch else "utc")
    if not unit and fields.dt is None:
        date_numbers.check_not_serials(axis.ticks, span, column)
    return None
