"""POST /estimate and POST /inspect."""

from collections.abc import Callable

from coarsefit.record import Record
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from coarsefit_service import work
from coarsefit_service.answers import Answer, Inspection
from coarsefit_service.bodies import read_body
from coarsefit_service.requests import EstimateFields, EstimateRequest, InputFields, InspectRequest
from coarsefit_service.specification import takes_data

router = APIRouter(tags=["fitting"])


@router.post("/estimate", response_model=Answer, openapi_extra=takes_data(EstimateRequest))
async def estimate(request: Request) -> Response:
    """Fits dX = f(X) dt + sqrt(g(X)) dW to a time series, with intervals and a verdict.

    The lag, the observation noise and the estimator are chosen from the data.
    """
    source, fields = await read_body(request, EstimateFields, EstimateRequest)
    return await _answer(lambda: work.estimate(source, fields))


@router.post("/inspect", response_model=Inspection, openapi_extra=takes_data(InspectRequest))
async def inspect(request: Request) -> Response:
    """Shows how the input would be read, without fitting it."""
    source, fields = await read_body(request, InputFields, InspectRequest)
    return await _answer(lambda: work.inspect(source, fields))


async def _answer(job: Callable[[], Record]) -> Response:
    """Works off the event loop, so that other requests are answered meanwhile."""
    return Response(await run_in_threadpool(lambda: job().model_dump_json()), media_type="application/json")
