"""Named players, and matches between them."""

import secrets

from tavla.api.credentials import hashed
from tavla.table.state import TableState

import bot
from support.positions import START
from support.server import setup_of
from support.tables import seated


def new_player(server, name=None):
    """A client that has chosen a name. It has that `name`, and its player's `id`."""
    client = server.stranger()
    client.name = name or f"Oyuncu {secrets.token_hex(4)}"
    answer = client.request("PUT", "/api/v1/me", json={"name": client.name})
    client.id = answer.raise_for_status().json()["id"]
    return client


def block(player, other):
    player.request("PUT", f"/api/blocks/{other.id}").raise_for_status()


def unblock(player, other):
    player.request("DELETE", f"/api/blocks/{other.id}").raise_for_status()


def table_for(first, second, *, rated=True, length=1, **options):
    """Store a listed table at which both have sat down and thrown for the start; return its ID."""
    seats = [{"name": first.name}, {"name": second.name, "invite": True}]
    players = [(player.id, hashed(player.token)) for player in (first, second)]
    state = TableState.for_players(setup_of(seats, length=length, **options), players, rated=rated)
    throw_for_the_start(first.server.store(seated(state)), first, second)
    return state.id


def throw_for_the_start(table, first, second):
    """Go on until the starter may roll. Each gives her links, as a browser does unasked."""
    while (view := first.view(table))["phase"] == "opening":
        second.act(table, "link")
        first.act(table, "throw")
    (second if view["player"] in view["you"] else first).act(table, "link")


def resign(player, table):
    """Give up the game as a mars."""
    return player.act(table, "resign", player=player.view(table)["you"][0], points=2)


def link_due(host, guest):
    """A table at which the host has played, and the guest's link is due."""
    table = host.create(start=START.id, length=1, slow=True).json()["id"]
    for client in (host, guest):
        client.act(table, "sit")
    guest.act(table, "link")
    host.act(table, **bot.next_action(host.act(table, "throw")))
    return table


def play(player, table):
    return player.act(table, **bot.next_action(player.act(table, "throw")))


def running_table(she, rival, on_turn, **options):
    """A friendly match in which both have played, so that its game has begun."""
    table = table_for(she, rival, rated=False, length=3, **options)
    players = [she, rival]
    while not (view := she.view(table))["begun"] or players[view["player"]] is not on_turn:
        play(players[view["player"]], table)
    return table
