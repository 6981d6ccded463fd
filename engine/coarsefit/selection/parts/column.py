"""The slow parts of one column: its cycles, and then its trend and shifts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, spread_indices, typical_size
from coarsefit.core.part_kinds import AskedParts, ImposedParts, PartKind, allows, imposed_spans
from coarsefit.core.refusal import Refusal
from coarsefit.core.verdict import Finding
from coarsefit.models.fitted_parts import ColumnParts
from coarsefit.selection.parts.cycles import cycle_part, find_cycles, steadiness
from coarsefit.selection.parts.ensemble import Ensemble
from coarsefit.selection.parts.found import Reporter
from coarsefit.selection.parts.jumps import JumpLaw
from coarsefit.selection.parts.levels import RELAXATIONS, WELL_APART, Form, Search, find_levels, without_steps
from coarsefit.selection.parts.records import Part
from coarsefit.selection.parts.room import Room
from coarsefit.selection.parts.timeline import Timeline
from coarsefit.selection.parts.trends import Slow, bend, slow_parts
from coarsefit.selection.survey.components import Component, Survey, survey

FEWEST_SAMPLES = 32
DEGREES, FITTED = (1, 3), 4096  # of the polynomials that may uncover the main scale, and the samples they are fitted to
LEAST_LEFT = 1e-6  # of the spread: parts that leave less have left nothing to fit
EMPTIEST = 20  # times its samples, that a record's span may be for its level to be followed


@dataclass(frozen=True)
class Column:
    """What was found in one."""

    survey: Survey | None = None  # of what is left
    fitted: ColumnParts = ColumnParts()
    parts: list[Part] = field(default_factory=list)
    lost: list[tuple[float, float]] = field(default_factory=list)  # frequencies, and the coefficients fitted at each
    jumps: JumpLaw | None = None
    finding: Finding | None = None

    def with_part(self, part: Part, **fitted: object) -> "Column":
        """`fitted` are the fields of `ColumnParts` that it sets."""
        return replace(self, parts=[*self.parts, part], fitted=self.fitted.model_copy(update=fitted))


def without_slow_parts(reporter: Reporter, room: Room, asked: AskedParts) -> tuple[Column, Floats | None]:
    """With the column's values less those parts, if it has any."""
    series, column = reporter.series, reporter.column or 0
    line = Timeline.of(series, column) if series.tracks == 1 and not series.periods[column] else None
    if line and FEWEST_SAMPLES <= len(line.values) > line.length / EMPTIEST:
        finder = _Finder(reporter, room, asked, line)
        found, rest = finder.with_level(*finder.cycles())
        if found.parts and rest.std() < LEAST_LEFT * line.values.std():
            cause = f"{found.parts[0].description} Nothing random is left beside that."
            raise Refusal("constant_series", cause, "Choose another column.", "state")
        if not (found.parts and room.is_rooted and rest.min() <= 0 < line.values.min()):
            return found, finder.whole(rest) if found.parts else None
    if series.tracks > 1 and (shared := _without_shared_parts(reporter, room, asked)):
        return shared
    return Column(survey(series, column)), None


def _without_shared_parts(reporter: Reporter, room: Room, asked: AskedParts) -> tuple[Column, Floats] | None:
    """What free tracks share is their common motion."""
    series, column = reporter.series, reporter.column or 0
    is_held = room.is_confined and not (room.inputs or series.periods[column]) and series.degrees is None
    is_long = typical_size(np.diff(series.offsets)) >= FEWEST_SAMPLES
    if not (is_held and is_long and (ensemble := Ensemble.of(series, column, EMPTIEST * series.samples))):
        return None
    found, rest = without_slow_parts(replace(reporter, series=ensemble.mean, column=0), room, asked)
    row = None if rest is None else ensemble.without(ensemble.mean.values[0] - rest)
    if row is None or (room.is_rooted and np.nanmin(row) <= 0 < np.nanmin(series.values[column])):
        return None
    return replace(found, survey=survey(replace(series, values=row[None], covariates=()), 0)), row


