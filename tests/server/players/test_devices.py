"""Device links, recovery keys and signing out."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tavla.server.players.accounts.labels import device_label
from tavla.server.web.auth import COOKIE

from support.accounts import (
    ME,
    Owner,
    assert_closes,
    contents,
    devices_of,
    link_match,
    new_device,
    new_key,
    rename,
    say,
    use_key,
)
from support.players import new_player, table_for
from support.server import TABLES, TWO_PEOPLE, Server, code


def test_a_link_works_once_and_looking_at_it_uses_nothing_up(server):
    ayse, phone = new_player(server), server.stranger()
    replaced, link = new_key(ayse), new_key(ayse)
    assert code(use_key(phone, replaced)) == (403, "unknown_key")
    holder = phone.request("POST", "/api/key-holder", json={"code": link}).json()
    assert holder["player"]["id"] == use_key(ayse, link).json()["id"] == ayse.id
    assert code(phone.request("GET", ME)) == (404, "no_player")
    assert use_key(phone, link).json() == phone.request("GET", ME).json() == holder["player"]
    assert code(use_key(server.stranger(), link)) == (403, "unknown_key")
    assert [device["current"] for device in devices_of(phone)] == [False, True]


def test_a_link_expires_after_ten_minutes(own_server):
    link, phone = new_key(new_player(own_server)), own_server.stranger()
    own_server.clock.skip(500)
    assert phone.request("POST", "/api/key-holder", json={"code": link}).status_code == 200
    own_server.clock.skip(100)
    assert code(use_key(phone, link)) == (403, "link_expired")


def test_a_recovery_key_is_forgiving_lasts_until_the_next_and_is_not_stored(server):
    ayse = new_player(server)
    key = new_key(ayse, "recovery")
    misread = key.replace("0", "O").replace("1", "ı").replace("-", "–")
    for typed in (key.lower().replace("-", ""), f" {key.replace('-', ' ')}\n", misread):
        assert use_key(server.stranger(), typed).json()["id"] == ayse.id
    everything = str(contents(server.database)).lower().replace("-", "")
    assert ayse.id in everything
    assert key.lower().replace("-", "") not in everything
    new_key(ayse, "recovery")
    assert code(use_key(server.stranger(), key)) == (403, "unknown_key")


def test_guessing_is_limited_and_then_a_right_guess_fails_too(server):
    ayse, guesser = new_player(server), server.stranger("192.0.2.14")
    key = new_key(ayse, "recovery")
    assert {code(use_key(guesser, f"guess {n}")) for n in range(10)} == {(403, "unknown_key")}
    assert code(use_key(guesser, key)) == (429, "limit_keys")
    assert use_key(server.stranger(), key).json()["id"] == ayse.id


def test_a_linked_device_brings_its_matches_but_not_a_seat_opposite_her(server):
    ayse, phone = new_player(server), server.stranger()
    own, opposed = phone.create(TWO_PEOPLE).json()["id"], link_match(ayse, phone)
    link = new_key(ayse)
    assert phone.request("POST", "/api/key-holder", json={"code": link}).json()["opposed"] == 1
    with phone.live(opposed) as socket:
        use_key(phone, link).raise_for_status()
        assert_closes(socket)
    for device in (ayse, phone):
        assert [device.view(table)["you"] for table in (own, opposed)] == [[0, 1], [0]]


def test_another_players_device_is_not_linked_and_the_link_stays_good(server):
    ayse, daan = new_player(server), new_player(server)
    table, link = daan.create().json()["id"], new_key(ayse)
    assert code(use_key(daan, link)) == (409, "other_player")
    assert (daan.listed(), ayse.listed()) == ([table], [])
    assert use_key(server.stranger(), link).json()["id"] == ayse.id


def test_a_signed_out_first_device_holds_nothing_and_its_browser_starts_afresh(server):
    ayse = new_player(server)
    table, phone = ayse.create().json()["id"], new_device(ayse)
    link = new_key(ayse)
    with ayse.live(table) as socket:
        phone.request("DELETE", f"{ME}/devices/{devices_of(phone)[0]['id']}").raise_for_status()
        assert_closes(socket)
    for refused in (ayse.request("GET", TABLES), rename(ayse, "Hırsız"), use_key(ayse, link)):
        assert code(refused) == (401, "signed_out")
    assert code(use_key(server.stranger(), link)) == (403, "unknown_key")
    assert (phone.listed(), len(devices_of(phone))) == ([table], 1)
    arrival = ayse.request("POST", "/api/visitor")
    server.plain.cookies.clear()
    assert (arrival.json()["player"], arrival.json()["news"]) == (None, "signed_out")
    assert arrival.cookies[COOKIE] != ayse.token


def test_nobody_acts_as_another_player_or_reads_her_private_things(server):
    ayse, daan, other = (new_player(server) for _ in range(3))
    table, device = table_for(ayse, daan), devices_of(ayse)[0]["id"]
    say(ayse, table, "Aramızda kalsın").raise_for_status()
    assert code(other.request("DELETE", f"{ME}/devices/{device}")) == (404, "unknown_device")
    assert code(other.post(table, kind="resign", player=0, points=2)) == (403, "not_seated")
    assert code(other.request("POST", f"{TABLES}/{table}/recovery")) == (403, "not_seated")
    assert code(other.request("PUT", ME, json={"id": ayse.id})) == (400, "malformed")
    for known in (ayse.id, device, ayse.name, "", Owner(server).key):
        assert code(use_key(server.stranger(), known)) == (403, "unknown_key")
    public = f"/api/v1/players/{ayse.id}", f"/api/players/{ayse.id}/profile", f"{TABLES}/{table}"
    for path in (*public, f"/api/tables/{table}/people", f"{ME}/export", f"{ME}/devices"):
        seen = other.request("GET", path).raise_for_status().text
        assert device not in seen
        assert "Aramızda" not in seen
    routes = [("GET", "/devices"), ("GET", "/export"), ("POST", "/link"), ("POST", "/recovery")]
    for method, route in [*routes, ("DELETE", "")]:
        assert code(server.stranger().request(method, ME + route)) == (404, "no_player")


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0 Mobile Safari/537.36", "Chrome, Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Safari/604.1", "Safari, iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/131.0 Safari/537.36 Edg/131.0", "Edge, Windows"),
        ("python-httpx/0.28", ""),
    ],
)
def test_a_device_is_named_by_its_browser(agent, label):
    assert device_label(agent) == label


def test_two_servers_agree_on_names_links_and_devices(postgres):
    location = postgres.new_database()
    with Server(location) as first, Server(location) as second, ThreadPoolExecutor(6) as pool:

        def race(attempt):
            clients = [server.stranger() for server in (first, second) * 3]
            statuses = [answer.status_code for answer in pool.map(attempt, clients)]
            return clients[statuses.index(200)], sorted(statuses)

        ayse, statuses = race(lambda client: rename(client, "Ayşe"))
        assert statuses == [200] + [409] * 5
        link = new_key(ayse)
        assert race(lambda client: use_key(client, link))[1] == [200] + [403] * 5

        laptop, phone = new_device(ayse, first), new_device(ayse, second)
        table, alone = link_match(laptop, second.guest), phone.create(TWO_PEOPLE).json()["id"]
        say(laptop, table, "Merhaba").raise_for_status()
        with phone.live(table) as socket, second.guest.live(table) as guest:
            rename(laptop, "Ayşe Teyze").raise_for_status()
            guest.until(lambda view: view["setup"]["seats"][0]["name"] == "Ayşe Teyze")
            laptop.request("DELETE", f"{ME}/devices/{devices_of(laptop)[-1]['id']}")
            assert_closes(socket)
            assert len(Owner(first).do("members", search="AYŞE")) == 1
            assert len(laptop.request("GET", f"{ME}/export").json()["remarks"]) == 1
            laptop.request("DELETE", ME).raise_for_status()
            guest.until(lambda view: view["seats"][0]["gone"])
        assert code(second.request("GET", f"{TABLES}/{alone}")) == (404, "unknown_table")
