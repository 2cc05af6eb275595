"""A bot that plays a match through the protocol, taking legal steps at random.

python examples/bot.py http://127.0.0.1:8565            # against the computer
python examples/bot.py http://127.0.0.1:8565/#/table/…  # accept an invitation
"""

import json
import random
import secrets
import sys
import urllib.request

from websockets.sync.client import connect

HEADERS = {"Authorization": f"Bearer {secrets.token_urlsafe(32)}"}


def new_table(server: str) -> str:
    """Set up a match against level 1, and return its ID."""
    setup = json.dumps({"seats": [{"name": "Bot"}, {"level": 1}], "length": 3}).encode()
    headers = HEADERS | {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{server}/api/v1/tables", setup, headers)
    with urllib.request.urlopen(request) as response:
        return json.load(response)["id"]


def choose_play(nodes: list[dict]) -> str:
    """Walk the graph of legal steps to an end."""
    node, steps = nodes[0], []
    while node["steps"]:
        source, target, _die, _hit, onward = random.choice(node["steps"])
        steps.append(f"{source}/{target}")
        node = nodes[onward]
    return " ".join(steps)


def next_action(table: dict) -> dict | None:
    """What to do, unless it is for the opponent to act."""
    phase, yours = table["phase"], table["awaited"] in table["you"]
    if phase == "opening" or (phase == "roll" and yours):
        return {"kind": "throw"}
    if phase == "play" and yours:
        return {"kind": "play", "play": choose_play(table["choices"]["nodes"])}
    if phase == "answer" and yours:
        return {"kind": "answer", "accept": True}
    return {"kind": "next_game"} if phase == "next_game" else None


def play(server: str, table_id: str) -> dict:
    """Play to the end of the match, and return the table."""
    address = f"{server.replace('http', 'ws', 1)}/api/v1/tables/{table_id}/live"
    with connect(address, additional_headers=HEADERS) as socket:
        socket.recv()  # the table, with the hash that the seed must come after
        socket.send(json.dumps({"kind": "sit", "name": "Bot", "seed": secrets.token_hex(16)}))
        answered = None
        for message in map(json.loads, socket):
            if "error" in message and message["error"]["code"] != "stale":
                sys.exit(message["error"]["message"])
            if not (table := message.get("table")):
                continue
            if table["phase"] == "over":
                return table
            if table["sequence"] != answered and (action := next_action(table)):
                answered = table["sequence"]
                socket.send(json.dumps(action | {"sequence": answered}))
    sys.exit("the server closed the socket")


if __name__ == "__main__":
    server, _, invitation = sys.argv[1].rstrip("/").partition("/#/table/")
    table = play(server, invitation or new_table(server))
    print(f"Match {table['id']} ended {table['score'][0]}-{table['score'][1]}.")
