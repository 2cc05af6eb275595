"""Chained dice: when a link is due, and what the record then proves."""

import hashlib
import hmac
import json

import pytest
from pydantic import ValidationError

from tavla import Position
from tavla.formats.proof import FailedProofError, uncovered_throws, verify
from tavla.formats.record import read_record, write_record
from tavla.table.views import dice_view

import bot
from support.chains import Chain, is_over, play_until, turns
from support.command import tavla
from support.model import Table
from support.positions import START
from support.server import BY_LINK

FEW_TURNS = Position.from_points({6: 13}, {6: 13}).id


def seated(**setup):
    table = Table(BY_LINK, **{"start": FEW_TURNS, "length": 1} | setup)
    return [table.host.sit(), table.guest.sit()]


@pytest.fixture(scope="module")
def text():
    """The record of a match in which the guest has lost his key once."""
    host, guest = players = seated()
    view = play_until(players, turns(3))
    guest.chain = Chain.named("another", start=view["throws"] + 1)
    guest.act("throw", head=guest.chain.head)
    play_until(players, is_over)
    return write_record(host.table.record())


def test_each_throw_can_be_checked_as_it_comes():
    players = seated()
    for number in range(4):
        before = play_until(players, turns(number))
        view = play_until(players, turns(number, "play"))
        last = view["chains"]["last"]
        server_link = bytes.fromhex(last["server"])
        assert hashlib.sha256(server_link).hexdigest() == before["chains"]["promise"]
        assert last["links"] == [player.chain.link(number) for player in players]
        key = hmac.digest(server_link, ":".join(last["links"]).encode(), "sha256")
        dice = [byte % 6 + 1 for byte in hmac.digest(key, b"0:0", "sha256") if byte < 252][:2]
        assert (view["roll"], view["scheme"]) == (sorted(dice, reverse=True), "chained")


def test_a_link_is_not_shown_before_its_throw():
    host, guest = players = seated()
    play_until(players, turns(1))
    shown = [write_record(host.table.record()), dice_view(host.table.state)]
    assert host.chain.link(1) not in json.dumps([guest.view(), *shown])


@pytest.mark.parametrize(("count", "phase"), [(0, "play"), (1, "roll")])
def test_a_wrong_link_is_refused(count, phase):
    players = seated()
    play_until(players, turns(count, phase))
    player, other = players[count], players[1 - count]
    before, links = player.view(), [player.chain.link(n) for n in range(3)]
    action = bot.next_action(before)
    wrong = ["0" * 64, links[0], links[2], player.chain.head, other.chain.link(1)]
    for fields in [*({"link": link} for link in wrong), {"link": links[1], "head": "0" * 64}]:
        assert player.refusal(**action, **fields) == "wrong_link"
    with pytest.raises(ValidationError):
        player.act(**action, link="xyz")
    assert player.act(**action)["sequence"] == before["sequence"] + 1


def test_a_chain_needs_a_whole_head_and_links_wait_for_both_players():
    host = Table(BY_LINK).host
    assert host.refusal("sit", seed="0a", chained=True) == "no_head"
    assert host.sit().refusal("link", link=host.chain.link(0)) == "awaiting_players"
    assert host.view()["scheme"] is None


def test_only_a_games_first_throws_wait_for_the_other_player():
    host, guest = players = seated(start=None, length=3)
    assert (guest.act("throw")["throws"], guest.view()["awaited"]) == (0, 0)
    assert (host.act("link")["throws"], host.view()["awaited"]) == (0, None)
    assert host.act("link", link=host.chain.link(0)) == host.view()  # a repeat
    assert guest.act("throw")["throws"] == 1
    play_until(players, turns(2))
    guest.act("resign", player=1, points=2)
    view = host.act("next_game")
    assert (view["player"], view["awaited"]) == (0, 1)
    assert host.refusal("throw") == "not_your_turn"
    assert (guest.act("throw")["roll"], host.view()["awaited"]) == (None, 0)
    assert host.act("throw")["chains"]["uncovered"] == 0


def test_a_key_that_is_lost_at_a_games_end_costs_one_throw_of_the_next():
    host, guest = players = seated(start=Position.from_points({1: 1}, {6: 14}).id, length=2)
    view = play_until(players, turns(0, "play"))
    host.chain = Chain.named("another", start=view["throws"] + 1)
    host.act("play", play="1/off", head=host.chain.head)
    view = play_until(players, lambda view: view["game"] == 2 and view["roll"])
    assert view["chains"]["last"]["links"] == [None, guest.chain.link(2)]
    play_until(players, turns(3))
    guest.act("resign", player=1, points=2)
    assert verify(host.table.record()) == 4
    assert uncovered_throws(host.table.record()) == [
        "throw 1 (event 4, game 2, 'Ayşe') has no link of 'Ayşe'"
    ]


