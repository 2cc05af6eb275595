"""Options, messages and progress displays that several commands share."""

import contextlib
import locale
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

import typer

from tavla.files import replacing
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.text import LANGUAGES, message

if TYPE_CHECKING:
    from rich.progress import Progress

    from tavla.formats.record import Record
    from tavla.server.tables.store import Store
    from tavla.training.workers import Workers

BAD_INPUT = 2

HitAndRun = Annotated[
    bool, typer.Option("--hit-and-run", help="Let a checker run on after it hits at home.")
]
Plies = Annotated[int, typer.Option(min=0, max=3, help="How far to look ahead.")]
Seed = Annotated[int, typer.Option(min=0, max=2**63, help="The same seed gives the same dice.")]
Threads = Annotated[int | None, typer.Option(min=1, max=1024, help="[default: all cores]")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask scheduler.")
]
Language = Annotated[
    str | None, typer.Option(help=f"{', '.join(LANGUAGES)}  [default: your system's]")
]


def chosen_language(option: str | None) -> str:
    """The language that was asked for, or else the system's."""
    if option and option not in LANGUAGES:
        raise TavlaError(f"the languages are {', '.join(LANGUAGES)}, not {quoted(option)}")
    return option or _system_language()


def printable(text: str) -> str:
    """Text from a file, on one line and without codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def aligned(rows: list[list[str]]) -> str:
    """A table: a label at the left of each row, and figures after it."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([label.ljust(first), *map(str.rjust, figures, widths)])
        for label, *figures in rows
    )


def complain(problem: str) -> None:
    """One plain line on standard error."""
    print(f"tavla: {printable(problem)}", file=sys.stderr)


def existing_store(database: str | None) -> "contextlib.closing[Store]":
    """The store that `--database` names, or the default one. None is made if it is not there."""
    from tavla.server.db.connect import default_database, open_database
    from tavla.server.tables.store import Store

    return contextlib.closing(Store(open_database(database or default_database(), create=False)))


def record_in(path: Path) -> "Record":
    """The record in a file, or an error that names the file."""
    from tavla.formats.decoding import decode, read_bytes
    from tavla.formats.record import read_record

    try:
        return read_record(decode(read_bytes(path)))
    except TavlaError as error:
        raise FileError(f"{path}: {error}") from error


@contextlib.contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file that appears once it is whole."""
    try:
        with replacing(path) as file:
            yield file
    except BrokenPipeError:
        raise  # of standard output
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error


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


@contextlib.contextmanager
def workers_at(scheduler: str | None, threads: int | None) -> Iterator["Workers"]:
    """A Dask cluster, or else so many of this machine's cores."""
    from tavla.training import workers

    if scheduler is None:
        from tavla.engine.evaluator import usable_cores

        yield workers.Threads(threads or usable_cores())
        return
    with contextlib.closing(workers.Cluster(scheduler)) as cluster:
        if not cluster.size:
            print(f"Waiting for a worker to join {scheduler}", file=sys.stderr, flush=True)
        yield cluster


def progress_bar() -> "Progress":
    """A bar on standard error, which shows only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def _system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    code = {"tu": "tr", "du": "nl"}.get(name[:2].lower(), name[:2].lower())  # Windows says "Dutch"
    return code if code in LANGUAGES else "en"
