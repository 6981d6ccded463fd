"""What the permeability problem takes and gives."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field

from coarsefit.core.quantities import Band, with_nulls
from coarsefit.core.record import Record
from coarsefit.core.verdict import Check, Verdict
from coarsefit.homogenization.cell_records import Matrix, Positive
from coarsefit.homogenization.media import Formula, Tensor

MAX_READINGS = 100_000

Number = Annotated[float, Field(ge=-1e30, le=1e30)]
Size = Annotated[float, Field(ge=0, le=1e30)]
Ends = Annotated[list[Number], Field(min_length=2, max_length=2)]
Kind = Literal["point", "average", "gradient"]
Axis = Literal["x", "y"]


class PressureReading(Record):
    """One reading."""

    x: Number
    """Its position."""
    y: Number | None = None
    """Its second coordinate, in two dimensions."""
    value: Number | None = None
    """What was read. The forward mode takes none."""
    kind: Kind | None = None
    """The pressure at a `point`, its local `average`, or its `gradient`. By default `average` if there is a width."""
    width: Size = 0
    """The side of the interval or square, centred on the position and cut to the domain, that is averaged over."""
    direction: Axis | None = None
    """The axis of a gradient, in two dimensions."""


class PressureReadings(Record):
    """Readings as columns. `kind`, `width` and `direction` are one for all, or one for each."""

    x: list[Number] | None = None
    """The positions."""
    y: list[Number] | None = None
    """Their second coordinates, in two dimensions."""
    value: list[Number] | None = None
    """What was read. The forward mode takes none."""
    kind: Kind | list[Kind] | None = None
    """The pressure at a `point`, its local `average`, or its `gradient`. By default `average` if there is a width."""
    width: Size | list[Size] = 0
    """The side of the interval or square, centred on the position and cut to the domain, that is averaged over."""
    direction: Axis | list[Axis] | None = None
    """The axis of a gradient, in two dimensions."""


class ProfilePrior(Record):
    """A Gaussian prior on u(x), with covariance sd² exp(-distance²/(2 length²))."""

    mean: Annotated[float, Field(ge=-200, le=200)] | None = None
    """By default the constant that fits best."""
    sd: Annotated[float, Field(ge=1e-6, le=5)] = 1
    """How far u may stray from the mean."""
    length: Positive | None = None
    """The distance over which u changes: at least a fiftieth of the domain, and by default a fifth."""


class SmallScales(Record):
    """Random relative changes of 1/k, with covariance sd² exp(-distance/length)."""

    sd: Annotated[float, Field(ge=0, le=10)] | None = None
    """Their size. Estimated when left out."""
    length: Positive | None = None
    """Their correlation length. By default `epsilon`, or a hundredth of the domain."""


class Tracer(Record):
    """A particle that moves at the Darcy velocity over the porosity."""

    start: Number | None = None
    """Where it is released. By default a quarter of the way along the domain."""
    end: Number | None = None
    """Where it is awaited. By default the end of the domain that it flows towards."""
    porosity: Annotated[float, Field(ge=1e-9, le=1)] = 1
    """The share of the volume that is open to flow."""


class PermeabilityRequest(Record):
    """The flow -div(exp(u) A grad p) = f, with readings of p. With `medium`, readings are made instead of fitted."""

    domain: Ends | Annotated[list[Ends], Field(min_length=1, max_length=2)] = [0.0, 1.0]
    """An interval [from, to], or a rectangle [[from, to], [from, to]]."""
    source: Formula = 1
    """f, a formula of x and y."""
    tensor: Tensor = 1
    """A, which is known: a positive number or formula, or a symmetric matrix of them."""
    boundary: Formula = 0
    """The pressure on the boundary, a formula of x and y."""
    readings: PressureReadings | list[PressureReading] | None = None
    """An object of columns, or a list of objects."""
    noise: Literal["auto"] | Size | list[Size] = "auto"
    """The readings' standard deviation, for all or for each. `auto` estimates it, and in the forward mode adds none."""
    epsilon: Size | None = None
    """The period of the medium's small scales, or 0 if it has none. Gradients are checked against it, and intervals
    allow for the bias of that order. Left out, they allow for at least a hundredth of the domain."""
    parameters: dict[str, float] = {}
    """Values of the other names in the formulas."""
    level: Annotated[float, Field(gt=0, le=0.999999)] = 0.95
    """The level of intervals and bands."""
    prior: ProfilePrior | None = None
    """In one dimension: fit a smooth u(x) under this prior. `{}` takes the defaults."""
    small_scales: SmallScales | None = None
    """In one dimension: treat the small scales as a correlated error. `{}` estimates their size, as is done
    under a `prior` unless `epsilon` is 0."""
    tracer: Tracer | None = None
    """In one dimension: the tracer whose travel time is predicted. With `prior` there is one by default."""
    medium: Tensor | None = None
    """Forward mode: the permeability K of the unit cell. The medium is exp(u(x)) K(x/epsilon)."""
    log_permeability: Formula | None = None
    """Forward mode: the large-scale u(x), by default 0."""
    count: Annotated[int, Field(ge=1)] | None = None
    """Forward mode: how many readings to take at random places, where `readings` gives none. By default 100."""
    seed: Annotated[int, Field(ge=0)] = 0
    """Forward mode: the seed of the places and the noise."""


