import numpy as np
import pytest

from tavla import Position, TavlaError
from tavla.engine import Engine
from tavla.engine.duels.games import Estimate, play_pairs
from tavla.engine.kernels.features import FEATURE_SIZES
from tavla.engine.kernels.layout import BOARD_ROWS, STACK_ROWS, new_scratch
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights, shipped_weights
from tavla.engine.workers import on_threads
from tavla.rules.dice import ALL_ROLLS
from tavla.rules.options import Rules
from tavla.rules.position import has_contact
from tavla.rules.side import Side
from tavla.training import gradients, replay, starts
from tavla.training.backprop import Backprop
from tavla.training.run import Plan, Run
from tavla.training.selfplay import RECORD_BYTES, play_game

from support.positions import ALLOWED, BAN, START


@pytest.fixture(scope="module")
def lessons():
    model = shipped_weights().model
    return play_game(model, new_scratch(model), np.random.default_rng(1))


def position_of(record):
    return Position(Side(tuple(record[:26].tolist())), Side(tuple(record[32:58].tolist())))


def plain_outputs(layers, records):
    """The network in a few lines, to hold the compiled ones against."""
    counts = records[:, np.r_[0:26, 32:58], None].astype(float)
    checkers = np.clip(counts - np.arange(STACK_ROWS), 0, [1] * (STACK_ROWS - 1) + [15])
    signal = np.hstack([checkers.reshape(-1, BOARD_ROWS), records[:, 64:] / FEATURE_SIZES])
    for layer in layers:
        sums = signal @ layer[:-1] + layer[-1]
        signal = np.maximum(sums, 0)
    return 1 / (1 + np.exp(-sums))


def test_the_network_that_plays_equals_the_one_that_is_trained(lessons):
    layers, records = shipped_weights().value, lessons.records
    wins = plain_outputs(layers, records)[:, 0]
    logits = Backprop(layers, len(records)).forward(records)[:, 0]
    assert 1 / (1 + np.exp(-logits)) == pytest.approx(wins, abs=1e-5)
    engine = Engine(Rules(hit_and_run=not records[0, -3]))
    assert [engine.evaluate(position_of(r)).win for r in records] == pytest.approx(wins, abs=1e-3)


def test_gradients_match_finite_differences(lessons, monkeypatch):
    monkeypatch.setattr(gradients, "_FIRING_PRICE", 0)
    layers = [layer.astype(float) for layer in shipped_weights().value]
    first = np.flatnonzero(lessons.rivals)[0] - 1
    records, targets, rivals = (array[first : first + 20] for array in lessons[:3])

    def loss():
        p = plain_outputs(layers, records)
        weights = np.stack([np.ones(20), targets[:, 0], 1 - targets[:, 0]], axis=1)
        entropy = -(targets * np.log(p) + (weights - targets) * np.log(1 - p)).sum()
        errors = 2 * p[:, 0] + p[:, 0] * p[:, 1] - (1 - p[:, 0]) * p[:, 2] - targets @ [2, 1, -1]
        gaps = (errors[::2] - errors[1::2])[rivals[1::2]]
        return (entropy + gradients._RIVAL_WEIGHT * (gaps @ gaps) / 2) / 20

    found, _ = gradients.value_gradients(shipped_weights().value, records, targets, rivals)
    for layer, gradient in zip(layers, found, strict=True):
        for row in (np.abs(gradient).max(axis=1).argmax(), -1):  # a weight, and a bias
            place, before = (row, np.abs(gradient[row]).argmax()), loss()
            layer[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], rel=0.01)


def test_a_rival_is_another_play_of_the_same_roll(lessons):
    rules = Rules(hit_and_run=not lessons.records[0, -3])
    rows = np.flatnonzero(lessons.rivals)
    assert len(rows) > 5
    for row in rows[:5]:
        before = position_of(lessons.records[row - 2 - lessons.rivals[row - 2]])
        both = {position_of(record) for record in lessons.records[row - 1 : row + 1]}
        by_roll = ({before.after(p) for p in before.legal_plays(r, rules)} for r in ALL_ROLLS)
        assert len(both) == 2
        assert any(both <= results for results in by_roll)


