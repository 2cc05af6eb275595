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


@pytest.mark.parametrize(
    ("length", "score", "away"), [(1, (0, 0), (1, 1)), (5, (4, 4), (1, 1)), (5, (4, 3), None)]
)
def test_a_western_game_is_judged_at_its_score_only_at_the_last_point(length, score, away):
    assert read(f" {length} point match\n" + next_game(1, *score)).games[0].away(0) == away


def test_a_sites_sgf_with_a_result_as_in_chess_and_an_empty_first_turn():
    (game,), problems = read(SITE_SGF.format("0-1", "Standard", ";W[];B[42qusu];W[31hefe];B[61]"))
    assert [turn.player for turn in game.turns] == [1, 0]
    assert (game.number, game.result, game.unplayed, problems) == (1, (1, 1), (6, 1), [])
    (game,), problems = read(SITE_SGF.format("1-0", "Nackgammon", ";W[21wt]"))
    assert (game.turns[0].position.mover[23], game.result, problems) == (2, (0, 1), [])
