"""Rows on their way to becoming a series."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coarsefit.core.arrays import Floats, Integers, Mask
from coarsefit.data.blockwise import BLOCK, Tally, by_block
from coarsefit.data.report import InputNotes


@dataclass(frozen=True)
class Samples:
    values: Floats  # (states, rows), with NaN in a cell that is missing
    ticks: Floats | None  # None while the rows of each track are one step apart
    tracks: Integers | None  # None for a single track
    errors: Floats | None  # shaped like values
    rows: Integers | None = None  # each sample's row of the table; None while they are the same
    tallies: tuple[Tally, ...] = ()  # of the states, while their values are as they were read

    def __len__(self) -> int:
        return int(self.values.shape[1])

    def take(self, rows: Integers) -> "Samples":
        ticks, tracks = self.times()[rows], None if self.tracks is None else self.tracks[rows]
        errors = None if self.errors is None else self.errors.take(rows, axis=1)
        return Samples(
            self.values.take(rows, axis=1), ticks, tracks, errors, rows if self.rows is None else self.rows[rows]
        )

    def without(self, unwanted: Mask, reason: str, notes: InputNotes) -> "Samples":
        if not unwanted.any():
            return self
        notes.drop(reason, np.count_nonzero(unwanted))
        return self.take(np.flatnonzero(~unwanted))

    def at(self, ticks: Floats) -> "Samples":
        return replace(self, ticks=ticks)

    def times(self) -> Floats:
        """The ticks; with no time column, each row's place in its track."""
        if self.ticks is not None:
            return self.ticks
        places = np.arange(len(self), dtype=np.float64)
        if self.tracks is not None and len(self):
            places -= np.repeat(self._origins, np.diff(self.offsets))
        return places

    def times_of(self, rows: Integers) -> Floats:
        if self.ticks is not None:
            return self.ticks[rows]
        return np.asarray(rows - self._origins[np.searchsorted(self.offsets, rows, side="right") - 1], np.float64)

    @cached_property
    def _origins(self) -> Integers:
        """The row at which each run's track would have begun: it goes on from where the track's earlier runs ended."""
        starts, lengths = self.offsets[:-1].copy(), np.diff(self.offsets)
        if self.tracks is not None:
            order = np.argsort(self.tracks[starts], kind="stable")
            labels, before = self.tracks[starts[order]], np.cumsum(lengths[order]) - lengths[order]
            starts[order] -= before - before[np.searchsorted(labels, labels)]
        return starts

    @cached_property
    def offsets(self) -> Integers:
        """Where each run of one track's rows begins; the last entry is the end."""
        inner = np.empty(0) if self.tracks is None else np.flatnonzero(self.tracks[1:] != self.tracks[:-1]) + 1
        return np.concatenate([[0], inner, [len(self)]]).astype(np.int64)

    @cached_property
    def steps(self) -> Floats:
        """The time to the next row; NaN where that is of another track."""
        steps = np.diff(self.times())
        steps[self.offsets[1:-1] - 1] = np.nan
        return steps

    @cached_property
    def step_range(self) -> tuple[float, float]:
        """The lowest and highest step, which is all that clean input needs: found without keeping the steps."""
        ticks, joins = self.times(), self.offsets[1:-1] - 1

        def of_block(start: int) -> tuple[float, float]:
            block = ticks[start : start + BLOCK + 1]
            steps = block[1:] - block[:-1]
            if len(joins):
                steps[joins[slice(*np.searchsorted(joins, [start, start + BLOCK]))] - start] = np.nan
            return np.fmin.reduce(steps, initial=np.inf), np.fmax.reduce(steps, initial=-np.inf)

        lows, highs = zip((np.inf, -np.inf), *by_block(of_block, len(ticks) - 1), strict=True)
        return float(min(lows)), float(max(highs))

    @cached_property
    def changes(self) -> Mask:
        """Whether the next row has other values."""
        later, earlier = self.values[:, 1:], self.values[:, :-1]
        changes: Mask = np.asarray(((later != earlier) & ~(np.isnan(later) & np.isnan(earlier))).any(axis=0))
        return changes

    @cached_property
    def incomplete(self) -> Mask:
        if self.tallies and all(math.isfinite(tally.mean) for tally in self.tallies):
            return np.zeros(len(self), bool)
        return np.asarray(~np.isfinite(self.values).all(axis=0))

    @cached_property
    def empty(self) -> Mask:
        if len(self.values) == 1 or not self.incomplete.any():
            return self.incomplete
        return np.asarray(np.isnan(self.values).all(axis=0))

    def hiding(self, cells: Mask) -> "Samples":
        return replace(self, values=np.where(cells, np.nan, self.values), tallies=())
