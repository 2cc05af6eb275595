"""Reads a file or a table into the columns that its review starts with. Each function blocks."""

import hashlib
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from tavla.analysis.review import Tallies
from tavla.analysis.review_json import problem_json
from tavla.formats.reading import read_match
from tavla.formats.record_games import games_of
from tavla.formats.transcript import (
    WESTERN,
    Game,
    Problem,
    Transcript,
    identity_of,
    rules_to_read_as,
)
from tavla.server.common.errors import error_body
from tavla.server.reviews.schemas import ProblemView, Reading
from tavla.server.tables.model.state import TableState
from tavla.text.user_text import one_line

_BYTES_PER_TURN = 300  # about what a judged turn takes
_LONGEST_FILE_NAME = 200
_QUOTED_LETTERS = 80


class Source(NamedTuple):
    """A match that is to be reviewed. `content` is its file, compressed."""

    games: list[Game]
    columns: dict[str, Any]
    content: bytes | None = None


def file_source(name: str, content: bytes, reading: Reading | None, now: float) -> Source:
    """A file, which is dated `now` unless it has a date. One without a match is refused."""
    transcript = western = read_match(content)
    is_untagged = any(game.variant is WESTERN for game in western.games)
    if is_untagged and reading:
        transcript = read_match(content, rules_to_read_as(reading))
    stored = zlib.compress(content)
    dates = (game.played_at.timestamp() for game in western.games if game.played_at)
    identity = identity_of(western.games)._asdict()  # so that it is the same however it is read
    if not any(game.turns for game in western.games):
        identity["whole"] = hashlib.sha256(content).hexdigest()
    columns = _columns(transcript, len(stored)) | identity
    columns |= {
        "file_name": one_line(name)[-_LONGEST_FILE_NAME:],
        "read_as": (reading or WESTERN.name) if is_untagged else None,
        "played_at": next(dates, now),
    }
    return Source(transcript.games, columns, stored)


def table_source(state: TableState) -> Source:
    """A table's match, as far as it has been played."""
    transcript = table_games(state, len(state.events))
    columns = _columns(transcript, 0) | identity_of(transcript.games)._asdict()
    columns |= {"table_id": state.id, "sequence": len(state.events), "played_at": state.played_at}
    return Source(transcript.games, columns)


def table_games(state: TableState, sequence: int) -> Transcript:
    """A table's games after so many events."""
    return games_of(replace(state.record(), events=state.events[:sequence]))


def seated_players(games: list[Game]) -> tuple[list[str], list[list[int]]]:
    """The names of all players, and for each game the indices of its two."""
    tallies = Tallies()
    seats = [tallies.seat(game) for game in games]
    return [tally.name for tally in tallies.players], seats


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
