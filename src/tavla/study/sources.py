"""Reads a file or a table into the columns that its review starts with. Each function blocks."""

import hashlib
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from tavla.analysis.overlap import match_keys
from tavla.analysis.review import Tallies
from tavla.analysis.review_json import problem_json
from tavla.api.errors import error_body
from tavla.formats.meter import Meter
from tavla.formats.reading import read_metered
from tavla.formats.record_games import games_of
from tavla.formats.transcript import (
    WESTERN,
    Game,
    Problem,
    Transcript,
    identity_of,
    rules_to_read_as,
)
from tavla.rules.options import Rules
from tavla.study.schemas.reviews import ProblemView, Reading
from tavla.study.store.counting import nameless_player
from tavla.table.state import TableState
from tavla.text.user_text import one_line

_BYTES_PER_TURN = 300  # about what a judged turn takes
_LONGEST_FILE_NAME = 200
_QUOTED_LETTERS = 80


class Source(NamedTuple):
    """A match that is to be reviewed. It has `match_keys`, and perhaps a compressed file."""

    games: list[Game]
    columns: dict[str, Any]
    keys: dict[str, bool]
    content: bytes | None = None


def file_source(
    name: str, content: bytes, reading: Reading | None, now: float, costs: list[int] | None = None
) -> Source:
    """A file, which is dated `now` unless it has a date. One without a match is refused.

    The `Meter.cost` of each reading is added to `costs`, also if that reading is refused.
    """

    def read(rules: Rules | None) -> Transcript:
        meter = Meter()
        try:
            return read_metered(content, rules, meter)
        finally:
            if costs is not None:
                costs.append(meter.cost)

    transcript = western = read(None)
    is_untagged = any(game.variant is WESTERN for game in western.games)
    if is_untagged and (rules := rules_to_read_as(reading)):
        transcript = read(rules)
    stored = zlib.compress(content)
    dates = (game.played_at.timestamp() for game in western.games if game.played_at)
    identity = _identity(western)  # so that it is the same however it is read
    if not any(game.turns for game in western.games):
        identity["whole"] = hashlib.sha256(content).hexdigest()
    columns = _columns(transcript, len(stored)) | identity
    columns |= {
        "file_name": one_line(name)[-_LONGEST_FILE_NAME:],
        "read_as": (reading or WESTERN.name) if is_untagged else None,
        "played_at": next(dates, now),
        "nameless": nameless_player(columns["names"]) is not None,
    }
    return Source(transcript.games, columns, match_keys(*western), stored)


def table_source(state: TableState, sequence: int | None = None) -> Source:
    """A table's match after so many events, or else as far as it has been played."""
    sequence = len(state.events) if sequence is None else sequence
    transcript = table_games(state, sequence)
    columns = _columns(transcript, 0) | _identity(transcript) | {"nameless": False}
    columns |= {"table_id": state.id, "sequence": sequence, "played_at": state.played_at}
    return Source(transcript.games, columns, match_keys(*transcript))


def table_games(state: TableState, sequence: int) -> Transcript:
    """A table's games after so many events."""
    return games_of(replace(state.record(), events=state.events[:sequence]))


def seated_players(games: list[Game]) -> tuple[list[str], list[list[int]]]:
    """The names of all players, and for each game the indices of its two."""
    tallies = Tallies()
    seats = [tallies.seat(game) for game in games]
    return [tally.name for tally in tallies.players], seats


def _identity(transcript: Transcript) -> dict[str, Any]:
    """The columns by which a match is known again, and by which two sources of it compare."""
    turns = [turn for game in transcript.games for turn in game.turns]
    return identity_of(transcript.games)._asdict() | {
        "legible_turns": len(turns),
        "faults": len(transcript.problems),
        "helped": sum(turn.helped for turn in turns),
    }


def _columns(transcript: Transcript, file_size: int) -> dict[str, Any]:
    games, problems = transcript
    turns = sum(len(game.turns) for game in games)
    return {
        "games": len(games),
        "turns": turns,
        "size": file_size + _BYTES_PER_TURN * turns,
        "dated": any(game.played_at for game in games),
        "problems": [_problem_view(problem) for problem in problems],
        "names": seated_players(games)[0],
    }


def _problem_view(problem: Problem) -> ProblemView:
    text = problem.text[:_QUOTED_LETTERS]
    return {**problem_json(problem), "text": text, **error_body(problem.error)}
