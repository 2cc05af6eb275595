import numpy as np
import pytest

from tavla import Position
from tavla.engine import Engine
from tavla.engine.boards import START_BOARD
from tavla.engine.engine import shipped_model
from tavla.engine.kernels.layout import new_scratch
from tavla.engine.levels import LEVELS, choose_play
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights
from tavla.rules.options import Rules
from tavla.rules.side import Side
from tavla.training import gradients
from tavla.training.duel import Estimate, duel
from tavla.training.run import Plan, Run
from tavla.training.selfplay import play_game
from tavla.training.workers import Threads

from support.positions import ALLOWED, BAN

ONE_CORE = Threads(1)


@pytest.fixture(scope="module")
def lessons():
    model = shipped_model()
    return play_game(model, new_scratch(model), START_BOARD, np.random.default_rng(1))


def test_the_compiled_network_equals_the_one_that_is_trained(lessons):
    logits = gradients.forward(Weights.load(SHIPPED_WEIGHTS).value, lessons.records)[-1]
    engine = Engine(Rules(hit_and_run=not lessons.records[0, -3]))
    for record, logit in zip(lessons.records.tolist(), logits[:, 0], strict=True):
        position = Position(Side(tuple(record[:26])), Side(tuple(record[32:58])))
        assert engine.evaluate(position).win == pytest.approx(1 / (1 + np.exp(-logit)), abs=1e-3)


def test_gradients_match_finite_differences(lessons, monkeypatch):
    monkeypatch.setattr(gradients, "_FIRING_PRICE", 0)
    layers = [layer.astype(float) for layer in Weights.load(SHIPPED_WEIGHTS).value]
    records, targets = lessons.records[:20], lessons.targets[:20]

    def loss():
        p = 1 / (1 + np.exp(-gradients.forward(layers, records)[-1]))
        weights = np.stack([np.ones(20), targets[:, 0], 1 - targets[:, 0]], axis=1)
        return -(targets * np.log(p) + (weights - targets) * np.log(1 - p)).sum() / 20

    for layer, gradient in zip(
        layers, gradients.value_gradients(layers, records, targets)[0], strict=True
    ):
        place, before = np.unravel_index(np.abs(gradient).argmax(), layer.shape), loss()
        layer[place] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], rel=0.01)


def test_a_resumed_run_makes_the_same_network(tmp_path):
    plan = Plan(games=40, seed=3, rate=0.001, start_from="shipped")
    whole = Run.begin(tmp_path / "whole", plan)
    list(whole.train(1e9, ONE_CORE))
    broken = Run.begin(tmp_path / "broken", plan).train(0, ONE_CORE)
    next(broken), next(broken)
    resumed = Run.resume(tmp_path / "broken")
    assert resumed.games == 16
    list(resumed.train(1e9, ONE_CORE))
    first, second = (Weights.load(run.network_path) for run in (whole, resumed))
    assert all(map(np.array_equal, first.arrays().values(), second.arrays().values()))
    assert first.recipe[:-1] == Weights.load(SHIPPED_WEIGHTS).recipe
    assert first.recipe[-1]["games"] == 40


@pytest.mark.thorough
def test_a_short_run_from_nothing_learns_to_beat_where_it_began(tmp_path):
    players = []
    for games in (320, 8):
        run = Run.begin(tmp_path / str(games), Plan(games=games, seed=1, rate=0.02))
        list(run.train(1e9, ONE_CORE))
        engine = Engine(weights=run.network_path, threads=1)
        players.append(lambda position, roll, e=engine: e.best_play(position, roll, plies=0))
    results = duel(tuple(players), BAN, pairs=15, seed=0, workers=ONE_CORE)
    estimate = Estimate.of([points.adjusted for points in results])
    assert estimate.mean - estimate.margin > 0.3


def test_a_duel_is_mirrored_seeded_and_steadier_without_luck():
    engine = Engine(ALLOWED, threads=1)

    def best(position, roll):
        return engine.best_play(position, roll, plies=0)

    def weaker(position, roll):
        return choose_play(engine, LEVELS[3], position, roll)

    def play(first, second, pairs, threads):
        return list(duel((first, second), ALLOWED, pairs=pairs, seed=1, workers=Threads(threads)))

    assert play(best, best, 3, 1) == [(0, 0)] * 3
    results = play(best, weaker, 40, 2)
    assert results[:5] == play(best, weaker, 5, 1)
    scored, adjusted = map(Estimate.of, zip(*results, strict=True))
    assert adjusted.margin < min(adjusted.mean, scored.margin / 2)
    assert abs(adjusted.mean - scored.mean) < scored.margin + adjusted.margin
