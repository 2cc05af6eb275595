"""Swiss: each round pairs entrants with about as many wins, and no two meet twice."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from tavla.club.tournament.league import round_robin
from tavla.club.tournament.model import BYE, Side, Tournament
from tavla.rules.errors import TavlaError

MAX_ROUNDS = 30

Pair = tuple[int, int]

# A pair's cost is the square of the difference in wins, times the first, plus chance below that.
_PER_WIN = 2**16
_CHANCE = 2**8
_OFF_SCHEDULE = 2**36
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


def after_correction(tournament: Tournament, corrected_round: int) -> None:
    """Draw the round after a changed result again, unless that round has begun."""
    latest = [p for p in tournament.pairings.values() if p.round > corrected_round]
    if any(pairing.has_begun or pairing.round > corrected_round + 1 for pairing in latest):
        return
    for pairing in latest:
        del tournament.pairings[pairing.id]
    update(tournament)
    kept = {pairing.id: pairing for pairing in latest}
    for new in [p for p in tournament.pairings.values() if latest and p.round > corrected_round]:
        terms = {"length": latest[0].length, "deadline": latest[0].deadline}
        tournament.put(kept.get(new.id, new)._replace(slot=new.slot, **terms))  # type: ignore[arg-type]


def _next_pairs(tournament: Tournament, number: int) -> list[Pair]:
    if len(active := tournament.active()) < 2:
        return []
    wins = Counter(pairing.advancing for pairing in tournament.pairings.values())
    wins[BYE] = min(wins[entrant] for entrant in active) - 1
    met = {frozenset(pairing.sides) for pairing in tournament.pairings.values()}
    scheduled, chance = _scheduled(tournament, wins, met), tournament.chance(number)
    nodes = active + [BYE] * (len(active) % 2)
    chance.shuffle(nodes)
    nodes.sort(key=lambda side: -wins[side])

    def worth(first: int, second: int) -> int | None:
        if (pair := frozenset((first, second))) in met:
            return None
        cost = _PER_WIN * (wins[first] - wins[second]) ** 2 + chance.randrange(_CHANCE)
        return _OFF_SCHEDULE * (1 + (pair in scheduled)) - cost

    # The matching holds up all other threads, so it first gets only each entrant's neighbours.
    near = [] if scheduled else _matched(nodes, worth, _NEIGHBOURS + number)
    pairs = near or _matched(nodes, worth, len(nodes))
    return sorted(pairs, key=lambda pair: (BYE in pair, -wins[pair[0]] - wins[pair[1]], pair))


def _matched(nodes: list[int], worth: Callable[[int, int], int | None], reach: int) -> list[Pair]:
    """The best pairs that are at most `reach` apart, or none if they would leave somebody out."""
    import rustworkx  # here, because it is slow to load

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    for one, first in enumerate(nodes):
        for other, second in enumerate(nodes[one + 1 : one + 1 + reach], start=one + 1):
            if weight := worth(first, second):
                graph.add_edge(one, other, weight)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = [(nodes[min(ends)], nodes[max(ends)]) for ends in matching]
    return pairs if 2 * len(pairs) == len(nodes) else []


def _scheduled(
    tournament: Tournament, wins: Counter[Side], met: set[frozenset[Side]]
) -> set[frozenset[int]]:
    """The most even round that is left of a league, if free pairing could come to a dead end.

    It cannot while each of n has 2⌈n/4⌉ - 1 opponents left: such a regular graph has a matching.
    """
    even = len(tournament.order) + len(tournament.order) % 2
    if even - (tournament.terms.rounds or 0) >= 2 * math.ceil(even / 4) - 1:
        return set()

    def cost(pairs: list[Pair]) -> tuple[int, int]:
        repeats = sum(frozenset(pair) in met for pair in pairs)
        return repeats, sum((wins[first] - wins[second]) ** 2 for first, second in pairs)

    return set(map(frozenset, min(round_robin(tournament.order), key=cost)))
