import hashlib
import hmac
import json

import pytest

from tavla import Position

import bot
from support.command import tavla
from support.server import BY_LINK, against

BEARING_OFF = Position.from_points({6: 5}, {6: 5}).id  # one more than a double bears off


def mix(key, text):
    return hmac.digest(key, text.encode(), "sha256")


@pytest.fixture(scope="module")
def match(server):
    """A short match by link, and all that anyone was sent before its end."""
    created = server.create(BY_LINK, start=BEARING_OFF, length=1)
    table, sent = created.json()["id"], [created.text]
    with server.stranger().live(table) as watcher:
        sent.append(server.post(table, kind="sit").text)
        view = server.guest.act(table, "sit", name="Daan")
        while view["phase"] != "over":
            sent += [server.get(table, route).text for route in ("record", "dice")]
            player = [server, server.guest][view["awaited"]]
            sent.append(json.dumps(view := player.view(table)))
            view = player.act(table, **bot.next_action(view))
        watcher.until(lambda table: table["phase"] == "over")
    return {
        "view": view,
        "sent": sent + watcher.heard[:-1],
        "record": server.get(table, "record").text,
    }


def test_the_secret_comes_only_at_the_end_and_the_dice_are_as_the_manual_says(match):
    proof = match["view"]["proof"]
    secret = bytes.fromhex(proof["secret"])
    assert [text for text in match["sent"] if proof["secret"] in text] == []
    first = json.loads(match["sent"][0])["proof"]
    assert first == {
        "commitment": hashlib.sha256(secret).hexdigest(),
        "seeds": [None, None],
        "secret": None,
    }
    key, record = mix(secret, ":".join(proof["seeds"])), json.loads(match["record"])
    throws = [event["dice"] for event in record["events"] if "dice" in event]
    for number, dice in enumerate(throws):
        stream = mix(mix(mix(key, f"link:{number}"), ":".join(record["links"][number])), "0:0")
        assert dice == [byte % 6 + 1 for byte in stream if byte < 252][:2]
    assert len(throws) > 2


def test_verify_passes_and_names_a_changed_roll(match, tmp_path):
    path, record = tmp_path / "match.json", json.loads(match["record"])
    path.write_text(match["record"], "utf-8")
    good = tavla("verify", path, "--hash", record["proof"]["commitment"].upper())
    assert (good.returncode, "verified" in good.stdout) == (0, True)
    assert tavla("verify", path, "--hash", "00").returncode == 1
    record["events"][2]["dice"][0] = record["events"][2]["dice"][0] % 6 + 1
    path.write_text(json.dumps(record))
    bad = tavla("verify", path)
    assert (bad.returncode, bad.stderr) == (1, "")
    assert "failed: throw 1 (event 3, game 1, 'Daan') is " in bad.stdout


@pytest.mark.parametrize(("typed", "words"), [(True, "typed in"), (False, "unfinished")])
def test_no_proof(server, tmp_path, typed, words):
    table = server.table(against(1), typed_dice=typed)
    (tmp_path / "match.json").write_bytes(server.get(table, "record").content)
    result = tavla("verify", tmp_path / "match.json")
    assert (result.returncode, "no proof" in result.stdout, words in result.stdout) == (
        1,
        True,
        True,
    )
