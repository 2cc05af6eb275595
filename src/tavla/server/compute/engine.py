"""The engine as a server uses it: a thread for each kind of work, and its loading."""

import concurrent.futures
import functools
import gc
from typing import TYPE_CHECKING

from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.server.common.log import log
from tavla.server.compute.engine_thread import EngineThread
from tavla.server.compute.priorities import Priorities, Priority

if TYPE_CHECKING:
    from tavla.engine.engine import Engine

_START = Position.start()


class ServerEngine:
    """No work waits behind a longer kind. Several servers in one process may share it."""

    def __init__(self) -> None:
        self.priorities = Priorities()
        self.moves = EngineThread("tavla-computer", self.priorities, Priority.MOVE)
        self.questions = EngineThread("tavla-questions", self.priorities, Priority.MOVE)
        self.deep = EngineThread("tavla-deep", self.priorities, Priority.AWAITED)
        self.reviews = EngineThread("tavla-reviews", self.priorities, Priority.BACKGROUND)
        self.rollouts = EngineThread(
            "tavla-rollouts", self.priorities, Priority.BACKGROUND, all_cores=True
        )

    @functools.cached_property
    def loading(self) -> concurrent.futures.Future[None]:
        """Begins with what a first play needs, so that the computer can move before it ends."""
        first = self.moves.submit(Rules(), lambda e: e.rank_plays(_START, (3, 1), plies=0))

        def load_the_rest(engine: "Engine") -> None:
            first.result()
            engine.roll_out(_START, engine.rank_plays(_START, (3, 1), plies=3)[0].play, games=2)
            gc.freeze()  # the compiler's objects stay, and would make every collection slow

        loading = self.reviews.submit(Rules(), load_the_rest)
        loading.add_done_callback(_log_failure)
        return loading

    @property
    def ready(self) -> bool:
        """Whether all of the engine is compiled."""
        return self.loading.done() and not self.loading.exception()


def _log_failure(loading: concurrent.futures.Future[None]) -> None:
    if error := loading.exception():
        log.error("The engine cannot be loaded", exc_info=error)
