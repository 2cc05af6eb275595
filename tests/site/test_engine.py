"""The kernels in WebAssembly against the native ones. A compiler can get either wrong silently."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tavla import Position

from support import engine_answers as native
from support.positions import START, situations
from support.two_engines import ANSWERS, ROUNDING, disagreements, self_play

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def ask(site):
    """Call a function of `engine_answers` in the built site's Python."""
    command = ["node", Path(__file__).with_name("engine.js"), site, ANSWERS]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def call(*question):
            print(json.dumps(question), file=node.stdin, flush=True)
            line = node.stdout.readline()
            assert line, "Pyodide has failed: see the standard error"
            return json.loads(line)

        yield call


@pytest.mark.parametrize(
    ("count", "hit_and_run", "options"),
    [
        (300, False, {"plies": 0}),
        (100, False, {"plies": 2}),
        (40, True, {"plies": 2, "away": (2, 3)}),
        pytest.param(20, False, {"plies": 3}, marks=pytest.mark.before_release),
    ],
    ids=str,
)
def test_it_chooses_the_native_play(ask, count, hit_and_run, options):
    decisions = self_play(count, seed=count, hit_and_run=hit_and_run, apart=3)
    assert disagreements(ask, decisions, hit_and_run, options)[1] == []


def test_the_comparison_notices_a_worse_engine():
    def shallow(_, decisions, hit_and_run, _options):
        return native.plays(decisions, hit_and_run, {"plies": 0})

    assert disagreements(shallow, self_play(40, seed=1), False, {"plies": 2})[1]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_weak_level_makes_the_same_mistakes(ask, level):
    question = self_play(40, seed=level), False, {"level": level}
    theirs, ours = ask("plays", *question), native.plays(*question)
    assert [result for result, _ in theirs] == [result for result, _ in ours]


@pytest.mark.parametrize(("plies", "count"), [(0, 400), (1, 40), (2, 10)])
def test_it_gives_the_native_chances_also_in_odd_positions(ask, plies, count):
    names = [name for name, _ in self_play(count, seed=plies, apart=5)]
    names += [position.id for position, *_ in situations(count, plies) if not position.is_over]
    theirs, ours = ask("chances", names, plies), native.chances(names, plies)
    np.testing.assert_allclose(theirs, ours, rtol=0, atol=ROUNDING)


@pytest.mark.parametrize("plies", [0, 1])
def test_it_gives_the_native_map_of_rolls(ask, plies):
    ours = native.roll_map(START.id, plies)
    assert ask("roll_map", START.id, plies) == pytest.approx(ours, abs=ROUNDING)


def test_it_gives_the_native_luck_and_rolls_out_on_the_same_dice(ask):
    late = Position.from_points({13: 2, 8: 3, 6: 5, 5: 5}, {22: 2, 6: 5, 5: 4, 4: 4})
    for name in (START.id, late.id):
        assert ask("luck", name, "43") == pytest.approx(native.luck(name, "43"), abs=ROUNDING)
        ours = native.rollout(name, "43", 3)
        assert ask("rollout", name, "43", 3) == pytest.approx(ours, abs=ROUNDING)


def test_it_builds_the_native_bear_off_tables_to_the_bit(ask):
    assert ask("tables") == native.tables()


@pytest.mark.parametrize(("item", "step", "named"), [("i4", 1, "<i4[2]"), ("i1", 2, "with gaps")])
def test_a_kernel_refuses_an_array_that_it_would_misread(ask, item, step, named):
    refusal = ask("refusal", item, step)
    assert named in refusal
    assert refusal.endswith("was not compiled for the browser")


@pytest.mark.parametrize("plies", [0, 2])
@pytest.mark.before_release
def test_it_chooses_the_native_play_on_the_reference_decisions(ask, reference, plies):
    decisions = [(case["position"], case["roll"]) for case in reference("decisions.jsonl")]
    assert disagreements(ask, decisions, True, {"plies": plies})[1] == []
