"""Files to and from the real GNU Backgammon."""

import json
import math
import os
import random
import re
import shutil
import subprocess

import pytest

from tavla.formats.converting import checked_mat
from tavla.formats.mat.writing import write_mat
from tavla.formats.position_ids import full_gnu_id, full_xgid
from tavla.formats.position_text import read_situation
from tavla.formats.reading import read_match
from tavla.formats.record_games import games_of
from tavla.formats.transcript import TAVLA

from support.matches import (
    CLOSED_BOARD,
    CUBED_MATCH,
    HOSTILE_NAMES,
    NAMES,
    SLOPPY_GAME,
    played_match,
    plays_of,
)
from support.positions import START, full_situations
from support.western import MATCHES, doubles_of


@pytest.fixture
def gnubg(require, tmp_path):
    program = shutil.which("gnubg", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    require(program, "GNU Backgammon")

    def run(*commands):
        return subprocess.run(
            [program, "-t", "-q", "-r"],
            input="\n".join(["set confirm new off", *commands, ""]),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=tmp_path,
            env=os.environ | {"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
            check=True,
        ).stdout

    return run


@pytest.mark.parametrize(
    ("seed", "names", "start"),
    [(1, NAMES, None), (2, HOSTILE_NAMES, None), (3, NAMES, CLOSED_BOARD.id), (5, NAMES, None)],
    ids=["a triple that would end the match", "names", "a start position", "resignations"],
)
def test_it_imports_our_mat_and_we_read_its_sgf_and_mat(gnubg, tmp_path, seed, names, start):
    length = 7 if seed in (1, 5) else 2
    ours = games_of(played_match(seed, names, length=length, start=start, eventful=seed == 5))
    (tmp_path / "ours.mat").write_text(write_mat(ours.games), "utf-8")
    said = gnubg("import mat ours.mat", "save match its.sgf", "export match mat its.mat")
    assert "nvalid" not in said
    for name in ("its.sgf", "its.mat")[: 1 if start else 2]:
        its = read_match((tmp_path / name).read_bytes(), TAVLA.rules)
        assert (its.problems, plays_of(its)) == ([], plays_of(ours))
        assert [game.score for game in its.games] == [game.score for game in ours.games]


def imported(gnubg, folder, transcripts):
    """What it saves of each transcript's .mat."""
    commands = []
    for number, transcript in enumerate(transcripts):
        (folder / f"{number}.mat").write_text(checked_mat(transcript), "utf-8")
        commands += [f"import mat {number}.mat", f"save match {number}.sgf"]
    assert not re.search("WARNING|nrecognised|follow a double", gnubg(*commands))
    return [read_match(folder / f"{number}.sgf") for number in range(len(transcripts))]


def test_it_imports_a_converted_match_with_its_cube(gnubg, tmp_path):
    given = [read_match(text.encode()) for text in MATCHES.values()]
    for name, ours, its in zip(MATCHES, given, imported(gnubg, tmp_path, given), strict=True):
        assert its == (ours.games, []), name
        assert list(map(doubles_of, its.games)) == list(map(doubles_of, ours.games)), name


@pytest.mark.thorough
def test_it_imports_each_real_file_once_that_is_converted(gnubg, tmp_path, real_matches):
    def facts(game):
        """It counts points past the match's end too, and no resignation above a backgammon."""
        winner, points = game.result or (0, 0)
        most = 3 * 2 ** len(doubles_of(game)), (game.length or math.inf) - game.score[winner]
        result = game.result and (winner, min(points, *most))
        return game.names, game.length, game.score, game.turns, doubles_of(game), result

    given = list(map(read_match, real_matches))
    for path, ours, its in zip(real_matches, given, imported(gnubg, tmp_path, given), strict=True):
        assert (list(map(facts, its.games)), its.problems) == (list(map(facts, ours.games)), []), (
            path
        )


def test_its_sgf_with_a_cube_analysis_and_damage(gnubg, tmp_path):
    (tmp_path / "a.mat").write_text(SLOPPY_GAME.replace("Daan", "D]a\\an"), "utf-8")
    gnubg(
        "import mat a.mat",
        "set analysis chequerplay evaluation plies 0",
        "set analysis cubedecision evaluation plies 0",
        "analyse match",
        "save match a.sgf",
    )
    whole, text = read_match((tmp_path / "a.mat").read_bytes()), (tmp_path / "a.sgf").read_text()
    assert read_match(text.encode()) == whole
    assert read_match(f"A title\n{text}".encode("utf-16")) == whole
    for damaged in (text[: text.index(";W[54") + 4], text.replace(";W[54", ";W[54aa")):
        (first, second), (problem,) = read_match((damaged + text).encode())
        assert (first.turns, second) == (whole.games[0].turns[:4], whole.games[0])
        assert problem.line == text[: text.index(";W[54")].count("\n") + 1


def test_its_sgf_has_the_cubes_and_the_crawford_game_of_the_mat(gnubg, tmp_path):
    (tmp_path / "a.mat").write_text(CUBED_MATCH, "utf-8")
    gnubg("import mat a.mat", "save match a.sgf")
    assert read_match(tmp_path / "a.sgf") == read_match(tmp_path / "a.mat")


@pytest.mark.parametrize("turn", [0, 1])
def test_its_ids_give_the_roll_and_the_score(gnubg, turn):
    people = ("set player 0 human", "set automatic roll off", "new match 7", "set score 2 4")
    shown = gnubg(*people, f"set turn {turn}", "set dice 2 5", "show board")
    pasted = shown[shown.rindex("Position ID") :]
    assert read_situation(pasted) == (START, (5, 2), (3, 5) if turn else (5, 3), True)


@pytest.mark.parametrize(("write", "command"), [(full_gnu_id, "gnubgid"), (full_xgid, "xgid")])
def test_it_reads_our_full_ids_to_the_same_board_turn_dice_and_score(gnubg, write, command):
    situations = list(full_situations(random.Random(2), 60))
    show = (
        ">import json; print('seen', json.dumps("
        "[gnubg.board(), gnubg.posinfo(), gnubg.cubeinfo(), gnubg.gnubgid()]))"
    )
    said = gnubg(*(line for one in situations for line in (f"set {command} {write(one)}", show)))
    seen = [json.loads(line) for line in re.findall(r"seen (.*)", said)]
    for situation, (board, turn, cube, its_id) in zip(situations, seen, strict=True):
        position, roll, away, _ = situation
        assert board == [list(side.counts[1:]) for side in (position.opponent, position.mover)]
        assert (turn["turn"], cube["move"], turn["dice"]) == (1, 1, list(roll or (0, 0)))
        needs = tuple(cube["matchto"] - points for points in reversed(cube["score"]))
        assert (needs, cube["cube"], cube["jacoby"]) == (away or (0, 0), 1, 0)
        assert its_id == full_gnu_id(situation)


def test_its_id_at_the_end_of_a_match_is_read_without_a_score(gnubg):
    people = "set player 0 human", "set player 1 human", "new match 1", "set turn 1"
    shown = gnubg(*people, "resign normal", "accept", "show board")
    assert re.search("1 point", shown)
    assert read_situation(shown[shown.rindex("Position ID") :])[:3] == (START, None, None)
