"""Writing games as .mat, the way GNU Backgammon reads it."""

import dataclasses
from collections.abc import Iterator, Sequence

from tavla.formats.cube import begins_at_match_point
from tavla.formats.mat.cells import WIDTH, padded, rows_of
from tavla.formats.mat.results import most_points
from tavla.formats.mat.tags import column_name, tavla_tags, western_tags
from tavla.formats.replay import is_triple
from tavla.formats.transcript import WESTERN, Double, Game, asides_of
from tavla.rules.position import Position


def write_mat(games: Sequence[Game]) -> str:
    """The games of a match, or of several. `converting.checked_mat` is for those of any file."""
    return "\n".join("\n".join([*_match_lines(match), ""]) for match in _matches(games))


def _matches(games: Sequence[Game]) -> list[list[Game]]:
    """The runs of games that can stand under one heading."""

    def terms(game: Game) -> object:
        return game.names, game.variant, game.length, game.played_at, game.score is None

    matches: list[list[Game]] = []
    for earlier, game in zip([None, *games], games, strict=False):
        if not (earlier and terms(earlier) == terms(game) and earlier.number < game.number):
            matches.append([])
        matches[-1].append(game)
    return matches


def _match_lines(match: list[Game]) -> Iterator[str]:
    first, games = match[0], list(_with_scores(match))
    length, unforeseen = first.length, set[int]()
    if first.variant is WESTERN:
        rules, unforeseen = _cube_rules(games)
        tags = western_tags(first, rules)
    else:
        tags = tavla_tags(first, has_doubles=any(map(_doubles, games)))
        # GNU Backgammon reads no further than the end of the match, as it counts the points.
        length = 0 if any(map(_would_end_by_a_triple, games[:-1])) else length
    if any(map(_has_odd_points, games)):
        tags["Points"] = "Exact"
    yield from (f'; [{key} "{value}"]' for key, value in tags.items())
    yield from ("", f" {length} point match")
    for game in games:
        yield from ("", *_game_lines(game, says_crawford=game.number in unforeseen))


def _with_scores(games: list[Game]) -> Iterator[Game]:
    """GNU Backgammon needs a score line, so unknown scores are counted from the first game."""
    score = [0, 0]
    for game in games:
        yield game if game.score else dataclasses.replace(game, score=(score[0], score[1]))
        if game.result:
            score[game.result.winner] += game.result.points


def _cube_rules(games: list[Game]) -> tuple[dict[str, str], set[int]]:
    """The tags for what the games show of the cube's rules.

    With them come the numbers of the Crawford games that the scores do not show as such.
    """
    barred = {game.number for game in games if game.cubes and game.cubes[0].barred}
    free = {game.number for game in games if game.cubes or asides_of(game)} - barred
    foreseen = set()
    for earlier, game in zip([None, *games], games, strict=False):
        before = earlier.score if earlier and earlier.number == game.number - 1 else None
        if game.score and begins_at_match_point(game.length, game.score, before):
            foreseen.add(game.number)
    if barred - foreseen and not free and (len(barred) > 1 or not _is_at_match_point(games[0])):
        return {"Crawford": "Off", "Jacoby": "Off", "CubeLimit": "1"}, set()
    rules = {}
    if foreseen & free:
        rules["Crawford"], foreseen = "Off", set()
    elif barred:
        rules["Crawford"] = "On"
    if gammons := [game.result.points for game in games if game.result and _is_plain_gammon(game)]:
        rules["Jacoby"] = "Off" if max(gammons) > 1 else "On"
    if any(map(_has_beaver, games)):
        rules["Beaver"] = "On"
    return rules, barred - foreseen


def _is_at_match_point(game: Game) -> bool:
    return game.length - 1 in (game.score or ())


def _end_of(game: Game) -> Position:
    last = game.turns[-1]
    return last.position.after(last.play)


def _is_plain_gammon(game: Game) -> bool:
    """Whether a session's game ended in a gammon, and nobody had doubled."""
    if game.length or not game.cubes or game.cubes[-1].value > 1:
        return False
    return (end := _end_of(game)).is_over and not end.mover.off


def _doubles(game: Game) -> list[Double]:
    return [aside for aside in asides_of(game) if isinstance(aside, Double)]


def _has_odd_points(game: Game) -> bool:
    """Whether a reader may put other points in the place of the game's."""
    if not game.result:
        return False
    if game.variant is not WESTERN and _doubles(game):
        return True
    return game.result.points > most_points(game.cubes[-1].value if game.cubes else 1, game.length)


def _has_beaver(game: Game) -> bool:
    places = [double.turn for double in _doubles(game)]
    return len(set(places)) < len(places)


def _would_end_by_a_triple(game: Game) -> bool:
    if not (game.turns and game.score and game.length):
        return False
    return is_triple(_end_of(game)) and game.score[game.turns[-1].player] + 3 >= game.length


def _game_lines(game: Game, *, says_crawford: bool) -> Iterator[str]:
    assert game.score is not None
    left, right = (f"{column_name(n)} : {s}" for n, s in zip(game.names, game.score, strict=True))
    yield f" Game {game.number}"
    yield f" {left:<{WIDTH + 2}}   {right}{' (Crawford)' * says_crawford}"
    yield from rows_of(game)
    if game.result:
        winner, points = game.result
        ending = " and the match" if 0 < game.length <= game.score[winner] + points else ""
        yield f"{'':<{6 + winner * (WIDTH + 1)}}Wins {points} point{'s' * (points > 1)}{ending}"
    elif game.winner_unknown:
        yield padded("      Resigned")
