import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavla import Position

from support.command import tavla
from support.positions import START
from support.server import BY_LINK, TABLES, Client, ServerProcess, against, code

LAST_CHECKER = Position.from_points({1: 1}, {6: 15}).id


def finished(server, **setup):
    table = server.table(BY_LINK, start=LAST_CHECKER, length=1, **setup)
    server.act(table, "throw")
    server.act(table, "play", play="1/off")
    return table


def test_looking_takes_no_seat_and_the_first_to_sit_keeps_it(server):
    table = server.create().json()["id"]
    visitors = [server.stranger() for _ in range(6)]
    for visitor in (*visitors, Client(server, None)):
        with visitor.live(table) as socket:
            assert (socket.table["you"], socket.table["seats"][1]["open"]) == ([], True)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda v: v.post(table, kind="sit", name="Daan"), visitors))
    (guest,) = (v for v, answer in zip(visitors, answers, strict=True) if answer.is_success)
    assert {code(answer) for answer in answers if answer.is_error} == {(403, "seat_taken")}
    assert code(guest.post(table, kind="throw")) == (400, "awaiting_players")
    view = server.act(table, "sit", seed="ab")
    assert (view["phase"], view["setup"]["seats"][1]["name"]) == ("opening", "Daan")
    assert code(server.post(table, kind="sit", seed="cd")) == (400, "already_seated")
    assert (guest.view(table)["you"], guest.listed()) == ([1], [table])


@pytest.mark.parametrize("seats", [BY_LINK, against(1)], ids=["link", "computer"])
def test_a_visitor_cannot_list_move_in_or_delete_anothers_match(server, seats):
    table, stranger = server.table(seats, start=START.id), server.stranger()
    before = server.act(table, "throw")
    assert stranger.listed() == []
    for visitor, refusal in (
        (stranger, (403, "not_seated")),
        (Client(server, "x"), (401, "no_token")),
    ):
        assert code(visitor.post(table, kind="resign", player=0, points=2)) == refusal
        assert code(visitor.post(table, kind="rematch")) == refusal
        assert code(visitor.post(table, "hint")) == refusal
        assert code(visitor.post(table, "recovery")) == refusal
        assert code(visitor.request("DELETE", f"{TABLES}/{table}")) == refusal
    assert code(Client(server, None).request("GET", TABLES)) == (401, "no_token")
    assert server.view(table) == before


def test_a_deleted_match_stays_with_the_opponent_who_can_claim_it(server):
    table = server.table(BY_LINK, start=START.id, length=3)
    server.act(table, "throw")
    server.http.delete(f"{TABLES}/{table}").raise_for_status()
    assert (table in server.listed(), table in server.guest.listed()) == (False, True)
    assert code(server.post(table, kind="sit")) == (403, "seat_taken")
    assert [server.guest.act(table, "claim")["score"] for _ in range(2)] == [[0, 2], [0, 4]]
    assert code(server.guest.post(table, kind="rematch")) == (400, "opponent_gone")
    server.guest.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    assert server.http.get(f"{TABLES}/{table}").status_code == 404


def test_a_recovery_code_moves_one_seat_once(server):
    table, other = (server.table(BY_LINK, start=START.id) for _ in range(2))
    phone, thief = server.stranger(), server.stranger()
    old, new = (server.post(table, "recovery").json()["code"] for _ in range(2))
    assert code(thief.post(table, kind="recover", code=old)) == (403, "recovery_code")
    assert code(thief.post(other, kind="recover", code=new)) == (403, "recovery_code")
    assert code(server.guest.post(table, kind="recover", code=new)) == (400, "already_seated")
    with server.live(table) as laptop:
        assert phone.act(table, "recover", code=new)["you"] == [0]
        assert laptop.ask({"kind": "throw", "sequence": 0}) == "not_seated"
        assert laptop.table["you"] == []
    assert code(thief.post(table, kind="recover", code=new)) == (403, "recovery_code")
    assert (phone.act(table, "throw")["phase"], phone.listed()) == ("play", [table])


def test_whoever_keeps_the_database_can_give_a_lost_seat_back(server):
    table = server.table(against(1), start=START.id)
    server.view(table)
    assert table in tavla("matches", "--database", server.database).stdout
    printed = tavla("matches", "--recover", table, "--database", server.database).stdout
    (recovery,) = re.findall(rf"/#/table/{table}/(\S+)", printed)
    assert server.stranger().act(table, "recover", code=recovery)["you"] == [0]


