"""The list of all routes. A feature adds its routers here."""

from fastapi import APIRouter

from tavla.server import health
from tavla.server.common.schemas import Refused
from tavla.server.page import routes as page_routes
from tavla.server.positions import routes as position_routes
from tavla.server.study import routes as study_routes
from tavla.server.tables import help_routes, socket
from tavla.server.tables import routes as table_routes

# Documented in docs/protocol.md. Every later release keeps these.
_PUBLIC = (health.router, table_routes.router, socket.router)
# For the bundled client alone, and free to change with it.
_PRIVATE = (
    table_routes.private_router,
    help_routes.router,
    study_routes.router,
    position_routes.router,
    page_routes.router,
)


def all_routes(*, describe_private: bool) -> APIRouter:
    """Every route. OpenAPI lists the private ones only with `describe_private`."""
    routes = APIRouter(
        responses={status: {"model": Refused} for status in ("4XX", "503")},
        generate_unique_id_function=lambda route: route.name,
    )
    for router in _PUBLIC:
        routes.include_router(router)
    for router in _PRIVATE:
        routes.include_router(router, include_in_schema=describe_private)
    return routes
