"""The public route that says whether the server is up."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

import tavla
from tavla.api.errors import StoreError
from tavla.server.compute.opponent import ComputerOpponent
from tavla.server.tables.dependencies import RegistryDep
from tavla.server.tables.store import TableStore
from tavla.server.web.dependencies import provided
from tavla.server.web.refusals import refusal_response

router = APIRouter()


class HealthView(TypedDict):
    """`tables` is the number of tables in this process's memory."""

    app: Literal["tavla"]
    version: str
    engine: Literal["loading", "ready"]
    tables: int


@router.head("/health", include_in_schema=False, response_model=HealthView)
@router.get("/health", response_model=HealthView)
async def health(
    computer: Annotated[ComputerOpponent, provided(ComputerOpponent)],
    store: Annotated[TableStore, provided(TableStore)],
    registry: RegistryDep,
) -> HealthView | Response:
    """Answers before the engine is ready. While the database is down it adds `error`, with 503."""
    view: HealthView = {
        "app": "tavla",
        "version": tavla.__version__,
        "engine": "ready" if computer.ready else "loading",
        "tables": len(registry.loaded),
    }
    try:
        await asyncio.to_thread(store.check)
    except StoreError as error:
        return refusal_response(error, **view)
    return view
