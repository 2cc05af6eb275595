"""The league, in which everyone meets everyone. Its rounds are only a suggested order."""

import itertools
from collections import Counter
from collections.abc import Sequence

from tavla.club.tournament.model import BYE, Tournament


def round_robin(entrants: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Rounds in which each pair meets once. With an odd number, each meets BYE once too."""
    fixed, *ring = [BYE] * (len(entrants) % 2) + list(entrants)
    rounds = []
    for turn in range(len(ring)):
        seats = [fixed, *ring[turn:], *ring[:turn]]
        rounds.append([(seats[n], seats[-1 - n]) for n in range(len(seats) // 2)])
    return rounds


def start(tournament: Tournament) -> None:
    """Draw all rounds."""
    entrants = tournament.active()
    tournament.chance("draw").shuffle(entrants)
    tournament.order, rounds = tuple(entrants), round_robin(entrants)
    if tournament.terms.double:
        rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
    for number, pairs in enumerate(rounds, start=1):
        for slot, pair in enumerate(pair for pair in pairs if BYE not in pair):
            tournament.pair(number, slot, pair)


def update(tournament: Tournament) -> None:
    """Give the matches of those who have withdrawn to their opponents."""
    tournament.forfeit()


def enter_late(tournament: Tournament, entrant: int) -> None:
    """Add her match with each of the others to the first round in which both are free."""
    busy = {(p.round, side) for p in tournament.pairings.values() for side in p.sides}
    slots = Counter(pairing.round for pairing in tournament.pairings.values())
    pairs = [(other, entrant) for other in tournament.order]
    for pair in pairs + [(entrant, other) for other, _ in pairs if tournament.terms.double]:
        number = next(n for n in itertools.count(1) if not any((n, one) in busy for one in pair))
        tournament.pair(number, slots[number], pair)
        busy.update((number, one) for one in pair)
        slots[number] += 1
    tournament.order += (entrant,)
