"""Any file that is read, saved as a .mat."""

import dataclasses
import re

import pytest

from tavla import Cube, FileError, Rules, Transcript, read_match, write_match
from tavla.formats.converting import checked_mat
from tavla.formats.saving import match_text
from tavla.formats.transcript import WESTERN
from tavla.study.sources import file_source

from support.binary_files import OPENING, bgf_file, xg_file
from support.command import tavla
from support.matches import CUBED_MATCH, HOSTILE_NAMES, SLOPPY_GAME, played_match
from support.positions import START
from support.western import BEAVER, GAP, ILLEGAL, MATCHES, OTHERS, ROW, doubles_of, game, match

FILES = {name: text.encode() for name, text in (MATCHES | OTHERS).items()}
PLAY = START, (3, 1), START.parse_play("8/5 6/5", "31")
FILES["a drop in an .xg"] = xg_file(PLAY, doubles=[(-1, 0)])
FILES["a drop in a .bgf"] = bgf_file(OPENING, (1, 1, 7), (-1, 3, 7))


def converted(content, *rules):
    return checked_mat(
        read_match(content if isinstance(content, bytes) else content.encode(), *rules)
    )


def assert_same_match(content):
    given, text = read_match(content), converted(content)
    written = read_match(text.encode())
    assert written.games == given.games
    for facts in (doubles_of, lambda game: game.played_at):
        assert list(map(facts, written.games)) == list(map(facts, given.games))
    assert [one.game for one in written.problems] == [one.game for one in given.problems]
    assert not re.search("tavla|only in part", text.lower())
    first, second = (file_source("", file, None, 0) for file in (content, text.encode()))
    assert (first.keys, first.columns["whole"]) == (second.keys, second.columns["whole"])


@pytest.mark.parametrize("name", FILES)
def test_a_western_file_is_read_back_as_the_same_match(name):
    assert_same_match(FILES[name])


@pytest.mark.thorough
def test_so_is_each_real_file(real_matches):
    for path in real_matches:
        assert_same_match(path.read_bytes())


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("a drop on the left", r"Doubles => 2\n  2\)  Drops +\n {41}Wins 1 point\n"),
        ("a drop in an .xg", r"Doubles => 2\n  2\)  Drops +\n {41}Wins 1 point\n"),
        ("a drop in a .bgf", r"Doubles => 2\n  2\)  Drops +\n {41}Wins 1 point\n"),
        ("a beaver", r'(?s)Beaver "On".*Doubles => 2 +Beavers => 4\n  3\) 65'),
        ("a raccoon", r"Raccoons => 8\n  3\)  Takes"),
        ("takes and a Crawford game", 'Crawford "On"'),
        ("a lone Crawford game", r"Ece : 4 \(Crawford\)"),
        ("no Crawford rule", 'Crawford "Off"'),
        ("no cube", 'CubeLimit "1"'),
        ("the Jacoby rule", 'Jacoby "On"'),
        ("a backgammon", "Wins 3 points\n"),
        ("an unplayed roll", r"65: \?{4}"),
        ("an unknown winner", "Resigned"),
        ("no scores", "Player 1 : 0 +Player 2 : 2"),
    ],
)
def test_what_the_file_says(name, pattern):
    assert re.search(pattern, converted(FILES[name]))


def test_whoever_beavers_keeps_the_cube():
    assert read_match(BEAVER.encode()).games[0].cubes[-1] == Cube(4, 1)
    (game,), _ = read_match(xg_file(PLAY, doubles=[(-1, 2)]))
    assert doubles_of(game) == [(1, 1, False), (1, 0, False)]


def test_a_set_up_position_has_its_cube_and_either_player_may_go_on():
    (game,), problems = read_match(FILES["a position set in mid-game"])
    assert ([turn.player for turn in game.turns], problems) == ([0, 1, 1, 0], [])
    assert game.cubes == (Cube(), Cube(), Cube(2, 1), Cube(2, 1))


