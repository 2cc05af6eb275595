"""The commands, and how they end: 0, or 2 with one plain line on standard error."""

import gc
import io
import sys

import typer

from tavla.cli import (
    analyze,
    backup,
    bench,
    bot,
    copy,
    duel,
    export,
    hint,
    matches,
    owner,
    play,
    serve,
    train,
    verify,
)
from tavla.cli.common.output import BAD_INPUT, complain
from tavla.rules.errors import TavlaError, quoted

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(serve.open_board)
for command in (
    serve.serve,
    play.play,
    hint.hint,
    analyze.analyze,
    export.export,
    verify.verify,
    matches.matches,
    owner.owner,
    backup.backup,
    backup.restore,
    copy.copy,
    train.train,
    duel.duel,
    bot.bot,
    bench.bench,
):
    app.command()(command)


def main() -> None:
    """Run the command line."""
    gc.set_threshold(20_000)  # imports make many objects and little garbage; a server sets its own
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal can show şeş beş
    try:
        sys.exit(app(prog_name="tavla", standalone_mode=False))
    except TavlaError as error:
        problem = str(error)
    except typer.TyperException as error:
        problem = error.format_message()
    except OSError as error:
        problem = f"{quoted(error.filename)}: {error.strerror}" if error.filename else str(error)
    complain(problem)
    sys.exit(BAD_INPUT)
