"""A real `tavla serve` process on a free loopback port."""

import itertools
import re
import subprocess
import sys
import time

import httpx

from tavla.rules.dice import keyed_dice, parse_roll
from tavla.server import schema
from tavla.server.database import open_database
from tavla.server.setup import Setup
from tavla.server.store import Store

PERSON = {"name": "", "level": None}
TWO_PEOPLE = [{"name": "Ayşe"}, {"name": "Daan"}]


def against(level):
    return [PERSON, {"level": level}]


def secret_that_throws(*rolls):
    """A dice secret whose first rolls are these."""
    secrets = (str(number).encode() for number in itertools.count())
    return next(
        secret
        for secret in secrets
        if all(parse_roll(keyed_dice(secret)(n)) == roll for n, roll in enumerate(rolls))
    )


def eventually(check, seconds=120):
    """Wait for a true answer, and return it. The limit only keeps a fault from hanging the run."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answer


class Server:
    def __init__(self, database, command=(sys.executable, "-m", "tavla"), **options):
        self.database, self.command, self.options, self.port = database, command, options, 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--database", f"sqlite:///{self.database}"]
        self.process = subprocess.Popen(
            [*self.command, *arguments], stdout=subprocess.PIPE, text=True, **self.options
        )
        self.url, port = re.search(r"(http://\S+:(\d+))", self.process.stdout.readline()).groups()
        self.port = int(port)
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.http.close()

    def table(self, seats=TWO_PEOPLE, *, rolls=(), secret=None, **setup):
        """Put a table with known dice into the database, and return its ID."""
        database = open_database(str(self.database))
        table_id = Store(database).create(Setup(seats=seats, **setup))
        if not setup.get("typed_dice"):
            known = schema.tables.update().values(dice_secret=secret or secret_that_throws(*rolls))
            with database.begin() as connection:
                connection.execute(known.filter_by(id=table_id))
        database.dispose()
        return table_id

    def view(self, table_id):
        return self.http.get(f"/api/tables/{table_id}").raise_for_status().json()

    def view_when(self, table_id, holds):
        return eventually(lambda: holds(view := self.view(table_id)) and view)

    def post(self, table_id, route="actions", **body):
        body.setdefault("sequence", self.view(table_id)["sequence"])
        return self.http.post(f"/api/tables/{table_id}/{route}", json=body)

    def act(self, table_id, kind, **body):
        return self.post(table_id, kind=kind, **body).raise_for_status().json()
