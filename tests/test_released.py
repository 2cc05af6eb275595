"""What each release stored opens, whole, in this one. Never change a file in released/."""

import base64
import dataclasses
import json
import shutil
import time
from pathlib import Path
from unittest.mock import ANY

import pytest
from icalendar import Calendar

from tavla import Position
from tavla.engine import Engine
from tavla.engine.archive import read_archive
from tavla.engine.weights import Weights
from tavla.formats.proof import verify
from tavla.formats.reading import read_match
from tavla.formats.record import VERSION, read_record, write_record
from tavla.training.run import Run

from support import seasons, tournaments
from support.accounts import contents, use_key
from support.clock import SkippingClock
from support.lobby import accept
from support.loop import run_async
from support.phone import Phone
from support.phone_study import judged, renamed, restore
from support.released import releases_with
from support.reviews import get, listed
from support.search import found
from support.server import Server, eventually
from support.study_hosts import AtServer


def within(old, new):
    """Whether `new` has all that `old` has. Later releases may add fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@releases_with("match.json")
def test_a_record_opens(release):
    text = (release / "match.json").read_text("utf-8")
    record = read_record(text)
    assert verify(record) > 50
    assert within(json.loads(text) | {"version": VERSION}, json.loads(write_record(record)))


@releases_with("match.mat")
def test_a_mat_export_opens(release):
    mat, record = (
        read_match((release / name).read_bytes()) for name in ("match.mat", "match.json")
    )
    assert mat == record
    assert mat.games[0].turns


@releases_with("tables.json")
def test_a_database_opens_and_play_goes_on(release, tmp_path):
    stored = json.loads((release / "tables.json").read_text("utf-8"))
    with Server(shutil.copy(release / "tavla.sqlite3", tmp_path)) as server:
        assert sorted(server.listed()) == sorted(stored["tables"])
        for table, seen in stored["tables"].items():
            assert within(seen["view"], server.view(table))
            assert within(seen["events"], server.get(table, "record").json()["events"])
        over = [
            table
            for table, seen in stored["tables"].items()
            if seen["view"]["phase"] == "over" and len(seen["events"]) > 1
        ]
        eventually(
            lambda: {one["table_id"] for one in listed(server) if one["pr"]} == {*over} != set()
        )
        table, newcomer = stored["unfinished"], server.stranger()
        assert server.view(table)["clock"]["reserves"][1] == stored["reserve"]
        newcomer.act(table, "recover", code=stored["recovery_code"])
        assert newcomer.act(table, "throw")["roll"] == stored["next_roll"]


@releases_with("replies.json")
def test_a_club_opens_with_its_players_reviews_and_tournaments(release, tmp_path):
    stored, player = (
        json.loads((release / name).read_text("utf-8")) for name in ("replies.json", "player.json")
    )
    with Server(shutil.copy(release / "tavla.sqlite3", tmp_path)) as server:
        for route, reply in stored["replies"].items():
            assert within(reply, get(server, route)), route
        assert within(player | {"version": ANY}, get(server, "/api/v1/me/export"))
        assert use_key(server.stranger(), stored["recovery_key"]).json()["name"] == "Ayşe"


@releases_with("reach.json")
def test_a_bot_a_block_a_subscription_a_calendar_and_an_offer_stay(release, tmp_path):
    stored, clock = json.loads((release / "reach.json").read_text("utf-8")), SkippingClock()
    clock.skip(stored["date"] - clock.date())  # the offer would have run out
    with Server(shutil.copy(release / "reach.sqlite3", tmp_path), clock=clock) as server:
        for route, reply in stored["replies"].items():
            assert within(reply, get(server, route)), route
        assert within(stored["push"], server.request("POST", "/api/push").json())
        [key] = contents(server.database)["push_keys"]
        assert stored["private_key"] in key
        feed = server.plain.get(stored["calendar"]).raise_for_status().content
        assert [one.summary for one in Calendar.from_ical(feed).events] == stored["events"] != []
        assert accept(server, stored["offer"]).json()["setup"]["slow"]


@releases_with("season.json")
def test_a_season_stays_and_goes_on(release, tmp_path):
    """It has a merge, a guest, a link, an anonymous member, a successor and an unfinished night."""
    stored = json.loads((release / "season.json").read_text("utf-8"))
    with Server(shutil.copy(release / "season.sqlite3", tmp_path)) as server:
        for route, reply in stored["replies"].items():
            assert within(reply, get(server, route)), route
        season, night = stored["season"], tournaments.read(server, stored["unfinished"])
        seasons.play_out(server, night, lambda pairing: [pairing["length"], 0])
        seasons.do(server, season, "unmerge", member=stored["merged"])
        view = seasons.checked_page(server, season)
        assert [night["counts"] for night in view["nights"]] == [True] * 3


@releases_with("studies.sqlite3")
def test_stored_reviews_stay_and_only_her_own_decisions_count(release, tmp_path):
    """They are of a table with a hint, a friend's match, and a damaged file with its repair."""
    path = shutil.copy(release / "studies.sqlite3", tmp_path)
    before = contents(path)
    with Server(path) as server:
        eventually(lambda: not any(map(contents(path).get, ("outdated_reviews", "review_jobs"))))
        counted = {one["file_name"]: one["counted"] for one in listed(server)}
        assert counted == {
            None: True,
            "friend.json": False,
            "damaged.mat": False,
            "repaired.mat": True,
        }
        assert get(server, "/api/progress")["current"]["decisions"] == 1 + 4
    after = contents(path)
    assert after["cards"] == before["cards"]
    # The star is in a western match, and so has gained that match's score.
    assert after["stars"] == [before["stars"][0].replace(":0:0:1'", ":0:0:1:5:5'")]


