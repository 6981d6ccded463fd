"""The rows that give an input: those beyond `window` too, and as many as can be of those that `keep` leaves out."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.core.refusal import Refusal
from coarsefit.data.blockwise import Tally
from coarsefit.data.inputs.clocks import TableClock
from coarsefit.data.numbers import Parser
from coarsefit.data.preparation.labels import kept_rows
from coarsefit.data.report import InputNotes
from coarsefit.data.samples import Samples
from coarsefit.data.table import Column, Table
from coarsefit.data.times.axis import beside, read_axis

_ROUGHER = 3  # times the usual step, between the rows of two series that take turns


@dataclass(frozen=True)
class InputTable:
    table: Table
    times: list[Column]
    clock: TableClock  # its axis is of the rows that pass `keep`
    tracks: Integers | None  # each row's place among the record's tracks, or -1; None if all tracks share the rows

    def samples(self, column: Column, notes: InputNotes) -> Samples:
        """In the order of the file, at forward ticks, and with NaN in the empty cells."""
        keep = self.clock.fields.keep
        return self._of_rows(column, self._passing(*keep) if keep else None, notes, is_timed=True)

    def widened(self, column: Column, samples: Samples, notes: InputNotes) -> Samples:
        """Without the conditions that only thin one series. Those that pick it from among several remain."""
        conditions, kept = list(self.clock.fields.keep), len(samples)
        for name in list(conditions):
            others = [each for each in conditions if each != name]
            with suppress(Refusal):  # rows that are left out cannot be at fault
                wider = self._of_rows(column, self._passing(*others), InputNotes(), is_timed=False)
                if _is_one_series(wider, samples):
                    conditions, samples = others, wider
        if len(samples) > kept:
            notes.assume(f"The input `{column.name}` is also read from rows that `keep` leaves out.")
        return samples

    def _passing(self, *conditions: str) -> Integers:
        fields = self.clock.fields
        parser = Parser(self.table, fields.decimal, InputNotes())
        return np.flatnonzero(kept_rows(parser, {name: fields.keep[name] for name in conditions}))

    def _of_rows(self, column: Column, rows: Integers | None, notes: InputNotes, is_timed: bool) -> Samples:
        """`is_timed` says that they are the rows of the clock's axis."""
        axis, fields = self.clock.axis, self.clock.fields
        parser = Parser(self.table if rows is None else self.table.take(rows), fields.decimal, notes)
        columns, places = parser.table.columns, slice(None) if rows is None else rows
        if axis is None:
            ticks = Samples(np.empty((0, self.table.height)), None, self.tracks, None).times()[places]
        else:
            times = [columns[each.number - 1] for each in self.times]
            own = axis if is_timed else beside(read_axis(parser, times, fields), axis)
            is_alike = (own.factor, own.epoch) == (axis.factor, axis.epoch)
            ticks = own.ticks + (own.origin - axis.origin if is_alike else np.nan)
        tracks = None if self.tracks is None else self.tracks[places]
        values = _values(parser, columns[column.number - 1])
        samples = Samples(values[None], self.clock.sign * ticks, tracks, None, rows)
        return without(samples, np.isnan(ticks) if tracks is None else np.isnan(ticks) | (tracks < 0))


def _values(parser: Parser, column: Column) -> Floats:
    """A switch between 0 and 99 looks like a constant with a code for missing values."""
    numbers = parser.numbers(column)
    tally = Tally.of(numbers)
    is_switch = tally.low == 0 and not ((numbers > 0) & (numbers < tally.high)).any()
    return numbers if is_switch else parser.measurements(column)[0]


def without(samples: Samples, unwanted: Mask) -> Samples:
    """Only the state's rows count as dropped."""
    return samples.without(unwanted, "", InputNotes())


def _is_one_series(wider: Samples, kept: Samples) -> bool:
    """Whether the added rows neither contradict the kept ones nor zigzag between them."""
    if len(wider) < len(kept) or wider.empty.all():
        return False
    wider = without(wider, wider.empty)
    wider = wider.take(np.lexsort([wider.times(), *([] if wider.tracks is None else [wider.tracks])]))
    is_kept = np.isin(np.asarray(wider.rows), np.asarray(kept.rows))
    turns = (is_kept[1:] != is_kept[:-1]) & ~np.isnan(wider.steps)
    if (turns & (wider.steps == 0) & wider.changes).any():
        return False
    if 5 * np.count_nonzero(turns) <= np.count_nonzero(is_kept) or np.count_nonzero(is_kept) < 2:
        return True
    values = wider.values[0]
    return bool(np.abs(np.diff(values))[turns].mean() <= _ROUGHER * np.abs(np.diff(values[is_kept])).mean())
