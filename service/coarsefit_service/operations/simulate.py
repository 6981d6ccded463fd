"""From a request for a simulation to its record, as JSON, CSV or npz. Nothing here knows of HTTP."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.control import Control
from coarsefit.core.plan import Plan
from coarsefit.core.record import Record
from coarsefit.core.refusal import Refusal
from coarsefit.data.forcing import Forcing
from coarsefit.models.fitted import FittedModel
from coarsefit.models.spec import ModelSpec
from coarsefit.simulation.limit import Effective
from coarsefit.simulation.paths import Budget, Simulation, simulated
from coarsefit.simulation.systems.catalogue import SYSTEMS
from numpy.lib import format as npy
from numpy.typing import NDArray
from pydantic_core import to_json

from coarsefit_service.schemas.fields import SimulateFields
from coarsefit_service.settings import settings

_BLOCK_VALUES = 2**17
Column = Callable[[Integers], NDArray[Any]]  # its values in these rows


class SimulateRequest(SimulateFields):
    """A `system` or a `model`, and how to run and observe it."""

    model: ModelSpec | FittedModel | Effective | str | None = None  # type: ignore[assignment]
    """Formulas, a preset's name, or the `model` of an answer or the `effective` of a simulation as it is."""


class Simulated(Record):
    """A simulated record, and the truth behind it."""

    effective: Effective
    """The true equation at large scales."""
    settings: Plan
    """How the record was made, with every default filled in."""
    data: dict[str, list[float]]
    """The columns `time`, `track` if there are several, one for each observed column, and any states and inputs,
    as /estimate takes them."""


def simulate(request: SimulateRequest, control: Control | None = None) -> Simulation:
    source = request.model if request.system is None else request.system
    if source is None or (request.system is not None and request.model is not None):
        raise Refusal(
            "missing_field" if source is None else "invalid_field",
            "A simulation needs exactly one of `system` and `model`.",
            f"Give formulas as `model`, or as `system` one of {', '.join(SYSTEMS)}.",
            "system",
        )
    plan = Plan(**{name: getattr(request, name) for name in Plan.model_fields})
    budget = Budget(settings().simulation_values, settings().simulation_steps)
    return simulated(source, plan, request.start, control, budget, is_system=request.system in SYSTEMS)


@dataclass(frozen=True)
class _Table:
    """Made a block at a time, so that a record takes no more memory than its paths."""

    columns: dict[str, Column]
    height: int

    @staticmethod
    def of(simulation: Simulation) -> "_Table":
        (tracks, samples, width), dt = simulation.paths.shape, simulation.plan.dt
        assert dt is not None
        values, rate = simulation.paths.reshape(-1, width), 1 / dt

        def times(rows: Integers) -> Floats:
            # Dividing by a whole rate gives times such as 0.3, where multiplying by the step gives 0.30000000000000004.
            return np.asarray(rows % samples / rate if rate.is_integer() else rows % samples * dt)

        def of_input(forcing: Forcing) -> Column:
            return lambda rows: forcing.at(times(rows), np.zeros(1, np.int64))

        clock: dict[str, Column] = {"time": times}
        if tracks > 1:
            clock["track"] = lambda rows: rows // samples
        own: dict[str, Column] = {name: values[:, k].__getitem__ for k, name in enumerate(simulation.names)}
        own |= {name: of_input(each) for name, each in simulation.inputs.items()}
        if clash := set(own) & set(clock):
            raise Refusal("bad_model", f"A state or an input is called {clash.pop()}.", "Rename it.", "model")
        return _Table(clock | own, tracks * samples)

    def blocks(self, width: int = 1) -> Iterator[Integers]:
        step = _BLOCK_VALUES // width
        return (np.arange(first, min(first + step, self.height)) for first in range(0, self.height, step))


def as_json(simulation: Simulation) -> Iterator[bytes]:
    """A `Simulated`. Its columns are written from their arrays, which is several times faster than from lists."""
    import polars as pl

    head, table = Simulated(effective=simulation.effective, settings=simulation.plan, data={}), _Table.of(simulation)

    def pieces() -> Iterator[bytes]:
        before = head.model_dump_json(exclude={"data"}).removesuffix("}").encode() + b',"data":{'
        for name, column in table.columns.items():
            before += to_json(name) + b":["
            for rows in table.blocks():
                pl.DataFrame({"": column(rows)}).select(pl.all().implode()).write_ndjson(text := io.BytesIO())
                yield before + text.getvalue().removeprefix(b'{"":[').removesuffix(b"]}\n")
                before = b","
            before = b"],"
        yield b"]}}"

    return pieces()


def as_csv(simulation: Simulation) -> Iterator[bytes]:
    import polars as pl

    def lines(rows: Integers) -> bytes:
        frame = pl.DataFrame({name: column(rows) for name, column in table.columns.items()})
        frame.write_csv(text := io.BytesIO(), include_header=not rows[0])
        return text.getvalue()

    table = _Table.of(simulation)
    return map(lines, table.blocks(len(table.columns)))


class _Pipe(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been taken from it."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._written.append(bytes(piece))
        return len(self._written[-1])

    def taken(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)


def as_npz(simulation: Simulation) -> Iterator[bytes]:
    def pieces() -> Iterator[bytes]:
        with zipfile.ZipFile(pipe := _Pipe(), "w") as archive:
            for name, column in table.columns.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                    header = npy.header_data_from_array_1_0(column(np.arange(1))) | {"shape": (table.height,)}
                    npy.write_array_header_1_0(file, header)
                    for rows in table.blocks():
                        file.write(column(rows).tobytes())
                        yield pipe.taken()
        yield pipe.taken()

    table = _Table.of(simulation)
    return pieces()


# Each raises any refusal when it is called, before its first piece is asked for.
WRITERS: dict[str, Callable[[Simulation], Iterator[bytes]]] = {"json": as_json, "csv": as_csv, "npz": as_npz}
MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "npz": "application/x-npz"}
