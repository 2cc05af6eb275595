"""Builds the web application: its services, routes, static files and error handlers."""

import contextlib
from collections.abc import AsyncIterator

import sqlalchemy as sa
from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from tavla.server.analysis.service import StudyService
from tavla.server.common.settings import Settings
from tavla.server.common.tasks import in_background
from tavla.server.common.clock import Uptime
from tavla.server.common.urls import Addresses
from tavla.server.compute.opponent import ComputerOpponent
from tavla.server.compute.priorities import Priorities
from tavla.server.core import Core
from tavla.server.db.sqlite.damage import checking_if_large
from tavla.server.lobby.service import LobbyService
from tavla.server.news.sockets import Sockets
from tavla.server.owner.access import AccessService
from tavla.server.players.accounts.service import AccountService
from tavla.server.routers import all_routes
from tavla.server.study.practice.service import PracticeService
from tavla.server.study.reviews.routes import UPLOAD_PATHS
from tavla.server.study.reviews.service import ReviewService
from tavla.server.study.reviews.worker import ReviewWorker
from tavla.server.tables.autoplay import Autoplay
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.tables.registry import TableRegistry
from tavla.server.tables.service import TableService
from tavla.server.tables.store import TableStore
from tavla.server.tables.sync import TableSync
from tavla.server.tables.talk.service import TalkService
from tavla.server.tournaments.online import follow_tables
from tavla.server.tournaments.routes import LIST_PATHS
from tavla.server.tournaments.service import TournamentService
from tavla.server.web.dependencies import provide
from tavla.server.web.devices import Devices
from tavla.server.web.limits import Limits
from tavla.server.web.listeners import Listeners
from tavla.server.web.middleware import RequestGuard
from tavla.server.web.page.files import ClientFiles
from tavla.server.web.refusals import answer_errors


def create_app(
    settings: Settings,
    database: sa.Engine,
    addresses: Addresses,
    listeners: Listeners,
    uptime: Uptime,
) -> FastAPI:
    """The application. It answers to the host names in `addresses`, and closes `database`."""
    limits = Limits(settings, uptime)
    computer = ComputerOpponent(priorities := Priorities(), settings.max_engine_queue)
    study = StudyService(priorities, settings.max_engine_queue)
    store, autoplay = TableStore(database), Autoplay(computer)
    registry = TableRegistry(store, autoplay, settings, uptime)
    tables = TableService(store, registry, autoplay, computer, limits, priorities)
    sockets = Sockets(database, devices := Devices(database), limits)
    core = Core(settings, uptime, database, limits, sockets, store, registry, tables)
    accounts, lobby, talk = AccountService(core), LobbyService(core), TalkService(core)
    worker = ReviewWorker(core, guard := HelpGuard(store), computer, priorities)
    reviews = ReviewService(core, guard, worker)
    practice = PracticeService(core, guard, study.questions)
    tournaments = TournamentService(core)
    tables.on_leaving = reviews.remove_of_table

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:  # stops them in the reverse order
            stack.callback(database.dispose)
            stack.enter_context(checking_if_large(database))
            stack.callback(study.stop)
            computer.start()
            stack.callback(computer.stop)
            stack.enter_context(in_background(uptime.keep_ticking()))
            await stack.enter_async_context(registry.running())
            if store.bus:
                stack.enter_context(TableSync(store.bus, registry, autoplay, uptime).running())
            for service in (sockets, lobby, talk):
                stack.enter_context(service.running())
            stack.enter_context(in_background(worker.run()))
            stack.enter_context(in_background(follow_tables(core, tournaments)))
            yield

    app = FastAPI(
        title="Tavla",
        version="1",
        description="Tables of Turkish backgammon. docs/protocol.md describes their socket.",
        lifespan=lifespan,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # these pages load scripts from other hosts
        redoc_url=None,
        separate_input_output_schemas=False,  # or the released name `Setup` would get a suffix
    )
    provide(app, core, *core, addresses, devices, computer, study, guard)
    provide(app, accounts, lobby, talk, reviews, practice, tournaments)
    provide(app, AccessService(settings, addresses, listeners, accounts), files := ClientFiles())
    app.include_router(all_routes(describe_private=False))
    answer_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(
        RequestGuard,
        addresses=addresses,
        client_version=files.version,
        requests=limits.requests,
        max_body_bytes=settings.max_message_bytes,
        upload_paths=UPLOAD_PATHS,
        list_paths=LIST_PATHS,
    )
    return app
