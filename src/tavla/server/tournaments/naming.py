"""The IDs and the names of tournaments and seasons."""

import hashlib
import secrets

from tavla.club.names import checked_name

_ID_BYTES = 10  # whoever has the ID of an unlisted one may read it
_LONGEST_TITLE = 80


def new_id(kind: str, maker: str, key: str | None) -> str:
    """The same ID for a repeat of a request with the same `key`, and without one a random ID."""
    text = f"{kind} {maker} {key or secrets.token_hex()}"
    return hashlib.blake2b(text.encode(), digest_size=_ID_BYTES).hexdigest()


def checked_title(typed: str) -> str:
    """The name of a tournament or a season, as it is stored."""
    return checked_name(typed, _LONGEST_TITLE)
