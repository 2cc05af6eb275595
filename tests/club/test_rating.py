import pytest

from tavla.club.names import name_key
from tavla.club.rating import Standing, after_match


@pytest.mark.parametrize(
    ("winner", "loser", "length", "expected"),
    [
        ((1500, 0), (1500, 0), 1, [1510, 1, 1490, 1]),
        # D·√n is 2000, so the underdog's chance is 1/11; each side has its own K, here 1 and 3.5.
        ((2000, 400), (1600, 150), 25, [2000 + 20 / 11, 425, 1600 - 70 / 11, 175]),
        ((1600, 150), (2000, 900), 25, [1600 + 700 / 11, 175, 2000 - 200 / 11, 925]),
    ],
)
def test_the_formula(winner, loser, length, expected):
    first, second = after_match(Standing(*winner), Standing(*loser), length)
    assert [*first, *second] == pytest.approx(expected)


@pytest.mark.parametrize(
    "names",
    [
        ["Işıl", "IŞIL", "işil", "İŞİL", "Is\u0327ıl"],
        ["Ali Can", " ali\u00a0 can", "Al\u200bi Can", "\uff21li Can"],
    ],
)
def test_names_that_read_alike_are_one(names):
    assert len(set(map(name_key, names))) == 1


def test_other_letters_keep_names_apart():
    assert len(set(map(name_key, ["Gül", "Gul", "Şen", "Sen"]))) == 4
