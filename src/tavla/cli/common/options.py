"""Options that several commands take."""

import locale
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from tavla.rules.errors import TavlaError, quoted
from tavla.text import LANGUAGES

HitAndRun = Annotated[
    bool, typer.Option("--hit-and-run", help="Let a checker run on after it hits at home.")
]
Plies = Annotated[int, typer.Option(min=0, max=3, help="How far to look ahead.")]
WeightPlies = Annotated[int, typer.Option(min=0, max=3, help="For weight files.")]
Seed = Annotated[int, typer.Option(min=0, max=2**63, help="The same seed gives the same dice.")]
Threads = Annotated[int | None, typer.Option(min=1, max=1024, help="[default: all cores]")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask scheduler.")
]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A path, or a sqlite:/// or postgresql:// URL.  [default: in your data folder]",
    ),
]
Language = Annotated[
    str | None, typer.Option(help=f"{', '.join(LANGUAGES)}  [default: your system's]")
]


def find_functions_here(*players: str) -> None:
    """Let a player that is given as module:function be imported from the current folder."""
    if any(":" in player for player in players):
        sys.path.insert(0, str(Path.cwd()))


def chosen_language(option: str | None) -> str:
    """The language that was asked for, or else the system's."""
    if option and option not in LANGUAGES:
        raise TavlaError(f"the languages are {', '.join(LANGUAGES)}, not {quoted(option)}")
    return option or _system_language()


def _system_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    code = {"tu": "tr", "du": "nl"}.get(name[:2].lower(), name[:2].lower())  # Windows says "Dutch"
    return code if code in LANGUAGES else "en"
