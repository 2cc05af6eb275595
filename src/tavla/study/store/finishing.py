"""Ends a review's job: with its totals and its mistakes, or with the reason why it has none."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from tavla.analysis.facts import kind_of
from tavla.analysis.review import Tallies, Verdict
from tavla.analysis.review_json import player_json
from tavla.api.errors import error_body
from tavla.rules.errors import TavlaError
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.news.bus import News, announce
from tavla.server.study.queue import store as queue
from tavla.study.decisions import Decision
from tavla.study.packing import unpack
from tavla.study.store import counting
from tavla.study.store import reviews as store
from tavla.study.store.schema import cards, mistakes, reviews, stars


def finish(database: sa.Engine, job: queue.Job, review: store.Review, plies: int) -> None:
    """Sum up a review whose games are all judged."""
    with snapshot(database) as connection:
        games = store.games_of(connection, review.id)
    tallies, marked = Tallies(), []
    places: dict[tuple[str, str], dict[str, object]] = {}
    losses: defaultdict[int, list[tuple[str, float]]] = defaultdict(list)
    for stored in games:
        game, players = unpack(stored.packed, review.names)
        tallies.add(game)
        for number, verdict in enumerate(game.verdicts):
            turn, key = verdict.turn, Decision.in_review(game, number).key
            place = {"game": stored.number, "turn": number, "decision": key}
            places.setdefault((turn.position.id, "{}{}".format(*turn.roll)), place)
            if verdict.comparison.choices > 1 and not turn.helped:
                losses[players[turn.player]].append((verdict.phase, verdict.comparison.loss))
            if verdict.mark:
                own = {"review_id": review.id, "player": players[turn.player]}
                marked.append(own | place | _mistake(verdict))
    totals = [
        {**player_json(tally), "name": "", **_by_phase(losses[number])}
        for number, tally in enumerate(tallies.players)
    ]
    network = " ".join(dict.fromkeys(stored.network for stored in games))
    with transaction(database) as connection:
        if _end(connection, job, {"totals": totals, "plies": plies, "network": network}):
            if marked:
                connection.execute(mistakes.insert(), marked)
                _move_cards(connection, job.identity, {str(one["decision"]) for one in marked})
            _move_stars(connection, review.id, places)


def fail(database: sa.Engine, job: queue.Job, error: TavlaError) -> None:
    """Take a review out of the queue, so that it holds up no other."""
    with transaction(database) as connection:
        _end(connection, job, {"error": error_body(error)["error"]})


def _end(connection: sa.Connection, job: queue.Job, columns: dict[str, Any]) -> bool:
    counting.lock_student(connection, job.identity)
    review = store.by_id(connection, job.review_id)
    if review is None or not queue.remove(connection, job):
        return False
    figures = counting.figures_of(columns.get("totals"), review.mine)
    connection.execute(reviews.update().filter_by(id=review.id), columns | figures)
    others = counting.overlapping(connection, review.id, review.identity)
    counting.recount(connection, review.identity, others)
    announce(connection, News("review", review.id))
    return True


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


def _move_cards(connection: sa.Connection, identity: bytes, decisions: set[str]) -> None:
    """A puzzle keeps its schedule when a repair, or another reading, changes its score or rules."""
    own = (cards.c.identity == identity) & ~cards.c.from_book
    in_use = sa.exists().where(mistakes.c.decision == cards.c.decision)
    in_use = in_use.where(
        sa.select(reviews.c.identity).filter_by(id=mistakes.c.review_id).scalar_subquery()
        == identity
    )
    if not (stray := connection.scalars(sa.select(cards.c.decision).where(own, ~in_use)).all()):
        return
    decisions = decisions.difference(connection.scalars(sa.select(cards.c.decision).where(own)))
    successors = {Decision.from_key(key)[:2]: key for key in decisions}
    for key in stray:
        if successor := successors.pop(Decision.from_key(key)[:2], None):
            moving = cards.update().where(own, cards.c.decision == key)
            connection.execute(moving.values(decision=successor))


def _move_stars(
    connection: sa.Connection, review_id: str, places: dict[tuple[str, str], dict[str, object]]
) -> None:
    """A file that is repaired, or read in another way, can change its turns and their scores."""
    for star in connection.execute(stars.select().filter_by(review_id=review_id)).all():
        key = {"identity": star.identity, "position": star.position, "roll": star.roll}
        place = places.get((star.position, star.roll), {"review_id": None})
        connection.execute(stars.update().filter_by(**key), place)
