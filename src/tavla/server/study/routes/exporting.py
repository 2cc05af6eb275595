"""The private route of CSV files and Anki decks."""

from typing import Annotated

from fastapi import APIRouter, Request, Response

from tavla.server.study.exporting import ExportService
from tavla.server.web.dependencies import VisitorDep, provided
from tavla.study.exporting import MEDIA_TYPES
from tavla.study.schemas.exporting import Exporting

router = APIRouter(prefix="/api")

ExportsDep = Annotated[ExportService, provided(ExportService)]


@router.post("/export", response_class=Response)
async def export_decisions(
    asked: Exporting, service: ExportsDep, visitor: VisitorDep, request: Request
) -> Response:
    """Decisions as a file: of a review that the visitor may see, or her own."""
    content = await service.file(visitor, asked, request.is_disconnected)
    headers = {"content-disposition": "attachment"}
    return Response(content, media_type=MEDIA_TYPES[asked.format], headers=headers)