class Inferred(Record):
    """An estimate that the readings may leave unbounded."""

    value: float | None
    """The estimate, or null if there is none."""
    stderr: float | None
    """Its standard error."""
    interval: tuple[float | None, float | None]
    """At the requested level. An end is null where there is no limit."""

    @classmethod
    def of(cls, value_and_ends: Iterable[float], stderr: float, **others: Any) -> Self:
        error, value, low, high = with_nulls(np.array([stderr, *value_and_ends]))
        return cls(value=value, stderr=error, interval=(low, high), **others)


class ReadingGroup(Record):
    """What one sort of reading says alone."""

    count: int
    """How many there are."""
    used: bool
    """Whether they enter the estimate."""
    resistivity: Inferred
    """exp(-u) from these alone."""
    noise: float
    """Their standard deviation: the root mean square of what was given, or else estimated."""


class PermeabilityProfile(Record):
    """A smooth u(x)."""

    x: list[float]
    """The grid."""
    log_permeability: Band
    """The posterior mode and its pointwise band."""
    prior: ProfilePrior
    """The prior, with its defaults filled in."""


class TravelTime(Inferred):
    """The time that a tracer takes. Null if the flow does not carry it there."""

    tracer: Tracer
    """The tracer, with its defaults filled in."""


class PermeabilityFit(Record):
    """The homogenized log-permeability."""

    verdict: Verdict
    """Whether the intervals can be trusted."""
    log_permeability: Inferred
    """u, or with `prior` its mean over the domain."""
    permeability: Inferred
    """exp(u), the factor on `tensor`."""
    resistivity: Inferred
    """exp(-u), in which the pressure is linear. It is zero or less when no u fits."""
    groups: dict[str, ReadingGroup]
    """A constant u fitted to the `pressure` readings alone, and to the `gradient` readings alone."""
    profile: PermeabilityProfile | None = None
    """With `prior`."""
    travel_time: TravelTime | None = None
    """With `prior` or `tracer`."""
    small_scales: SmallScales | None = None
    """With `small_scales` or `prior`: their size and length."""
    checks: list[Check]
    """The tests behind the verdict."""
    cells: list[int]
    """The finite elements along each axis."""


class MadeReadings(Record):
    """Readings of a two-scale medium, and the truth that a fit to them should find."""

    readings: PressureReadings
    """As the inverse mode takes them."""
    effective_permeability: Matrix
    """The homogenized tensor of `medium`."""
    effective_log_permeability: float | None
    """The true u, where the homogenized medium is a constant multiple of `tensor`."""
    error: float
    """The largest change in a reading between the last two grids."""
    cells: list[int]
    """The finite elements along each axis."""
