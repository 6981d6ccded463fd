"""The work of a command, done in this process by the functions behind the routes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coarsefit.api.request import EstimateFields, ForecastFields
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.data.fields import InputFields

from coarsefit_service.cli.failures import Failure
from coarsefit_service.cli.files import Input
from coarsefit_service.cli.terminal import Bar
from coarsefit_service.schemas.errors import problem_of
from coarsefit_service.schemas.field_types import Json
from coarsefit_service.schemas.fields import GroupFields
from coarsefit_service.schemas.forms import Fields, checked

if TYPE_CHECKING:
    from coarsefit_service.operations.estimate import Source


@contextmanager
def _working() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Failure.of(problem_of(refusal).model_dump()) from None


def _upload(data: Input, given: Json) -> "Source":
    from coarsefit_service.operations.estimate import Forced, Upload

    upload = Upload.of(data) if isinstance(data, Path) else Upload(data)
    return Forced(upload, Upload(given["forcing"])) if "forcing" in given else upload


def _checked(schema: type[Fields], given: Json) -> Fields:
    return checked(schema, {name: value for name, value in given.items() if name != "forcing"})


class Local:
    """Fields are checked before anything heavy is loaded, so that a slip is answered at once."""

    def __init__(self, bar: Bar) -> None:
        self._bar, self._control = bar, Control(on_progress=bar.advance)

    @_working()
    def estimate(self, data: Input, given: Json, as_table: bool) -> tuple[bytes, bytes | None]:
        fields = _checked(GroupFields if "group" in given else EstimateFields, given)
        from coarsefit_service.operations.estimate import estimate

        self._bar.stage("Fitting")
        fit: Any = estimate
        if "group" in given:
            from coarsefit_service.operations.groups import estimate_groups as fit
        answer = fit(_upload(data, given), fields, self._control)
        if not as_table:
            return answer.model_dump_json().encode(), None
        from coarsefit_service.operations.csv_table import as_csv

        return answer.model_dump_json().encode(), as_csv(answer)

    @_working()
    def forecast(self, data: Input, given: Json) -> bytes:
        fields = _checked(ForecastFields, given)
        from coarsefit_service.operations.forecast import forecast

        self._bar.stage("Forecasting")
        return forecast(_upload(data, given), fields, self._control).model_dump_json().encode()

    @_working()
    def inspect(self, data: Input, given: Json) -> bytes:
        fields = _checked(InputFields, given)
        from coarsefit_service.operations.estimate import inspect

        self._bar.stage("Reading")
        return inspect(_upload(data, given), fields).model_dump_json().encode()

    @_working()
    def view(self, data: Input, given: Json) -> bytes:
        from coarsefit_service.web.view import view

        self._bar.stage("Reading")
        return view(_upload(data, given), _checked(InputFields, given)).model_dump_json().encode()

    @_working()
    def fitted_view(self, data: Input, given: Json) -> bytes:
        from coarsefit_service.web.view import fitted_view

        self._bar.stage("Reading")
        return fitted_view(_upload(data, given), _checked(EstimateFields, given)).model_dump_json().encode()

    @_working()
    def simulate(self, given: Json, kind: str, with_truth: bool) -> tuple[Iterable[bytes], Json | None]:
        from coarsefit_service.operations.simulate import WRITERS, SimulateRequest, simulate

        request = checked(SimulateRequest, given)
        self._bar.stage("Simulating")
        simulation = simulate(request, self._control)
        return WRITERS[kind](simulation), simulation.effective.model_dump() if with_truth else None

    @_working()
    def models(self) -> bytes:
        from coarsefit_service.schemas.catalogue import catalogue

        return catalogue().model_dump_json().encode()
