"""Who stands where. Entrants whom no tie-break parts share a place."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from tavla.club.tournament import groups, knockout, league
from tavla.club.tournament.model import Side, Tournament, placed


class Standing(NamedTuple):
    """`tie_break` is a league's wins among those with as many, or in Swiss the opponents' wins.

    With groups, all but `place` is about her group. She `advances` once she is in the knockout.
    """

    entrant: int
    place: int
    wins: int
    losses: int
    tie_break: int
    difference: int
    group: int | None = None
    group_place: int | None = None
    advances: bool = False
    by_lot: bool = False


def standings(tournament: Tournament) -> list[Standing]:
    """All entrants, the best first. Those who have come to no match are last."""
    rows = {}
    for entrant in tournament.listed():
        own = tournament.pairings.record(entrant.id)
        rows[entrant.id] = Standing(
            entrant.id, 1, len(own.beaten), len(own.lost_to), 0, own.difference
        )
    if not tournament.order:
        return list(rows.values())
    rank = {"knockout": _knockout, "league": _league, "swiss": _swiss, "groups": _groups}
    keys, absent = rank[tournament.terms.format](tournament, rows), tournament.absent()
    places = placed({one: () if one in absent else key for one, key in keys.items()})
    highest = dict.fromkeys(absent, 2) | knockout.highest_places(tournament)
    found = (rows[one]._replace(place=max(places[one], highest.get(one, 1))) for one in places)
    return sorted(found, key=lambda row: row.place)


def are_final(tournament: Tournament) -> bool:
    """Whether it is over, or has only matches of the consolation left, which decide no place."""
    waiting = (record.next for record in tournament.records() if record.next)
    return bool(tournament.order) and all(pairing.draw == "consolation" for pairing in waiting)


def winners(tournament: Tournament) -> list[int]:
    """The entrants in first place, once the places are final."""
    found = standings(tournament) if are_final(tournament) else []
    return [standing.entrant for standing in found if standing.place == 1]


def consolation_winner(tournament: Tournament) -> int | None:
    """The entrant who has won the consolation draw."""
    final = knockout.final(tournament, "consolation")
    return final.advancing or None if final else None


# Each format adds what it knows to the rows, and gives the keys by which they are placed.
Rows = dict[int, Standing]
Keys = Mapping[int, tuple[float, ...]]


def _league(tournament: Tournament, rows: Rows) -> Keys:
    merits = league.merits(tournament, rows)
    rows |= {one: rows[one]._replace(tie_break=merits[one].mutual_wins) for one in rows}
    return merits


def _swiss(tournament: Tournament, rows: Rows) -> Keys:
    """A bye is a win once its round is over."""
    pairings = tournament.pairings.values()
    open_rounds = {pairing.round for pairing in pairings if not pairing.is_decided}
    wins = Counter[Side]({one: row.wins for one, row in rows.items()})
    wins.update(p.advancing for p in pairings if not (p.is_match or p.round in open_rounds))
    for one, row in rows.items():
        own = tournament.pairings.record(one)
        opponents_wins = sum(wins[opponent] for opponent in own.beaten + own.lost_to)
        rows[one] = row._replace(wins=wins[one], tie_break=opponents_wins)
    return {one: (row.wins, row.tie_break, row.difference) for one, row in rows.items()}


def _knockout(tournament: Tournament, rows: Rows) -> Keys:
    """By the round in which each went out of the main draw."""
    main = (p for p in tournament.pairings.values() if p.draw == "main" and p.is_decided)
    out = {side: p.round for p in main for side in p.sides if side != p.advancing}
    return {one: (out.get(one, math.inf),) for one in rows}


def _groups(tournament: Tournament, rows: Rows) -> Keys:
    """Those who go on are placed by the knockout once it has a result, and all else by group."""
    tables, reach = groups.tables(tournament), _knockout(tournament, rows)
    has_result = any(key < (math.inf,) for key in reach.values())
    seats, keys = set(groups.first_round(tournament)), {}
    for one, row in rows.items():
        own = tables[one]
        rows[one] = row._replace(
            tie_break=own.tie_break,
            group=own.group,
            group_place=own.place,
            advances=one in seats,
            by_lot=own.by_lot,
        )
        keys[one] = (own.is_on_top, *(reach[one] if own.is_on_top and has_result else [-own.place]))
    return keys
