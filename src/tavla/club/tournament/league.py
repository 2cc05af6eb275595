"""The league, in which everyone meets everyone. Its rounds are only a suggested order."""

import itertools
import operator
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tavla.club.tournament.model import BYE, Draw, Side, Tournament


class Merit(NamedTuple):
    """What ranks a league, in order. `mutual_wins` are against those with as many wins."""

    wins: int
    mutual_wins: int
    difference: int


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
    tournament.order = tuple(entrants)
    draw_rounds(tournament, "main", [entrants])


def update(tournament: Tournament) -> None:
    """Give the matches of those who have withdrawn to their opponents."""
    tournament.forfeit()


def enter_late(tournament: Tournament, entrant: int) -> None:
    """She meets each of the others."""
    add_matches(tournament, "main", entrant, tournament.order)
    tournament.order += (entrant,)


def draw_rounds(tournament: Tournament, draw: Draw, leagues: Sequence[Sequence[int]]) -> None:
    """Add the rounds of leagues that are played side by side."""
    slots = Counter[int]()
    for rounds in map(round_robin, leagues):
        if tournament.terms.double:
            rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
        for number, pairs in enumerate(rounds, start=1):
            for pair in (pair for pair in pairs if BYE not in pair):
                tournament.pair(number, slots[number], pair, draw)
                slots[number] += 1


def add_matches(tournament: Tournament, draw: Draw, entrant: int, others: Sequence[int]) -> None:
    """Add her match with each of the others to the first round in which both are free."""
    drawn = [pairing for pairing in tournament.pairings.values() if pairing.draw == draw]
    busy = {(pairing.round, side) for pairing in drawn for side in pairing.sides}
    slots = Counter(pairing.round for pairing in drawn)
    pairs = [(other, entrant) for other in others]
    for pair in pairs + [(entrant, other) for other in others if tournament.terms.double]:
        number = next(n for n in itertools.count(1) if not any((n, one) in busy for one in pair))
        tournament.pair(number, slots[number], pair, draw)
        busy.update((number, one) for one in pair)
        slots[number] += 1


def merits(tournament: Tournament, entrants: Collection[int]) -> dict[int, Merit]:
    """The merit of each of one league's entrants."""
    records = {entrant: tournament.pairings.record(entrant) for entrant in entrants}
    wins: dict[Side, int] = {entrant: len(own.beaten) for entrant, own in records.items()}
    return {
        one: Merit(
            wins[one], operator.countOf(map(wins.get, own.beaten), wins[one]), own.difference
        )
        for one, own in records.items()
    }
