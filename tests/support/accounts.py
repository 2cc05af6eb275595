"""A player's devices, and the owner."""

import contextlib
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tavla.server.db.connect import open_database
from tavla.server.db.schema import metadata
from tavla.server.players.keys import issue

ME = "/api/v1/me"


def rename(client, name, **more):
    return client.request("PUT", ME, json={"name": name, **more})


def new_key(player, kind="link"):
    return player.request("POST", f"{ME}/{kind}").raise_for_status().json()["code"]


def use_key(client, key):
    return client.request("POST", f"{ME}/devices", json={"code": key})


def new_device(player, server=None):
    device = (server or player.server).stranger()
    use_key(device, new_key(player)).raise_for_status()
    return device


def devices_of(player):
    return player.request("GET", f"{ME}/devices").raise_for_status().json()["devices"]


def link_match(host, guest, **setup):
    """A table at which both have sat down; its ID."""
    table = host.create(**setup).raise_for_status().json()["id"]
    host.act(table, "sit")
    guest.act(table, "sit", name="Misafir")
    return table


def say(client, table, text):
    return client.request("POST", f"/api/v1/tables/{table}/remarks", json={"text": text})


def assert_closes(socket):
    with pytest.raises(ConnectionClosed):
        list(iter(socket.hear, None))


@contextlib.contextmanager
def stored(location):
    """A transaction in a server's database."""
    database = open_database(str(location))
    try:
        with database.begin() as connection:
            yield connection
    finally:
        database.dispose()


def contents(location):
    """Every row of a database as text, by table."""
    with stored(location) as connection:
        return {
            part.name: sorted(repr(tuple(row)) for row in connection.execute(part.select()))
            for part in metadata.sorted_tables
        }


class Owner:
    """The holder of a new owner's key."""

    def __init__(self, server):
        self.server = server
        with stored(server.database) as connection:
            self.key = issue(connection, "owner", time.time())

    def post(self, route, **body):
        return self.server.plain.post(f"/api/owner/{route}", json={"key": self.key, **body})

    def do(self, route, **body):
        answer = self.post(route, **body).raise_for_status()
        return answer.content and answer.json()
