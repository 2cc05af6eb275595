"""Chooses a round after which the rounds to come can still be drawn without a rematch.

Whether they can is as hard as colouring a graph's edges, so above 10 players the search is bounded.
"""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from tavla.club.tournament import matching
from tavla.club.tournament.matching import Costs, Pair

_EXACT_UP_TO = 10
_MOST_PAIRS_WEIGHED = 400_000  # in going through the rounds by their cost
_MOST_STEPS = 15_000  # in looking ahead from all of those
_ATTEMPTS = 6
_SPARE_STEPS = 600  # of an attempt, beyond those that it takes if it never has to go back
_LINKS_PER_STEP = 10

Graph = list[int]
"""For each player by her index, a bit for each whom she may still meet."""


def best_round(nodes: Sequence[int], costs: Costs, rounds: int) -> list[Pair] | None:
    """The cheapest round that leaves as many later ones possible as can be, `rounds` in all."""
    search = _Search(nodes, costs)
    fewest = min(opponents.bit_count() for opponents in search.graph)
    # Whatever is drawn, pairs can be found while each may still meet half of all (Dirac).
    if fewest - (rounds - 1) >= len(nodes) // 2:
        return matching.cheapest(nodes, costs)
    for count in range(min(rounds, fewest), 1, -1):
        if found := search.rounds(count):
            known = [[pair if pair in costs else pair[::-1] for pair in pairs] for pairs in found]
            # If the search is cut short, the pairs of the rounds that are known seldom fail.
            safer = {pair: costs[pair] for pairs in known for pair in pairs}
            return search.cheapest(costs, count) or search.cheapest(safer, count) or known[0]
    return matching.cheapest(nodes, costs)


class _GaveUpError(Exception):
    """An attempt has used up its steps."""


class _Search:
    """Its choices depend only on who may still meet, so the next draw finds the same rounds."""

    def __init__(self, nodes: Sequence[int], allowed: Iterable[Pair]) -> None:
        self._nodes = sorted(nodes)
        self._index = {node: number for number, node in enumerate(self._nodes)}
        self.graph = _toggled([0] * len(nodes), self._indexed(allowed))
        self._is_exact = len(nodes) <= _EXACT_UP_TO
        self._steps, self._limit, self._attempt = 0, math.inf, 0

    def cheapest(self, costs: Costs, count: int) -> list[Pair] | None:
        """The cheapest round that is found to be the first of `count`."""
        most = None if self._is_exact else _MOST_PAIRS_WEIGHED // (len(costs) * len(self.graph))
        self._steps = 0
        for pairs in itertools.islice(matching.by_cost(self._nodes, costs), most):
            if self.rounds(count - 1, after=pairs):
                return pairs
            if self._steps > _MOST_STEPS and not self._is_exact:
                break
        return None

    def rounds(self, count: int, after: Iterable[Pair] = ()) -> list[list[Pair]] | None:
        """So many rounds without a pair in common, if they are found."""
        graph, nodes = _toggled(self.graph, self._indexed(after)), self._nodes
        for self._attempt in range(_ATTEMPTS):
            if not self._is_exact:
                self._limit = self._steps + count * len(graph) // 2 + _SPARE_STEPS
            with contextlib.suppress(_GaveUpError):
                found = self._schedule(graph, count)
                return found and [[(nodes[a], nodes[b]) for a, b in pairs] for pairs in found]
        return None

    def _indexed(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        return ((self._index[one], self._index[other]) for one, other in pairs)

    def _schedule(self, graph: Graph, count: int) -> list[list[Pair]] | None:
        """Rounds can be played in any order, so a pair is either in the first or in none."""
        if not count:
            return []
        everyone = (1 << len(graph)) - 1
        one = _most_bound(graph, everyone)
        for other in self._shuffled(graph[one], count):
            if min(map(int.bit_count, graph)) < count or _has_odd_part(graph):
                break
            for tried, pairs in enumerate(self._pairings(graph, everyone, (one, other))):
                if tried == 1 and not self._has_enough(graph, count):  # slow, and seldom needed
                    return None
                if (later := self._schedule(_toggled(graph, pairs), count - 1)) is not None:
                    return [pairs, *later]
            graph = _toggled(graph, [(one, other)])
        return None

    def _has_enough(self, graph: Graph, count: int) -> bool:
        """Whether pairs can be chosen so that each player has `count`, in whatever rounds.

        Tutte's way: each end of a pair is matched to its other end, or to a spare of its player.
        """
        size = len(graph)
        spares = [opponents.bit_count() - count for opponents in graph]
        if len(set(spares)) == 1:
            return True
        self._spend(sum((spare + count) * (spare + 1) for spare in spares) // _LINKS_PER_STEP)
        links = []
        for one, opponents in enumerate(graph):
            for other in _members(opponents):
                end = one * size + other
                links += [(end, ~(one * size + spare)) for spare in range(spares[one])]
                links += [(end, other * size + one)] * (one < other)
        nodes = list(set(itertools.chain(*links)))
        return matching.cheapest(nodes, dict.fromkeys(links, 0)) is not None

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._limit:
            raise _GaveUpError

    def _pairings(self, graph: Graph, free: int, pair: Pair) -> Iterator[list[Pair]]:
        """All ways to pair those who are free, with this pair among them."""
        self._spend(1)
        if not (free := free ^ 1 << pair[0] ^ 1 << pair[1]):
            yield [pair]
            return
        one = _most_bound(graph, free)
        for other in self._shuffled(graph[one] & free, free):
            for rest in self._pairings(graph, free, (one, other)):
                yield [pair, *rest]

    def _shuffled(self, players: int, salt: int) -> list[int]:
        """A regular order would tend to split the players into parts that have all met."""
        return sorted(_members(players), key=lambda one: hash((one, players, salt, self._attempt)))


def _members(players: int) -> Iterator[int]:
    while players:
        yield (one := players.bit_length() - 1)
        players ^= 1 << one


def _most_bound(graph: Graph, free: int) -> int:
    return min(_members(free), key=lambda one: (graph[one] & free).bit_count())


def _toggled(graph: Graph, pairs: Iterable[Pair]) -> Graph:
    graph = list(graph)
    for one, other in pairs:
        graph[one] ^= 1 << other
        graph[other] ^= 1 << one
    return graph


def _has_odd_part(graph: Graph) -> bool:
    """Whether an odd number of players can only meet each other."""
    unseen = (1 << len(graph)) - 1
    while unseen:
        reached = unseen & -unseen
        while fresh := reached & unseen:
            unseen ^= fresh
            for one in _members(fresh):
                reached |= graph[one]
        if reached.bit_count() % 2:
            return True
    return False
