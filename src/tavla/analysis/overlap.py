"""Tells which files hold the same games, also if one is damaged or was saved halfway."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from tavla.formats.transcript import Game, Problem, identity_of

Item = TypeVar("Item")

_TURNS = 10  # two games all but never share so many rolls and plays by chance


def match_keys(games: Sequence[Game], problems: Sequence[Problem]) -> dict[str, bool]:
    """Digests of the match's beginning, and of each game's first and last turns.

    Files that share one overlap. Each comes with whether it begins a game without a fault.
    """
    faulty = {problem.game for problem in problems}
    keys = {identity_of(games).beginning: False} if any(game.turns for game in games) else {}
    for game in games:
        if len(game.turns) >= _TURNS:
            ends = game.turns[:_TURNS], game.turns[-_TURNS:]
            first, last = (identity_of([replace(game, turns=turns)]).whole for turns in ends)
            keys |= {last: False, first: game.number not in faulty}
    return keys


def without_overlap(keys: Mapping[Item, Iterable[str]]) -> list[Item]:
    """The items, in their order, less each that shares a key with one that was taken before."""
    items: list[Item] = []
    taken: set[str] = set()
    for item, own in keys.items():
        if taken.isdisjoint(own):
            items.append(item)
            taken.update(own)
    return items
