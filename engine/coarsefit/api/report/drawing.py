"""A record, thinned for drawing."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.quantities import with_nulls
from coarsefit.core.record import Record
from coarsefit.data.report import InputReport

if TYPE_CHECKING:
    from coarsefit.data.preparation.prepare import Prepared


class Track(Record):
    time: list[float]  # in the values that `window` takes
    values: list[list[float | None]]
    inputs: dict[str, list[float | None]]


class Calendar(Record):
    """A time is `epoch + time * seconds` since 1970."""

    epoch: float
    seconds: float
    has_zone: bool  # and so is drawn in UTC, and not as it was written


class Drawing(Record):
    """Whole tracks, thinned, so that each can be drawn as a line."""

    tracks: list[Track]
    span: tuple[float, float]  # of all tracks, drawn or not
    time_unit: str | None
    calendar: Calendar | None
    is_clock: bool  # the times were written like 12:30
    geographic: tuple[int, int] | None


class Drawn(Record):
    """What figures need of a record."""

    input: InputReport
    drawing: Drawing


@dataclass(frozen=True)
class Sketch:
    """A drawing that is still arrays, which costs a fit next to nothing. Results are equal whatever theirs are."""

    outline: Drawing | None = field(default=None, compare=False)  # with no tracks
    # Times, values, inputs, and the number of each sample's track.
    samples: tuple[Floats, Floats, dict[str, Floats], Integers] | None = field(default=None, compare=False)

    @staticmethod
    def of(prepared: "Prepared") -> "Sketch":
        from coarsefit.api.report.thinning import drawn_rows  # an answer that is only printed needs no compiler

        samples, axis, unit = prepared.samples, prepared.axis, prepared.report.time_unit
        if axis and (axis.in_seconds or prepared.tick != axis.factor or axis.counts_frames):
            unit = "s" if axis.in_seconds else "frame"  # `dt` and `time_unit` do not change the column's own values
        calendar = None
        if axis and axis.real_epoch is not None:
            calendar = Calendar(epoch=axis.real_epoch, seconds=axis.factor, has_zone=axis.zone != "unstated")
        elif axis and axis.epoch is not None:  # a model's calendar is drawn as the numbers that the file holds
            unit = prepared.chosen.times[0].unit
        rows, offsets = drawn_rows(samples.values, samples.offsets), samples.offsets
        ticks, numbers = samples.times_of(rows), np.searchsorted(offsets, rows, side="right") - 1
        inputs = {name: each.at(ticks * prepared.tick, numbers) for name, each in prepared.inputs.items()}
        ends = prepared.own(samples.times_of(np.append(offsets[:-1], offsets[1:] - 1)))
        outline = Drawing(
            tracks=[],
            span=(ends.min(), ends.max()),
            time_unit=unit,
            calendar=calendar,
            is_clock=bool(axis and axis.is_clock),
            geographic=prepared.geographic,
        )
        return Sketch(outline, (prepared.own(ticks), samples.values[:, rows], inputs, numbers))

    def drawing(self) -> Drawing | None:
        if self.outline is None or self.samples is None:
            return None
        times, values, inputs, numbers = self.samples
        tracks = [
            Track(
                time=times[own].tolist(),
                values=[with_nulls(row[own]) for row in values],
                inputs={name: with_nulls(row[own]) for name, row in inputs.items()},
            )
            for own in np.split(np.arange(len(times)), np.flatnonzero(np.diff(numbers)) + 1)
        ]
        return self.outline.model_copy(update={"tracks": tracks})

    def view_json(self, report: InputReport) -> str | None:
        drawing = self.drawing()
        return None if drawing is None else Drawn(input=report, drawing=drawing).model_dump_json()
