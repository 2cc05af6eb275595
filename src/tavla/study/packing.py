"""A reviewed game as it is stored: compressed JSON, which needs no engine run to be shown again.

It has no names, since a table's players can change theirs or erase them. Each seat is an index in
the review's players.
"""

import datetime
import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from tavla.analysis.facts import Fact, Kind
from tavla.analysis.phases import GamePhase
from tavla.analysis.play_rows import play_row, read_play
from tavla.analysis.review import GameReview
from tavla.analysis.verdict import Verdict
from tavla.formats.cube import Cube, Stakes
from tavla.formats.transcript import VARIANTS, Game, Result
from tavla.rules.match import UNNAMED
from tavla.rules.position import Position
from tavla.rules.side import BAR
from tavla.rules.state import PlayedTurn

VERSION = 1
PLIES = 2
"""The depth at which a kept review is judged."""

_FOR_EACH_TURN = "turns", "cubes", "judged_at"

_Count = Annotated[int, Field(ge=0, le=10**4)]
_Figure = Annotated[float, Field(ge=-100, le=100)]
_Point = Annotated[int, Field(ge=0, le=BAR)]
_Ranked = tuple[list[tuple[_Point, _Point, int]], _Figure, tuple[_Figure, _Figure, _Figure], _Count]
_Facts = list[tuple[Annotated[str, Field(pattern=r"^\w+$")], dict[str, int], Kind]]
_Turn = tuple[Any, list[_Ranked], _Count, _Count, _Figure, GamePhase, _Facts]


class _Judgement(BaseModel, strict=True, defer_build=True):
    """What a packed game has beside the game itself."""

    turns: list[_Turn]
    unplayed_luck: _Figure
    judged_at: list[tuple[tuple[_Count, _Count] | None, bool]]


class _LoneVerdict(BaseModel, strict=True, defer_build=True):
    version: Annotated[int, Field(le=VERSION)]
    helped: bool
    turn: _Turn


def check(content: bytes) -> None:
    """Raise ValueError unless a game's uncompressed JSON, from outside, has sound verdicts."""
    _Judgement.model_validate_json(content)


def pack(review: GameReview, players: list[int]) -> bytes:
    """A game whose seats have these players."""
    game = review.game
    content = {
        "version": VERSION,
        "number": game.number,
        "players": players,
        "variant": game.variant.name,
        "length": game.length,
        "score": game.score,
        "result": game.result,
        "played_at": game.played_at and game.played_at.isoformat(),
        "unplayed": game.unplayed,
        "unplayed_luck": review.unplayed_luck,
        "helped": [number for number, turn in enumerate(game.turns) if turn.helped],
        "winner_unknown": game.winner_unknown,
        "cubes": game.cubes,
        "judged_at": review.judged_at,
        "turns": [_packed_turn(verdict) for verdict in review.verdicts],
    }
    return zlib.compress(json.dumps(content, separators=(",", ":")).encode())


def unpack(packed: bytes, names: Sequence[str] | None) -> tuple[GameReview, list[int]]:
    """What `pack` was given, with these names for the review's players or else placeholders."""
    return _unpacked(json.loads(zlib.decompress(packed)), names or UNNAMED)


def unpack_turns(
    packed: bytes, numbers: Iterable[int], names: Sequence[str] | None = None
) -> dict[int, GameReview]:
    """Those of these turns that a game has, each as a game of one turn. This is faster.

    A damaged game has none, so that it does not stop a list that draws on many reviews.
    """
    try:
        content, turns = json.loads(zlib.decompress(packed)), {}
    except zlib.error:
        return {}
    for number in numbers:
        own = {name: content.get(name, [])[number : number + 1] for name in _FOR_EACH_TURN}
        own["players"] = content["players"] if names else [0, 1]
        own["helped"] = [0] if number in content.get("helped", ()) else []
        if own["turns"]:
            turns[number] = _unpacked(content | own, names or UNNAMED)[0]
    return turns


def _unpacked(content: dict[str, Any], names: Sequence[str]) -> tuple[GameReview, list[int]]:
    helped = set(content.get("helped", ()))
    verdicts = [_unpacked_turn(turn, helped=n in helped) for n, turn in enumerate(content["turns"])]
    first, second = content["players"]
    game = Game(
        number=content["number"],
        names=(names[first], names[second]),
        variant=VARIANTS[content["variant"]],
        length=content["length"],
        score=content["score"] and tuple(content["score"]),
        turns=tuple(verdict.turn for verdict in verdicts),
        unplayed=content["unplayed"] and tuple(content["unplayed"]),
        result=content["result"] and Result(*content["result"]),
        played_at=content["played_at"] and datetime.datetime.fromisoformat(content["played_at"]),
        cubes=tuple(Cube(*cube) for cube in content.get("cubes", ())),
        winner_unknown=content.get("winner_unknown", False),
    )
    stakes = [Stakes(away and tuple(away), live) for away, live in content.get("judged_at", ())]
    return GameReview(game, verdicts, content["unplayed_luck"], stakes), [first, second]


def pack_verdict(verdict: Verdict) -> dict[str, Any]:
    """One turn's JSON, to be kept apart from its game."""
    return {"version": VERSION, "helped": verdict.turn.helped, "turn": _packed_turn(verdict)}


def unpack_verdict(packed: dict[str, Any]) -> Verdict:
    """What `pack_verdict` was given."""
    return _unpacked_turn(packed["turn"], helped=packed["helped"])


def check_verdict(packed: object) -> None:
    """Raise ValueError unless one turn's JSON, from outside, has a sound verdict."""
    _LoneVerdict.model_validate_json(json.dumps(packed))


def _packed_turn(verdict: Verdict) -> list[object]:
    turn, (ranked, played, choices), luck, phase, facts = verdict
    plays = [
        [
            play_row(entry.play),
            entry.equity,
            (entry.chances.win, entry.chances.win_mars, entry.chances.lose_mars),
            entry.plies,
        ]
        for entry in ranked
    ]
    situation = turn.player, turn.position.id, turn.roll
    return [situation, plays, ranked.index(played), choices, luck, phase, facts]


def _unpacked_turn(packed: list[Any], *, helped: bool) -> Verdict:
    from tavla.engine import Chances, Comparison, RankedPlay  # the server starts without the engine

    situation, plays, played, choices, luck, phase, facts = packed
    ranked = [
        RankedPlay(read_play(steps), equity, Chances(*chances), plies)
        for steps, equity, chances, plies in plays
    ]
    player, position, (high, low) = situation
    turn = PlayedTurn(player, Position.from_id(position), (high, low), ranked[played].play, helped)
    comparison = Comparison(ranked, ranked[played], choices)
    return Verdict(turn, comparison, luck, phase, [Fact(*fact) for fact in facts])
