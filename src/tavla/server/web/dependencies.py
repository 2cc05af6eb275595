"""The FastAPI dependencies that any route may use."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI
from starlette.requests import HTTPConnection

from tavla.server.common.settings import Settings
from tavla.server.web.auth import Visitor, sender_of
from tavla.server.web.devices import Devices
from tavla.server.web.limits import Limits


def provide(app: FastAPI, *objects: object) -> None:
    """Make objects available to the application's routes, which ask for them by their class."""
    app.state.provided = getattr(app.state, "provided", {}) | {type(one): one for one in objects}


def provided(kind: type) -> Any:
    """A dependency on the object of this class that was given to `provide`."""

    async def find(connection: HTTPConnection) -> object:
        return connection.app.state.provided[kind]

    return Depends(find)


async def _visitor(
    connection: HTTPConnection, devices: Annotated[Devices, provided(Devices)]
) -> Visitor:
    return await devices.identify(sender_of(connection))


VisitorDep = Annotated[Visitor, Depends(_visitor)]
SettingsDep = Annotated[Settings, provided(Settings)]
LimitsDep = Annotated[Limits, provided(Limits)]
