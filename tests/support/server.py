"""A server on a free loopback port, in the tests' process or in its own, and its visitors."""

import contextlib
import functools
import json
import os
import re
import secrets
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import httpx
from pydantic import TypeAdapter
from websockets.sync.client import connect

from tavla.api.credentials import hashed
from tavla.formats.setup import Setup
from tavla.server import app
from tavla.server.compute.engine import ServerEngine
from tavla.server.db.connect import open_database
from tavla.server.run import web_server
from tavla.server.tables.store import TableStore
from tavla.table.state import TableState

import bot
from support.chains import Chain, with_link
from support.clock import SettingsForTests, SkippingClock
from support.command import TAVLA
from support.tables import seated

PERSON = {"name": "", "level": None}
TWO_PEOPLE = [{"name": "Ayşe"}, {"name": "Daan"}]
BY_LINK = [{"name": "Ayşe"}, {"invite": True}]
HOST, GUEST = "h" * 32, "g" * 32
TABLES = "/api/v1/tables"
ENGINE = ServerEngine()
app.ClientFiles = functools.cache(app.ClientFiles)  # reading them is half of a server's start


def against(level):
    return [PERSON, {"level": level}]


def setup_of(seats, **options):
    """A setup from its JSON."""
    return TypeAdapter(Setup).validate_python({"seats": seats, **options})


def code(response):
    return response.status_code, response.json()["error"]["code"]


def eventually(check, seconds=120):
    """Wait for a true answer, and return it. The limit only keeps a fault from hanging the run."""
    started = time.monotonic()
    while not (answer := check()):
        waited = time.monotonic() - started
        assert waited < seconds, "it never happened"
        time.sleep(min(0.005 + waited / 10, 0.25))  # asking takes the cores that it waits for
    return answer


class Socket:
    """A table's socket, which remembers the last table that it was sent."""

    def __init__(self, connection):
        self.connection, self.table, self.heard = connection, None, []

    def hear(self):
        self.heard.append(text := self.connection.recv(60))
        message = json.loads(text)
        self.table = message.get("table", self.table)
        return message

    def until(self, holds):
        while not (self.table and holds(self.table)):
            assert self.hear()["type"] != "fault", self.heard[-1]
        return self.table

    def ask(self, message):
        """Send, and return the code of the refusal, or None."""
        is_action = isinstance(message, dict)
        self.connection.send(json.dumps(with_link(message, self.table)) if is_action else message)
        while (answer := self.hear())["type"] not in ("done", "refused"):
            pass
        return answer["error"]["code"] if "error" in answer else None


class Client:
    """One visitor. `address` is the one that a proxy on this machine would pass on."""

    def __init__(self, server, token, address=None):
        self.server, self.token = server, token
        self.headers = {"authorization": f"Bearer {token}"} if token else {}
        self.headers |= {"x-forwarded-for": address} if address else {}

    def request(self, method, path, **options):
        return self.server.plain.request(method, path, headers=self.headers, **options)

    def create(self, seats=BY_LINK, **setup):
        return self.request("POST", TABLES, json={"seats": seats, **setup})

    def get(self, table_id, route):
        return self.request("GET", f"{TABLES}/{table_id}/{route}").raise_for_status()

    def view(self, table_id):
        return self.request("GET", f"{TABLES}/{table_id}").raise_for_status().json()

    def listed(self):
        return [table["id"] for table in self.request("GET", TABLES).json()]

    def view_when(self, table_id, holds):
        return eventually(lambda: holds(view := self.view(table_id)) and view)

    def post(self, table_id, route="actions", **body):
        """Send what a browser would: with a chain's head or link, unless `body` says otherwise."""
        kind = body.get("kind")
        if kind not in ("sit", "recover", "rematch") and "sequence" not in body:
            view = self.view(table_id)
            body = with_link(body, view) | {"sequence": view["sequence"]}
        elif kind in bot.LINKED or (kind == "sit" and "seed" not in body):
            view = self.request("GET", f"{TABLES}/{table_id}").json()
            if view.get("proof") and kind == "sit":
                body |= {"seed": Chain.at(view, self.token).head, "chained": True}
            elif view.get("proof"):
                body = with_link(body, view)
        tables = "/api/tables" if route in ("hint", "tutor") else TABLES
        return self.request("POST", f"{tables}/{table_id}/{route}", json=body)

    def act(self, table_id, kind, **body):
        return self.post(table_id, kind=kind, **body).raise_for_status().json()

    @contextlib.contextmanager
    def live(self, table_id, query="", **options):
        address = f"ws://127.0.0.1:{self.server.port}{TABLES}/{table_id}/live{query}"
        with connect(address, proxy=None, additional_headers=self.headers, **options) as connection:
            socket = Socket(connection)
            socket.hear()
            yield socket


