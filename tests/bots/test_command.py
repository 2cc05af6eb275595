"""`tavla bot`: the real command through restarts, and what it says when it cannot play."""

import json
import signal
import socket
import stat
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tavla.formats.proof import verify
from tavla.formats.record import read_record

from support.accounts import ME, Owner, contents
from support.bots import challenge, first_play, play_until, running_bot
from support.chains import is_over
from support.command import start_tavla, tavla
from support.players import new_player
from support.server import against

FUNCTION = f"{first_play.__module__}:{first_play.__name__}"


def refusal(url, name="Derin", *options, player=FUNCTION):
    done = tavla("bot", player, url, "--name", name, *options)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    return done.stderr


def test_a_match_goes_on_through_a_restart_of_the_server_and_one_of_the_bot(
    own_server, tmp_path, monkeypatch, kept
):
    (tmp_path / "mybot.py").write_text("def choose(p, roll):\n    return p.legal_plays(roll)[-1]\n")
    monkeypatch.chdir(tmp_path)
    ayse = new_player(own_server, "Ayşe")

    def play(until, ending, name="Derin"):
        command = "bot", "mybot:choose", own_server.url, "--name", name
        with start_tavla(*command, XDG_DATA_HOME=str(tmp_path)) as process:
            try:
                while "waits for challenges" not in (line := process.stdout.readline()):
                    assert line, process.stderr.read()
                result = until()
            finally:
                process.send_signal(ending)
            printed, errors = process.communicate(timeout=60)
        assert (process.returncode, errors) == (0, "")
        return result, printed

    def begin():
        table = challenge(ayse, "Derin", length=1, rated=True)["table"]
        play_until(ayse, table, lambda view: len(view["turns"]) >= 4)
        own_server.restart()
        play_until(ayse, table, lambda view: len(view["turns"]) >= 8)
        return table

    table, printed = play(begin, signal.SIGTERM)
    for words in ("Accepted a match to 1 from Ayşe", "Trying again: ", "Stopped."):
        assert words in printed
    view, _ = play(lambda: play_until(ayse, table, is_over), signal.SIGINT, name="DERİN")

    record = read_record(ayse.get(table, "record").text)
    assert verify(record) > 10
    assert (view["chains"]["uncovered"], record.proof.heads) == (0, ())
    assert all(all(links) for links in record.proof.links)
    assert [seat["bot"] for seat in view["seats"]] == [False, True]
    assert [player["name"] for player in ayse.request("GET", "/api/v1/players").json()] == ["Ayşe"]
    [path] = kept()
    assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]
    assert json.loads(path.read_text())["dice_key"] not in str(contents(own_server.database))


def test_a_persons_account_never_becomes_a_bot(server, kept):
    person, nameless = new_player(server), server.stranger()
    nameless.create(against(1)).raise_for_status()
    assert f"the name '{person.name}' is taken" in refusal(server.url, person.name)
    assert "not marked as a bot" in refusal(server.url, person.name, f"--token={person.token}")
    assert "matches of her own" in refusal(server.url, "Adsız", f"--token={nameless.token}")
    assert person.request("GET", ME).json()["bot"] is False
    assert nameless.request("GET", ME).status_code == 404
    assert kept() == []


def test_a_club_by_invitation_takes_one_and_a_barred_bot_ends(own_server, kept):
    owner, url = Owner(own_server), own_server.url
    owner.do("club", by_invitation=True)
    assert "is by invitation" in refusal(url)
    assert "used, expired or withdrawn" in refusal(url, "Derin", "--invitation", "AAAA")
    assert kept() == []
    link = f"{url}/#/me/invitation/{owner.do('invitation')['code']}"
    with running_bot(own_server, "Derin", invitation=link) as running:
        player = owner.do("members")[0]["player"]["id"]
        owner.do("member", player=player, barred=True)
        assert "has barred 'Derin'" in str(running.ending.exception(60))
    assert "has barred 'Derin'" in refusal(url)
    owner.do("member", player=player, barred=False, bot=False)
    assert "not marked as a bot" in refusal(url)
    owner.do("member", player=player, bot=True, name="Sığ")
    with running_bot(own_server, "Derin") as running:
        assert running.lines == [f"Sığ waits for challenges at {url}."]


def test_a_wrong_url_is_named_and_a_redirect_is_not_followed(kept):
    class Redirecting(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(302)
            self.send_header("location", "/login")
            self.end_headers()

    with socket.socket() as closed, HTTPServer(("127.0.0.1", 0), Redirecting) as other:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert f"cannot reach {url}" in refusal(url)
        threading.Thread(target=other.handle_request, daemon=True).start()
        said = refusal(f"http://127.0.0.1:{other.server_port}")
        assert "no Tavla server" in said
        assert "status 302, and leads to '/login'" in said
    assert kept() == []


@pytest.mark.parametrize(
    ("arguments", "player", "says"),
    [
        (["{host}"], FUNCTION, "a server's URL is like"),
        (["{url}/api/v1"], FUNCTION, "a server's URL is like"),
        (["http://me:secret@{host}"], FUNCTION, "a server's URL is like"),
        (["{url}", "Computer"], FUNCTION, "no player can be called Computer"),
        (["{url}", "Derin", "--token", "short"], FUNCTION, "32 to 200"),
        (["{url}"], "nowhere:choose", "cannot import nowhere:choose"),
        (["{url}"], "6", "the levels are 1 to 5"),
    ],
)
def test_bad_input_is_refused_by_its_cause(server, kept, arguments, player, says):
    given = (one.format(url=server.url, host=f"127.0.0.1:{server.port}") for one in arguments)
    assert says in refusal(*given, player=player)
    assert kept() == []
