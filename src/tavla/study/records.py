"""The index of a review: for each player, one record of fixed width for each of her decisions.

A record has only what a query can ask about, and no names. It is written without NumPy, which a
server does not load as it starts.
"""

import struct
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, get_args

from tavla.analysis.facts import Kind, kind_of
from tavla.analysis.phases import GamePhase
from tavla.analysis.review import GameReview
from tavla.analysis.verdict import Verdict
from tavla.formats.transcript import Game
from tavla.rules.position import Position, has_contact

PHASES: tuple[GamePhase, ...] = get_args(GamePhase)
KINDS: tuple[Kind | None, ...] = (None, *get_args(Kind))

FIELDS = {
    "loss": "d",
    "game": "H",
    "turn": "H",
    "opponent": "H",  # an index in the review's players
    "phase": "B",  # these two are indices in the lists above
    "kind": "B",
    "high": "B",
    "low": "B",
    "own_needs": "B",  # 0 without a match's score
    "other_needs": "B",
    "has_contact": "?",
    "board": "26B",
}
"""Each field's type, as both `struct` and NumPy read it."""


def checksum(content: bytes) -> int:
    """A number that tells these bytes from others, and fits any database's integers."""
    return zlib.crc32(content) >> 1


LAYOUT = checksum(repr((FIELDS, PHASES, KINDS)).encode())
"""Stored with the records. Those of another layout are made anew, so none needs a migration."""

_RECORD = struct.Struct("<" + "".join(FIELDS.values()))
_MOST_NEEDED = 255

WIDTH = _RECORD.size


class Part(NamedTuple):
    """A match's records. `opponents` are those of its players whom the query names.

    The matches are numbered from the latest to the earliest.
    """

    match: int
    records: bytes
    opponents: Sequence[int]


class Records:
    """Collects the records of a review's games."""

    def __init__(self) -> None:
        self._of_player = defaultdict[int, bytearray](bytearray)

    def add(self, number: int, review: GameReview, players: Sequence[int]) -> None:
        """Add the game with this index, whose seats have these players."""
        for turn, verdict in enumerate(review.verdicts):
            seat = verdict.turn.player
            if verdict.comparison.choices > 1 and not verdict.turn.helped:
                place = number, turn, players[1 - seat]
                self._of_player[players[seat]] += _record(place, verdict, review.game)

    def of_players(self, count: int) -> list[bytes]:
        """The records of each of so many players."""
        return [bytes(self._of_player[player]) for player in range(count)]


def _board(position: Position) -> list[int]:
    """A byte for each place from off to the bar: the mover's checkers, plus 16 for each other.

    Each side is counted in its own numbering.
    """
    sides = zip(position.mover.counts, position.opponent.counts, strict=True)
    return [own | other << 4 for own, other in sides]


def _record(place: tuple[int, int, int], verdict: Verdict, game: Game) -> bytes:
    turn, kind = verdict.turn, kind_of(verdict.facts) if verdict.mark else None
    sort = PHASES.index(verdict.phase), KINDS.index(kind)
    situation = *turn.roll, *_needs(game, turn.player), has_contact(turn.position)
    return _RECORD.pack(verdict.loss, *place, *sort, *situation, *_board(turn.position))


def _needs(game: Game, seat: int) -> tuple[int, int]:
    """The points that each side needs as the game begins, whatever a cube does to them."""
    if game.length == 1:
        return 1, 1
    if not game.score or max(game.score) >= game.length:
        return 0, 0
    own, other = (min(game.length - game.score[one], _MOST_NEEDED) for one in (seat, 1 - seat))
    return own, other
