"""Hash chains as docs/dice.md describes them, and a player who gives their links."""

import hashlib

import bot


class Chain:
    """The same chain for the same name. Its first link has the number `start`."""

    def __init__(self, name, start=0, length=3000):
        values = [hashlib.sha256(name.encode()).digest()]
        for _ in range(length):
            values.append(hashlib.sha256(values[-1]).digest())
        self.head, *links = (value.hex() for value in reversed(values))
        self.links = dict(enumerate(links, start))

    def next_link(self, view):
        return self.links[view["throws"] + len(view["results"])]


class Seated:
    """A client that has sat down at a table with a chain."""

    def __init__(self, client, table, name):
        self.client, self.table, self.chain = client, table, Chain(name)
        client.act(table, "sit", seed=self.chain.head, chained=True)

    def view(self):
        return self.client.view(self.table)

    def act(self, kind, **body):
        """Take an action, with the link if that is due."""
        view = self.view()
        if kind in bot.LINKED and view["chains"]["seats"][view["you"][0]]["due"]:
            body = {"link": self.chain.next_link(view)} | body
        return self.client.act(self.table, kind, **body)


def play_until(players, done):
    """Let whoever is awaited act, and return the view for which `done` holds."""
    while not done(view := players[0].view()):
        player = players[view["awaited"] or 0]
        player.act(**bot.next_action(player.view()))
    return view
