from tavla.server.tables.playing import IDLE_SECONDS

from support.accounts import ME
from support.lobby import OFFERS, accept, hear, in_lobby, in_tavla, listed, offer, read, search
from support.players import new_player, resign, table_for
from support.server import code, eventually

CLOCK = {"delay": 15, "reserve": 180}


def test_a_maker_who_is_away_is_skipped_until_she_comes_back(club):
    first, second, third = (new_player(club) for _ in range(3))
    with in_tavla(first) as page:
        made = search(first, 2)
        page.show(hidden=True)
        assert code(accept(second, made)) == (409, "maker_away")
        assert made["id"] not in listed(second)
        with in_tavla(second):
            assert search(second, 2)["state"] == "open"
        with in_tavla(third) as thirds:
            assert search(third, 2)["state"] == "open"
            assert search(first, 2)["id"] == made["id"]
            page.show()
            table = page.until_one(id=made["id"], state="taken")["table"]
            thirds.until_one(table=table)
    assert [player.listed() for player in (first, second, third)] == [[table], [], [table]]


def test_a_maker_who_is_playing_is_paired_when_her_match_ends(club):
    busy, opponent, other = (new_player(club) for _ in range(3))
    match = table_for(busy, opponent, rated=False)
    made = search(busy, 3)
    with in_tavla(other) as page:
        assert search(other, 3)["state"] == "open"
        resign(opponent, match)
        assert page.until_one(state="taken")["table"] == read(busy, made)["table"]


def test_quick_game_keeps_clocks_blocks_and_bots_apart(club):
    player, timed, blocked, robot, last = (new_player(club) for _ in range(5))
    robot.request("PUT", ME, json={"bot": True}).raise_for_status()
    player.request("PUT", f"/api/blocks/{blocked.id}").raise_for_status()
    robots = offer(robot, rated=True, length=4)
    made = [search(player, 4), search(timed, 4, clock=CLOCK), search(blocked, 4)]
    assert [(one["state"], one["quick"]) for one in made] == [("open", True)] * 3
    assert code(accept(robot, made[0])) == (403, "quick_no_bots")
    assert code(robot.request("POST", OFFERS, json={"quick": True})) == (403, "quick_no_bots")
    assert search(last, 4)["id"] == made[0]["id"]
    assert [read(last, one)["state"] for one in (robots, *made[1:])] == ["open"] * 3


def test_a_search_that_is_sent_again_gives_the_table_that_it_has_found(club):
    """Her page has lost the reply, or she has pressed on two devices."""
    other, player = new_player(club), new_player(club)
    with in_tavla(player) as page:
        search(other, 6)
        table = search(player, 6)["table"]
        assert [search(one, 6)["table"] for one in (player, other)] == [table, table]
        page.until_one(state="taken")


def test_a_challenge_is_no_search(club):
    father, first, second = (new_player(club) for _ in range(3))
    made = [search(player, 5, opponent=father.name) for player in (first, second)]
    assert [(one["maker"]["id"], one["quick"]) for one in made] == [
        (first.id, False),
        (second.id, False),
    ]


def test_the_first_screen_counts_people_and_shows_who_searches(own_server):
    person, robot = new_player(own_server), new_player(own_server)
    robot.request("PUT", ME, json={"bot": True}).raise_for_status()
    offer(robot)
    with in_lobby(robot) as socket, in_tavla(person) as page:
        people = hear(socket, "people", person.id)
        assert [one["id"] for one in people["players"]] == [person.id, robot.id]
        made = search(person, 3)
        assert page.news.follow(1, "lobby_brief") == {"type": "people", "count": 1, "players": []}
        assert page.news.next(1)["offers"] == [made]
        page.show(hidden=True)
        assert page.news.next(1)["offers"] == []
        own_server.clock.skip(11)
        assert page.news.next(1)["count"] == 0


def test_an_abandoned_match_holds_no_search_back(own_server):
    left, opponent, other = (new_player(own_server) for _ in range(3))
    table_for(left, opponent)
    with in_tavla(left) as page, in_tavla(other):
        assert [search(player, 3)["state"] for player in (left, other)] == ["open", "open"]
        own_server.clock.skip(IDLE_SECONDS)
        eventually(lambda: own_server.clock.skip(10) or read(left, page.until_one())["table"])
