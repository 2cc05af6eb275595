"""Private routes for a student's progress and her stars."""

from http import HTTPStatus

from fastapi import APIRouter

from tavla.rules.dice import parse_roll
from tavla.rules.position import Position
from tavla.server.core import CoreDep
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.study.store.changes import lock_sender
from tavla.server.web.dependencies import VisitorDep
from tavla.study.schemas import progress as schemas
from tavla.study.schemas.progress import Limit
from tavla.study.store import progress, stars

router = APIRouter(prefix="/api")


@router.get("/progress")
def read_progress(core: CoreDep, visitor: VisitorDep) -> schemas.ProgressView:
    """The visitor's PR over time, and where she loses most."""
    with snapshot(core.database) as connection:
        return progress.progress_view(connection, visitor.identified())


@router.get("/stars")
def list_stars(core: CoreDep, visitor: VisitorDep, limit: Limit) -> list[schemas.StarView]:
    """The visitor's starred positions, the latest first."""
    with snapshot(core.database) as connection:
        return stars.star_views(connection, visitor.identified(), limit)


@router.put("/stars", status_code=HTTPStatus.NO_CONTENT)
def add_star(starring: schemas.Starring, core: CoreDep, visitor: VisitorDep) -> None:
    """Star a turn of a review, or change its note."""
    with transaction(core.database) as connection:
        stars.add(connection, lock_sender(connection, visitor), starring, core.clock.date())


@router.delete("/stars", status_code=HTTPStatus.NO_CONTENT)
def remove_star(position: str, roll: str, core: CoreDep, visitor: VisitorDep) -> None:
    """Take a star and its note away."""
    with transaction(core.database) as connection:
        student = lock_sender(connection, visitor)
        stars.remove(connection, student, Position.from_id(position), parse_roll(roll))
