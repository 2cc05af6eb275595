"""What the browser is told. It knows no rules, so a roll comes with its legal steps."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from tavla.rules.dice import Roll, roll_name
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, begin_turn, has_contact
from tavla.rules.state import PLAYERS, MatchState, Phase, PlayedTurn
from tavla.rules.turn import choices
from tavla.server.setup import Setup
from tavla.server.store import Summary

Json = dict[str, Any]


def steps_view(play: Play) -> Sequence[Json]:
    """A play's steps, in the mover's numbering."""
    return [{"source": s.source, "target": s.target, "hit": s.hit} for s in play.steps]


def choices_view(position: Position, roll: Roll, rules: Rules) -> Json:
    """The turn as a graph. It starts at node 0, and is complete at a node without steps.

    A step is [source, target, die, hit, next node]; `held` lists the points that the ban holds.
    """
    options = choices(begin_turn(position, roll, rules))
    numbers = {turn: number for number, turn in enumerate(options.next_steps)}
    nodes = [
        {
            "steps": [[s.source, s.target, die, s.hit, numbers[to]] for s, die, to in branches],
            "held": turn.held,
        }
        for turn, branches in options.next_steps.items()
    ]
    return {"nodes": nodes, "forced": len(options.plays) == 1}


def table_view(setup: Setup, state: MatchState) -> Json:
    """A match as it stands. Each side's checkers are counted in its own numbering."""
    person_to_play = state.phase is Phase.PLAY and setup.seats[state.mover].level is None
    return {
        "setup": setup.model_dump(),
        "phase": state.phase,
        "game": state.game,
        "score": state.score,
        "results": [dataclasses.asdict(result) for result in state.results],
        "opening_throws": state.opening_throws,
        "player": state.player,
        "position": state.position.id,
        "sides": [state.side(player).counts for player in PLAYERS],
        "contact": has_contact(state.position),
        "roll": state.roll,
        "roll_name": state.roll and roll_name(state.roll),
        "turns": [_turn_view(turn) for turn in state.turns],
        "offer": state.offer and dataclasses.asdict(state.offer),
        "assisted": state.assisted,
        "choices": choices_view(state.position, state.current_roll(), state.rules)
        if person_to_play
        else None,
    }


def summary_view(summary: Summary) -> Json:
    """A line in the list of matches."""
    finished = max(summary.score) >= summary.setup.length
    return {**summary._asdict(), "setup": summary.setup.model_dump(), "finished": finished}


def _turn_view(turn: PlayedTurn) -> Json:
    play = turn.play
    return {"player": turn.player, "roll": turn.roll, "play": str(play), "steps": steps_view(play)}
