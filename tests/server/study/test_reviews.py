import json

import pytest

from tavla import Position
from tavla.formats.reading import read_match
from tavla.formats.record import write_record
from tavla.server.common.settings import Settings

from support.accounts import ME, contents, new_key, rename, use_key
from support.command import tavla
from support.matches import NAMES, SLOPPY_GAME, played_match
from support.players import new_player, resign, table_for
from support.positions import START
from support.reviews import (
    REVIEWS,
    collection_of,
    finished,
    get,
    listed,
    mat,
    messages,
    name_as_own,
    opening,
    practise,
    reviewed,
    send,
    zipped,
)
from support.server import BY_LINK, TABLES, Client, Server, code, eventually


def change(client, review_id, **body):
    return client.request("PATCH", f"/api/reviews/{review_id}", json=body)


def test_a_review_is_what_tavla_analyze_prints(either_server, tmp_path):
    text = SLOPPY_GAME.replace("53: bar/22* 13/8", "53: 13/1") + opening(
        1, 5, ("Ali", "Ali"), "2025.3.9"
    )
    (tmp_path / "a.mat").write_text(text, "utf-8")
    asked = send(either_server, text, name="a.mat").json()
    assert asked["state"] == "waiting"
    printed = json.loads(tavla("analyze", "a.mat", "--json", cwd=tmp_path).stdout)
    assert finished(either_server, asked["id"]) == printed
    assert (len(printed["problems"]), len(printed["players"]), len(printed["network"])) == (1, 4, 8)
    assert listed(either_server)[0]["played_at"] == 1741478400


def test_a_files_review_is_private_until_it_is_shared(server):
    student, other = server.stranger(), server.stranger()
    review = reviewed(student, SLOPPY_GAME)
    path, page = f"{REVIEWS}/{review}", f"/api/reviews/{review}"

    def statuses(client):
        paths = path, page, f"{page}/games?first=0", f"{page}/file", f"{page}/mat"
        return [client.request("GET", one).status_code for one in paths]

    assert (statuses(student), statuses(other)) == ([200] * 5, [404] * 5)
    assert code(send(Client(server, None), SLOPPY_GAME)) == (401, "no_token")
    asked = {"deck": f"review-{review}-0", "utc_offset": 0}
    assert code(other.request("POST", "/api/practice/next", json=asked)) == (404, "unknown_review")
    assert change(student, review, shared=True).is_success
    assert statuses(other) == [200, 200, 200, 404, 404]
    for refused in (other.request("DELETE", path), change(other, review, shared=False)):
        assert code(refused) == (404, "unknown_review")
    assert student.request("GET", f"{page}/file").text == SLOPPY_GAME
    converted = student.request("GET", f"{page}/mat").content
    assert read_match(converted) == read_match(SLOPPY_GAME.encode())
    assert reviewed(student, converted.decode()) == review
    assert change(student, review, read_as="tavla").is_success
    assert '[Rules "Tavla"]' in student.request("GET", f"{page}/mat").text
    assert student.request("DELETE", path).status_code == 204
    assert (statuses(student), listed(student)) == ([404] * 5, [])


@pytest.mark.usefixtures("shallow")
def test_a_zip_names_what_it_cannot_read_and_keeps_a_match_once(server):
    student = server.stranger()
    files = {
        "2025/a.mat": mat(2),
        "notes.txt": "Dear diary",
        "__MACOSX/._a.mat": "\0\5",
        "again.json": write_record(played_match(2, ("Other", "Names"), length=1)),
        "b.mat": SLOPPY_GAME,
    }
    sent = student.request("POST", "/api/reviews?name=all.zip", content=zipped(files))
    first, diary, again, second = messages(sent)
    assert (diary["name"], diary["refusal"]["code"]) == ("all.zip/notes.txt", "file_foreign")
    assert [one["outcome"] for one in (first, again, second)] == ["added", "known", "added"]
    assert first["id"] == again["id"]
    assert len(listed(student)) == 2


