import csv
import dataclasses
import random
import re

import pytest

from tavla import Position, TavlaError
from tavla.formats.mat.writing import write_mat
from tavla.formats.reading import read_match
from tavla.formats.record import write_record
from tavla.formats.record_games import games_of
from tavla.formats.transcript import MAX_GAMES, TAVLA, WESTERN

from support.matches import CLOSED_BOARD, HOSTILE_NAMES, NAMES, SLOPPY_GAME, played_match, plays_of
from support.positions import scattered_position

MATCH = write_mat(games_of(played_match(1)).games)
AS_READ = read_match(MATCH.encode())
SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1254": lambda text: text.encode("cp1254"),
    "tabs": lambda text: re.sub(" {2,}", "\t", text).encode(),
    "only tabs": lambda text: re.sub(r"(?<=[\d:)*]) +", "\t", text).encode(),
    "a tab for four spaces": lambda text: text.replace("    ", "\t").encode(),
    "single spaces": lambda text: re.sub(" +", " ", text).encode(),
    "blank lines": lambda text: text.replace("\n", "\n \n\n").encode(),
    "title": lambda text: f"Game 7\nFinal, 12/05/2026 21:30\nAli: 3 Veli: 5\n===\n{text}".encode(),
    "colours": lambda text: re.sub(r"\S+", "\x1b[1;31m\\g<0>\x1b(B\x1b[m", text).encode(),
    "footer": lambda text: f"{text}\nSaved on 12/05/2026\n".encode(),
}


def read(text, *variant):
    return read_match(text.encode(), *variant)


def edited(old, new):
    assert old in SLOPPY_GAME
    return read(SLOPPY_GAME.replace(old, new))


@pytest.fixture(scope="module")
def real_files(request):
    table = request.config.getoption("--matches") / "expected.tsv"
    if not table.exists():
        pytest.skip(f"no {table}; give its folder with --matches")
    rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t")
    return [(table.with_name(row.pop("file")), list(map(int, row.values()))) for row in rows]


@pytest.mark.thorough
def test_real_files_give_their_games_plays_and_hit_and_runs(real_files):
    for path, expected in real_files:
        games, problems = read_match(path.read_bytes())
        turns = [turn for game in games for turn in game.turns if turn.play.steps]
        banned = sum(turn.play not in turn.position.legal_plays(turn.roll) for turn in turns)
        assert (problems, [len(games), len(turns), banned]) == ([], expected), path.name


@pytest.mark.thorough
def test_real_files_read_alike_in_any_spelling(real_files):
    for path, _ in real_files:
        text = path.read_text("utf-8-sig").partition(" Game 7")[0]
        original = read(text)
        for name, spell in SPELLINGS.items():
            games, problems = read_match(spell(text))
            if games[-1].winner_unknown:  # only its column showed it
                assert name in ("tabs", "only tabs", "single spaces")
                result = original.games[-1].result
                games[-1] = dataclasses.replace(games[-1], result=result, winner_unknown=False)
            assert (games, problems) == original, (path.name, name)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_match_reads_alike_in_any_spelling(spelling):
    respelled = read_match(SPELLINGS[spelling](MATCH))
    assert respelled == AS_READ
    assert respelled.games[0].names == NAMES


@pytest.mark.parametrize("code", ["\x1b[31m", "\x9b2K", "\x1b]0;title\x07", "\u202e", "\u200f"])
def test_an_invisible_code_changes_nothing_wherever_it_is(code):
    text = SLOPPY_GAME[: SLOPPY_GAME.index("  2)")] + "      Wins 2 points\n"
    plain = read(text)
    assert plain.games[0].result == (0, 2)
    assert [at for at in range(len(text)) if read(text[:at] + code + text[at:]) != plain] == []


@pytest.mark.parametrize("name", ["Zoë Müller", "Željko"])
def test_a_name_in_windows_1252_is_read(name):
    (game,) = read_match(SLOPPY_GAME.replace("Ayşe", name).encode("cp1252")).games
    assert game.names == (name, "Daan")


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_names(case):
    assert plays_of(recased := read(case(MATCH))) == plays_of(AS_READ)
    assert (recased.problems, recased.games[0].variant) == ([], TAVLA)


