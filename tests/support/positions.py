"""Seeded positions for property tests, and the cases that both generators must pass."""

import random
from collections import Counter

from tavla import Position, Rules, Situation
from tavla.rules.dice import ALL_ROLLS

BAN, ALLOWED = Rules(), Rules(hit_and_run=True)
START = Position.start()

# A name, a position, a roll, all plays under the ban, and all plays without it if they differ.
ONLY_PLAYS = [
    ("hitter is not borne off", "4P8HAAhGAAAAAA", "32", ["5/2 2/off"], ["5/2 2/off", "5/3*/off"]),
    ("ban costs a die", "4P8BgAb/PyAAAA", "43", ["8/5*"], ["8/5*/1"]),
    ("outside home it may run", "4P8HgAD/PwAEAA", "62", ["13/7*/5", "13/11/5"], None),
    ("both dice if any order allows", "sL8ZAAbg/xMAIA", "62", ["24/22 8/2"], None),
    ("larger die", "4P8DAwD/PwAAIA", "65", ["24/18"], None),
    ("larger of two open dice", Position.from_points({24: 1}, {12: 2}).id, "65", ["24/18"], None),
    ("one of two enters", "4P8PAADg/wMAYA", "63", ["bar/22"], None),
    ("bearing off is not forced", "4P8PAAAiAAAAAA", "42", ["5/1 2/off", "5/3/off"], None),
    ("blocked higher checker", "4P8AADZEAAAAAA", "54", [""], None),
    ("last checker", "4P8PAAABAAAAAA", "65", ["1/off"], None),
    ("hit while bearing off", "4P8PAAAOAAAIAA", "52", ["bar/18"], None),
]
HITTER_STAYS = Position.from_id("4P8HAAL/DyYAAA")
COVER_THEN_LEAVE = Position.from_id("4P8HAATgAQAAAA")


def scattered_position(chance):
    """Anything from an opening to a bear-off, with many blots and some checkers on the bar."""
    taken, sides = set(), []
    for side in (0, 1):
        rearmost = chance.choice([6, 6, 9, 24, 25, 25])
        free = [p for p in range(1, rearmost + 1) if p == 25 or 25 - p not in taken] or [25]
        points = chance.sample(free, min(len(free), chance.randint(1, 11)))
        counts = Counter(chance.choices(points, k=chance.choice([1, 2, 5, 11, 15, 15])))
        taken = set(counts) if side == 0 else taken
        sides.append(counts)
    return Position.from_points(*chance.sample(sides, 2))


def situations(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        yield scattered_position(chance), chance.choice(ALL_ROLLS), chance.choice([BAN, ALLOWED])


def result_ids(position, plays):
    return sorted(position.after(play).id for play in plays)


def full_situations(chance, count):
    """Positions with or without a roll, a score and a live cube. At 1 to go each, none is live."""
    for _ in range(count):
        away = tuple(chance.choice([1, 1, 2, 3, 7, 25]) for _ in range(2))
        away, roll = chance.choice([None, away, away]), chance.choice([None, *ALL_ROLLS])
        is_live = away != (1, 1) and chance.random() < 0.5
        yield Situation(scattered_position(chance), roll, away, is_live)
