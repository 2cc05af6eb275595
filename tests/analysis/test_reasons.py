"""Every reason is true of the two plays, by what its English words mean on the board."""

import dataclasses
import itertools
import random
from collections import Counter
from typing import NamedTuple

import pytest

from tavla import Position, Rules
from tavla.analysis.reasons import reasons_for, reasons_in, reasons_text
from tavla.engine import Chances, Engine, RankedPlay
from tavla.rules.dice import ALL_ROLLS
from tavla.text import catalogue

from support import claims
from support.positions import BAN, START

DECISIONS = 5000
RULES = [BAN, BAN, Rules(hit_and_run=True)]
SCORES = [None, (5, 5), (1, 1), (1, 4), (3, 1), (2, 2), (2, 5)]
SHOWN = 4  # as in a hint
PLIES = 0  # a deeper search takes most of the time, and gives much the same plays


class Pair(NamedTuple):
    position: Position
    rules: Rules
    away: tuple[int, int] | None
    best: RankedPlay
    worse: RankedPlay
    reasons: list

    @property
    def sentence(self):
        return reasons_text(self.reasons, "en", self.worse.play)

    def verdicts(self, sentence=None):
        position, rules, away, *plays, _ = self
        made = (claims.Made(position, entry, rules, away) for entry in plays)
        return claims.verdicts(sentence or self.sentence, *made)


def self_play(chance):
    """The decisions of the engine's own games, under both rules and at several scores."""
    engines = {rules: Engine(rules, threads=1) for rules in set(RULES)}
    for rules, away in zip(itertools.cycle(RULES), itertools.cycle(SCORES)):
        position = START
        while not position.is_over:
            roll = chance.randint(1, 6), chance.randint(1, 6)
            search = {"plies": PLIES, "away": away, "shown": SHOWN, "most": SHOWN}
            ranked = engines[rules].rank_plays(position, roll, **search)
            if len(ranked) > 1:
                yield position, ranked, rules, away
            position, away = position.after(ranked[0].play), away and away[::-1]


def shown_pairs():
    return [
        Pair(position, rules, away, ranked[0], worse, reasons)
        for position, ranked, rules, away in itertools.islice(
            self_play(random.Random(1)), DECISIONS
        )
        for worse, reasons in zip(ranked, reasons_in(position, ranked, rules, away), strict=True)
        if worse is not ranked[0]
    ]


def untrue(pairs):
    return [
        (clause, pair.position.id, str(pair.best.play), pair.sentence)
        for pair in pairs
        for clause, is_true in pair.verdicts()
        if not is_true
    ]


def check_the_shot_counter(pairs):
    for position, rules, *_ in pairs:
        plays = {roll: position.legal_plays(roll, rules) for roll in ALL_ROLLS}
        for lowest in (1, 7):
            expected = sum(
                len(set(roll))
                for roll in ALL_ROLLS
                if any(s.hit and s.target >= lowest for play in plays[roll] for s in play.steps)
            )
            sides = position.mover.counts, position.opponent.counts
            assert claims.count_shots(*sides, not rules.hit_and_run, lowest) == expected


def test_every_reason_in_5000_decisions_is_true_and_every_mistake_has_one():
    pairs = shown_pairs()
    check_the_shot_counter(pairs[::150])
    assert untrue(pairs) == []

    said = {fact.code for pair in pairs for fact in pair.reasons}
    worded = {key.split(".")[1] for key in catalogue("en") if key.startswith("fact.")}
    assert worded - said == {"unsettled"}  # which takes a rollout

    mistakes = [pair for pair in pairs if pair.best.equity - pair.worse.equity >= 0.03]
    firsts = [pair.verdicts()[0][0] if pair.reasons else None for pair in mistakes]
    explained = [clause for clause in firsts if clause in claims.CLAIMS]
    on_board = [clause for clause in explained if "1,000" not in clause]
    print(f"{len(pairs)} plays, {len(mistakes)} of which lose 0.03 or more. Of those,")
    print(f"{len(explained)} have a reason, and {len(on_board)} one on the board.")
    assert len(explained) >= 0.95 * len(mistakes) > DECISIONS
    assert len(on_board) >= 0.9 * len(mistakes)


