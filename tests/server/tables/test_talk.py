import contextlib
import json

import pytest

from tavla.api.credentials import hashed
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.tables.talk import store
from tavla.server.tables.talk.schemas import Phrase
from tavla.text import catalogue

from support.server import TABLES, Client, Server, against, code


def say(client, table, **remark):
    return client.request("POST", f"{TABLES}/{table}/remarks", json=remark)


def heard(client, table):
    return [(r["seat"], r["phrase"] or r["text"]) for r in client.get(table, "remarks").json()]


def friends(server):
    host, guest = server.stranger(), server.stranger()
    table = host.create().json()["id"]
    for player in (host, guest):
        player.act(table, "sit")
    return host, guest, table


def types(socket):
    """What a socket was sent before the answer to a ping."""
    socket.heard.clear()
    socket.ask({"kind": "ping"})
    return {json.loads(text)["type"] for text in socket.heard}


@contextlib.contextmanager
def writing(server):
    database = open_database(str(server.database))
    with transaction(database) as connection:
        yield connection
    database.dispose()


def test_the_catalogue_has_exactly_the_phrases():
    keys = [key for key in catalogue("en") if key.startswith("phrase.")]
    assert keys == [f"phrase.{name}" for name in Phrase.__args__]


def test_talk_is_between_the_seats_and_leaves_the_table_as_it_was(server):
    host, guest, table = friends(server)
    watcher = server.stranger()
    revision = host.view_when(table, lambda view: view["begun"])["revision"]
    with (
        guest.live(table, "?talk=true") as listening,
        guest.live(table) as released,
        watcher.live(table, "?talk=true") as watching,
    ):
        say(host, table, phrase="no_fixing")
        say(guest, table, text=" <b>Çay</b>\n\u202eiçer misin?\a")
        assert ["said" in types(one) for one in (listening, released, watching)] == [1, 0, 0]
    assert heard(host, table) == [(0, "no_fixing"), (1, "<b>Çay</b> içer misin?")]
    for outsider, refusal in [(watcher, "not_seated"), (Client(server, None), "no_token")]:
        assert code(outsider.request("GET", f"{TABLES}/{table}/remarks"))[1] == refusal
        assert code(say(outsider, table, phrase="hello"))[1] == refusal
    assert host.view(table)["revision"] == revision
    assert "misin" not in host.get(table, "record").text


@pytest.mark.parametrize(
    ("remark", "refusal"),
    [
        ({}, "remark_empty"),
        ({"text": " \u200b\n\u200b"}, "remark_empty"),
        ({"text": "ş" * 141}, "remark_long"),
        ({"text": "\ud800"}, "malformed"),
        ({"phrase": "rude"}, "malformed"),
        ({"phrase": "hello", "text": "hello"}, "malformed"),
        ({"phrase": "hello", "id": "\0"}, "malformed"),
    ],
)
def test_a_bad_remark_is_refused(server, remark, refusal):
    host, _, table = friends(server)
    headers = host.headers | {"content-type": "application/json"}
    sent = server.plain.post(
        f"{TABLES}/{table}/remarks", content=json.dumps(remark), headers=headers
    )
    assert code(sent) == (400, refusal)
    assert heard(host, table) == []


def test_a_flood_is_refused_and_the_other_can_still_speak(server):
    host, guest, table = friends(server)
    answers = [say(host, table, text="ş" * 140) for _ in range(20)]
    refused = [answer for answer in answers if answer.is_error]
    assert {code(answer) for answer in refused} == {(429, "limit_remarks")}
    assert say(guest, table, phrase="hello").status_code == 201
    assert len(heard(guest, table)) == len(answers) - len(refused) + 1


def test_there_must_be_somebody_to_talk_to(server):
    assert code(say(server, server.table(against(1)), phrase="hello"))[1] == "no_listener"
    host, guest, table = friends(server)
    guest.request("DELETE", f"{TABLES}/{table}")
    assert code(say(host, table, phrase="hello"))[1] == "opponent_gone"


def check_storage(server):
    """Repeats, the cap, export and erasure, and the end of the table."""
    host, guest, table = friends(server)
    first, again = (say(guest, table, text="Selam", id="a").json() for _ in range(2))
    assert first == again
    with writing(server) as connection:
        for number in range(store.KEPT_PER_SEAT + 1):
            said = first | {"id": str(number), "seat": 0, "at": number, "text": str(number)}
            store.add_remark(connection, table, b"an earlier holder of the seat", said)
    kept = [(0, str(number + 1)) for number in range(store.KEPT_PER_SEAT)]
    assert heard(host, table) == [*kept, (1, "Selam")]
    guest.request("DELETE", f"{TABLES}/{table}")
    with writing(server) as connection:
        assert store.remarks_of(connection, hashed(guest.token)) == [first | {"table": table}]
        assert len(store.remarks_of(connection, hashed(host.token))) == len(kept)
        store.erase_remarks(connection, hashed(guest.token))
    assert heard(host, table) == kept
    host.request("DELETE", f"{TABLES}/{table}")
    with writing(server) as connection:
        assert store.remarks_of(connection, b"an earlier holder of the seat") == []


def test_remarks_are_stored_once_capped_and_erased(server):
    check_storage(server)


def test_a_remark_reaches_another_process(postgres):
    location = postgres.migrated_database()
    with Server(location) as one, Server(location) as other:
        host, guest, table = friends(one)
        with (elsewhere := Client(other, guest.token)).live(table, "?talk=true") as socket:
            say(host, table, phrase="tea")
            while socket.hear()["type"] != "said":
                pass
        assert heard(elsewhere, table) == [(0, "tea")]
        check_storage(one)
