"""Finding a player by a part of her name."""

from tavla.server.db.connect import open_database
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.players import store
from tavla.server.players.profiles.search import suggestions

from support.accounts import ME, Owner, rename
from support.players import new_player
from support.released import as_released
from support.server import code

NAMES = ["Fatma Ayşe", "Ayşegül", "Ayşe Yılmaz", "Ayşe", "Ayse", "Kayseri", "Işık", "Özgür"]
NAMES += ["René", "Jean-Luc", "Søren", "O'Neil", "100%", "a_b", "a/b", "Алёна", "李小龙", "-"]
FOUND = {
    "ayse": ["Ayse", "Ayşe", "Ayşe Yılmaz", "Ayşegül", "Fatma Ayşe", "Kayseri"],
    " AYŞE ": ["Ayşe", "Ayse", "Ayşe Yılmaz", "Ayşegül", "Fatma Ayşe", "Kayseri"],
    "yil ay": ["Ayşe Yılmaz"],
    "gul": ["Ayşegül"],
    "isik": ["Işık"],
    "İŞİK": ["Işık"],
    "OZGUR": ["Özgür"],
    "rene": ["René"],
    "ren": ["René", "Søren"],
    "soren": ["Søren"],
    "jean luc": ["Jean-Luc"],
    "o\u2019n": ["O'Neil"],
    "%": ["100%"],
    "_": ["a_b"],
    "/": ["a/b"],
    "\\": [],
    "АЛЕНА": ["Алёна"],
    "小": ["李小龙"],
    "-": ["-"],
    " \u0301": [],
    "": [],
}


def search(client, name):
    return client.request("GET", "/api/players", params={"name": name})


def found(client, name):
    return [player["name"] for player in search(client, name).raise_for_status().json()]


def test_a_search_ignores_accents_and_gives_the_best_match_first(location):
    database = open_database(str(location))
    with transaction(database) as connection:
        for name in NAMES:
            store.add_player(connection, name.encode(), name, 0)
        results = {
            typed: [row.name for row in suggestions(connection, typed, 9)] for typed in FOUND
        }
        assert [row.name for row in suggestions(connection, "ayse", 2)] == ["Ayse", "Ayşe"]
    database.dispose()
    assert results == FOUND


def test_an_earlier_releases_players_are_found(location, tmp_path):
    one = "SELECT min(id) FROM players WHERE name IS NOT NULL AND NOT barred"
    renamed = f"UPDATE players SET name = 'Çağrı' WHERE id = ({one})"
    as_released("0.2.0", location, tmp_path, renamed)
    database = open_database(location)
    with snapshot(database) as connection:
        assert [row.name for row in suggestions(connection, "cagri", 9)] == ["Çağrı"]
    database.dispose()


def test_a_search_follows_the_club(own_server):
    owner, visitor = Owner(own_server), own_server.stranger()
    renamed, barred, deleted = (new_player(own_server, f"Gül {n}") for n in range(3))
    assert found(visitor, "gul") == ["Gül 0", "Gül 1", "Gül 2"]
    rename(renamed, "Şule Gül").raise_for_status()
    owner.do("member", player=barred.id, barred=True)
    deleted.request("DELETE", ME).raise_for_status()
    assert found(visitor, "gul") == found(visitor, "sule") == ["Şule Gül"]
    assert {m["player"]["name"] for m in owner.do("members", search="gul")} == {"Şule Gül", "Gül 1"}
    assert code(search(visitor, "a" * 101)) == (400, "malformed")
    owner.do("club", by_invitation=True)
    assert code(search(visitor, "gul")) == (403, "members_only")
    assert found(renamed, "gul") == ["Şule Gül"]


def test_a_name_that_nobody_has_is_refused_with_the_similar_ones(server):
    daan, _ = new_player(server), new_player(server, "Çiğdem Öztürk")
    refusal = daan.request("POST", "/api/v1/lobby/offers", json={"opponent": "cigdem ozturk"})
    assert code(refusal) == (404, "unknown_player")
    assert refusal.json()["error"]["details"] == {"similar": ["Çiğdem Öztürk"]}
    assert refusal.json()["error"]["message"].endswith("did you mean 'Çiğdem Öztürk'?")
