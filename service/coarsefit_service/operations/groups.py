"""One table as many fits: its rows are split by the labels in a column."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from coarsefit.core.arrays import Integers
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.data.fields import InputFields
from coarsefit.data.lookup import find_columns
from coarsefit.data.numbers import Parser
from coarsefit.data.preparation.labels import NO_TRACK, kept_rows, track_numbers
from coarsefit.data.report import InputNotes
from coarsefit.data.table import Column, Table, as_text

from coarsefit_service.operations import estimate as work
from coarsefit_service.schemas.errors import Problem, problem_of
from coarsefit_service.schemas.fields import GroupFields
from coarsefit_service.schemas.responses import Answer, Brief, GroupFit, Groups
from coarsefit_service.settings import settings


@dataclass(frozen=True)
class Rows:
    """Rows of an upload that has been read already."""

    rows: Table
    assumptions: list[str]  # made in reading it
    hash: str  # of the whole upload
    forcing_hash: str | None = None

    def table(self, fields: InputFields, notes: InputNotes) -> Table:
        notes.assumptions += self.assumptions
        return self.rows

    def digest(self) -> str:
        return self.hash

    def between(self, start: int, stop: int) -> "Rows":
        return replace(self, rows=self.rows.between(start, stop))


@dataclass(frozen=True)
class Split:
    source: Rows  # one group after another, by rising label
    offsets: list[int]
    columns: list[str]
    labels: list[list[str]]  # of each group, in each of those columns
    dropped: dict[str, int]


def split(source: work.Source, fields: GroupFields, control: Control) -> Split:
    assert fields.group is not None
    if fields.layout == "rows":
        remedy = "Leave out `group`, or send the table with one sample in each row."
        raise Refusal("invalid_field", "With a track in each row there is no column to group by.", remedy, "group")
    notes = InputNotes(control=control)
    table = source.table(fields, notes)
    columns = find_columns(table, fields.group, "group")
    numbers = track_numbers(columns, notes)
    wanted = numbers != NO_TRACK
    notes.drop("no_group", np.count_nonzero(~wanted))
    if not wanted.any():
        raise Refusal("no_rows", "No row has a label in `group`.", "Choose another column.", "group")
    if fields.keep:  # a group that `keep` empties was not asked for, and so has not failed
        asked = np.isin(numbers, numbers[kept_rows(Parser(table, fields.decimal, InputNotes()), fields.keep)])
        notes.drop("keep", np.count_nonzero(wanted & ~asked))
        wanted &= asked
        if not wanted.any():
            raise Refusal("no_rows", "No row with a label in `group` is left.", "Widen the filter.", "keep")
    rows = np.flatnonzero(wanted)
    rows = rows[np.argsort(_places(columns, numbers, rows), kind="stable")]
    starts = np.flatnonzero(np.diff(numbers[rows], prepend=NO_TRACK))
    if len(starts) > settings().groups:
        cause = f"`group` makes {len(starts):,} groups, and the limit is {settings().groups:,}."
        raise Refusal("too_many_groups", cause, "Choose a column with fewer labels, or some with `keep`.", "group")
    labels = zip(*(_spelled(column.cells.gather(rows[starts])) for column in columns), strict=True)
    table = replace(table, columns=tuple(_as_label(each) if each in columns else each for each in table.columns))
    return Split(
        Rows(table.take(rows), notes.assumptions, source.digest(), source.forcing_hash),
        [*starts.tolist(), len(rows)],
        [column.name for column in columns],
        [list(each) for each in labels],
        dict(notes.dropped),
    )


def _places(columns: list[Column], numbers: Integers, rows: Integers) -> Integers:
    """Where each row's group stands. Decimals are told apart as text, like 1.1 and 1.10, but 2.5 comes before 10.5."""
    some_row = np.full(numbers.max() + 1, rows[0])
    some_row[numbers[rows]] = rows
    keys = []
    for column in columns:
        own = replace(column, cells=column.cells.gather(some_row))
        if own.cells.dtype == pl.String and column.kind == "number":
            keys.append(own.text().str.replace(",", ".", literal=True).cast(pl.Float64, strict=False))
        keys.append(pl.Series(track_numbers([own], InputNotes())))
    order = np.lexsort([key.to_numpy() for key in reversed(keys)])
    return np.argsort(order)[numbers[rows]]


def _spelled(cells: pl.Series) -> list[str]:
    text = as_text(cells).str.strip_chars().str.head(200)
    return (text.str.strip_suffix(".0") if cells.dtype.is_float() else text).to_list()


def _as_label(column: Column) -> Column:
    """Within a group the column is constant: a `day` that numbers the groups is neither their time nor a state."""
    return column if column.kind == "date" or column.role in ("track", "id") else replace(column, declared_role="index")


def group_fit(number: int, labels: list[str], outcome: Answer | Problem) -> GroupFit:
    is_fitted = isinstance(outcome, Answer)
    return GroupFit(
        number=number,
        group=" ".join(labels),
        labels=labels,
        status="succeeded" if is_fitted else "failed",
        result=Brief(**{name: getattr(outcome, name) for name in Brief.model_fields}) if is_fitted else None,
        error=outcome if isinstance(outcome, Problem) else None,
    )


def gathered(columns: list[str], dropped: dict[str, int], fits: list[GroupFit]) -> Groups:
    failed = sum(fit.result is None for fit in fits)
    return Groups(columns=columns, succeeded=len(fits) - failed, failed=failed, dropped=dropped, groups=fits)


def estimate_groups(source: work.Source, fields: GroupFields, control: Control | None = None) -> Groups:
    """What a job with `group` gives, in this process and one group after another."""
    control = control or Control()
    groups, fits = split(source, fields, control), []
    for index, labels in enumerate(groups.labels):
        own = _share_of(control, index, len(groups.labels))
        own.check(0)
        outcome: Answer | Problem
        try:
            outcome = work.estimate(groups.source.between(*groups.offsets[index : index + 2]), fields, own)
        except Refusal as refusal:
            control.check()  # a cancellation is not this group's fault
            outcome = problem_of(refusal)
        fits.append(group_fit(index + 1, labels, outcome))
    return gathered(groups.columns, groups.dropped, fits)


def _share_of(control: Control, index: int, count: int) -> Control:
    """The control of one of several equal stages."""
    report: Callable[[float], None] = control.on_progress or (lambda _: None)
    return replace(control, on_progress=lambda progress: report((index + progress) / count))
