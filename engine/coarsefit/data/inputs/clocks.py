"""What a table's times count, and how those of a second table lie on the series' clock."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from coarsefit.core.refusal import Refusal
from coarsefit.core.units import DAY, SECONDS, YEAR
from coarsefit.data.column_names import is_age, words
from coarsefit.data.fields import InputFields
from coarsefit.data.report import InputNotes
from coarsefit.data.table import Column
from coarsefit.data.times.axis import Axis
from coarsefit.data.times.calendars import check_comparable, seconds_in

_PRESENTS = {"b2k": 2000, "bp": 1950}


@dataclass(frozen=True)
class TableClock:
    """A row's time is its tick times `tick`, and minus that if it runs backward."""

    column: Column | None
    axis: Axis | None
    tick: float
    unit: str | None
    backward: bool
    fields: InputFields

    @property
    def sign(self) -> int:
        return -1 if self.backward else 1

    @property
    def origin(self) -> int:
        return self.axis.origin if self.axis else 0

    @property
    def is_calendar(self) -> bool:
        return self.axis is not None and self.axis.epoch is not None

    @property
    def calendar(self) -> str | None:
        return self.axis.calendar if self.axis else None

    @property
    def counts_rows(self) -> bool:
        return self.axis is None or self.axis.counts_frames

    @property
    def zero_year(self) -> int | None:
        """The year from which ages or years are counted, where the request or the header declares it."""
        if self.column is None or self.is_calendar:
            return None
        for label in (self.fields.time_unit or "", f"{self.column.header} {self.column.unit}"):
            parts = words(label)
            for ending, year in _PRESENTS.items():
                if any(part.endswith(ending) for part in parts):
                    return year
            if {"ce", "ad", "yearce", "yearad"} & set(parts) and not self.backward:
                return 0
        is_year = self.unit == "yr" and not self.backward and bool({"year", "date"} & set(words(self.column.name)))
        return 0 if is_year else None

    @property
    def zero(self) -> float | None:
        """In seconds since 1970."""
        if self.axis and self.is_calendar:
            return self.axis.epoch
        return None if self.zero_year is None else (self.zero_year - 1970) * YEAR

    def own(self, time: float) -> float:
        """In the values that `window` takes."""
        ticks = self.sign * time / self.tick
        return float(f"{ticks + self.origin if self.axis else ticks * (self.fields.dt or 1):.15g}")

    def spelled(self, time: float) -> str:
        if self.axis and self.axis.real_epoch is not None:
            seconds = self.axis.real_epoch + self.own(time) * self.axis.factor
            if abs(seconds) < 1e6 * YEAR:
                return str(np.datetime64(round(seconds), "s")).removesuffix("T00:00:00")
        return f"{self.own(time) + 0.0:.10g}"

    def __str__(self) -> str:
        if self.column is None:
            return "rows that are `dt` apart"
        if self.is_calendar or self.counts_rows:
            return f"{'dates' if self.is_calendar else 'frames'} (`{self.column.name}`)"
        unit = self.fields.time_unit or self.column.unit or (self.axis and self.axis.unit)
        return f"{'ages' if self.backward else 'times'} in {unit or 'no stated unit'} (`{self.column.name}`)"


def is_named_an_age(column: Column | None) -> bool:
    return column is not None and (column.role == "age" or is_age(f"{column.header} {column.unit}"))


def relation(theirs: TableClock, ours: TableClock, notes: InputNotes) -> tuple[float, float]:
    """The factor and the offset that take the forcing's forward ticks to the series' times."""
    factor = _factor(theirs, ours, notes)
    # The origins of timestamps are large and nearly cancel.
    offset = theirs.sign * Fraction(factor) * theirs.origin - ours.sign * Fraction(ours.tick) * ours.origin
    if theirs.zero is not None and ours.zero is not None and ours.unit in SECONDS:
        check_comparable(ours.calendar, theirs.calendar)
        _check_zones(theirs, ours, notes)
        if theirs.zero_year != ours.zero_year:
            notes.assume(f"`forcing` counts {_counting(theirs)}, and the record {_counting(ours)}: it is converted.")
        later = (theirs.zero - ours.zero) / seconds_in(ours.unit, ours.calendar)
        return factor, float(offset) + (ours.sign * later if ours.is_calendar else later)
    if theirs.is_calendar or ours.is_calendar:
        raise _unrelated(theirs, ours, "Give dates in both, or times from one zero in both.", "forcing_time")
    if theirs.backward != ours.backward and ours.fields.forcing_direction is None:
        remedy = (
            "Say what each counts from, with `time_unit` or `forcing_time_unit` such as `ka BP` or `yr CE`; or set "
            "`forcing_direction` if they have one zero."
        )
        raise _unrelated(theirs, ours, remedy, "forcing_direction")
    start = "the first row" if ours.column is None else "the same moment as the record's"
    notes.assume(f"The {'ages' if theirs.backward else 'times'} of `forcing` are taken to count from {start}.")
    return factor, float(offset)


def _check_zones(theirs: TableClock, ours: TableClock, notes: InputNotes) -> None:
    """Times of day with no zone may be in the other table's zone, or in UTC."""
    tables = [(theirs, "`forcing`"), (ours, "the record")]
    for (bare, its), (zoned, other) in (tables, tables[::-1]):
        if not (bare.axis and zoned.axis and bare.axis.zone == "unstated" and zoned.axis.zone in ("utc", "other")):
            continue
        if not np.nanmax(bare.axis.seconds() % DAY, initial=0):  # whole days
            continue
        if zoned.axis.zone == "other" or bare.axis.summer_zone:
            cause = f"The times of {other} have a zone, and those of {its} have none and may be local."
            remedy = "Give both a zone, or neither. If they are in UTC, say so in their column's name."
            raise Refusal("unrelated_clocks", cause, remedy, "forcing_time")
        notes.assume(f"The times of {its} have no zone, and are taken to be in UTC, as those of {other} are.")


def _factor(theirs: TableClock, ours: TableClock, notes: InputNotes) -> float:
    if theirs.counts_rows:
        if not ours.counts_rows:
            raise _unrelated(theirs, ours, "Give times in both, or frames in both.", "forcing_time")
        return ours.tick
    if theirs.unit in SECONDS and ours.unit in SECONDS:
        return theirs.tick * seconds_in(theirs.unit, theirs.calendar) / seconds_in(ours.unit, ours.calendar)
    if theirs.unit is None and ours.unit != "frame":
        if ours.unit:
            notes.assume(f"`forcing` states no unit of time, and is taken to have that of the record's {ours}.")
        is_stamped = ours.axis is not None and ours.axis.in_seconds
        in_seconds = 1 / SECONDS[ours.unit] if is_stamped and ours.unit else None
        return in_seconds or ours.tick / ((ours.fields.dt or 1) if ours.counts_rows else 1)
    if theirs.unit == ours.unit:
        return theirs.tick
    remedy = "Give the record's unit as `time_unit`, with `dt` for frames, and the other as `forcing_time_unit`."
    raise _unrelated(theirs, ours, remedy, "forcing_time_unit" if ours.unit in SECONDS else "time_unit")


def _counting(clock: TableClock) -> str:
    return {None: "dates", 0: "years CE"}.get(clock.zero_year) or f"from {clock.zero_year} CE"


def _unrelated(theirs: TableClock, ours: TableClock, remedy: str, field: str) -> Refusal:
    cause = f"The clocks cannot be related: the record has {ours}, and `forcing` has {theirs}."
    return Refusal("unrelated_clocks", cause, remedy, field)
