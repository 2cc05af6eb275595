"""The bear-off tables, built on first use and kept in the cache folder."""

import contextlib
import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from tavla.engine.archive import read_archive, write_archive
from tavla.engine.compiler.cache_folder import cache_folder
from tavla.engine.kernels import bearoff
from tavla.engine.kernels.board import BOARD_BYTES, CHECKERS, HOME_POINTS, OFF, OPPONENT
from tavla.engine.kernels.dice import ROLLS
from tavla.engine.kernels.layout import Floats
from tavla.engine.kernels.plays import MAX_PLAYS
from tavla.rules.errors import FileError

_KIND, _VERSION = "bearoff", 1


def _home_boards() -> NDArray[np.int8]:
    """Every home board, in index order."""
    # Running totals of the checkers from the 6-point down; the last total sorts first.
    totals = np.array(
        list(itertools.combinations_with_replacement(range(CHECKERS + 1), HOME_POINTS))
    )
    totals = totals[np.lexsort(totals.T)]
    boards = np.zeros((len(totals), BOARD_BYTES), np.int8)
    boards[:, HOME_POINTS:OFF:-1] = np.diff(totals, prepend=0)
    boards[:, OFF] = CHECKERS - totals[:, -1]
    return boards


def _build() -> tuple[Floats, Floats]:
    boards = _home_boards()
    plays, seen = np.zeros(MAX_PLAYS, np.int64), np.zeros(OPPONENT, np.int32)
    one_sided = np.zeros((len(boards), 2, bearoff.MAX_ROLLS), np.float32)
    bearoff.fill_one_sided(boards, one_sided, np.zeros((len(boards), 2)), plays, seen)
    small = bearoff.TWO_SIDED_BOARDS
    two_sided = np.zeros((small, small), np.float32)
    results = np.zeros((small, ROLLS, bearoff.MAX_SMALL_PLAYS + 1), np.int16)
    bearoff.fill_two_sided(boards, two_sided, results, plays, seen)
    return one_sided, two_sided


@functools.cache
def bearoff_tables() -> tuple[Floats, Floats]:
    """The one-sided and the two-sided table."""
    folder = cache_folder()
    if folder is None:
        return _build()
    path = folder / "bearoff.npz"
    with contextlib.suppress(FileError):
        _, arrays = read_archive(path, _KIND, _VERSION)
        return arrays["one_sided"], arrays["two_sided"]
    one_sided, two_sided = _build()
    with contextlib.suppress(FileError):
        write_archive(path, _KIND, _VERSION, {}, {"one_sided": one_sided, "two_sided": two_sided})
    return one_sided, two_sided