def test_tokens_and_codes_are_in_no_file_and_no_log(tmp_path):
    with (
        (tmp_path / "log").open("w") as log,
        ServerProcess(tmp_path / "tavla.db", stderr=log, arguments=["--host", "0.0.0.0"]) as server,
    ):
        cookie = server.plain.post("/api/visitor").headers["set-cookie"]
        assert re.search("HttpOnly.*SameSite=strict", cookie)
        token = server.plain.cookies["tavla_visitor"]
        table = server.plain.post(TABLES, json={"seats": BY_LINK}).json()["id"]
        recovery = server.plain.post(f"{TABLES}/{table}/recovery").json()["code"]
        link = server.plain.post("/api/link", json={"route": f"#/table/{table}"}).json()
        with Client(server, token).live(table) as socket:
            assert (socket.ask("{"), socket.table["you"]) == ("malformed", [0])
        server.process.kill()
        printed = server.process.stdout.read()
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert table.encode() in stored
    for secret in (token, recovery):
        assert secret.encode() not in stored
        assert secret not in printed + link["url"] + "".join(socket.heard)
    # On a machine with a network, the printed address is the one in invitations.
    shared = re.findall(r"Share this address: (\S+)", printed)
    assert link["url"] == f"{shared[0] if shared else server.url}/#/table/{table}"
    assert link["loopback_only"] == (not shared)


def test_both_players_find_the_same_rematch_with_new_dice(server):
    table = finished(server, clock={"delay": 5, "reserve": 60})
    before = set(server.listed())
    with ThreadPoolExecutor(2) as pool:
        asked = pool.map(lambda player: player.act(table, "rematch"), [server, server.guest])
    (rematch,) = {view["rematch"] for view in asked}
    assert set(server.listed()) - before == {rematch}
    old, new = server.view(table), server.guest.view(rematch)
    assert (new["you"], new["phase"], new["setup"]) == ([1], "waiting", old["setup"])
    assert new["proof"]["commitment"] != old["proof"]["commitment"]
    assert code(server.stranger().post(rematch, kind="sit")) == (403, "seat_taken")


def play_out(server, table):
    for player in (server, server.guest):
        player.act(table, "sit")
    server.guest.act(table, "link")
    server.act(table, "throw")
    server.act(table, "play", play="1/off")


def test_a_finished_rematch_is_not_offered_again_and_dates_stay(server):
    def date():
        listed = server.request("GET", TABLES).json()
        return next(row["updated_at"] for row in listed if row["id"] == first)

    first = finished(server)
    played_at, second = date(), server.act(first, "rematch")["rematch"]
    play_out(server, second)
    third = server.guest.act(second, "rematch")["rematch"]
    assert server.act(first, "rematch")["rematch"] == third
    play_out(server, third)
    fourth = server.act(first, "rematch")["rematch"]
    assert server.guest.act(third, "rematch")["rematch"] == fourth
    assert server.view(fourth)["phase"] == "waiting"
    server.post(first, "recovery")
    server.guest.request("DELETE", f"{TABLES}/{first}")
    assert date() == played_at


def test_a_waiting_rematch_moves_with_the_seat(server):
    table, phone = finished(server), server.stranger()
    rematch = server.guest.act(table, "rematch")["rematch"]
    phone.act(table, "recover", code=server.post(table, "recovery").json()["code"])
    assert (phone.view(rematch)["you"], server.view(rematch)["you"]) == ([0], [])


@pytest.mark.parametrize("teaching", [False, True])
def test_only_a_teaching_table_gives_help(server, teaching):
    table = server.table(BY_LINK, start=START.id, rolls=[(3, 1)], teaching=teaching)
    server.act(table, "throw")
    assert server.guest.post(table, "hint").status_code == 403
    answers = [server.post(table, "hint"), server.post(table, "tutor", play="8/4")]
    server.act(table, "play", play="8/4")
    answers.append(server.post(table, kind="take_back", player=0))
    if teaching:
        assert [answer.status_code for answer in answers] == [200] * 3
    else:
        assert [code(answer) for answer in answers] == [(403, "no_help")] * 3
