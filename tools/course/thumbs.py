"""The rules of thumb. Each is the text `thumb.<name>`, and says here exactly what that says.

A rule applies to a turn if some of its plays follow the rule and some do not.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tavla.analysis.course import Away
from tavla.analysis.phases import OPENING_TURNS
from tavla.rules.position import has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing, rearmost
from tools.course.features import (
    FAR_HOME,
    Outcome,
    anchors,
    home_points,
    in_zone,
    made,
    prime,
)
from tools.course.games import Turn

Plays = list[Outcome]
_MIDPOINT, _LAST_POINT = 13, 24


class Case(NamedTuple):
    """A turn to which a rule applies, with all its plays, and those that follow the rule."""

    turn: Turn
    plays: Plays
    following: Plays


class Thumb(NamedTuple):
    """`when` looks at the mover's checkers and the opponent's, and `follow` picks plays."""

    name: str
    when: Callable[[Side, Side], object]
    follow: Callable[[Plays], Plays]
    away: Away
    is_early: bool
    needs_contact: bool

    def cases(self, turns: Iterable[Turn]) -> Iterator[Case]:
        """The different turns to which it applies."""
        seen = set()
        for turn in turns:
            position, roll = turn.position, turn.roll
            if self.is_early and turn.number >= OPENING_TURNS:
                continue
            if has_contact(position) != self.needs_contact or (position, roll) in seen:
                continue
            if self.when(position.mover, position.opponent):
                seen.add((position, roll))
                plays = [Outcome(position, play) for play in position.legal_plays(roll)]
                following = self.follow(plays) if len(plays) > 1 else []
                if 0 < len(following) < len(plays):
                    yield Case(turn, plays, following)


THUMBS: dict[str, Thumb] = {}


def _thumb(
    when: Callable[[Side, Side], object] = lambda *_: True,
    *,
    away: Away = None,
    is_early: bool = False,
    needs_contact: bool = True,
) -> Callable[[Callable[[Plays], Plays]], Thumb]:
    def define(follow: Callable[[Plays], Plays]) -> Thumb:
        THUMBS[follow.__name__] = Thumb(
            follow.__name__, when, follow, away, is_early, needs_contact
        )
        return THUMBS[follow.__name__]

    return define


def _least(plays: Plays, measure: Callable[[Outcome], int]) -> Plays:
    least = min(map(measure, plays))
    return [one for one in plays if measure(one) == least]


def _can_hit(plays: Plays) -> bool:
    return any(one.hits for one in plays)


def _has_escaped(own: Side) -> bool:
    return rearmost(own) <= _MIDPOINT


def _has_blot_at_home(enemy: Side) -> bool:
    return 1 in enemy.counts[FAR_HOME:BAR]


def _is_near_race(own: Side, enemy: Side) -> bool:
    return sum(own.counts[facing(rearmost(enemy)) :]) <= 4  # a roll moves no more past it


def _if_free(plays: Plays) -> Plays:
    """These plays, provided that one of them gives up no made point."""
    return plays if any(not one.lost for one in plays) else []


@_thumb(_is_near_race)
def race_ahead(plays: Plays) -> Plays:
    """Five pips ahead after the roll and without a hit, get past the last enemy checker."""
    return [] if _can_hit(plays) else [p for p in plays if p.is_race and p.lead >= 5]


@_thumb(lambda own, enemy: _is_near_race(own, enemy) and not enemy.off)
def race_behind(plays: Plays) -> Plays:
    """Ten pips behind after the roll, and before the opponent bears off, stay for a shot."""
    return [] if _can_hit(plays) else [p for p in plays if not p.is_race and p.lead <= -10]


@_thumb(lambda own, enemy: _has_escaped(own) and home_points(enemy) >= 4)
def fewest_shots(plays: Plays) -> Plays:
    """Coming home against four home points, and without a hit, leave the fewest shots."""
    return [] if _can_hit(plays) else _least(plays, lambda p: p.shots)


@_thumb(lambda _, enemy: rearmost(enemy) >= 22)
def best_points(plays: Plays) -> Plays:
    """Without a hit, make the 5- or 4-point, if that costs no other point."""
    return [] if _can_hit(plays) else _if_free([p for p in plays if p.gained & {4, 5}])


@_thumb(lambda own, enemy: rearmost(enemy) >= 22 and not _has_escaped(own))
def keep_points(plays: Plays) -> Plays:
    """While you have a checker back, keep the 4-, 5- and 6-point against one behind them."""
    return [p for p in plays if not p.lost & {4, 5, 6}]


@_thumb(is_early=True)
def pairs(plays: Plays) -> Plays:
    """In the opening, use doubles to make a new point."""
    return [p for p in plays if len(p.play.steps) == 4 and p.gained]


@_thumb(is_early=True)
def early_point(plays: Plays) -> Plays:
    """In the opening and without a hit, make a point from the 3 to the 7 if it costs no other."""
    return [] if _can_hit(plays) else _if_free([p for p in plays if p.gained & {3, 4, 5, 6, 7}])


def _may_split(own: Side, enemy: Side) -> bool:
    return own[_LAST_POINT] == sum(own.counts[FAR_HOME:]) == 2 and in_zone(enemy) < 10


@_thumb(_may_split, is_early=True)
def split(plays: Plays) -> Plays:
    """In the opening, with no hit and no new point above the 2, move off the 24-point."""
    if any(p.hits or p.gained - {1, 2} for p in plays):
        return []
    return [p for p in plays if p.own[_LAST_POINT] < 2]


@_thumb(lambda own, _: not made(own, 20, 21), is_early=True)
def high_anchor(plays: Plays) -> Plays:
    """In the opening and without a hit, make the 20- or 21-point."""
    return [] if _can_hit(plays) else [p for p in plays if p.gained & {20, 21}]


@_thumb(lambda own, _: rearmost(own) >= FAR_HOME)
def hit_outside(plays: Plays) -> Plays:
    """While you have a checker back, hit a blot outside your home."""
    return [p for p in plays if p.hits - p.home_hits]


@_thumb(lambda _, enemy: enemy.counts[1:BAR].count(1) > 1)
def hit_far(plays: Plays) -> Plays:
    """Of blots that you can hit, take one on the opponent's side of the board."""
    if not any(p.hits and max(p.hits) < _MIDPOINT for p in plays):
        return []
    return [p for p in plays if max(p.hits, default=0) >= _MIDPOINT]


