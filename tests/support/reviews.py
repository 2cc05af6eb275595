"""Kept reviews, and practice."""

import io
import json
import re
import zipfile

from tavla.formats.mat.writing import write_mat
from tavla.formats.record_games import games_of

from support.matches import NAMES, played_match
from support.server import eventually

REVIEWS = "/api/v1/reviews"


def mat(seed, names=NAMES, date="", **options):
    """A match of random plays, most of which are mistakes."""
    text = write_mat(games_of(played_match(seed, names, **{"length": 1} | options)).games)
    return f'; [EventDate "{date}"]\n{text}' if date else text


def opening(seed, rows=5, names=NAMES, date=""):
    """The first rows of such a match, which are quick to review."""
    return mat(seed, names, date, most=4 * rows + 20).partition(f"{rows + 1:3})")[0]


def damaged(text, row, junk="61: what?"):
    """A match in which the first row with this number cannot be read."""
    return re.sub(rf"(?m)^ *{row}\) .*", f"{row:3}) {junk}", text, count=1)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def messages(response):
    return [json.loads(event[5:]) for event in response.raise_for_status().text.split("\n\n")[:-1]]


def get(client, path, **query):
    return client.request("GET", path, params=query).raise_for_status().json()


def send(client, content, **query):
    return client.request("POST", REVIEWS, content=content, params=query)


def finished(client, review_id):
    return eventually(lambda: get(client, f"{REVIEWS}/{review_id}")["review"])


def reviewed(client, content, **query):
    """The ID of a file's review, once that is done."""
    review_id = send(client, content, **query).raise_for_status().json()["id"]
    finished(client, review_id)
    return review_id


def listed(client):
    return get(client, "/api/reviews", limit=100)["reviews"]


def mistakes(client, **filters):
    """The search for her marked plays, as the page asks for them."""
    body = {"query": {"least_loss": 0.03, **filters}}
    return client.request("POST", "/api/search", json=body).raise_for_status().json()


def name_as_own(client, *names):
    client.request("PUT", "/api/own-names", json={"names": names}).raise_for_status()


def collection_of(client, name=None, **query):
    """The ID of the collection of a search's result."""
    made = client.request("POST", "/api/collections", json={"name": name, "query": query})
    return made.raise_for_status().json()["id"]


def practise(client, route, deck="daily", **more):
    body = {"deck": deck, "utc_offset": 180, **more}
    answer = client.request("POST", f"/api/practice/{route}", json=body).raise_for_status()
    return answer.content and answer.json()
