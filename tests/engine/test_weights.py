import dataclasses
import pickle

import numpy as np
import pytest

from tavla import TavlaError
from tavla.engine import Engine
from tavla.engine.archive import write_archive
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights

from support.positions import START

SHIPPED = Weights.load(SHIPPED_WEIGHTS)
BYTES = SHIPPED_WEIGHTS.read_bytes()


def test_the_shipped_network_is_small_and_carries_its_recipe():
    assert len(BYTES) <= 3_000_000
    assert SHIPPED.recipe
    assert all(set(run) == {"command", "games", "core_hours", "seed"} for run in SHIPPED.recipe)


def test_saved_weights_give_the_same_values(tmp_path, engine):
    SHIPPED.save(tmp_path / "copy.npz")
    assert Engine(weights=tmp_path / "copy.npz").evaluate(START) == engine.evaluate(START)


@pytest.mark.parametrize(
    "content",
    [b"", b"text", BYTES[:100_000], BYTES[:5000] + b"\x55" * 8 + BYTES[5008:], pickle.dumps([1])],
    ids=["empty", "text", "cut short", "changed", "pickle"],
)
def test_damaged_weights(tmp_path, content):
    (tmp_path / "bad.npz").write_bytes(content)
    with pytest.raises(TavlaError, match=r"bad\.npz is damaged"):
        Engine(weights=tmp_path / "bad.npz")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda layer: layer[1:], "does not fit this engine: value1"),
        (lambda layer: layer[:, :100], "does not fit"),
        (lambda layer: layer * np.float32("nan"), "not finite"),
        (lambda layer: layer.astype(int), "no float32 matrix"),
    ],
)
def test_mismatched_weights(tmp_path, change, words):
    layers = [change(SHIPPED.value[0]), *SHIPPED.value[1:]]
    dataclasses.replace(SHIPPED, value=layers).save(tmp_path / "other.npz")
    with pytest.raises(TavlaError, match=words):
        Engine(weights=tmp_path / "other.npz")


@pytest.mark.parametrize(
    ("kind", "version", "words"),
    [("network", 2, "format 2"), ("checkpoint", 1, "not a Tavla network")],
)
def test_other_formats(tmp_path, kind, version, words):
    write_archive(tmp_path / "other.npz", kind, version, {}, SHIPPED.arrays())
    with pytest.raises(TavlaError, match=words):
        Engine(weights=tmp_path / "other.npz")


@pytest.mark.parametrize("silent", [64, 128])
def test_silent_units_in_a_wider_pruner_change_no_search(tmp_path, engine, silent):
    hidden, output = SHIPPED.pruner
    wider = [np.pad(hidden, ((0, 0), (silent, 0))), np.pad(output, ((silent, 0), (0, 0)))]
    dataclasses.replace(SHIPPED, pruner=wider).save(tmp_path / "wider.npz")
    ranked = Engine(weights=tmp_path / "wider.npz").rank_plays(START, (4, 3), plies=2)
    assert ranked == engine.rank_plays(START, (4, 3), plies=2)