@pytest.mark.parametrize("rules", [None, Rules()])
@pytest.mark.parametrize(
    "names",
    [HOSTILE_NAMES, ("(;FF[4]", "Set Pos=a/0"), ("ece,1612", "Ali (1740)"), ("ş" * 99, " Takes ")],
)
def test_names_stay_whole_and_add_no_line(names, rules):
    plain = read_match(match(ROW).encode(), rules)
    text = checked_mat(Transcript([dataclasses.replace(plain.games[0], names=names)], []))
    (game,), problems = read_match(text.encode())
    assert (game.names, game.variant is WESTERN, problems) == (names, rules is None, [])
    assert text.count("\n") == checked_mat(plain).count("\n") + (rules is None)  # for `Names`


def test_a_tavla_match_gives_the_same_file_from_its_record_and_from_its_mat():
    record = played_match(5, eventful=True)
    text = match_text(record, ".mat")
    assert converted(text) == converted(match_text(record, ".json")) == text


def test_a_file_without_a_tag_gets_one_if_it_is_read_as_tavla():
    assert read_match(converted(match(ROW), Rules()).encode()) == read_match(
        match(ROW).encode(), Rules()
    )


@pytest.mark.parametrize(
    "text",
    [
        GAP,
        match(ROW + "2) 65: 24/x"),
        ILLEGAL + "5) 22: 20/18(4)    21: 20/17",
        match(ROW + "2) 65: 24/x   Doubles => 2\n3) Takes\n      Wins 6 points", 0),
        " 5 point match\n3) 31: 8/5 6/5\n" + game(ROW, 2, (1, 0)),
    ],
    ids=["a gap", "unreadable", "mistyped", "a lost double", "a lost beginning"],
)
def test_a_damaged_game_is_written_as_far_as_it_was_read_and_the_file_says_so(text):
    written = converted(text)
    assert written.startswith("; The original of game 1 could be read only in part.\n; [")
    assert read_match(written.encode()).games == read_match(text.encode()).games


@pytest.mark.parametrize("text", [CUBED_MATCH, SLOPPY_GAME], ids=["a cube", "a hit-and-run"])
def test_a_file_that_is_read_as_tavla_keeps_what_tavla_does_not_allow(text):
    given, written = read_match(text.encode(), Rules()), converted(text, Rules())
    games, problems = read_match(written.encode())
    assert (games, len(problems)) == (given.games, len(given.problems))
    assert list(map(doubles_of, games)) == list(map(doubles_of, given.games))
    assert not re.search("CubeLimit|Set Pos|only in part", written)


@pytest.mark.parametrize(
    "text",
    ["(;FF[4]GM[6];CV[3];W[31hefe])", f"(;FF[4]GM[6]PW[{'x' * 2000}];W[31hefe])"],
    ids=["a cube on 3", "a name"],
)
def test_what_would_change_is_refused_and_an_earlier_file_stays(tmp_path, text):
    (path := tmp_path / "a.mat").write_text("earlier")
    with pytest.raises(FileError, match="cannot hold game 1"):
        write_match(read_match(text.encode()), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_a_record_cannot_be_made_of_a_file_nor_a_file_of_nothing(tmp_path):
    with pytest.raises(FileError, match=r"must end in \.mat or \.txt"):
        write_match(read_match(SLOPPY_GAME.encode()), tmp_path / "a.json")
    with pytest.raises(FileError, match="no game"):
        write_match(Transcript([], []), tmp_path / "a.mat")


def test_the_command_converts_a_file_or_names_the_cause(tmp_path):
    for name, content in (("a.xg", FILES["a drop in an .xg"]), ("gap.mat", GAP.encode())):
        (tmp_path / name).write_bytes(content)
    assert tavla("export", tmp_path / "a.xg", tmp_path / "a.mat").stderr == ""
    assert read_match(tmp_path / "a.mat") == read_match(tmp_path / "a.xg")
    done = tavla("export", tmp_path / "gap.mat", tmp_path / "part.mat")
    assert (done.returncode, "row 2 is missing" in done.stderr) == (1, True)
    assert read_match(tmp_path / "part.mat").games == read_match(GAP.encode()).games
    for given, out, says in (
        ("a.xg", "b.json", "only a record can be saved as .json"),
        ("absent.mat", "b.mat", "absent.mat: No such file"),
    ):
        assert says in tavla("export", tmp_path / given, tmp_path / out).stderr
        assert not (tmp_path / out).exists()
