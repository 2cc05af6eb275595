"""`tavla play`."""

import os
from typing import Annotated

import typer

from tavla.cli.common.options import HitAndRun, Language, chosen_language
from tavla.cli.common.progress import announcing_compilation
from tavla.rules.dice import keyed_dice
from tavla.rules.match import DEFAULT_LENGTH, first_state
from tavla.rules.options import Rules
from tavla.text import message


def play(
    level: Annotated[int, typer.Option(min=1, max=5, help="The computer's strength.")] = 2,
    length: Annotated[int, typer.Option(help="The points that win the match.")] = DEFAULT_LENGTH,
    hit_and_run: HitAndRun = False,
    friend: Annotated[bool, typer.Option("--friend", help="Two people share the keys.")] = False,
    language: Language = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
) -> None:
    """Play a match in the terminal."""
    state = first_state(Rules(hit_and_run=hit_and_run), length, None)
    language = chosen_language(language)
    dice = keyed_dice(os.urandom(32) if seed is None else str(seed).encode())
    try:
        with announcing_compilation(language):
            from tavla.cli.terminal import TerminalMatch

            TerminalMatch(state, dice, None if friend else level, language).run()
    except (KeyboardInterrupt, EOFError):
        print(f"\n{message('terminal.goodbye', language)}")
