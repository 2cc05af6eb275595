"""Whose a subscription is, and what ends it."""

import json

import pytest

from tavla.server.push import store

from support.accounts import ME, Owner, contents, devices_of, new_device, new_key, use_key
from support.command import tavla
from support.players import new_player
from support.push import PUSH, challenge, encoded, play_turn, slow_table
from support.server import Server, code, eventually
from support.tournaments import started


def is_stored(server, inbox):
    return any(inbox.endpoint in row for row in contents(server.database)["push_subscriptions"])


def subscription_of(device):
    return device.request("POST", PUSH).raise_for_status().json()["subscription"]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"endpoint": "https://example.org/a"}, "push_service"),
        ({"p256dh": encoded(b"\4" + bytes(64))}, "push_keys"),
        ({"auth": encoded(bytes(17))}, "push_keys"),
        ({"key": encoded(bytes(65))}, "push_keys"),
        ({"auth": "not base 64"}, "malformed"),
        ({"kinds": ["gossip"]}, "malformed"),
        ({"language": "de"}, "malformed"),
    ],
)
def test_a_wrong_subscription_is_refused(club, service, change, refusal):
    visitor = club.stranger()
    assert code(service.inbox().subscribe(visitor, **change))[1] == refusal
    assert subscription_of(visitor) is None


def test_an_ordinary_server_neither_stores_nor_posts_to_the_stand_in(tmp_path, service):
    with Server(tmp_path / "tavla.db", service.settings) as server:
        ayse, daan = new_player(server), new_player(server)
        inbox = service.subscribe(ayse)
        server.settings = {}
        server.restart()
        assert code(service.inbox().subscribe(daan)) == (400, "push_service")
        challenge(daan, ayse)
        eventually(lambda: server.clock.skip(1) or subscription_of(ayse) is None)
        assert inbox.posts == []


def test_it_ends_with_a_sign_out_a_deletion_and_her_own_wish(club, service):
    ayse = new_player(club)
    phone, laptop = new_device(ayse), new_device(ayse)
    kept, signed_out, turned_off = map(service.subscribe, (ayse, phone, laptop))
    ayse.request("DELETE", f"{ME}/devices/{devices_of(ayse)[1]['id']}").raise_for_status()
    laptop.request("DELETE", PUSH).raise_for_status()
    challenge(new_player(club), ayse)
    kept.next()
    assert (signed_out.posts, turned_off.posts, is_stored(club, signed_out)) == ([], [], False)
    exported = ayse.request("GET", f"{ME}/export").text
    assert [one["language"] for one in json.loads(exported)["notifications"]] == ["en"]
    assert not any(secret in exported for secret in (kept.path, *kept.keys.values()))
    ayse.request("DELETE", ME).raise_for_status()
    assert not is_stored(club, kept)


def test_nothing_is_sent_to_a_barred_player(club, service):
    ayse, daan, owner = new_player(club), new_player(club), Owner(club)
    table, inbox = slow_table(daan, ayse), service.subscribe(ayse)
    owner.do("member", player=ayse.id, barred=True)
    play_turn(daan, table)
    service.catch_up(club)
    assert inbox.posts == []
    owner.do("member", player=ayse.id, barred=False)
    assert inbox.next()["kind"] == "turn"


def test_a_linked_device_keeps_it_and_gets_her_calls_from_then_on(club, service):
    ayse, daan, phone = new_player(club), new_player(club), club.stranger()
    slow_table(ayse, daan)
    started(daan, [], [ayse, daan])
    inbox = service.subscribe(phone)
    use_key(phone, new_key(ayse)).raise_for_status()
    service.catch_up(club)
    challenge(daan, ayse)
    assert (inbox.next()["kind"], inbox.messages[0]["count"]) == ("challenge", 3)


def test_a_renewal_repeats_nothing_and_an_address_serves_one_visitor(club, service):
    ayse, daan, isil = (new_player(club) for _ in range(3))
    old = service.subscribe(ayse)
    challenge(daan, ayse)
    old.next()
    renewed = service.subscribe(ayse)
    challenge(isil, ayse)
    assert renewed.next()["title"] == f"{isil.name} challenges you"
    renewed.subscribe(daan).raise_for_status()  # the same browser, with another cookie
    assert (subscription_of(ayse), len(old.posts)) == (None, 1)


@pytest.mark.parametrize("limit", ["MOST_FOR_A_PLAYER", "MOST_NAMELESS"])
def test_only_the_newest_are_kept(club, service, monkeypatch, limit):
    monkeypatch.setattr(store, limit, 2)
    ayse = new_player(club)
    devices = [club.stranger() if "NAMELESS" in limit else new_device(ayse) for _ in range(3)]
    for device in devices:
        service.subscribe(device)
    assert [bool(subscription_of(device)) for device in devices] == [False, True, True]


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_copy_keeps_the_key_the_subscriptions_and_what_was_told(tmp_path, service):
    with Server(tmp_path / "old.db", service.settings) as server:
        ayse, daan, guest = new_player(server), new_player(server), server.stranger()
        tables = slow_table(daan, ayse), slow_table(daan, guest)
        hers, guests = service.subscribe(ayse), service.subscribe(guest)
        play_turn(daan, tables[0])
        hers.next()
        server.stop()
        for _ in range(2):
            tavla("copy", f"sqlite:///{tmp_path / 'new.db'}", "--database", server.database)
        server.database = tmp_path / "new.db"
        server.start()
        play_turn(daan, tables[1])
        eventually(lambda: server.clock.skip(1) or guests.posts)
        assert (guests.next()["kind"], len(hers.posts)) == ("turn", 1)
