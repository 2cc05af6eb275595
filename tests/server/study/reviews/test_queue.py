import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavla.api.credentials import hashed
from tavla.server.common.settings import Settings
from tavla.server.compute.priorities import Priorities, Priority
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.study.queue import store as queue
from tavla.study import sources
from tavla.study.store import reviews as store
from tavla.study.store.schema import review_files

from support.accounts import contents
from support.clock import ProcessClock
from support.matches import SLOPPY_GAME
from support.reviews import REVIEWS, finished, get, listed, mat, send
from support.server import HOST, Server, code, eventually


@pytest.fixture
def database(location):
    yield (opened := open_database(location))
    opened.dispose()


def keep(database, owner, text, now=1000):
    source = sources.file_source("", text.encode(), None, now)
    with transaction(database) as connection:
        return store.keep_file(connection, owner, source, Settings(), now)[0].id


def test_people_take_turns_and_an_awaited_review_goes_first(database):
    bulk = [keep(database, b"bulk", mat(seed)) for seed in range(4)]
    late = keep(database, b"late", SLOPPY_GAME)
    order = [queue.lease_next(database, 1001, [bulk[3]]).review_id for _ in range(5)]
    assert order == [bulk[3], late, *bulk[:3]]
    assert queue.lease_next(database, 1001, []) is None


def test_after_a_lease_has_run_out_a_game_is_still_stored_once(database, location):
    keep(database, b"owner", SLOPPY_GAME)
    stalled, taken_over = queue.lease_next(database, 1000, []), queue.lease_next(database, 1011, [])
    for job, packed in ((taken_over, b"first"), (stalled, b"second")):
        queue.store_game(database, job, 8, "network", packed)
    (game,) = contents(location)["review_games"]
    assert "first" in game
    assert queue.lease_next(database, 1012, []).turns_done == 8


def test_reviews_from_one_address_all_finish_across_a_kill(location, server, tmp_path):  # noqa: ARG001
    clock = ProcessClock(tmp_path)
    with Server(location, clock=clock) as club, ThreadPoolExecutor(40) as pool:
        people = [club.stranger("203.0.113.7") for _ in range(40)]
        texts = [mat(5, length=3)] + [SLOPPY_GAME[: SLOPPY_GAME.index("  2)")]] * 39
        ids = [answer.json()["id"] for answer in pool.map(send, people, texts)]
        eventually(lambda: get(people[0], f"{REVIEWS}/{ids[0]}")["progress"] > 0)
        club.stop()
        assert contents(location)["review_jobs"]
        clock.skip(11)  # the lease of the game that was under way
        club.start()
        long, *short = map(finished, people, ids)
    assert [game["number"] for game in long["games"]] == [*range(1, texts[0].count("Game") + 1)]
    assert short == [short[0]] * 39
    assert contents(location)["review_jobs"] == []


def test_two_processes_share_the_queue(postgres, server):  # noqa: ARG001
    location = postgres.new_database()
    with Server(location) as second:
        with Server(location) as first:
            review = send(first, mat(6)).json()["id"]
        assert finished(second, review)["players"][0]["decisions"] > 10


def test_a_review_that_fails_says_why_and_holds_up_no_other(tmp_path, server):  # noqa: ARG001
    with contextlib.ExitStack() as stack:
        stack.callback((database := open_database(str(tmp_path / "tavla.db"))).dispose)
        damaged = keep(database, hashed(HOST), mat(7))
        with transaction(database) as connection:
            connection.execute(review_files.update().values(content=b"damaged"))
        club = stack.enter_context(Server(tmp_path / "tavla.db"))
        assert finished(club, send(club, SLOPPY_GAME).json()["id"])
        eventually(lambda: any(one["error"] for one in listed(club)))
        assert code(club.request("GET", f"{REVIEWS}/{damaged}")) == (400, "review_failed")
        assert finished(club, send(club, mat(7)).json()["id"])


def test_less_urgent_work_pauses_for_more_urgent_work(monkeypatch):
    monkeypatch.setattr("tavla.server.compute.priorities._LONGEST_PAUSE", 60)
    priorities = Priorities()
    with (
        priorities.pausing(Priority.BACKGROUND) as rollout,
        priorities.pausing(Priority.AWAITED) as review,
    ):
        with priorities.working(Priority.AWAITED):
            (paused := threading.Thread(target=rollout.is_set)).start()
            paused.join(0.1)
            assert (paused.is_alive(), review.is_set()) == (True, False)
        paused.join(30)
        assert not paused.is_alive()
    assert rollout.is_set()
