"""The knockout. Every pairing follows from the first round's order and from the results.

The consolation draw has a place for each pairing of the first round: for its loser, or after a bye
for its one player, if she then loses her first match.
"""

from collections.abc import Sequence

from tavla.club.tournament.model import BYE, Draw, Pairing, Side, Tournament
from tavla.rules.errors import TavlaError

_SEMI_FINALISTS = 4


def start(tournament: Tournament) -> None:
    """Place the entrants as seeds, so that byes are spread evenly, and go to the first of them."""
    entrants = [entrant.id for entrant in tournament.listed()]
    if not tournament.terms.seeded:
        tournament.chance("draw").shuffle(entrants)
    seeds = [0]
    while len(seeds) < len(entrants):
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    tournament.order = tuple(entrants[seed] if seed < len(entrants) else BYE for seed in seeds)
    for name in list(tournament.pairings):
        del tournament.pairings[name]


def update(tournament: Tournament) -> None:
    """Fill in who meets whom. A pairing keeps its result as long as it keeps its players."""
    main = _fill(tournament, "main", tournament.order, 1)
    if tournament.terms.consolation and len(main) > 1:
        losers = [_first_loser(first, main[1][first.slot // 2]) for first in main[0]]
        # Those who had a bye lose in round 2 at the earliest.
        _fill(tournament, "consolation", losers, 3 if BYE in tournament.order else 2)


def enter_late(tournament: Tournament, entrant: int) -> None:
    """Take a bye whose holder has not played yet, or else draw again if nobody has."""
    pairings, order = tournament.pairings, list(tournament.order)
    after_bye = {n: pairings[f"main-2-{n // 4}"] for n, side in enumerate(order) if side == BYE}
    free = [n for n, later in after_bye.items() if not (later.outcome or later.has_begun)]
    if free:  # if it can be helped, not where the holder has an opponent already
        order[min(free, key=lambda n: (after_bye[n].is_match, -order[n ^ 1]))] = entrant
        tournament.order = tuple(order)
    elif any(pairing.has_begun for pairing in pairings.values()):
        raise TavlaError.of("draw_full")
    else:
        start(tournament)


def _fill(
    tournament: Tournament, draw: Draw, sides: Sequence[Side], first_round: int
) -> list[list[Pairing]]:
    terms, rounds = tournament.terms, list[list[Pairing]]()
    while len(sides) > 1:
        is_late = draw == "main" and len(sides) <= _SEMI_FINALISTS
        length = terms.semi_final_length if is_late and terms.semi_final_length else terms.length
        number, row = first_round + len(rounds), []
        for slot, pair in enumerate(zip(sides[::2], sides[1::2], strict=True)):
            name = f"{draw}-{len(rounds) + 1}-{slot}"
            pairing = Pairing(name, draw, number, slot, pair, length, tournament.revision)
            if (old := tournament.pairings.get(name)) and old.sides == pair:
                pairing = old._replace(round=number)
            elif old:
                pairing = pairing._replace(length=old.length, deadline=old.deadline)
            row.append(tournament.put(pairing))
        rounds.append(row)
        sides = [pairing.advancing for pairing in row]
    return rounds


def _first_loser(first: Pairing, second: Pairing) -> Side:
    """Who did not come to her first match gets no second."""
    decisive = first if first.is_match else second
    if decisive.outcome is None:
        return None
    if decisive.outcome != "played" or decisive.winner is None:
        return BYE
    loser = decisive.sides[1 - decisive.winner]
    return loser if loser in first.sides else BYE
