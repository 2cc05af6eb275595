import re
from pathlib import Path

import pytest

import tavla

SOURCE = Path(tavla.__file__).parent


@pytest.mark.parametrize(
    "too_new",
    [r"light-dark\(#", r"\(\?<[=!]", r"AbortSignal\.any\(", r"\dlh\b", r"color-mix\(", r"\n +&"],
)
def test_the_client_has_nothing_that_is_known_to_fail_on_ios_16(too_new):
    files = [*SOURCE.glob("client/**/*.js"), *SOURCE.glob("client/**/*.css")]
    assert files
    assert [file.name for file in files if re.search(too_new, file.read_text("utf-8"))] == []


def test_no_style_makes_webkit_restyle_the_page_when_a_move_is_listed():
    rules = "".join(file.read_text("utf-8") for file in SOURCE.glob("client/css/*.css"))
    assert re.findall(r":not\([^)]*:has\([^)]*\bli\b.*", rules) == []


def test_no_style_makes_chromium_restyle_the_page_at_each_change():
    """It keeps one list of all that any `:has` can change, and a `*` puts everything on it."""
    rules = "".join(file.read_text("utf-8") for file in SOURCE.glob("client/css/*.css"))
    assert re.findall(r":has\([^{};]*\* \{", rules) == []
