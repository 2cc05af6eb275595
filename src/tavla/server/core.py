"""The objects on which the features above the tables are built."""

from typing import Annotated, NamedTuple

import sqlalchemy as sa

from tavla.server.common.settings import Settings
from tavla.server.common.clock import Uptime
from tavla.server.news.sockets import Sockets
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.service import TableService
from tavla.server.tables.store import TableStore
from tavla.server.web.dependencies import provided
from tavla.server.web.limits import Limits


class Core(NamedTuple):
    """One of each, for the whole process."""

    settings: Settings
    uptime: Uptime
    database: sa.Engine
    limits: Limits
    sockets: Sockets
    store: TableStore
    registry: TableRegistry
    tables: TableService


CoreDep = Annotated[Core, provided(Core)]
