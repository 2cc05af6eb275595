"""Files that are small, or pack small, and would be costly to read."""

import gzip
import tracemalloc

import pytest

from tavla import FileError
from tavla.formats import meter, replay
from tavla.formats.meter import Meter
from tavla.formats.reading import read_metered

from support.matches import SLOPPY_GAME

BGF = b'{"format":"BGF"}\n'
MAT = b"Game 1\n1) 31: 8/5 6/5\n"
SGF = b"(;FF[4]GM[6]"


def refusal(content):
    with pytest.raises(FileError) as error:
        read_metered(content, None, used := Meter())
    return error.value.code, used.cost


@pytest.mark.parametrize(
    ("start", "part", "packed"),
    [
        (b":)\n\1\xf8", b"\xfa\xfb", True),
        (b'{"a":[', b"{},", False),
        (SGF, b";", False),
        (SGF + b"AW", b"[a]", False),
        (MAT, b"a\n", False),
    ],
    ids=["bgf", "record", "sgf nodes", "sgf values", "mat"],
)
def test_a_flood_is_refused_before_it_is_decoded_and_costs_what_it_holds(start, part, packed):
    body = start + part * 3_500_000
    content = BGF + gzip.compress(body, 1) if packed else body
    refusal(b"a")  # loads the decoder
    tracemalloc.start()
    try:
        code, cost = refusal(content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (code, cost > 10**7, peak < 5 * len(body)) == ("file_too_full", True, True)


@pytest.mark.parametrize(
    "content",
    [
        BGF + b":)\n\1\xf8" + b"\xc0" * 2000,
        BGF + b":)\n\1\xfa\x80a\xf8" + b"\xc0" * 11_000,
        MAT + (b"wins " * 100 + b"\n") * 11,
        (MAT + b"a remark\n" * 30) * 3,
        b"Game 1\n1) 11: 24/22 6/5    11: 24/22 8/7\n",
        SGF + b"PW[" + b"\\a" * 11_000 + b"])",
        b'{"events":[' + b"{}," * 200,
    ],
    ids=["kept values", "other values", "cells", "problems", "doubles", "escapes", "events"],
)
def test_each_kind_of_work_counts_towards_the_limit(content, monkeypatch):
    monkeypatch.setattr(meter, "MAX_PARTS", 10_000)
    assert refusal(content)[0] == "file_too_full"


def test_a_damaged_file_costs_what_it_unpacked():
    packed = gzip.compress(bytes(10**6))
    for damaged in (packed[:-8], packed[:-8] + bytes(8)):
        code, cost = refusal(BGF + damaged)
        assert (code, cost > 700_000) == ("file_damaged", True)


def test_a_game_that_never_ends_is_cut_off(monkeypatch):
    monkeypatch.setattr(replay, "_MOST_TURNS", 4)
    (game,), (problem,) = read_metered(SLOPPY_GAME.encode(), None, Meter())
    assert (len(game.turns), problem.line, problem.error.code) == (4, 7, "game_too_long")


def test_an_ordinary_file_costs_little():
    read_metered(content := SLOPPY_GAME.encode(), None, used := Meter())
    assert 0 < used.cost < 5 * len(content)
