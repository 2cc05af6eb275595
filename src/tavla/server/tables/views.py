"""What a client is told. It need know no rules, so a roll comes with its legal steps."""

import dataclasses
import functools
from typing import TYPE_CHECKING

from tavla.formats.event_json import kind_of
from tavla.formats.fields import Json
from tavla.rules.dice import Roll, roll_name
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, begin_turn, has_contact
from tavla.rules.state import PLAYERS, PlayedTurn
from tavla.rules.turn import choices
from tavla.server.tables import schemas
from tavla.server.tables.model.state import Ledger
from tavla.server.tables.store import Summary

if TYPE_CHECKING:
    from tavla.engine import RankedPlay


def steps_view(play: Play) -> list[schemas.StepView]:
    """A play's steps, in the mover's numbering."""
    return [{"source": s.source, "target": s.target, "hit": s.hit} for s in play.steps]


def ranked_view(entry: "RankedPlay") -> Json:
    """A play and its worth."""
    return {
        "play": str(entry.play),
        "steps": steps_view(entry.play),
        "equity": entry.equity,
        "plies": entry.plies,
        "standard_error": entry.standard_error,
        **dataclasses.asdict(entry.chances),
    }


def choices_view(position: Position, roll: Roll, rules: Rules) -> schemas.ChoicesView:
    """The turn as a graph."""
    options = choices(begin_turn(position, roll, rules))
    numbers = {turn: number for number, turn in enumerate(options.next_steps)}
    nodes: list[schemas.Node] = [
        {
            "steps": [(s.source, s.target, die, s.hit, numbers[to]) for s, die, to in branches],
            "held": turn.held,
        }
        for turn, branches in options.next_steps.items()
    ]
    return {"nodes": nodes, "forced": len(options.plays) == 1}


class Views:
    """The costly parts of a ledger's view, made once. `earlier` has the turns that it shares."""

    def __init__(self, ledger: Ledger, earlier: "Views | None" = None) -> None:
        self.ledger = ledger
        turns = ledger.match.turns
        known: list[schemas.TurnView] = []
        if earlier and turns[: len(before := earlier.ledger.match.turns)] == before:
            known = earlier.match["turns"]
        self.match: schemas.MatchView = _match_view(
            ledger, known + [_turn_view(turn) for turn in turns[len(known) :]]
        )

    @functools.cached_property
    def choices(self) -> schemas.ChoicesView:
        """The legal steps of the current roll."""
        state = self.ledger.match
        return choices_view(state.position, state.current_roll(), state.rules)


def summary_view(summary: Summary, visitor: bytes) -> schemas.SummaryView:
    """A line in a visitor's list of matches."""
    return {
        "id": summary.id,
        "setup": summary.setup.model_dump(),
        "you": [seat for seat in PLAYERS if summary.holders[seat].token_hash == visitor],
        "score": summary.score,
        "finished": max(summary.score) >= summary.setup.length,
        "assisted": summary.assisted,
        "updated_at": summary.updated_at,
    }


def _match_view(ledger: Ledger, turns: list[schemas.TurnView]) -> schemas.MatchView:
    state, offer, proof = ledger.match, ledger.match.offer, ledger.proof
    return {
        "id": ledger.id,
        "revision": ledger.revision,
        "sequence": len(ledger.events),
        "event": kind_of(ledger.events[-1]) if ledger.events else None,
        "setup": ledger.setup.model_dump(),
        "phase": state.phase.value if ledger.has_begun else "waiting",
        "awaited": ledger.awaited,
        "game": state.game,
        "score": state.score,
        "results": [
            {"winner": r.winner, "points": r.points, "resigned": r.resigned, "forfeit": r.forfeit}
            for r in state.results
        ],
        "opening_throws": state.opening_throws,
        "throws": state.throws,
        "player": state.player,
        "position": state.position.id,
        "sides": [state.side(player).counts for player in PLAYERS],
        "contact": has_contact(state.position),
        "roll": state.roll,
        "roll_name": state.roll and roll_name(state.roll),
        "turns": turns,
        "last_steps": steps_view(state.turns[-1].play) if state.turns else [],
        "offer": {"player": offer.player, "points": offer.points} if offer else None,
        "assisted": state.assisted,
        "proof": proof
        and {"commitment": proof.commitment, "seeds": proof.seeds, "secret": proof.secret},
        "rematch": ledger.rematch,
    }


def _turn_view(turn: PlayedTurn) -> schemas.TurnView:
    return {"player": turn.player, "roll": turn.roll, "play": str(turn.play)}
