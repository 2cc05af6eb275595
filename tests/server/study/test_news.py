"""What a page hears of its reviews."""

from support.accounts import ME, rename
from support.matches import SLOPPY_GAME
from support.news import page_of
from support.players import new_player, resign, table_for
from support.positions import START
from support.reviews import REVIEWS, finished, get, listed, name_as_own, opening, send
from support.server import TABLES, TWO_PEOPLE

HELD = "Held", "Ece"


def test_a_review_announces_each_game_and_its_end(own_server, gate):
    review = send(own_server, opening(1, 2, HELD) + opening(2, 2, HELD)).json()["id"]
    gate.reached.wait(60)
    with page_of(own_server) as page:
        page.follow(1, "review", id=review)
        gate.opened.set()
        assert [page.next(1)["type"] for _ in ("game", "game", "end")] == ["changed"] * 3
        assert get(own_server, f"/api/reviews/{review}")["state"] == "done"


def test_whoever_waits_for_a_review_hears_that_it_is_gone(own_server, gate):
    review = send(own_server, opening(1, 2, HELD)).json()["id"]
    gate.reached.wait(60)
    table = own_server.create(TWO_PEOPLE, typed_dice=True, start=START.id).json()["id"]
    watched = own_server.guest.request("POST", f"/api/tables/{table}/review").json()["id"]
    for waiter, gone, path in (
        (own_server, review, f"{REVIEWS}/{review}"),
        (own_server.guest, watched, f"{TABLES}/{table}"),
    ):
        with page_of(waiter) as page:
            page.follow(1, "review", id=gone)
            own_server.request("DELETE", path).raise_for_status()
            page.next(1)
            assert waiter.request("GET", f"/api/reviews/{gone}").status_code == 404


def test_only_its_student_hears_of_each_change_of_a_list(server):
    student = server.stranger()
    with page_of(student) as page, page_of(server.stranger()) as other:
        for one in (page, other):
            one.follow(1, "study")
        review = send(student, SLOPPY_GAME).json()["id"]
        assert [page.next(1)["type"] for _ in ("added", "finished")] == ["changed"] * 2
        assert get(student, "/api/reviews", limit=1)["reviews"][0]["state"] == "done"
        name_as_own(student, "Ayşe")
        assert len(page.waiting(1)) == 1
        student.request("DELETE", f"{REVIEWS}/{review}")
        assert (len(page.waiting(1)), other.waiting(1)) == (1, [])


def test_a_student_hears_that_her_opponent_has_another_name_or_none(server):
    def shown():
        return listed(student)[0]["players"][1]["name"]

    student, opponent = new_player(server), new_player(server)
    resign(opponent, table := table_for(student, opponent))
    finished(student, student.request("POST", f"/api/tables/{table}/review").json()["id"])
    with page_of(student) as page:
        page.follow(1, "study")
        rename(opponent, name := f"{opponent.name} II").raise_for_status()
        assert (bool(page.waiting(1)), shown()) == (True, name)
        opponent.request("DELETE", ME).raise_for_status()
        assert (bool(page.waiting(1)), shown()) == (True, "")