@pytest.mark.parametrize("seed", range(16))
def test_export_then_import_gives_the_same_match(seed):
    chance = random.Random(seed)
    record = played_match(
        seed,
        chance.choice([NAMES, HOSTILE_NAMES, ("Ali", "Ali"), ("", "x" * 30), ("Game 1", "1) 31:")]),
        eventful=True,
        length=chance.randint(1, 4),
        hit_and_run=chance.random() < 0.5,
        start=scattered_position(chance).id if chance.random() < 0.3 else None,
    )
    original = games_of(record)
    assert read(write_record(record)) == original
    assert read(write_mat(original.games)) == original


def test_a_name_cannot_add_a_line_to_the_file():
    plain, hostile = (write_mat(games_of(played_match(2, n)).games) for n in (NAMES, HOSTILE_NAMES))
    assert len(hostile.splitlines()) == len(plain.splitlines())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bar/22*", "25/22"),
        ("bar/22*", "Bar/22*?!"),
        ("6/4*/3", "6/4 4/3"),
        ("13/7 6/5 ", "13-7, 6-5*"),
        ("31: 24/20 ", "13: 24/23 23/20"),
        ("42: 8/4 6/4", "4-2: 8/4 6/4  ; a good point"),
        ("Doubles => 2", "Doubles ==> 2"),
        ("Drops", "Passes"),
        ("      Wins 1 point", "  6)                 Wins 4016 point\n  7)"),
        ("      Wins 1 point", "Ayşe wins 1 point."),
        ("Ayşe : 0     ", "Ayşe: 0"),
        ("Daan : 0", "Daan : 0 (Crawford)"),
        ("bar/22* 13/8", "bar/22*13/8"),
        ("Ayşe : 0", "Ayşe,1612 : 0"),
        ("Daan : 0", "Daan (1740.5) : 0"),
        ("Drops", "Drops     5)  Wins 1 point"),
        (" Game 1\n", ""),
        (" Game 1\n", 'GAME #1:\n; [Event "x"]\n'),
    ],
)
def test_other_ways_to_write_the_same_game(old, new):
    assert edited(old, new) == read(SLOPPY_GAME)


def test_an_untagged_file_is_western_unless_said_otherwise():
    (game,), problems = read(SLOPPY_GAME)
    assert (game.variant, game.away(0), game.result, problems) == (WESTERN, None, (0, 1), [])
    (game,), (problem,) = read(SLOPPY_GAME, TAVLA.rules)
    assert (game.away(0), problem.error.code) == ((5, 5), "hit_and_run")


def test_the_score_line_names_the_columns_whatever_the_tags_say():
    tags = '; [Player 1 "Daan"]\n; [Player 2 "Ayşe"]\n'
    names = "de Vries, J: 2 (Delft)"
    assert read(tags + SLOPPY_GAME.replace("Ayşe", names)).games[0].names == (names, "Daan")


@pytest.mark.parametrize("ending", ["53:", "53: ????"])
def test_an_unplayed_last_roll_is_a_resignation(ending):
    text = SLOPPY_GAME[: SLOPPY_GAME.index("53:")] + ending + "\n      Wins 2 points\n"
    (game,), problems = read(text)
    assert (len(game.turns), game.unplayed, game.result, problems) == (7, (5, 3), (0, 2), [])


def test_turns_against_a_closed_board_may_be_left_out():
    rows = "1) 21: 13/10  66: Cannot Move\n2) 32: 13/8\n3) 11: 13/9  66:\n"
    (game,), problems = read(f"Game 1\nA : 0  B : 0\n; Set Pos={CLOSED_BOARD.xgid[5:31]}/0\n{rows}")
    assert ([turn.player for turn in game.turns], problems) == ([0, 1, 0, 0, 1], [])


def test_several_matches_in_one_file_keep_their_own_names_and_rules():
    games, problems = read(MATCH + SLOPPY_GAME)
    assert (games, problems) == (AS_READ.games + read(SLOPPY_GAME).games, [])


def test_nackgammon_starts_with_four_back():
    (game,), problems = read('; [Variation "NackGammon"]\nGame 1\n1) 21: 23/20\n')
    assert (game.turns[0].position.mover[23], problems) == (2, [])


