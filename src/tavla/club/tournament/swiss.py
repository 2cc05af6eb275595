"""Swiss: each round pairs entrants with about as many wins, and no two meet twice.

docs/formats.md says which rounds are legal, and which of those is the best.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tavla.club.tournament.look_ahead import best_round
from tavla.club.tournament.matching import Costs, Pair, cheapest
from tavla.club.tournament.model import BYE, Pairing, Side, Tournament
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

_NEIGHBOURS = 8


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
    pairs = _next_pairs(tournament, number, old.values())
    for slot, pair in enumerate(pairs):
        if (kept := old.get(frozenset(pair))) and kept.outcome != "withdrawal":
            tournament.put(kept._replace(slot=slot))
        else:
            new = tournament.pair(number, slot, kept.sides if kept else pair)
            tournament.put(new._replace(length=any_old.length, deadline=any_old.deadline))
    if not pairs:  # no other round is legal
        for pairing in old.values():
            tournament.put(pairing)


def _next_pairs(tournament: Tournament, number: int, old: Iterable[Pairing] = ()) -> list[Pair]:
    if len(active := tournament.active()) < 2:
        return []
    pairings, chance = tournament.pairings.values(), tournament.chance(number)
    wins = Counter(pairing.advancing for pairing in pairings)
    free_wins = Counter(pairing.advancing for pairing in pairings if pairing.outcome != "played")
    met, kept = _in_both_orders(pairings), _in_both_orders(old)
    places = {row.entrant: row.place for row in standings(tournament)}
    chance.shuffle(active)
    ranked = sorted(active, key=lambda entrant: -wins[entrant])
    nodes = ranked + [BYE] * (len(active) % 2)

    def cost(pair: Pair) -> int:
        higher, lower = pair
        if lower == BYE:
            own = _BYE_PER_FREE_WIN * free_wins[higher] + _BYE_PER_WIN * wins[higher]
            return own + _BYE_PER_PLACE * (len(places) - places[higher])
        if not (gap := wins[higher] - wins[lower]):
            return 0
        uneven = _PER_SQUARED_GAP * gap**2 + _UNEVEN_PER_WIN * (wins[higher] + wins[lower])
        return uneven + _LEADER_APART * (wins[higher] == wins[ranked[0]])

    def costs(reach: int) -> Costs:
        """Of those at most `reach` apart in the ranking, of the old pairs, and of the byes."""
        return {
            pair: cost(pair) + _CHANGED * (pair not in kept) + chance.getrandbits(_CHANCE_BITS)
            for (n, higher), (m, lower) in itertools.combinations(enumerate(nodes), 2)
            if ((pair := (higher, lower)) in kept or m - n <= reach or lower == BYE)
            and pair not in met
        }

    pairs = None
    if len(nodes) > 2 * MAX_ROUNDS:  # too many for a dead end
        # Weighing all pairs holds up the other threads, and is needless if no round can be better.
        bye = [min(((one, BYE) for one in ranked), key=cost)] if BYE in nodes else []
        rest = [one for one in ranked if (one, BYE) not in bye]
        ideal = sum(map(cost, [*bye, *zip(rest[::2], rest[1::2], strict=True)]))
        near = cheapest(nodes, costs(_NEIGHBOURS + number))
        pairs = near if near and sum(map(cost, near)) == ideal else None
    rounds = (tournament.terms.rounds or 0) - number + 1
    pairs = pairs or best_round(nodes, costs(len(nodes)), rounds) or []
    return sorted(pairs, key=lambda pair: (BYE in pair, -wins[pair[0]] - wins[pair[1]], pair))


def _in_both_orders(pairings: Iterable[Pairing]) -> set[tuple[Side, Side]]:
    return {sides for pairing in pairings for sides in (pairing.sides, pairing.sides[::-1])}
