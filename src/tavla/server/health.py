"""The public route that says whether the server is up."""

from typing import Literal

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

import tavla
from tavla.api.errors import StoreError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read
from tavla.server.players.store import is_by_invitation
from tavla.server.tables.dependencies import ServiceDep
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
async def health(core: CoreDep, tables: ServiceDep) -> HealthView | Response:
    """Answers before the engine is ready. While the database is down it adds `error`, with 503."""
    view: HealthView = {
        "app": "tavla",
        "version": tavla.__version__,
        "engine": "ready" if core.engine.ready else "loading",
        "tables": len(tables.registry.loaded),
    }
    try:
        await read(core.database, is_by_invitation)  # any query would do
    except StoreError as error:
        return refusal_response(error, **view)
    return view
