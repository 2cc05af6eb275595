"""A cheat who runs the server, and sits as one of the players, tries to predict the dice."""

import random
import re
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tavla.formats.proof import hashed_link, link_number, next_dice, verify
from tavla.rules.events import Thrown
from tavla.rules.state import Phase
from tavla.table.actions import Action, after_action
from tavla.table.state import TableState

from support.chains import Chain
from support.server import BY_LINK, setup_of

ACTION, VISITORS = TypeAdapter(Action), (b"host", b"guest")


class Cheat:
    """He has all that the server keeps, any chain of his own, and all that it was sent."""

    def __init__(self, seat, own):
        self.seat, self.own = seat, own
        self.preimages = {}

    def read(self, text):
        self.preimages |= {hashed_link(value): value for value in re.findall("[0-9a-f]{64}", text)}

    def predict(self, memory, upcoming):
        """The throw that would be next in the match state `upcoming`."""
        number, other = link_number(upcoming), memory.chains.seats[1 - self.seat]
        self.read(repr(other))
        guess = other.latest
        for _ in range(number - other.number):
            guess = self.preimages.get(guess, guess)
        links = [guess, guess]
        links[self.seat] = self.own and self.own.link(number)
        return next_dice(memory.secret, memory.seeds, tuple(links), upcoming)


def next_move(state, chance):
    """A seat and its action. Short games, so that there are many first throws."""
    match = state.match
    if match.phase is Phase.NEXT_GAME:
        return 0, {"kind": "next_game"}
    if match.phase is Phase.ANSWER:
        return state.awaited, {"kind": "answer", "accept": True}
    if len(match.turns) > 2 and chance.random() < 0.04:
        return (seat := chance.randrange(2)), {"kind": "resign", "player": seat, "points": 1}
    if match.phase is not Phase.PLAY:
        return state.awaited or 0, {"kind": "throw"}
    play = chance.choice(match.position.legal_plays(match.roll, match.rules))
    return match.player, {"kind": "play", "play": str(play)}


def predictions(seat, *, chained, leaked=False, length=25):
    """For each throw of a match, whether it opens a game, and whether the cheat had it right.

    He predicts it just before the play, or the game's end, that it follows becomes final. For an
    opening throw, that is when he has sat down.
    """
    chance, chains = random.Random(seat), (Chain.named("host"), Chain.named("guest"))
    state = replace(TableState.new(setup_of(BY_LINK, length=length), VISITORS[0]), secret=bytes(32))
    cheat, results, guess = Cheat(seat, chains[seat] if chained else None), [], None
    if leaked:
        cheat.read(repr([chains[1 - seat].link(n) for n in range(3000)]))

    def after(actor, action):
        changed = after_action(
            state, VISITORS[actor], ACTION.validate_python(action), may_claim=False
        )
        cheat.read(repr(action))
        return changed

    for actor, chain in enumerate(chains):
        state = after(
            actor, {"kind": "sit", "seed": chain.head, "chained": chained or actor != seat}
        )
    while state.match.phase is not Phase.OVER:
        actor, action = next_move(state, chance)
        action["sequence"] = len(state.events)
        if actor in state.owing and action["kind"] in ("throw", "play"):
            action["link"] = chains[actor].link(link_number(state.match))
        upcoming = after_action(
            state, VISITORS[actor], ACTION.validate_python(action), may_claim=False
        ).match
        if action["kind"] == "play" or len(upcoming.results) > len(state.match.results):
            guess = cheat.predict(state, upcoming)
        guess = guess or cheat.predict(state, state.match)
        before, state = state, after(actor, action)
        if len(state.events) > len(before.events) and isinstance(state.events[-1], Thrown):
            results.append((not before.match.turns, state.events[-1].dice == guess))
            guess = None
    assert verify(state.record()) == len(results)
    return results


@pytest.mark.parametrize(
    ("seat", "chained"),
    [
        (0, True),
        (1, False),
        pytest.param(1, True, marks=pytest.mark.thorough),
        pytest.param(0, False, marks=pytest.mark.thorough),
    ],
)
def test_he_predicts_no_better_than_chance(seat, chained):
    results = predictions(seat, chained=chained)
    first_throws = [right for is_first, right in results if is_first]
    print(f"{sum(right for _, right in results)} of {len(results)}; first: {sum(first_throws)}")
    assert (len(results) > 400, len(first_throws) > 25) == (True, True)
    for outcomes in ([right for _, right in results], first_throws):
        mean = len(outcomes) / 36
        assert sum(outcomes) < mean + 3 * mean**0.5


def test_he_predicts_all_once_the_others_chain_has_leaked():
    results = predictions(0, chained=False, leaked=True, length=3)
    assert {right for _, right in results} == {True}
