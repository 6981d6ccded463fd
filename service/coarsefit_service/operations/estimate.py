"""The work behind /estimate and /inspect, free of HTTP."""

import gc
import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

import coarsefit
import numpy as np
from coarsefit.api.request import EstimateFields
from coarsefit.core.arrays import spread_indices
from coarsefit.core.control import Control
from coarsefit.core.quantities import with_nulls
from coarsefit.data.content import Content, mapped_path
from coarsefit.data.fields import InputFields
from coarsefit.data.inputs.second_file import with_forcing
from coarsefit.data.lookup import references
from coarsefit.data.preparation.columns import Chosen
from coarsefit.data.preparation.prepare import prepare
from coarsefit.data.readers import read_table
from coarsefit.data.readers.json import table_from_json
from coarsefit.data.readers.long_json import compact
from coarsefit.data.report import InputNotes, InputReport
from coarsefit.data.table import Column, Table

from coarsefit_service.schemas.responses import Answer, ColumnReport, Inspection, Preview, Provenance

_SHOWN = 1000  # samples and columns in an inspection


class Source(Protocol):
    """A request's data."""

    def table(self, fields: InputFields, notes: InputNotes) -> Table: ...

    def digest(self) -> str: ...

    @property
    def forcing_hash(self) -> str | None: ...


@dataclass(frozen=True)
class Upload:
    content: Content
    hash: str | None = None  # if it was taken as the file arrived
    forcing_hash = None

    @staticmethod
    def of(path: Path) -> "Upload":
        return Upload(mapped_path(path))

    def table(self, fields: InputFields, notes: InputNotes) -> Table:
        return read_table(self.content, notes, fields.sheet, by_rows=fields.layout == "rows")

    def digest(self) -> str:
        return self.hash or hashlib.blake2b(self.content).hexdigest()


@dataclass(frozen=True)
class Inline:
    data: Any
    forcing_hash = None

    def table(self, fields: InputFields, notes: InputNotes) -> Table:
        return table_from_json(self.data, by_rows=fields.layout == "rows")

    def digest(self) -> str:
        digest = hashlib.blake2b()
        for piece in compact(self.data):
            digest.update(piece)
        return digest.hexdigest()


@dataclass(frozen=True)
class Forced:
    """Data with a second table, of inputs."""

    data: Source
    forcing: Source

    def table(self, fields: InputFields, notes: InputNotes) -> Table:
        return with_forcing(self.data.table(fields, notes), self.forcing.table, fields, notes)

    def digest(self) -> str:
        return self.data.digest()

    @property
    def forcing_hash(self) -> str:
        return self.forcing.digest()


def warm_up() -> None:
    """Loads the kernels, and what the readers load on first use."""
    gc.disable()  # loading makes many objects and little garbage
    try:
        from coarsefit.api import pipeline

        pipeline.warm_up()
        inspect(Upload(b"t,x\n0,0.5\n1,0.2\n"), InputFields())
        gc.freeze()  # they all stay, so later collections need not walk through them
    finally:
        gc.enable()


def estimate(source: Source, fields: EstimateFields, control: Control | None = None) -> Answer:
    from coarsefit.api.fit_table import fit_table

    notes = InputNotes(control=control or Control())
    with ThreadPoolExecutor(1) as pool:  # hashing releases the interpreter, and so costs no waiting
        digest = pool.submit(source.digest)
        result, prepared = fit_table(source.table(fields, notes), fields, notes)
    request, forcing_hash = _filled_in(fields, prepared.chosen, result.input), source.forcing_hash
    provenance = Provenance(
        version=coarsefit.__version__,
        input_hash=f"blake2b:{digest.result()}",
        forcing_hash=forcing_hash and f"blake2b:{forcing_hash}",
        request=request,
    )
    return Answer(**dict(result), provenance=provenance)


def inspect(source: Source, fields: InputFields, control: Control | None = None) -> Inspection:
    notes = InputNotes(control=control or Control())
    prepared = prepare(source.table(fields, notes), fields, notes)
    chosen, samples = prepared.chosen, prepared.samples
    uses: dict[Column, Literal["time", "track", "state", "input"]] = dict.fromkeys(chosen.states, "state")
    uses |= dict.fromkeys(chosen.times, "time")
    uses |= dict.fromkeys(chosen.tracks, "track")
    uses |= dict.fromkeys(chosen.inputs.values(), "input")
    uses |= dict.fromkeys(chosen.forcing_times, "time")

    def columns(table: Table | None) -> list[ColumnReport]:
        return [
            ColumnReport(number=each.number, name=each.name, unit=each.unit, kind=each.kind, used_as=uses.get(each))
            for each in (table.columns[:_SHOWN] if table else ())
        ]

    shown = spread_indices(len(samples), _SHOWN)
    tracks, times = np.searchsorted(samples.offsets, shown, side="right") - 1, samples.times()[shown] * prepared.tick
    preview = Preview(
        time=prepared.own_times()[shown].tolist(),
        track=tracks.tolist(),
        values=[with_nulls(row) for row in samples.values[:, shown]],
        inputs={name: each.at(times, tracks).tolist() for name, each in prepared.inputs.items()},
    )
    return Inspection(
        input=prepared.report,
        columns=columns(chosen.table),
        forcing_columns=columns(chosen.table.forcing),
        preview=preview,
    )


def _filled_in(fields: EstimateFields, chosen: Chosen, report: InputReport) -> EstimateFields:
    names = references(chosen.table.columns)
    inferred: dict[str, Any] = {
        "time": names[chosen.times[0]] if chosen.times else "none",
        "direction": report.direction,
        "sheet": report.sheet,
        "report_time_unit": report.time_unit,
    }
    if chosen.table.forcing:
        inferred["forcing_time"] = references(chosen.table.forcing.columns)[chosen.forcing_times[0]]
        inferred["forcing_sheet"] = chosen.table.forcing.sheet
    if fields.layout == "long":
        inferred["state"] = [names[column] for column in chosen.states]
        inferred["track"] = [names[column] for column in chosen.tracks] or "none"
    given = {name: getattr(fields, name) for name in EstimateFields.model_fields}
    return EstimateFields.model_construct(**given | inferred)
