"""Offers, as programs and pages make and follow them."""

import contextlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

from support.news import page_of

LOBBY = "/api/v1/lobby"
OFFERS = f"{LOBBY}/offers"


def offer(player, **terms):
    return player.request("POST", OFFERS, json=terms).raise_for_status().json()


def search(player, length, **terms):
    """Quick game. With a length of its own, a test meets no other's players."""
    return offer(player, quick=True, rated=True, length=length, **terms)


def accept(player, made):
    return player.request("POST", f"{OFFERS}/{made['id']}/accept", json={})


def read(player, made):
    return player.request("GET", f"{OFFERS}/{made['id']}").raise_for_status().json()


def remove(player, made):
    return player.request("DELETE", f"{OFFERS}/{made['id']}")


def listed(visitor):
    return visitor.request("GET", LOBBY).raise_for_status().text


def at_once(*jobs):
    start = threading.Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (start.wait(), job())[1], jobs))


@contextlib.contextmanager
def in_lobby(visitor, query=""):
    address = f"ws://127.0.0.1:{visitor.server.port}{LOBBY}/live{query}"
    with connect(address, proxy=None, additional_headers=visitor.headers, max_queue=None) as socket:
        hear(socket, "yours")
        yield socket


def hear(socket, kind, holding=""):
    """The next message of a type that has this text."""
    while True:
        message = json.loads(text := socket.recv(60))
        if message["type"] == kind and holding in text:
            return message


class OwnOffers:
    """A page's channel of her own offers, by which she is connected."""

    def __init__(self, news, *, hidden):
        self.news = news
        self.show(hidden=hidden)

    def show(self, *, hidden=False):
        assert self.news.ask("follow", channel=0, topic="yours", hidden=hidden) is None
        self.offers = self.news.unread.pop(0)[-1]["offers"]

    def until(self, holds):
        while not holds(self.offers):
            self.offers = self.news.next(0)["offers"]
        return self.offers

    def until_one(self, **fields):
        """Her only offer, once it has these fields."""
        return self.until(lambda own: len(own) == 1 and own[0].items() >= fields.items())[0]

    def until_none(self):
        self.until(lambda own: not own)


@contextlib.contextmanager
def in_tavla(visitor, *, hidden=False):
    with page_of(visitor) as news:
        yield OwnOffers(news, hidden=hidden)
