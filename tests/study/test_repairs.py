import functools
from types import SimpleNamespace

import pytest

from tavla.formats.record import write_record
from tavla.rules.errors import TavlaError
from tavla.study import sources
from tavla.study.store import counting
from tavla.study.store import reviews as store
from tavla.study.store.schema import reviews

from support.matches import SLOPPY_GAME, played_match
from support.reviews import (
    damaged,
    mat,
)

source_of = functools.cache(sources.file_source)

GAME, MATCH, RECORD = mat(1), mat(5, length=3), write_record(played_match(5))
FIRST_GAME = MATCH[: MATCH.index(" Game 2")]
DAMAGED_AND_REPAIRED = {
    "first row": (damaged(GAME, 1), GAME),
    "early": (damaged(GAME, 3), GAME),
    "late": (damaged(GAME, 20), GAME),
    "short game": (damaged(SLOPPY_GAME, 3), SLOPPY_GAME),
    "cut short too": (damaged(SLOPPY_GAME.partition("  5)")[0], 3), SLOPPY_GAME),
    "lost row": ("".join(row for row in GAME.splitlines(True) if row[:4] != "  2)"), GAME),
    "one game of several": (damaged(MATCH, 2), MATCH),
    "other format": (damaged(MATCH, 2), RECORD),
    "partly repaired": (damaged(GAME, 3), damaged(GAME, 20)),
}
DIFFERENT = {
    "same players": (damaged(GAME, 3), mat(2)),
    "two records": (RECORD.replace('"play": "', '"play": "x', 1), write_record(played_match(6))),
    "both damaged": (damaged(GAME, 3), damaged(mat(2), 4)),
    "sound but shorter": (damaged(GAME, 20), GAME[: GAME.index(" 15)")]),
    "longer but lacks a game": (damaged(MATCH, 20), FIRST_GAME + mat(6, length=7)),
}


def outcomes(connection, student, *texts, **limits):
    quota = SimpleNamespace(**{"max_reviews": 9, "max_review_megabytes": 9} | limits)
    found = (source_of(f"{n}", text.encode(), None, n) for n, text in enumerate(texts))
    return [store.keep_file(connection, student, one, quota)[1] for one in found]


def test_a_repair_is_paired_with_its_original_and_with_no_other_file(connection):
    for case, (original, repair) in DAMAGED_AND_REPAIRED.items():
        student = case.encode()
        assert outcomes(connection, student, original, repair) == ["added", "replaced"], case
        assert outcomes(connection, student + b"2", repair, original) == ["added", "known"], case
    for case, texts in DIFFERENT.items():
        assert outcomes(connection, case.encode(), *texts) == ["added", "added"], case


def test_the_limit_is_told_exactly_when_it_stops_the_reviews_of_tables(connection):
    outcomes(connection, b"student", damaged(GAME, 3))
    assert outcomes(connection, b"student", GAME, max_reviews=1) == ["replaced"]
    settings = SimpleNamespace(max_reviews=9, max_review_megabytes=1)
    connection.execute(reviews.update().values(size=2**20 - 1))
    assert store.limit_reached(connection, b"student", settings) is None
    with pytest.raises(TavlaError, match="1 MB"):
        outcomes(connection, b"student", SLOPPY_GAME, max_review_megabytes=1)
    connection.execute(reviews.update().values(size=2**20))
    assert store.limit_reached(connection, b"student", settings).code == "limit_reviews"


def test_noted_help_outweighs_a_fault_both_in_keeping_and_in_counting(connection):
    quota = SimpleNamespace(max_reviews=9, max_review_megabytes=9)
    plain = source_of("", GAME.encode(), None, 0)
    noting = plain.having(helped=1, faults=1)
    for student, first, second, outcome in (
        (b"a", plain, noting, "replaced"),
        (b"b", noting, plain, "known"),
    ):
        store.keep_file(connection, student, first, quota)
        assert store.keep_file(connection, student, second, quota)[1] == outcome
    connection.execute(reviews.update().values(identity=b"a", decisions=9))
    counting.recount(connection, b"a")
    assert store.first(connection, counted=True).helped == 1
    assert store.first(connection, counted=False).helped == 0
