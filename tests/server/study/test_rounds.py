"""A round is its deck's own, and another one can always be begun."""

import alembic.command
import alembic.config
import pytest
import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.study.decisions import Decision
from tavla.study.schedule import Day
from tavla.study.store.schema import cards, mistakes

from support.accounts import contents, stored
from support.clock import SkippingClock
from support.course import counts_lesson
from support.matches import NAMES, SLOPPY_GAME
from support.positions import START
from support.reviews import collection_of, name_as_own, opening, practise, reviewed
from support.server import BY_LINK, HOST, Server, code

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("shallow")


def play_round(student, deck="daily"):
    """The puzzles that were left, whose solutions she has now asked for."""
    asked = []
    while puzzle := practise(student, "next", deck)["puzzle"]:
        asked.append(puzzle["id"])
        practise(student, "answer", deck, puzzle=puzzle["id"])
    return asked


def schedules(server):
    with stored(server.database) as connection:
        found = connection.execute(cards.select())
        return {card.decision: (card.stability, card.due) for card in found}


def with_mistakes(student, rows):
    """The deck of her side in a review with about so many mistakes."""
    name_as_own(student, NAMES[0])
    return f"review-{reviewed(student, opening(1, rows))}-0"


def test_another_deck_leaves_the_finished_daily_round_as_it_is(server):
    other = with_mistakes(student := server.stranger(), 18)
    assert len(play_round(student)) == 10
    done = practise(student, "next")
    assert len(play_round(student, other)) > 10
    assert practise(student, "next") == done


def test_practise_more_gives_positions_that_are_not_due(server):
    with_mistakes(student := server.stranger(), 4)
    first = play_round(student)
    practise(student, "again")
    assert play_round(student) == first != []


def test_a_round_that_has_begun_keeps_the_puzzles_that_another_deck_has_asked_since(server):
    other = with_mistakes(student := server.stranger(), 4)
    practise(student, "answer", puzzle=practise(student, "next")["puzzle"]["id"])
    before = practise(student, "next")
    assert before["puzzle"]["id"] in play_round(student, other)
    assert practise(student, "next") == before


def test_more_rounds_take_new_positions_and_then_all_in_turn_and_change_no_schedule(own_server):
    with_mistakes(student := own_server, 18)
    student.clock.skip(Day.at(student.clock.date(), 180).end + DAY / 2 - student.clock.date())
    first = play_round(student)
    practise(student, "again")
    second = play_round(student)
    new = [key for key in second if key not in first]
    assert 0 < len(new) < len(second) == 10
    assert second == (new + first)[:10]
    before = schedules(student)
    practise(student, "again")
    assert play_round(student)[: len(new)] == first[-len(new) :]
    assert schedules(student) == before


def test_a_round_whose_mistakes_are_all_refuted_says_that_there_is_no_other(server):
    name_as_own(student := server.stranger(), "Ayşe")
    review = reviewed(student, SLOPPY_GAME[: SLOPPY_GAME.index("  2)")])
    kept = collection_of(student, least_loss=0.03)
    with stored(server.database) as connection:  # as if the review had misjudged the best play
        connection.execute(mistakes.update().filter_by(review_id=review), {"play": "8/5 6/5"})
    assert practise(student, "round")["left"] == 1
    assert practise(student, "next") == {"results": [], "left": 0, "more": False, "puzzle": None}
    assert len(play_round(student, f"collection-{kept}")) == 1  # it asks what she was shown


def test_the_tries_of_earlier_days_are_forgotten(own_server):
    play_round(own_server, with_mistakes(own_server, 4))
    play_round(own_server, "daily")
    own_server.clock.skip(2 * DAY)
    practise(own_server, "answer", puzzle=practise(own_server, "next")["puzzle"]["id"])
    assert len(contents(own_server.database)["tries"]) == 1


def test_a_collection_is_only_her_own_and_no_help_with_her_match(own_server):
    name_as_own(own_server, NAMES[0])
    reviewed(own_server, opening(1, 4))
    deck = f"collection-{(kept := collection_of(own_server, 'Kapı'))}"
    body = {
        "deck": deck,
        "utc_offset": 0,
        "puzzle": practise(own_server, "next", deck)["puzzle"]["id"],
    }
    for method, path, given in (
        ("GET", f"collections/{kept}?limit=9", None),
        ("PATCH", f"collections/{kept}", {"name": "a"}),
        ("DELETE", f"collections/{kept}", None),
        ("DELETE", f"collections/{kept}/positions/0", None),
        ("POST", "practice/answer", body),
    ):
        refused = own_server.guest.request(method, f"/api/{path}", json=given)
        assert code(refused) == (404, "unknown_collection")
    decision = Decision.from_key(body["puzzle"])
    table = own_server.table(BY_LINK, start=decision.position.id, rolls=[decision.roll])
    own_server.act(table, "throw")
    assert own_server.request("POST", "/api/practice/answer", json=body).status_code == 403


def test_the_upgrade_keeps_the_rounds_and_lessons_that_are_under_way(tmp_path):
    lesson, clock, path = counts_lesson(), SkippingClock(), tmp_path / "tavla.sqlite3"
    now, opened = clock.date(), f"{START.id}:3:1:0:0:0"
    clock.skip((noon := Day.at(now, 180).noon + DAY) - now)
    with sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool).begin() as connection:
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tavla.server.db:migrations")
        alembic.command.upgrade(config, "13")
        for key, deck, day, is_right in (
            (lesson.exercises[0].id, f"lesson-{lesson.id}", noon - 9 * DAY, True),
            (opened, "openings", noon, False),
        ):
            row = (hashed(HOST), key, day, day + DAY, day, deck, is_right, not is_right)
            connection.exec_driver_sql("INSERT INTO cards VALUES (?,1,?,1,5,?,?,?,?,?,?)", row)
    with Server(path, clock=clock) as server:
        assert practise(server, "round", f"lesson-{lesson.id}")["results"] == [True]
        drill = practise(server, "next", "openings")
        assert (drill["results"], drill["left"], drill["puzzle"]["id"]) == ([False], 9, opened)
        assert schedules(server) == {opened: (1, noon + DAY)}


def test_a_day_that_has_begun_further_east_leaves_another_decks_round_as_it_is(own_server):
    other = with_mistakes(student := own_server, 4)
    student.clock.skip(Day.at(student.clock.date(), 180).end + DAY - 1800 - student.clock.date())
    assert play_round(student)  # half an hour before her midnight
    done = practise(student, "next")
    puzzle = practise(student, "next", other, utc_offset=240)["puzzle"]["id"]
    practise(student, "answer", other, puzzle=puzzle, utc_offset=240)
    assert practise(student, "next") == done


def test_a_round_whose_puzzles_are_no_longer_hers_gets_those_that_are(server):
    with_mistakes(student := server.stranger(), 18)
    theirs = practise(student, "next")["puzzle"]["id"]
    name_as_own(student, NAMES[1])
    assert practise(student, "round")["left"] == 10
    hers = play_round(student)
    assert (len(hers), theirs in hers) == (10, False)
