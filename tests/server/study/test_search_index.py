"""What a search follows on a server. tests/device/test_search.py has the queries themselves."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tavla.study.search import indexing
from tavla.study.store import index
from tavla.study.store.schema import review_records

from support.accounts import ME, contents, new_key, rename, stored, use_key
from support.command import tavla
from support.loop import run_async
from support.matches import NAMES
from support.positions import START
from support.released import RELEASED, as_released
from support.reviews import finished, get, name_as_own, opening, reviewed
from support.search import check_all_are_found
from support.server import BY_LINK, Server, code, eventually
from support.study_hosts import AtServer

pytestmark = pytest.mark.usefixtures("shallow")


def search(client, **query):
    return client.request("POST", "/api/search", json={"query": query}).raise_for_status().json()


def wait_for_renewal(location):
    eventually(lambda: not any(map(contents(location).get, ("outdated_reviews", "review_jobs"))))


def all_found(client):
    eventually(lambda: not search(client)["unindexed"])
    return run_async(check_all_are_found(AtServer(client)))


def test_an_earlier_releases_reviews_become_searchable(
    location, tmp_path, loaded_engine, monkeypatch
):
    """The server answers while their index is held up, and says that they are yet to come."""

    def held_up(*review):
        assert opened.wait(60)
        return records_of(*review)

    opened, records_of = threading.Event(), indexing.records_of
    monkeypatch.setattr(indexing, "records_of", held_up)
    as_released("0.2.0", location, tmp_path)
    with Server(location, engine=loaded_engine) as server:
        before = search(server)
        opened.set()
        assert (before["total"], before["unindexed"] > 0) == (0, True)
        wait_for_renewal(location)
        assert all_found(server) == get(server, "/api/progress")["current"]["decisions"] > 0


def test_an_index_of_another_layout_is_made_anew_when_a_search_meets_it(own_server):
    name_as_own(own_server, NAMES[0])
    reviewed(own_server, opening(1))
    whole = contents(own_server.database)["review_records"]
    with stored(own_server.database) as connection:
        connection.execute(review_records.update().values(layout=0, records=b"?"))
    assert all_found(own_server) > 0
    assert contents(own_server.database)["review_records"] == whole


def test_searches_take_turns_and_only_a_few_of_hers_can_wait(server, monkeypatch):
    def held_up(*asked):
        begun.append(asked)
        assert opened.wait(60)
        return []

    opened, begun, student = threading.Event(), [], server.stranger()
    monkeypatch.setattr(index, "counted", held_up)
    with ThreadPoolExecutor(9) as pool:
        asking = [pool.submit(student.request, "GET", "/api/search/opponents") for _ in range(9)]
        refused = next(as_completed(asking, 60)).result()
        under_way, reviews = len(begun), get(student, "/api/reviews", limit=1)["reviews"]
        opened.set()
    assert (code(refused), under_way <= 1, reviews) == ((429, "limit_engine"), True, [])
    assert len(begun) == 8


def test_a_copied_club_can_be_searched(tmp_path, postgres, loaded_engine):
    source = shutil.copy(RELEASED / "0.2.0" / "studies.sqlite3", tmp_path)
    with Server(source, engine=loaded_engine) as server:
        wait_for_renewal(source)
        assert all_found(server) == 1 + 4  # without a helped play, or the damaged file's
        expected = search(server)
    tavla("copy", target := postgres.new_database(), "--database", source)
    with Server(target, engine=loaded_engine) as server:
        assert search(server) == expected


def test_a_linked_devices_decisions_become_hers_and_nobody_elses(server):
    player, device, other = server.stranger(), server.stranger(), server.stranger()
    rename(player, "Arayan").raise_for_status()
    name_as_own(player, NAMES[0])
    for client, seeds in ((player, [1]), (device, [1, 2]), (other, [3])):
        for seed in seeds:
            reviewed(client, opening(seed))
    alone = all_found(player)
    assert all_found(device) == 0  # it has none of her names
    use_key(device, new_key(player)).raise_for_status()
    assert all_found(device) == all_found(player) > alone > 0
    assert search(other)["total"] == 0
    assert code(server.plain.post("/api/search", json={"query": {}})) == (401, "no_token")


def test_an_opponent_is_found_by_her_present_name_and_by_none_once_she_is_deleted(own_server):
    student, opponent = own_server, own_server.guest
    table = student.table(BY_LINK, length=1, start=START.id, rolls=[(3, 1)])
    rename(opponent, "İlk Ad").raise_for_status()
    student.act(table, "throw")
    alike = student.request("POST", "/api/search", json={"query": {"like": START.id}})
    assert code(alike) == (403, "live_match")
    student.act(table, "play", play="24/20")
    student.act(table, "resign", player=0, points=2)
    finished(student, student.request("POST", f"/api/tables/{table}/review").json()["id"])
    assert search(student, opponent="ılk  ad", like=START.id)["total"] == 1
    rename(opponent, "Yeni").raise_for_status()
    assert [search(student, opponent=name)["total"] for name in ("İlk Ad", "yeni")] == [0, 1]
    opponent.request("DELETE", ME).raise_for_status()
    assert search(student, opponent="Yeni")["total"] == 0
    assert [one["name"] for one in get(student, "/api/search/opponents")] == [""]
    assert search(student, opponent="")["items"][0]["opponent"]["name"] == ""
