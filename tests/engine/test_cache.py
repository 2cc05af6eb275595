import errno

import pytest

from tavla import Position
from tavla.engine import Engine, weights
from tavla.engine.compiler import code_cache
from tavla.engine.compiler.cache_folder import cache_folder, fingerprint
from tavla.engine.compiler.jit import kernel

from support.positions import START


def doubled(number):
    return 2 * number


def compiles():
    """Whether a fresh copy of a kernel has to be compiled, as in a new process."""
    compiled = kernel(doubled)
    assert compiled(21) == 42
    return not compiled.stats.cache_hits


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(code_cache, "cache_folder", lambda: tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda content: content[: len(content) // 2],
        lambda content: bytes(len(content)),
        lambda content: content[:900] + bytes(64) + content[964:],
    ],
    ids=["empty", "cut short", "zeros", "a hole"],
)
def test_a_damaged_kernel_is_compiled_and_kept_again(folder, damage):
    assert [compiles(), compiles()] == [True, False]
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_full_disk_only_means_compiling_again(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert [compiles(), compiles()] == [True, True]
    assert not list(folder.iterdir())


def test_a_first_play_does_not_wait_for_the_bear_off_tables(monkeypatch):
    def too_slow():
        raise TimeoutError

    monkeypatch.setattr(weights, "bearoff_tables", too_slow)
    engine = Engine(weights=weights.SHIPPED_WEIGHTS)
    assert str(engine.best_play(START, "31", plies=0)) == "8/5 6/5"
    with pytest.raises(TimeoutError):  # one of its plays leads to a bear-off
        engine.best_play(Position.from_points({7: 1, 6: 4}, {6: 5}), "21", plies=0)


def test_a_change_in_any_kernel_file_changes_the_cache_folder(tmp_path):
    (tmp_path / "caller.py").write_text("a")
    (tmp_path / "called.py").write_text("b")
    before = fingerprint(tmp_path)
    (tmp_path / "called.py").write_text("c")
    assert fingerprint(tmp_path) != before


def test_a_cache_folder_that_cannot_be_made_means_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TAVLA_CACHE_DIR", str(tmp_path / "file"))
    assert cache_folder.__wrapped__() is None
