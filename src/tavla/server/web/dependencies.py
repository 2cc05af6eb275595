"""The FastAPI dependencies that any route may use."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI
from starlette.requests import HTTPConnection

from tavla.server.common.settings import Settings
from tavla.server.web.auth import Visitor, visitor_of
from tavla.server.web.limits import Limits


def provide(app: FastAPI, *objects: object) -> None:
    """Make objects available to the application's routes, which ask for them by their class."""
    app.state.provided = {type(one): one for one in objects}


def provided(kind: type) -> Any:
    """A dependency on the object of this class that was given to `provide`."""

    async def find(connection: HTTPConnection) -> object:
        return connection.app.state.provided[kind]

    return Depends(find)


VisitorDep = Annotated[Visitor, Depends(visitor_of)]
SettingsDep = Annotated[Settings, provided(Settings)]
LimitsDep = Annotated[Limits, provided(Limits)]
