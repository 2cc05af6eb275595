"""Which turns make a good exercise for a rule of thumb, beyond that the rule applies.

Each function is given a play that follows the rule, and says whether it is a textbook case.
"""

from tavla import Position, Rules
from tavla.engine import Chances
from tavla.engine.engine import shared_engine
from tavla.rules.side import HOME_POINTS, rearmost
from tools.course.features import FAR_HOME, Outcome, anchors, made
from tools.course.thumbs import Case

_START = Position.start()
_DOUBTFUL = 0.1


def _chances(one: Outcome) -> Chances:
    """The opponent's, after the play."""
    return shared_engine(Rules()).evaluate(one.after)


def _is_doubtful(chance: float) -> bool:
    return _DOUBTFUL < chance < 1 - _DOUBTFUL


def plain(case: Case, one: Outcome) -> bool:
    """Two different dice, both played, three plays at least, and nothing to enter first."""
    is_two_steps = len(set(case.turn.roll)) == len(one.play.steps) == 2
    return is_two_steps and len(case.plays) > 2 and not one.position.mover.bar


def young(case: Case, one: Outcome) -> bool:
    """Both sides still have their midpoints, and no checker on the bar or deep at home."""
    sides = one.position.mover, one.position.opponent
    return plain(case, one) and all(s[13] > 1 and not (s.bar or s[1] or s[2]) for s in sides)


def developed(case: Case, one: Outcome) -> bool:
    """A young game, and a play that is not one of the first roll's."""
    return (
        young(case, one) and case.turn.number > 1 and {s.source for s in one.play.steps} != {8, 6}
    )


def builds(case: Case, one: Outcome) -> bool:
    """For a rule that only says what not to do, an earlier lesson then gives the play."""
    makes = one.gained & {3, 4, 5, 7, 20, 21}
    return young(case, one) and bool(makes) and not one.lost and not one.hits


def first_roll(case: Case, one: Outcome) -> bool:
    """The best play from the start."""
    engine = shared_engine(Rules())
    return one.position == _START and one.play == engine.best_play(_START, case.turn.roll)


def first_plain_roll(case: Case, one: Outcome) -> bool:
    """The same, without doubles."""
    return plain(case, one) and first_roll(case, one)


def first_reply(case: Case, one: Outcome) -> bool:
    """The second turn of a game."""
    return case.turn.number == 1 and not one.hits and 1 not in one.own.counts[1:]


def splits(case: Case, one: Outcome) -> bool:
    """One die moves a back checker, and the other one from the midpoint."""
    return young(case, one) and {step.source for step in one.play.steps} == {24, 13}


def must_risk(case: Case, one: Outcome) -> bool:
    """Checkers outside the home, of which one can be hit, though not by most rolls."""
    is_outside = rearmost(one.position.mover) > HOME_POINTS + 2
    return plain(case, one) and is_outside and not one.enemy.bar and 0 < one.shots <= 15


def attacking(case: Case, one: Outcome) -> bool:
    """In an attack that is still to be decided."""
    return plain(case, one) and one.position.opponent.bar < 2 and _is_doubtful(_chances(one).win)


def priming(case: Case, one: Outcome) -> bool:
    """A row from the 3-point up, with an enemy behind it and checkers left to bring round."""
    is_row = one.prime.start >= 3 and rearmost(one.enemy) >= 22 and not one.enemy.bar
    return plain(case, one) and is_row and rearmost(one.own) >= 13 and not one.own[1] + one.own[2]


def holding(case: Case, one: Outcome) -> bool:
    """Two checkers on a high anchor, which the opponent's outfield has yet to pass."""
    own = one.position.mover
    is_high = bool(made(own, 20, 22)) and sum(own.counts[FAR_HOME:]) == 2 and bool(anchors(one.own))
    return plain(case, one) and is_high and rearmost(one.enemy) >= 8 and one.lead < 0


def waits(case: Case, one: Outcome) -> bool:
    """In a holding game, with a spare checker and not with those at home."""
    before = one.position.mover
    is_home_kept = all(one.own[point] >= before[point] for point in range(1, HOME_POINTS + 1))
    return (
        holding(case, one)
        and is_home_kept
        and one.own.counts[FAR_HOME:] == before.counts[FAR_HOME:]
    )


def under_fire(case: Case, one: Outcome) -> bool:
    """Against an anchor, with nothing to hit and still something to lose."""
    can_hit = any(other.hits for other in case.plays)
    is_usual = 2 <= sum(one.enemy.counts[FAR_HOME:]) <= 3 and max(one.enemy.counts) <= 5
    return plain(case, one) and not can_hit and is_usual


def close_race(case: Case, one: Outcome) -> bool:
    """Either side can win."""
    return plain(case, one) and not one.after.is_over and _is_doubtful(_chances(one).win)


def wastes_nothing(case: Case, one: Outcome) -> bool:
    """One of several checkers lands on the 6-point, and the mars is in the balance."""
    outside = sum(one.position.mover.counts[HOME_POINTS + 1 :])
    is_exact = min(step.target for step in one.play.steps) == HOME_POINTS
    return plain(case, one) and outside > 1 and is_exact and _is_doubtful(_chances(one).win_mars)


def any_roll(_: Case, one: Outcome) -> bool:
    """Doubles too, but nothing to enter first."""
    return not one.position.mover.bar
