"""Finds the handler of each request, and loads the study when it is first asked for."""

from tavla.api.errors import NotFoundError
from tavla.device import analysis, course
from tavla.device.core import Device
from tavla.device.routing import Handler, Request, Routes, Send, arguments_of
from tavla.device.tables import routes as tables

_AT_HAND = Routes(analysis.routes | course.routes | tables.routes)


async def answer(device: Device, request: Request, send: Send) -> object:
    """The reply to a request. A stream's messages go to `send`, until it ends or is cancelled."""
    handler = _AT_HAND.get(request.route) or await _study_handler(device, request.route)
    return await handler(**arguments_of(handler, request, device=device, send=send))


async def _study_handler(device: Device, route: str) -> Handler:
    await device.load_pack("study")
    from tavla.device import backup
    from tavla.device.study import collections, exporting
    from tavla.device.study import routes as study

    routes = study.routes | collections.routes | backup.routes | exporting.routes
    if route not in routes:
        raise NotFoundError.of("not_found")
    return routes[route]
