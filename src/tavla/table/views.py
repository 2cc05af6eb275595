"""Builds the JSON of tables."""

import functools
from typing import NamedTuple

from pydantic_core import to_json

from tavla.analysis.dice_statistics import figures, standing_throws
from tavla.formats.event_json import kind_of
from tavla.formats.proof import hashed_link, link_number, server_link
from tavla.rules.dice import roll_name
from tavla.rules.position import has_contact
from tavla.rules.state import PLAYERS, Phase, PlayedTurn
from tavla.table import schemas
from tavla.table.claims import Stake, stake_of
from tavla.table.positions.views import choices_view, steps_view
from tavla.table.state import Summary, TableState


class Attendance(NamedTuple):
    """Who is at a table, which only its host knows, and the seconds until a claim may be made."""

    present: list[bool]  # by seat
    watchers: int = 0
    claim_in: float | None = None


class ViewCache:
    """The part of one state's view that all visitors share. Turns are reused from `earlier`."""

    def __init__(self, state: TableState, earlier: "ViewCache | None" = None) -> None:
        self.state = state
        turns = state.match.turns
        known: list[schemas.TurnView] = []
        if earlier and turns[: len(before := earlier.state.match.turns)] == before:
            known = earlier.match["turns"]
        self.match: schemas.MatchView = _match_view(
            state, known + [_turn_view(turn) for turn in turns[len(known) :]]
        )

    def message(self, own: schemas.VisitorView) -> str:
        """A `TableMessage` as JSON. The part that all visitors share is encoded once."""
        return f'{{"type":"table","table":{self._match_json[:-1]},{to_json(own).decode()[1:]}}}'

    @functools.cached_property
    def _match_json(self) -> str:
        return to_json(self.match).decode()


def visitor_view(
    state: TableState, attendance: Attendance, elapsed: float, seats: list[int]
) -> schemas.VisitorView:
    """What the holder of `seats` sees beside the match, `elapsed` seconds after its last change."""
    match = state.match
    roll = match.roll if match.player in seats and match.phase is Phase.PLAY else None
    claim_in = attendance.claim_in
    return {
        "you": seats,
        "seats": [_seat_view(state, seat, attendance.present[seat]) for seat in PLAYERS],
        "watchers": attendance.watchers,
        # Not cached: the garbage collector would walk the graphs of all tables.
        "choices": roll and choices_view(match.position, roll, match.rules),
        "clock": _clock_view(state.charged(elapsed)),
        "claim_in": claim_in,
        "claim": None if claim_in is None else stake_of(state, 1 - seats[0]),
    }


def summary_view(summary: Summary, identity: bytes) -> schemas.SummaryView:
    """A line in a visitor's list of matches."""
    seats = [seat for seat in PLAYERS if summary.holders[seat].identity == identity]
    finished = max(summary.score) >= summary.setup.length
    unseated = [seat for seat in PLAYERS if summary.holders[seat].seed is None]
    your_turn = not finished and any(seat in seats for seat in unseated or summary.awaited)
    return {
        "id": summary.id,
        "setup": summary.setup,
        "you": seats,
        "deleted": [seat for seat in PLAYERS if summary.holders[seat].deleted],
        "bots": [seat for seat in PLAYERS if summary.holders[seat].bot],
        "score": summary.score,
        "finished": finished,
        "your_turn": your_turn,
        "awaits_link": your_turn and summary.awaits_link,
        "stake": None if finished or unseated else _stake_in(summary, your_turn=your_turn),
        "seated": not any(seat in seats for seat in unseated),
        "assisted": summary.assisted,
        "rated": summary.rated,
        "updated_at": summary.updated_at,
    }


def dice_view(state: TableState) -> schemas.DiceView:
    """The throws so far, what they were made from, and how they compare with fair dice."""
    throws, chains = standing_throws(state.setup.first_state(), state.events), state.chains
    return {
        "throws": [throw.dice for throw in throws],
        "games": [throw.game for throw in throws],
        "links": list(chains.links),
        "heads": [{"number": n, "seat": seat, "value": value} for n, seat, value in chains.heads],
        "statistics": [
            {
                name: {"found": found, "expected": expected, "deviation": deviation}
                for name, (found, expected, deviation) in figures(throws, player).items()
            }
            for player in PLAYERS
        ],
    }


