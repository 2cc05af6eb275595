import dataclasses
import statistics

import pytest

from tavla.analysis.review import review_match
from tavla.formats.reading import read_match
from tavla.formats.record import write_record
from tavla.formats.setup import Seat

from support.matches import NAMES, SLOPPY_GAME, played_match
from support.positions import START
from support.reviews import REVIEWS, finished, get, listed, mistakes, name_as_own, opening, reviewed
from support.server import TWO_PEOPLE


@pytest.mark.usefixtures("shallow")
def test_progress_is_what_her_own_plays_add_up_to(either_server):
    student = either_server
    later = reviewed(student, opening(1, 32, ("İpek", "Rakip"), "2025.06.01"))
    earlier = reviewed(student, opening(2, 28, ("Rakip", "ipek_tr"), "2024.06.01"))
    reviewed(student, SLOPPY_GAME)
    before = get(student, "/api/progress")
    assert [one["dated"] for one in listed(student)] == [False, True, True]
    assert (before["current"], before["unclaimed"]) == (None, 3)
    assert get(student, "/api/own-names")[0] == {"name": "Rakip", "matches": 2, "is_own": False}
    name_as_own(student, "IPEK", "ipek_tr")
    progress = get(student, "/api/progress")
    plays = [
        play
        for review, seat in ((earlier, 1), (later, 0))
        for play in finished(student, review)["games"][0]["plays"]
        if play["seat"] == seat and not play["forced"]
    ]
    losses = [play["loss"] for play in plays]
    margin = 1.96 * 500 * statistics.stdev(losses) / len(losses) ** 0.5
    figures = [progress["current"][name] for name in ("pr", "margin", "decisions")]
    assert figures == pytest.approx([500 * statistics.mean(losses), margin, len(losses)])
    assert (progress["standard"], progress["unclaimed"]) == ("beginner", 1)
    assert [point["pr"] for point in progress["trend"]] == [
        one["pr"] for one in listed(student)[:0:-1]
    ]
    for group, rows in (("phase", plays), ("kind", [play for play in plays if play["mark"]])):
        for row in progress[f"{group}s"]:
            own = [play for play in rows if play[group] == row[group]]
            assert row["loss"] == pytest.approx(sum(play["loss"] for play in own))
            found = mistakes(student, recent=True, **{f"{group}s": [row[group]]})["total"]
            assert found == row["mistakes"] == sum(bool(play["mark"]) for play in own)
        assert {row[group] for row in progress[f"{group}s"]} == {play[group] for play in rows}
    worst = mistakes(student)["items"][0]
    place = worst["place"]
    turn = finished(student, place["review_id"])["games"][place["game"]]["plays"][place["turn"]]
    assert turn["loss"] == worst["loss"] == max(losses)


@pytest.mark.usefixtures("shallow")
def test_a_match_that_was_also_saved_halfway_counts_once(server):
    student, whole = server.stranger(), opening(3, 12)
    name_as_own(student, NAMES[0])
    half = reviewed(student, whole[: whole.index("  8)")])
    full = reviewed(student, whole)
    assert {one["id"]: one["counted"] for one in listed(student)} == {half: False, full: True}
    assert get(student, "/api/progress")["current"]["matches"] == 1
    student.request("DELETE", f"{REVIEWS}/{full}")
    assert 0 < get(student, "/api/progress")["current"]["decisions"] <= 7


@pytest.mark.usefixtures("shallow")
def test_a_nameless_match_against_the_computer_counts_only_once_she_claims_it(server):
    student, record = server.stranger(), played_match(4, length=1)
    record = dataclasses.replace(record, events=record.events[:20])
    setup = dataclasses.replace(record.setup, seats=(Seat(level=3), Seat()))
    review = reviewed(student, write_record(dataclasses.replace(record, setup=setup)))
    path = f"/api/reviews/{review}"
    assert (get(student, path)["asks_name"], get(student, "/api/own-names")) == (False, [])
    name_as_own(student, "Player 2", "Computer, level 3")
    progress = get(student, "/api/progress")
    assert (progress["current"], progress["unclaimed"], listed(student)[0]["pr"]) == (None, 0, None)
    student.request("PATCH", path, json={"is_mine": True}).raise_for_status()
    name_as_own(student, "Nur")
    assert get(student, "/api/progress")["current"]["pr"] == get(student, path)["totals"][1]["pr"]
    student.request("PATCH", path, json={"is_mine": False}).raise_for_status()
    assert get(student, "/api/progress")["current"] is None


@pytest.mark.usefixtures("shallow")
@pytest.mark.parametrize(
    ("seats", "mine"),
    [
        ((Seat(level=3), Seat()), 1),
        ((Seat("Anne"), Seat(level=3)), 0),
        ((Seat("Anne"), Seat("Nur")), 1),
        ((Seat("Anne"), Seat("Daan")), None),
    ],
)
def test_a_match_from_her_device_is_kept_once_and_is_hers_against_the_computer(server, seats, mine):
    student, record = server.stranger(), played_match(4, length=1, most=20)
    setup = dataclasses.replace(record.setup, seats=seats)
    content = write_record(dataclasses.replace(record, setup=setup))
    for _ in range(2):
        sent = student.request("POST", "/api/reviews/own", content=content).raise_for_status()
        finished(student, sent.json()["id"])
    name_as_own(student, "Nur")
    assert [(one["mine"], one["counted"]) for one in listed(student)] == [(mine, mine is not None)]


def test_decisions_with_help_are_left_out_of_every_pr(server):
    student = server.stranger()
    table = student.create(TWO_PEOPLE, typed_dice=True, start=START.id).json()["id"]
    name_as_own(student, "Ayşe")

    def throw(*dice):
        student.act(table, "throw", dice=dice)

    def play(*plays):
        student.act(table, "play", play=plays[0])
        if plays[1:]:
            throw(2, 1)
            play(*plays[1:])

    throw(3, 1)
    student.post(table, "hint").raise_for_status()
    play("24/20", "13/10")
    throw(6, 1)
    assert student.post(table, "tutor", play="8/2 8/7").json()["objection"]
    play("8/2 8/7", "10/7")
    throw(4, 2)
    play("13/7")
    student.act(table, "take_back", player=0)
    play("13/9 13/11", "13/10")
    throw(5, 4)
    play("13/4")
    student.act(table, "correct_dice")
    throw(5, 2)
    play("6/4 8/3")
    review = student.request("POST", f"/api/tables/{table}/review").json()["id"]
    public = finished(student, review)
    *helped, own = public["games"][0]["plays"][::2]
    assert [one["helped"] for one in (*helped, own)] == [True, True, True, False]
    assert all(one["mark"] for one in (*helped[:2], own))
    progress = get(student, "/api/progress")
    figures = [
        public["players"][0],
        get(student, f"/api/reviews/{review}")["totals"][0],
        listed(student)[0],
        progress["current"],
        *progress["trend"],
        *progress["phases"],
    ]
    assert [one["pr"] for one in figures] == pytest.approx([500 * own["loss"]] * 6)
    assert [one["loss"] for one in progress["kinds"]] == [own["loss"]]
    assert public["players"][1]["decisions"] == 3
    record = student.get(table, "record").content
    assert review_match(read_match(record)).players[0].pr == pytest.approx(500 * own["loss"])
    elsewhere = server.stranger()
    without_notes = reviewed(elsewhere, student.request("GET", f"/api/tables/{table}/mat").content)
    assert reviewed(elsewhere, record) == without_notes
    assert finished(elsewhere, without_notes)["players"] == public["players"]