@_thumb(lambda _, enemy: _has_blot_at_home(enemy), is_early=True)
def no_deep_hit(plays: Plays) -> Plays:
    """In the opening, leave no hitter alone on the 1- or 2-point, unless you hit two."""
    return [p for p in plays if len(p.hits) > 1 or not p.loose_hits & {1, 2}]


@_thumb(lambda _, enemy: _has_blot_at_home(enemy))
def cover(plays: Plays) -> Plays:
    """Hit on the 3- to 6-point and cover the hitter, if that costs no other point."""
    return _if_free([p for p in plays if p.home_hits - p.loose_hits - {1, 2}])


@_thumb(lambda own, enemy: rearmost(own) <= 9 and home_points(enemy) >= 4)
def no_loose_hit(plays: Plays) -> Plays:
    """Nearly home and against four home points, leave no hitter alone if a safe play exists."""
    following = [p for p in plays if not p.loose_hits]
    return following if len(following) < len(plays) and not all(p.shots for p in plays) else []


def _can_attack(own: Side, enemy: Side) -> bool:
    return in_zone(own) >= 10 and home_points(own) >= 3 and not anchors(enemy)


@_thumb(lambda own, enemy: _can_attack(own, enemy) and home_points(enemy) <= 2)
def attack(plays: Plays) -> Plays:
    """With ten checkers near and three home points against two, hit on the 3- to 6-point."""
    return _if_free([p for p in plays if p.home_hits - {1, 2}])


@_thumb(lambda own, enemy: _can_attack(own, enemy) and enemy.bar)
def close_home(plays: Plays) -> Plays:
    """With an enemy on the bar and no other to hit, make another home point if it costs none."""
    closing = [p for p in plays if home_points(p.own) > home_points(p.position.mover)]
    return [] if _can_hit(plays) else _if_free(closing)


@_thumb(lambda own, enemy: len(prime(own, enemy)) > 1 and not enemy.bar)
def lengthen(plays: Plays) -> Plays:
    """Without a hit, make or lengthen a row of four points or more, if that costs no other."""
    before = len(prime(plays[0].position.mover, plays[0].position.opponent))
    return [] if _can_hit(plays) else _if_free([p for p in plays if len(p.prime) > max(before, 3)])


