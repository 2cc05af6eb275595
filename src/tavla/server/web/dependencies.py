"""The FastAPI dependencies that any route may use."""

from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import Depends
from starlette.requests import HTTPConnection

from tavla.server.web.auth import Visitor, sender_of
from tavla.server.web.devices import identify


def provided(kind: type) -> Any:
    """A dependency on the object of this class in the application's `state.provided`."""

    async def find(connection: HTTPConnection) -> object:
        return connection.app.state.provided[kind]

    return Depends(find)


async def _visitor(connection: HTTPConnection) -> Visitor:
    return await identify(connection.app.state.provided[sa.Engine], sender_of(connection))


VisitorDep = Annotated[Visitor, Depends(_visitor)]
