"""Tests many records against a query at once."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tavla.rules.side import BAR, OFF, facing
from tavla.study.records import FIELDS, KINDS, PHASES
from tavla.study.schemas.search import Condition, Query

RECORD = np.dtype([(name, f"<{kind}") for name, kind in FIELDS.items()])

Table = NDArray[Any]
"""An array of records."""

_STANDINGS = {"ahead": np.less, "level": np.equal, "behind": np.greater}


def passing(records: Table, query: Query) -> NDArray[np.bool_]:
    """Whether each record is as a query asks, apart from its date, opponent and likeness."""
    passes = np.ones(len(records), bool)
    for test in _tests(records, query):
        passes &= test
    return passes


def _tests(records: Table, query: Query) -> Iterator[NDArray[np.bool_]]:
    if query.phases:
        yield np.array([phase in query.phases for phase in PHASES])[records["phase"]]
    if query.kinds:
        yield np.array([kind in query.kinds for kind in KINDS])[records["kind"]]
    if query.least_loss is not None:
        yield records["loss"] >= query.least_loss
    if query.most_loss is not None:
        yield records["loss"] <= query.most_loss
    if query.rolls:
        is_asked = np.zeros((7, 7), bool)
        for first, second in query.rolls:
            is_asked[first, second] = is_asked[second, first] = True
        yield is_asked[records["high"], records["low"]]
    if query.doubles is not None:
        yield (records["high"] == records["low"]) == query.doubles
    yield from _score_tests(records["own_needs"], records["other_needs"], query)
    yield from _pattern_tests(records["board"], query.pattern)


def _score_tests(own: Table, other: Table, query: Query) -> Iterator[NDArray[np.bool_]]:
    if query.own_needs:
        yield own == query.own_needs
    if query.other_needs:
        yield other == query.other_needs
    if query.standing:
        yield (own > 0) & _STANDINGS[query.standing](own, other)


def _pattern_tests(boards: Table, pattern: Sequence[Condition]) -> Iterator[NDArray[np.bool_]]:
    @functools.cache
    def checkers_on(place: int) -> Table:
        return np.ascontiguousarray(boards[:, place])

    @functools.cache  # spans can overlap
    def count_on(place: int, side: str, count: str) -> Table:
        checkers = checkers_on(place) & 15 if side == "own" else checkers_on(place) >> 4
        if count == "checkers":
            return checkers
        return (checkers > 1 if count == "points" else checkers == 1).view(np.uint8)

    for condition in pattern:
        found = sum(count_on(one, condition.side, condition.count) for one in _places(condition))
        yield np.logical_and(found >= condition.least, found <= condition.most)


def _places(condition: Condition) -> Sequence[int]:
    """A condition's places, in its side's own numbering."""
    if isinstance(place := condition.place, str):
        return [BAR if place == "bar" else OFF]
    first, last = sorted(place if condition.side == "own" else map(facing, place))
    return range(first, last + 1)
