"""Refusals that have an HTTP status of their own, and the JSON form of any refusal."""

from http import HTTPStatus
from typing import Any

from tavla.rules.errors import TavlaError


class UnknownTableError(TavlaError):
    """No table has this ID."""


class StaleError(TavlaError):
    """The table has moved on since the sender last saw it."""


class StoreError(TavlaError):
    """The database cannot be opened, read or written."""


def status_of(error: TavlaError) -> HTTPStatus:
    """The status that answers a refused request."""
    statuses: dict[type, HTTPStatus] = {
        UnknownTableError: HTTPStatus.NOT_FOUND,
        StaleError: HTTPStatus.CONFLICT,
        StoreError: HTTPStatus.SERVICE_UNAVAILABLE,
    }
    return statuses.get(type(error), HTTPStatus.BAD_REQUEST)


def error_body(error: TavlaError) -> dict[str, Any]:
    """The English message, with the code and details from which a client translates it."""
    return {"error": {"code": error.code, "details": dict(error.details), "message": str(error)}}
