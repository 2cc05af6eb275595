"""What each lesson shows, and of which kinds its exercises are."""

import re
from collections.abc import Iterator

from tavla import Position
from tavla.analysis.course import Lesson
from tavla.rules.side import rearmost
from tools.course import choosing, thumbs
from tools.course.author import Author, Rule
from tools.course.counts import hitting_rolls, listed, pip_counts, shot_counts, ways
from tools.course.features import Outcome, anchors, made
from tools.course.games import Games
from tools.course.plays import clear_ranking, reading_exercises, thousandths

_START = Position.start()
_OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
_NOTATIONS = {
    "two": r"\d+/\d+ \d+/\d+",
    "one": r"\d+/\d+",
    "hit": r"bar/\d+ \d+/\d+\*",
    "doubles": r"\d+/\d+\(2\) \d+/\d+\(2\)",
    "off": r"\d/\d \d/off|\d/off \d/\d",
    "loss": r"\d+/\d+ \d+/\d+",
}


def draw_lessons(games: Games) -> Iterator[Lesson]:
    """The whole course, in order."""
    author = Author(games)
    for write in _LESSONS:
        author.lesson = Lesson(write.__name__.lstrip("_"), [], [])
        write(author)
        yield author.lesson


def _last_checker(one: Outcome) -> list[int]:
    return [rearmost(one.own)]


def _best_home_points(one: Outcome) -> list[int]:
    return sorted(made(one.own, 4, 6))


def _deep_points(_: Outcome) -> list[int]:
    return [1, 2]


def _reading(author: Author) -> None:
    author.show(_START, "62: 24/18 13/11")
    entering = Position.from_points(
        {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5}
    )
    author.show(entering, "43: bar/22 13/9*")
    author.show(
        Position.from_points({6: 4, 5: 4, 4: 3, 3: 2, 2: 2}, {6: 5, 5: 4, 4: 3, 3: 3}),
        "55: 6/1(2) 5/off(2)",
    )
    ranked = clear_ranking(_START, (3, 1), None)
    assert ranked
    author.show(_START, f"31: {ranked[0].play}", rival=ranked[1].play, loss=thousandths(ranked))
    for name, pattern in _NOTATIONS.items():
        later = (turn for turn in author.turns() if turn.number > 1)
        author.ask(reading_exercises(later, name, re.compile(pattern).fullmatch))


def _race(author: Author) -> None:
    author.show(Position.from_points({6: 2, 4: 1, 2: 3}, {5: 3, 4: 2, 3: 1}), marked=(6, 4, 2))
    author.show(_START)
    author.ask(pip_counts(author.turns(), checkers=5, stacks=3))
    author.ask(pip_counts(author.turns(), checkers=15, stacks=5))
    author.teach(Rule(thumbs.race_ahead, 2), Rule(thumbs.race_behind, 2, marks=_last_checker))


def _shots(author: Author) -> None:
    enemy = {20: 1, 6: 4, 5: 4, 4: 3, 3: 3}
    for blot in (9, 13):
        position = Position.from_points({blot: 1, 4: 4, 3: 4, 2: 3, 1: 3}, enemy)
        distance = blot - 5
        hitting = hitting_rolls(position)
        rolls = listed([roll for roll in hitting if distance not in roll])
        direct = ways([roll for roll in hitting if distance in roll])
        author.show(position, marked=(blot,), distance=distance, rolls=rolls, direct=direct)
    author.ask(shot_counts(author.turns(), range(3, 7), blocked=False))
    author.ask(shot_counts(author.turns(), range(8, 10), blocked=False))
    author.ask(shot_counts(author.turns(), range(4, 7), blocked=True))
    author.teach(Rule(thumbs.fewest_shots, 3, choosing.must_risk))


def _points(author: Author) -> None:
    author.show(_START, marked=(7, 5, 4))
    author.show(_START, "54: 13/9 13/8")
    author.teach(
        Rule(thumbs.best_points, 5, choosing.developed),
        Rule(thumbs.keep_points, 1, choosing.builds, marks=_best_home_points),
    )


def _openings(author: Author) -> None:
    author.show(_START, "65: 24/13")
    author.show(_START, "62: 24/18 13/11")
    author.teach(
        Rule(thumbs.early_point, 3, choosing.first_plain_roll, example=choosing.first_reply),
        Rule(thumbs.pairs, 2, choosing.first_roll, example=choosing.first_reply),
    )


