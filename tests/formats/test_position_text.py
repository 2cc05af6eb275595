import base64

import pytest

from tavla import Position, TavlaError
from tavla.formats.position_text import read_situation

from support.positions import START

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:13:1:4:0:5:10"
OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N:31:B::1:4:5:"
OTHER = "sGfwATDgc/ABMA"


@pytest.mark.parametrize(
    ("text", "roll", "away"),
    [
        (" 4HPwATDgc/ABMA\n", None, None),
        ("GNUBGID 4HPwATDgc/ABMA:cAkAAAAAAAAA", None, None),
        ("Position-ID: 4HPwATDgc/ABMA    Match-ID: MICpAAAAAAAE", (3, 2), (5, 5)),
        (f"Position ID: 4HPwATDgc/ABMA\nMatch ID   : MICpAAAAAAAE\nlike {XGID}", (3, 2), (5, 5)),
        (f"Recommendation: {XGID}\n\nX:Player 1, not {OTHER}", (3, 1), (4, 1)),
        ("-b----E-C---eE---c-e----B-:1:1:-1:66:1:4:0:5:10", (6, 6), (1, 2)),
        ("-b----E-C---eE---c-e----B-", None, None),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:3:0:10", None, None),
        (OGID, (3, 1), (4, 1)),
        ("OGID=" + OGID.replace(":B:", ":W:"), (3, 1), (1, 4)),
    ],
)
@pytest.mark.parametrize("around", ["{}", "See {}.", '"{}"', "“{}”,", "({})"])
def test_a_pasted_id_brings_its_roll_and_score(text, roll, away, around):
    assert read_situation(around.format(text))[:3] == (START, roll, away)


def each_id(doublings, owner, crawford, score, length, mover):
    """The three kinds of ID of a situation. `owner` and `mover` are 0, 1 or None."""
    sign = {0: 1, 1: -1, None: 0}
    fields = (doublings, sign[owner], sign[mover], 31, *score, crawford, length, 10)
    yield ":".join(map(str, ("XGID=-b----E-C---eE---c-e----B-", *fields)))
    numbers = {0: doublings, 4: 3 if owner is None else owner, 6: mover, 7: crawford, 21: length}
    numbers |= {36: score[0], 51: score[1]}
    bits = sum(number << first for first, number in numbers.items())
    yield f"{START.id}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"
    cube = f"{'N' if owner is None else 'WB'[owner]}{doublings}N"
    match = f"{score[0]}:{score[1]}:{length}{'C' * crawford}"
    yield f"11ccccchhhjjjjj:66666888dddddoo:{cube}:31:{'BW'[mover]}::{match}:"


@pytest.mark.parametrize(
    ("doublings", "owner", "crawford", "score", "length", "away", "is_live"),
    [
        (1, 0, 0, (3, 3), 5, (1, 1), False),
        (1, 0, 0, (5, 2), 7, (1, 3), False),  # its owner has no use for it
        (1, 1, 0, (5, 2), 7, (1, 3), True),
        (2, 1, 0, (0, 5), 9, (3, 1), False),
        (0, None, 1, (4, 2), 5, (1, 3), False),
        (0, None, 0, (4, 2), 5, (1, 3), True),  # after the Crawford game
        (0, None, 0, (0, 0), 1, (1, 1), False),
        (0, None, 0, (0, 0), 7, (7, 7), True),
        (1, 0, 0, (0, 0), 0, None, True),
    ],
)
def test_the_score_counts_in_cubes_and_a_live_cube_is_named(
    doublings, owner, crawford, score, length, away, is_live
):
    for mover in (0, 1):
        for text in each_id(doublings, owner, crawford, score, length, mover):
            assert read_situation(text)[2:] == (away and away[:: 1 - 2 * mover], is_live), text


@pytest.mark.parametrize(
    ("text", "is_live"),
    [
        (START.id, False),
        (XGID.partition(":")[0], False),
        (XGID.replace(":1:4:0:5:10", ":0:0:1:0:10"), True),  # the Jacoby rule
        (XGID.replace(":0:5:10", ":0:5:0"), False),  # the cube may not pass 1
        (OGID.replace("N0N", "D0N"), False),
    ],
)
def test_an_id_may_have_no_cube(text, is_live):
    assert read_situation(text).is_cube_live == is_live


def test_an_ogid_is_seen_from_the_side_on_roll():
    after = START.after(START.parse_play("24/21 13/8", "53"))
    assert read_situation("14cccchhhhjjjjj:66666888dddddoo:N0N:16:W:R:0:1:0:1").position == after
    assert after != Position(after.opponent, after.mover)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f"Position ID: //////////////  or else {OTHER}", "checker_count"),
        ("XGID=-b----E", "unreadable_xgid"),
        ("123:mno:N0N:31:B::0:0:0:0:3", "checker_count"),
        (OGID.replace(":31:", ":71:"), "unreadable_ogid"),
        ("4HPwATDgc/ABM", "id_length"),
    ],
)
def test_a_faulty_id_is_refused_and_no_later_one_is_taken(text, code):
    with pytest.raises(TavlaError) as refusal:
        read_situation(text)
    assert refusal.value.code == code
