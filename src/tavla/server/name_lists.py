"""The routes that read a list of names. They store nothing."""

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from tavla.api.schemas import RequestModel
from tavla.club.pasted_names.preview import ListChoices, ListPreview, preview
from tavla.formats.decoding import decode
from tavla.rules.errors import FileError

private_router = APIRouter(prefix="/api/tournaments/names")


class NameList(RequestModel):
    """A list as it was pasted. `taken` are the names that are there already."""

    text: str
    choices: ListChoices = ListChoices()
    taken: list[str] = Field(default_factory=list)


@private_router.post("")
def preview_names(names: NameList) -> ListPreview:
    """The names in a text, and what became of each of its rows."""
    return preview(names.text, names.choices, names.taken)


@private_router.post("/file")
async def read_name_file(request: Request) -> str:
    """The text of the CSV or text file in the body, for the field into which names are pasted."""
    try:
        text = await run_in_threadpool(decode, await request.body())
    except FileError as error:
        if error.code == "file_binary":
            raise FileError.of("name_file_binary") from None
        raise
    return text.replace("\0", "\ufffd")  # no request may have it, so the text could not come back