class _AnyServer(Client):
    """A server, and also the visitor who has set up its tables.

    `settings` are fields of `Settings`. After a stop it starts again on the same port.
    """

    def __init__(self, database, settings):
        super().__init__(self, HOST)
        self.database, self.settings, self.port = database, settings or {}, 0
        self.guest = Client(self, GUEST)

    def __enter__(self):
        return self.start()

    def _options(self):
        location = self.database if "://" in str(self.database) else f"sqlite:///{self.database}"
        return {"port": self.port, "database": location, **self.settings}

    def _connect(self, url):
        self.url, self.port = url, int(url.rpartition(":")[2])
        options = {"base_url": url, "timeout": 120, "trust_env": False, "verify": False}
        # Uvicorn closes an idle connection after 5 seconds, and would race with a request on it.
        options["limits"] = httpx.Limits(max_keepalive_connections=20, keepalive_expiry=1)
        self.plain = httpx.Client(**options)
        self.http = httpx.Client(headers=self.headers, **options)
        return self

    def _disconnect(self):
        self.http.close()
        self.plain.close()
        if stored := self.__dict__.pop("stored", None):
            stored.dispose()

    def stranger(self, address=None):
        return Client(self, secrets.token_urlsafe(32), address)

    def table(self, seats=TWO_PEOPLE, *, rolls=(), secret=b"", **setup):
        """Put a table with known dice and seated players into the database; return its ID."""
        state = TableState.new(setup_of(seats, **setup), hashed(HOST))
        if state.setup.by_link:
            state = state.with_holder([1], identity=hashed(GUEST))
        return self.store(seated(state, rolls, secret))

    def store(self, state):
        TableStore(self.stored).create(state)
        return state.id

    @functools.cached_property
    def stored(self):
        """The tests' own connections to its database, until it stops."""
        return open_database(str(self.database))


class Server(_AnyServer):
    """A server on a thread of the tests' process. `clock.skip` moves its time on."""

    def __init__(self, database, settings=None, clock=None, engine=ENGINE):
        super().__init__(database, settings)
        self.clock, self.engine = clock or SkippingClock(), engine
        if isinstance(database, Path) and not database.exists():
            database.write_bytes(_empty_database())

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._open = contextlib.ExitStack()
        settings = SettingsForTests(**self._options())
        self._web = self._open.enter_context(web_server(settings, self.engine, self.clock))
        self._thread = threading.Thread(target=self._web.run, daemon=True)
        self._thread.start()
        return self._connect(self._web.addresses.local)

    def stop(self):
        self._disconnect()
        self._web.should_exit = True
        self._thread.join()
        self._open.close()

    def restart(self):
        self.stop()
        self.start()


class ServerProcess(_AnyServer):
    """A real `tavla serve`, for kills, several servers and the command itself.

    With a `support.clock.ProcessClock`, a test can move its time on.
    """

    def __init__(self, database, command=TAVLA, arguments=(), settings=None, clock=None, **options):
        super().__init__(database, settings)
        self.command = clock.command if clock else (*command, "serve", *arguments)
        self.options, self.environment = options, options.pop("env", os.environ)

    def __exit__(self, *_):
        self.kill()

    def start(self):
        variables = {f"TAVLA_{name.upper()}": str(value) for name, value in self._options().items()}
        self.process = subprocess.Popen(
            self.command,
            stdout=subprocess.PIPE,
            text=True,
            env=self.environment | variables,
            **self.options,
        )
        return self._connect(re.search(r"http://\S+:\d+", self.process.stdout.readline())[0])

    def kill(self):
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdout, self.process.stderr)):
            pipe.close()
        self._disconnect()


@functools.cache
def _empty_database():
    """A migrated file, since copying one is quicker than migrating."""
    with tempfile.TemporaryDirectory() as folder:
        open_database(str(path := Path(folder, "tavla.db"))).dispose()
        return path.read_bytes()
