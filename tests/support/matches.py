"""Matches to write, read and review."""

import math
import random

from tavla import Position
from tavla.formats.record import Record
from tavla.formats.setup import Seat, Setup
from tavla.rules import events
from tavla.rules.state import Phase

NAMES = ("Ayşe Çağlı", "İbrahim Öz")
HOSTILE_NAMES = ('<script>alert("x")</script>', "a\nGame 2\n;b's : 3 \"] \\")

# Ayşe's 3-1 and 6-1 are mistakes. Her 2-1 hits at home and runs on.
SLOPPY_GAME = """\
 5 point match

 Game 1
 Ayşe : 0                          Daan : 0
  1) 31: 24/20                     42: 8/4 6/4
  2) 61: 13/7 6/5                  32: 24/21 13/11
  3) 54: 13/8 13/9                 43: 13/9 13/10
  4) 21: 6/4*/3                    53: bar/22* 13/8
  5)  Doubles => 2                  Drops
      Wins 1 point
"""

# Game 2 is the Crawford game. In game 3 Ece takes, and so the cube is dead.
CUBED_MATCH = """\
 5 point match

 Game 1
 Deniz : 0                         Ece : 0
  1) 31: 8/5 6/5                    Doubles => 2
  2)  Takes                        42: 8/4 6/4
  3)  Doubles => 4                  Takes
  4) 65: 24/13                     61: 13/7 8/7
                                    Wins 4 points

 Game 2
 Deniz : 0                         Ece : 4
  1) 31: 8/5 6/5                   42: 8/4 6/4
      Wins 2 points

 Game 3
 Deniz : 2                         Ece : 4
  1)                               42: 8/4 6/4
  2)  Doubles => 2                  Takes
  3) 31: 8/5 6/5                   65: 24/13
                                    Wins 2 points and the match
"""


def played_match(seed, names=NAMES, choose=None, *, eventful=False, most=math.inf, **options):
    """A match, up to `most` events. An eventful one has resignations, forfeits and take-backs."""
    chance = random.Random(seed)
    setup = Setup(tuple(map(Seat, names)), **{"length": 3} | options)
    state, log = setup.first_state(), []
    while state.phase is not Phase.OVER and len(log) < most:
        log.append(event := _next_event(state, chance, choose, eventful))
        state = state.after(event)
    return Record(setup, tuple(log))


def _next_event(state, chance, choose, eventful):
    if state.phase is Phase.NEXT_GAME:
        return events.GameStarted()
    if state.phase is Phase.ANSWER:
        return events.ResignationAnswered(chance.random() < 0.5)
    if eventful and state.phase is not Phase.OPENING and chance.random() < 0.03:
        player = chance.randrange(2)
        others = [events.Resigned(player, chance.randint(1, 2)), events.Forfeited(player, "time")]
        return chance.choice(others + [events.TakenBack(player)] * 3 * (len(state.turns) > 1))
    if state.phase is not Phase.PLAY:
        return events.Thrown((chance.randint(1, 6), chance.randint(1, 6)))
    if choose:
        return events.Played(str(choose(state)))
    return events.Played(str(chance.choice(state.position.legal_plays(state.roll, state.rules))))


def plays_of(transcript):
    return [[(t.player, t.position, t.roll, t.play) for t in g.turns] for g in transcript.games]


CLOSED_BOARD = Position.from_points(
    {13: 3, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {25: 1, 6: 7, 5: 7}
)
