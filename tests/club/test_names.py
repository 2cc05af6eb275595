import pytest

from tavla.club.names import checked_name, name_key
from tavla.rules.errors import TavlaError


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ayşe \u00a0 Yılmaz\n", "Ayşe Yılmaz"),
        ("Ays\u0327e", "Ayşe"),
        ("ş" * 30, "ş" * 30),
        ("<b>&", "<b>&"),
        ("علی\u200cمحمد", "علی\u200cمحمد"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("name_empty", ["", " \t", "\u200d", "\ufe0f \ufe0f", "\u0301"]),
        ("name_long", ["a" * 31]),
        ("name_characters", ["a\x00", "a\nb", "\x1b[2J", "a\u202eb", "a\u2066", "a\u2028b"]),
        ("name_characters", ["\u200b", "Ay\u200bşe", "\u3164", "a\u2800", "a\u00ad", "\ud800"]),
        ("name_reserved", ["Computer", " computer ", "BİLGİSAYAR", "Com\u200dputer"]),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(code, names):
    for name in names:
        with pytest.raises(TavlaError) as refusal:
            checked_name(name)
        assert refusal.value.code == code, name


def test_names_are_the_same_in_any_case():
    same = ["Işıl", "ışıl", "IŞIL", "işil", "İŞİL", "Iş\u200dıl", "Işıl\ufe0f", "\uff29şıl"]
    assert len(set(map(name_key, same))) == 1
    assert name_key("Işıl") != name_key("Isıl")
