"""Showing on standard error that long work is under way."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tavla.text import message

if TYPE_CHECKING:
    from rich.progress import Progress


def progress_bar() -> "Progress":
    """A bar on standard error, which shows only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


@contextlib.contextmanager
def announcing_compilation(language: str = "en") -> Iterator[None]:
    """Say what the wait is for, once, if the engine is not in the compile cache."""
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: Any) -> None:
            if not self.announced:
                self.announced = True
                print(message("engine.compiling", language), file=sys.stderr, flush=True)

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
