"""eXtreme Gammon's and BGBlitz's files."""

import gzip
import random
import struct
import zlib

import pytest

from tavla import Position, TavlaError
from tavla.formats.decoding import MAX_BYTES
from tavla.formats.reading import read_match
from tavla.formats.transcript import TAVLA

from support.positions import START

XG_HEADER = b"RGMH" + struct.pack("<IIQI", 1, 8232, 0, 0).ljust(8228, b"\0")
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'
HIT_AT_HOME = Position.from_id("4P8HAAL/DyYAAA")


@pytest.fixture(scope="module")
def samples(request):
    found = sorted((request.config.getoption("--matches") / "binary").glob("*.mat"))
    return found or pytest.skip("no binary/ among the --matches")


def board(position):
    points = (position.mover[n] - position.opponent[25 - n] for n in range(1, 25))
    return [-position.opponent[25], *points, position.mover[25]]


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for form, place, *values in fields:
        struct.pack_into(form, record, place, *values)
    return record


def xg_file(*turns):
    """One game of the first player's turns, each as its position, roll and play or None."""
    records = [xg_record(0, ("<i", 92, 7)), xg_record(1, ("<2i", 12, 2, 4))]
    for position, roll, play in turns:
        after = position.after(play) if play else None
        left = board(Position(after.opponent, after.mover)) if after else [0] * 26
        boards = ("<52b", 9, *board(position), *left)
        records.append(xg_record(3, boards, ("<i", 64, 1), ("<2i", 100, *roll)))
    return XG_HEADER + zlib.compress(b"".join(records))


def plays(transcript):
    return [
        [(game.names[turn.player], turn.position, turn.roll, turn.play) for turn in game.turns]
        for game in transcript.games
    ]


def winners(transcript):
    return [game.names[game.result.winner] for game in transcript.games]


@pytest.mark.parametrize("suffix", [".xg", ".bgf"])
def test_each_sample_has_the_plays_and_winners_of_its_mat(samples, suffix):
    for path in samples:
        text, binary = (read_match(one.read_bytes()) for one in (path, path.with_suffix(suffix)))
        assert (plays(binary), winners(binary), binary.problems) == (plays(text), winners(text), [])
        assert binary.games[0].length == text.games[0].length


def test_a_position_file_gives_its_play_and_score():
    play = HIT_AT_HOME.parse_play("8/5* 6/5", "31")
    (game,), problems = read_match(xg_file((HIT_AT_HOME, (3, 1), play)), TAVLA.rules)
    assert (game.turns[0].position, game.turns[0].play, problems) == (HIT_AT_HOME, play, [])
    assert game.away(0) == (5, 3)


def test_a_play_that_the_roll_does_not_allow_is_named_and_the_next_is_judged():
    play = START.parse_play("8/5 6/5", "31")
    (game,), (problem,) = read_match(xg_file((START, (6, 5), play), (START, (3, 1), play)))
    assert [turn.roll for turn in game.turns] == [(3, 1)]
    assert problem.reason() == "turn 1 breaks the rules, and is not judged"


def test_a_position_without_a_play_is_refused_with_its_id():
    with pytest.raises(TavlaError, match=r"paste its ID, 4P8HAAL/DyYAAA,"):
        read_match(xg_file((HIT_AT_HOME, (3, 1), None)))


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (xg_file, "file_no_play"),
        (lambda: xg_file()[:-9], "file_damaged"),
        (lambda: XG_HEADER[:9], "file_damaged"),
        (lambda: XG_HEADER + zlib.compress(bytes(MAX_BYTES + 1), 1), "file_unpacks"),
        (lambda: BGF_HEADER + gzip.compress(bytes(MAX_BYTES + 1), 1), "file_unpacks"),
        (lambda: BGF_HEADER + gzip.compress(gzip.compress(b":)\n")), "file_damaged"),
        (lambda: BGF_HEADER + b":)\n\x01" + b"\xf8" * 9999, "file_damaged"),
    ],
)
def test_a_file_without_a_match_is_refused(make, code):
    with pytest.raises(TavlaError) as refusal:
        read_match(make())
    assert refusal.value.code == code


def test_damage_inside_a_file_gives_problems_and_never_a_fault(samples):
    chance, refused = random.Random(0), set()
    xg, bgf = (samples[0].with_suffix(suffix).read_bytes() for suffix in (".xg", ".bgf"))
    records = zlib.decompress(xg[8232 + struct.unpack_from("<I", xg, 20)[0] :])[: 12 * 2560]
    for header, body in [
        (XG_HEADER, records),
        (BGF_HEADER, gzip.decompress(bgf[len(BGF_HEADER) :])),
    ]:
        for _ in range(12):
            damaged = bytearray(body)
            for _ in range(chance.choice([2, 300])):
                damaged[chance.randrange(len(body))] = chance.randrange(256)
            try:
                read_match(header + zlib.compress(damaged, 1))
                refused.add(False)
            except TavlaError:
                refused.add(True)
    assert refused == {False, True}
