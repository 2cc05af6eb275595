"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from tavla.server.tables.live import Table
from tavla.server.tables.service import Hall
from tavla.server.web.auth import Visitor, visitor_of


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
TheVisitor = Annotated[Visitor, Depends(visitor_of)]


async def _table(table_id: str, hall: TheHall, visitor: TheVisitor) -> Table:
    return await hall.table(table_id, visitor)


TheTable = Annotated[Table, Depends(_table)]
