"""A player's device without its screen: the client's `Seat` in Node, at a real table."""

import json

import bot
from support.node import Script

_OPEN = """async (stored) => {
    Object.assign(storage, stored);
    const { Seat } = await load("features/table/seat.js");
    const { RefusalError, refusalOf } = await load("model/refusal.js");
    const page = (globalThis.page = { diceHold: true, refusalOf });
    page.seat = new Seat({
        open: (handlers) => Object.assign(page, { handlers }),
        dice: async () => python("dice"),
        async send(message) {
            const refusal = python("send", message);
            if (refusal) throw new RefusalError(refusal);
        },
    });
    page.seat.open({ view: (view, diceHold) => Object.assign(page, { view, diceHold }) });
}"""
_DO = """(method, given) =>
    page.seat[method](...given.map((one) => one ?? page.view))
        .catch((error) => page.refusalOf(error).code)"""
OFFLINE = {"code": "offline"}


class Device(Script):
    """`hears` may change each table on its way here. `send` is the way to the server."""

    def __init__(self, node, client, table, socket, stored):
        super().__init__(node)
        self.client, self.table, self.socket, self.hears = client, table, socket, lambda _: None
        self.view, self.sent, self._shown = None, [], 0
        self.run(_OPEN, stored)

    def send(self, message):
        self.sent.append(message)
        code = self.socket.ask(json.dumps(message))
        return code and {"code": code}

    def dice(self):
        return self.client.get(self.table, "dice").json()

    def show(self, view):
        self.view = view
        self.run("(table) => page.handlers.table({ table })", view)

    def look(self):
        """Take in all that has come, and give the links that need no press."""
        now = self.client.view(self.table)
        self.socket.until(lambda view: view["revision"] >= now["revision"])
        while self._shown < len(self.socket.heard):
            self._shown += 1
            if view := json.loads(self.socket.heard[self._shown - 1]).get("table"):
                self.hears(view)
                self.show(view)
        return self.view

    def do(self, method, *arguments):
        """Call a method of the seat, with the view for None. Gives a refusal's code."""
        return self.run(_DO, method, arguments)

    def sit(self):
        self.look()
        return self.do("sit", None)

    def act(self, kind, **fields):
        self.look()
        return self.do("act", {"kind": kind, **fields}, None)

    def go_on(self):
        return self.do("act", bot.next_action(self.look()), None)

    def check(self):
        self.look()
        return self.do("dice", None)["check"]

    def ask(self, name):
        """What a function of `own-chain.js` says of the table."""
        return self.call("proof/own-chain.js", name, self.look())

    @property
    def stored(self):
        return self.run("() => ({ ...storage })")

    @property
    def dice_hold(self):
        return self.run("() => page.diceHold")


def play_until(devices, done):
    """Whoever is awaited goes on, once each has looked. A program's turns are waited for."""
    first = devices[0]
    while True:
        for device in (*devices, first):
            view = device.look()
        if done(view):
            return view
        awaited = view["awaited"] or 0
        if awaited < len(devices):
            assert devices[awaited].go_on() is None
        else:
            first.socket.until(lambda later, seen=view: later["sequence"] > seen["sequence"])
