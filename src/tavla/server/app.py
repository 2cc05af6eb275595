"""Builds the web application: its services, routes, static files and error handlers."""

import contextlib
from collections.abc import AsyncIterator

import sqlalchemy as sa
from fastapi import FastAPI
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware

from tavla.server.common.clock import Clock
from tavla.server.common.settings import Settings
from tavla.server.common.tasks import in_background
from tavla.server.common.urls import Addresses
from tavla.server.compute.engine import ServerEngine
from tavla.server.core import Core
from tavla.server.db.sqlite.damage import checking_if_large
from tavla.server.db.transactions import is_shared
from tavla.server.lobby import belongings as lobby_belongings
from tavla.server.lobby.service import LobbyService
from tavla.server.news.bus import Bus, News
from tavla.server.news.sockets import Sockets
from tavla.server.owner.access import AccessService
from tavla.server.players.accounts.service import AccountService
from tavla.server.players.blocks import belongings as block_belongings
from tavla.server.players.ratings.recount import keep_recounting
from tavla.server.push import belongings as push_belongings
from tavla.server.push.notifier import Notifier
from tavla.server.routers import all_routes
from tavla.server.seasons import belongings as season_belongings
from tavla.server.seasons import routes as season_routes
from tavla.server.seasons.service import SeasonService
from tavla.server.study import belongings as study_belongings
from tavla.server.study.awaited import Awaited
from tavla.server.study.exporting import ExportService
from tavla.server.study.routes.reviews import UPLOAD_PATHS
from tavla.server.study.service import ReviewService
from tavla.server.study.worker import ReviewWorker
from tavla.server.tables import belongings as table_belongings
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.tables.service import TableService
from tavla.server.tables.sync import PresenceSync
from tavla.server.tournaments import belongings as tournament_belongings
from tavla.server.tournaments.online import follow_tables
from tavla.server.tournaments.routes import LIST_PATHS
from tavla.server.tournaments.service import TournamentService
from tavla.server.web.limits import Limits
from tavla.server.web.listeners import Listeners
from tavla.server.web.middleware import RequestGuard
from tavla.server.web.page.files import ClientFiles
from tavla.server.web.page.site import PACK_TYPE, SiteFiles
from tavla.server.web.refusals import ERROR_HANDLERS


def create_app(
    settings: Settings,
    database: sa.Engine,
    engine: ServerEngine,
    clock: Clock,
    addresses: Addresses,
    listeners: Listeners,
) -> FastAPI:
    """The application. It answers to the host names in `addresses`, and closes `database`."""
    core = Core(settings, database, engine, clock, bus := Bus(database), Limits(settings, clock))
    tables = TableService(core, on_leaving=study_belongings.leave_table)
    worker = ReviewWorker(core, guard := HelpGuard(database), awaited := Awaited(core))
    accounts = AccountService(
        core,
        [
            lobby_belongings,
            study_belongings,
            season_belongings,
            tournament_belongings,
            table_belongings,
            block_belongings,
            push_belongings,  # after the seats, which it reads
        ],
    )
    lobby = LobbyService(core, tables.registry)
    tournaments = TournamentService(core, tables.registry)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:  # stops them in the reverse order
            stack.callback(database.dispose)
            stack.enter_context(checking_if_large(database))
            stack.enter_context(bus.running())
            stack.enter_context(bus.hearing(tournaments.hear, "tournament"))
            engine.loading.add_done_callback(lambda _: bus.tell_here(News("engine")))
            await stack.enter_async_context(tables.registry.running())
            if is_shared(database):
                stack.enter_context(in_background(PresenceSync(core, tables.registry).run()))
            await stack.enter_async_context(Notifier(core, addresses, tournaments).running())
            with in_background(
                clock.keep_ticking(),
                *lobby.tasks(),
                worker.run(),
                reviews.keep_indexed(),
                keep_recounting(core),
                follow_tables(core, tables.registry, tournaments),
            ):
                yield

    app = FastAPI(
        title="Tavla",
        version="1",
        description="Tables of Turkish backgammon. docs/protocol.md describes their socket.",
        lifespan=lifespan,
        exception_handlers=ERROR_HANDLERS,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # these pages load scripts from other hosts
        redoc_url=None,
        separate_input_output_schemas=False,  # or the released name `Setup` would get a suffix
    )
    files, sockets = ClientFiles(), Sockets(bus, database, core.limits)
    reviews, access = ReviewService(core, guard), AccessService(core, addresses, listeners)
    seasons, exports = SeasonService(core, tournaments), ExportService(core, guard, reviews)
    services = tables, guard, accounts, lobby, tournaments, seasons, awaited, reviews, access
    site = SiteFiles(settings.site)
    provided = core, database, addresses, files, site, sockets, exports, *services
    app.state.provided = {type(one): one for one in provided}
    app.routes.extend(all_routes(describe_private=False).routes)
    packed = (*DEFAULT_EXCLUDED_CONTENT_TYPES, PACK_TYPE)
    app.add_middleware(GZipMiddleware, compresslevel=5, exclude_content_types=packed)
    app.add_middleware(
        RequestGuard,
        addresses=addresses,
        client_version=files.version,
        requests=core.limits.requests,
        upload_paths=UPLOAD_PATHS,
        list_paths=(*LIST_PATHS, *season_routes.LIST_PATHS),
    )
    return app
