"""A request's body, JSON or multipart, as its fields and its data."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from typing import TypeVar

from coarsefit.core import memory
from coarsefit.core.record import Record
from coarsefit.core.refusal import Refusal
from coarsefit.data import limits
from coarsefit.data.content import Content
from coarsefit.data.fields import InputFields
from coarsefit.data.readers.long_json import OBJECT_BYTES, PIECE_BYTES, LongObject, compact, parse_json
from coarsefit.data.spool import Spool
from coarsefit.models.spec import ModelSpec
from fastapi import Request
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from coarsefit_service.http.multipart import read_form
from coarsefit_service.http.runner import run
from coarsefit_service.operations.estimate import Forced, Inline, Source, Upload
from coarsefit_service.schemas.errors import invalid_request, malformed_json
from coarsefit_service.schemas.forms import fields_from_text
from coarsefit_service.schemas.requests import InlineData
from coarsefit_service.settings import settings

Fields = TypeVar("Fields", bound=InputFields)
Body = TypeVar("Body", bound=Record)
_FIELD_BYTES = 2 * OBJECT_BYTES  # of memory, for a byte of fields: they are parsed, and then validated


async def read_body(request: Request, schema: type[Fields], with_data: type[Fields]) -> tuple[Source, Fields]:
    """`with_data` is the schema with the `data` field that JSON has in place of a file."""
    with closing(Spool()) as spool, closing(Spool()) as second:
        fields = await read_fields(request, schema, with_data, (spool, second), settings().upload_bytes)
        if isinstance(fields, InlineData):
            inline = Inline(fields.data)
            return inline if fields.forcing is None else Forced(inline, Inline(fields.forcing)), fields
        upload = Upload(await run_in_threadpool(spool.content))
        return Forced(upload, Upload(await run_in_threadpool(second.content))) if second.size else upload, fields


async def read_fields(
    request: Request, schema: type[Fields], with_data: type[Fields], spools: tuple[Spool, Spool], limit: int
) -> Fields:
    """A form's `file` and `forcing` go to the spools, while JSON keeps its data among the fields."""
    media_type = _media_type(request)
    if media_type == "application/json":
        return await _json_fields(request, with_data, limit)
    if media_type != "multipart/form-data":
        raise Refusal(
            "unsupported_media_type",
            "The body is neither JSON nor a multipart form.",
            "Send application/json, or multipart/form-data with a `file`; with curl, use --json or -F.",
        )
    texts = await read_form(request.headers["content-type"], _limited(request, limit), *spools)
    size = sum(len(text) for each in texts.values() for text in each)
    return await _parse(request, size, lambda: _from_form(schema, texts, size))


async def read_json(request: Request, schema: type[Body]) -> Body:
    if _media_type(request) != "application/json":
        raise Refusal(
            "unsupported_media_type", "The body is not JSON.", "Send application/json; with curl, use --json."
        )
    return await _json_fields(request, schema, settings().upload_bytes)


def declared_size(request: Request) -> int:
    declared = request.headers.get("content-length", "")
    return int(declared) if declared.isdecimal() else 0


async def _json_fields(request: Request, schema: type[Body], limit: int) -> Body:
    with closing(Spool()) as spool:
        async for chunk in _limited(request, min(limit, settings().json_bytes)):
            spool.add(chunk)
            if spool.is_due:
                await run_in_threadpool(spool.flush)
        content = await run_in_threadpool(spool.content)
    return await _parse(request, len(content), lambda: _from_json(schema, content))


async def _parse(request: Request, size: int, parse: Callable[[], Body]) -> Body:
    """Parsing much is work like any other, and so begins the request's turn."""
    return await (run_in_threadpool(parse) if size <= PIECE_BYTES else run(request, lambda _: parse(), keeps="turn"))


def _from_form(schema: type[Fields], texts: dict[str, list[str]], size: int) -> Fields:
    memory.need("fields", _FIELD_BYTES * size)
    return _within_limits(fields_from_text(schema, texts))


def _from_json(schema: type[Body], content: Content) -> Body:
    """pydantic makes an object of every number, so it sees neither a long body's tables nor what it will refuse."""
    if len(content) <= PIECE_BYTES:
        return _validated(schema, content[:])
    try:
        document = parse_json(content)
    except Refusal:
        raise
    except ValueError as error:
        raise malformed_json(f"Invalid JSON: {error}") from None
    if not isinstance(document, LongObject):
        return _validated(schema, b"null")
    tables = {name: document[name] for name in InlineData.model_fields if name in document}
    document.update({name: None for name in document if name in tables or name not in schema.model_fields})
    rest = b"".join(compact(document))
    memory.need("fields", _FIELD_BYTES * len(rest))
    return _validated(schema, rest).model_copy(update=tables)


def _validated(schema: type[Body], text: bytes) -> Body:
    try:
        return _within_limits(schema.model_validate_json(text))
    except ValidationError as error:
        raise invalid_request(error, schema) from None


def _within_limits(fields: Body) -> Body:
    if isinstance(model := getattr(fields, "model", None), ModelSpec):
        _check_formulas(model.model_dump(exclude={"start", "bounds"}))
    return fields


def _check_formulas(part: object) -> None:
    if isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            _check_formulas(each)
    elif isinstance(part, str) and len(part) > settings().formula_length:
        cause = f"A formula is longer than the limit of {settings().formula_length:,} characters."
        raise Refusal("bad_formula", cause, "Write it more briefly.", "model")


def _media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def _limited(request: Request, limit: int) -> AsyncIterator[bytes]:
    limits.check_size(declared_size(request), limit, "The request")
    chunks, size = request.stream(), 0
    while True:
        try:
            async with asyncio.timeout(settings().wait_seconds):
                chunk = await anext(chunks, None)
        except TimeoutError:
            cause = f"No more of the request arrived for {settings().wait_seconds:g} s."
            raise Refusal("stalled", cause, "Send it again.") from None
        if chunk is None:
            return
        size += len(chunk)
        limits.check_size(size, limit, "The request")
        yield chunk
