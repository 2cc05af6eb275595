"""The knockout. Every pairing follows from the first round's order and from the results.

The consolation draw has a place for each pairing of the first round: for its loser, or if it was
not played for the one who went on, if she then loses the first match that she plays.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from tavla.club.tournament.model import BYE, Draw, Pairing, Side, Tournament
from tavla.rules.errors import TavlaError

_SEMI_FINALISTS = 4


def seed_order(count: int) -> list[int]:
    """The seeds from 0, by their seats in the first round. Those from `count` on are byes."""
    seeds = [0]
    while len(seeds) < count:
        seeds = [one for seed in seeds for one in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def pairing_id(draw: Draw, depth: int, slot: int) -> str:
    """`depth` is the round within that draw, from 1."""
    return f"{draw}-{depth}-{slot}"


def start(tournament: Tournament) -> None:
    """Place the entrants as seeds, so that byes are spread evenly, and go to the first of them."""
    entrants = [entrant.id for entrant in tournament.listed()]
    if not tournament.terms.seeded:
        tournament.chance("draw").shuffle(entrants)
    seeds = seed_order(len(entrants))
    tournament.order = tuple(entrants[seed] if seed < len(entrants) else BYE for seed in seeds)
    for name in list(tournament.pairings):
        del tournament.pairings[name]


def update(tournament: Tournament, *, is_corrected: bool = False) -> None:
    """Fill in who meets whom.

    0.2.0 left a walkover's winner no seat in the consolation. Where that has gone on without her,
    only a correction gives her one.
    """
    fill(tournament, tournament.order, 1, keeps_empty=not is_corrected)


def fill(
    tournament: Tournament, seats: Sequence[Side], first_round: int, *, keeps_empty: bool = False
) -> None:
    """Fill in both draws. A pairing keeps its result as long as it keeps its players."""
    main = _fill(tournament, "main", seats, first_round)
    if tournament.terms.consolation and len(main) > 1:
        losers = [_first_loser(tournament, first, keeps_empty) for first in main[0]]
        # Those who had a bye lose in the second round at the earliest.
        _fill(tournament, "consolation", losers, first_round + 1 + (BYE in seats))


def enter_late(tournament: Tournament, entrant: int) -> None:
    """Take a bye whose holder has not played yet, or else draw again if nobody has."""
    pairings, order = tournament.pairings, list(tournament.order)
    byes = [n for n, side in enumerate(order) if side == BYE]
    after_bye = {n: pairings[pairing_id("main", 2, n // 4)] for n in byes}
    free = [n for n, later in after_bye.items() if not (later.outcome or later.has_begun)]
    if free:  # if it can be helped, not where the holder has an opponent already
        order[min(free, key=lambda n: (after_bye[n].is_match, -order[n ^ 1]))] = entrant
        tournament.order = tuple(order)
    elif any(pairing.has_begun for pairing in pairings.values()):
        raise TavlaError.of("draw_full")
    else:
        start(tournament)


def highest_places(tournament: Tournament) -> dict[int, int]:
    """For those whose pairing nobody has won, the place of their round: second for the final."""
    if not final(tournament, "main"):
        return {}
    main = [pairing for pairing in tournament.pairings.values() if pairing.draw == "main"]
    sizes = Counter(pairing.round for pairing in main)
    return {one: sizes[p.round] + 1 for p in main if p.advancing == BYE for one in p.sides if one}


def final(tournament: Tournament, draw: Draw) -> Pairing | None:
    """The last pairing of a draw, in a format that has a knockout."""
    return max(_way_up(tournament, draw, 0), key=Pairing.position, default=None)


def is_played_on(tournament: Tournament, draw: Draw, seat: int) -> bool:
    """Whether a match has begun that follows from who has a seat of the first round."""
    return any(pairing.has_begun for pairing in _way_up(tournament, draw, seat))


def _way_up(tournament: Tournament, draw: Draw, seat: int) -> Iterator[Pairing]:
    depth = 1
    while pairing := tournament.pairings.get(pairing_id(draw, depth, seat >> depth)):
        yield pairing
        depth += 1


def _fill(
    tournament: Tournament, draw: Draw, sides: Sequence[Side], first_round: int
) -> list[list[Pairing]]:
    terms, rounds = tournament.terms, list[list[Pairing]]()
    while len(sides) > 1:
        is_late = draw == "main" and len(sides) <= _SEMI_FINALISTS
        length = terms.semi_final_length if is_late and terms.semi_final_length else terms.length
        number, row = first_round + len(rounds), []
        for slot, pair in enumerate(zip(sides[::2], sides[1::2], strict=True)):
            name = pairing_id(draw, len(rounds) + 1, slot)
            pairing = Pairing(name, draw, number, slot, pair, length, tournament.revision)
            if (old := tournament.pairings.get(name)) and old.sides == pair:
                pairing = old._replace(round=number)
            elif old:
                pairing = pairing._replace(length=old.length, deadline=old.deadline)
            row.append(tournament.put(pairing))
        rounds.append(row)
        sides = [pairing.advancing for pairing in row]
    return rounds


def _first_loser(tournament: Tournament, first: Pairing, keeps_empty: bool) -> Side:
    """Who has a first-round pairing's seat in the consolation. Who forfeits a match gets none."""
    if first.outcome == "played":
        return first.sides[1 - first.sides.index(first.advancing)]
    if not (holder := first.advancing):
        return holder
    stays_empty = keeps_empty and _has_gone_on_empty(tournament, first.slot)
    for pairing in _way_up(tournament, "main", 2 * first.slot):
        if not pairing.is_decided:
            return None
        if pairing.outcome == "played":
            return BYE if pairing.advancing == holder else holder
        if pairing.advancing != holder or (pairing.is_match and stays_empty):
            break
    return BYE


def _has_gone_on_empty(tournament: Tournament, seat: int) -> bool:
    """Whether a seat of the consolation is empty, and a match after it has been called."""
    way = list(_way_up(tournament, "consolation", seat))
    return any(p.has_begun or p.board for p in way) and way[0].sides[seat % 2] == BYE