def _stake_in(summary: Summary, *, your_turn: bool) -> Stake | None:
    if not summary.setup.by_link or summary.setup.slow:
        return None
    if (summary.rated or summary.in_tournament) and (summary.game_begun or any(summary.score)):
        return "match"
    must_act = your_turn and len(summary.awaited) == 1 and not summary.awaits_link
    return "game" if summary.game_begun and must_act else None


def _match_view(state: TableState, turns: list[schemas.TurnView]) -> schemas.MatchView:
    match, offer, proof = state.match, state.match.offer, state.proof
    return {
        "id": state.id,
        "revision": state.revision,
        "sequence": len(state.events),
        "event": kind_of(state.events[-1]) if state.events else None,
        "setup": state.setup,
        "phase": match.phase.value if state.both_seated else "waiting",
        "awaited": state.awaited,
        "game": match.game,
        "begun": state.game_begun,
        "last_game": _last_game_view(state),
        "score": match.score,
        "results": [
            {"winner": r.winner, "points": r.points, "resigned": r.resigned, "forfeit": r.forfeit}
            for r in match.results
        ],
        "opening_throws": match.opening_throws,
        "throws": match.throws,
        "player": match.player,
        "position": match.position.id,
        "sides": [match.side(player).counts for player in PLAYERS],
        "contact": has_contact(match.position),
        "roll": match.roll,
        "roll_name": match.roll and roll_name(match.roll),
        "turns": turns,
        "last_steps": steps_view(match.turns[-1].play) if match.turns else [],
        "offer": {"player": offer.player, "points": offer.points} if offer else None,
        "assisted": match.assisted,
        "rated": state.rated,
        "dropped": state.dropped,
        "can_be_lost_whole": state.can_be_lost_whole,
        "scheme": state.scheme,
        "proof": proof
        and {"commitment": proof.commitment, "seeds": proof.seeds, "secret": proof.secret},
        "chains": _chains_view(state),
        "rematch": state.rematch,
        "first_match": state.first_match or state.id,
    }


def _last_game_view(state: TableState) -> schemas.LastGameView | None:
    """It is sent until both players have seen the game that follows it."""
    if not (ended := state.last_game) or state.game_begun or not state.setup.by_link:
        return None
    turn = ended.turns[-1] if ended.turns else None
    return {
        "sides": [ended.side(player).counts for player in PLAYERS],
        "turn": _turn_view(turn) if turn else None,
        "steps": steps_view(turn.play) if turn else [],
    }


def _chains_view(state: TableState) -> schemas.ChainsView | None:
    if not (state.secret and state.is_chained):
        return None
    match, owing, number = state.match, state.owing, link_number(state.match)
    has_thrown = bool(match.roll or match.turns or (match.game == 1 and match.throws))
    links = (
        state.chains.links[number - 1] if has_thrown and len(match.results) < match.game else None
    )
    return {
        "seats": [
            own and {"head": own.head, "start": own.start, "due": seat in owing, "ended": own.ended}
            for seat, own in enumerate(state.chains.seats)
        ],
        "promise": hashed_link(server_link(state.secret, state.seeds, number)),
        "last": links
        and {"server": server_link(state.secret, state.seeds, number - 1), "links": links},
        "uncovered": state.chains.uncovered,
    }


def _turn_view(turn: PlayedTurn) -> schemas.TurnView:
    return {"player": turn.player, "roll": turn.roll, "play": str(turn.play)}


def _seat_view(state: TableState, seat: int, present: bool) -> schemas.SeatView:
    holder = state.holders[seat]
    return {
        "open": state.is_open(seat),
        "ready": holder.seed is not None,
        "present": present,
        "gone": holder.is_out,
        "deleted": holder.deleted,
        "bot": holder.bot,
    }


def _clock_view(state: TableState) -> schemas.ClockView | None:
    if state.clock is None:
        return None
    first, second = state.clock
    return {
        "started": state.game_begun,
        "running": state.timed,
        "delays": (first.delay, second.delay),
        "reserves": (first.reserve, second.reserve),
    }
