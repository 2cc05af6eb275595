"""Why the best play beats another: the facts on the board, or else what the chances show."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tavla.analysis.board_reasons import board_reasons
from tavla.analysis.facts import Fact
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.text import message

if TYPE_CHECKING:
    from tavla.engine import RankedPlay

ABOUT_EQUAL = 0.01
"""A smaller loss is within what a deeper search often overturns."""

TOO_CLOSE = ("equal", "unsettled")

_MOST = 3
_GAMES = 1000  # chances are told in games out of so many, which is as exact as they are shown
_SHARE_WORTH_NAMING = 0.25  # of the loss
_STANDARD_ERRORS = 2


def reasons_for(
    position: Position,
    worse: "RankedPlay",
    best: "RankedPlay",
    rules: Rules,
    away: tuple[int, int] | None,
) -> list[Fact]:
    """Up to three things that the best play does better, the weightiest first, and its price.

    The price has a code that starts with `but_`. Plays that are too close for a reason get just
    `equal`, or `unsettled` if the gap is within the margin of error.
    """
    if worse.play == best.play:
        return []
    loss = best.equity - worse.equity
    if loss < ABOUT_EQUAL:
        return [Fact("equal", {}, "other")]
    if loss < _STANDARD_ERRORS * math.hypot(best.standard_error or 0, worse.standard_error or 0):
        return [Fact("unsettled", {}, "other")]
    gains, price = _chance_facts(worse, best, rules, away)
    is_at_stake = any(fact.code == "loses_less_mars" for fact in gains)
    facts = board_reasons(position, worse.play, best.play, rules, is_mars_at_stake=is_at_stake)
    if not facts:
        return gains + price if gains else [Fact("unsettled", {}, "other")]
    # A play that is listed with more wins than the best needs the mars to explain its place.
    if gains and price and price[0].code == "but_wins_less":
        return [*facts[: _MOST - 1], gains[0], *price]
    return facts[:_MOST]


def reasons_in(
    position: Position, ranked: "Sequence[RankedPlay]", rules: Rules, away: tuple[int, int] | None
) -> list[list[Fact]]:
    """The reasons against each play of a ranking. The first is the best, and has none."""
    return [reasons_for(position, entry, ranked[0], rules, away) for entry in ranked]


def reasons_text(facts: Sequence[Fact], language: str, play: Play | None = None) -> str:
    """Why the best play beats another, in the sentence that the page's `reasonsText` makes.

    It names the other play if that is given, as it must be for plays that may be about equal.
    """
    if not facts:
        return ""
    if facts[0].code in TOO_CLOSE:
        return message(f"fact.{facts[0].code}", language, play=play)
    merits: list[str] = []
    prices: list[str] = []
    for code, details, _ in facts:
        part = prices if code.startswith("but_") else merits
        part.append(message(f"fact.{code}", language, **details))
    *first, said = merits[:_MOST]
    if first:
        said = message("hint.and", language, first=", ".join(first), last=said)
    if prices:
        said = message("hint.price", language, facts=said, price=prices[0])
    return message("hint.merits_over" if play else "hint.merits", language, facts=said, play=play)


def _chance_facts(
    worse: "RankedPlay", best: "RankedPlay", rules: Rules, away: tuple[int, int] | None
) -> tuple[list[Fact], list[Fact]]:
    """The chances that speak for the best play at this score, and the one most against it."""
    from tavla.engine.match_equity import goal_at

    def more(chance: str) -> int:
        own, other = (round(_GAMES * getattr(entry.chances, chance)) for entry in (best, worse))
        return int(own - other)

    goal = goal_at(away, rules)
    # The games that the best play gains, what each is worth, and the codes of a gain and a loss.
    changes = [
        (more("win"), 2.0, "wins_more", "but_wins_less"),
        (more("win_mars"), goal.mars_gain, "wins_more_mars", "but_wins_less_mars"),
        (-more("lose_mars"), goal.mars_cost, "loses_less_mars", "but_loses_more_mars"),
    ]
    changes.sort(key=lambda change: -abs(change[0] * change[1]))
    least = max(_SHARE_WORTH_NAMING * sum(games * worth for games, worth, *_ in changes), 1)
    gains: list[Fact] = []
    prices: list[Fact] = []
    for games, worth, gain, price in changes:
        if games * worth >= least:
            gains.append(Fact(gain, {"count": games}, "other"))
        elif price == "but_wins_less" and games < 0:
            prices.insert(0, Fact(price, {"count": -games}, "other"))
        elif -games * worth >= least:
            prices.append(Fact(price, {"count": -games}, "other"))
    return gains, prices[:1]
