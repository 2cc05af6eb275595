import dataclasses
import statistics

import pytest

from tavla.formats.record import write_record
from tavla.formats.setup import Seat

from support.matches import NAMES, SLOPPY_GAME, played_match
from support.reviews import REVIEWS, finished, get, listed, mat, name_as_own, reviewed


def test_progress_is_what_her_own_plays_add_up_to(either_server):
    student = either_server
    later = reviewed(student, mat(1, ("İpek", "Rakip"), "2025.06.01"))
    earlier = reviewed(student, mat(2, ("Rakip", "ipek_tr"), "2024.06.01"))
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
            found = get(student, "/api/mistakes", limit=99, **{group: row[group]})
            assert len(found) == row["mistakes"] == sum(bool(play["mark"]) for play in own)
        assert {row[group] for row in progress[f"{group}s"]} == {play[group] for play in rows}
    worst = get(student, "/api/mistakes", limit=1)[0]
    place = worst["place"]
    turn = finished(student, place["review_id"])["games"][place["game"]]["plays"][place["turn"]]
    assert turn["loss"] == worst["loss"] == max(losses)


def test_a_match_that_was_also_saved_halfway_counts_once(server):
    student, whole = server.stranger(), mat(3)
    name_as_own(student, NAMES[0])
    half = reviewed(student, whole[: whole.index(" 15)")])
    full = reviewed(student, whole)
    assert {one["id"]: one["counted"] for one in listed(student)} == {half: False, full: True}
    assert get(student, "/api/progress")["current"]["matches"] == 1
    student.request("DELETE", f"{REVIEWS}/{full}")
    assert 0 < get(student, "/api/progress")["current"]["decisions"] <= 14


def test_in_a_saved_match_the_computer_is_never_taken_for_her(server):
    student, record = server.stranger(), played_match(4, length=1)
    setup = dataclasses.replace(record.setup, seats=(Seat(level=3), Seat()))
    reviewed(student, write_record(dataclasses.replace(record, setup=setup)))
    (review,) = listed(student)
    assert (review["mine"], review["players"][0]["level"]) == (1, 3)
    assert [one["name"] for one in get(student, "/api/own-names")] == ["Player 2"]
