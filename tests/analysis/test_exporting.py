"""The CSV and the Anki deck of `tavla analyze`. Anki's own library reads the deck."""

import errno
import json
import re
import time
from dataclasses import replace

import pytest

from tavla import Rules, read_match
from tavla.analysis import review_match
from tavla.analysis.exporting.deck import Deck
from tavla.analysis.exporting.entry import entries_of
from tavla.analysis.exporting.sheet import COLUMNS, Sheet
from tavla.analysis.reasons import reasons_text
from tavla.formats.spreadsheet import csv_file

from support.command import tavla
from support.exports import HOSTILE_TEXTS, Anki, rows_of, text_of
from support.reviews import opening, zipped

NOW = time.time() - 60
PERFECT = " 1 point match\n Game 1\n A : 0      B : 0\n  1) 31: 8/5 6/5     31: 8/5 6/5\n"


@pytest.fixture
def anki(tmp_path):
    with Anki(tmp_path) as opened:
        yield opened


@pytest.fixture(scope="module")
def marked(loaded_engine):  # noqa: ARG001
    (game,) = review_match(read_match(opening(1).encode()), plies=0).games
    return [entry for entry in entries_of(game, "a.mat") if entry.verdict.mark]


def deck_of(entries, now=NOW, name="", language="en"):
    deck = Deck(language, now, name)
    for rank, entry in enumerate(entries):
        deck.add(entry, rank)
    return deck.finish()


def analyze(folder, *arguments):
    return tavla("analyze", *arguments, "--plies", 0, cwd=folder)


def test_the_command_writes_a_row_for_each_play_and_a_card_for_each_mark(tmp_path, anki):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/a.mat").write_text(opening(1), "utf-8")
    (tmp_path / "more.zip").write_bytes(zipped({"again.mat": opening(1), "b.mat": opening(2)}))
    outputs = "--csv", "plays.csv", "--anki", "out.apkg", "--html", "report.html"
    done = analyze(tmp_path, "games", "more.zip", "--json", *outputs)
    assert (done.returncode, done.stderr) == (0, "")
    files = list(map(json.loads, done.stdout.splitlines()))
    plays = [(file["file"], play) for file in files for play in file["games"][0]["plays"]]

    rows = rows_of((tmp_path / "plays.csv").read_bytes())
    assert [(r["file"], r["player"], r["play"].strip(), float(r["loss"])) for r in rows] == [
        (name, play["player"], play["play"], play["loss"]) for name, play in plays
    ]
    own = review_match(read_match(tmp_path / "games/a.mat"), plies=0).rows()
    assert list(rows[0]) == ["file", *own[0], "note"]
    assert b"<svg" in (tmp_path / "report.html").read_bytes()

    marks = [(play["position"], *play["roll"]) for _, play in plays if play["mark"]]
    assert 5 < len(set(marks)) < len(marks)
    deck = (tmp_path / "out.apkg").read_bytes()
    assert [anki.load(deck), anki.load(deck)] == [(len(set(marks)), 0), (0, 0)]
    assert len(anki.cards) == len(set(marks))
    anki.check_pictures()

    analyze(tmp_path, "games", "--anki", "out.apkg", "--language", "tr")  # at once, yet newer
    new, updated = anki.load((tmp_path / "out.apkg").read_bytes())
    assert (new, updated > 0, "oynanan" in anki.cards[0].answer()) == (0, True, True)
    assert [deck.name for deck in anki.collection.decks.all_names_and_ids()] == ["Default", "Tavla"]


def test_the_front_keeps_the_answer_for_the_back(marked, anki):
    anki.load(deck_of([entry._replace(note="Think of the anchor") for entry in marked]))
    for entry, card in zip(marked, anki.cards, strict=True):
        verdict, front, back = entry.verdict, text_of(card.question()), text_of(card.answer())
        assert re.fullmatch(
            r"White to play {}-{}1 to go against 1 · pips \d+–\d+ · No hit-and-run at home".format(
                *verdict.turn.roll
            ),
            front,
        )
        reasons = reasons_text(verdict.facts, "en", verdict.turn.play)
        told = verdict.best.play, verdict.turn.play, f"{verdict.loss:.3f}", reasons
        source = "Think of the anchor", "Ayşe Çağlı", "a.mat", f"turn {entry.number + 1}"
        assert [part for part in map(str, (*told, *source)) if part not in back] == []
        assert card.note()["Position"] != card.note()["Solution"]


def test_a_second_import_changes_the_card_and_keeps_its_history(marked, anki):
    entry = marked[0]
    anki.load(deck_of([entry]))
    collection = anki.collection
    collection.decks.select(collection.decks.id_for_name("Tavla"))
    collection.sched.answerCard(collection.sched.getCard(), 4)
    (before,) = anki.cards
    style = before.note_type() | {"css": "/* her own */"}
    collection.models.update_dict(style)

    best, second, *others = entry.verdict.comparison.ranked
    ranked = [replace(second, equity=best.equity + 0.01, plies=3), best, *others]
    deeper = entry.verdict._replace(comparison=entry.verdict.comparison._replace(ranked=ranked))
    changed = entry._replace(verdict=deeper, note="Now I see", game=None, file=None)
    assert anki.load(deck_of([changed], NOW + 1, "Another deck")) == (0, 1)
    (after,) = anki.cards
    assert (after.id, after.did, after.reps, after.due) == (before.id, before.did, 1, before.due)
    assert len(collection.get_review_logs(after.id)) == 1
    assert f"<h1>{second.play}</h1>" in after.answer()
    assert "Now I see" in after.answer()
    assert "her own" in after.answer()
    assert not collection.media.check().missing


