"""Checks what an English reason claims, on plain lists and with none of the product's rules.

Points are numbered from the side whose checkers they hold: 0 is off, and 25 the bar.
"""

import functools
import math
import re

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
BACK = range(18, 26)


def _steps(own, blocked, die, held, highest):
    """The legal sources of a die, from `highest` down."""
    rearmost = next((point for point in range(25, 0, -1) if own[point]), 0)
    for source in [25] if own[25] else range(min(highest, rearmost), 0, -1):
        if own[source] > (source in held):
            target = source - die
            if target > 0:
                if target not in blocked:
                    yield source
            elif rearmost <= 6 and (target == 0 or source == rearmost):
                yield source


def _sequences(own, blocked, blots, dice, ban, held=(), highest=25):
    """The number of dice and the highest hit of each sequence of steps that cannot go on."""
    is_stuck = True
    for source in _steps(own, blocked, dice[0], held, highest) if dice else ():
        is_stuck, target, moved = False, max(source - dice[0], 0), list(own)
        moved[source] -= 1
        moved[target] += 1
        hit = target if target in blots else 0
        holds = (*held, hit) if ban and 0 < hit <= 6 else held
        # The steps of a double can be made from the back to the front.
        limit = source if dice[1:2] == dice[:1] else 25
        for used, later in _sequences(moved, blocked, blots - {hit}, dice[1:], ban, holds, limit):
            yield used + 1, max(hit, later)
    if is_stuck:
        yield 0, 0


def _can_hit(own, blocked, blots, roll, ban, lowest):
    """Whether a legal play of the roll hits on the point `lowest` or above it."""
    orders = [roll * 2] if roll[0] == roll[1] else [roll, roll[::-1]]
    in_reach = set()
    for dice in orders:
        places = {point for point in range(lowest, 26) if own[point]}
        for die in dice:
            places = {point - die for point in places} - blocked
            in_reach |= places
    if not any(point >= lowest for point in in_reach & blots):
        return False
    found = []
    for dice in orders:
        for used, hit in _sequences(own, blocked, blots, dice, ban):
            if used == len(dice) and hit >= lowest:
                return True
            found.append((used, dice[0] if used == 1 else 0, hit >= lowest))
    return max(found)[2]  # as many dice as possible, or else the larger


@functools.lru_cache(maxsize=64)
def count_shots(own, enemy, ban, lowest=1):
    """The rolls out of 36 with which `own` can hit on its point `lowest` or above it."""
    blocked = {25 - point for point in range(1, 25) if enemy[point] > 1}
    blots = {25 - point for point in range(1, 25) if enemy[point] == 1}
    if enemy[0] == 15:
        return 0
    return sum(len(set(r)) for r in ROLLS if _can_hit(own, blocked, blots, r, ban, lowest))


class Made:
    """A ranked play, with the checkers before and after it."""

    def __init__(self, position, entry, rules, away=None):
        self.entry, self.ban, self.away = entry, not rules.hit_and_run, away or (2, 2)
        self.before, self.hits = position.mover.counts, set()
        after, enemy = list(self.before), list(position.opponent.counts)
        for step in entry.play.steps:
            after[step.source] -= 1
            after[step.target] += 1
            if step.target and enemy[25 - step.target]:
                enemy[25 - step.target], enemy[25] = 0, enemy[25] + 1
                self.hits.add(step.target)
        self.after, self.enemy = tuple(after), tuple(enemy)

    def on(self, points):
        return sum(self.after[point] for point in points)

    def left(self, *points):
        return sum(self.before[point] for point in points) - self.on(points)

    def shots(self, lowest=1):
        return count_shots(self.enemy, self.after, self.ban, lowest)

    def has_contact(self):
        own, enemy = ([p for p in range(1, 26) if side[p]] for side in (self.after, self.enemy))
        return bool(own) and max(own) > 25 - max(enemy)

    def blots(self):
        return sum(self.after[point] == 1 for point in range(1, 25))

    def builders(self, point):
        return sum(
            self.after[point + die] == 1 or self.after[point + die] > 2 for die in range(1, 7)
        )


def _holds(b, w, *points, was_made):
    return all(b.after[p] > 1 >= w.after[p] and (b.before[p] > 1) == was_made for p in points)


def _differs(b, w, chance, games):
    """Whether the best play has so many more of a chance in 1,000 games, and it counts."""
    counts = {"win": True, "win_mars": b.away[0] > 1, "lose_mars": b.away[1] > 1}[chance]
    gap = 1000 * (getattr(b.entry.chances, chance) - getattr(w.entry.chances, chance))
    return counts and gap * games > 0 and abs(gap - games) <= 1


