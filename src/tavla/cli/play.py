"""`tavla play`."""

from pathlib import Path
from typing import Annotated

import typer

from tavla.cli.common.options import HitAndRun, Language, chosen_language
from tavla.cli.common.progress import announcing_compilation
from tavla.cli.common.storage import record_in
from tavla.formats.record_games import computer_level, names_of
from tavla.formats.saving import resume_match, write_match
from tavla.formats.setup import Seat
from tavla.rules.dice import DiceSource, keyed_dice
from tavla.rules.errors import FileError
from tavla.rules.match import DEFAULT_LENGTH, Match
from tavla.rules.options import Rules
from tavla.text import message

_FILE_HELP = "Save every move here. A match that is there goes on, on its own terms."


def play(
    level: Annotated[int, typer.Option(min=1, max=5, help="The computer's strength.")] = 2,
    length: Annotated[int, typer.Option(help="The points that win the match.")] = DEFAULT_LENGTH,
    hit_and_run: HitAndRun = False,
    friend: Annotated[bool, typer.Option("--friend", help="Two people share the keys.")] = False,
    language: Language = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    file: Annotated[Path | None, typer.Option(metavar="MATCH.json", help=_FILE_HELP)] = None,
) -> None:
    """Play a match in the terminal."""
    language = chosen_language(language)
    dice = None if seed is None else keyed_dice(str(seed).encode())
    if file and file.suffix.lower() != ".json":
        raise FileError(f"{file} must end in .json: only Tavla's own record can be played on")
    if file and file.exists():
        match = _resumed(file, dice)
        print(message("terminal.resumed", language, file=file, length=match.length))
    else:
        names = names_of([Seat(), Seat(level=None if friend else level)])
        match = Match(Rules(hit_and_run=hit_and_run), length=length, dice=dice, names=names)

    def save() -> None:
        if file:
            write_match(match, file)

    try:
        with announcing_compilation(language):
            from tavla.cli.terminal import TerminalMatch

            TerminalMatch(match, computer_level(match.names[1]), language, save).run()
    except (KeyboardInterrupt, EOFError):
        print(f"\n{message('terminal.goodbye', language)}")


def _resumed(file: Path, dice: DiceSource | None) -> Match:
    record = record_in(file)
    if record.started or record.proof or record.setup.seats[0].level:
        raise FileError(f"{file} was not saved by this command, and is left as it is")
    return resume_match(file, dice=dice)
