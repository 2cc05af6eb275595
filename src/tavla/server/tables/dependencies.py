"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from tavla.server.tables.live import LiveTable
from tavla.server.tables.service import TableService
from tavla.server.web.auth import Visitor, visitor_of


async def _service(connection: HTTPConnection) -> TableService:
    service: TableService = connection.app.state.service
    return service


ServiceDep = Annotated[TableService, Depends(_service)]
VisitorDep = Annotated[Visitor, Depends(visitor_of)]


async def _table(table_id: str, service: ServiceDep, visitor: VisitorDep) -> LiveTable:
    return await service.table(table_id, visitor)


TableDep = Annotated[LiveTable, Depends(_table)]
