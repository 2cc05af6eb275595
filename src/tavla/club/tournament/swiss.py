"""Swiss: each round pairs entrants with about as many wins, and no two meet twice.

docs/formats.md says which rounds are legal, and which of those is the best.
"""

import itertools
import math
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from tavla.club.tournament.look_ahead import best_round
from tavla.club.tournament.matching import Pair
from tavla.club.tournament.model import BYE, Side, Tournament
from tavla.club.tournament.standings import standings
from tavla.rules.errors import TavlaError

MAX_ROUNDS = 30

# What a pair costs. Each of these outweighs all that a round can have of those below it.
_BYE_PER_FREE_WIN = 2**89
_BYE_PER_WIN = 2**84
_LEADER_APART = 2**76
_PER_SQUARED_GAP = 2**58
_UNEVEN_PER_WIN = 2**45
_BYE_PER_PLACE = 2**36
_CHANGED = 2**28
_CHANCE_BITS = 20


def start(tournament: Tournament) -> None:
    """Settle the number of rounds. `update` draws the first."""
    entrants = tournament.active()
    count = len(entrants)
    rounds = tournament.terms.rounds or math.ceil(math.log2(count))
    if rounds > (most := count - 1 + count % 2):
        raise TavlaError.of("too_many_rounds", count=count, most=most)
    tournament.chance("draw").shuffle(entrants)
    tournament.order, tournament.terms = tuple(entrants), replace(tournament.terms, rounds=rounds)


def update(tournament: Tournament) -> None:
    """Draw the next round once all is decided. If withdrawals leave no draw, that is the end."""
    tournament.forfeit()
    number = tournament.last_round + 1
    if tournament.phase == "over" and number <= (tournament.terms.rounds or 0):
        for slot, pair in enumerate(_next_pairs(tournament, number)):
            tournament.pair(number, slot, pair)


def enter_late(tournament: Tournament, entrant: int) -> None:
    """She begins without wins: in this round if somebody has a bye in it, or else in the next."""
    last, active = tournament.last_round, tournament.active()
    for bye in [p for p in tournament.pairings.values() if p.round == last and not p.is_match]:
        if (holder := bye.advancing) and holder in active:
            del tournament.pairings[bye.id]
            tournament.pair(last, bye.slot, (holder, entrant))
            return
    if last == tournament.terms.rounds:
        raise TavlaError.of("draw_full")


def redraw(tournament: Tournament) -> None:
    """Draw the latest round again, once those before it are decided, and if it can be.

    Pairs stay, with their boards, as far as that makes the round no worse.
    """
    number = tournament.last_round
    old = {frozenset(p.sides): p for p in tournament.pairings.values() if p.round == number}
    for pairing in old.values():
        del tournament.pairings[pairing.id]
    tournament.forfeit()
    if tournament.phase == "running":
        return
    any_old = next(iter(old.values()))
    pairs = _next_pairs(tournament, number, old)
    for slot, pair in enumerate(pairs):
        if (kept := old.get(frozenset(pair))) and kept.outcome != "withdrawal":
            tournament.put(kept._replace(slot=slot))
        else:
            new = tournament.pair(number, slot, kept.sides if kept else pair)
            tournament.put(new._replace(length=any_old.length, deadline=any_old.deadline))
    for pairing in [] if pairs else old.values():
        tournament.put(pairing)


def _next_pairs(
    tournament: Tournament, number: int, old: Collection[frozenset[Side]] = ()
) -> list[Pair]:
    if len(active := tournament.active()) < 2:
        return []
    pairings, chance = tournament.pairings.values(), tournament.chance(number)
    wins = Counter(pairing.advancing for pairing in pairings)
    free_wins = Counter(pairing.advancing for pairing in pairings if pairing.outcome != "played")
    met = {frozenset(pairing.sides) for pairing in pairings}
    places = {row.entrant: row.place for row in standings(tournament)}
    nodes = sorted(active, key=places.__getitem__) + [BYE] * (len(active) % 2)
    most_wins = wins[nodes[0]]

    def cost(higher: int, lower: int) -> int:
        if lower == BYE:
            own = _BYE_PER_FREE_WIN * free_wins[higher] + _BYE_PER_WIN * wins[higher]
            return own + _BYE_PER_PLACE * (len(places) - places[higher])
        if not (gap := wins[higher] - wins[lower]):
            return 0
        uneven = _PER_SQUARED_GAP * gap**2 + _UNEVEN_PER_WIN * (wins[higher] + wins[lower])
        return uneven + _LEADER_APART * (wins[higher] == most_wins)

    costs = {
        pair: cost(*pair) + _CHANGED * (both not in old) + chance.getrandbits(_CHANCE_BITS)
        for pair in itertools.combinations(nodes, 2)
        if (both := frozenset(pair)) not in met
    }
    pairs = best_round(nodes, costs, (tournament.terms.rounds or 0) - number + 1) or []
    return sorted(pairs, key=lambda pair: (BYE in pair, -wins[pair[0]] - wins[pair[1]], pair))
