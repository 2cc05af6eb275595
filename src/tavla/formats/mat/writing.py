"""Writing a Tavla match as .mat, the way GNU Backgammon reads it."""

import itertools
from collections.abc import Iterator, Sequence

from tavla.formats.mat.tags import column_name, tags_for
from tavla.formats.replay import is_triple
from tavla.formats.transcript import Game
from tavla.rules.position import Position
from tavla.rules.state import PlayedTurn

_WIDTH = 34
_XGID_BOARD = slice(len("XGID="), len("XGID=") + 26)


def write_mat(games: Sequence[Game]) -> str:
    """The games of one match. Each step is spelled out, so that no reader has to guess a hit."""
    first = games[0]
    tags = tags_for(first)
    lines = [f'; [{key} "{value}"]' for key, value in tags.items()]
    # GNU Backgammon reads no further than the end of the match, as it counts the points.
    length = 0 if any(map(_would_end_by_a_triple, games[:-1])) else first.length
    lines += ["", f" {length} point match"]
    for game in games:
        lines += ["", *(line.rstrip() for line in _game_lines(game))]
    return "\n".join([*lines, ""])


def _would_end_by_a_triple(game: Game) -> bool:
    if not (game.turns and game.score):
        return False
    last = game.turns[-1]
    return is_triple(last.position.after(last.play)) and game.score[last.player] + 3 >= game.length


def _game_lines(game: Game) -> Iterator[str]:
    assert game.score is not None
    left, right = (f"{column_name(n)} : {s}" for n, s in zip(game.names, game.score, strict=True))
    yield f" Game {game.number}"
    yield f" {left:<{_WIDTH + 2}}   {right}"
    cells = [_cell(turn) for turn in game.turns]
    if game.turns:
        opening, starter = game.turns[0].position, game.turns[0].player
        if opening != Position.start():
            from_left = Position(opening.opponent, opening.mover) if starter else opening
            yield f"; Set Pos={from_left.xgid[_XGID_BOARD]}/0"
        cells = [""] * starter + cells
    rows = itertools.zip_longest(cells[::2], cells[1::2], fillvalue="")
    for number, (left, right) in enumerate(rows, start=1):
        yield f"{number:>3}) {left:<{_WIDTH}} {right}"
    if game.result:
        winner, points = game.result
        ending = " and the match" if game.score[winner] + points >= game.length else ""
        yield f"{'':<{6 + winner * (_WIDTH + 1)}}Wins {points} point{'s' * (points > 1)}{ending}"


def _cell(turn: PlayedTurn) -> str:
    steps = (f"{step.source}/{step.target}{'*' * step.hit}" for step in turn.play.steps)
    return "{}{}: {}".format(*turn.roll, " ".join(steps) or "Cannot Move")
