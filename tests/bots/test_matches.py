"""What a bot does in the lobby and at its tables."""

import json
import secrets

import pytest

from tavla import Position, Rules, TavlaError
from tavla.bots import decisions, lobby, seat
from tavla.bots.chain import OwnChain
from tavla.bots.chooser import Chooser
from tavla.bots.secrets_file import path_for, read_secrets
from tavla.engine import Engine

from support import tournaments
from support.accounts import ME, rename
from support.bots import OFFERS, challenge, first_play, play_until, running_bot
from support.players import new_player, resign
from support.released import releases_with
from support.server import TABLES, Client, eventually


@pytest.fixture
def name():
    return f"Bot {secrets.token_hex(4)}"


def her_roll(view):
    return view["phase"] == "play" and view["awaited"] in view["you"]


def offer_a_point(person, table):
    """The table after the bot has answered."""
    person.act(table, "resign", player=play_until(person, table, her_roll)["you"][0], points=1)
    return person.view_when(table, lambda view: view["phase"] != "answer")


def test_it_takes_one_point_only_to_win_the_match_and_plays_a_rematch(server, name, monkeypatch):
    monkeypatch.setattr(decisions, "RESULT_SECONDS", 0)
    ayse = new_player(server)
    with running_bot(server, name) as running:
        table = challenge(ayse, name, length=3, clock={"delay": 15, "reserve": 180})["table"]
        assert offer_a_point(ayse, table)["results"] == []
        resign(ayse, table)
        ayse.view_when(table, lambda view: view["game"] == 2)
        assert offer_a_point(ayse, table)["score"] == [0, 3]
        running.says(f"Against {ayse.name}: won the match, 3-0.")
        rematch = ayse.act(table, "rematch")["rematch"]
        play_until(ayse, rematch, lambda view: len(view["turns"]) >= 2)


def test_it_declines_when_full_and_one_who_never_sits_holds_no_place(server, name, monkeypatch):
    monkeypatch.setattr(lobby, "ROUND_SECONDS", 0.05)
    absent, second, slow = (new_player(server) for _ in range(3))
    with running_bot(server, name, matches=1) as running:
        table = challenge(absent, name)["table"]
        waiting = slow.request("POST", OFFERS, json={"opponent": name, "slow": True}).json()["id"]
        assert challenge(second, name)["state"] == "declined"
        assert slow.request("GET", f"{OFFERS}/{waiting}").json()["state"] == "open"
        monkeypatch.setattr(seat, "BUSY_SECONDS", 0)
        eventually(lambda: slow.request("GET", f"{OFFERS}/{waiting}").json()["table"])
        assert challenge(second, name)["state"] == "taken"
        absent.request("DELETE", f"{TABLES}/{table}").raise_for_status()
        running.says("given up before the first throw")
        assert absent.request("GET", f"{TABLES}/{table}").status_code == 404


def test_it_comes_back_to_a_slow_table_with_a_new_chain_if_its_key_is_lost(
    server, name, monkeypatch, kept
):
    monkeypatch.setattr(lobby, "ROUND_SECONDS", 0.02)
    monkeypatch.setattr(seat, "WAIT_SECONDS", 0)
    ayse = new_player(server)
    with running_bot(server, name) as running:
        table = challenge(ayse, name, slow=True)["table"]
        running.says("it goes on when there is one")
        assert (
            play_until(ayse, table, lambda view: len(view["turns"]) > 2)["chains"]["uncovered"] == 0
        )
    token = read_secrets(kept()[0]).token
    kept()[0].unlink()
    with running_bot(server, name, token=token):
        chains = play_until(ayse, table, lambda view: len(view["turns"]) > 9)["chains"]
    assert (chains["uncovered"], chains["seats"][1]["ended"]) == (1, False)


def test_it_plays_on_after_a_take_back_and_finishes_a_match_that_is_given_up(server, name):
    program, ayse = server.stranger(), new_player(server)
    rename(program, name, bot=True).raise_for_status()
    table = ayse.create(teaching=True, length=3).json()["id"]
    program.act(table, "sit", seed="00")
    with running_bot(server, name, token=program.token) as running:
        before = play_until(ayse, table, lambda view: len(view["turns"]) > 3 and her_roll(view))
        ayse.act(table, "take_back", player=0)
        play_until(ayse, table, lambda view: len(view["turns"]) > len(before["turns"]) + 1)
        ayse.request("DELETE", f"{TABLES}/{table}").raise_for_status()
        running.says("won the match, 4-0")


