import json

import pytest

from tavla import Position, Rules
from tavla.engine import Engine
from tavla.rules.dice import ALL_ROLLS

from support.command import tavla
from support.positions import HITTER_STAYS, START

START_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1"


def mapped(*arguments):
    return json.loads(tavla("hint", *arguments, "--rolls", "--json").stdout)


@pytest.mark.parametrize(
    ("flags", "plies", "away", "hit_and_run"),
    [
        ([], 2, None, False),
        (["--plies", 0, "--away", "2,3"], 0, (2, 3), False),
        (["--plies", 1, "--hit-and-run"], 1, None, True),
    ],
)
def test_the_json_has_21_rolls_whose_mean_is_one_ply_deeper(flags, plies, away, hit_and_run):
    found = mapped(HITTER_STAYS.id, *flags)
    assert [tuple(one["roll"]) for one in found["rolls"]] == list(ALL_ROLLS)
    mean = sum(one["equity"] * len(set(one["roll"])) / 36 for one in found["rolls"])
    engine = Engine(Rules(hit_and_run=hit_and_run), threads=1)
    deeper = engine.evaluate(HITTER_STAYS, plies=plies + 1, away=away).equity
    assert [mean, found["mean"]] == pytest.approx([deeper] * 2, abs=1e-6)


def test_an_ids_score_counts_and_its_roll_does_not():
    with_score = mapped(f"{START_XGID}:31:4:3:1:5:10", "--plies", 0)["rolls"]
    assert with_score == mapped(START.id, "--plies", 0, "--away", "1,2")["rolls"]
    assert with_score != mapped(START.id, "--plies", 0)["rolls"]


def test_a_live_cube_is_said_to_be_left_out():
    live = f"{START_XGID}:00:0:0:0:7:10"
    assert mapped(live, "--plies", 0)["cube_left_out"]
    assert "leaves it out" in tavla("hint", live, "--rolls", "--plies", 0).stdout


def test_the_list_has_the_best_roll_first_and_names_a_roll_without_a_play():
    position = Position.from_points({25: 1, 6: 14}, dict.fromkeys(range(1, 6), 3))
    found = mapped(position.id, "--plies", 1)
    assert [one["roll"][0] == 6 for one in found["rolls"]] == [
        one["play"] != "" for one in found["rolls"]
    ]
    _, *rows, last = tavla("hint", position.id, "--rolls", "--plies", 1).stdout.splitlines()
    equities = [float(row.split()[-3]) for row in rows]
    assert (len(rows), equities) == (21, sorted(equities, reverse=True))
    assert sum("no play (gele)" in row for row in rows) == 15
    assert last == f"The mean is {found['mean']:+.3f}: the position's equity at 2 plies."


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([START.id, "31"], "--rolls shows all 21 rolls"),
        ([START.id, "--deep"], "--deep does not go with --rolls"),
        ([START.id, "--rollout", 36], "--rollout does not go with --rolls"),
        ([START.id, "--seed", 3], "--seed does not go with --rolls"),
        ([START.id, "--scheduler", "unused"], "--scheduler does not go with --rolls"),
        ([START.id, "--away", "0,2"], "from 1 to 25"),
        ([Position.from_points({6: 15}, {}).id], "the game is over"),
    ],
)
def test_what_makes_no_sense_with_it_gets_one_plain_line(arguments, words):
    done = tavla("hint", *arguments, "--rolls")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
