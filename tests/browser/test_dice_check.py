import hashlib
import hmac
import json
import re

import pytest

from tavla import Position

from support.server import against

TWO_ROLLS = Position.from_points({6: 5}, {6: 15}).id


@pytest.mark.parametrize("lie", [None, "roll", "commitment", "seed", "secret"])
def test_the_browser_catches_a_server_that_lies(visit, server, lie):
    table, player = server.create(against(1), start=TWO_ROLLS, length=1).json()["id"], visit()

    def alter(text):
        message = json.loads(text)
        view = message.get("table")
        if view and view["phase"] == "over":
            view["proof"]["secret"] = "0" * 64 if lie == "secret" else view["proof"]["secret"]
        elif view and lie == "roll" and view["roll"] and view["player"] == 1:
            view["roll"] = [6, 6] if view["roll"] != [6, 6] else [2, 1]
        elif view and lie == "commitment":
            view["proof"]["commitment"] = "0" * 64
        return json.dumps(message)

    def meddle(route):
        upstream = route.connect_to_server()
        upstream.on_message(lambda text: route.send(alter(text)))
        if lie == "seed":
            route.on_message(lambda text: upstream.send(re.sub('"seed":"\\w+', '"seed":"00', text)))

    player.page.route_web_socket(re.compile(r"/live\?"), meddle)
    player.sit(table)
    while player.take_turn() != "over":
        pass
    player.sees("The dice check failed" if lie else "Dice checked ✓")


def test_a_seed_that_never_arrived_is_not_called_cheating(visit, server):
    table, player = server.create(against(1), start=TWO_ROLLS, length=1).json()["id"], visit()

    def lose_the_seed(route):
        upstream = route.connect_to_server()
        route.on_message(lambda text: route.close() if '"sit"' in text else upstream.send(text))

    player.page.route_web_socket(re.compile(r"/live\?"), lose_the_seed)
    player.go(f"table/{table}").sees("does not answer")
    server.act(table, "sit", seed="ab")  # the same player, on another device
    player.settle()
    while player.take_turn() != "over":
        pass
    player.button("Dice").click()
    player.sees("its own randomness never arrived", "dialog")


def test_the_browsers_hashes_are_the_standard_ones(visit):
    sizes = [0, 1, 32, 55, 56, 63, 64, 65, 119, 120, 300]
    found = (
        visit()
        .go()
        .page.evaluate(
            """async (sizes) => {
            const { hmac, sha256, toHex } = await import("./js/proof/hashes.js");
            const bytes = (size) => Array.from({ length: size }, (_, n) => (n * 7) % 256);
            return sizes.map((n) => [sha256(bytes(n)), hmac(bytes(n), "ş".repeat(n))].map(toHex));
        }""",
            sizes,
        )
    )
    for size, (digest, signature) in zip(sizes, found, strict=True):
        data = bytes(n * 7 % 256 for n in range(size))
        assert digest == hashlib.sha256(data).hexdigest()
        assert signature == hmac.digest(data, ("ş" * size).encode(), "sha256").hex()
