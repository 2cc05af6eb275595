"""The FastAPI dependencies of routes that concern a table."""

from typing import Annotated

from fastapi import Depends

from tavla.server.tables.help_guard import HelpGuard
from tavla.server.tables.live import LiveTable
from tavla.server.tables.service import TableService
from tavla.server.web.dependencies import VisitorDep, provided

ServiceDep = Annotated[TableService, provided(TableService)]
GuardDep = Annotated[HelpGuard, provided(HelpGuard)]


async def _table(table_id: str, service: ServiceDep, visitor: VisitorDep) -> LiveTable:
    return await service.registry.get(table_id, visitor.identity)


TableDep = Annotated[LiveTable, Depends(_table)]  # the table that the path names
