"""The web application: routes, static files and the form that errors take."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

import tavla
from tavla.rules.errors import TavlaError
from tavla.server.compute.opponent import ComputerOpponent
from tavla.server.errors import error_body, malformed, status_of
from tavla.server.routers import all_routes
from tavla.server.study.service import StudyService
from tavla.server.tables.service import TableService
from tavla.server.tables.store import TableStore
from tavla.server.urls import Addresses
from tavla.server.web.middleware import RequestGuard


def create_app(store: TableStore, addresses: Addresses) -> FastAPI:
    """The application. It answers to the names in `addresses`, and to IP addresses."""
    service = TableService(store, ComputerOpponent(), StudyService())
    app = FastAPI(
        title="Tavla",
        version="1",
        description="Tables of Turkish backgammon. docs/protocol.md describes their socket.",
        lifespan=lambda _: service.open(),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # these pages load scripts from other hosts
        redoc_url=None,
        separate_input_output_schemas=False,  # or the released name `Setup` would get a suffix
    )
    app.state.service, app.state.addresses = service, addresses

    app.include_router(all_routes(describe_private=False))
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/", StaticFiles(directory=Path(tavla.__file__).with_name("client"), html=True))
    app.exception_handler(TavlaError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_misdirected)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(
        RequestGuard, urls=[addresses.local, *addresses.shared], requests=service.requests
    )
    return app


async def _refused(_: Request, error: TavlaError) -> JSONResponse:
    return JSONResponse(error_body(error), status_of(error))


async def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    return await _refused(request, malformed(error.errors()))


async def _misdirected(_: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse(error_body(TavlaError(error.detail)), error.status_code)
