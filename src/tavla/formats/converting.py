"""Converts the games of any file to a .mat that holds the same games, or refuses to."""

import itertools

from tavla.formats.mat.writing import write_mat
from tavla.formats.reading import read_match
from tavla.formats.transcript import Game, IllegalPlay, Transcript, asides_of
from tavla.rules.errors import FileError

# A game's number and score are written as they are, and a line that was skipped held no play.
_LOSE_NOTHING = ("games_missing", "score_contradicts", "line_skipped")
_NOTE = "; The original of game {} could be read only in part.\n"


def checked_mat(transcript: Transcript) -> str:
    """The text of a .mat, which has been read back and compared.

    A damaged game is written as far as it was read. It would pass for a resignation, so a comment
    at the top names it.
    """
    if not transcript.games:
        raise FileError.of("mat_no_game")
    notes = (_NOTE.format(number) for number in cut_games(transcript))
    text = "".join([*notes, write_mat(transcript.games)])
    written = read_match(text.encode(errors="replace"))
    for game, read in itertools.zip_longest(transcript.games, written.games):
        if not (game and read and _facts(game) == _facts(read)):
            raise FileError.of("mat_differs", game=(game or read).number)
    if cut := cut_games(written):
        raise FileError.of("mat_differs", game=cut[0])
    return text


def cut_games(transcript: Transcript) -> list[int]:
    """The numbers of the games that lack a part of their file. An illegal play is kept."""
    asides = (one for game in transcript.games for one in asides_of(game))
    kept = {one.problem for one in asides if isinstance(one, IllegalPlay)}
    lost = (one for one in transcript.problems if one.error.code not in _LOSE_NOTHING)
    return sorted({problem.game for problem in lost if problem not in kept})


def _facts(game: Game) -> object:
    """A game, with what its equality leaves out."""
    asides = [
        (one.turn, one.player, one.after if isinstance(one, IllegalPlay) else None)
        for one in asides_of(game)
    ]
    return game, game.played_at, asides
