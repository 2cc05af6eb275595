"""The facts on the board that a reason tells: those of `compare_plays`, sharpened, and some more.

The first has the kind of the mistake, as `compare_plays` gives it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tavla.analysis.facts import SHOTS_WORTH_NAMING, Fact, compare_plays, kind_of, shots
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing, rearmost

_FAR_HOME = range(facing(HOME_POINTS), BAR)
_LAST_POINT = facing(1)
_BACK = slice(_FAR_HOME.start - 1, None)  # as for the fact `escapes`
_FAR_OUTFIELD = (12, 14, 15, 16, 17)
_POINTS_TO_BUILD = (5, 4, 6, 7, 3)  # the best first
_HIGHEST_DIE = 6
_MOST_SHOTS_LEFT = 0.7  # of those that the worse play leaves; 24 instead of 28 are no reason
_DECISIVE_KINDS = ("missed_hit", "wrong_hit", "missed_anchor", "anchor_given_up", "missed_point")
# As often as not these merely come with a play that hits, or makes or keeps a point.
_INCIDENTAL = ("stays_back", "moves_up", "enters_higher", "starts")


class _Plays(NamedTuple):
    """The position before the turn, and after each play, when the opponent is the mover."""

    before: Position
    worse: Position
    best: Position
    rules: Rules


def board_reasons(
    position: Position, worse: Play, best: Play, rules: Rules, *, is_mars_at_stake: bool = False
) -> list[Fact]:
    """What the best play does and the worse one does not, the weightiest first."""
    plays = _Plays(position, position.after(worse), position.after(best), rules)
    found = compare_plays(position, worse, best, rules)
    facts = [
        _sharpened(fact, plays, is_mars_at_stake=is_mars_at_stake)
        for fact in [fact for fact in found if not _is_beside_the_point(fact, found, plays)]
        or found
    ]
    if has_contact(plays.worse):
        if all(fact.code in _INCIDENTAL for fact in facts):
            facts[:0] = _other_points(plays)
        if not any(fact.code.startswith("shots") for fact in facts):
            facts += filter(_is_much_safer, _outside_shots(plays))
        facts = facts or [*_fewer_blots(plays), *_builders(plays)]
    return [facts[0]._replace(kind=kind_of(found)), *facts[1:]] if facts else []


def _is_beside_the_point(fact: Fact, found: list[Fact], plays: _Plays) -> bool:
    """Whether a fact is true, and yet not why the best play is better."""
    if fact.code == "starts" and plays.before.opponent[facing(fact.details["point"])]:
        return True  # the checker is there to hit
    is_incidental = fact.code in _INCIDENTAL or fact[:2] == ("keeps", {"point": _LAST_POINT})
    return is_incidental and fact is not found[0] and kind_of(found) in _DECISIVE_KINDS


def _sharpened(fact: Fact, plays: _Plays, *, is_mars_at_stake: bool) -> Fact:
    """The same fact, in the words that fit these two plays best."""
    before, worse = plays.before.mover, plays.worse.opponent
    match fact.code:
        case "hits" if plays.worse.mover.bar - plays.before.opponent.bar:
            return fact._replace(code="hits_more")
        case "makes" | "keeps" if fact.details["point"] in _FAR_HOME[:-1]:
            return fact._replace(code=f"{fact.code}_anchor")
        case "escapes" if sum(worse.counts[_BACK]) < sum(before.counts[_BACK]):
            return fact._replace(code="escapes_more")
        case "bears_off" if is_mars_at_stake and not worse.off:
            return Fact("saves_mars", {}, fact.kind)
        case "shots" | "shots_none":
            # Nearly every roll can hit a back checker, and few would want to.
            outside = (one for one in _outside_shots(plays) if one.code == "shots_outside")
            return next(outside, fact)._replace(kind=fact.kind)
    return fact


def _outside_shots(plays: _Plays) -> Iterator[Fact]:
    left, fewest = shots(plays.worse, plays.rules), shots(plays.best, plays.rules)
    if left.costly - fewest.costly >= SHOTS_WORTH_NAMING:
        is_all = left.costly == left.anywhere and fewest.costly == fewest.anywhere
        details = {"count": left.costly, "best": fewest.costly}
        yield Fact("shots" if is_all else "shots_outside", details, "other")


def _is_much_safer(fact: Fact) -> bool:
    return fact.details["best"] <= _MOST_SHOTS_LEFT * fact.details["count"]


def _other_points(plays: _Plays) -> Iterator[Fact]:
    """The 1-point is worth having against a checker on the bar, and a far one as a safe stop."""
    before, worse, best = plays.before.mover, plays.worse.opponent, plays.best.opponent
    for point in (*([1] if plays.best.mover.bar else []), *_FAR_OUTFIELD):
        if best[point] > 1 >= worse[point] and point > _last_enemy(plays.best.mover):
            yield Fact("keeps" if before[point] > 1 else "makes", {"point": point}, "other")
            return


def _fewer_blots(plays: _Plays) -> Iterator[Fact]:
    afterwards = plays.worse, plays.best
    count, fewest = (one.opponent.counts[1:BAR].count(1) for one in afterwards)
    exposed, less = (
        one.opponent.counts[_last_enemy(one.mover) + 1 : BAR].count(1) for one in afterwards
    )
    left, least = (shots(one, plays.rules).anywhere for one in afterwards)
    if count > fewest and exposed > less and left >= max(least, 1):
        yield Fact("fewer_blots", {"count": count, "best": fewest}, "other")


def _builders(plays: _Plays) -> Iterator[Fact]:
    """For the best point that is open after both plays, and that an enemy has yet to pass."""
    worse, best, enemy = plays.worse.opponent, plays.best.opponent, plays.best.mover
    for point in _POINTS_TO_BUILD:
        is_open = max(worse[point], best[point], enemy[facing(point)]) <= 1
        if is_open and point >= _last_enemy(enemy):
            fewer, count = (_spares_aimed_at(point, side) for side in (worse, best))
            if count > max(fewer, 1):
                yield Fact("builders", {"point": point, "best": count, "count": fewer}, "other")
            return


def _spares_aimed_at(point: int, side: Side) -> int:
    """The points within a die of it that have a checker which holds no point."""
    return sum(count not in (0, 2) for count in side.counts[point + 1 : point + _HIGHEST_DIE + 1])


def _last_enemy(enemy: Side) -> int:
    """The point of the enemy's last checker, in the mover's numbering. The bar is 0."""
    return facing(rearmost(enemy))
