import pytest

from tavla.analysis.puzzles import judge_answer
from tavla.analysis.review import review_game
from tavla.engine import Engine
from tavla.engine.boards import boards_of
from tavla.engine.match_equity import goal_at
from tavla.engine.search.effort import Rollout, Search
from tavla.formats.record_games import games_of

from support.matches import played_match
from support.positions import BAN, START


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


@pytest.fixture(scope="module")
def game(engine):
    def choose(state):
        return engine.best_play(state.position, state.roll, level=2)

    return games_of(played_match(3, choose=choose, length=3)).games[0]


@pytest.fixture(scope="module")
def review(engine, game):
    return review_game(engine, game, 2)


@pytest.mark.parametrize("searched", [1, 2])
def test_a_turn_beyond_a_search_adds_what_one_more_ply_does(engine, game, searched):
    def chances(boards, effort):
        return evaluator.finish(evaluator.chances(boards, goal_at((2, 3), BAN), effort))

    evaluator, boards = engine._evaluator, boards_of(turn.position for turn in game.turns[6:18])
    added = chances(boards, Search(searched + 1)) - chances(boards, Search(searched))
    most = abs(added).max(axis=1).argmax()
    found = chances(boards[[most]], Rollout(range(1296), plies=searched + 1, searched=searched))
    assert found[0] == pytest.approx(added[most], abs=0.3 * abs(added).max())


def test_each_mark_and_near_miss_is_judged_more_deeply(engine, game, review):
    deeper = 0
    for number, verdict in enumerate(review.verdicts):
        turn, (ranked, played, _) = verdict.turn, verdict.comparison
        away = review.stakes(number).away
        first = engine.compare(turn.position, turn.roll, turn.play, away=away, shown=3)
        is_close = first.loss >= 0.02
        assert (ranked[0].plies, played.plies) == ((6, 6) if is_close else (2, 2))
        assert verdict.loss == pytest.approx(first.loss, abs=0.04 * is_close)
        assert [one.equity for one in ranked] == sorted(one.equity for one in ranked)[::-1]
        assert played.chances.equity == pytest.approx(played.equity)
        deeper += verdict.loss != first.loss
    assert deeper > 5
    assert max(one.best.plies for one in review_game(engine, game, 1).verdicts) == 1


def test_a_puzzle_judges_a_play_as_its_review_did(engine, review):
    marked = [(n, one) for n, one in enumerate(review.verdicts) if one.mark]
    assert len(marked) > 5
    for number, verdict in marked:
        turn, scores = verdict.turn, [review.stakes(number).away]
        found = judge_answer(engine, turn.position, turn.roll, scores, turn.play)
        assert (found.is_right, found.ranked) == (False, verdict.comparison.ranked)


def test_a_loss_near_a_limit_gets_more_games(engine, monkeypatch):
    def games_for(limit):
        played = []
        monkeypatch.setattr(Rollout, "rolls", lambda one: played.extend(one.games) or rolls(one))
        engine.confirm(START, found, [limit], away=None)
        return len(played)

    rolls = Rollout.rolls
    found = engine.compare(START, (2, 1), START.parse_play("24/21", "21"), away=None, shown=3)
    assert games_for(1.0) == 12
    assert games_for(engine.confirm(START, found, [], away=None).loss) > 12
