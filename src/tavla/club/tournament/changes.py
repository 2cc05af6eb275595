"""All that can be done to a tournament. After a refusal, the copy that was changed is dropped."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from tavla.club.names import checked_name, name_key
from tavla.club.tournament import knockout, league, swiss
from tavla.club.tournament.model import (
    MAX_ENTRANTS,
    Draw,
    Entrant,
    Pairing,
    Score,
    Tournament,
)
from tavla.rules.errors import TavlaError
from tavla.text.user_text import one_line

LONGEST_NAME = 50

_FORMATS = {"knockout": knockout, "league": league, "swiss": swiss}
_MOST_EVER_ENTERED = 8 * MAX_ENTRANTS


def enter(tournament: Tournament, names: Sequence[str], player_id: str | None = None) -> list[int]:
    """Add entrants, also to a tournament that is running. Gives their IDs."""
    if tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    entrants = tournament.entrants
    count = len(tournament.listed()) + len(names)
    if count > MAX_ENTRANTS or len(entrants) > _MOST_EVER_ENTERED:
        raise TavlaError.of("too_many_entrants", most=MAX_ENTRANTS)
    ids, taken = [], _name_keys(tournament)
    for name in names:
        ids.append(new := len(entrants) + 1)
        entrants[new] = Entrant(new, _free_name(name, taken), player_id, named_after=player_id)
        if tournament.order:
            _FORMATS[tournament.terms.format].enter_late(tournament, new)
            _advance(tournament)
    return ids


def rename(tournament: Tournament, entrant: Entrant, name: str) -> None:
    """Type another name for an entrant."""
    name = _free_name(name, _name_keys(tournament) - {name_key(entrant.name)})
    if name != entrant.name:
        tournament.entrants[entrant.id] = entrant._replace(name=name, named_after=None)


def withdraw(tournament: Tournament, entrant: Entrant) -> None:
    """Take an entrant out. Her results stand, and her opponents to come win without playing."""
    if tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    if tournament.order:
        tournament.entrants[entrant.id] = entrant._replace(status="withdrawn")
        _advance(tournament)
    else:
        tournament.entrants[entrant.id] = entrant._replace(status="removed")


def reinstate(tournament: Tournament, entrant: Entrant) -> None:
    """Undo a withdrawal. In Swiss she has lost the rounds before the present one for good."""
    tournament.entrants[entrant.id] = entrant._replace(status="in")
    first = tournament.last_round if tournament.terms.format == "swiss" else 0
    for pairing in tournament.pairings.of(entrant.id):
        is_forfeit = pairing.outcome == "withdrawal" and pairing.advancing != entrant.id
        if is_forfeit and pairing.round >= first:
            _put_result(tournament, pairing._replace(outcome=None, winner=None))
    _advance(tournament)


def start(tournament: Tournament) -> None:
    """Make the draw."""
    if len(tournament.active()) < 2:
        raise TavlaError.of("too_few_entrants")
    _FORMATS[tournament.terms.format].start(tournament)
    _advance(tournament)


def checked_score(pairing: Pairing, score: Score) -> int:
    """The winning side. A mars can take her one point past the length."""
    low, high = sorted(score)
    if not 0 <= low < pairing.length <= high <= pairing.length + 1:
        details = {"length": pairing.length, "most": pairing.length + 1}
        raise TavlaError.of("impossible_score", first=score[0], second=score[1], **details)
    return score.index(high)


def set_score(tournament: Tournament, pairing: Pairing, score: Score) -> None:
    """Enter or correct the score of a match that was played."""
    winner = checked_score(pairing, score)
    _decide(tournament, pairing._replace(outcome="played", winner=winner, score=score))


def set_walkover(tournament: Tournament, pairing: Pairing, winner: int | None) -> None:
    """Give a match to the side that came, or to neither."""
    _decide(tournament, pairing._replace(outcome="walkover", winner=winner, score=None))


def clear_result(tournament: Tournament, pairing: Pairing) -> None:
    """Have a match played again, at a new table if it had one."""
    undecided = pairing._replace(outcome=None, winner=None, score=None)
    _decide(tournament, undecided._replace(table_id=None, table_score=None))


def set_table(
    tournament: Tournament, pairing: Pairing, table_id: str | None, score: Score | None = None
) -> None:
    """Note a match's online table and its score so far. Without one it goes back to a board."""
    tournament.put(pairing._replace(table_id=table_id, table_score=score))
    _give_boards(tournament)


