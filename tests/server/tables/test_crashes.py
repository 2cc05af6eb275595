"""`kill -9` at random moments under load. The full test: pytest -k crash --kills 100 -s"""

import contextlib
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import WebSocketException

from tavla.formats.proof import verify
from tavla.formats.record import read_record

import bot
from support.server import TWO_PEOPLE, Client, against, eventually

TABLES = 8


def play_until_cut_off(player, table, told, playing):
    """Note each event that the server tells of, by its sequence number."""
    with contextlib.suppress(WebSocketException, OSError), player.live(table) as socket:
        sent = None
        while (view := socket.table)["phase"] != "over":
            if view["event"] == "thrown":
                dice = view["roll"] or view["opening_throws"][-1]
                told.add((view["sequence"], "thrown", str(sorted(dice))))
            elif view["event"] == "played":
                told.add((view["sequence"], "played", view["turns"][-1]["play"]))
            if view["sequence"] != sent and (action := bot.next_action(view)):
                sent = view["sequence"]
                socket.connection.send(json.dumps(action | {"sequence": sent}))
            answer = socket.hear()
            assert "error" not in answer, answer
            playing.set()


def stored(record):
    for sequence, event in enumerate(record["events"], start=1):
        yield (
            sequence,
            event["kind"],
            str(sorted(event["dice"])) if "dice" in event else event.get("play"),
        )


def test_a_crash_loses_doubles_and_rerolls_nothing(either_server, request):
    server, chance, told = either_server, random.Random(5), {}
    players = [Client(server, server.token, f"127.0.0.{n + 2}") for n in range(TABLES)]
    tables = [None] * TABLES
    for _ in range(request.config.getoption("--kills")):
        for n, player in enumerate(players):
            if tables[n] is None or player.view(tables[n])["phase"] == "over":
                tables[n] = player.create(against(1) if n % 4 == 0 else TWO_PEOPLE).json()["id"]
                player.act(tables[n], "sit", seed=f"{chance.getrandbits(64):x}")
                told[tables[n]] = set()
        playing = threading.Event()
        with ThreadPoolExecutor(TABLES) as pool:
            games = [
                pool.submit(play_until_cut_off, player, table, told[table], playing)
                for player, table in zip(players, tables, strict=True)
            ]
            playing.wait(60)
            time.sleep(chance.uniform(0.1, 2.5))
            server.kill()
        server.start()
        for game, table in zip(games, tables, strict=True):
            game.result()
            assert told[table] <= set(stored(server.get(table, "record").json()))

    def resigned(table):
        for action in (
            {"kind": "resign", "player": 0, "points": 2},
            {"kind": "next_game"},
            {"kind": "throw"},
        ):
            server.post(table, **action)
        return server.view(table)["phase"] == "over"

    for table, events in told.items():
        eventually(lambda table=table: resigned(table))
        record = server.get(table, "record")
        assert events <= set(stored(record.json()))
        assert verify(read_record(record.text)) > 0  # a doubled event would break the rules
    print(f"{sum(map(len, told.values()))} acknowledged events at {len(told)} tables")
    assert sum(map(len, told.values())) > 10 * TABLES
