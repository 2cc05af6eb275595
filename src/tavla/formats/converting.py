"""Converts the games of any file to a .mat that holds the same match, or refuses to."""

import itertools

from tavla.formats.mat.writing import write_mat
from tavla.formats.reading import read_match
from tavla.formats.transcript import (
    WESTERN,
    Double,
    Game,
    IllegalPlay,
    Problem,
    Transcript,
    asides_of,
)
from tavla.rules.errors import FileError

# A game's number and score are written as they are, and a line that was skipped held no play.
_LOSE_NOTHING = ("games_missing", "score_contradicts", "line_skipped")


def checked_mat(transcript: Transcript) -> str:
    """The text of a .mat, which has been read back and compared."""
    games = transcript.games
    if not games:
        raise FileError.of("mat_no_game")
    for game in games:
        if game.variant is not WESTERN and any(isinstance(one, Double) for one in asides_of(game)):
            raise FileError.of("mat_cube", game=game.number)
    if lost := _lost_part(transcript):
        error = FileError.of("mat_fault", game=lost.game)
        place = f"line {lost.line}, " if lost.line else ""
        error.args = (f"{error} ({place}{lost.reason()})",)  # a page lists the faults itself
        raise error
    text = write_mat(games)
    written = read_match(text.encode(errors="replace"))
    for game, read in itertools.zip_longest(games, written.games):
        if not (game and read and _facts(game) == _facts(read)):
            raise FileError.of("mat_differs", game=(game or read).number)
    if lost := _lost_part(written):
        raise FileError.of("mat_differs", game=lost.game)
    return text


def _lost_part(transcript: Transcript) -> Problem | None:
    """The first problem that stands for a part of the file which its games do not have.

    In a Tavla match an illegal play is one: it may be a western file's lawful hit-and-run.
    """
    western = (game for game in transcript.games if game.variant is WESTERN)
    kept = {
        one.problem for game in western for one in asides_of(game) if isinstance(one, IllegalPlay)
    }
    lost = (one for one in transcript.problems if one.error.code not in _LOSE_NOTHING)
    return next((problem for problem in lost if problem not in kept), None)


def _facts(game: Game) -> object:
    """A game, with what its equality leaves out."""
    asides = [
        (one.turn, one.player, one.after if isinstance(one, IllegalPlay) else None)
        for one in asides_of(game)
    ]
    return game, game.played_at, asides