# What each clause says of the best play `b` and the worse one `w`. N is a number.
CLAIMS = {
    "hits on your N-point": lambda b, w, point: point in b.hits and not w.hits,
    "hits more checkers, one of them on your N-point": lambda b, w, point: (
        point in b.hits - w.hits and len(b.hits) > len(w.hits) > 0
    ),
    "hits on your N-point instead of your N-point": lambda b, w, point, other: (
        point in b.hits - w.hits and other in w.hits - b.hits
    ),
    "does not hit on your N-point": lambda b, w, point: point in w.hits - b.hits,
    "leaves no shot (0 of 36 rolls instead of N)": lambda b, w, n: w.shots() == n > 0 == b.shots(),
    "leaves fewer shots (N of 36 rolls instead of N)": lambda b, w, few, many: (
        b.shots() == few < many == w.shots()
    ),
    "leaves fewer shots outside your opponent’s home board (N of 36 rolls instead of N)": (
        lambda b, w, few, many: b.shots(7) == few < many == w.shots(7)
    ),
    "leaves fewer blots (N instead of N)": lambda b, w, few, many: (
        b.blots() == few < many == w.blots()
    ),
    "makes your N-point": lambda b, w, point: _holds(b, w, point, was_made=False),
    "makes your N- and N-points": lambda b, w, *points: _holds(b, w, *points, was_made=False),
    "keeps your N-point": lambda b, w, point: _holds(b, w, point, was_made=True),
    "keeps your N- and N-points": lambda b, w, *points: _holds(b, w, *points, was_made=True),
    "makes an anchor on your N-point": lambda b, w, point: (
        point > 18 and _holds(b, w, point, was_made=False)
    ),
    "keeps the anchor on your N-point": lambda b, w, point: (
        point > 18 and _holds(b, w, point, was_made=True)
    ),
    "aims builders at your N-point from N points instead of N": lambda b, w, point, many, few: (
        b.builders(point) == many > few == w.builders(point)
        and max(b.after[point], w.after[point], b.enemy[25 - point]) < 2
    ),
    "brings a back checker out": lambda b, w: b.left(*BACK) > 0 == w.left(*BACK),
    "brings more back checkers out": lambda b, w: b.left(*BACK) > w.left(*BACK) > 0,
    "keeps more checkers back": lambda b, w: b.on(BACK) > w.on(BACK),
    "splits your back checkers": lambda b, w: (
        w.after[24] > 1 >= b.after[24] and b.left(24) > 0 and all(b.left(n) > -2 for n in BACK)
    ),
    "leaves fewer checkers on your 24-point": lambda b, w: b.left(24) > max(w.left(24), 0),
    "brings the entering checker further up": lambda b, w: (
        b.left(25, 24) > w.left(25, 24) and b.left(25) > 0
    ),
    "breaks contact for a race": lambda b, w: (
        w.has_contact() and not b.has_contact() and b.after[0] < 15
    ),
    "stays back for a shot": lambda b, w: b.has_contact() and not (w.has_contact() or b.hits),
    "clears your N-point": lambda b, w, point: (
        b.before[point] > 1 and w.after[point] > 0 == b.after[point]
    ),
    "starts your N-point": lambda b, w, point: (
        (b.before[point], w.after[point], b.after[point]) == (0, 0, 1)
    ),
    "buries N (?:fewer checkers|checker fewer) on your 1- and 2-points": lambda b, w, n: (
        w.on([1, 2]) - b.on([1, 2]) == n > 0 and w.left(1, 2) < 0
    ),
    "bears off N more checkers?": lambda b, w, n: b.after[0] - w.after[0] == n > 0,
    "saves the mars by bearing off a checker": lambda b, w: (
        b.after[0] > 0 == w.after[0] and b.away[1] > 1 and w.entry.chances.lose_mars > 0
    ),
    "brings N more checkers? home": lambda b, w, n: b.on(range(7)) - w.on(range(7)) == n > 0,
    "wins N more games? in 1,000": lambda b, w, n: _differs(b, w, "win", n),
    "wins a mars in N more games? in 1,000": lambda b, w, n: _differs(b, w, "win_mars", n),
    "loses a mars in N fewer games? in 1,000": lambda b, w, n: _differs(b, w, "lose_mars", -n),
    "but wins N fewer in all": lambda b, w, n: _differs(b, w, "win", -n),
    "but wins a mars in N fewer": lambda b, w, n: _differs(b, w, "win_mars", -n),
    "but loses a mars in N more": lambda b, w, n: _differs(b, w, "lose_mars", n),
}
ABOUT_EQUAL = "is about as good as the best play"
UNSETTLED = "may be as good as the best play: the gap is within the margin of error"


def _pattern(clause):
    escaped = re.sub(r"\((?!\?)(.*)\)", r"\\(\1\\)", clause)
    return re.compile(escaped.replace("N", r"(\d+|one)") + r"(?:, | and |\.$)")


_PATTERNS = {clause: _pattern(clause) for clause in CLAIMS}


def verdicts(sentence, best, worse):
    """Each clause of a sentence, and whether it is true. Words that it does not know are false."""
    play, loss = worse.entry.play, best.entry.equity - worse.entry.equity
    if sentence == f"{play} {ABOUT_EQUAL}.":
        return [(ABOUT_EQUAL, abs(loss) < 0.01)]
    if sentence == f"{play} {UNSETTLED}.":
        errors = (one.entry.standard_error or 0 for one in (best, worse))
        return [(UNSETTLED, loss < 2 * math.hypot(*errors))]
    rest, found = sentence.removeprefix(f"Compared with {play}, the best play "), []
    while rest:
        matches = ((clause, pattern.match(rest)) for clause, pattern in _PATTERNS.items())
        clause, match = next((pair for pair in matches if pair[1]), (None, None))
        if not match:
            return [*found, (rest, False)]
        numbers = [1 if word == "one" else int(word) for word in match.groups()]
        found.append((clause, bool(CLAIMS[clause](best, worse, *numbers))))
        rest = rest[match.end() :]
    return found
