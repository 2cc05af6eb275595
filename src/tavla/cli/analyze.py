"""`tavla analyze`."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from tavla.analysis import review_json, review_text
from tavla.analysis.reasons import reasons_text
from tavla.analysis.review import SIGNS, Review, Tally, review_match
from tavla.analysis.totals import Totals
from tavla.cli.common.options import HitAndRun, Language, Plies, Threads, chosen_language
from tavla.cli.common.output import BAD_INPUT, READ_IN_PART, aligned, complain
from tavla.cli.common.progress import announcing_compilation, progress_bar
from tavla.formats.reading import read_match
from tavla.formats.transcript import WESTERN, Transcript
from tavla.rules.errors import TavlaError
from tavla.rules.options import Rules
from tavla.text import message
from tavla.text.user_text import one_line, printable


def analyze(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="A match of any program, a zip, or a folder."),
    ],
    plies: Plies = 2,
    as_tavla: Annotated[
        bool, typer.Option("--tavla", help="A file without Tavla's tag is Tavla, not western.")
    ] = False,
    hit_and_run: HitAndRun = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a file.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="REPORT.html", help="Also write one report.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="PLAYS.csv", help="Also write a row for each play.")
    ] = None,
    anki: Annotated[
        Path | None, typer.Option(metavar="DECK.apkg", help="Also write a card for each mark.")
    ] = None,
    language: Language = None,
    threads: Threads = None,
) -> None:
    """Review matches: each play's loss, each roll's luck. Exits with 1 if a file has faults."""
    from tavla.cli.common.review_files import ReviewFiles
    from tavla.formats.bundles import members_at

    language = chosen_language(language)
    untagged = Rules(hit_and_run=hit_and_run) if as_tavla else None
    advice = message("review.western_option", language)
    outputs = ReviewFiles(files, language, html=html, csv=csv, anki=anki)
    status, told, totals = 0, False, Totals()
    for member in (member for path in files for member in members_at(path)):
        name = member.name
        try:
            games, problems = transcript = read_match(member.read(), untagged)
        except TavlaError as error:
            complain(f"{name}: {error.translated(language)}")
            status = BAD_INPUT
            continue
        if not told and (told := any(game.variant is WESTERN for game in games)):
            complain(f"{name}: {message('files.western', language)} {advice}")
        for problem in problems:
            complain(f"{name}, {review_text.problem_text(problem, language)}")
            status = status or READ_IN_PART
        totals.add(file := _review(name, transcript, plies, threads))
        outputs.add(name, file)
        if as_json:
            print(json.dumps(review_json.review_json(name, file)))
        else:
            print(*map(printable, _as_text(name, file, language)), sep="\n")
    if totals.files > 1 and not as_json:
        heading = review_text.totals_heading(totals, language)
        print(heading, *map(printable, _table(totals.players(), language)), sep="\n")
    if totals.files:  # or else earlier files stay as they are
        outputs.write(totals)
    raise typer.Exit(status)


def _review(name: str, transcript: Transcript, plies: int, threads: int | None) -> Review:
    with announcing_compilation(), progress_bar() as progress:
        from rich.markup import escape

        turns = sum(len(game.turns) for game in transcript.games)
        task = progress.add_task(escape(printable(name)), total=turns)
        advance = functools.partial(progress.advance, task)
        return review_match(transcript, plies, threads=threads, on_turn=advance)


def _as_text(name: str, file: Review, language: str) -> Iterator[str]:
    """The lines for a file: its marked plays, and then the totals."""
    yield name
    for review in file.games:
        game = review.game
        yield from ("", review_text.game_heading(game, language))
        names = list(map(one_line, game.names))
        for number, verdict in enumerate(review.verdicts, start=1):
            if sign := SIGNS[verdict.mark]:
                turn = verdict.turn
                who = names[turn.player].ljust(max(map(len, names)))
                played = "{}-{}: {} {}".format(*turn.roll, turn.play, sign)
                best = message("review.best_was", language, play=verdict.best.play)
                stakes = review_text.stakes_text(game, review.stakes(number - 1), language)
                line = f"{number:>4}  {who}  {played:<30} {verdict.loss:.3f}  {best} {stakes}"
                yield line.rstrip()
                if reasons := reasons_text(verdict.facts, language):
                    yield f"      {reasons}"
    players = file.players
    yield from ("", *_table(players, language))
    notes = review_text.leaders_text(players, language), review_text.cube_text(file.games, language)
    yield from (*filter(None, notes), "")


def _table(players: list[Tally], language: str) -> list[str]:
    rows = review_text.summary_rows(players, language)
    return aligned([list(map(one_line, row)) for row in rows]).split("\n")
