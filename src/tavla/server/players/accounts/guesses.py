"""Limits how fast keys can be guessed."""

from collections import deque

from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.players import keys
from tavla.server.web.auth import Visitor

_REMEMBERED = 1000


class Guesses:
    """A key counts before it is looked up, so over the limit a right guess is refused too.

    One that has been right before is no guess. The owner's comes with each of his requests.
    """

    def __init__(self, core: Core) -> None:
        self._database = core.database
        self._right: deque[bytes] = deque(maxlen=_REMEMBERED)
        self._limit = core.limits.key_guesses

    async def count(self, visitor: Visitor, code: str, *kinds: keys.Kind) -> None:
        """Count an attempt with a key of one of these kinds, or refuse it."""
        if keys.key_hash(code) not in self._right:
            self._limit.spend(visitor)
            if await read(self._database, lambda connection: keys.find(connection, code, *kinds)):
                self._right.append(keys.key_hash(code))
