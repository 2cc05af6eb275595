"""Sums up a review whose games are all judged."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from tavla.analysis.facts import kind_of
from tavla.analysis.review import Tallies
from tavla.analysis.review_json import player_json
from tavla.analysis.verdict import Verdict
from tavla.api.errors import error_body
from tavla.rules.errors import TavlaError
from tavla.study.decisions import Decision, situation_in
from tavla.study.packing import PLIES, unpack
from tavla.study.records import Records


class Summary(NamedTuple):
    """A finished review's columns, its mistakes' rows, where each position is, and its index."""

    columns: dict[str, Any]
    mistakes: list[dict[str, Any]]
    places: dict[tuple[str, str], list[dict[str, Any]]]
    records: Sequence[bytes] = ()

    def place_of(self, kept: Any) -> dict[str, Any] | None:
        """Where a star or a collected decision is now, if its position and roll still occur.

        They can occur twice, as an opening roll often does, and the other may be her opponent's.
        """

        def distance(place: dict[str, Any]) -> tuple[bool, int, int]:
            games, turns = (abs(place[name] - getattr(kept, name)) for name in ("game", "turn"))
            return place["decision"] != kept.decision, games, turns

        return min(self.places.get(situation_in(kept.decision), ()), key=distance, default=None)


def sum_up(games: Sequence[Any], names: list[str] | None) -> Summary:
    """The summary of a review's stored games."""
    tallies, records, summary = Tallies(), Records(), Summary({"plies": PLIES}, [], {})
    losses: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
    for stored in games:
        game, players = unpack(stored.packed, names)
        tallies.add(game)
        records.add(stored.number, game, players)
        for number, verdict in enumerate(game.verdicts):
            turn, key = verdict.turn, Decision.in_review(game, number).key
            place = {"game": stored.number, "turn": number, "decision": key}
            summary.places.setdefault(situation_in(key), []).append(place)
            if verdict.comparison.choices > 1 and not turn.helped:
                losses[players[turn.player]].append((verdict.phase, verdict.comparison.loss))
            if verdict.mark:
                own = {"review_id": stored.review_id, "player": players[turn.player]}
                summary.mistakes.append(own | place | _mistake(verdict))
    summary.columns["network"] = " ".join(dict.fromkeys(stored.network for stored in games))
    summary.columns["totals"] = [
        {**player_json(tally), "name": "", **_by_phase(losses[number])}
        for number, tally in enumerate(tallies.players)
    ]
    return summary._replace(records=records.of_players(len(tallies.players)))


def failure(error: TavlaError) -> Summary:
    """The summary of a review that cannot be made."""
    return Summary({"error": error_body(error)["error"]}, [], {})


def _mistake(verdict: Verdict) -> dict[str, object]:
    return {
        "play": str(verdict.turn.play),
        "loss": verdict.comparison.loss,
        "phase": verdict.phase,
        "kind": kind_of(verdict.facts),
        "helped": verdict.turn.helped,
    }


def _by_phase(losses: list[tuple[str, float]]) -> dict[str, object]:
    """The sum of the squared losses, and for each phase the decisions and their loss."""
    phases: dict[str, tuple[int, float]] = {}
    for phase, loss in losses:
        decisions, total = phases.get(phase, (0, 0))
        phases[phase] = decisions + 1, total + loss
    return {"squares": sum(loss**2 for _, loss in losses), "phases": phases}
