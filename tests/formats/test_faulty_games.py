"""Games that a file has lost a part of, or that broke a rule at the table."""

import re

import pytest

from tavla.formats.reading import read_match
from tavla.formats.transcript import TAVLA, Result

from support.matches import SLOPPY_GAME

HEADING = " 5 point match\n Game 1\n Deniz : 0                      Ece : 0\n"
ROW_1 = "1) 31: 8/5 6/5      42: 8/4 6/4\n"
SNOWIE = "5;0;1;0;0;Wins;Deniz;0;0;0;1;0;{};6;1;"
ECE_TO_ROLL = [0, -1, 0, 0, 2, 0, 4, 0, 2, 0, 0, -1, -5, 5, 0, 0, 0, -2, 0, -4, -2, 0, 0, 0, 2, 0]
SITE_SGF = "(;FF[4]GM[6]PB[ece]PW[deniz]RE[{}]MI[length:1][game:1][ws:0][bs:0]SU[{}]\n{})"


def read(text, *variant):
    return read_match(text.encode(), *variant)


def faults(transcript):
    return [(problem.line, problem.game, problem.error.code) for problem in transcript.problems]


def players(transcript):
    return [turn.player for turn in transcript.games[0].turns]


def next_game(number, first, second):
    return f" Game {number}\n Ayşe : {first}     Daan : {second}\n{ROW_1}"


@pytest.mark.thorough
def test_every_row_lost_from_a_real_game_is_named(request):
    paths = sorted(request.config.getoption("--matches").glob("*-1.*"))
    for path in paths or pytest.skip("no --matches"):
        lines = re.split(r"Game 2\b", path.read_text("utf-8-sig"))[0].split("\n")
        rows = [n for n, line in enumerate(lines) if re.match(r"\s*\d+\).*\d\d: *\w+/", line)]
        (whole,) = read("\n".join(lines)).games
        for row in rows[:-1:3]:
            (game,), (problem,) = read("\n".join(lines[:row] + lines[row + 1 :]))
            assert (problem.error.code, problem.line) == ("row_missing", row + 1), path.name
            assert game.turns == whole.turns[: len(game.turns)]


def test_a_lost_row_is_named_even_if_the_later_plays_fit():
    text = HEADING + ROW_1 + "3) 21: 13/11 6/5      32: 13/10 13/11\n"
    assert (faults(read(text)), players(read(text))) == ([(5, 1, "row_missing")], [0, 1])
    assert read(text).problems[0].reason().startswith("row 2 is missing")


def test_an_illegal_play_is_made_as_written_and_not_judged():
    found = read(HEADING + ROW_1 + "2) 65: 24/14      61: 13/7 8/7\n3) 43: 14/10 13/10\n")
    assert (faults(found), players(found)) == ([(5, 1, "wrong_dice")], [0, 1, 1, 0])


@pytest.mark.parametrize("play", ["8/13", "10/10"])
def test_a_move_that_does_not_go_forwards_ends_the_reading_of_its_game(play):
    found = read(HEADING + ROW_1 + f"2) 65: {play}      61: 13/7 8/7\n")
    assert (faults(found), players(found)) == ([(5, 1, "backwards")], [0, 1])


def test_a_play_that_cannot_be_made_shows_an_illegal_one_to_be_mistyped():
    rows = "2) 65: 24/14    61: 13/7 8/7\n3) 22: 13/11(4)    21: 6/3\n4) 22: 13/11(2) 6/4(2)\n"
    found = read(HEADING + ROW_1 + rows)
    assert ([line for line, _, _ in faults(found)], players(found)) == ([5, 7], [0, 1])


def test_a_hit_and_run_under_the_ban_costs_only_that_play():
    found = read(SLOPPY_GAME, TAVLA.rules)
    assert (faults(found), players(found)) == ([(8, 1, "hit_and_run")], [0, 1, 0, 1, 0, 1, 1])
    assert found.games[0].result == (0, 1)


@pytest.mark.parametrize("board", [ECE_TO_ROLL, [-count for count in ECE_TO_ROLL[::-1]]])
def test_the_game_goes_on_from_the_position_that_snowie_gives(board):
    position = SNOWIE.format(";".join(map(str, board)))
    rows = f"2) 65: Illegal play ({position}) 61: 13/7 8/7\n3) 43: 14/10 13/10   53: 8/3 6/3\n"
    found = read(HEADING + ROW_1 + rows)
    assert (faults(found), players(found)) == ([(5, 1, "play_illegal")], [0, 1, 1, 0, 1])


