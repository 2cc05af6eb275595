"""What sets two plays apart, in facts that a player can check on the board.

Each fact is something that the best play does, and the one that was made does not. Points are in
the mover's numbering.
"""

import functools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tavla.rules.dice import ALL_ROLLS
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing, rearmost

Kind = Literal[
    "missed_hit",
    "wrong_hit",
    "needless_hit",
    "anchor_given_up",
    "missed_anchor",
    "missed_point",
    "needless_blot",
    "point_given_up",
    "stayed_too_long",
    "ran_too_early",
    "missed_split",
    "needless_split",
    "buried_checker",
    "point_not_cleared",
    "missed_slot",
    "slow_bearing",
    "other",
]

_FAR_HOME = facing(HOME_POINTS)
_LAST_POINT = facing(1)
_ANCHORS = (20, 21, 18, 22, 19, 23)  # here and below, the best first
_KEY_POINTS = (5, 4, 7, 6, 3)
_LESSER_POINTS = (8, 9, 2, 10, 11, 13)
_SLOTS = (5, 4, 7, 3)
_DEEP_POINTS = slice(1, 3)
SHOTS_WORTH_NAMING = 3
_MANY_SHOTS = 6


class Fact(NamedTuple):
    """A message in the catalogue under `fact.<code>`, and the kind of mistake that it shows."""

    code: str
    details: dict[str, int]
    kind: Kind


class _Outcomes(NamedTuple):
    """The mover's checkers before the turn, after the play that was made, and after the best."""

    before: Side
    played: Side
    best: Side


class Shots(NamedTuple):
    """Of 36 rolls, those that can hit, and those that can hit outside the hitter's own home."""

    anywhere: int
    costly: int


@functools.lru_cache(maxsize=16)  # a ranking compares its best play with each of the others
def shots(position: Position, rules: Rules) -> Shots:
    """The mover's rolls with a legal play that hits."""
    from tavla.engine.engine import shared_engine  # importing a review needs no compiler

    if position.is_over:
        return Shots(0, 0)
    furthest = zip(ALL_ROLLS, shared_engine(rules).furthest_hits(position), strict=True)
    hits = [point for roll, point in furthest if point for _ in set(roll)]
    return Shots(len(hits), sum(hit > HOME_POINTS for hit in hits))


def compare_plays(position: Position, played: Play, best: Play, rules: Rules) -> list[Fact]:
    """What the best play does better than the one played, the weightiest first."""
    after_played, after_best = position.after(played), position.after(best)
    sides = _Outcomes(position.mover, after_played.opponent, after_best.opponent)
    is_race = not has_contact(after_best)
    if not has_contact(after_played):
        # A hit keeps contact even if no checker stays back.
        stays = [] if is_race else [Fact("stays", {}, "ran_too_early")]
        return [*(list(_hit_facts(played, best)) or stays), *_bearing_facts(sides, is_race=is_race)]
    left, fewest = shots(after_played, rules), shots(after_best, rules)
    risk = list(_shot_facts(left, fewest))
    is_grave = left.costly - fewest.costly >= _MANY_SHOTS
    facts = [
        *_hit_facts(played, best),
        *_point_facts(sides, _ANCHORS, "missed_anchor", "anchor_given_up"),
        *_clearing_facts(sides),
        *_point_facts(sides, _KEY_POINTS, "missed_point", "point_given_up"),
        *(risk if is_grave else ()),
        *([Fact("races", {}, "stayed_too_long")] if is_race and not after_best.is_over else ()),
        *_point_facts(sides, _LESSER_POINTS, "missed_point", "point_given_up"),
        *_back_checker_facts(sides),
        *(() if is_grave else risk),
        *_placing_facts(sides),
        *_bearing_facts(sides, is_race=is_race),
    ]
    if is_race:  # in which a point blocks nobody
        return [fact for fact in facts if fact.code not in ("makes", "keeps")]
    return _with_points_paired(facts)


def kind_of(facts: list[Fact]) -> Kind:
    """The kind of a mistake is that of its weightiest fact."""
    return facts[0].kind if facts else "other"


def _hit_facts(played: Play, best: Play) -> Iterator[Fact]:
    made, better = ({step.target for step in play.steps if step.hit} for play in (played, best))
    if len(better) > len(made):
        yield Fact("hits", {"point": max(better - made)}, "missed_hit")
    elif better - made:
        details = {"point": max(better - made), "other": max(made - better)}
        yield Fact("hits_instead", details, "wrong_hit")
    elif made - better:
        yield Fact("does_not_hit", {"point": max(made - better)}, "needless_hit")


