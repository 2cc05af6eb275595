"""All that can be done to a tournament. After a refusal, the copy that was changed is dropped.

Some changes have a Swiss round drawn again, or a group's seats in the knockout given out again.
With `keep_round` those stay, since matches on real boards begin without a word to the server.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from tavla.club.entrant_names import free_name
from tavla.club.names import name_key
from tavla.club.tournament import groups, knockout, league, swiss
from tavla.club.tournament.model import (
    MAX_ENTRANTS,
    Draw,
    Entrant,
    Pairing,
    Score,
    Tournament,
)
from tavla.club.tournament.standings import are_final
from tavla.rules.errors import TavlaError

_FORMATS = {"knockout": knockout, "league": league, "swiss": swiss, "groups": groups}
_MOST_EVER_ENTERED = 8 * MAX_ENTRANTS


def enter(
    tournament: Tournament,
    names: Sequence[str],
    player_id: str | None = None,
    *,
    keep_round: bool = False,
) -> list[int]:
    """Add entrants, also to a tournament that is running. Gives their IDs."""
    if tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    entrants = tournament.entrants
    count = len(tournament.listed()) + len(names)
    if count > MAX_ENTRANTS or len(entrants) > _MOST_EVER_ENTERED:
        raise TavlaError.of("too_many_entrants", most=MAX_ENTRANTS)
    ids, taken, kind = [], _name_keys(tournament), tournament.terms.format
    is_redrawn = bool(names) and not keep_round and _has_fresh_round(tournament)
    for name in names:
        ids.append(new := len(entrants) + 1)
        entrants[new] = Entrant(new, free_name(name, taken), player_id, named_after=player_id)
        if tournament.order and not is_redrawn:
            if kind == "groups":
                groups.enter_late(tournament, new, keep_round=keep_round)
            else:
                _FORMATS[kind].enter_late(tournament, new)
            _advance(tournament)
    if is_redrawn:
        swiss.redraw(tournament)
        _advance(tournament)
    return ids


def rename(tournament: Tournament, entrant: Entrant, name: str) -> None:
    """Type another name for an entrant."""
    name = free_name(name, _name_keys(tournament) - {name_key(entrant.name)})
    if name != entrant.name:
        tournament.entrants[entrant.id] = entrant._replace(name=name, named_after=None)


def withdraw(tournament: Tournament, entrant: Entrant, *, keep_round: bool = False) -> None:
    """Take an entrant out. Her results stand, and her opponents to come win without playing."""
    if tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    if tournament.order:
        tournament.entrants[entrant.id] = entrant._replace(status="withdrawn")
        if not keep_round:
            _redraw_for(tournament, entrant.id)
        _advance(tournament)
    else:
        tournament.entrants[entrant.id] = entrant._replace(status="removed")


def reinstate(tournament: Tournament, entrant: Entrant, *, keep_round: bool = False) -> None:
    """Undo a withdrawal. A forfeit stands if a later Swiss round or a knockout follows from it."""
    tournament.entrants[entrant.id] = entrant._replace(status="in")
    first = tournament.last_round if tournament.terms.format == "swiss" else 0
    group = tournament.group_of(entrant.id)
    is_group_closed = group is not None and not groups.is_open(tournament, group, keep_round)
    for pairing in tournament.pairings.of(entrant.id):
        is_forfeit = pairing.outcome in ("withdrawal", "bye") and pairing.advancing != entrant.id
        is_past = is_group_closed if pairing.draw == "group" else pairing.round < first
        if is_forfeit and not is_past:
            _put_result(tournament, pairing._replace(outcome=None, winner=None))
    if not keep_round:
        _redraw_for(tournament, entrant.id)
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


def set_score(
    tournament: Tournament, pairing: Pairing, score: Score, *, keep_round: bool = False
) -> None:
    """Enter or correct the score of a match that was played."""
    winner = checked_score(pairing, score)
    _decide(tournament, pairing._replace(outcome="played", winner=winner, score=score), keep_round)


def set_walkover(
    tournament: Tournament, pairing: Pairing, winner: int | None, *, keep_round: bool = False
) -> None:
    """Give a match to the side that came, or to neither."""
    _decide(tournament, pairing._replace(outcome="walkover", winner=winner, score=None), keep_round)


def clear_result(tournament: Tournament, pairing: Pairing, *, keep_round: bool = False) -> None:
    """Have a match played again, at a new table if it had one."""
    undecided = pairing._replace(outcome=None, winner=None, score=None)
    _decide(tournament, undecided._replace(table_id=None, table_score=None), keep_round)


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
    """End it with its standings as they are. Open matches count for nothing."""
    if tournament.phase != "running" or _needs_final(tournament):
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


def can_keep(before: Tournament, after: Tournament) -> bool:
    """Whether `keep_round` would have saved the matches that a successor has undone."""
    if before.terms.format == "swiss":
        return True
    return groups.first_round(before) != groups.first_round(after)


def _name_keys(tournament: Tournament) -> set[str]:
    return {name_key(entrant.name) for entrant in tournament.listed()}


def _put_result(tournament: Tournament, pairing: Pairing) -> Pairing:
    """Store a pairing whose result has changed."""
    return tournament.put(pairing._replace(report=None, board=None, version=tournament.revision))


def _decide(tournament: Tournament, pairing: Pairing, keep_round: bool) -> None:
    if not pairing.is_match:
        raise TavlaError.of("no_match")
    before, was_ended = tournament.pairings[pairing.id], tournament.is_ended_early
    after = _put_result(tournament, pairing)
    keep_round |= not before.is_decided  # what follows an open match was kept when it was cleared
    differs = (after.outcome, after.winner) != (before.outcome, before.winner)
    if tournament.terms.format == "swiss":
        if was_ended and not tournament.is_ended_early:  # late scores have filled its last round
            tournament.terms = replace(tournament.terms, rounds=tournament.last_round)
        elif differs and not keep_round and _has_fresh_round(tournament, after=pairing.round):
            swiss.redraw(tournament)
    elif pairing.draw == "group" and not keep_round:
        groups.reseat(tournament, tournament.group_of(pairing.sides[0]) or 0)
    elif tournament.terms.format == "knockout" and pairing.draw == "main":
        knockout.update(tournament, is_corrected=differs and before.is_decided)
    _advance(tournament, was_ended=was_ended)


def _has_fresh_round(tournament: Tournament, after: int = 0) -> bool:
    """Whether it is Swiss, with a latest round of which no match is known to have begun."""
    if tournament.terms.format != "swiss" or tournament.is_ended_early:
        return False
    last = tournament.last_round
    latest = (pairing for pairing in tournament.pairings.values() if pairing.round == last)
    return last > after and not any(pairing.has_begun for pairing in latest)


def _redraw_for(tournament: Tournament, entrant: int) -> None:
    """Draw again what has not begun, after an entrant has left or come back."""
    group = tournament.group_of(entrant)
    if group is not None and groups.is_open(tournament, group):
        groups.reseat(tournament, group)
    elif _has_fresh_round(tournament):
        swiss.redraw(tournament)


def _needs_final(tournament: Tournament) -> bool:
    return tournament.terms.format == "knockout" and not are_final(tournament)


def _advance(tournament: Tournament, *, was_ended: bool = False) -> None:
    """Draw what follows from a change, and give out boards.

    One that was ended early stays over, unless it is a knockout whose final is open again.
    """
    is_ended, kind = was_ended or tournament.is_ended_early, tournament.terms.format
    if not (is_ended and kind == "swiss"):
        _FORMATS[kind].update(tournament)
    if not is_ended:
        _give_boards(tournament)
    elif _needs_final(tournament):
        resume(tournament)
    else:
        _leave_unplayed(tournament)


def _leave_unplayed(tournament: Tournament) -> None:
    for pairing in [pairing for pairing in tournament.pairings.values() if pairing.is_open]:
        closed = pairing._replace(outcome="unplayed", board=None, version=tournament.revision)
        tournament.put(closed)


def _give_boards(tournament: Tournament) -> None:
    """A match that is due keeps its board, or gets the lowest free one."""

    def due() -> list[Pairing]:
        return [] if tournament.terms.online else [p for p in tournament.due() if not p.table_id]

    for pairing in {p for record in tournament.records() for p in record.at_boards} - {*due()}:
        tournament.put(pairing._replace(board=None))
    waiting = due()  # also the matches of those who have just lost their board
    taken = {pairing.board for pairing in waiting}
    free = (number for number in itertools.count(1) if number not in taken)
    for pairing in waiting:
        tournament.put(pairing._replace(board=pairing.board or next(free)))
