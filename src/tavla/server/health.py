"""The public route that says whether the server is up."""

from typing import Annotated, Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

import tavla
from tavla.server.compute.opponent import ComputerOpponent
from tavla.server.tables.dependencies import RegistryDep
from tavla.server.web.dependencies import provided

router = APIRouter()


class HealthView(TypedDict):
    """`tables` is the number of tables in this process's memory."""

    app: Literal["tavla"]
    version: str
    engine: Literal["loading", "ready"]
    tables: int


@router.get("/health")
async def health(
    computer: Annotated[ComputerOpponent, provided(ComputerOpponent)], registry: RegistryDep
) -> HealthView:
    """Answers once the server accepts requests, which is before the engine is ready."""
    return {
        "app": "tavla",
        "version": tavla.__version__,
        "engine": "ready" if computer.ready else "loading",
        "tables": len(registry.loaded),
    }
