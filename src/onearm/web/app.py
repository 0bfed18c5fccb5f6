"""The application: the API, the two pages, and one shape for every refusal."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from onearm.errors import OnearmError
from onearm.floor import NotEnoughMoney, NotFound, RequestConflict, StorageError
from onearm.text import printable
from onearm.web import lobby_routes, visit_routes
from onearm.web.casino import Casino
from onearm.web.fields import BadField
from onearm.web.guard import MOST_BODY_BYTES, Guard, refusal
from onearm.web.messages import Refusal

STATIC = Path(__file__).parent / "static"
_STATUSES = {NotEnoughMoney: 402, NotFound: 404, RequestConflict: 409, StorageError: 503}

# Windows may have these registered as plain text, which a browser refuses to run or apply.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    casino: Casino, first: APIRouter | None = None, most_body_bytes: int = MOST_BODY_BYTES
) -> FastAPI:
    """The routes of `first` come before the cabinet's own."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        casino.close()

    app = FastAPI(
        title="onearm cabinet",
        version=version("onearm"),
        summary="Play slot machines. The server decides every outcome; all money is play money.",
        docs_url=None,  # Both of these pages load their script from the internet.
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.casino = casino
    app.add_middleware(Guard, most_bytes=most_body_bytes)
    if first:
        app.include_router(first)
    app.include_router(visit_routes.router)
    app.include_router(lobby_routes.router)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    def front_door() -> FileResponse:
        return cabinet() if casino.featured_game else lobby()

    @app.get("/play", include_in_schema=False)
    def cabinet() -> FileResponse:
        return FileResponse(STATIC / "cabinet.html")

    @app.get("/lobby", include_in_schema=False)
    def lobby() -> FileResponse:
        return FileResponse(STATIC / "lobby.html")

    @app.exception_handler(OnearmError)
    async def refused(_: Request, error: OnearmError) -> Response:
        return refusal(_STATUSES.get(type(error), 400), error)

    @app.exception_handler(BadField)
    async def misfilled(_: Request, error: BadField) -> Response:
        return refusal(400, error, field=error.field, reason=error.reason)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        error_text = printable(f"{place}: {first['msg']}. See /openapi.json.")
        is_number = first["type"].startswith("int_")
        reason = "Type a whole number." if is_number else f"{first['msg']}."
        return refusal(422, error_text, field=printable(str(first["loc"][-1])), reason=reason)

    @app.exception_handler(HTTPException)
    async def unrouted(_: Request, error: HTTPException) -> Response:
        response = refusal(error.status_code, f"{error.detail}. See /openapi.json.")
        response.headers.update(error.headers or {})
        return response

    return app
