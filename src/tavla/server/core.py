"""The objects on which every feature is built."""

from typing import Annotated, NamedTuple

import sqlalchemy as sa

from tavla.server.common.clock import Clock
from tavla.server.common.settings import Settings
from tavla.server.compute.engine import ServerEngine
from tavla.server.news.bus import Bus
from tavla.server.web.dependencies import provided
from tavla.server.web.limits import Limits


class Core(NamedTuple):
    """One of each, for the whole process."""

    settings: Settings
    database: sa.Engine
    engine: ServerEngine
    clock: Clock
    bus: Bus
    limits: Limits


CoreDep = Annotated[Core, provided(Core)]
