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
from tavla.training import gradients, replay, selfplay, starts
from tavla.training.backprop import Backprop
from tavla.training.run import Plan, Run
from tavla.training.selfplay import MOST_LINES, RECORD_BYTES, Lessons, play_game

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
    monkeypatch.setattr(gradients, "_OUTLIER", 0.01)
    first = np.flatnonzero(lessons.rivals)[0] - 1
    records, targets, rivals = (array[first : first + 16] for array in lessons[:3])

    def loss():
        p = plain_outputs(layers, records)
        weights = np.stack([np.ones(16), targets[:, 0], 1 - targets[:, 0]], axis=1)
        entropy = -(targets * np.log(p) + (weights - targets) * np.log(1 - p)).sum()
        errors = 2 * p[:, 0] + p[:, 0] * p[:, 1] - (1 - p[:, 0]) * p[:, 2] - targets @ [2, 1, -1]
        groups = np.split(errors, np.flatnonzero(~rivals)[1:])
        apart = np.abs(np.concatenate([group - group.mean() for group in groups]))
        pull = np.minimum(apart, gradients._OUTLIER)
        return (entropy + gradients._RIVAL_WEIGHT * pull @ (apart - pull / 2)) / 16

    found, _ = gradients.value_gradients(shipped_weights().value, records, targets, rivals)
    for layer, gradient in zip(layers, found, strict=True):
        for row in (np.abs(gradient).max(axis=1).argmax(), -1):  # a weight, and a bias
            place, before = (row, np.abs(gradient[row]).argmax()), loss()
            layer[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], rel=0.01)


def test_rivals_are_plays_of_one_roll_and_go_on_with_the_same_dice(lessons):
    rules = Rules(hit_and_run=not lessons.records[0, -3])
    groups = np.split(lessons.records, np.flatnonzero(~lessons.rivals)[1:])
    groups = [[position_of(record) for record in group] for group in groups]

    def one_roll_leads(befores, afters):
        return any(
            all(
                after in {before.after(play) for play in before.legal_plays(roll, rules)}
                for before, after in zip(befores, afters, strict=True)
            )
            for roll in ALL_ROLLS
        )

    first = next(index for index, group in enumerate(groups) if len(set(group)) > 1)
    lines = groups[first : first + 4]
    assert all(map(one_roll_leads, lines[:-1], lines[1:]))


def test_errors_are_carried_back_along_each_line_and_not_past_a_poor_play():
    errors = np.array(
        [[0, 0, 0], [0, 0, 0], [4, 2, 0], [0, 0, 2], [8, 0, 4], [9, 9, 9]], np.float32
    )
    follower, is_cut_off = np.array([2, 3, 4, 4, 5, 6]), np.arange(6) == 5
    targets = np.zeros_like(errors)
    trace = selfplay._Trace(errors, follower, is_cut_off, np.zeros(6, bool))
    selfplay._carry_errors_back(targets, trace, 6, 0.5)
    assert targets.tolist() == [[0, 0, 2], [2, 1, 1], [-4, 2, 0], [-4, 2, 0], [0, 0, 0], [0, 0, 0]]


def test_a_batch_has_whole_groups_and_the_steps_use_all_alike():
    sizes = np.random.default_rng(0).integers(1, MOST_LINES + 1, 3000)
    groups = np.repeat(np.arange(len(sizes)), sizes)[: replay._LEAST_WINDOW]
    ring, rivals = replay.Replay(), np.diff(groups, prepend=-1) == 0
    ring.add(Lessons(np.zeros((len(groups), RECORD_BYTES)), groups[:, None], rivals, *[None] * 3))
    used = []
    for step in range(8):
        _, targets, rivals = ring.batch(1024, step)
        drawn = np.split(targets[:, 0].astype(int), np.flatnonzero(~rivals)[1:])[:-1]
        assert all(group.tolist() == groups[groups == group[0]].tolist() for group in drawn)
        used += [group[0] for group in drawn]
    assert len(set(used)) > 0.9 * groups[-1]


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