def test_a_last_play_that_is_repeated_in_the_other_column_is_dropped():
    found = read(HEADING + ROW_1 + "2) 21: 13/11 5/4      21: 13/11 5/4\n Wins 1 point\n")
    assert (faults(found), players(found)) == ([], [0, 1, 0])


@pytest.mark.parametrize(
    ("following", "code"),
    [
        (next_game(4, 4, 0), "games_missing"),
        (next_game(2, 0, 1), "score_contradicts"),
        (next_game(2, 2, 0), "score_contradicts"),
        (next_game(2, 1, 1), "score_contradicts"),
    ],
)
def test_a_score_line_that_does_not_follow_is_named_and_changes_no_result(following, code):
    found = read(SLOPPY_GAME + following)
    assert [(line, fault) for line, _, fault in faults(found)] == [(11, code)]
    assert found.games[0].result == (0, 1)


def test_the_next_score_line_outweighs_a_win_in_the_wrong_column():
    resigned = re.sub(r".*Doubles.*\n", "", SLOPPY_GAME)
    found = read(resigned + next_game(2, 0, 2))
    assert (found.games[0].result, found.problems) == (Result(1, 2), [])


ON_THE_BAR = {  # against three points, so that some rolls enter
    "left": "1) 21: 24/23 13/11             55: 8/3 8/3 6/1* 6/1\n",
    "right": "1)                31: 8/5 6/5\n2) 21: 13/10      21: 24/23 13/11\n"
    "3) 55: 8/3 8/3 6/1* 6/1\n",
}
FAR = " " * 29
BLANKS = [str, lambda text: re.sub(" +", " ", text), lambda text: re.sub("(?m)^ +", "", text)]


@pytest.mark.parametrize("spell", BLANKS)
@pytest.mark.parametrize(
    ("blank", "rows", "later", "result"),
    [
        ("left", f"2){FAR}Doubles => 2\n3)  Drops{FAR}Wins 1 point", [], (1, 1)),
        ("left", f"2){FAR}Doubles => 2\n3)  Drops", [], (1, 1)),
        ("left", f"2){FAR}Doubles => 2\n3)  Takes    42: 8/4 6/4", [1], None),
        ("left", f"2){FAR}42: 13/9 13/11\n3) 54: bar/20 13/9", [1, 0], None),
        ("left", "2) 54: bar/20 13/9", [0], None),
        ("right", "4)  Doubles => 2     Drops\n      Wins 1 point", [], (0, 1)),
        ("right", "4) 42: 13/9 13/11\n5) 21: 9/7 11/10     54: bar/21 13/8", [0, 0, 1], None),
    ],
)
def test_a_turn_on_the_bar_may_be_left_blank(blank, rows, later, result, spell):
    found = read(spell(HEADING + ON_THE_BAR[blank] + rows))
    before = [0, 1] if blank == "left" else [1, 0, 1, 0]
    assert (players(found), found.games[0].result, found.problems) == (before + later, result, [])


def test_a_blank_that_was_a_lost_play_is_named_and_nothing_after_it_is_judged():
    found = read(HEADING + ON_THE_BAR["left"] + f"2){FAR}42: 13/9 13/11\n3) 21: 20/17")
    assert ([line for line, _, _ in faults(found)], players(found)) == ([6], [0, 1])


def test_a_double_out_of_turn_shows_a_lost_play():
    found = read(HEADING + ROW_1 + "2) 65: 24/13\n3) Doubles => 2     Drops\n      Wins 1 point")
    assert (faults(found), found.games[0].result) == ([(6, 1, "out_of_turn")], (0, 1))


@pytest.mark.parametrize("spell", BLANKS)
@pytest.mark.parametrize("no_roll", ["00: ????", "00:", "??: ????"])
@pytest.mark.parametrize(
    ("rows", "plays", "result"),
    [
        ("2) 65: 24/13      {}\n3)  Wins 2 point", 3, (0, 2)),
        ("2) {}          Wins 1 point", 2, (1, 1)),
        ("2) {}\n      Wins 1 point", 2, (1, 1)),
        ("2) {}", 2, (1, 1)),
    ],
)
def test_a_player_may_resign_before_her_roll(rows, plays, result, no_roll, spell):
    (game,), problems = read(spell(HEADING + ROW_1 + rows.format(no_roll)))
    assert (len(game.turns), game.unplayed, game.result, problems) == (plays, None, result, [])


