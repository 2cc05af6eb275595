"""What a simulated club's visitors have done and been told, against which the server is checked."""

import contextlib
import itertools
import secrets
from dataclasses import dataclass, field

from support.server import Client

_ADDRESSES = itertools.count()


@dataclass(eq=False)
class Person:
    """A player, or with no `id` a visitor without a name."""

    devices: list = field(default_factory=list)
    id: str | None = None
    name: str | None = None
    barred: bool = False
    failed: set = field(default_factory=set)  # the IDs of exercises
    collections: set = field(default_factory=set)  # the IDs of the named ones
    pages: contextlib.ExitStack = field(default_factory=contextlib.ExitStack)
    sockets: list = field(default_factory=list)  # each with its device, its match, and if hidden
    news: list = field(default_factory=list)  # her pages' sockets, each with whether it is hidden
    is_bot: bool = False
    blocked: set = field(default_factory=set)
    challengers: set = field(default_factory=set)
    seen_challengers: set = field(default_factory=set)  # who came first while she has been looking
    inboxes: dict = field(default_factory=dict)  # at the push service, by device
    calendar: str | None = None

    @property
    def is_looking(self):
        return any(not is_hidden for _, is_hidden in self.news)

    def close_pages(self):
        self.pages.close()
        for gone in (self.sockets, self.news, self.seen_challengers):
            gone.clear()


@dataclass(eq=False)
class Match:
    """A seat is None while it is open, and again once its holder has given it up."""

    id: str
    seats: list
    sequence: int = 0
    results: list = field(default_factory=list)
    remarks: list = field(default_factory=list)  # each with its speaker
    seen: tuple = field(default_factory=lambda: (set(), set()))  # each seat's games
    given_up: set = field(default_factory=set)  # the seats that have left, or were ever barred

    def note(self, view, seats):
        """Keep what a reply or a socket has shown to the holder of these seats."""
        if view["sequence"] >= self.sequence:
            self.sequence, self.results = view["sequence"], view["results"]
        if view["phase"] != "waiting":
            for seat in seats:
                self.seen[seat].add(view["game"])


class Device(Client):
    """A browser with an address of its own, which notes each table that it is shown."""

    def __init__(self, server, matches):
        number = next(_ADDRESSES) % 2**16
        super().__init__(server, secrets.token_urlsafe(32), f"10.1.{number >> 8}.{number & 255}")
        self._matches = matches

    def request(self, method, path, **options):
        reply = super().request(method, path, **options)
        assert reply.status_code < 500, reply.text
        if reply.is_success and b'"claim_in"' in reply.content:
            view = reply.json()
            if match := self._matches.get(view["id"]):
                match.note(view, view["you"])
        return reply
