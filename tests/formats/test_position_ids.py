import random

import pytest

from tavla import TavlaError
from tavla.formats.position_ids import full_gnu_id, full_xgid
from tavla.formats.position_text import Situation, find_id, read_situation

from support.positions import START, full_situations

BOARD = "XGID=-b----E-C---eE---c-e----B-"


@pytest.mark.parametrize(
    ("roll", "away", "is_live", "fields"),
    [
        (None, None, False, "00:0:0:0:0:0"),
        ((3, 1), None, True, "31:0:0:0:0:10"),
        ((6, 6), (3, 5), False, "66:2:0:0:5:0"),
        ((2, 1), (4, 1), False, "21:0:3:1:4:0"),  # the Crawford game has no cube either
        ((2, 1), (4, 1), True, "21:0:3:0:4:10"),
        ((2, 1), (1, 1), False, "21:0:0:0:1:0"),
    ],
)
def test_an_xgid_has_the_roll_and_the_shortest_match(roll, away, is_live, fields):
    assert full_xgid(Situation(START, roll, away, is_live)) == f"{BOARD}:0:0:1:{fields}"


def test_both_ids_are_read_back_and_only_a_gnu_id_gains_a_cube():
    for situation in full_situations(random.Random(1), 500):
        assert read_situation(full_xgid(situation)) == situation
        is_live = situation.is_cube_live or 1 not in (situation.away or ())
        assert read_situation(full_gnu_id(situation)) == situation._replace(is_cube_live=is_live)


@pytest.mark.parametrize(
    ("text", "kind", "whole"),
    [
        (f"See {BOARD[5:]}:1:1:-1:66:1:4:0:7:10.", "xgid", f"{BOARD}:1:1:-1:66:1:4:0:7:10"),
        (BOARD, "xgid", None),
        (f"Position ID: {START.id} Match ID: MICpAAAAAAAE", "gnu", f"{START.id}:MICpAAAAAAAE"),
        (START.id, "gnu", None),
    ],
)
def test_a_pasted_id_is_given_in_its_usual_form(text, kind, whole):
    assert find_id(text)[1:] == (kind, whole)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BOARD}:0:0:1:31:5:2:0:5:10", "the score 5–2 in a match to 5"),
        (f"{BOARD}:0:0:-1:31:9:2:0:5:10", "the score 2–9 in a match to 5"),
        (full_gnu_id(Situation(START, None, (0, 3))), "the score 3–0 in a match to 3"),
        ("11ccccchhhjjjjj:66666888dddddoo:N0N:31:B::1:5:5:", "the score 1–5 in a match to 5"),
        (f"{BOARD}:0:0:1:77:0:0:0:5:10", "7-7"),
        (f"{BOARD}:0:0:1:30:0:0:0:5:10", "3-0"),
        (full_gnu_id(Situation(START, (7, 1))), "7-1"),
    ],
)
def test_an_impossible_score_or_roll_is_named(text, words):
    with pytest.raises(TavlaError, match=words):
        read_situation(text)


@pytest.mark.parametrize(
    ("text", "away"),
    [
        *((f"{BOARD}:0:0:1:{dice}:2:0:0:5:10", (3, 5)) for dice in ("00", "D", "B", "R")),
        (f"{BOARD}:0:0:1:00:35:12:3:0:10", None),  # a session's score has no limit
        (f"{BOARD}:0:0:1:00:70:12:0:99:10", None),
        ("11ccccchhhjjjjj:66666888dddddoo:N0N::B:M:1:5:5:", None),  # it says that the match is over
    ],
)
def test_a_cube_action_or_a_rare_score_is_no_fault(text, away):
    assert read_situation(text)[:3] == (START, None, away)
