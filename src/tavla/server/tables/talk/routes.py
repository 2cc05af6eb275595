"""The routes of table talk. Only the two seats may use them."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter

from tavla.server.tables.dependencies import TableDep
from tavla.server.tables.talk.schemas import Remark, RemarkView
from tavla.server.tables.talk.service import TalkService
from tavla.server.web.dependencies import VisitorDep, provided

TalkDep = Annotated[TalkService, provided(TalkService)]

router = APIRouter(prefix="/api/v1/tables/{table_id}/remarks")


@router.get("")
async def list_remarks(table: TableDep, talk: TalkDep, visitor: VisitorDep) -> list[RemarkView]:
    """What you and your opponent have said, the oldest first."""
    return await talk.remarks(table.state, visitor)


@router.post("", status_code=HTTPStatus.CREATED)
async def say(remark: Remark, table: TableDep, talk: TalkDep, visitor: VisitorDep) -> RemarkView:
    """Say something to your opponent."""
    return await talk.say(table.state, visitor, remark)