def test_a_file_is_read_again_in_another_way_and_its_star_follows(server):
    student = server.stranger()
    review = reviewed(student, SLOPPY_GAME)
    star = {"review_id": review, "game": 0, "turn": 7, "note": " Vur!\a\n<b> "}
    assert student.request("PUT", "/api/stars", json=star).is_success
    assert change(student, review, read_as="tavla").is_success
    banned = finished(student, review)
    assert (banned["games"][0]["rules"], banned["problems"][0]["code"]) == ("tavla", "hit_and_run")
    (kept,) = get(student, "/api/stars", limit=9)
    assert (kept["place"]["turn"], kept["note"]) == (6, "Vur! \n<b>")
    assert reviewed(student, SLOPPY_GAME) == review
    assert finished(student, review) == banned
    assert reviewed(student, SLOPPY_GAME, rules="tavla_hit_and_run") == review
    assert finished(student, review)["games"][0]["plays"][0]["away"] == [5, 5]
    student.request("DELETE", f"{REVIEWS}/{review}")
    last_read = kept["decision"] | {"hit_and_run": True}
    assert get(student, "/api/stars", limit=9) == [kept | {"place": None, "decision": last_read}]


def test_a_match_by_link_is_reviewed_only_once_it_is_over(server, tmp_path):
    table = server.table(BY_LINK, start=Position.from_points({1: 1}, {6: 15}).id, length=1)
    path = f"/api/tables/{table}/review"
    assert code(server.request("POST", path)) == (403, "no_help")
    server.act(table, "throw")
    server.act(table, "play", play="1/off")
    review = finished(server.guest, server.guest.request("POST", path).json()["id"])
    assert review["games"][0]["result"] == {"winner": 0, "points": 2}
    assert [player["name"] for player in review["players"]] == ["Ayşe", "Player 2"]
    watcher = server.stranger()
    assert finished(watcher, watcher.request("POST", path).json()["id"]) == review
    assert listed(watcher) == []
    for name in ("m.json", "m.mat"):
        assert tavla("export", table, tmp_path / name, "--database", server.database).stderr == ""
    saved = [read_match((tmp_path / name).read_bytes()) for name in ("m.json", "m.mat")]
    assert saved == [read_match(server.request("GET", f"/api/tables/{table}/mat").content)] * 2
    assert saved[0].games[0].played_at == saved[1].games[0].played_at is not None
    assert "is there already" in tavla("export", tmp_path / "m.json", tmp_path / "m.mat").stderr


def test_an_unfinished_match_is_reviewed_again_when_it_has_gone_on(server):
    table = server.table(start=START.id, rolls=[(3, 1), (4, 2)])
    ids = []
    for turns, play in enumerate(("24/20", "8/4 6/4"), start=1):
        server.act(table, "throw")
        server.act(table, "play", play=play)
        ids.append(server.request("POST", f"/api/tables/{table}/review").json()["id"])
        assert len(finished(server, ids[-1])["games"][0]["plays"]) == turns
    assert ids[0] == ids[1]


@pytest.mark.usefixtures("shallow")
def test_each_player_gets_a_review_unasked_which_goes_with_her_match_and_her_name(either_server):
    players = new_player(either_server, "Leyla"), new_player(either_server, "Mecnun")
    table = table_for(*players, rated=False)
    mover = players[players[0].view(table)["player"]]
    view = mover.act(table, "throw")
    mover.act(table, "play", play=str(Position.start().legal_plays(view["roll"])[0]))
    resign(players[0], table)
    own, other = (eventually(lambda p=player: listed(p))[0] for player in players)
    assert (own["mine"], other["mine"], own["table_id"]) == (0, 1, table)
    assert finished(players[0], own["id"]) == finished(players[1], other["id"])
    mat_file = players[0].request("GET", f"/api/tables/{table}/mat").content
    assert send(players[0], mat_file).json()["id"] == own["id"]
    assert "Leyla" not in str(contents(either_server.database)["reviews"])
    players[0].request("DELETE", ME).raise_for_status()
    assert finished(players[1], other["id"])["players"][0]["name"] == "Player 1"
    assert "Leyla" not in str(contents(either_server.database))
    table = table_for(again := new_player(either_server), players[1], rated=False)
    resign(again, table)
    again.request("POST", f"/api/tables/{table}/review").raise_for_status()
    again.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    assert listed(again) == []


