"""Refuses text that cannot be stored: UTF-8 has no lone surrogate, and PostgreSQL takes no NUL."""

import json
import re

from tavla.rules.errors import TavlaError, quoted

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def require_valid_text(value: object) -> None:
    """Check every string in a value, with the keys of its dictionaries."""
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str(text) if found := _UNSTORABLE.search(text):
                what = "a NUL" if found[0] == "\0" else "half of a surrogate pair"
                reason = f"{quoted(text)} holds {what} (U+{ord(found[0]):04X}), which is not text"
                raise TavlaError.of("malformed", reason=reason)
            case list(items) | tuple(items):
                waiting += items
            case dict(fields):
                waiting += fields.items()


def require_valid_json_text(content: bytes | str) -> None:
    """The same for encoded JSON. Anything else passes, for its reader to refuse."""
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        return
    require_valid_text(value)