def _shot_facts(left: Shots, fewest: Shots) -> Iterator[Fact]:
    """Back checkers are split on purpose, so more shots at them alone are no fault."""
    if left.anywhere > fewest.anywhere == 0:
        yield Fact("shots_none", {"count": left.anywhere}, "needless_blot")
    elif min(left.anywhere - fewest.anywhere, left.costly - fewest.costly) >= SHOTS_WORTH_NAMING:
        yield Fact("shots", {"count": left.anywhere, "best": fewest.anywhere}, "needless_blot")


def _point_facts(
    sides: _Outcomes, points: tuple[int, ...], not_made: Kind, not_kept: Kind
) -> Iterator[Fact]:
    for point in points:
        if sides.best[point] > 1 >= sides.played[point]:
            if sides.before[point] > 1:
                yield Fact("keeps", {"point": point}, not_kept)
            else:
                yield Fact("makes", {"point": point}, not_made)


def _back_checker_facts(sides: _Outcomes) -> Iterator[Fact]:
    before, played, best = sides
    # Either play may use the bar point as a split, which is no escape yet.
    waiting, better = (sum(side.counts[_FAR_HOME - 1 :]) for side in (played, best))
    if better < waiting:
        yield Fact("escapes", {}, "stayed_too_long")
    elif better > waiting:
        yield Fact("stays_back", {}, "ran_too_early")
    elif best[_LAST_POINT] > 1 >= played[_LAST_POINT]:
        has_split = 1 in played.counts[_FAR_HOME - 1 : BAR]
        not_kept: Kind = "needless_split" if has_split else "anchor_given_up"
        yield from _point_facts(sides, (_LAST_POINT,), "missed_anchor", not_kept)
    elif min(before[_LAST_POINT], played[_LAST_POINT]) > 1 and _is_split(before, best):
        yield Fact("splits", {}, "missed_split")
    elif best[_LAST_POINT] < played[_LAST_POINT]:
        # The play that was made may have entered there, with none there before.
        code = "moves_up" if best[_LAST_POINT] < before[_LAST_POINT] else "enters_higher"
        yield Fact(code, {}, "stayed_too_long")


def _is_split(before: Side, after: Side) -> bool:
    """Whether the back checkers stand alone, and two have not gone to the bar point together."""
    bar_point = _FAR_HOME - 1
    return max(after.counts[_FAR_HOME:BAR]) == 1 and after[bar_point] - before[bar_point] < 2


def _clearing_facts(sides: _Outcomes) -> Iterator[Fact]:
    before, played, best = sides
    is_coming_home = not any(before.counts[_FAR_HOME - 1 :])
    rear = rearmost(before)
    if is_coming_home and before[rear] > 1 and played[rear] and not best[rear]:
        yield Fact("clears", {"point": rear}, "point_not_cleared")


def _placing_facts(sides: _Outcomes) -> Iterator[Fact]:
    before, played, best = sides
    buried = sum(played.counts[_DEEP_POINTS]) - sum(best.counts[_DEEP_POINTS])
    if buried > 0 and played.off == best.off and any(best.counts[HOME_POINTS + 1 :]):
        yield Fact("stays_in_play", {"count": buried}, "buried_checker")
    slots = [p for p in _SLOTS if best[p] == 1 and not (before[p] or played[p])]
    if slots:
        yield Fact("starts", {"point": slots[0]}, "missed_slot")


def _bearing_facts(sides: _Outcomes, *, is_race: bool) -> Iterator[Fact]:
    _, played, best = sides
    if best.off > played.off:
        yield Fact("bears_off", {"count": best.off - played.off}, "slow_bearing")
    outside, fewer = (sum(side.counts[HOME_POINTS + 1 :]) for side in (played, best))
    if is_race and fewer < outside:
        yield Fact("comes_home", {"count": outside - fewer}, "slow_bearing")


def _with_points_paired(facts: list[Fact]) -> list[Fact]:
    """Name two points at most. If both are made, or both kept, they are one fact."""
    points = [fact for fact in facts if fact.code in ("makes", "keeps")]
    if len(points) < 2 or points[0].code != points[1].code:
        return [fact for fact in facts if fact not in points[2:]]
    first, second, *_ = points
    both = Fact(f"{first.code}_two", first.details | {"other": second.details["point"]}, first.kind)
    return [both if fact is first else fact for fact in facts if fact not in points[1:]]
