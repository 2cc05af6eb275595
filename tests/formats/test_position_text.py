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
        ("-b----E-C---eE---c-e----B-:1:1:-1:66:1:4:0:5:10", (6, 6), (1, 4)),
        ("-b----E-C---eE---c-e----B-", None, None),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:3:0:10", None, None),
        (OGID, (3, 1), (4, 1)),
        ("OGID=" + OGID.replace(":B:", ":W:"), (3, 1), (1, 4)),
    ],
)
@pytest.mark.parametrize("around", ["{}", "See {}.", '"{}"', "“{}”,", "({})"])
def test_a_pasted_id_brings_its_roll_and_score(text, roll, away, around):
    assert read_situation(around.format(text)) == (START, roll, away)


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
