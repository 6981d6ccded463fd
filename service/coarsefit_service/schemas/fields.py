"""The fields that the service and the command line add to those of the engine."""

from typing import Annotated

from coarsefit.api.request import EstimateFields
from coarsefit.core.plan import Plan
from coarsefit.core.record import Record
from coarsefit.data.fields import ColumnName
from coarsefit.models.spec import ModelSpec
from pydantic import Field


class GroupFields(EstimateFields):
    """How to read the input, what to fit to it, and how to split it."""

    group: ColumnName | Annotated[list[ColumnName], Field(min_length=1)] | None = None
    """A column, or columns, such as a symbol or a day: the rows with each label are fitted on their own."""


class SimulateFields(Plan):
    """The request without the types of a fitted model, which would load the engine for the command line's help."""

    system: str | None = None
    """A reference system's name (see /models)."""
    model: ModelSpec | str | None = None
    """Formulas, a preset's name, or an answer that was saved as JSON."""
    start: Annotated[float | list[float] | list[list[float]] | None, Field(union_mode="left_to_right")] = None
    """One point, or a list of points that share the tracks equally. With one state, a point is a number. By default
    a typical point of a system or of a fitted model, and zero for formulas."""


class ForcingFile(Record):
    """For the command line, whose options come from types."""

    forcing: bytes | None = None
    """A second file: `inputs`, with a time column of their own."""
