"""Draws tournaments and plays them, without a server."""

from tavla.club.tournament import changes
from tavla.club.tournament.model import Terms, Tournament
from tavla.rules.errors import TavlaError


def drawn(kind, count, seed=0, **terms):
    tournament = Tournament(Terms(kind, 5, **terms), seed)
    changes.enter(tournament, [f"P{number}" for number in range(1, count + 1)])
    changes.start(tournament)
    return tournament


def matches(tournament, **fields):
    found = (pairing for pairing in tournament.in_order() if pairing.is_match)
    return [p for p in found if all(getattr(p, name) == value for name, value in fields.items())]


def beat(tournament, winner, loser, conceded=0):
    pairing = next(p for p in matches(tournament) if set(p.sides) == {winner, loser})
    points = (pairing.length, conceded)
    changes.set_score(tournament, pairing, points if pairing.sides[0] == winner else points[::-1])


def score(tournament, pairing, winner=0):
    points = (0, pairing.length) if winner else (pairing.length, 0)
    changes.set_score(tournament, tournament.pairings[pairing.id], points)


def disturb(tournament, chance, keep_round=False):
    """A withdrawal or its end, a late entry, a no-show, a correction or a cleared result."""
    entrant = chance.choice(list(tournament.entrants.values()))
    pairing = chance.choice(matches(tournament))
    match chance.randrange(5):
        case 0:
            change = changes.withdraw if entrant.status == "in" else changes.reinstate
            arguments = [entrant]
        case 1:
            change, arguments = changes.enter, [[f"Late {len(tournament.entrants)}"]]
        case 2:
            change, arguments = changes.set_walkover, [pairing, chance.choice([0, 1, None])]
        case 3:
            change, arguments = changes.clear_result, [pairing]
        case _:
            change = changes.set_score
            arguments = [pairing, (pairing.score or (0, pairing.length))[::-1]]
    change(tournament, *arguments, keep_round=keep_round)


def play_out(tournament, chance, disturbances):
    while tournament.phase == "running":
        for _ in range(min(disturbances, 2)):
            disturbances, after = disturbances - 1, tournament.successor()
            try:
                disturb(after, chance, keep_round=chance.random() < 0.25)
            except TavlaError as error:
                if error.code not in ("draw_full", "tournament_over"):
                    raise
            else:
                tournament = after
                check(tournament)
        for pairing in list(tournament.due()):
            points = [pairing.length + chance.randrange(2), chance.randrange(pairing.length)]
            changes.set_score(
                tournament, tournament.pairings[pairing.id], tuple(chance.sample(points, 2))
            )
    check(tournament)
    return tournament


def check(tournament):
    """What must hold at any moment."""
    pairings = tournament.in_order()
    places = [(p.draw, p.round, side) for p in pairings for side in p.sides if side]
    assert len(places) == len(set(places))
    boards = [p.board for p in pairings if p.board]
    assert len(set(boards)) == len(boards) == len(list(tournament.due()))
    assert bool(boards) == (tournament.phase == "running")
    active = set(tournament.active())
    assert all(active.issuperset(p.sides) for p in pairings if p.is_open)
