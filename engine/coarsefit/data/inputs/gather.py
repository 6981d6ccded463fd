"""The steps from an input's column to its samples on the series' clock, in order."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from coarsefit.core.arrays import Integers
from coarsefit.core.refusal import Refusal
from coarsefit.data.forcing import Forcing
from coarsefit.data.inputs.clocks import TableClock, is_named_an_age, relation
from coarsefit.data.inputs.coverage import Coverage
from coarsefit.data.inputs.rows import InputTable, without
from coarsefit.data.inputs.second_file import reading_forcing
from coarsefit.data.limits import LARGEST
from coarsefit.data.lookup import column_if_any
from coarsefit.data.numbers import Parser, unit_of
from coarsefit.data.preparation.columns import Chosen
from coarsefit.data.preparation.labels import NO_TRACK, kept_rows, track_numbers
from coarsefit.data.preparation.sort import Sorter
from coarsefit.data.report import InputNotes, InputSummary
from coarsefit.data.samples import Samples
from coarsefit.data.table import Column, Table, as_text
from coarsefit.data.times.axis import beside, read_axis, runs_backward
from coarsefit.data.times.units import tick_length

_BLUR = 1e-3  # of the record's step


@dataclass(frozen=True)
class _Read:
    """An input at the forward ticks of its own table."""

    samples: Samples
    blanks: Samples
    is_staircase: bool


def gather_inputs(
    chosen: Chosen, samples: Samples, clock: TableClock, dt: float, notes: InputNotes
) -> tuple[dict[str, Forcing], list[InputSummary]]:
    """`samples` are the record's, in order."""
    fields, lengths = clock.fields, np.diff(samples.offsets)
    firsts = samples.offsets[:-1] if samples.rows is None else samples.rows[samples.offsets[:-1]]
    record = Samples(samples.values, samples.times() * clock.tick, np.repeat(np.arange(len(lengths)), lengths), None)
    first_table = InputTable(chosen.table, chosen.times, clock, _track_places(chosen.tracks, firsts))
    second_table = chosen.table.forcing and _second_table(chosen, chosen.table.forcing, firsts, clock, notes)

    def in_track(track: int) -> str:
        labels = [as_text(each.cells[int(firsts[track]) :].head(1))[0][:60] for each in chosen.tracks]
        return f" in track {' '.join(labels) or track + 1}" * (len(lengths) > 1)

    inputs, summaries = {}, []
    for name, column in chosen.inputs.items():
        if second_table and column in second_table.table.columns:
            source, (factor, offset) = second_table, relation(second_table.clock, clock, notes)
            with reading_forcing(fields, notes) as (_, own_notes):
                read = _in_order(source, column, source.samples(column, own_notes), own_notes, may_be_several=True)
        else:
            source, factor, offset = first_table, clock.tick, 0.0
            given = source.widened(column, source.samples(column, notes), notes)
            if len(given) == len(samples) and fields.layout == "long" and not given.empty.any():
                read = _at_the_records_ticks(given, samples, record.tracks)
            else:
                read = _in_order(source, column, given, notes, may_be_several=False)
        if np.abs(read.samples.values).max() > LARGEST:
            raise Refusal("out_of_range", f"`{column.name}` has values beyond {LARGEST:g}.", "Mend them.", "inputs")
        own, blanks = (each.at(each.times() * factor + offset) for each in (read.samples, read.blanks))
        offsets = None if own.tracks is None else np.searchsorted(own.tracks, np.arange(len(lengths) + 1))
        if offsets is not None and not np.diff(offsets).all():
            cause = f"The input `{column.name}` has no values{in_track(int(np.diff(offsets).argmin()))}."
            raise Refusal("input_too_short", cause, "Give it for every track, or leave that out with `keep`.", "inputs")
        is_held = read.is_staircase or fields.held is True or name in fields.held_by_name
        inputs[name] = Forcing(column.name, unit_of(column), own.times(), own.values[0], offsets, is_held)

        coverage = Coverage(inputs[name], record, _BLUR * dt, clock, in_track)
        coverage.check_span(notes)
        coverage.check_holes(blanks, partial(_place, source.table, column, blanks))
        summaries.append(_summary(name, coverage, source is second_table))
        notes.control.check()
    return inputs, summaries


