import itertools
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from tavla import TavlaError
from tavla.formats.proof import (
    FailedProofError,
    NoProofError,
    hashed_link,
    next_dice,
    seeded_dice,
    verify,
)
from tavla.formats.record import read_record
from tavla.rules.events import Thrown

TEXT = (Path(__file__).parents[1] / "released" / "0.1.0" / "match.json").read_text("utf-8")


def chi_square(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def seeded_rolls(count):
    return map(seeded_dice(bytes(32), ("0a", "1b")), range(count))


def chained_rolls(count):
    """A match's throws in reverse, since that is the order in which a chain is made."""
    links = ("0a", "1b")
    for number in reversed(range(count)):
        links = tuple(map(hashed_link, links))
        yield next_dice(bytes(32), ("0a", "1b"), links, SimpleNamespace(throws=number, results=()))


@pytest.mark.parametrize("count", [50_000, pytest.param(1_000_000, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("scheme", [seeded_rolls, chained_rolls])
def test_rolls_are_even_and_independent(scheme, count):
    rolls = list(scheme(count))
    # The limits are the 0.1% and 99.9% points. In a million, plain `byte % 6` gives about 280.
    assert 14.7 < chi_square(Counter(rolls), 36) < 66.6
    assert 1143 < chi_square(Counter(zip(rolls[::2], rolls[1::2], strict=True)), 36**2) < 1458


def test_a_byte_that_would_favour_low_faces_is_skipped(monkeypatch):
    monkeypatch.setattr("hmac.digest", lambda *_: bytes([252, 255, 251, 253, 0]))
    assert seeded_dice(bytes(32), ("", ""))(0) == (6, 1)


def test_each_seed_changes_the_dice():
    seeds = [("", ""), ("a", ""), ("", "a"), ("a", "a"), ("aa", "")]
    assert len({tuple(map(seeded_dice(bytes(32), pair), range(9))) for pair in seeds}) == len(seeds)


def test_any_changed_throw_is_named():
    record = read_record(TEXT)
    throws = [n for n, event in enumerate(record.events) if isinstance(event, Thrown)]
    for index in itertools.islice(throws, 0, None, 7):
        events = list(record.events)
        first, second = events[index].dice
        events[index] = Thrown((first, second % 6 + 1))
        with pytest.raises(FailedProofError, match=rf"\(event {index + 1},"):
            verify(replace(record, events=tuple(events)))


def test_other_forgeries():
    record = read_record(TEXT)
    proof, (first, second) = record.proof, record.setup.seats
    seeded_computer = replace(record.setup, seats=(first, replace(second, level=5)))
    for forged, words in [
        (replace(record, proof=proof._replace(secret="0" * 64)), "published hash"),
        (replace(record, proof=proof._replace(seeds=proof.seeds[::-1])), "secret gives"),
        (replace(record, setup=seeded_computer), "computer has a seed"),
        (replace(record, events=record.events[:4] + record.events[8:]), "event"),
        (replace(record, events=record.events[:-1]), "unfinished"),
    ]:
        with pytest.raises((FailedProofError, NoProofError), match=words):
            verify(forged)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "other"}, "not a Tavla record"),
        ({"version": 3}, "newer Tavla"),
        ({"length": True}, '"length" cannot be True'),
        ({"players": [{"name": "A"}, {}]}, '"level" is missing'),
        ({"start": "4HPw"}, "14 characters"),
        ({"proof": {}}, '"seeds" is missing'),
        ({"events": [{"kind": "helped"}, {"kind": "thrown", "dice": [7, 1]}]}, 'event 2: "dice"'),
        ({"links": [["00", None]], "heads": []}, '"links" cannot be'),
        ({"links": [None]}, '"heads" is missing'),
        ({"links": [], "heads": [{"number": 1, "seat": 2}]}, '"seat" cannot be 2'),
        ({"events": [5]}, 'event 1: "kind" is missing'),
    ],
)
def test_a_broken_record_is_refused_with_its_cause(changes, words):
    with pytest.raises(TavlaError, match=words):
        read_record(json.dumps(json.loads(TEXT) | changes))
