"""Builds the JSON of reviews: that of `tavla analyze`, and what the page needs besides."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, cast

import sqlalchemy as sa

from tavla.analysis import review_json
from tavla.analysis.progress import pr_of
from tavla.analysis.review import GameReview, Review, Tally, leaders
from tavla.api.errors import error_body
from tavla.formats.record_games import computer_level, names_of
from tavla.formats.setup import Seat
from tavla.rules.errors import TavlaError
from tavla.study.names import short_name
from tavla.study.packing import unpack
from tavla.study.schemas import reviews as schemas
from tavla.study.store import reviews as store
from tavla.study.store import stars
from tavla.study.store.counting import stated_names
from tavla.table.positions.views import ranked_view, sides_view

_GAMES_PER_PAGE = 10


class ShownReview(NamedTuple):
    """A review as one reader sees it, in one transaction.

    `seats` are its table's, if it has one. Only the host knows their present names, and which
    of them are `bots`.
    """

    connection: sa.Connection
    review: store.Review
    seats: Sequence[Seat]
    reader: bytes | None
    bots: Collection[int] = ()

    def head(self) -> schemas.ReviewHeadView:
        """What a list shows of the review."""
        review = self.review
        players = [(seat.name, seat.level) for seat in self.seats]
        players = players or [(short_name(name), computer_level(name)) for name in review.names]
        return {
            **asked_view(review),
            "table_id": review.table_id,
            "file_name": self.file_name(),
            "played_at": review.played_at,
            "dated": review.dated,
            "players": [
                {"name": name, "level": level, "bot": seat in self.bots}
                for seat, (name, level) in enumerate(players)
            ],
            "mine": review.mine,
            "pr": pr_of(review.loss, review.decisions) if review.decisions else None,
            "counted": review.counted,
            "nameless": review.nameless,
            "damage": damage_view(review.problems),
            "error": review.error,
        }

    def without_games(self, queued: schemas.QueuedView) -> schemas.ReviewView:
        """All that the review's page shows beside its games."""
        review, totals = self.review, self.review.totals or []
        is_own = review.identity == self.reader
        is_unclaimed = is_own and review.mine is None and not (review.table_id or review.nameless)
        found = leaders([Tally("", own["decisions"], own["loss"], own["luck"]) for own in totals])
        return {
            **self.head(),
            **queued,
            "is_own": is_own,
            "asks_name": is_unclaimed and not stated_names(self.connection, review.identity),
            "shared": review.shared,
            "read_as": review.read_as,
            "games": review.games,
            "problems": review.problems,
            "plies": review.plies,
            "network": review.network,
            "totals": [_player_view(own) for own in totals],
            "leaders": {"better": found.better, "luckier": found.luckier} if found else None,
        }

    def games(self, first: int) -> list[schemas.ReviewedGameView]:
        """Some games from number `first` on, with the reader's notes."""
        names = [short_name(name) for name in self.names()]
        notes = stars.notes(self.connection, self.reader) if self.reader else {}
        page = store.games_of(self.connection, self.review.id, first, _GAMES_PER_PAGE)
        return [_game_view(*unpack(stored.packed, names), notes) for stored in page]

    def public(self) -> review_json.ReviewJson | None:
        """The review as `tavla analyze --json` prints it, once done. A failed one is refused."""
        review, names, name = self.review, self.names(), self.file_name() or ""
        if review.error:
            raise TavlaError.of("review_failed", reason=review.error["message"])
        if not review.network:
            return None
        games = [unpack(one.packed, names)[0] for one in store.games_of(self.connection, review.id)]
        view = review_json.review_json(name, Review(games, [], review.plies, review.network))
        # The reply's type drops the keys that a stored problem has for the page alone.
        view["problems"] = [problem | {"file": name} for problem in review.problems]
        return view

    def file_name(self) -> str | None:
        """Sharing a review does not share its file's name, which can tell of folders and people."""
        return self.review.file_name if self.review.identity == self.reader else None

    def names(self) -> Sequence[str]:
        """The names of the review's players."""
        return names_of(self.seats) if self.seats else list(self.review.names)


def list_view(
    connection: sa.Connection, student: bytes, page: Sequence[ShownReview], quota: store.Quota
) -> schemas.ReviewListView:
    """Some of a student's reviews, and how all of them stand."""
    refusal = store.limit_reached(connection, student, quota)
    return {
        "reviews": [review.head() for review in page],
        "waiting": store.count_waiting(connection, student),
        "limit": error_body(refusal)["error"] if refusal else None,
    }


def asked_view(review: store.Review) -> schemas.AskedView:
    """A review's ID, and whether it is done."""
    return {"id": review.id, "state": "done" if review.network else "waiting"}


def damage_view(problems: list[schemas.ProblemView]) -> schemas.DamageView | None:
    """What a list shows of a file's problems."""
    return {"first": problems[0], "more": len(problems) - 1} if problems else None


def _player_view(totals: dict[str, Any]) -> review_json.PlayerJson:
    """A player's stored totals, without those that are kept for her progress."""
    shown = {name: totals[name] for name in totals if name not in ("squares", "phases")}
    return cast("review_json.PlayerJson", shown)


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
