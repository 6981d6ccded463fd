"""What a fitted model carries beside its equation, so that a forecast needs no second fit."""

from typing import Annotated, Literal

from pydantic import Field

from coarsefit.core.record import Record
from coarsefit.models.spec import ModelSpec

Positive = Annotated[float, Field(gt=0, le=1e100)]
NonNegative = Annotated[float, Field(ge=0, le=1e100)]


class NoiseDependence(Record):
    """How a column's noise grows with its value, within two spreads of the centre."""

    centre: float
    """The value at which the noise has its stated sd."""
    spread: Positive
    """The column's standard deviation."""
    ratio: Positive
    """The factor on the sd for each spread above the centre."""


class FittedNoise(Record):
    """What lies between the equation and the samples."""

    sd: list[NonNegative]
    """For each column."""
    averaging: Annotated[float, Field(ge=0, le=1)] = 0.0
    """The share of each step that a sample is the mean over."""
    memory: NonNegative = 0.0
    """The time in which the noise's correlation falls by a factor of e. Zero for white noise."""
    dependence: list[NoiseDependence] | None = None
    """For each column, where the noise depends on its value."""


class Uncertainty(Record):
    """The same equation with names for its numbers, and how well those are known."""

    formulas: ModelSpec
    """With the parameters' bounds."""
    values: dict[str, float]
    """The estimates."""
    covariance: list[list[float]]
    """In the order of `values`."""


class Reading(Record):
    """How the fitted columns were read. A forecast reads them so too, unless its request says otherwise."""

    state: list[str]
    """Their names."""
    units: list[str | None]
    """Their units, after `scale`."""
    scale: list[float]
    """The factor on each."""
    transform: list[Literal["log"] | None]
    """Of each."""
    period: list[float | None]
    """Of each, after `scale`."""
    time_unit: str | None
    """The request's `time_unit`."""
    geographic: tuple[int, int] | None
    """The places of longitude and latitude among the columns, from 0."""
    map_centre: tuple[float, float] | None
    """The longitude and latitude that metres are counted from. Null where only displacements matter."""
    year_days: Annotated[float, Field(ge=1, le=366)] | None = None
    """The trading days in a year, where time counts them."""


class Cycle(Record):
    """A periodic level, in the time since the model's `origin`."""

    period: Positive
    """Of the first harmonic."""
    cosines: Annotated[list[float], Field(max_length=64)]
    """The coefficient of cos(2 pi k t / period), for k = 1, 2, ..."""
    sines: Annotated[list[float], Field(max_length=64)]
    """Likewise."""
    growth: float = 0.0
    """Their sum is multiplied by 1 + growth t, or by zero once that is negative."""
    error: NonNegative = 0.0
    """The standard error of the level at any one time."""


class Trend(Record):
    """A slow level with its shifts, as straight lines between knots."""

    times: Annotated[list[float], Field(min_length=2)]
    """Since the model's `origin`."""
    values: Annotated[list[float], Field(min_length=2)]
    """At those times. They have mean zero over the record."""
    slope: float
    """With which it goes on after the last."""
    centre: float
    """The mean of the column without its parts."""
    memory: Positive | None
    """A forecast follows the level through later samples, as their mean over about this time."""
    error: NonNegative
    """The standard error of the present level. Its square grows by as much again in each `memory` ahead."""
    settling: Positive
    """The time in which the state comes to a new level."""


class MovingScale(Record):
    """A factor on the variance of every move, which follows the squares of the recent innovations."""

    response: Annotated[float, Field(ge=0, le=1)]
    """The weight of the latest one."""
    persistence: Annotated[float, Field(ge=0, le=1)]
    """The share of the factor's distance from its usual size that is left after a step."""
    usual: Positive
    """Its usual size."""
    freedom: Annotated[float, Field(gt=2)]
    """Of the Student law that the innovations have, given the factor."""


class ColumnParts(Record):
    """What is added to a column's equation to make its samples."""

    trend: Trend | None = None
    """With any shifts."""
    cycles: list[Cycle] = []
    """Each has mean zero."""
    has_spikes: bool = False
    """A forecast then skips those of its own record."""
    scale: MovingScale | None = None
    """Where the volatility changes."""
