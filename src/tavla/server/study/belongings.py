"""What a change of an account does to its reviews and its practice, in the caller's transaction.

That transaction excludes all changes of students' data, so it needs no student's lock.
"""

from typing import Any

import sqlalchemy as sa

from tavla.server.news.bus import News, announce
from tavla.server.players.belongings import Player
from tavla.server.study.store import changes, queue, seating
from tavla.study.store import belongings, reviews


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Give a device's reviews, stars, collections and practice to a player."""
    belongings.merge(connection, device, player.identity)
    queue.hand_over(connection, device, player.identity)
    _announce(connection, device, player)
    announce(connection, News("review"))


def refresh(connection: sa.Connection, player: Player) -> None:
    """Have the lists that show her name read again. Reviews take it from her seats."""
    _announce(connection, player.identity, player)


def erase(connection: sa.Connection, player: Player) -> None:
    """Delete a player's reviews, stars, collections and practice."""
    refresh(connection, player)
    belongings.erase(connection, player.identity)
    announce(connection, News("review"))


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """A list of a player's reviews, and her own names, stars, collections and practice."""
    found = reviews.page(connection, student := player.identity, None)
    heads = [review.head() for review in seating.shown(connection, found, student)]
    return {"reviews": heads, **belongings.export(connection, student)}


def leave_table(connection: sa.Connection, student: bytes, table_id: str) -> None:
    """Delete a student's review of a table at which she has given up her seat."""
    changes.lock_student(connection, student)
    if review := reviews.first(connection, identity=student, table_id=table_id):
        changes.remove(connection, review)


def _announce(connection: sa.Connection, seated: bytes, player: Player) -> None:
    students = seating.students_at_tables_of(connection, seated, player.id) | {player.identity}
    announce(connection, *(News("study", student.hex()) for student in students))
