"""Reads a file or a table into the columns that its review starts with. Each function blocks."""

import hashlib
import zlib
from collections.abc import Callable, Mapping, Sequence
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
    VARIANTS,
    WESTERN,
    Game,
    Problem,
    Transcript,
    identity_of,
)
from tavla.study.names import nameless_player
from tavla.study.schemas.reviews import ProblemView, Reading
from tavla.table.state import TableState
from tavla.text.user_text import one_line

_BYTES_PER_TURN = 300  # about what a judged turn takes
_LONGEST_FILE_NAME = 200
_QUOTED_LETTERS = 80


class Source(NamedTuple):
    """A match that is to be reviewed. It has `match_keys`, and perhaps a compressed file."""

    games: list[Game]
    players: list[list[int]]  # for each game, the indices of its two in the column `names`
    columns: dict[str, Any]
    keys: dict[str, bool]
    content: bytes | None = None
    problems: Sequence[Problem] = ()

    def having(self, **columns: object) -> "Source":
        """The source with other values in some columns."""
        return self._replace(columns=self.columns | columns)


def file_source(
    name: str,
    content: bytes,
    reading: Reading | None,
    now: float,
    new_meter: Callable[[], Meter] = Meter,
) -> Source:
    """A file, which is dated `now` unless it has a date. One without a match is refused.

    It may be read twice, each time with a new meter.
    """
    transcript = western = read_metered(content, None, new_meter())
    is_untagged = any(game.variant is WESTERN for game in western.games)
    if is_untagged and reading and reading != WESTERN.name:
        transcript = read_metered(content, VARIANTS[reading].rules, new_meter())
    dates = (game.played_at.timestamp() for game in western.games if game.played_at)
    source = _source(transcript, western, zlib.compress(content))
    if not any(game.turns for game in western.games):
        source = source.having(whole=hashlib.sha256(content).hexdigest())
    return source.having(
        file_name=one_line(name)[-_LONGEST_FILE_NAME:],
        read_as=(reading or WESTERN.name) if is_untagged else None,
        played_at=next(dates, now),
        nameless=nameless_player(source.columns["names"]) is not None,
    )


def table_source(state: TableState, sequence: int | None = None) -> Source:
    """A table's match after so many events, or else as far as it has been played."""
    sequence = len(state.events) if sequence is None else sequence
    transcript = games_of(replace(state.record(), events=state.events[:sequence]))
    return _source(transcript, transcript, None).having(
        table_id=state.id, sequence=sequence, played_at=state.played_at, nameless=False
    )


def merit(columns: Mapping[Any, Any]) -> tuple[int, int, int]:
    """Ranks the sources of one match: by their turns, the help that they note, and fewest faults.

    Help weighs more than faults, since a source that knows of none would flatter her PR.
    """
    return columns["legible_turns"], columns["helped"], -columns["faults"]


def _source(transcript: Transcript, plain: Transcript, content: bytes | None) -> Source:
    """`plain` is the match as read without a choice of rules. It is known again by that."""
    (games, problems), tallies = transcript, Tallies()
    players = [tallies.seat(game) for game in games]
    turns = sum(len(game.turns) for game in games)
    legible = [turn for game in plain.games for turn in game.turns]
    columns = identity_of(plain.games)._asdict() | {
        "legible_turns": len(legible),
        "faults": len(plain.problems),
        "helped": sum(turn.helped for turn in legible),
        "games": len(games),
        "turns": turns,
        "size": len(content or b"") + _BYTES_PER_TURN * turns,
        "dated": any(game.played_at for game in games),
        "problems": [_problem_view(problem) for problem in problems],
        "names": [tally.name for tally in tallies.players],
    }
    return Source(games, players, columns, match_keys(*plain), content, problems)


def _problem_view(problem: Problem) -> ProblemView:
    text = problem.text[:_QUOTED_LETTERS]
    return {**problem_json(problem), "text": text, **error_body(problem.error)}
