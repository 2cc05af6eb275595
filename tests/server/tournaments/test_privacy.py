"""A tournament is reached by its link, unless its organiser lists it."""

from support.accounts import contents
from support.players import new_player, resign, throw_for_the_start
from support.server import eventually
from support.tournaments import between, create, delete, do, enter, read, sit_at, started


def test_only_a_listed_tournaments_id_is_public_and_deleting_erases_its_names(own_server):
    he, she, third, other = (new_player(own_server) for _ in range(4))
    view = started(he, ["Gizli Kişi"], [he, she, third], format="league", length=1)
    pairing = between(view, he.name, she.name)
    enter(he, view, pairing, [int(name == she.name) for name in pairing["names"]])
    pairing = between(view, she.name, third.name)
    pairing = between(do(she, view, "table", pairing=pairing["id"]), *pairing["names"])
    sit_at(pairing, she, third)
    throw_for_the_start(table := pairing["table"], she, third)
    resign(she, table)
    eventually(lambda: between(read(he, view), *pairing["names"])["stands"])

    def naming_it(client):
        paths = {
            "list": "/api/tournaments?over=false&limit=9",
            "own": "/api/tournaments?over=false&limit=9&mine=true",
            "profile": f"/api/players/{she.id}/matches",
            "people": f"/api/tables/{table}/people",
            "table": f"/api/v1/tables/{table}",
            "lobby": "/api/v1/lobby",
        }
        texts = {
            name: client.request("GET", one).raise_for_status().text for name, one in paths.items()
        }
        return {name for name, text in texts.items() if view["id"] in text}

    assert (naming_it(other), naming_it(she)) == (set(), {"own", "profile", "people"})
    do(he, view, "list", listed=True)
    assert naming_it(other) == {"list", "profile", "people"}
    delete(he, view).raise_for_status()
    assert naming_it(she) == set()
    assert not any(name in str(contents(own_server.database)) for name in ("Gizli", view["name"]))


def test_an_id_is_long_and_crawlers_are_kept_from_names_but_not_from_the_page(server):
    view = create(new_player(server), ["Ali"]).json()
    assert len(bytes.fromhex(view["id"])) >= 10
    for path in ("/api/v1/tournaments/{}", "/api/tournaments/{}/standings.csv"):
        assert server.plain.get(path.format(view["id"])).headers["x-robots-tag"] == "noindex"
    assert "x-robots-tag" not in server.plain.get("/").headers
    assert server.plain.get("/robots.txt").text.splitlines()[1:] == ["Disallow: /api/"]