async def replies_to(host, stored):
    """Today's replies to a sample's requests, once its reviews are in today's index."""
    while (await found(host))["unindexed"]:
        pass
    return [await host.ask(one["route"], one["body"], **one["params"]) for one in stored["replies"]]


@releases_with("collection.json")
def test_a_search_a_collection_and_rounds_stay_on_a_server(release, tmp_path):
    """Two of the collection's positions have outlasted their review."""
    stored, clock = json.loads((release / "collection.json").read_text("utf-8")), SkippingClock()
    clock.skip(stored["date"] - clock.date())  # a round lasts for a day
    with Server(shutil.copy(release / "collection.sqlite3", tmp_path), clock=clock) as server:
        replies = run_async(replies_to(AtServer(server), stored))
    assert within([one["reply"] for one in stored["replies"]], replies)


@releases_with("device-collection.json")
def test_they_stay_on_a_device_and_in_its_backup(release):
    async def scenario():
        blobs = {key: base64.b64decode(text) for key, text in stored["blobs"].items()}
        old, new = Phone(stored["texts"] | blobs), Phone()
        old.seconds_ahead = new.seconds_ahead = stored["date"] - time.time()
        await restore(tab := new.tab(), (release / "device-collection.tavla").read_bytes())
        expected = [one["reply"] for one in stored["replies"]]
        assert within(expected, await replies_to(old.tab(), stored))
        (was,), (now,) = await judged(old.tab()), await judged(tab)
        assert within(
            renamed(expected, {was["id"]: now["id"]}), renamed(await replies_to(tab, stored), {})
        )

    stored = json.loads((release / "device-collection.json").read_text("utf-8"))
    run_async(scenario())


@releases_with("network.npz")
def test_a_network_gives_the_same_chances(release):
    engine = Engine(weights=release / "network.npz")
    for position, chances in json.loads((release / "network.json").read_text("utf-8")).items():
        found = dataclasses.astuple(engine.evaluate(Position.from_id(position)))
        assert found == pytest.approx(chances, abs=1e-6)


@releases_with("checkpoint.npz")
def test_a_checkpoint_opens_and_training_goes_on(release, tmp_path):
    path = Path(shutil.copy(release / "checkpoint.npz", tmp_path))
    header, before = read_archive(path, "checkpoint", 99)
    run = Run.resume(tmp_path)
    assert 0 < run.games < run.plan.games
    list(run.train(1e9, map))
    _, after = read_archive(path, "checkpoint", 99)
    assert (after["records"][: header["positions"]] == before["records"]).all()
    assert 0 < abs(after["value1"] - before["value1"]).max() < 0.01
    assert Weights.load(run.network_path).recipe[-1]["games"] == run.plan.games
