"""Who stands where. Entrants whom no tie-break parts share a place."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tavla.club.tournament.model import Pairing, Side, Tournament

Key = Callable[[int], tuple[float, ...]]


class Standing(NamedTuple):
    """`tie_break` is a league's wins among those with as many, or in Swiss the opponents' wins."""

    entrant: int
    place: int
    wins: int
    losses: int
    tie_break: int
    difference: int


def standings(tournament: Tournament) -> list[Standing]:
    """All entrants, the best first. A bye is a win in Swiss alone, once its round is over."""
    kind = tournament.terms.format
    decided = [pairing for pairing in tournament.pairings.values() if pairing.is_decided]
    matches = [pairing for pairing in decided if pairing.is_match]
    wins = Counter(pairing.advancing for pairing in matches)
    if kind == "swiss":
        open_rounds = {p.round for p in tournament.pairings.values() if not p.is_decided}
        wins.update(p.advancing for p in decided if not (p.is_match or p.round in open_rounds))
    losses = Counter(side for p in matches for side in p.sides if side != p.advancing)
    tie_break, difference = Counter[Side](), Counter[Side]()
    for pairing in matches:
        own, other = (min(points, pairing.length) for points in pairing.score or (0, 0))
        for (side, opponent), lead in zip(
            _both_ways(pairing), (own - other, other - own), strict=True
        ):
            difference[side] += lead
            if kind == "swiss":
                tie_break[side] += wins[opponent]
            elif kind == "league" and side == pairing.advancing:
                tie_break[side] += wins[side] == wins[opponent]
    key: Key = (
        _reach(tournament)
        if kind == "knockout"
        else lambda e: (wins[e], tie_break[e], difference[e])
    )
    entrants = [entrant.id for entrant in tournament.listed()]
    rows: list[Standing] = []
    for _, tied in itertools.groupby(sorted(entrants, key=key, reverse=True), key):
        place = len(rows) + 1
        rows += [Standing(e, place, wins[e], losses[e], tie_break[e], difference[e]) for e in tied]
    return rows


def consolation_winner(tournament: Tournament) -> int | None:
    """The entrant who has won the consolation draw."""
    draw = [pairing for pairing in tournament.in_order() if pairing.draw == "consolation"]
    return draw[-1].advancing or None if draw else None


def _both_ways(pairing: Pairing) -> list[tuple[Side, ...]]:
    return [pairing.sides, pairing.sides[::-1]]


def _reach(tournament: Tournament) -> Key:
    """By the round in which each went out of the main draw."""
    main = (p for p in tournament.pairings.values() if p.draw == "main" and p.outcome)
    out = {side: p.round for p in main for side in p.sides if side != p.advancing}
    return lambda entrant: (out.get(entrant, math.inf),)
