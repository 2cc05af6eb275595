"""The list of all routes. A feature adds its routers here."""

import functools

from fastapi import APIRouter
from fastapi.routing import iter_route_contexts

from tavla.api.schemas import Refused
from tavla.server import health, name_lists, page_socket
from tavla.server.analysis import routes as analysis_routes
from tavla.server.analysis import rules_routes
from tavla.server.calendar import routes as calendar_routes
from tavla.server.lobby import routes as lobby_routes
from tavla.server.owner import oversight_routes
from tavla.server.owner import routes as owner_routes
from tavla.server.players.accounts import routes as account_routes
from tavla.server.players.blocks import routes as block_routes
from tavla.server.players.profiles import routes as player_routes
from tavla.server.push import routes as push_routes
from tavla.server.seasons import routes as season_routes
from tavla.server.study.routes import collections as collection_routes
from tavla.server.study.routes import course as course_routes
from tavla.server.study.routes import exporting as export_routes
from tavla.server.study.routes import practice as practice_routes
from tavla.server.study.routes import progress as progress_routes
from tavla.server.study.routes import reviews as review_routes
from tavla.server.study.routes import search as search_routes
from tavla.server.tables import help_routes, socket
from tavla.server.tables import routes as table_routes
from tavla.server.tables.talk import routes as talk_routes
from tavla.server.tournaments import routes as tournament_routes
from tavla.server.web.page import routes as page_routes

# Documented in docs/protocol.md. Every later release keeps these.
_PUBLIC = (
    health.router,
    table_routes.router,
    socket.router,
    account_routes.router,
    player_routes.router,
    lobby_routes.router,
    talk_routes.router,
    review_routes.router,
    tournament_routes.router,
    season_routes.router,
)
# For the bundled client alone, and free to change with it.
_PRIVATE = (
    table_routes.private_router,
    help_routes.router,
    account_routes.private_router,
    player_routes.private_router,
    block_routes.private_router,
    owner_routes.private_router,
    oversight_routes.private_router,
    analysis_routes.router,
    review_routes.private_router,
    progress_routes.router,
    search_routes.router,
    practice_routes.router,
    collection_routes.router,
    course_routes.router,
    export_routes.router,
    name_lists.private_router,
    tournament_routes.private_router,
    tournament_routes.pairings_router,
    season_routes.private_router,
    calendar_routes.router,
    rules_routes.router,
    push_routes.router,
    page_socket.router,
    page_routes.router,
    page_routes.file_router,  # last, since it takes any path
)


@functools.cache  # it takes a third of a second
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
    list(iter_route_contexts(routes.routes))  # or a route's first request would hold up the tables
    return routes