def test_made_up_starts_are_positions_of_their_kind():
    random = np.random.default_rng(0)
    for _ in range(300):
        back, late = (position_of(start(random)) for start in (starts.back_game, starts.late_hit))
        assert [Position.from_id(p.id) for p in (back, late)] == [back, late]
        anchors = [sum(n > 1 for n in side.counts[19:25]) for side in (back.mover, back.opponent)]
        assert max(anchors) >= 2
        assert has_contact(late)
        assert (late.mover.off > 0) != (late.opponent.off > 0)


def test_a_smaller_ring_of_positions_is_restored_oldest_first():
    stored = np.array([5, 6, 2, 3, 4])  # positions 0 to 6, in a ring of five
    arrays = {"records": np.tile(stored[:, None], RECORD_BYTES), "targets": np.zeros((5, 3))}
    ring = replay.Replay()
    ring.restore(arrays, positions=7)
    assert ring.snapshot()["records"][:, 0].tolist() == [2, 3, 4, 5, 6]


def test_a_widened_network_begins_as_it_was(tmp_path):
    plan = Plan(games=8, seed=1, rate=1e-9, start_from="shipped", widths="1024, 64, 192")
    run = Run.begin(tmp_path, plan)
    list(run.train(1e9, map))
    second = shipped_weights().value[1].shape[1]
    assert [w.shape[1] for w in Weights.load(run.network_path).value] == [1024, second, 192, 3]
    wins = [engine.evaluate(START).win for engine in (Engine(), Engine(weights=run.network_path))]
    assert wins[0] == pytest.approx(wins[1], abs=1e-3)


@pytest.mark.parametrize("widths", ["", "512", "500,256,128", "2048,256,128", "a,b,c"])
def test_bad_widths(tmp_path, widths):
    with pytest.raises(TavlaError, match="--widths takes three multiples of 64"):
        Run.begin(tmp_path, Plan(games=8, seed=1, rate=0.001, widths=widths))


def test_a_resumed_run_makes_the_same_network(tmp_path):
    plan = Plan(games=24, seed=3, rate=0.001, start_from="shipped")
    whole = Run.begin(tmp_path / "whole", plan)
    list(whole.train(1e9, map))
    broken = Run.begin(tmp_path / "broken", plan).train(0, map)
    next(broken), next(broken)
    resumed = Run.resume(tmp_path / "broken")
    assert resumed.games == 16
    list(resumed.train(1e9, map))
    first, second = (Weights.load(run.network_path) for run in (whole, resumed))
    assert all(map(np.array_equal, first.arrays().values(), second.arrays().values()))
    assert first.recipe[:-1] == Weights.load(SHIPPED_WEIGHTS).recipe
    assert first.recipe[-1]["games"] == 24


@pytest.mark.thorough
def test_a_short_run_from_nothing_learns_to_beat_where_it_began(tmp_path):
    players = []
    for games in (320, 8):
        run = Run.begin(tmp_path / str(games), Plan(games=games, seed=1, rate=0.02))
        list(run.train(1e9, map))
        engine = Engine(weights=run.network_path, threads=1)
        players.append(lambda position, roll, e=engine: e.best_play(position, roll, plies=0))
    results = play_pairs(tuple(players), BAN, pairs=150, seed=0, workers=map)
    estimate = Estimate.of([points.adjusted for points in results])
    assert estimate.mean - estimate.margin > 0.3


def test_a_duel_is_mirrored_seeded_and_steadier_without_luck():
    engine = Engine(ALLOWED, threads=1)

    def best(position, roll):
        return engine.best_play(position, roll, plies=0)

    def weaker(position, roll):
        return engine.best_play(position, roll, level=3)

    def play(first, second, pairs, threads):
        return list(
            play_pairs((first, second), ALLOWED, pairs=pairs, seed=1, workers=on_threads(threads))
        )

    assert play(best, best, 3, 1) == [(0, 0)] * 3
    results = play(best, weaker, 24, 2)
    assert results[:5] == play(best, weaker, 5, 1)
    scored, adjusted = map(Estimate.of, zip(*results, strict=True))
    assert adjusted.margin < min(adjusted.mean, scored.margin / 2)
    assert abs(adjusted.mean - scored.mean) < scored.margin + adjusted.margin
