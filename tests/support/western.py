"""Small western matches, each with something that a .mat can easily lose."""

import re

from tavla.formats.transcript import Double, asides_of

from support.matches import CLOSED_BOARD, CUBED_MATCH, SLOPPY_GAME
from support.positions import START

ROW = "1) 31: 8/5 6/5      42: 8/4 6/4\n"
_CLOSED, _START = (f"; Set Pos={position.xgid[5:31]}" for position in (CLOSED_BOARD, START))
_BEAR_OFF = "(;FF[4]GM[6]MI[length:{}][game:0][ws:0][bs:0]{};AE[a:y]AW[a]AB[{}]{};W[21az])"


def game(rows, number=1, score=(0, 0)):
    return f" Game {number}\n Deniz : {score[0]}                      Ece : {score[1]}\n{rows}\n"


def match(rows, length=5, score=(0, 0)):
    return f" {length} point match\n{game(rows, 1, score)}"


def doubles_of(game):
    doubles = (one for one in asides_of(game) if isinstance(one, Double))
    return [(one.turn, one.player, one.answer == "drop") for one in doubles]


BEAVER = match(ROW + "2) Doubles => 2    Beavers => 4\n3) 65: 24/13\n      Wins 4 points", 0)
ILLEGAL = match(ROW + "2) 65: 24/14      Doubles => 2\n3) Takes   61: 13/7 8/7\n4) 43: 14/10 13/10")
GAP = match(ROW + "3) 21: 13/11 6/5      32: 13/10 13/11")

# GNU Backgammon can hold all of these.
MATCHES = {
    "takes and a Crawford game": CUBED_MATCH,
    "a drop on the right": SLOPPY_GAME,
    "a drop on the left": match("1) 31: 8/5 6/5    Doubles => 2\n2) Drops"),
    "a take, and then a resignation": match(ROW + "2) Doubles => 2   Takes\n      Wins 4 points"),
    "an unanswered double": match(ROW + "2) Doubles => 2"),
    "a beaver": BEAVER + game(ROW, 2, (4, 0)),
    "a dropped beaver": match(ROW + "2) Doubles => 2   Beavers => 4\n3) Drops", 0)
    + game(ROW, 2, (0, 2)),
    "a raccoon": match(
        "1) 31: 8/5 6/5   Doubles => 2\n2) Beavers   Raccoons\n3) Takes   42: 8/4 6/4", 0
    ),
    "an unplayed roll": match(ROW + "2) 65: ????              Wins 2 points"),
    "a blank turn": match("1) 21: 24/23 13/11    55: 8/3 8/3 6/1* 6/1\n2)" + " " * 25 + "42: 13/7"),
    "an illegal play on the left": ILLEGAL,
    "an illegal hit on the right": match(
        ROW + "2) 65: 24/13     61: 6/1 8/7\n3) 43: 25/22 13/9    21: 6/3"
    ),
    "a set-up position and cube": match(f"{_CLOSED}/-1\n1) Doubles   Takes\n2) 21: 13/10    65:"),
    "a position set in mid-game": match(f"{ROW}{_START}/1\n2){' ' * 25}65: 24/13\n3) 21: 13/10"),
    "a lone Crawford game": match(ROW, 5, (1, "4 (Crawford)")),
    "missing games": match(ROW + "      Wins 1 point") + game(ROW, 4, (2, 1)),
    "a gammon": _BEAR_OFF.format(5, "", "x", "[x]" * 14),
    "a backgammon": _BEAR_OFF.format(5, "", "c", "[x]" * 14),
    "Nackgammon": "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]RU[Nackgammon];W[21wt])",
}
OTHERS = {
    "no scores": "(;FF[4]GM[6]RE[B+2R];W[31hefe])(;FF[4]GM[6];W[31hefe])" * 2,
    "no cube": "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]RU[NoCube];W[31hefe])",
    "a position set after a take": "(;FF[4]GM[6];W[31hefe];B[double];W[take];AE[a:y]AW[f]AB[s]"
    ";B[21sv];W[21fc])",
    "a position set after one play": "(;FF[4]GM[6];W[31hefe];AE[a:y]AW[f]AB[s];W[21fc];B[21sv])",
    "an automatic double": "(;FF[4]GM[6]RE[W+2R];CV[2];W[31hefe];B[double];W[take];B[42qusu])",
    "no Crawford rule": '; [Crawford "Off"]\n' + match(ROW, 5, (0, 4)),
    "the Jacoby rule": _BEAR_OFF.format(0, "RE[W+1]", "x", "[x]" * 14),
    "an unknown winner": re.sub(" +", " ", match(ROW + "Wins 1 point")),
    "two matches": f'; [EventDate "2025.03.09"]\n{CUBED_MATCH}{SLOPPY_GAME}',
}
