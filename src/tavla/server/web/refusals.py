"""The HTTP answer to each kind of error. All have the same JSON, with a code."""

from http import HTTPStatus
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from tavla.api.errors import TemporaryError, error_body, malformed, status_of
from tavla.rules.errors import TavlaError


def refusal_response(error: TavlaError, **fields: object) -> JSONResponse:
    """The answer to a refused request, with any further fields in its body."""
    retry = {"retry-after": str(error.retry_seconds)} if isinstance(error, TemporaryError) else {}
    return JSONResponse({**fields, **error_body(error)}, status_of(error), retry)


async def _on_refusal(_: Request, error: TavlaError) -> JSONResponse:
    return refusal_response(error)


async def _on_malformed_request(_: Request, error: RequestValidationError) -> JSONResponse:
    if isinstance(error.body, bytes):  # it was not read as JSON
        reason = "send its body as JSON, with the header Content-Type: application/json"
        return refusal_response(TavlaError.of("malformed", reason=reason))
    return refusal_response(malformed(error.errors()))


async def _on_http_error(_: Request, error: HTTPException) -> JSONResponse:
    match error.status_code:
        case HTTPStatus.NOT_FOUND:
            refusal = TavlaError.of("not_found")
        case HTTPStatus.METHOD_NOT_ALLOWED:
            refusal = TavlaError.of("method_not_allowed")
        case _:
            refusal = TavlaError.of("malformed", reason=error.detail)
    return JSONResponse(error_body(refusal), error.status_code, error.headers)


async def _on_bug(_request: Request, _error: Exception) -> JSONResponse:
    """Uvicorn logs the traceback afterwards."""
    return JSONResponse(error_body(TavlaError.of("internal")), HTTPStatus.INTERNAL_SERVER_ERROR)


ERROR_HANDLERS: dict[Any, Any] = {
    TavlaError: _on_refusal,
    RequestValidationError: _on_malformed_request,
    HTTPException: _on_http_error,
    Exception: _on_bug,
}
