"""Reading a play as people type it, and finding the legal play that it means."""

import itertools
import re
from collections.abc import Iterator, Sequence

from tavla.rules.errors import IllegalPlayError, NotationError, quoted
from tavla.rules.play import Play, Step, point_text
from tavla.rules.refusal import explain_play
from tavla.rules.side import BAR, OFF, facing
from tavla.rules.turn import Turn, plays_that_leave

_POINT = r"(?:bar|off|b|o|[0-9]{1,2})"
_PATH = re.compile(rf"({_POINT}(?:/{_POINT}\*?)+)(?:\(([1-4])\)(\*?))?")
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_NO_PLAY = {"", "pass", "gele", "cannot move", "can't move", "no play"}
_LONGEST_TEXT = 200


def read_moves(text: str) -> list[Step]:
    """The moves as written. Each may stand for several dice; `hit` means marked with `*`."""
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise NotationError.of("unreadable_play", text=quoted(text))
    tidy = " ".join(re.sub(r"[,;]", " ", text.lower()).split())
    if tidy in _NO_PLAY:
        return []
    tidy = re.sub(r" ?[-/\u2013] ?", "/", tidy)
    tidy = re.sub(r" (?=[*()])|(?<=\() ", "", tidy)
    tidy = re.sub(r"(?<=[*)])(?=\w)", " ", tidy)
    return [move for word in tidy.split() for move in _read_path(word)]


def _read_path(word: str) -> Iterator[Step]:
    path = _PATH.fullmatch(word)
    if not path:
        raise NotationError.of("unreadable_play", text=quoted(word))
    stops = (path[1] + (path[3] or "")).split("/")
    for source, target in list(itertools.pairwise(stops)) * int(path[2] or 1):
        yield Step(_read_point(source), _read_point(target), target.endswith("*"))


def _read_point(stop: str) -> int:
    name = stop.rstrip("*")
    point = _NAMED_POINTS[name] if name in _NAMED_POINTS else int(name)
    if point > BAR:
        raise NotationError.of("no_such_point", point=point)
    return point


def find_play(start: Turn, moves: Sequence[Step]) -> Play:
    """The legal play with the result that the moves describe. A `*` needs a blot."""
    mover = list(start.mover)
    for move in moves:
        if move.target >= move.source:
            text = f"{point_text(move.source)}/{point_text(move.target)}"
            raise IllegalPlayError.of("backwards", move=text)
        mover[move.source] -= 1
        mover[move.target] += 1
    hits = {m.target for m in moves if m.target != OFF and start.opponent[facing(m.target)] == 1}
    meant = [play for play in plays_that_leave(start, tuple(mover)) if _hits_fit(play, moves, hits)]
    if not meant:
        raise explain_play(start, moves)
    for move in moves:
        if move.hit and move.target not in hits:
            raise IllegalPlayError.of("no_blot", point=point_text(move.target))
    meant = [play for play in meant if _hit_points(play) == hits] or meant
    if len(meant) > 1:
        raise NotationError.of("ambiguous_play", first=str(meant[0]), second=str(meant[1]))
    return meant[0]


def _hit_points(play: Play) -> set[int]:
    return {step.target for step in play.steps if step.hit}


def _hits_fit(play: Play, moves: Sequence[Step], named_hits: set[int]) -> bool:
    """Whether a play hits on every blot that was named, and elsewhere only at unnamed stops."""
    hits = _hit_points(play)
    has_unnamed_stop = len(moves) < len(play.steps)
    return named_hits <= hits and all(
        has_unnamed_stop and any(move.target < point < move.source for move in moves)
        for point in hits - named_hits
    )