@_thumb(lambda own, enemy: len(prime(own, enemy)) >= 5 and not _has_escaped(own))
def keep_prime(plays: Plays) -> Plays:
    """Keep five points in a row while you have other checkers to bring round."""
    return [p for p in plays if len(p.prime) >= 5]


@_thumb(lambda own, enemy: not _has_escaped(own) and rearmost(enemy) >= 22)
def stay_in_play(plays: Plays) -> Plays:
    """While you have a checker back, move none to the 1- or 2-point unless it hits."""
    deep = sum(plays[0].position.mover.counts[1:3])
    return [p for p in plays if p.hits & {1, 2} or sum(p.own.counts[1:3]) == deep]


def _is_holding(own: Side, enemy: Side) -> bool:
    return bool(anchors(own)) and HOME_POINTS < rearmost(enemy) <= _MIDPOINT


@_thumb(_is_holding)
def hold_anchor(plays: Plays) -> Plays:
    """Twenty pips behind, keep the anchor until the opponent is home."""
    return [] if _can_hit(plays) else [p for p in plays if anchors(p.own) and p.lead <= -20]


@_thumb(_is_holding)
def build_home(plays: Plays) -> Plays:
    """While you wait on an anchor, build your home if you can make the 5- or 4-point for free."""
    if _can_hit(plays) or not _if_free([p for p in plays if p.gained & {4, 5}]):
        return []
    return [p for p in plays if p.gained & {3, 4, 5, 6}]


@_thumb(lambda own, _: rearmost(own) <= 8)
def no_shot(plays: Plays) -> Plays:
    """Bearing in or off in front of an enemy checker, leave no shot."""
    return [p for p in plays if not p.shots]


@_thumb(lambda own, enemy: rearmost(own) <= 8 and own[rearmost(own)] > 1 and anchors(enemy))
def clear_rear(plays: Plays) -> Plays:
    """Against an anchor, clear the highest point when that leaves no shot."""
    rear = rearmost(plays[0].position.mover)
    return [p for p in plays if not p.own[rear] and not p.shots]


@_thumb(lambda own, _: rearmost(own) <= HOME_POINTS, needs_contact=False)
def take_off(plays: Plays) -> Plays:
    """With no enemy behind, bear off as many as the roll allows."""
    return _least(plays, lambda p: -p.own.off)


@_thumb(lambda own, enemy: rearmost(own) > HOME_POINTS and enemy.off >= 3, needs_contact=False)
def save_mars(plays: Plays) -> Plays:
    """To save a mars, move only the checkers outside the home, until all are in."""
    before = plays[0].position.mover

    def moved_inside(one: Outcome) -> int:
        left = sum(max(before[point] - one.own[point], 0) for point in range(1, HOME_POINTS + 1))
        return max(left - (one.own.off - before.off), 0)

    return _least(plays, moved_inside)


@_thumb(lambda own, enemy: home_points(own) >= 4 and enemy.bar and not enemy.off)
def second_checker(plays: Plays) -> Plays:
    """With four home points and an enemy on the bar, hit another outside your home."""
    return [p for p in plays if p.hits - p.home_hits]


@_thumb(lambda own, enemy: enemy.off and rearmost(own) >= FAR_HOME, away=(2, 1))
def last_shot(plays: Plays) -> Plays:
    """When the opponent needs one point and bears off, stay to the end if you trail by twenty."""
    return [] if _can_hit(plays) else [p for p in plays if not p.is_race and p.lead <= -20]


def _can_blitz(own: Side, enemy: Side) -> bool:
    is_stronger = home_points(own) > home_points(enemy)
    return is_stronger and _can_attack(own, enemy) and _has_blot_at_home(enemy)


@_thumb(_can_blitz, away=(2, 1))
def go_for_mars(plays: Plays) -> Plays:
    """Needing two against one, and with the stronger home under way, hit whenever it is free."""
    return _if_free([p for p in plays if p.hits])


@_thumb(lambda own, enemy: not anchors(own) and in_zone(enemy) >= 10, away=(1, 2))
def avoid_mars(plays: Plays) -> Plays:
    """Needing one against two, and without a hit, anchor before ten enemy checkers attack."""
    return [] if _can_hit(plays) else [p for p in plays if p.gained & {20, 21, 22}]
