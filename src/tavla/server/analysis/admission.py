"""What a question must pass before the engine works on it: the limits, and the help guard."""

import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends

from tavla.rules.dice import Roll
from tavla.rules.position import Position
from tavla.server.tables.dependencies import GuardDep
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import LimitsDep, VisitorDep
from tavla.server.web.limits import Limits


class Admission:
    """The checks for one request. Each method refuses by raising."""

    def __init__(
        self, visitor: Visitor, limits: Limits, guard: HelpGuard, held: contextlib.ExitStack
    ) -> None:
        self._visitor, self._limits, self._guard, self._held = visitor, limits, guard, held

    def hold_long_analysis(self) -> None:
        """Count long work as under way, until the answer has ended."""
        self._held.enter_context(self._limits.long_analyses.hold(self._visitor))

    def hold_large_upload(self) -> None:
        """The same, for work that takes much memory."""
        self._held.enter_context(self._limits.large_uploads.hold(self._visitor))

    async def admit_position(self, position: Position, roll: Roll | None) -> None:
        """Charge for a position, unless the visitor is playing it without help."""
        await self._guard.check_position(self._visitor, position, roll)
        self._limits.engine_jobs.spend(self._visitor)


async def _admission(
    visitor: VisitorDep, limits: LimitsDep, guard: GuardDep
) -> AsyncIterator[Admission]:
    with contextlib.ExitStack() as held:
        yield Admission(visitor, limits, guard, held)


AdmissionDep = Annotated[Admission, Depends(_admission)]
