"""Numbers that are dates: 20240131, seconds since 1970, or a spreadsheet's or MATLAB's days."""

import math

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.refusal import Refusal
from coarsefit.core.units import DAY, SECONDS
from coarsefit.data.column_names import words
from coarsefit.data.numbers import Parser
from coarsefit.data.report import InputNotes
from coarsefit.data.table import Column
from coarsefit.data.times.columns import is_date
from coarsefit.data.times.dates import from_calendar
from coarsefit.data.times.stamps import EPOCH_RANGE

Span = tuple[float, float]  # the lowest and the highest number

DATENUM_RANGE = (6.6e5, 7.7e5)  # MATLAB's days from the year 0 to 1807, and to 2108
_SERIAL_RANGE = (1e4, 8e4)  # a spreadsheet's days from 1900 to 1927, and to 2119
_RECENT_SERIALS = (3.3e4, 5.5e4)  # from 1990 to 2050
_SERIAL_EPOCH = -25569 * DAY
_DATENUM_EPOCH = -719529 * DAY


def span_if_dates(ticks: Floats, origin: int) -> Span | None:
    """None if the numbers are too small to be dates of any kind."""
    if origin + ticks[0] < _SERIAL_RANGE[0]:  # as most times start near zero, this spares a pass
        return None
    low, high = origin + np.fmin.reduce(ticks), origin + np.fmax.reduce(ticks)
    return (low, high) if _SERIAL_RANGE[0] <= low <= high < math.inf else None


def spelled(values: Floats, span: Span, column: Column, notes: InputNotes) -> Floats | None:
    """Seconds since 1970, if the digits spell dates."""
    stamps = _from_digits(values)
    if stamps is None and is_date(column):
        stamps = _from_ordinal_digits(values)
    # A plain count would reach impossible dates within 60.
    if stamps is None or not (is_date(column) or span[1] - span[0] > 60):
        return None
    notes.assume(f"The digits in `{column.name}` spell dates, year first.")
    return stamps


def counted(span: Span, column: Column, unit: str | None, parser: Parser) -> tuple[float, float] | None:
    """If the numbers count from a known day: the seconds in one, and those from 1970 to that day."""
    (low, high), notes = span, parser.notes
    for symbol in [unit] if unit else ["s", "ms", "µs", "ns"]:
        size = SECONDS[symbol]
        if size <= 1 and EPOCH_RANGE[0] <= low * size <= high * size <= EPOCH_RANGE[1]:
            notes.assume(f"`{column.name}` counts {symbol} since 1970; set `time_unit` if it does not.")
            return size, 0.0
    may_be_matlabs = parser.table.format == "matlab" or is_date(column) or "datenum" in words(column.name)
    if may_be_matlabs and DATENUM_RANGE[0] < low < high < DATENUM_RANGE[1]:
        notes.assume(f"`{column.name}` counts days since the year 0, as MATLAB does; set `time_unit` if it does not.")
        return DAY, _DATENUM_EPOCH
    if is_date(column) and high <= _SERIAL_RANGE[1]:
        notes.assume(f"`{column.name}` counts days since 1900, as spreadsheets do.")
        return DAY, _SERIAL_EPOCH
    return None


def check_not_serials(values: Floats, span: Span, column: Column) -> None:
    """For a time with no unit."""
    is_named = set(words(column.header)) & {"time", "timestamp"}
    if not (is_named and _RECENT_SERIALS[0] <= span[0] <= span[1] <= _RECENT_SERIALS[1]):
        return
    minutes = values * 1440
    if np.nanmax(np.abs(minutes - minutes.round())) < 0.01:
        raise Refusal(
            "ambiguous_time",
            f"`{column.name}` has no unit, and its values could be a spreadsheet's dates.",
            "Set `time_unit` to `d` if they are, or else to their unit.",
            "time_unit",
        )


def _from_digits(values: Floats) -> Floats | None:
    """Seconds since 1970, if every value reads as YYYYMM, YYYYMMDD, or that with hours, minutes and seconds."""
    known = ~np.isnan(values)
    digits = len(f"{values[known.argmax()]:.0f}")
    if digits not in (6, 8, 10, 12, 14) or (values[known] % 1).any():
        return None
    padded = values * 10.0 ** (14 - digits)
    year, month, day, hour, minute, second = (padded // 10.0**power % 100 for power in range(10, -1, -2))
    year = padded // 1e10
    seconds = from_calendar(year, month, day + (digits == 6), 3600 * hour + 60 * minute + second)
    valid = ~np.isnan(seconds) & (year > 1600) & (year < 2300) & (hour < 25) & (minute < 60) & (second < 61)
    return seconds if valid[known].all() else None


def _from_ordinal_digits(values: Floats) -> Floats | None:
    """Seconds since 1970, if every value reads as YYYYDDD."""
    year, day = np.divmod(values, 1000)
    seconds = from_calendar(year, seconds=(day - 1) * DAY)
    valid = (year > 1600) & (year < 2300) & (day >= 1) & (seconds < from_calendar(year + 1))
    return seconds if valid[~np.isnan(values)].all() else None
