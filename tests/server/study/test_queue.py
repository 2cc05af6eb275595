from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.server.common.settings import Settings
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.study.store import queue
from tavla.study import sources
from tavla.study.store import reviews
from tavla.study.store.schema import review_files
from tavla.study.store.schema import reviews as review_rows

from support.accounts import contents
from support.matches import SLOPPY_GAME
from support.news import page_of
from support.reviews import REVIEWS, finished, get, listed, mat, opening, send
from support.server import HOST, Server, ServerProcess, code, eventually


@pytest.fixture
def database(location):
    yield (opened := open_database(location))
    opened.dispose()


def keep(connection, student, text, now=1000):
    source = sources.file_source("", text.encode(), None, now)
    review, _ = reviews.keep_file(connection, student, source, Settings())
    queue.enqueue(connection, review.id, now)
    return review.id


def send_held(student, number):
    return send(student, opening(number, 2, (f"Held {number}", "Ece"))).json()["id"]


def test_people_take_turns_and_an_awaited_review_goes_first(database):
    with transaction(database) as connection:
        bulk = [keep(connection, b"bulk", opening(seed, 6)) for seed in range(4)]
        late = keep(connection, b"late", SLOPPY_GAME)
        order = [queue.lease_next(connection, 1001, [bulk[3]]).review_id for _ in range(5)]
        assert order == [bulk[3], late, *bulk[:3]]
        assert queue.lease_next(connection, 1004, []) is None
        assert queue.idle_time(connection, 1004) == 7


@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
@pytest.mark.parametrize("is_last", [False, True])
def test_a_review_is_deleted_while_its_job_is_stored(database, location, is_last):
    def store():
        with transaction(database) as connection:
            connection.execute(sa.text("SET LOCAL lock_timeout = 0"))  # or a busy machine fails
            if not is_last:
                queue.store_game(connection, job, 1, "network", b"")
            elif queue.end(connection, job):
                connection.execute(review_rows.update().values(file_name="ended"))

    with transaction(database) as connection:
        keep(connection, b"student", SLOPPY_GAME)
        job = queue.lease_next(connection, 1001, [])
    with ThreadPoolExecutor(1) as pool:
        with transaction(database) as deleting:
            deleting.execute(review_rows.select().with_for_update())  # as a deletion begins
            storing = pool.submit(store)
            eventually(lambda: deleting.scalar(sa.text("SELECT 1 FROM pg_locks WHERE NOT granted")))
            deleting.execute(review_rows.delete())
        storing.result()
    assert contents(location)["review_games"] == []


def test_after_a_lease_has_run_out_a_game_is_still_stored_once(database):
    with transaction(database) as connection:
        review = keep(connection, b"student", SLOPPY_GAME)
        stalled, taken_over = (queue.lease_next(connection, now, []) for now in (1000, 1011))
        for job, packed in ((taken_over, b"first"), (stalled, b"second")):
            queue.store_game(connection, job, 8, "network", packed)
        assert [game.packed for game in reviews.games_of(connection, review)] == [b"first"]
        assert queue.lease_next(connection, 1012, []).turns_done == 8


def test_a_followed_or_lately_read_review_goes_before_the_others(own_server, gate):
    first = send_held(own_server, 0)
    gate.reached.wait(60)
    unasked, forgotten, read, followed = (send_held(own_server, n) for n in (1, 2, 3, 4))
    get(own_server, f"{REVIEWS}/{forgotten}")
    own_server.clock.skip(21)
    with page_of(own_server) as page:
        page.follow(1, "review", id=followed)
        assert get(own_server, f"{REVIEWS}/{read}")["ahead"] == 0
        assert get(own_server, f"/api/reviews/{followed}")["ahead"] == 1
        gate.opened.set()
        eventually(lambda: not get(own_server, "/api/reviews", limit=0)["waiting"])
    assert [name[-1] for name in gate.judged] == list("03412")
    assert finished(own_server, first) != finished(own_server, unasked)


def test_an_idle_worker_asks_the_database_nothing(tmp_path, loaded_engine):
    def note(connection, _cursor, statement, *_):
        if connection.engine.url.database == str(path) and "review_jobs" in statement:
            asked.append(statement)

    path, asked = tmp_path / "tavla.db", []
    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        with Server(path, engine=loaded_engine) as club:
            eventually(lambda: any("min(" in statement for statement in asked))
            asked.clear()
            for _ in range(5):
                club.clock.skip(3600)
                get(club, "/api/progress")
            assert asked == []
            assert finished(club, send(club, SLOPPY_GAME).json()["id"])
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


@pytest.mark.usefixtures("shallow")
@pytest.mark.thorough
def test_reviews_from_one_address_all_finish_across_a_kill(tmp_path, loaded_engine):
    path, texts = tmp_path / "tavla.db", [mat(5, length=3)] + [opening(1, 1)] * 39
    with ServerProcess(path) as killed, ThreadPoolExecutor(40) as pool:
        people = [killed.stranger("203.0.113.7") for _ in texts]
        ids = [answer.json()["id"] for answer in pool.map(send, people, texts)]
        eventually(lambda: get(people[0], f"{REVIEWS}/{ids[0]}")["progress"] > 0)
    assert contents(path)["review_jobs"]
    with Server(path, engine=loaded_engine) as club:
        club.clock.skip(11)  # the lease of the game that was under way
        for person in people:
            person.server = club
        long, *short = map(finished, people, ids)
    assert [game["number"] for game in long["games"]] == [*range(1, texts[0].count("Game") + 1)]
    # The process that was killed may have judged some, and it does so more deeply.
    plays = [[turn["play"] for turn in review["games"][0]["plays"]] for review in short]
    assert plays == [plays[0]] * 39 != [[]] * 39
    assert contents(path)["review_jobs"] == []


def test_a_second_server_takes_over_a_lease_and_hears_of_new_jobs(postgres, gate, loaded_engine):
    with Server(postgres.new_database(), engine=loaded_engine) as first:
        review = send_held(first, 0)
        gate.reached.wait(60)
    with Server(first.database, engine=loaded_engine) as second, page_of(second) as page:
        page.follow(1, "review", id=review)
        gate.opened.set()
        second.clock.skip(11)
        page.next(1)
        assert finished(second, review)["players"][0]["name"] == "Held 0"
        with transaction(second.stored) as connection:  # as another process
            review = keep(connection, hashed(HOST), SLOPPY_GAME)
        assert finished(second, review)["players"][0]["decisions"] == 4


def test_a_review_that_fails_says_why_and_holds_up_no_other(own_server):
    with transaction(own_server.stored) as connection:
        damaged = keep(connection, hashed(HOST), opening(7))
        connection.execute(review_files.update().values(content=b"damaged"))
    assert finished(own_server, send(own_server, SLOPPY_GAME).json()["id"])
    eventually(lambda: any(one["error"] for one in listed(own_server)))
    assert code(own_server.request("GET", f"{REVIEWS}/{damaged}")) == (400, "review_failed")
    assert finished(own_server, send(own_server, opening(7)).json()["id"])