@pytest.mark.usefixtures("shallow")
def test_a_devices_studies_join_the_players_and_go_with_her(either_server):
    club, location = either_server, either_server.database
    player, device = club.stranger(), club.stranger()
    rename(player, "Nur")
    kept = reviewed(player, SLOPPY_GAME)
    for client in (player, device):
        name_as_own(client, "ayşe")
        star = {"review_id": reviewed(client, SLOPPY_GAME), "game": 0, "turn": 0, "note": "!"}
        client.request("PUT", "/api/stars", json=star).raise_for_status()
        practise(client, "answer", puzzle=practise(client, "next")["puzzle"]["id"])
        collection_of(client, "Kapı")
    brought = reviewed(device, opening(3, 14))
    name_as_own(player, "ayşe", NAMES[1])
    use_key(device, new_key(player)).raise_for_status()
    assert {(one["id"], one["mine"]) for one in listed(device)} == {(kept, 0), (brought, 1)}
    assert practise(device, "round") == {"results": [False], "left": 3, "more": True}
    data = get(player, f"{ME}/export")
    assert [len(data[part]) for part in ("reviews", "stars", "cards", "tries")] == [2, 1, 1, 1]
    assert data["cards"][0].keys() >= {"tried_at", "deck", "was_right", "is_open"}  # as in 0.2.0
    assert [(one["name"], len(one["positions"])) for one in data["collections"]] == [
        ("Kapı", 4)
    ] * 2
    player.request("DELETE", ME).raise_for_status()
    parts = (
        "reviews",
        "review_files",
        "review_games",
        "mistakes",
        "own_names",
        "stars",
        *("cards", "tries", "deals", "collections", "collected"),
    )
    assert [contents(location)[part] for part in parts] == [[]] * len(parts)


def test_a_file_may_be_larger_than_a_message_but_not_than_the_limit(server):
    student = server.stranger()
    assert send(student, SLOPPY_GAME.ljust(100_000)).is_success
    too_large = SLOPPY_GAME.ljust(Settings().max_upload_bytes + 1)
    assert code(send(student, too_large)) == (413, "file_too_large")


@pytest.mark.usefixtures("shallow")
def test_what_one_player_may_store_is_limited(tmp_path, loaded_engine):
    settings = {"max_reviews": 2, "upload_megabyte_burst": 1, "upload_megabytes_per_second": 0}
    with Server(tmp_path / "tavla.db", settings=settings, engine=loaded_engine) as club:
        first, _, third = (send(club, opening(seed)) for seed in range(3))
        assert code(third) == (409, "limit_reviews")
        assert get(club, "/api/reviews", limit=0)["limit"] == third.json()["error"]
        assert send(club, opening(0)).json()["id"] == first.json()["id"]
        club.request("DELETE", f"{REVIEWS}/{first.json()['id']}")
        assert get(club, "/api/reviews", limit=0)["limit"] is None
        assert send(club, opening(2)).is_success
        assert code(send(club, SLOPPY_GAME.ljust(2**20))) == (429, "limit_uploads")
        assert send(club.guest, SLOPPY_GAME).is_success


def test_stars_are_limited_but_a_note_can_still_be_changed(server, monkeypatch):
    monkeypatch.setattr("tavla.study.store.stars.MAX_STARS", 1)
    student = server.stranger()
    star = {"review_id": reviewed(student, opening(1, 2)), "game": 0, "note": ""}
    first, second, again = (
        student.request("PUT", "/api/stars", json=star | {"turn": turn}) for turn in (0, 1, 0)
    )
    assert (first.is_success, code(second), again.is_success) == (True, (409, "limit_stars"), True)


def test_only_its_student_sees_the_name_of_a_shared_reviews_file(server):
    student, reader = server.stranger(), server.stranger()
    review = reviewed(student, SLOPPY_GAME, name="secret.mat", rules="tavla")
    change(student, review, shared=True).raise_for_status()
    star = {"review_id": review, "game": 0, "turn": 0, "note": ""}
    reader.request("PUT", "/api/stars", json=star).raise_for_status()
    rename(reader, "Reader")
    paths = f"{REVIEWS}/{review}", f"/api/reviews/{review}"
    assert ["secret" in str(get(student, path)) for path in paths] == [True, True]
    assert finished(reader, review)["problems"][0]["file"] == ""
    for path in (*paths, f"{paths[1]}/games?first=0", "/api/stars?limit=9", f"{ME}/export"):
        assert "secret.mat" not in reader.request("GET", path).raise_for_status().text
