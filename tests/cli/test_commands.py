import json
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tavla import Position
from tavla.cli.hint import hint
from tavla.engine.weights import Weights, shipped_weights

from support.command import python, run_process, start_tavla, tavla
from support.positions import HITTER_STAYS, START
from support.server import HOST, ServerProcess, eventually

AS_HOST = {"headers": {"authorization": f"Bearer {HOST}"}, "trust_env": False, "timeout": 120}
TAKES_THE_FILE = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], timeout=0)
connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
"""
DIES_IN_SECOND_CHECKPOINT = """
import os, sys
from tavla.cli.main import main

def die(event, arguments):
    if event == "os.rename" and (path := str(arguments[1])).endswith("checkpoint.npz"):
        if os.path.exists(path):
            os._exit(9)

sys.addaudithook(die)
main()
"""


@pytest.mark.parametrize("arguments", [["-c", "import tavla"], ["-m", "tavla", "--help"]])
def test_no_heavy_imports(arguments):
    imports = python("-X", "importtime", *arguments).stderr
    assert "tavla.rules.position" in imports
    assert not [name for name in ("numba", "numpy", "fastapi", "sqlalchemy") if name in imports]


def test_hint():
    tavla("hint", START.id, "3-1")  # on a cold cache, this one announces that it compiles
    done = run_process("hint", START.id, "3-1")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1].startswith("8/5 6/5")
    assert done.stdout.count(", the best play makes your 5-point") == 7


def test_in_a_hints_json_each_play_after_the_first_has_reasons():
    best, *others = json.loads(tavla("hint", START.id, "31", "--json").stdout)["plays"]
    assert (best["reasons"], len(others)) == ([], 15)
    assert all(one["reasons"][0] == {"code": "makes", "details": {"point": 5}} for one in others)


def test_hint_as_json_follows_the_rules_that_are_asked_for():
    def plays(*flags):
        done = tavla(
            "hint", HITTER_STAYS.xgid, "31", "--plies", 1, "--away", "2,3", "--json", *flags
        )
        return {entry["play"] for entry in json.loads(done.stdout)["plays"]}

    assert plays("--hit-and-run") - plays() == {"8/5*/4", "6/5*/2"}


def test_hint_with_a_rollout():
    plays = json.loads(tavla("hint", START.id, "31", "--rollout", 24, "--json").stdout)["plays"]
    assert plays[0]["play"] == "8/5 6/5"
    assert 0 < plays[0]["standard_error"] < 0.05


def test_a_deep_hint_judges_all_that_it_shows_alike():
    _, *rows = tavla("hint", START.id, "31", "--deep").stdout.split("\n\n")[0].splitlines()
    plays = json.loads(tavla("hint", START.id, "31", "--deep", "--json").stdout)["plays"]
    assert (len(rows), rows[0].split()[:2]) == (8, ["8/5", "6/5"])
    assert [row.split()[-1] for row in rows] == [f"{p['standard_error']:.4f}" for p in plays[:8]]
    assert {play["plies"] for play in plays[:8]} == {7}


def test_a_cold_hint_says_what_it_is_waiting_for(tmp_path):
    with start_tavla("hint", START.id, "31", TAVLA_CACHE_DIR=str(tmp_path)) as process:
        said = process.stderr.readline()
        process.kill()
    assert said.startswith("Compiling the engine")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hint", START.id, "7-1"], "a die shows 1 to 6, not 7"),
        (["hint", START.id[:9], "31"], "14 characters"),
        (["hint", "//8AAAAAAAAAAA", "31"], "15 checkers, not 16"),
        (["hint", "AQAAAAAAAgAAAA", "31"], "both sides have checkers"),
        (["hint", Position.from_points({6: 15}, {}).id, "31"], "the game is over"),
        (["hint", START.id, "31", "--plies", "9"], "--plies"),
        (["hint", START.id, "31", "--away", "2"], "two numbers"),
        (["hint", START.id, "31", "--away", "0,2"], "from 1 to 25"),
        (["hint", START.id, "31", "--weights", "missing.npz"], "cannot read missing.npz"),
        (["hint", START.id], "this ID has no roll"),
        (["hint"], "Missing argument"),
        (["play", "--length", "0"], "1 to 25"),
        (["play", "--language", "fr"], "en, tr, nl"),
        (["duel", "1", "6"], "levels are 1 to 5"),
        (["train", "--rate", "0"], "--rate"),
        (["serve", "--port", "0", "--database", "mysql://somewhere"], "sqlite:///"),
        (["serve", "--port", "0", "--public-url", "nowhere"], "public URL"),
        (["export", "m.json", "x" * 300 + ".mat"], "too long"),
        (["double"], "No such command"),
    ],
    ids=lambda value: " ".join(value)[:60] if isinstance(value, list) else "",
)
def test_bad_input_gets_one_plain_line(arguments, words):
    done = tavla(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize("command", [[], ["serve"]])
def test_a_port_in_use(command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = tavla(*command, "--port", port)
    assert done.returncode == 2
    assert f"port {port} is in use by another program" in done.stderr


@pytest.mark.skipif(
    sys.platform != "linux", reason="sets the data folder and browser as Linux does"
)
def test_tavla_opens_the_browser_keeps_its_locks_and_is_opened_by_a_second(tmp_path, monkeypatch):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", (later_links := []).append)
    database = tmp_path / "tavla" / "tavla.sqlite3"
    with start_tavla("--port", 0, BROWSER=str(browser)) as first:
        try:
            link = eventually(lambda: opened.exists() and opened.read_text().strip())
            address, _ = link.split("/#/start/")
            assert "database is locked" in python("-c", TAKES_THE_FILE, database).stderr
            for options in ([], ["--database", database]):
                second = tavla("--port", address.rpartition(":")[2], *options)
                key = later_links.pop().removeprefix(f"{address}/#/start/")
                assert (second.returncode, second.stderr, key in second.stdout) == (0, "", True)
                reply = httpx.post(f"{address}/api/owner/browser", json={"key": key}, **AS_HOST)
                assert reply.json()["is_owner"]
        finally:
            first.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.usefixtures("loaded_engine")
@pytest.mark.thorough
def test_ctrl_c_stops_a_server_quietly_during_a_rollout(tmp_path):
    rollout = {"position": START.id, "roll": [6, 5], "plays": ["24/13", "13/2"]}
    with (
        ServerProcess(tmp_path / "tavla.db", stderr=subprocess.PIPE) as server,
        server.http.stream("POST", "/api/analysis/rollout", json=rollout) as answer,
    ):
        assert answer.is_success
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=60)[1] == ""


def test_training_that_dies_in_a_checkpoint_resumes_from_the_one_before(tmp_path):
    plan = ["--games", 16, "--start-from", "shipped", "--checkpoint-seconds", 0]
    assert (
        python("-c", DIES_IN_SECOND_CHECKPOINT, "train", "--out", tmp_path, *plan).returncode == 9
    )
    assert list(tmp_path.glob("*.partial"))
    assert "another run" in tavla("train", "--out", tmp_path, "--games", 8).stderr
    resumed = tavla("train", "--out", tmp_path)
    assert "Resuming after 8 games" in resumed.stderr
    assert "16 of 16 games" in resumed.stderr
    assert "It is not shown to be better" in resumed.stdout
    assert Weights.load(tmp_path / "start.npz").name == shipped_weights().name
    assert Weights.load(tmp_path / "network.npz").recipe[-1]["games"] == 16
    left = sorted(path.name for path in tmp_path.iterdir())
    assert left == ["checkpoint.npz", "network.npz", "start.npz"]


def test_a_run_that_spoils_its_network_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("tavla.training.learner._WARM_UP_STEPS", 1)
    plan = "--games", 16, "--start-from", "shipped", "--rate", 0.1
    said = tavla("train", "--out", tmp_path, *plan).stdout
    assert "It is WORSE: -" in said


def test_duel():
    result = json.loads(tavla("duel", "shipped", "1", "--games", 16, "--json").stdout)
    assert result["luck_adjusted"]["mean"] > result["luck_adjusted"]["margin"] > 0


def test_bench_repeats_its_plays(monkeypatch):
    monkeypatch.setattr("tavla.training.bench._PEAK_ROUNDS", 10**6)
    first, second = (json.loads(tavla("bench", "--decisions", 2, "--json").stdout) for _ in "12")
    assert first["checksum_of_the_plays"] == second["checksum_of_the_plays"]


def test_a_hint_takes_the_roll_and_the_score_of_its_id():
    pasted = "XGID=-ACCABB-----------cdBdbbA-:0:0:1:54:0:0:0:1:10."
    at_its_score, at_one_away, at_nine_away = (
        json.loads(tavla("hint", pasted, "--hit-and-run", "--json", *options).stdout)["plays"]
        for options in ((), ("--away", "1,1"), ("--away", "9,9"))
    )
    assert at_its_score == at_one_away
    assert {entry["play"] for entry in at_its_score[:2]} == {"20/11", "20/16 20/15"}  # a close pair
    assert at_nine_away[0]["play"] == "24/15"


def test_a_hint_judges_a_dead_cube_at_its_true_score_and_names_a_live_one(capsys):
    dead = "XGID=-AaB-BBAB---ca--abbcBb-AAA:1:1:1:31:3:3:0:5:10"
    shown = tavla("hint", dead).stdout
    assert shown.splitlines()[1].startswith("bar/22 3/2*")
    assert "cube" not in shown
    live = dead.replace(":3:3:", ":0:3:")
    hint(live)
    assert "cube is live" in capsys.readouterr().out.splitlines()[-1]
    hint(live, as_json=True)
    assert json.loads(capsys.readouterr().out)["cube_left_out"]
