"""What sets two plays apart, in facts that a player can check on the board."""

from typing import NamedTuple

from tavla.rules.dice import ALL_ROLLS
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing

_FAR_HOME = facing(HOME_POINTS)
_WORTH_NAMING = (5, 4, 20, 7, 21, 6, 18, 3, 8, 22, 9, 23, 2, 10, 24, 11, 13)  # best first
_SHOTS_WORTH_NAMING = 3


class Fact(NamedTuple):
    """A message in the catalogue under `fact.<code>`, and its placeholders."""

    code: str
    details: dict[str, int]


def shots(position: Position, rules: Rules) -> int:
    """Of the mover's 36 rolls, those with a legal play that hits."""
    if position.is_over or not has_contact(position):
        return 0
    return sum(
        1 if high == low else 2
        for high, low in ALL_ROLLS
        if any(_hits(play) for play in position.legal_plays((high, low), rules))
    )


def compare_plays(position: Position, played: Play, best: Play, rules: Rules) -> list[Fact]:
    """What the best play does better than the one played, the weightiest first."""
    after_played, after_best = position.after(played), position.after(best)
    before, mine, better = position.mover, after_played.opponent, after_best.opponent
    facts = []
    if _hits(best) > _hits(played):
        missed = max(
            {s.target for s in best.steps if s.hit} - {s.target for s in played.steps if s.hit}
        )
        facts.append(Fact("hits", {"point": missed}))
    left, fewest = shots(after_played, rules), shots(after_best, rules)
    if left > fewest == 0:
        facts.append(Fact("shots_none", {"count": left}))
    elif left - fewest >= _SHOTS_WORTH_NAMING:
        facts.append(Fact("shots", {"count": left, "best": fewest}))
    if has_contact(after_played):
        points = [point for point in _WORTH_NAMING if better[point] > 1 >= mine[point]]
        facts += _point_facts(points[:2], before)
        if sum(better.counts[_FAR_HOME:]) < sum(mine.counts[_FAR_HOME:]):
            facts.append(Fact("escapes", {}))
        if has_contact(position) and not has_contact(after_best):
            facts.append(Fact("races", {}))
    elif has_contact(after_best):
        facts.append(Fact("stays", {}))
    if better.off > mine.off:
        facts.append(Fact("bears_off", {"count": better.off - mine.off}))
    outside = [sum(side.counts[HOME_POINTS + 1 : BAR + 1]) for side in (mine, better)]
    if outside[1] < outside[0] and not has_contact(after_best):
        facts.append(Fact("comes_home", {"count": outside[0] - outside[1]}))
    return facts


def _point_facts(points: list[int], before: Side) -> list[Fact]:
    """Two points that are both made, or both kept, are one fact."""
    codes = ["keeps" if before[point] > 1 else "makes" for point in points]
    if len(set(codes)) < len(codes):
        return [Fact(f"{codes[0]}_two", {"point": points[0], "other": points[1]})]
    return [Fact(code, {"point": point}) for code, point in zip(codes, points, strict=True)]


def _hits(play: Play) -> int:
    return sum(step.hit for step in play.steps)
