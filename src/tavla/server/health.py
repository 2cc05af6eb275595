"""The public route that says whether the server is up."""

from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

import tavla
from tavla.server.tables.dependencies import ServiceDep

router = APIRouter()


class HealthView(TypedDict):
    """`tables` is the number of tables in this process's memory."""

    app: Literal["tavla"]
    version: str
    engine: Literal["loading", "ready"]
    tables: int


@router.get("/health")
async def health(service: ServiceDep) -> HealthView:
    """Answers once the server accepts requests, which is before the engine is ready."""
    return {
        "app": "tavla",
        "version": tavla.__version__,
        "engine": "ready" if service.computer.ready else "loading",
        "tables": len(service.tables),
    }
