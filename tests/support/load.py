"""Players who play as fast as they can, with chained dice, and note what the server tells them."""

import contextlib
import json

from websockets.exceptions import WebSocketException

import bot


class Player:
    """A visitor at a table. `told` has the events that the server has acknowledged to her."""

    def __init__(self, client, table):
        self.client, self.table, self.told, self.chain = client, table, set(), bot.Chain()
        client.act(table, "sit", name="Bot", seed=self.chain.head, chained=True)

    def play_until_cut_off(self):
        with contextlib.suppress(WebSocketException, OSError), self.client.live(self.table) as live:
            sent = None
            while (view := live.table)["phase"] != "over":
                self._note(view)
                if view["sequence"] != sent and (action := bot.next_action(view)):
                    sent = view["sequence"]
                    action = self.chain.added_to(action, view) | {"sequence": sent}
                    live.connection.send(json.dumps(action))
                answer = live.hear()
                assert "error" not in answer or answer["error"]["code"] == "stale", answer

    def _note(self, view):
        if view["event"] == "thrown":
            dice = view["roll"] or view["opening_throws"][-1]
            self.told.add((view["sequence"], "thrown", str(sorted(dice))))
        elif view["event"] == "played":
            self.told.add((view["sequence"], "played", view["turns"][-1]["play"]))

    def lost(self):
        """The events that she was told of, and that the match's record lacks."""
        events = self.client.get(self.table, "record").json()["events"]
        return self.told - {
            (number, e["kind"], str(sorted(e["dice"])) if "dice" in e else e.get("play"))
            for number, e in enumerate(events, start=1)
        }
