"""Words a call in its device's language."""

from collections.abc import Sequence

from tavla.server.push.calls import Call
from tavla.server.push.schemas import Message
from tavla.text import message
from tavla.text.user_text import marked, printable


def message_for(calls: Sequence[Call], waiting: int, language: str) -> Message:
    """One message about these calls, which the first of them words."""

    def text(key: str, **details: object) -> str:
        return message(f"notification.{key}", language, **details)

    call = calls[0]
    # An entrant lacks a name only once she has deleted herself.
    nameless = message("players.deleted", language) if call.tournament else text("opponent")
    name = marked(printable(call.name) or nameless, is_bot=call.is_bot)
    notes = [
        printable(call.tournament),
        text("length", length=call.length) if call.length else "",
        f"{call.score[0]}–{call.score[1]}" if call.score else "",
        message("pairing.board", language, number=call.board) if call.board else "",
    ]
    return {
        "kind": call.kind,
        "title": text(call.text, name=name, count=len(calls)),
        "body": " · ".join(filter(None, notes)),
        "deadline": {"label": text("by"), "at": call.deadline} if call.deadline else None,
        "language": language,
        "tag": call.tag,
        "address": call.address,
        "count": waiting,
        "until": call.until,
    }
