"""Tournaments, through the routes."""

TOURNAMENTS = "/api/v1/tournaments"


def create(organiser, entrants, **terms):
    body = {"name": "Tavla gecesi", "format": "knockout", "entrants": entrants, **terms}
    return organiser.request("POST", TOURNAMENTS, json=body)


def read(client, view):
    return client.request("GET", f"{TOURNAMENTS}/{view['id']}").raise_for_status().json()


def act(client, view, kind, **body):
    return client.request(
        "POST", f"/api/tournaments/{view['id']}/actions", json={"kind": kind, **body}
    )


def do(client, view, kind, **body):
    return act(client, view, kind, **body).raise_for_status().json()


def start(organiser, view):
    return organiser.request("POST", f"{TOURNAMENTS}/{view['id']}/start", json={})


def finish(organiser, view):
    return organiser.request("POST", f"{TOURNAMENTS}/{view['id']}/finish", json={})


def started(organiser, entrants, linked=(), **terms):
    """The players in `linked` join after the entrants who have no device."""
    view = create(organiser, entrants, **terms).raise_for_status().json()
    for player in linked:
        do(player, view, "join")
    return start(organiser, view).raise_for_status().json()


def enter(client, view, pairing, score, **more):
    path = f"{TOURNAMENTS}/{view['id']}/pairings/{pairing['id']}"
    return client.request("PUT", path, json={"score": score, **more})


def playable(view):
    return [one for one in view["pairings"] if None not in one["names"] and not one["outcome"]]


def between(view, *names):
    return next(one for one in view["pairings"] if set(one["names"]) == set(names))


def log_of(client, view):
    """The changes, the first first."""
    return client.request("GET", f"/api/tournaments/{view['id']}/log?limit=999").json()[::-1]


def delete(client, view):
    return client.request("DELETE", f"/api/tournaments/{view['id']}")


def rating(player):
    return player.request("GET", "/api/v1/me").json()["rating"]


def sit_at(pairing, *players):
    for player in players:
        player.act(pairing["table"], "sit")


def scores_of(player):
    """Her rated scores from real boards, the latest first."""
    return player.request("GET", "/api/pairings/scores?limit=999").json()


def answer(player, word, *scores):
    """Accept or dispute some of those, which are of one tournament."""
    versions = {score["id"]: score["version"] for score in scores}
    body = {"tournament": scores[0]["tournament"], "answer": word, "scores": versions}
    return player.request("POST", "/api/pairings/scores", json=body)


def notices(player):
    found = player.request("GET", "/api/pairings").json()
    return [one for one in found if one["awaits"] in ("consent", "review")]