def test_it_plays_at_a_tournaments_table_and_leaves_one_that_is_given_up(server, name, monkeypatch):
    monkeypatch.setattr(lobby, "ROUND_SECONDS", 0.02)
    program, organiser = server.stranger(), new_player(server)
    rename(program, name, bot=True).raise_for_status()

    def table_against(person):
        view = tournaments.started(organiser, [], [person, program], online=True, length=1)
        view = tournaments.do(person, view, "table", pairing=view["pairings"][0]["id"])
        running.says(f"/#/table/{view['pairings'][0]['table']}")
        return view, view["pairings"][0]["table"]

    with running_bot(server, name, token=program.token) as running:
        view, table = table_against(ayse := new_player(server))
        play_until(ayse, table, lambda view: len(view["turns"]) > 2 and her_roll(view))
        resign(ayse, table)
        eventually(lambda: tournaments.read(ayse, view)["pairings"][0]["score"])
        assert (
            tournaments.read(ayse, view)["standings"][0].items()
            >= {"name": name, "wins": 1}.items()
        )
        _, table = table_against(daan := new_player(server))
        daan.view_when(table, lambda view: any(seat["ready"] for seat in view["seats"]))
        daan.request("DELETE", ME).raise_for_status()
        running.says("given up before the first throw")


@pytest.mark.parametrize(
    ("is_rated", "claim", "seconds"),
    [(False, "game", None), (True, "game", 590), (True, "match", 50)],
)
def test_it_claims_only_a_rated_match_and_after_ten_minutes(is_rated, claim, seconds):
    table = {"you": [0], "phase": "play", "awaited": 1, "claim": claim, "claim_in": 50}
    table |= {"seats": [{"ready": True, "gone": False}] * 2, "can_be_lost_whole": is_rated}
    assert decisions.plan_for(table, 10) == (seconds and ({"kind": "claim"}, seconds))


def test_a_function_that_fails_ends_it_and_the_match_waits(server, name, kept):
    ayse = new_player(server)
    with running_bot(server, name, lambda *_: 1 / 0) as running:
        table = challenge(ayse, name)["table"]
        view = play_until(ayse, table, lambda view: view["phase"] == "play" and not her_roll(view))
        said = str(running.ending.exception(60))
    assert said.startswith(f"in {view['position']} with {view['roll'][0]}-{view['roll'][1]}")
    assert "ZeroDivisionError" in said
    assert Client(server, read_secrets(kept()[0]).token).view(table)["choices"]


def play_at(player, position, roll, *, hit_and_run=False, score=(0, 0)):
    table = {"setup": {"hit_and_run": hit_and_run, "length": 5}, "you": [1], "score": score}
    return str(Chooser(player, 0).play(table | {"position": position, "roll": roll}))


def test_a_function_plays_with_and_without_the_ban():
    def told(position, roll, rules):
        return min(position.legal_plays(roll, rules), key=str)

    def runs(position, roll):
        return told(position, roll, Rules(hit_and_run=True))

    costs_a_die, may_run = ("4P8BgAb/PyAAAA", (4, 3)), ("4P8HAAhGAAAAAA", (3, 2))
    assert play_at(first_play, *costs_a_die) == "8/5*"
    assert play_at(first_play, *costs_a_die, hit_and_run=True) == "8/5*/1"
    assert play_at(told, *may_run) == "5/off"
    assert play_at(told, *may_run, hit_and_run=True) == "5/3*/off"
    with pytest.raises(TavlaError, match=r"in 4P8HAAhGAAAAAA with 3-2, runs played 5/3\*/off: "):
        play_at(runs, *may_run)


@pytest.mark.usefixtures("loaded_engine")
def test_a_level_plays_for_the_score():
    engine, start = Engine(threads=1), Position.start()
    rolls = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]

    def plays(roll):
        return [str(engine.best_play(start, roll, level=4, away=a)) for a in ((1, 5), (5, 1))]

    roll = next(roll for roll in rolls if len({*plays(roll)}) == 2)
    assert [play_at(4, start.id, roll, score=score) for score in ((0, 4), (4, 0))] == plays(roll)


@releases_with("bot.json")
def test_a_released_file_is_found_and_gives_the_same_chain(release):
    stored, then = (
        json.loads((release / name).read_text("utf-8")) for name in ("bot.json", "bot-chain.json")
    )
    assert path_for(stored["server"], stored["name"]).name == then["file"]
    own = read_secrets(release / "bot.json")
    assert (own.token, OwnChain(own.dice_key).head(then["table"])) == (
        stored["token"],
        then["head"],
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [("", "is damaged"), ("[]", "is damaged"), ('{"format": "tavla-bot", "version": 2}', "newer")],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, text, says):
    (path := tmp_path / "bot.json").write_text(text)
    with pytest.raises(TavlaError, match=f"bot.json, which keeps the bot's token, .*{says}"):
        read_secrets(path)