@dataclass(frozen=True)
class _Finder:
    reporter: Reporter
    room: Room
    asked: AskedParts
    line: Timeline

    def seeks(self, kind: PartKind) -> bool:
        return allows(self.asked, kind) and kind in self.room.kinds

    def whole(self, values: Floats) -> Floats:
        """With the column's holes."""
        row = values
        if self.reporter.series.has_holes:
            row = np.full(self.reporter.series.samples, np.nan)
            row[self.line.samples] = values
        return row

    def surveyed(self, values: Floats) -> Survey | None:
        if values is self.line.values:
            return survey(self.reporter.series, self.reporter.column or 0)
        return survey(replace(self.reporter.series, values=self.whole(values)[None], covariates=()), 0)

    @cached_property
    def drivers(self) -> list[Floats]:
        series = self.reporter.series
        times = (
            series.times()[self.line.samples if series.has_holes else slice(None)] if self.room.inputs else np.empty(0)
        )
        return [series.inputs[name].at(times, np.zeros(len(times), np.int64)) for name in self.room.inputs]

    def cycles(self) -> tuple[Column, Floats]:
        line = self.line
        # Where an input has cycles, those of the column are the equation's to explain.
        driven = (find_cycles(replace(line, values=each), [], seeks=True).waves for each in self.drivers)
        waves, rest, unsteady = find_cycles(
            line, imposed_spans(self.asked, "cycle"), seeks=self.seeks("cycle") and not any(driven)
        )
        parts = [cycle_part(self.reporter, line, wave) for wave in waves]
        lost = [(wave.frequency * harmonic / line.step, 2.0) for wave in waves for harmonic in wave.harmonics]
        fitted, finding = (
            ColumnParts(cycles=[wave.cycle(line) for wave in waves]),
            steadiness(self.reporter, line, unsteady),
        )
        return Column(self.surveyed(rest), fitted, parts, lost, finding=finding if waves else None), rest

    def with_level(self, column: Column, values: Floats) -> tuple[Column, Floats]:
        line, main = self.line, column.survey.main if column.survey else None
        is_straight = isinstance(self.asked, ImposedParts) and self.asked.trend == "line"
        imposed = Form(is_straight, 0, tuple(time / line.step for time in imposed_spans(self.asked, "shift")))
        for slow in self._levels(column.survey, values, imposed):
            levels = slow.at(line.times)
            after = self.surveyed(rest := values - (levels - levels.mean()))
            # A level that leaves the record wandering is no part, but a piece of its own slow dynamics.
            if imposed != Form() or not slow.power or not (after and after.wanders and not self._is_brief(after)):
                trend = slow.trend(line, levels.mean(), values.mean(), main.time if main else 1.0)
                parts = [*slow_parts(self.reporter, line, slow), *column.parts]
                lost = [*column.lost, (0.0, slow.freedom)]
                fitted = column.fitted.model_copy(update={"trend": trend})
                return replace(column, survey=after, fitted=fitted, parts=parts, lost=lost), rest
        return column, values

    def _levels(self, seen: Survey | None, values: Floats, imposed: Form) -> Iterator[Slow]:
        """The likeliest first."""
        line, room, main = self.line, self.room, seen.main if seen else None
        trends, shifts = self.seeks("trend"), self.seeks("shift")
        if seen and not main and room.is_confined and imposed == Form():
            main = self._about_a_trend(values) if trends else None
            trends = main is not None  # any walk looks confined about a close enough trend
            main = main or (self._between_shifts(values) if shifts else None)
        if imposed != Form() or (main and room.is_confined and (trends or shifts)):
            search = Search(line, values, main.time if main else line.length / 16, self.drivers)
            is_expected = bool(seen and seen.components[0] is not main)
            for level in find_levels(
                search,
                imposed,
                trends=trends,
                shifts=shifts,
                is_expected=is_expected,
                has_wells=room.has_wells,
            ):
                yield Slow.of(level, line.length, search.unit)
        if room.may_rise and trends and (bent := bend(line, values)):
            yield bent

    def _about_a_trend(self, values: Floats) -> Component | None:
        """The main scale, where a steep trend has buried it. A walk less a polynomial does not forget so soon."""
        places, sample = self.line.times / self.line.length, spread_indices(len(values), FITTED)
        for degree in DEGREES:
            seen = self.surveyed(values - np.polyval(np.polyfit(places[sample], values[sample], degree), places))
            if seen and self._is_brief(seen):
                slowest = seen.components[0]
                if self.line.length / slowest.time > RELAXATIONS + WELL_APART * degree:
                    return slowest
        return None

    def _between_shifts(self, values: Floats) -> Component | None:
        """The main scale, where a large shift has made a short record's spectrum that of a walk."""
        surveys = map(self.surveyed, without_steps(values))
        return next((each.components[0] for each in surveys if each and self._is_brief(each)), None)

    def _is_brief(self, seen: Survey) -> bool:
        """Its one memory is surely short against the record, though it may be too near the step to be determined."""
        slowest = seen.components[0]
        is_short = slowest.time * np.exp(2 * min(slowest.time_error, 1)) < self.line.length / RELAXATIONS
        return bool(is_short and (seen.main or slowest) is slowest)
