"""Who stands where. Entrants whom no tie-break parts share a place."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tavla.club.tournament.model import Side, Tournament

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
    records = {
        entrant.id: tournament.pairings.record(entrant.id) for entrant in tournament.listed()
    }
    wins = Counter[Side]({entrant: len(own.beaten) for entrant, own in records.items()})
    tie_break = Counter[Side]()
    if kind == "swiss":
        pairings = tournament.pairings.values()
        open_rounds = {pairing.round for pairing in pairings if not pairing.is_decided}
        wins.update(p.advancing for p in pairings if not (p.is_match or p.round in open_rounds))
    for entrant, own in records.items():
        if kind == "swiss":
            tie_break[entrant] = sum(wins[opponent] for opponent in own.beaten + own.lost_to)
        elif kind == "league":
            tie_break[entrant] = operator.countOf(map(wins.get, own.beaten), wins[entrant])
    key: Key = (
        _reach(tournament)
        if kind == "knockout"
        else lambda e: (wins[e], tie_break[e], records[e].difference)
    )
    rows: list[Standing] = []
    for _, tied in itertools.groupby(sorted(records, key=key, reverse=True), key):
        place = len(rows) + 1
        rows += [
            Standing(
                e, place, wins[e], len(records[e].lost_to), tie_break[e], records[e].difference
            )
            for e in tied
        ]
    return rows


def winners(tournament: Tournament) -> list[int]:
    """The entrants in first place, once it is over."""
    found = standings(tournament) if tournament.phase == "over" else []
    return [standing.entrant for standing in found if standing.place == 1]


def consolation_winner(tournament: Tournament) -> int | None:
    """The entrant who has won the consolation draw."""
    pairings = tournament.in_order() if tournament.terms.format == "knockout" else []
    draw = [pairing for pairing in pairings if pairing.draw == "consolation"]
    return draw[-1].advancing or None if draw else None


def _reach(tournament: Tournament) -> Key:
    """By the round in which each went out of the main draw."""
    main = (p for p in tournament.pairings.values() if p.draw == "main" and p.outcome)
    out = {side: p.round for p in main for side in p.sides if side != p.advancing}
    return lambda entrant: (out.get(entrant, math.inf),)