@pytest.mark.parametrize(
    ("old", "new", "line", "kept", "code"),
    [
        ("13/7 6/5", "13/7 5/4", 6, 2, "no_checker"),
        ("13/7 6/5", "13/7 six/5", 6, 2, "unreadable_play"),
        ("13/7 6/5", "????", 6, 2, "unreadable_play"),
        ("32: 24/21", "72: 24/21", 6, 3, "no_such_die"),
        ("32: 24/21 13/11", "", 7, 3, "out_of_turn"),
        ("2) 61:", "2) what", 6, 2, "line_unreadable"),
        ("2) 61:", "2) " + "6" * 2000, 6, 2, "line_unreadable"),
        ("  3) ", "Tea was served.\n  3) ", 7, 8, "line_skipped"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_kept(old, new, line, kept, code):
    (first, second), (problem,) = read(SLOPPY_GAME.replace(old, new) + SLOPPY_GAME)
    assert (problem.line, problem.game, problem.error.code) == (line, 1, code)
    assert (first.turns, len(second.turns)) == (second.turns[:kept], 8)


@pytest.mark.parametrize(
    ("old", "new", "dutch"),
    [
        ('"length": 3', '"length": 0', 'regel {}: "length" kan niet 0 zijn'),
        ('"length": 3,', '"length": 3;', "regel {}: dit is geen Tavla-verslag"),
        ('"kind": "played"', '"knid": "played"', 'regel {}, gebeurtenis \\d+: "kind" ontbreekt'),
    ],
)
def test_a_refused_record_names_its_line_in_any_language(old, new, dutch):
    text = "A title\n\n" + write_record(played_match(1))
    with pytest.raises(TavlaError) as refusal:
        read(text.replace(old, new, 1))
    line = text[: text.index(old)].count("\n") + 1
    assert re.match(dutch.format(line), refusal.value.translated("nl"))


def test_a_fault_in_a_record_spares_its_other_games():
    record = played_match(1)
    lines = write_record(record).split("\n")
    place = [n for n, line in enumerate(lines) if '"played"' in line][4]
    lines[place] = '{"kind": "played", "play": "24/1"},'
    damaged, whole = read("\n".join(lines)), plays_of(games_of(record))
    assert [(p.line, p.game, p.text) for p in damaged.problems] == [(place + 1, 1, "24/1")]
    assert plays_of(damaged) == [whole[0][:4], *whole[1:]]
    assert len(whole) > 1


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "file_empty"),
        (b" \r\n", "file_empty"),
        (SLOPPY_GAME.encode("utf-16-be"), "file_binary"),  # without a byte-order mark
        (bytes(range(256)) * 9, "file_binary"),
        (b"Game 1\nShopping\n1) eggs\n", "file_foreign"),
        (b'[Event "Chess"]\n\n1. e4 e5 2. Nf3 1/2-1/2\n', "file_foreign"),
        (b"(;FF[4]GM[1]SZ[19];B[pd];W[dp])", "file_foreign"),
        (b'; [Variation "HyperGammon (3)"]\nGame 1\n1) 21: 24/21\n', "file_variation"),
        (MATCH.replace('Format "1"', 'Format "2"').encode(), "file_newer"),
        (SLOPPY_GAME.encode() * (MAX_GAMES + 2), "file_many_games"),
        (b"(;FF[4]GM[6];W[31hefe])" * (MAX_GAMES + 1), "file_many_games"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_match_is_refused(content, code):
    with pytest.raises(TavlaError) as refusal:
        read_match(content)
    assert refusal.value.code == code


def test_mangled_files_give_problems_and_never_a_fault():
    chance, kinds = random.Random(0), set()
    sgf = "(;FF[4]GM[6]MI[length:3][ws:0][bs:0]RE[W+1];W[31hefe];B[42qusu];AE[a]AB[b];PL[W]DI[21])"
    for _ in range(600):
        letters = list(chance.choice([SLOPPY_GAME, sgf]))
        for _ in range(chance.randint(1, 4)):
            letters[chance.randrange(len(letters))] = chance.choice(
                [*"019 \n:/*()[];?xz", "", "Wins"]
            )
        try:
            games, problems = read("".join(letters))
        except TavlaError:
            kinds.add("refused")
            continue
        kinds.add("in part" if problems else "whole")
        assert all(isinstance(turn.position, Position) for game in games for turn in game.turns)
    assert kinds == {"refused", "in part", "whole"}
