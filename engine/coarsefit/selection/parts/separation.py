"""Takes the parts out of a series, the fastest first, since each would blur the search for the next."""

from dataclasses import dataclass, field, replace

import numpy as np

from coarsefit.core.control import Control
from coarsefit.core.options import Options
from coarsefit.core.part_kinds import ImposedParts, PartKind, allows, imposed_spans
from coarsefit.core.refusal import Refusal
from coarsefit.data.leaps import Leaps, find_leaps
from coarsefit.data.series import Series
from coarsefit.models.fitted_parts import ColumnParts
from coarsefit.selection.parts.column import Column, without_slow_parts
from coarsefit.selection.parts.common_motion import CommonMotion, find_common_motion
from coarsefit.selection.parts.found import Reporter
from coarsefit.selection.parts.interpolation import without_interpolation
from coarsefit.selection.parts.jumps import jump_law, jumps_part, spikes_part
from coarsefit.selection.parts.records import Part
from coarsefit.selection.parts.room import Room
from coarsefit.selection.parts.smoothing import filter_part, unsmoothed
from coarsefit.selection.survey.components import survey


@dataclass(frozen=True)
class Separation:
    series: Series  # what the equation is to explain
    columns: list[Column]
    shared: list[Part] = field(default_factory=list)
    common: CommonMotion | None = None

    @property
    def parts(self) -> list[Part]:
        return [*(part for column in self.columns for part in column.parts), *self.shared]

    @property
    def fitted(self) -> list[ColumnParts] | None:
        each = [column.fitted for column in self.columns]
        return each if any(own != ColumnParts() for own in each) else None

    def with_jumps_left_in(self) -> "Separation":
        columns = [replace(c, jumps=None, parts=[p for p in c.parts if p.kind != "jumps"]) for c in self.columns]
        series = self.series if self.series.breaks is None else replace(self.series, breaks=None)
        return replace(self, series=series, columns=columns)


def separate(series: Series, rooms: list[Room], options: Options, control: Control) -> Separation:
    _check_imposed(series, options)
    found = Separation(series, [Column() for _ in rooms])
    if not any(room.kinds for room in rooms):
        return found
    steps = _Steps(rooms, options)
    found = steps.common_motion(steps.interpolation(found))
    is_wanted = any(steps.seeks(kind, k) for k in range(series.columns) for kind in ("spikes", "jumps"))
    leaps = find_leaps(found.series) if is_wanted else []
    control.check()
    found = steps.filters(steps.slow_parts(steps.spikes(found, leaps)))
    # A shift was a leap too, and the samples have been numbered anew, so the jumps are sought again.
    found = steps.jumps(found) if any(each and len(each.jumps) for each in leaps) else found
    if options.parts == "none":
        return found
    slowest = [column.survey.components[0] if column.survey else None for column in found.columns]
    memories = tuple(each.reach * found.series.mean_step if each and each.is_determined else None for each in slowest)
    return replace(found, series=found.series.remembering(memories))


@dataclass(frozen=True)
class _Steps:
    rooms: list[Room]
    options: Options

    def seeks(self, kind: PartKind, column: int) -> bool:
        return allows(self.options.parts, kind) and kind in self.rooms[column].kinds

    def reporter(self, found: Separation, column: int) -> Reporter:
        return Reporter(found.series, column, self.options.level)

    def interpolation(self, found: Separation) -> Separation:
        real = without_interpolation(found.series, self.options.level) if self.seeks("interpolation", 0) else None
        return replace(found, series=real[0], shared=[*found.shared, real[1]]) if real else found

    def common_motion(self, found: Separation) -> Separation:
        is_shared = all(self.seeks("common-motion", k) for k in range(len(self.rooms)))
        common = find_common_motion(found.series, self.rooms[0], self.options.level) if is_shared else None
        return (
            replace(found, series=common.series, shared=[*found.shared, common.part], common=common)
            if common
            else found
        )

    def spikes(self, found: Separation, leaps: list[Leaps | None]) -> Separation:
        spiked = {k: each for k, each in enumerate(leaps) if each and len(each.spikes) and self.seeks("spikes", k)}
        if not spiked:
            return found
        columns = list(found.columns)
        for k, each in spiked.items():
            columns[k] = columns[k].with_part(spikes_part(self.reporter(found, k), each), has_spikes=True)
        samples = np.concatenate([each.spikes for each in spiked.values()])
        return replace(found, series=found.series.without(samples), columns=columns)

    def slow_parts(self, found: Separation) -> Separation:
        columns, rows, series = [], list(found.series.values), found.series
        for k, (room, fast) in enumerate(zip(self.rooms, found.columns, strict=True)):
            room = replace(room, is_confined=False) if found.common else room
            column, rest = without_slow_parts(self.reporter(found, k), room, self.options.parts)
            for part in fast.parts:
                column = column.with_part(part, has_spikes=True)
            columns.append(column)
            if rest is not None:
                rows[k] = rest
                series = replace(series, values=np.array(rows))
        return replace(found, series=series, columns=columns)

    def filters(self, found: Separation) -> Separation:
        surveys = [column.survey if self.seeks("filter", k) else None for k, column in enumerate(found.columns)]
        columns = [
            column.with_part(filter_part(self.reporter(found, k), each.cutoff)) if each and each.cutoff else column
            for k, (column, each) in enumerate(zip(found.columns, surveys, strict=True))
        ]
        if (series := unsmoothed(found.series, surveys, self.options)) is not found.series:
            columns = [replace(column, survey=survey(series, k)) for k, column in enumerate(columns)]
        return replace(found, series=series, columns=columns)

    def jumps(self, found: Separation) -> Separation:
        series, columns, breaks = found.series, list(found.columns), None
        for k, leaps in enumerate(find_leaps(series)):
            if leaps and len(leaps.jumps) and self.seeks("jumps", k):
                law = jump_law(leaps, series.increments * series.mean_step)
                columns[k] = replace(columns[k].with_part(jumps_part(self.reporter(found, k), leaps, law)), jumps=law)
                breaks = leaps.jumps if breaks is None else np.union1d(breaks, leaps.jumps)
        return replace(found, series=replace(series, breaks=breaks), columns=columns)


def _check_imposed(series: Series, options: Options) -> None:
    asked = options.parts
    periods, shifts = imposed_spans(asked, "cycle"), imposed_spans(asked, "shift")
    if not (periods or shifts or (isinstance(asked, ImposedParts) and asked.trend == "line")):
        return
    if series.tracks > 1 or all(series.periods):
        cause = "Trends, cycles and shifts can be imposed only on a single track, and not on an angle."
        raise Refusal(
            "not_applicable", cause, "Choose one track with `keep`, or write them into the formulas.", "parts"
        )
    duration = float(series.elapsed[-1] - series.elapsed[0])
    if not all(2 * series.dt <= each <= duration for each in periods) or not all(each < duration for each in shifts):
        cause = f"A period or a shift's time must lie between two steps and the record's length, {duration:.4g}."
        raise Refusal("out_of_range", cause, "Give it in the answer's unit of time.", "parts")
