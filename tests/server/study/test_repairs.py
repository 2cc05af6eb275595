import pytest

from support.matches import NAMES, SLOPPY_GAME
from support.reviews import (
    REVIEWS,
    damaged,
    finished,
    get,
    listed,
    messages,
    name_as_own,
    opening,
    practise,
    reviewed,
    send,
)

pytestmark = pytest.mark.usefixtures("shallow")


def test_a_repair_takes_its_originals_place_with_its_reading_stars_and_cards(either_server):
    student, whole = either_server, SLOPPY_GAME.replace("21: 6/4*/3", "21: 6/4* 5/4")
    whole = whole.replace("53: bar/22* 13/8", "53: bar/22 13/8")
    name_as_own(student, "Ayşe")
    upload = {"params": {"name": "a.mat", "rules": "tavla"}, "content": damaged(whole, 3)}
    (sent,) = messages(student.request("POST", "/api/reviews", **upload))
    review = sent["id"]
    assert (sent["damage"]["first"]["line"], listed(student)[0]["damage"]) == (7, sent["damage"])
    finished(student, review)
    star = {"review_id": review, "game": 0, "turn": 2, "note": "!"}
    student.request("PUT", "/api/stars", json=star).raise_for_status()
    puzzle = practise(student, "next")["puzzle"]["id"]
    practise(student, "answer", puzzle=puzzle)
    assert reviewed(student, whole.replace("5 point", "7 point"), name="b.mat") == review
    (row,) = listed(student)
    assert (row["file_name"], row["damage"], row["counted"]) == ("b.mat", None, True)
    (game,) = finished(student, review)["games"]
    assert (game["rules"], len(game["plays"])) == ("tavla", 8)
    assert get(student, "/api/progress")["current"]["decisions"] == 4
    assert get(student, "/api/stars", limit=9)[0]["place"] | {"note": "!"} == star
    at_its_score = practise(student, "answer", puzzle=puzzle.replace(":5:5:", ":7:7:"))
    assert (at_its_score["played"], practise(student, "round")["results"]) == (None, [False])


def test_matches_count_again_once_the_file_that_held_them_all_is_deleted(server):
    student, texts = server.stranger(), [opening(seed, 8) for seed in (1, 2)]
    name_as_own(student, NAMES[0])
    *parts, both = (send(student, text).json()["id"] for text in (*texts, "\n".join(texts)))
    for review in (*parts, both):
        finished(student, review)
    assert [one["id"] for one in listed(student) if one["counted"]] == [both]
    student.request("DELETE", f"{REVIEWS}/{both}")
    assert {one["id"] for one in listed(student) if one["counted"]} == set(parts)
