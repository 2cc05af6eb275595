"""Every fact is true of the plays that it is said of, by what its words mean on the board."""

import random
from collections import Counter

import pytest

from tavla import Position, Rules
from tavla.analysis.facts import compare_plays, shots
from tavla.rules.dice import ALL_ROLLS
from tavla.rules.position import has_contact

from support.positions import BAN, START

BACK = range(18, 26)


class Made:
    """A play, and the mover's checkers before and after it."""

    def __init__(self, position, play, rules):
        self.before, self.next, self.rules = position.mover, position.after(play), rules
        self.after = self.next.opponent
        self.hits = {step.target for step in play.steps if step.hit}

    def on(self, points):
        return sum(self.after[point] for point in points)

    def left(self, *points):
        return sum(self.before[point] for point in points) - self.on(points)

    def shots(self):
        return shots(self.next, self.rules).anywhere  # test_kinds.py checks it against all plays

    def has_lone_back_checker(self):
        return any(self.after[point] == 1 for point in range(18, 25))


def holds(best, played, *points, was_made):
    return all(
        best.after[p] > 1 >= played.after[p] and (best.before[p] > 1) == was_made for p in points
    )


MEANINGS = {
    "hits": lambda b, p, point: point in b.hits - p.hits,
    "hits_instead": lambda b, p, point, other: (
        point in b.hits - p.hits and other in p.hits - b.hits
    ),
    "does_not_hit": lambda b, p, point: point in p.hits - b.hits,
    "shots": lambda b, p, count, best: p.shots() == count > best == b.shots(),
    "shots_none": lambda b, p, count: p.shots() == count > 0 == b.shots(),
    "makes": lambda b, p, point: holds(b, p, point, was_made=False),
    "makes_two": lambda b, p, point, other: holds(b, p, point, other, was_made=False),
    "keeps": lambda b, p, point: holds(b, p, point, was_made=True),
    "keeps_two": lambda b, p, point, other: holds(b, p, point, other, was_made=True),
    "escapes": lambda b, p: b.left(*BACK) > p.left(*BACK) >= 0,
    "stays_back": lambda b, p: b.on(BACK) > p.on(BACK),
    "splits": lambda b, p: (
        p.after[24] > 1 >= b.after[24] and b.left(24) > 0 and all(b.left(n) > -2 for n in BACK)
    ),
    "moves_up": lambda b, p: b.left(24) > max(p.left(24), 0),
    "enters_higher": lambda b, p: b.left(25, 24) > p.left(25, 24) and b.left(25) > 0,
    "races": lambda b, p: has_contact(p.next) and not (has_contact(b.next) or b.next.is_over),
    "stays": lambda b, p: has_contact(b.next) and not (has_contact(p.next) or b.hits),
    "clears": lambda b, p, point: b.before[point] > 1 and p.after[point] > 0 == b.after[point],
    "stays_in_play": lambda b, p, count: p.on([1, 2]) - b.on([1, 2]) == count > 0,
    "starts": lambda b, p, point: (b.before[point], p.after[point], b.after[point]) == (0, 0, 1),
    "bears_off": lambda b, p, count: b.after.off - p.after.off == count > 0,
    "comes_home": lambda b, p, count: b.on(range(7)) - p.on(range(7)) == count > 0,
}


def decisions(chance, rules, games):
    """Positions and plays from random games: whole ones, and ones with a few checkers left."""
    for game in range(games):
        position = START
        if game % 100:
            points = chance.sample(range(1, 25) if game % 2 else range(1, 9), 6)
            own, other = Counter(chance.choices(points[:3], k=3)), {25 - points[3]: 1}
            if game % 3 == 0 and 24 not in points:
                own = {**own, 25: 1, 24: 2}
            position = Position.from_points(own, other | {25 - points[4]: 2})
        for _ in range(4 if game % 100 else 60):
            if position.is_over:
                break
            plays = position.legal_plays(chance.choice(ALL_ROLLS), rules)
            if len(plays) > 1:
                yield position, *chance.sample(plays, 2)
            position = position.after(chance.choice(plays))


@pytest.mark.parametrize("games", [100, pytest.param(3000, marks=pytest.mark.thorough)])
def test_every_fact_is_true(games):
    said, untrue = set(), []
    for seed, rules in enumerate([BAN, Rules(hit_and_run=True)]):
        for position, *plays in decisions(random.Random(seed), rules, games):
            played, best = (Made(position, play, rules) for play in plays)
            for code, details, kind in compare_plays(position, *plays, rules):
                said.add(f"fact.{code}")
                kind_fits = kind != "needless_split" or played.has_lone_back_checker()
                if not (MEANINGS[code](best, played, **details) and kind_fits):
                    untrue.append((code, position.id, *map(str, plays)))
    assert untrue == []
    assert said == {f"fact.{code}" for code in MEANINGS}


def test_a_play_that_ends_the_game_starts_no_race():
    position = Position.from_points({6: 1, 2: 1}, {24: 2, 6: 13})
    played, best = (position.parse_play(text, "62") for text in ("6/4/off", "6/off 2/off"))
    assert "races" not in {fact.code for fact in compare_plays(position, played, best, BAN)}


def test_no_checker_is_moved_up_from_an_empty_point():
    position = Position.from_id("aOdBwDCY2zgDQA")
    played = position.parse_play("bar/24 11/7", "41")
    said = {
        fact.code
        for best in position.legal_plays("41")
        for fact in compare_plays(position, played, best, BAN)
    }
    assert "moves_up" not in said
    assert "enters_higher" in said
