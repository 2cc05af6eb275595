"""Plain `tavla` is killed or has its window closed, under load and with other commands beside it.

The full test: pytest -k 'crash and sqlite' --kills 100 -s
"""

import itertools
import math
import random
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tavla.formats.proof import verify
from tavla.formats.record import read_record

from support.command import tavla
from support.hosting import Desktop
from support.load import Player
from support.server import BY_LINK, Server, against, eventually

BACKUP = Path(__file__).parents[2] / "released" / "0.2.0" / "tavla.sqlite3"
SETUPS = (against(1), BY_LINK, BY_LINK)
ENDINGS = (signal.SIGKILL, signal.SIGHUP)  # the second is what a closed window sends
# Each command, with what it says. Their number is odd, so that each meets both endings.
BESIDE = {
    "": "already running",
    "serve --port 0": "another Tavla is serving",
    "owner": "/#/owner/",
    "backup {new}.db": "Matches backed up",
    "restore {backup}": "stop the server first",
    "copy {new}-copy.db": "Matches copied",
    "matches": "0-0 to 5",
    "matches --recover {idle}": "/#/table/",
    "export {idle} {new}.json": "",
}


def seat_players(server, seats):
    host = server.stranger()
    table = host.create(seats, length=9).json()["id"]
    guests = [server.stranger()] if seats is BY_LINK else []
    return [Player(client, table) for client in (host, *guests)]


def acknowledged(players):
    return len({(player.table, event) for player in players for event in list(player.told)})


def resign(player):
    seat = (view := player.client.view(player.table))["you"][0]
    if view["phase"] != "over":
        player.client.post(player.table, kind="resign", player=seat, points=2)
        player.client.post(player.table, kind="next_game")
        player.client.post(player.table, kind="throw")
    return view["phase"] == "over"


@pytest.mark.usefixtures("loaded_engine")  # it has filled the compile cache
@pytest.mark.thorough
def test_a_crash_loses_doubles_and_rerolls_nothing(location, tmp_path, request):
    kills, chance, everyone = request.config.getoption("--kills"), random.Random(5), []
    commands = itertools.cycle(BESIDE)
    if not location.startswith("sqlite"):  # no file is at stake, so a kill is the worst there is
        kills, commands = math.ceil(kills / 2), iter(())
    backup = shutil.copy(BACKUP, tmp_path)

    def run_beside(command, number):
        words = command.format(new=tmp_path / str(number), idle=idle, backup=backup)
        settings = {"TAVLA_DATABASE": location, "TAVLA_PORT": str(desktop.port)}
        done = tavla(*words.split(), BROWSER="true", **settings)
        said = done.stdout + done.stderr
        assert (BESIDE[command] in said) if BESIDE[command] else not said, said

    def play_on(players, events):
        wanted = acknowledged(players) + events
        eventually(lambda: acknowledged(players) >= wanted)

    with Desktop(location) as desktop:
        idle, tables = desktop.create(against(1)).json()["id"], [[] for _ in SETUPS]
        Player(desktop, idle)
        for number, ending in zip(range(kills), itertools.cycle(ENDINGS)):
            for seats, table in zip(SETUPS, tables, strict=True):
                if not table or len(table[0].told) > 1000:
                    table[:] = seat_players(desktop, seats)
                    everyone += table
            players = [player for table in tables for player in table]
            with ThreadPoolExecutor(len(players)) as pool:
                games = [pool.submit(player.play_until_cut_off) for player in players]
                try:
                    play_on(players, 10)
                    for command in itertools.islice(commands, math.ceil(len(BESIDE) / kills)):
                        run_beside(command, number)
                    play_on(players, chance.randrange(10, 100))
                    desktop.process.send_signal(ending)
                    desktop.process.wait(60)
                finally:
                    desktop.kill()
            for game in games:
                game.result()
            if number + 1 < kills:
                desktop.start()

    with Server(location) as server:
        for player in everyone:
            player.client.server = server
        for _, group in itertools.groupby(everyone, lambda player: player.table):
            host, *_ = players = list(group)
            eventually(lambda players=players: any(map(resign, players)))
            assert not any(player.lost() for player in players)
            record = read_record(host.client.get(host.table, "record").text)
            assert verify(record) > 0  # a doubled event would break the rules
    print(f"{acknowledged(everyone)} acknowledged events")
