import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tavla import Position, TavlaError
from tavla.engine import Engine, SearchCancelledError
from tavla.rules.dice import ALL_ROLLS

from support.positions import ALLOWED, HITTER_STAYS, START, situations


def points(chances):
    return 2 * chances.win - 1 + chances.win_mars - chances.lose_mars


@pytest.mark.parametrize(("plies", "measured"), [(0, 1.89), (2, 0.90)])
@pytest.mark.thorough
def test_error_on_the_reference_decisions_is_as_the_manual_says(reference, plies, measured):
    engine, losses = Engine(ALLOWED), []
    for case in reference("decisions.jsonl"):
        position = Position.from_id(case["position"])
        play = engine.best_play(position, case["roll"], plies=plies)
        losses.append(case["loss"][position.after(play).id])
    assert 1000 * sum(losses) / len(losses) == pytest.approx(measured, rel=0.15)


@pytest.mark.parametrize("plies", range(4))
def test_known_opening_plays(engine, plies):
    best = [str(engine.best_play(START, roll, plies=plies)) for roll in ("31", "61", "65")]
    assert best == ["8/5 6/5", "13/7 8/7", "24/13"]


@pytest.mark.parametrize("away", [None, (1, 3)])
def test_one_ply_is_the_mean_of_the_best_replies(engine, decisions, away):
    for position, _ in decisions[::10]:
        mean = [0, 0, 0]
        for roll in ALL_ROLLS:
            best = engine.rank_plays(position, roll, plies=0, away=away)[0].chances
            for index, chance in enumerate(dataclasses.astuple(best)):
                mean[index] += chance * len(set(roll)) / 36
        found = dataclasses.astuple(engine.evaluate(position, plies=1, away=away))
        # One point from victory, equally good plays can differ in their chance of a mars.
        counting = slice(None) if away is None else slice(0, 3, 2)
        assert found[counting] == pytest.approx(mean[counting], abs=3e-4)


@pytest.mark.parametrize("plies", [2, 3])
def test_a_deeper_value_is_near_the_mean_of_the_shallower_ones(engine, decisions, plies):
    for position, _ in decisions[1:8:2]:
        mean = 0
        for roll in ALL_ROLLS:
            after = position.after(engine.best_play(position, roll, plies=0))
            mean -= points(engine.evaluate(after, plies=plies - 1)) * len(set(roll)) / 36
        assert points(engine.evaluate(position, plies=plies)) == pytest.approx(mean, abs=0.005)


@pytest.mark.parametrize("plies", range(3))
def test_a_ranking_is_whole_ordered_and_led_by_the_best_play(plies):
    engines = {}
    for position, roll, rules in situations(150, seed=8):
        engine = engines.get(rules) or engines.setdefault(rules, Engine(rules, threads=1))
        ranked = engine.rank_plays(position, roll, plies=plies)
        assert sorted(str(e.play) for e in ranked) == sorted(
            map(str, position.legal_plays(roll, rules))
        )
        assert [e.equity for e in ranked] == sorted((e.equity for e in ranked), reverse=True)
        assert (ranked[0].play, ranked[0].plies) == (
            engine.best_play(position, roll, plies=plies),
            plies,
        )
        for entry in ranked:
            assert entry.equity == pytest.approx(points(entry.chances))
            assert (
                0
                <= entry.chances.win_mars
                <= entry.chances.win
                <= 1 - entry.chances.lose_mars + 1e-9
            )


def test_results_depend_on_neither_order_nor_threads(engine, decisions):
    expected = [engine.rank_plays(*decision) for decision in decisions[:40]]
    shared = Engine(threads=3)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda decision: shared.rank_plays(*decision), decisions[39::-1]))
    assert found[::-1] == expected
    assert shared.evaluate(START, plies=3) == engine.evaluate(START, plies=3)


def test_the_network_is_told_the_rules(engine):
    assert Engine(ALLOWED).evaluate(HITTER_STAYS) != engine.evaluate(HITTER_STAYS)


def test_a_search_stops_part_way_when_cancelled(engine):
    class AfterAWhile(threading.Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 10

    cancel = AfterAWhile()
    with pytest.raises(SearchCancelledError):
        engine.rank_plays(START, "21", plies=3, cancel=cancel)
    assert cancel.looks == 11


@pytest.mark.parametrize("plies", range(4))
@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "away", "expected"),
    [
        ({2: 2, 1: 2}, {6: 14}, "21", None, "2/off 1/off"),  # sure to win: bear off
        ({6: 10, 5: 4, 1: 1}, {1: 1}, "61", None, "6/off 1/off"),  # sure to lose: the same
        ({12: 1, 6: 13, 1: 1}, {1: 1}, "61", (3, 1), "12/6 1/off"),  # a mars costs nothing more
        ({12: 1, 7: 1, 6: 13}, {1: 1}, "61", (3, 1), "12/6 7/6"),
        ({24: 1, 12: 3, 6: 11}, {2: 1}, "66", None, "24/18 12/6(3)"),
    ],
)
def test_decided_games_are_played_as_a_person_would(
    engine, plies, mover, opponent, roll, away, expected
):
    play = engine.best_play(Position.from_points(mover, opponent), roll, plies=plies, away=away)
    assert str(play) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"plies": 4},
        {"plies": -1},
        {"plies": 1.0},
        {"deep": "yes"},
        {"away": (0, 1)},
        {"away": (1, 26)},
        {"away": 3},
        {"away": "12"},
    ],
)
def test_bad_options(engine, options):
    with pytest.raises(TavlaError, match=next(iter(options))):
        engine.best_play(START, "31", **options)


def test_a_finished_game_has_no_evaluation(engine):
    finished = Position.from_points({6: 15}, {})
    for ask in (lambda: engine.evaluate(finished), lambda: engine.rank_plays(finished, "31")):
        with pytest.raises(TavlaError, match="the game is over"):
            ask()
