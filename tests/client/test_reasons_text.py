"""The page and the terminal make the same sentence of a play's reasons."""

import pytest

from tavla.analysis.facts import Fact
from tavla.analysis.reasons import reasons_text
from tavla.analysis.review_json import reasons_json
from tavla.text import LANGUAGES

SAY = """async (language, cases) => {
    await speak(language);
    const { reasonsText } = await load("components/analysis/reasons.js");
    return cases.map(([reasons, play]) => reasonsText(reasons, { play }));
}"""
CASES = [
    ("", None),
    ("equal", "6/2"),
    ("unsettled", "6/2"),
    ("makes", None),
    ("bears_off shots", "6/2"),
    ("hits makes splits starts", None),  # as an earlier version stored them
    ("hits keeps wins_more_mars but_wins_less", "6/2"),
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sentences_are_the_same(script, language):
    details = {"point": 5, "count": 1, "best": 0}
    cases = [([Fact(c, details, "other") for c in codes.split()], play) for codes, play in CASES]
    said = script.run(SAY, language, [(reasons_json(facts), play) for facts, play in cases])
    assert said == [reasons_text(facts, language, play) for facts, play in cases]
