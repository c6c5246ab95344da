"""The routes."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.requests import ClientDisconnect

from aforesaid import viewer
from aforesaid.errors import InputError
from aforesaid.formats import registry
from aforesaid.formats.decoding import decode
from aforesaid.formats.files import parse
from aforesaid.integrations.defaults import MAX_BYTES, QUEUE_SIZE
from aforesaid.integrations.server.bodies import ResolveBody, RewriteBody
from aforesaid.integrations.server.limits import SizeLimit, WorkQueue
from aforesaid.resolver import Resolver

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": "The request is too large"},
    422: {"description": "The input cannot be used; `detail` says why in one line"},
    503: {"description": "The queue is full"},
}
_RAW_BODY = {
    "requestBody": {
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    }
}


def create_app(resolver: Resolver, *, max_bytes: int = MAX_BYTES, queue_size: int = QUEUE_SIZE) -> FastAPI:
    """The ASGI application. Up to `queue_size` requests wait while one is worked on."""
    app = FastAPI(title="aforesaid", version="1", redoc_url=None)
    app.add_middleware(SizeLimit, max_bytes=max_bytes)
    for kind in (InputError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(400, _refuse_body)
    queue = WorkQueue(queue_size)
    home = viewer.assemble(*map(_asset, ("form.html", "form.js", "form.css")))

    async def answer(request: Request, job: Callable[[], object]) -> Response:
        return await queue.run(lambda: _json(job()), request)

    @app.post("/resolve", responses=_REFUSALS, dependencies=[Depends(_no_query)])
    async def resolve(body: ResolveBody, request: Request) -> Response:
        """What the expressions in a text or conversation refer to, as result JSON."""
        source = body.source()
        return await answer(
            request, lambda: resolver.resolve(source, scheme=body.scheme, mentions=body.mentions).to_dict()
        )

    @app.post("/rewrite", responses=_REFUSALS, dependencies=[Depends(_no_query)])
    async def rewrite(body: RewriteBody, request: Request) -> Response:
        """The text or conversation with names in place of its pronouns, and the edits that were made."""
        source = body.source()
        return await answer(
            request, lambda: body._rewrite_document(resolver.resolve(source, scheme=body.scheme)).to_dict()
        )

    @app.post("/resolve/file", responses=_REFUSALS, openapi_extra=_RAW_BODY)
    async def resolve_file(
        request: Request, name: str = "text", scheme: str | None = None, format: str | None = None
    ) -> Response:
        """The result for each document in a file. Its content and `name` can tell its format."""
        data = await request.body()
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise InputError("send the file itself as the body, as curl --data-binary does, not in a form")
        if data.startswith(b"\x1f\x8b"):  # it could unpack to far more than the limit
            raise InputError(f"{name}: this is a gzip file; unpack it first")

        def job() -> object:
            _, documents = parse(
                decode(data, name), name, format and registry.check(format, registry.READABLE)
            )
            return [result.to_dict() for result in resolver.resolve_many(documents, scheme=scheme)]

        return await answer(request, job)

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        """Answers at once, even while the model works. `jobs` counts the requests that run or wait."""
        return {"status": "ok", "jobs": queue.jobs}

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(home)

    return app


async def _no_query(request: Request) -> None:
    """An option in the address would be ignored in silence. Other parameters may be a proxy's."""
    for name in request.query_params.keys() & {*ResolveBody.model_fields, *RewriteBody.model_fields}:
        raise InputError(f"give {name!r} in the JSON body, not in the address")


async def _refuse(request: Request, error: Exception) -> Response:
    detail = str(error)
    if isinstance(error, RequestValidationError):  # whose own message repeats the whole input
        fault = error.errors()[0]
        detail = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
        if fault["type"] == "json_invalid":
            detail = f"the body is not JSON: {fault['ctx']['error']}, at character {fault['loc'][-1]}"
        elif isinstance(error.body, bytes):
            detail = "send JSON, with the header Content-Type: application/json"
    return _json({"detail": detail}, 422)


async def _refuse_body(request: Request, error: Exception) -> Response:
    """FastAPI's own answer names no cause."""
    return _json({"detail": "the JSON is not in UTF-8, is nested too deeply, or has too long a number"}, 422)


def _json(data: object, status: int = 200) -> Response:
    # Escaped to ASCII, because a lone surrogate has no UTF-8 form.
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _asset(name: str) -> str:
    return (
        files("aforesaid.integrations.server").joinpath("assets").joinpath(name).read_text(encoding="utf-8")
    )
