import json
import threading

import pytest

from tavla import IllegalPlayError, Play, Position, Rules, Step, TavlaError
from tavla.engine import duel
from tavla.engine.duels.gnubg import find_gnubg
from tavla.engine.duels.players import player_of

from support.command import tavla
from support.positions import ALLOWED, HITTER_STAYS, START

BOT = """
def first(position, roll):
    return position.legal_plays(roll)[0]

def broken(position, roll):
    return [][0]
"""


def test_a_function_plays_on_one_thread_and_as_it_does_from_the_terminal(tmp_path):
    def first(position, roll):
        threads.add(threading.current_thread())
        return position.legal_plays(roll)[0]

    threads = set()
    result = duel(first, 4, games=20, seed=3)
    assert (result.games, threads) == (20, {threading.current_thread()})
    assert result.luck_adjusted.mean + result.luck_adjusted.margin < -0.5
    (tmp_path / "mine.py").write_text(BOT)
    printed = tavla("duel", "mine:first", 4, "--games", 20, "--seed", 3, "--json", cwd=tmp_path)
    assert json.loads(printed.stdout)["luck_adjusted"] == result.luck_adjusted._asdict()
    crashed = tavla("duel", "mine.py:broken", 4, cwd=tmp_path)
    assert crashed.returncode == 2
    assert f"in {START.id} with " in crashed.stderr
    assert crashed.stderr.endswith("IndexError('list index out of range') (mine.py, line 6)\n")


@pytest.mark.parametrize(
    ("function", "error", "says"),
    [
        (lambda *_: Play(), IllegalPlayError, "played nothing"),
        (lambda *_: Play((Step(24, 2),)), IllegalPlayError, "played 24/2: "),
        (lambda *_: "8/5 6/5", TavlaError, "gave '8/5 6/5', not a Play"),
        (lambda *_: 1 / 0, TavlaError, "raised ZeroDivisionError"),
    ],
)
def test_a_bots_fault_names_the_position_and_roll(function, error, says):
    with pytest.raises(error, match=f"^in {START.id} with [1-6]-[1-6], <lambda> {says}"):
        duel(function, 1, games=4)


def test_a_bot_cannot_jump_over_a_blot_that_it_must_hit():
    position = Position.from_points({13: 15}, {13: 2, 15: 1, 6: 12})
    with pytest.raises(IllegalPlayError, match="played 13/9: "):
        player_of(lambda *_: Play((Step(13, 9),)), Rules())(position, (3, 1))


def test_a_bot_that_ignores_the_ban_is_told_the_rule():
    runner = player_of(lambda position, roll: position.parse_play("8/5*/4", roll, ALLOWED), Rules())
    with pytest.raises(IllegalPlayError, match="must stay"):
        runner(HITTER_STAYS, (3, 1))


@pytest.mark.parametrize(
    ("player", "says"),
    [
        (6, "the levels are 1 to 5"),
        (None, "the levels are 1 to 5"),
        ("absent:play", "cannot import absent:play"),
        ("json:absent", "cannot import json:absent"),
        ("math:pi", "not a function"),
        ("gnubg", "--hit-and-run"),
        ("gnubg:deep", "plies are 0 to 4"),
        ("absent.npz", "absent.npz"),
    ],
)
def test_an_unknown_player_is_refused(player, says):
    with pytest.raises(TavlaError, match=says):
        duel(player, 1, games=4)


def test_gnu_backgammon_beats_level_1(require):
    require(find_gnubg(), "GNU Backgammon")
    adjusted = duel("gnubg:0", 1, ALLOWED, games=12, threads=2).luck_adjusted
    assert adjusted.mean > adjusted.margin