def test_the_score_and_the_rules_make_another_card_and_the_guid_never_changes(marked, anki):
    entry = marked[0]
    stakes = [entry.stakes._replace(away=away) for away in ((2, 1), (1, 2), None)]
    others = [entry._replace(stakes=one) for one in (*stakes, stakes[0]._replace(is_live=True))]
    others.append(entry._replace(rules=Rules(hit_and_run=True)))
    assert anki.load(deck_of([entry, *others, entry._replace(file="b.mat")])) == (6, 0)
    assert len({text_of(card.question()) for card in anki.cards}) == 6
    assert (anki.cards[0].note().guid, anki.cards[0].note().mid) == ("dQOJWWS`2&", 1_726_351_904)
    anki.check_pictures()


def test_names_and_notes_stay_text_on_a_card(marked, anki):
    note = "\n".join(HOSTILE_TEXTS)
    game = replace(marked[0].game, names=(" ".join(HOSTILE_TEXTS), "a\x1fb\nc"))
    entry = marked[0]._replace(game=game, note=f"{note}\x1f!", file="[sound:y]\udcff.mat")
    anki.load(deck_of([entry], name=":a::b <i>\x1f:::"))
    (card,) = anki.cards
    assert text_of(card.note()["Note"]) == f"{note} !"
    back = card.answer()
    assert all(part in text_of(back) for part in (game.names[0], "a b c", note, "[sound:y]"))
    assert (card.answer_av_tags(), back.count("<img"), "<b>bold" in back) == ([], 1, False)
    assert not re.search(r"\\[(\[]|&#92;[^<]|\[\[type|\[latex|\[\$", back)
    anki.check_pictures()
    _, name = anki.collection.decks.name(card.did).split("::")
    assert name.replace("\u200b", "") == ":a::b <i> :::"


@pytest.mark.parametrize("separator", ",;")
def test_names_and_notes_stay_text_in_a_row(marked, separator):
    names, note = ("=1+1", "@Çağlı"), '-ikinci; "yol",\n+bir'
    entry = marked[0]._replace(game=replace(marked[0].game, names=names), note=note)
    sheet = Sheet("tr", separator)
    sheet.add(entry._replace(verdict=entry.verdict._replace(luck=-0.25), file="+\udcff"), 0)
    assert sheet.finish().startswith(b"\xef\xbb\xbf")
    (row,) = rows_of(sheet.finish(), separator)
    assert {row["player"], row["opponent"]} == {"'=1+1", "'@Çağlı"}
    assert (row["note"], row["file"]) == (f"'{note}", "'+?")
    assert row["luck"] == {",": "-0.25", ";": "-0,25"}[separator]
    assert row["reasons"] == reasons_text(entry.verdict.facts, "tr")


def test_a_spreadsheet_finds_no_formula_and_no_date_but_a_real_one():
    changed = {"8/5": "\t8/5", "13/8/4": "\t13/8/4", "3-1": "\t3-1", "+P8HAA": "'+P8HAA"}
    changed |= {" =1": "' =1", "\uff1d1": "'\uff1d1"}
    same = ["8/5*", "8/5 6/5", "bar/22", "31", "2026-03-01"]
    (row,) = rows_of(csv_file([range(len(changed) + len(same)), [*changed, *same]], ","))
    assert list(row.values()) == [*changed.values(), *same]


def test_without_a_mark_the_deck_is_empty_and_the_command_says_so(tmp_path, anki):
    (tmp_path / "a.mat").write_text(PERFECT)
    done = analyze(tmp_path, "a.mat", "--tavla", "--anki", "a.apkg", "--csv", "a.csv")
    assert (done.returncode, "the deck has no cards" in done.stderr) == (0, True)
    assert anki.load((tmp_path / "a.apkg").read_bytes()) == (0, 0)
    assert [tuple(row) for row in rows_of((tmp_path / "a.csv").read_bytes())] == [COLUMNS] * 2


@pytest.mark.parametrize(
    ("outputs", "complaint"),
    [
        ("--csv missing/a.csv", "cannot write missing/a.csv: No such file"),
        ("--anki a.mat/a.apkg", "cannot write a.mat/a.apkg: Not a directory"),
        ("--anki a.mat", "--anki would overwrite a.mat"),
        ("--csv ./match.csv", "--csv would overwrite match.csv"),
        ("--csv folder.csv", "--csv would overwrite folder.csv"),
        ("--csv folder.csv/../both --anki both", "--anki would overwrite both"),
    ],
)
def test_a_wrong_path_is_refused_before_the_review(tmp_path, outputs, complaint):
    (tmp_path / "folder.csv").mkdir()
    for name in ("a.mat", "match.csv"):
        (tmp_path / name).write_text(PERFECT)
    done = analyze(tmp_path, "a.mat", "match.csv", *outputs.split())
    assert (done.returncode, done.stdout, complaint in done.stderr) == (2, "", True)
    assert {path.read_text() for path in tmp_path.iterdir() if path.is_file()} == {PERFECT}


def test_earlier_files_outlast_a_failure(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = {"a.mat": PERFECT, "junk.mat": "junk", "a.csv": "old", "a.apkg": "old"}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    assert analyze(tmp_path, "junk.mat", "--csv", "a.csv", "--anki", "a.apkg").returncode == 2
    monkeypatch.setattr("os.fsync", full)
    for option, name in (("--csv", "a.csv"), ("--anki", "a.apkg")):
        assert f"cannot write {name}: No space" in analyze(tmp_path, "a.mat", option, name).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
