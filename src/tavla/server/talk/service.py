"""The service of talk."""

import contextlib
from collections.abc import Iterator

from tavla.server.core import Core


class TalkService:
    """To be written."""

    def __init__(self, core: Core) -> None:
        self._core = core

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Do the background work during the block."""
        yield
