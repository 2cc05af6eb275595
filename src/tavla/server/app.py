"""The web application: routes, static files and the form that errors take."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

import tavla
from tavla.rules.errors import TavlaError
from tavla.server import rule_routes, table_routes
from tavla.server.computer import Computer
from tavla.server.errors import error_body, status_of
from tavla.server.guard import Guard
from tavla.server.hall import Hall
from tavla.server.store import Store
from tavla.server.view import Json
from tavla.text import LANGUAGES, catalogue


def create_app(store: Store, addresses: list[str]) -> FastAPI:
    """The application. `addresses` are the URLs that it answers to, besides IP addresses."""
    hall = Hall(store, Computer())

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        hall.computer.start()
        yield
        await hall.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.hall = hall

    @app.get("/health")
    async def health() -> Json:
        engine = "ready" if hall.computer.ready else "loading"
        return {"app": "tavla", "version": tavla.__version__, "engine": engine}

    @app.get("/api/text/{language}")
    async def text(language: str) -> dict[str, str]:
        if language not in LANGUAGES:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return dict(catalogue(language))

    app.include_router(table_routes.router)
    app.include_router(rule_routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.exception_handler(TavlaError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_misdirected)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard, addresses=addresses)
    return app


async def _refused(_: Request, error: TavlaError) -> JSONResponse:
    return JSONResponse(error_body(error), status_of(error))


async def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    printable = reason[:200].encode(errors="replace").decode()
    return await _refused(request, TavlaError.of("malformed", reason=printable))


async def _misdirected(_: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse(error_body(TavlaError(error.detail)), error.status_code)