def _anchors(author: Author) -> None:
    author.show(
        Position.from_points({20: 2, 13: 4, 8: 4, 6: 5}, {24: 2, 13: 4, 8: 2, 6: 4, 4: 3}),
        marked=(20,),
    )
    author.teach(
        Rule(thumbs.split, 2, choosing.splits), Rule(thumbs.high_anchor, 4, choosing.young)
    )


def _hitting(author: Author) -> None:
    author.show(
        Position.from_points(_OPENING, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5}), "43: 24/21 13/9*"
    )
    author.teach(
        Rule(thumbs.hit_outside, 2, choosing.developed),
        Rule(thumbs.hit_far, 2, choosing.young),
        Rule(thumbs.no_deep_hit, 2, choosing.builds, marks=_deep_points),
    )


def _ban(author: Author) -> None:
    position = Position.from_points({6: 3, 5: 3, 3: 3, 2: 3, 1: 3}, {21: 1, 6: 4, 5: 4, 4: 3, 3: 3})
    author.show(position, "21: 6/4* 3/2", marked=(4,))
    author.teach(
        Rule(thumbs.cover, 3, choosing.young), Rule(thumbs.no_loose_hit, 3, marks=lambda _: ())
    )


def _attack(author: Author) -> None:
    position = Position.from_points(
        {24: 2, 13: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5}
    )
    author.show(position, marked=(6, 5, 4, 3, 2, 1))
    author.teach(
        Rule(thumbs.attack, 3, choosing.attacking), Rule(thumbs.close_home, 3, choosing.attacking)
    )


def _primes(author: Author) -> None:
    position = Position.from_points(
        {24: 1, 13: 2, 8: 2, 7: 2, 6: 2, 5: 2, 4: 2, 3: 2}, {24: 2, 13: 3, 8: 3, 6: 5, 5: 2}
    )
    author.show(position, marked=(8, 7, 6, 5, 4, 3))
    author.teach(
        Rule(thumbs.lengthen, 2, choosing.priming),
        Rule(thumbs.keep_prime, 2, choosing.priming, marks=lambda one: one.prime),
        Rule(thumbs.stay_in_play, 2, choosing.builds, marks=_deep_points),
    )


def _holding(author: Author) -> None:
    position = Position.from_points(
        {20: 2, 13: 4, 8: 3, 6: 4, 5: 2}, {13: 2, 8: 3, 7: 2, 6: 4, 4: 2, 3: 2}
    )
    author.show(position, marked=(20,))
    author.teach(
        Rule(thumbs.hold_anchor, 3, choosing.waits, marks=lambda one: anchors(one.own)),
        Rule(thumbs.build_home, 2, choosing.holding),
    )


def _bearing(author: Author) -> None:
    position = Position.from_points(
        {6: 3, 5: 3, 4: 3, 3: 3, 2: 3}, {24: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}
    )
    author.show(position, marked=(6,))
    author.teach(
        Rule(thumbs.no_shot, 2, choosing.under_fire, marks=lambda _: ()),
        Rule(thumbs.clear_rear, 2, choosing.under_fire),
        Rule(thumbs.take_off, 2, choosing.close_race),
    )


def _mars(author: Author) -> None:
    position = Position.from_points({11: 1, 8: 1, 6: 4, 5: 3, 4: 3, 3: 3}, {3: 1, 2: 2, 1: 2})
    author.show(position, "52: 11/6 8/6", marked=(6,))
    author.teach(Rule(thumbs.save_mars, 3, choosing.wastes_nothing), Rule(thumbs.second_checker, 3))


def _score(author: Author) -> None:
    author.show(_START, away=(2, 1))
    author.teach(
        Rule(thumbs.last_shot, 2, choosing.any_roll, marks=_last_checker),
        Rule(thumbs.go_for_mars, 2, choosing.any_roll),
        Rule(thumbs.avoid_mars, 2, choosing.any_roll),
    )


_LESSONS = (
    *(_reading, _race, _shots, _points, _openings, _anchors, _hitting),
    *(_ban, _attack, _primes, _holding, _bearing, _mars, _score),
)