def pair_of(position, roll, best, worse, away=None, chances=((0.6, 0.2, 0.1), (0.5, 0.2, 0.1))):
    """Two plays, given as plays or in notation, with made-up chances."""
    entries = []
    for play, figures in zip((best, worse), chances, strict=True):
        parsed = position.parse_play(play, roll) if roll else play
        entries.append(RankedPlay(parsed, Chances(*figures).equity, Chances(*figures), 2))
    return Pair(position, BAN, away, *entries, reasons_for(position, *entries[::-1], BAN, away))


def odd_decisions(chance, games):
    """Any two plays from random games: whole ones, and ones with a few checkers left."""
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
            plays = position.legal_plays(chance.choice(ALL_ROLLS))
            if len(plays) > 1:
                yield pair_of(position, None, *chance.sample(plays, 2))
            position = position.after(chance.choice(plays))


@pytest.mark.parametrize("games", [200, pytest.param(2000, marks=pytest.mark.thorough)])
def test_reasons_are_true_of_plays_that_no_engine_would_show(games):
    found = list(odd_decisions(random.Random(0), games))
    check_the_shot_counter(found[::5])
    assert untrue(found) == []


@pytest.mark.parametrize(
    ("true", "planted"),
    [
        ("5-point", "4-point"),
        ("makes", "keeps"),
        ("instead of 11", "instead of 12"),
        ("one checker", "2 fewer checkers"),
        ("makes your 5-point", "keeps your 6-point"),  # the worse play keeps it too
        ("makes your 5-point", "looks better"),
    ],
)
def test_the_check_finds_a_planted_fault(true, planted):
    pair = pair_of(START, "31", "8/5 6/5", "6/2")
    assert [is_true for _, is_true in pair.verdicts()] == [True] * 3
    assert not all(is_true for _, is_true in pair.verdicts(pair.sentence.replace(true, planted)))


@pytest.mark.parametrize(
    ("away", "worse", "said"),
    [
        (
            None,
            (0.51, 0.1, 0.1),
            "wins a mars in 100 more games in 1,000, but wins 10 fewer in all.",
        ),
        ((2, 2), (0.49, 0.2, 0.2), "loses a mars in 100 fewer games in 1,000."),
        ((2, 1), (0.49, 0.2, 0.2), "wins 10 more games in 1,000."),
        ((1, 2), (0.49, 0.1, 0.1), "wins 10 more games in 1,000."),
        (None, (0.498, 0.2, 0.1), "24/22 13/7 is about as good as the best play."),
    ],
)
def test_without_a_fact_the_chances_that_count_are_the_reason(away, worse, said):
    pair = pair_of(START, "62", "24/18 13/11", "24/22 13/7", away, ((0.5, 0.2, 0.1), worse))
    assert pair.sentence.removeprefix("Compared with 24/22 13/7, the best play ") == said


def test_a_gap_within_a_rollouts_error_gets_no_reason():
    pair = pair_of(START, "31", "8/5 6/5", "6/2")
    for error, code in ((0.1, "unsettled"), (0.05, "makes")):
        best, worse = (dataclasses.replace(one, standard_error=error) for one in pair[3:5])
        reasons = reasons_for(START, worse, best, BAN, None)
        assert reasons[0].code == code
        assert untrue([pair._replace(best=best, worse=worse, reasons=reasons)]) == []


def test_what_is_true_but_beside_the_point_is_left_out():
    racing = Position.from_points({16: 1, 11: 1, 6: 13}, {13: 2, 6: 13})
    assert "makes" not in pair_of(racing, "41", "16/11", "11/6").sentence
    closing = Position.from_points({20: 1, 12: 1, 6: 7, 4: 6}, {25: 1, 6: 14})
    assert pair_of(closing, "53", "6/1 4/1", "20/15 12/9").reasons[0][:2] == ("makes", {"point": 1})
    assert "24-point" not in pair_of(START, "31", "8/5 6/5", "24/23 8/5").sentence
    assert "outside your opponent’s home" in pair_of(START, "65", "24/13", "24/18 13/8").sentence


def test_a_play_that_ends_the_game_starts_no_race():
    position = Position.from_points({6: 1, 2: 1}, {24: 2, 6: 13})
    assert "race" not in pair_of(position, "62", "6/off 2/off", "6/4/off").sentence
