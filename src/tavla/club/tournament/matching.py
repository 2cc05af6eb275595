"""The cheapest ways to put everyone in pairs."""

import heapq
import itertools
from collections.abc import Iterator, Mapping, Sequence

Pair = tuple[int, int]
Costs = Mapping[Pair, int]
"""The pairs that are allowed, each in one order. No cost is negative."""


def cheapest(nodes: Sequence[int], costs: Costs) -> list[Pair] | None:
    """The pairs with the lowest sum of costs, unless somebody must be left out."""
    import rustworkx  # here, because it is slow to load

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    index = dict(zip(nodes, graph.add_nodes_from(nodes), strict=True))
    above = max(costs.values(), default=0) + 1
    graph.add_edges_from([(index[a], index[b], above - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    found = ((nodes[one], nodes[other]) for one, other in matching)
    pairs = sorted((a, b) if (a, b) in costs else (b, a) for a, b in found)
    return pairs if 2 * len(pairs) == len(nodes) else None


def by_cost(nodes: Sequence[int], costs: Costs) -> Iterator[list[Pair]]:
    """Every way once, the cheapest first.

    The ways not yet given are kept in parts, by the pairs that they must have and those that they
    may not have. Giving a part's cheapest splits the rest by the first of its pairs that they lack.
    """
    parts: list[tuple[int, list[Pair], list[Pair], list[Pair]]] = []

    def add(fixed: list[Pair], barred: list[Pair]) -> None:
        free = set(nodes).difference(itertools.chain(*fixed))
        left = {p: cost for p, cost in costs.items() if free.issuperset(p) and p not in barred}
        if (rest := cheapest(sorted(free), left)) is not None:
            heapq.heappush(parts, (sum(costs[pair] for pair in fixed + rest), fixed, rest, barred))

    add([], [])
    while parts:
        _, fixed, rest, barred = heapq.heappop(parts)
        yield fixed + rest
        for number, pair in enumerate(rest[:-1]):
            add(fixed + rest[:number], [*barred, pair])
