"""A bot's mark: who may set and remove it, and where it shows."""

from bot import next_action
from support import tournaments
from support.accounts import ME, Owner, link_match, rename
from support.lobby import in_lobby
from support.players import new_player, resign, table_for
from support.reviews import get
from support.server import TABLES, code, eventually


def mark(player, bot):
    return player.request("PUT", ME, json={"bot": bot})


def ranking(visitor):
    return [player["id"] for player in get(visitor, "/api/v1/players")]


def test_a_bot_takes_no_rating_into_the_ranking_unless_the_owner_unmarks_it(either_server):
    robot, ayse, owner = new_player(either_server), new_player(either_server), Owner(either_server)
    assert [mark(robot, bot).json()["bot"] for bot in (True, False, True)] == [True, False, True]
    assert code(mark(robot, "yes")) == (400, "malformed")
    table = table_for(robot, ayse)
    assert code(mark(robot, False)) == (403, "bot_stays")
    resign(ayse, table)
    assert code(rename(robot, "İnsan", bot=False)) == (403, "bot_stays")
    assert get(robot, ME) | {"name": robot.name, "rating": 1510, "bot": True} == get(robot, ME)
    assert ranking(ayse) == [ayse.id]
    owner.do("member", player=robot.id, bot=False)
    assert ranking(ayse) == [robot.id, ayse.id]

    owner.do("member", player=(fresh := new_player(either_server)).id, bot=True)
    assert mark(fresh, True).json()["bot"]
    assert code(mark(fresh, False)) == (403, "bot_stays")
    owner.do("member", player=fresh.id, bot=False)
    assert [mark(fresh, bot).json()["bot"] for bot in (True, False)] == [True, False]


def test_the_mark_reaches_an_open_table_and_every_list(server):
    robot, ayse = new_player(server), new_player(server)
    finished, running = table_for(ayse, robot), link_match(ayse, robot)
    while len((view := ayse.view(finished))["turns"]) < 2:
        mover = (ayse, robot)[view["awaited"]]
        mover.act(finished, **next_action(mover.view(finished)))
    resign(ayse, finished)
    with server.stranger().live(running) as watching:
        mark(robot, True).raise_for_status()
        watching.until(lambda view: [seat["bot"] for seat in view["seats"]] == [False, True])
    rematch = ayse.act(finished, "rematch")["rematch"]
    assert [seat["bot"] for seat in ayse.view(rematch)["seats"]] == [False, True]
    assert [table["bots"] for table in get(ayse, TABLES)] == [[1]] * 3
    assert [opponent["bot"] for opponent in get(ayse, "/api/results")] == [True]
    assert get(ayse, f"/api/players/{ayse.id}/profile")["opponents"][0]["opponent"]["bot"]
    [review] = eventually(lambda: get(ayse, "/api/reviews", limit=5)["reviews"])
    assert [player["bot"] for player in review["players"]] == [False, True]


def test_the_mark_reaches_a_tournament(server):
    robot, ayse = new_player(server), new_player(server)
    view = tournaments.started(ayse, [], linked=[robot, ayse], format="knockout")
    mark(robot, True).raise_for_status()
    view = tournaments.read(ayse, view)
    [final] = view["pairings"]
    expected = {robot.name: True, ayse.name: False}
    assert dict(zip(final["names"], final["bots"], strict=True)) == expected
    assert {entry["name"]: entry["bot"] for entry in view["standings"]} == expected
    tournaments.enter(ayse, view, final, [5 * bot for bot in final["bots"]]).raise_for_status()
    assert tournaments.log_of(ayse, view)[-1]["bots"] == [robot.name]
    assert get(ayse, "/api/tournaments", mine=True, over=True, limit=1)[0]["bots"] == [robot.name]
    sheet = ayse.request("GET", f"/api/tournaments/{view['id']}/standings.csv").text
    assert f"{robot.name} (bot)" in sheet


def test_the_owner_sees_when_a_program_was_last_in_the_lobby(own_server):
    robot, owner, clock = new_player(own_server), Owner(own_server), own_server.clock

    def is_seen_a_day_later():
        clock.skip(24 * 3600)
        return lambda: owner.do("members")[0]["seen_at"] > clock.date() - 3600

    on_arriving = is_seen_a_day_later()
    with in_lobby(robot):
        eventually(on_arriving)
        eventually(is_seen_a_day_later())