@pytest.mark.parametrize("spell", BLANKS)
@pytest.mark.parametrize("name", ["Deniz", "Ali 21", "Al", "Lost Boy", "deniz,1612"])
@pytest.mark.parametrize("cell", ["{} : 0", "{}: 0", "{}"])
def test_a_name_in_the_empty_first_cell_is_passed_over(name, cell, spell):
    rows = f"1) {cell.format(name)}     31: 8/5 6/5\n2) 42: 8/4 6/4      65: 24/13\n"
    found = read(spell(HEADING.replace("Deniz", name) + rows))
    assert (players(found), found.problems) == ([1, 0, 1], [])


def test_a_resignation_may_lack_its_dice():
    (game,), problems = read(HEADING + ROW_1 + "2) ????           Wins 1 point")
    assert (len(game.turns), game.result, problems) == (2, (1, 1), [])


@pytest.mark.parametrize("spell", BLANKS[1:])
@pytest.mark.parametrize(
    ("ending", "winner"),
    [
        (f"{FAR}Wins 1 point", None),
        ("      Wins 1 point", None),
        (f"2) 65: ????\n{FAR}Wins 1 point", 1),
        ("2) 65: 24/13      Losses 1 point\n      Wins 1 point", 0),
        ("      Deniz wins 1 point", 0),
    ],
)
def test_a_winner_whom_only_a_lost_column_showed_is_unknown(ending, winner, spell):
    (game,), problems = read(spell(HEADING + ROW_1 + ending))
    assert (game.result and game.result.winner, problems) == (winner, [])
    assert game.winner_unknown == (winner is None)


def test_a_broken_sgf_names_its_break_after_an_illegal_play_too():
    found = read("(;FF[4]GM[6]\n;W[31xn]\n;B[42qusu]\n;W[2")
    assert faults(found) == [(2, 1, "wrong_dice"), (4, 1, "line_unreadable")]


@pytest.mark.parametrize(
    ("root", "nodes", "result"),
    [
        ("", ";AE[a:y]AW[a][b]AB[x][x][w];W[21bzaz]", (0, 1)),
        ("RE[B+1]", ";AE[a:y]AW[a][b]AB[x][x][w];W[21bzaz]", (0, 1)),
        ("", ";AE[a:y]AW[a][b]AB[x];CV[2];W[double];B[take];W[21bzaz]", (0, 4)),
        ("", f";AE[a:y]AW[a]AB{'[x]' * 15};W[21az]", (0, 2)),
        ("", f";AE[a:y]AW[a]AB[c]{'[x]' * 14};W[21az]", (0, 3)),
        ("", ";W[31hefe];B[double];W[drop]", (1, 1)),
        ("", ";W[31hefe];B[double];W[take];B[42qusu];W[double];B[drop]", (0, 2)),
        ("RE[B+R]", ";W[31hefe]", (1, 1)),
        ("RE[W+Resign]", ";W[31hefe];B[double];W[take]", (0, 2)),
        ("RE[B+2R]", ";W[31hefe]", (1, 2)),
        ("RE[?]", ";W[31hefe]", None),
        ("", ";W[31hefe])(;FF[4]GM[6]MI[length:5][game:1][ws:0][bs:2]", (1, 2)),
    ],
)
def test_the_result_of_an_sgf_is_worked_out(root, nodes, result):
    games, problems = read(f"(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]{root}{nodes})")
    assert (games[0].result, problems) == (result, [])


def test_a_sites_sgf_with_a_result_as_in_chess_and_an_empty_first_turn():
    (game,), problems = read(SITE_SGF.format("0-1", "Standard", ";W[];B[42qusu];W[31hefe];B[61]"))
    assert [turn.player for turn in game.turns] == [1, 0]
    assert (game.number, game.result, game.unplayed, problems) == (1, (1, 1), (6, 1), [])
    (game,), problems = read(SITE_SGF.format("1-0", "Nackgammon", ";W[21wt]"))
    assert (game.turns[0].position.mover[23], game.result, problems) == (2, (0, 1), [])
