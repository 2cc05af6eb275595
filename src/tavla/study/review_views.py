"""Builds the JSON of reviews: that of `tavla analyze`, and what the page needs besides."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from tavla.analysis import review_json
from tavla.analysis.progress import pr_of
from tavla.analysis.review import FileReview, GameReview, Tally, leaders
from tavla.formats.record_games import computer_level, names_of
from tavla.formats.setup import Seat
from tavla.rules.errors import TavlaError
from tavla.study.names import short_name
from tavla.study.packing import unpack
from tavla.study.schemas import reviews as schemas
from tavla.study.store import reviews as store
from tavla.study.store import stars
from tavla.study.store.counting import own_keys
from tavla.study.store.reviews import Review
from tavla.table.positions.views import ranked_view, sides_view

_GAMES_PER_PAGE = 10


Seats = Mapping[str, Sequence[Seat]]
"""The two seats of each reviewed table, by its ID. The host knows their present names."""


def head_view(review: Review, seats: Seats, reader: bytes | None) -> schemas.ReviewHeadView:
    """What a list shows of a review."""
    if review.table_id:
        players = [(seat.name, seat.level) for seat in seats[review.table_id]]
    else:
        players = [(short_name(name), computer_level(name)) for name in review.names]
    return {
        **asked_view(review),
        "table_id": review.table_id,
        "file_name": _file_name(review, reader),
        "played_at": review.played_at,
        "dated": review.dated,
        "players": [{"name": name, "level": level} for name, level in players],
        "mine": review.mine,
        "pr": pr_of(review.loss, review.decisions) if review.decisions else None,
        "counted": review.counted,
        "nameless": review.nameless,
        "damage": damage_view(review.problems),
        "error": review.error,
    }


def damage_view(problems: list[schemas.ProblemView]) -> schemas.DamageView | None:
    """What a list shows of a file's problems."""
    return {"first": problems[0], "more": len(problems) - 1} if problems else None


def asked_view(review: Review) -> schemas.AskedView:
    """A review's ID, and whether it is done."""
    return {"id": review.id, "state": "done" if review.network else "waiting"}


def review_view(
    connection: sa.Connection,
    review: Review,
    seats: Seats,
    reader: bytes | None,
    queued: schemas.QueuedView,
) -> schemas.ReviewView:
    """A review without its games."""
    totals = review.totals or []
    is_unclaimed = (
        review.identity == reader
        and review.mine is None
        and not (review.table_id or review.nameless)
    )
    found = leaders([Tally("", own["decisions"], own["loss"], own["luck"]) for own in totals])
    return {
        **head_view(review, seats, reader),
        **queued,
        "is_own": review.identity == reader,
        "asks_name": is_unclaimed and not own_keys(connection, review.identity),
        "shared": review.shared,
        "read_as": review.read_as,
        "games": review.games,
        "problems": review.problems,
        "plies": review.plies,
        "network": review.network,
        "totals": totals,
        "leaders": {"better": found.better, "luckier": found.luckier} if found else None,
    }


def public_review(
    connection: sa.Connection, review: Review, seats: Seats, reader: bytes | None
) -> review_json.ReviewJson | None:
    """A review as `tavla analyze --json` prints it, once it is done. A failed one is refused."""
    if review.error:
        raise TavlaError.of("review_failed", reason=review.error["message"])
    if not review.network:
        return None
    names, name = _names(review, seats), _file_name(review, reader) or ""
    games = [unpack(stored.packed, names)[0] for stored in store.games_of(connection, review.id)]
    view = review_json.review_json(FileReview(name, games, [], review.plies, review.network))
    # The reply's type drops the keys that a stored problem has for the page alone.
    view["problems"] = [problem | {"file": name} for problem in review.problems]
    return view


def game_views(
    connection: sa.Connection, review: Review, seats: Seats, first: int, reader: bytes | None
) -> list[schemas.ReviewedGameView]:
    """Some games from number `first` on, with the notes of the reader."""
    names = [short_name(name) for name in _names(review, seats)]
    notes = stars.notes(connection, reader) if reader else {}
    page = store.games_of(connection, review.id, first, _GAMES_PER_PAGE)
    return [_game_view(*unpack(stored.packed, names), notes) for stored in page]


def _file_name(review: Review, reader: bytes | None) -> str | None:
    """Sharing a review does not share its file's name, which can tell of folders and people."""
    return review.file_name if review.identity == reader else None


def _names(review: Review, seats: Seats) -> Sequence[str]:
    return names_of(seats[review.table_id]) if review.table_id else list(review.names)


def _game_view(
    review: GameReview, players: list[int], notes: dict[tuple[str, str], str]
) -> schemas.ReviewedGameView:
    return {
        **review_json.game_header_json(review),
        "plays": [_turn_view(review, number, notes) for number in range(len(review.verdicts))],
        "tallies": players,
        "hit_and_run": review.game.variant.rules.hit_and_run,
    }


def _turn_view(
    review: GameReview, number: int, notes: dict[tuple[str, str], str]
) -> schemas.ReviewedTurnView:
    verdict = review.verdicts[number]
    play = review_json.play_json(review.game, verdict, review.stakes(number))
    comparison = verdict.comparison
    return {
        **play,
        "sides": sides_view(verdict.turn.position),
        "candidates": [ranked_view(entry) for entry in comparison.ranked],
        "played": comparison.ranked.index(comparison.played),
        "note": notes.get((play["position"], "{}{}".format(*play["roll"]))),
    }
