import json
import re
from pathlib import Path

import pytest

import tavla
from tavla.server.web.page.texts import part_of
from tavla.text import CATALOGUES, LANGUAGES, catalogue, message
from tavla.text.user_text import printable

ENGLISH = catalogue("en")
SOURCE = Path(tavla.__file__).parent


def placeholders(messages):
    return {key: set(re.findall(r"\{(\w*)\}", text)) for key, text in messages.items() if text}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_message_and_placeholder(language):
    assert list(catalogue(language)) == list(ENGLISH)
    assert placeholders(catalogue(language)) == placeholders(ENGLISH)


@pytest.mark.parametrize(
    ("files", "pattern", "prefix"),
    [
        ("*.py", r'Error\.of\(\s*"(\w+)"', "error."),
        ("*.py", r'Fact\("(\w+)"', "fact."),
        ("*.py", r'\b(?:message|_say|_text)\(\s*"([a-z_]+\.[\w.]+)"', ""),
        ("*.js", r'\b(?:t|about)\(\s*"([\w.]+)"', ""),
    ],
)
def test_every_key_in_the_source_is_in_the_catalogue(files, pattern, prefix):
    texts = (path.read_text("utf-8") for path in SOURCE.rglob(files))
    keys = {prefix + key for text in texts for key in re.findall(pattern, text)}
    assert keys
    assert keys - set(ENGLISH) == set()


def test_no_key_is_in_two_files():
    areas = [json.loads(area.read_bytes()) for area in (CATALOGUES / "en").iterdir()]
    assert sum(map(len, areas)) == len(ENGLISH)


def test_a_count_of_one_has_its_own_form():
    assert [message("setup.points", count=n) for n in (1, 2)] == ["1 point", "2 points"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ayşe\u202e 2–0", "Ayşe 2–0"),
        ("a\u2069\u2067b\u200f", "ab"),
        ("\x1b[2Ja\nb\x1bc\x07", "a b c "),
        ("דב כץ 2–0 محمد", "\u2067דב כץ\u2069 2–0 \u2067محمد\u2069"),
        ("علی\u200cمحمد 👩\u200d🚀", "\u2067علی\u200cمحمد\u2069 👩\u200d🚀"),
    ],
)
def test_users_text_cannot_steer_a_terminal_or_reorder_a_score(text, shown):
    assert printable(text) == printable(shown) == shown


def imported_by(module, found):
    """Add a module of the client to `found`, with all that it imports as it starts."""
    if module not in found:
        found[module] = module.read_text("utf-8")
        for path in re.findall(r'^(?:import|}).* from "(.*)";', found[module], re.MULTILINE):
            imported_by((module.parent / path).resolve(), found)
    return found


def keys_in(*starts):
    """The keys in these modules and in those that they import. A computed part reads as x."""
    modules, folder = {}, SOURCE / "client/js"
    for start in starts:
        for module in folder.glob(start):
            imported_by(module, modules)
    keys = re.findall(r'["`]([a-z_]+\.(?!js"|json")[\w$.]+)', "".join(modules.values()))
    return {key.replace("$", "x") for key in keys}


def test_the_first_screen_uses_no_text_that_comes_later():
    keys = keys_in("main.js", "features/offline/*.js", "features/account/welcome.js")
    assert {"home.headline", "rules.title", "account.welcome"} < keys
    assert {key for key in keys if part_of(key) != "first"} == set()


def test_the_table_uses_no_text_that_comes_with_the_other_screens():
    keys = keys_in(
        "features/table/screen.js", "features/home/*.js", "features/calls/*.js", "app/alone.js"
    )
    assert {"menu.title", "new_match.title", "term.x", "course.x"} < keys
    assert {key for key in keys if part_of(key) in ("others", "club")} == set()


def test_only_the_clubs_screens_use_its_texts():
    keys = keys_in("app/screens.js")
    assert "lobby.title" in keys
    assert {key for key in keys if part_of(key) == "club"} == set()