def set_round(
    tournament: Tournament, draw: Draw, number: int, length: int, deadline: float | None
) -> None:
    """Change a round's deadline, and its length unless a match of it has a score or a table."""
    pairings = [p for p in tournament.pairings.values() if (p.draw, p.round) == (draw, number)]
    if any(p.length != length and (p.score or p.table_id or p.report) for p in pairings):
        raise TavlaError.of("round_begun")
    for pairing in pairings:
        tournament.put(pairing._replace(length=length, deadline=deadline))


def finish(tournament: Tournament) -> None:
    """End a league or Swiss with its standings as they are. Open matches count for nothing."""
    if tournament.terms.format == "knockout" or tournament.phase != "running":
        raise TavlaError.of("cannot_finish")
    _leave_unplayed(tournament)


def resume(tournament: Tournament) -> None:
    """Undo `finish`. The unplayed matches are open again, with their tables and sent scores."""
    for pairing in list(tournament.pairings.values()):
        if pairing.outcome == "unplayed":
            tournament.put(pairing._replace(outcome=None, version=tournament.revision))
    _advance(tournament)


def undone(before: Tournament, after: Tournament) -> list[Pairing]:
    """The matches that a successor has taken away, with any results that they had."""
    touched = filter(None, map(before.pairings.get, after.pairings.changed))
    gone = (p for p in touched if not (new := after.pairings.get(p.id)) or new.sides != p.sides)
    return sorted((pairing for pairing in gone if pairing.is_match), key=Pairing.position)


def _name_keys(tournament: Tournament) -> set[str]:
    return {name_key(entrant.name) for entrant in tournament.listed()}


def _free_name(typed: str, taken: set[str]) -> str:
    """A checked name, which is added to those that are taken."""
    try:
        name = checked_name(typed, LONGEST_NAME)
    except TavlaError as error:
        shown = one_line(typed[:LONGEST_NAME])
        if error.code == "name_long":
            raise TavlaError.of("entrant_long", name=shown, most=LONGEST_NAME) from None
        raise TavlaError.of("entrant_name", name=shown) from None
    if name_key(name) in taken:
        raise TavlaError.of("entrant_doubled", name=name)
    taken.add(name_key(name))
    return name


def _put_result(tournament: Tournament, pairing: Pairing) -> Pairing:
    """Store a pairing whose result has changed."""
    return tournament.put(pairing._replace(report=None, board=None, version=tournament.revision))


def _decide(tournament: Tournament, pairing: Pairing) -> None:
    if not pairing.is_match:
        raise TavlaError.of("no_match")
    before, was_ended = tournament.pairings[pairing.id], tournament.is_ended_early
    after = _put_result(tournament, pairing)
    if tournament.terms.format == "swiss":
        if not was_ended and after.advancing != before.advancing:
            swiss.after_correction(tournament, pairing.round)
        elif was_ended and not tournament.is_ended_early:  # late scores have filled its last round
            tournament.terms = replace(tournament.terms, rounds=tournament.last_round)
    _advance(tournament)


def _advance(tournament: Tournament) -> None:
    if tournament.is_ended_early:
        _leave_unplayed(tournament)
    else:
        _FORMATS[tournament.terms.format].update(tournament)
        _give_boards(tournament)


def _leave_unplayed(tournament: Tournament) -> None:
    for pairing in [pairing for pairing in tournament.pairings.values() if pairing.is_open]:
        closed = pairing._replace(outcome="unplayed", board=None, version=tournament.revision)
        tournament.put(closed)


def _give_boards(tournament: Tournament) -> None:
    """A match that is due keeps its board, or gets the lowest free one."""
    due = [] if tournament.terms.online else [p for p in tournament.due() if not p.table_id]
    boards = {pairing.id: pairing.board for pairing in due}
    taken = set(boards.values())
    free = (number for number in itertools.count(1) if number not in taken)
    boards = {name: board or next(free) for name, board in boards.items()}
    for pairing in {*due, *(p for record in tournament.records() for p in record.at_boards)}:
        tournament.pairings[pairing.id] = pairing._replace(board=boards.get(pairing.id))