def _second_table(chosen: Chosen, table: Table, firsts: Integers, ours: TableClock, notes: InputNotes) -> InputTable:
    fields = ours.fields
    with reading_forcing(fields, notes) as (own, own_notes):
        times, parser = chosen.forcing_times, Parser(table, own.decimal, own_notes)
        if own.keep:
            parser = replace(parser, table=table.take(np.flatnonzero(kept_rows(parser, own.keep))))
        axis = beside(read_axis(parser, [parser.table.columns[each.number - 1] for each in times], own), ours.axis)
        # What the request says of one column holds for another of its kind.
        if is_named_an_age(times[0]) == is_named_an_age(next(iter(chosen.times), None)) and not own.direction:
            own = own.model_copy(update={"direction": fields.direction if chosen.times else None})
        tick, unit = (1.0, "frame") if axis.counts_frames else tick_length(axis, 1.0, own, own_notes)
        clock = TableClock(times[0], axis, tick, unit, runs_backward(axis, times[0], own), own)
    labels = [column_if_any(table, column.header, "track") for column in chosen.tracks if column.header]
    tracks = None
    if labels and len(labels) == len(chosen.tracks) and None not in labels:
        pairs = zip(chosen.tracks, filter(None, labels), strict=True)
        joint = [replace(a, cells=pl.concat([as_text(a.cells.gather(firsts)), as_text(b.cells)])) for a, b in pairs]
        tracks = _track_places(joint, np.arange(len(firsts)))
    return InputTable(table, times, clock, None if tracks is None else tracks[len(firsts) :])


def _track_places(columns: list[Column], firsts: Integers) -> Integers | None:
    """Each row's place among the tracks that begin in the rows `firsts`."""
    if not columns:
        return None
    numbers = track_numbers(columns, InputNotes())
    places = np.full(numbers.max() + 2, NO_TRACK)
    places[numbers[firsts]] = np.arange(len(firsts))
    return places[numbers]


def _at_the_records_ticks(given: Samples, samples: Samples, tracks: Integers | None) -> _Read:
    """For an input in just the record's rows, whose clock may have been restored from too few digits."""
    rows = [np.arange(len(each)) if each.rows is None else each.rows for each in (given, samples)]
    values = given.values[:, np.searchsorted(rows[0], rows[1])]
    own = Samples(values, samples.times(), None if given.tracks is None else tracks, None)
    return _Read(own, own.take(np.arange(0)), False)


def _in_order(source: InputTable, column: Column, given: Samples, notes: InputNotes, may_be_several: bool) -> _Read:
    filled, blanks = without(given, given.empty), without(given, ~given.empty)
    if not len(filled):
        cause = f"The input `{column.name}` has no values in the rows that apply."
        raise Refusal("input_too_short", cause, "Choose another column.", "inputs")
    labels, found = [each for each in source.table.columns if each not in (column, *source.times)], InputNotes()
    sorter = Sorter(source.clock.axis, "auto", may_be_several, labels, found, asks=source.clock.fields.ties == "auto")
    try:
        samples, _ = sorter.on_clock(filled)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.cause, "Set `keep` to pick the rows of one series.", "keep") from None
    if is_staircase := "staircase" in found.dropped:
        notes.assume(f"The input `{column.name}` lists each value at both ends of its interval, and so is held.")
        samples, _ = replace(sorter, ties="last").on_clock(filled)
    elif "tied_time" in found.dropped:
        notes.assume(f"Of the values of `{column.name}` that share a time, the last is kept.")
    if samples.tracks is not None:
        samples = samples.take(np.argsort(samples.tracks, kind="stable"))
    return _Read(samples, blanks, is_staircase)


def _place(table: Table, column: Column, samples: Samples, sample: int) -> str:
    return table.place(np.arange(table.height) == (sample if samples.rows is None else samples.rows[sample]), column)


def _summary(name: str, coverage: Coverage, is_apart: bool) -> InputSummary:
    forcing, needed = coverage.forcing, coverage.needed
    return InputSummary(
        name=name,
        column=forcing.column,
        unit=forcing.unit,
        source="forcing" if is_apart else "table",
        held=forcing.held,
        samples=len(forcing.times),
        start=coverage.clock.own(forcing.times.min()),
        end=coverage.clock.own(forcing.times.max()),
        min=forcing.values[needed].min(),
        max=forcing.values[needed].max(),
    )
