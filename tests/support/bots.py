"""A bot on a thread of the tests' process, and the people who challenge it."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from tavla.bots import run_bot

import bot
from support.server import eventually

OFFERS = "/api/v1/lobby/offers"


def first_play(position, roll):
    return position.legal_plays(roll)[0]


@contextlib.contextmanager
def running_bot(server, name, player=first_play, **options):
    """It has its printed `lines`, and its `ending` as a future. It is stopped after the block."""
    stop, lines = threading.Event(), []
    with ThreadPoolExecutor(1) as pool:
        options |= {"stop": stop, "report": lines.append}
        ending = pool.submit(run_bot, player, server.url, name, **options)

        def says(words):
            eventually(lambda: any(words in line for line in lines) or ending.done())
            assert any(words in line for line in lines), ending.result()

        try:
            says("waits for challenges")
            yield SimpleNamespace(lines=lines, ending=ending, says=says)
        finally:
            stop.set()


def challenge(person, name, **terms):
    """The challenge, once it has been answered."""
    made = person.request("POST", OFFERS, json={"opponent": name, **terms})
    route = f"{OFFERS}/{made.raise_for_status().json()['id']}"
    return eventually(
        lambda: (now := person.request("GET", route).json())["state"] != "open" and now
    )


def play_until(person, table, holds):
    """Play her side until something holds of the table, and return that."""
    with person.live(table) as socket:
        if not socket.table["seats"][socket.table["you"][0]]["ready"]:
            person.act(table, "sit")
        while not holds(view := socket.table):
            if view["phase"] != "waiting" and view["awaited"] in (None, *view["you"]):
                action = bot.next_action(view) | {"sequence": view["sequence"]}
                assert socket.ask(action) in (None, "stale")
            else:
                socket.hear()
        return view
