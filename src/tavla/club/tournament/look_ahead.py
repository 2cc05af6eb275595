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
_MOST_PAIRS_WEIGHED = 200_000  # in going through the rounds by their cost
_MOST_STEPS = 30_000  # in looking ahead from all of those
_ATTEMPTS = 6
_SPARE_STEPS = 600  # of an attempt, beyond those that it takes if it never has to go back

Graph = list[int]
"""For each player by her index, a bit for each whom she may still meet."""


def best_round(nodes: Sequence[int], costs: Costs, rounds: int) -> list[Pair] | None:
    """The cheapest of the rounds that are the first of as many as can be, up to `rounds`."""
    search = _Search(nodes, costs)
    fewest = min(opponents.bit_count() for opponents in search.graph)
    # Whatever is drawn, pairs can be found while each may still meet half of all (Dirac).
    if fewest - (rounds - 1) >= len(nodes) // 2:
        return matching.cheapest(nodes, costs)
    for count in range(min(rounds, fewest), 1, -1):
        if known := search.first_of(count):
            search.steps = 0
            most = (
                None if search.is_exact else _MOST_PAIRS_WEIGHED // (len(costs) * len(nodes) // 4)
            )
            for pairs in itertools.islice(matching.by_cost(nodes, costs), most):
                if search.first_of(count - 1, after=pairs):
                    return pairs
                if search.steps > _MOST_STEPS and not search.is_exact:
                    break
            return [pair if pair in costs else pair[::-1] for pair in known]
    return matching.cheapest(nodes, costs)


class _GaveUpError(Exception):
    """An attempt has used up its steps."""


class _Search:
    """Its choices follow from who may meet alone, so it finds the same rounds again next time."""

    def __init__(self, nodes: Sequence[int], allowed: Iterable[Pair]) -> None:
        self._nodes = sorted(nodes)
        self._index = {node: number for number, node in enumerate(self._nodes)}
        self.graph = _toggled([0] * len(nodes), self._indexed(allowed))
        self.is_exact = len(nodes) <= _EXACT_UP_TO
        self.steps, self._limit, self._attempt = 0, math.inf, 0

    def first_of(self, count: int, after: Iterable[Pair] = ()) -> list[Pair] | None:
        """A round that is the first of `count` more, if one is found."""
        graph = _toggled(self.graph, self._indexed(after))
        for self._attempt in range(_ATTEMPTS):
            if not self.is_exact:
                self._limit = self.steps + count * len(graph) // 2 + _SPARE_STEPS
            with contextlib.suppress(_GaveUpError):
                found = self._first(graph, count)
                return found and [(self._nodes[one], self._nodes[other]) for one, other in found]
        return None

    def _indexed(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        return ((self._index[one], self._index[other]) for one, other in pairs)

    def _first(self, graph: Graph, count: int) -> list[Pair] | None:
        """Rounds can be played in any order, so a pair is either in the first or in none."""
        everyone = (1 << len(graph)) - 1
        one = _most_bound(graph, everyone)
        for other in self._shuffled(graph[one], count):
            if min(map(int.bit_count, graph)) < count or _has_odd_part(graph):
                break
            for pairs in self._rounds(graph, everyone, (one, other)):
                if count == 1 or self._first(_toggled(graph, pairs), count - 1):
                    return pairs
            graph = _toggled(graph, [(one, other)])
        return None

    def _rounds(self, graph: Graph, free: int, pair: Pair) -> Iterator[list[Pair]]:
        """All ways to pair those who are free, with this pair among them."""
        self.steps += 1
        if self.steps > self._limit:
            raise _GaveUpError
        if not (free := free ^ 1 << pair[0] ^ 1 << pair[1]):
            yield [pair]
            return
        one = _most_bound(graph, free)
        for other in self._shuffled(graph[one] & free, free):
            for rest in self._rounds(graph, free, (one, other)):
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
