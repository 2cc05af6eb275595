"""Hash chains as a browser makes them, and a player who gives their links."""

import functools
import hashlib
import hmac
import textwrap

import bot

LENGTH = 8192

_BY_HEAD = {}
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


@functools.lru_cache(32)
def _values(last):
    values = [last]
    for _ in range(LENGTH):
        values.append(hashlib.sha256(values[-1]).digest())
    return values[::-1]


class Chain:
    """The chain of a seat's `key` at the table with this commitment, from link `start` on."""

    def __init__(self, key, commitment, start=0):
        self.key, self.start = key, start
        self._last = hmac.digest(bytes.fromhex(key), f"{commitment}:{start}".encode(), "sha256")
        self.head = _values(self._last)[0].hex()
        _BY_HEAD[self.head] = self

    @classmethod
    def named(cls, name, start=0):
        """The same chain for the same name, at any table."""
        return cls(name.encode().hex(), "", start)

    @classmethod
    def at(cls, view, token):
        """The chain that this visitor's browser makes at a table."""
        key = _table_key(dice_key(token), view["first_match"])
        key = key if view["first_match"] == view["id"] else _table_key(key, view["id"])
        return cls(key, view["proof"]["commitment"])

    def link(self, number):
        return _values(self._last)[number - self.start + 1].hex()


def dice_key(token):
    """The key that the tests give to this visitor's browser."""
    letters = f"U{hashlib.sha256(token.encode()).hexdigest()[:17].upper()}"
    check = functools.reduce(lambda rest, one: (32 * rest + _LETTERS.find(one)) % 1021, letters, 1)
    return "-".join(textwrap.wrap(letters + _LETTERS[check >> 5] + _LETTERS[check % 32], 4))


def _table_key(key, table_id):
    return hmac.digest(key.encode(), table_id.encode(), "sha256").hex()[:32]


def with_link(action, view):
    """An action with its sender's link, if that is due and the test has not chosen otherwise."""
    if action.get("kind") not in bot.LINKED or {"link", "head"} & set(action):
        return action
    own = view["chains"] and view["you"] and view["chains"]["seats"][view["you"][0]]
    if not (own and own["due"] and own["head"] in _BY_HEAD):
        return action
    return action | {"link": _BY_HEAD[own["head"]].link(view["throws"] + len(view["results"]))}


class Seated:
    """A client that has sat down at a table with a named chain."""

    def __init__(self, client, table, name):
        self.client, self.table, self.chain = client, table, Chain.named(name)
        client.act(table, "sit", seed=self.chain.head, chained=True)

    def view(self):
        return self.client.view(self.table)

    def act(self, kind, **body):
        return self.client.act(self.table, kind, **body)


def play_until(players, done):
    """Let whoever is awaited act, and return the view for which `done` holds."""
    while not done(view := players[0].view()):
        player = players[view["awaited"] or 0]
        player.act(**bot.next_action(player.view()))
    return view


def is_over(view):
    return view["phase"] == "over"


def turns(count, phase="roll"):
    return lambda view: len(view["turns"]) == count and view["phase"] == phase