def test_a_program_without_a_chain_plays_on_the_others_chain():
    table = Table(BY_LINK, length=1)
    host, program = table.host.sit(), table.guest
    view = program.act("sit", seed="1b" * 32)
    assert (view["scheme"], view["chains"]["seats"][1]) == ("chained", None)
    assert program.act("throw")["throws"] == 0  # no refusal, which would end the program
    view = play_until([host, program], turns(4))
    host.act("resign", player=0, points=2)
    record = host.table.record()
    assert (verify(record), uncovered_throws(record)) == (view["throws"], [])
    assert record.proof.links == tuple((host.chain.link(n), None) for n in range(view["throws"]))
    assert view["chains"]["uncovered"] == 0


def test_two_programs_without_chains_finish_and_verify():
    table = Table(BY_LINK, start=FEW_TURNS, length=1)
    for program in (programs := [table.host, table.guest]):
        program.act("sit", seed="")
    view = play_until(programs, is_over)
    assert view["scheme"] == "chained"
    assert verify(table.record()) == view["throws"]


@pytest.mark.parametrize("again", ["link", "head"])
def test_a_withheld_link_ends_the_chain_and_only_one_new_one_can_follow(again):
    host, guest = players = seated(start=START.id)

    def roll(count, **fields):
        play_until(players, turns(count))
        view = guest.act("throw", **fields)
        return view["chains"]["last"]["links"][1], view["chains"]["seats"][1]["due"]

    second, third = Chain.named("second", start=6), Chain.named("third", start=10)
    assert roll(1, link=None) == (None, False)
    assert roll(3, link=guest.chain.link(3)) == (None, False)
    assert roll(5, head=second.head) == (None, True)
    assert roll(7) == (second.link(7), True)
    assert roll(9, **{again: third.head if again == "head" else None}) == (None, False)
    assert roll(11, head=Chain.named("fourth", start=12).head) == (None, False)
    assert roll(13, link=second.link(13)) == (None, False)
    view = host.act("resign", player=0, points=2)
    record = host.table.record()
    assert (verify(record), view["chains"]["uncovered"]) == (14, 2)
    assert [text.split()[1] for text in uncovered_throws(record)] == ["1", "9"]
    assert all(links[0] for links in record.proof.links)


def test_verify_names_the_throw_that_was_not_covered(text, tmp_path):
    (path := tmp_path / "match.json").write_text(text, "utf-8")
    proof = json.loads(text)["proof"]
    hashes = [word for one in (proof["commitment"], *proof["seeds"]) for word in ("--hash", one)]
    result = tavla("verify", path, *hashes)
    assert (result.returncode, "were chained" in result.stdout) == (0, True)
    assert result.stdout.count("Not covered") == 1
    assert "throw 3 (event 7, game 1, player 2) has no link of player 2" in result.stdout
    assert tavla("verify", path, *hashes[:2], "--hash", "0" * 64).returncode == 1
    assert write_record(read_record(text)) == text


def forgeries(text):
    """The record with each die, link or head changed in turn, and with a chain begun on the sly."""
    original = json.loads(text)
    throws = [n for n, event in enumerate(original["events"]) if "dice" in event]
    for index in throws:
        record = json.loads(text)
        record["events"][index]["dice"][0] = record["events"][index]["dice"][0] % 6 + 1
        yield record, rf"\(event {index + 1},.* but the secret and the links give"
    for number, seat in ((n, seat) for n in range(len(throws)) for seat in (0, 1)):
        record = json.loads(text)
        record["links"][number][seat] = "0" * 64
        yield record, f"link {number} is not in the chain"
    (head,) = original["heads"]
    yield original | {"heads": []}, "link 4 is not in the chain of player 2"
    yield original | {"heads": [head | {"value": "0" * 64}]}, "link 4 is not in the chain"
    yield original | {"heads": [head, head | {"number": 99}]}, "begins at link 99"
    yield original | {"links": []}, "secret gives"


def test_any_changed_throw_or_link_is_caught(text):
    found = list(forgeries(text))
    for record, words in found:
        with pytest.raises(FailedProofError, match=words):
            verify(read_record(json.dumps(record)))
    assert len(found) > 20
