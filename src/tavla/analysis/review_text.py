"""A review's words and figures, as the terminal and the report both show them."""

from tavla.analysis.review import SIGNS, GameReview, Tally, leaders
from tavla.analysis.totals import Totals
from tavla.analysis.verdict import MARKS
from tavla.formats.cube import Stakes
from tavla.formats.transcript import WESTERN, Game, Problem
from tavla.rules.play import Play
from tavla.text import message


def summary_rows(players: list[Tally], language: str) -> list[list[str]]:
    """A row of headings, and one for each player."""
    columns = ("player", "pr", "error_rate", "luck", "decisions")
    headings = [message(f"review.{column}", language) for column in columns]
    return [
        [*headings, *(SIGNS[mark] for mark in MARKS)],
        *(
            [
                tally.name,
                f"{tally.pr:.1f}",
                f"{tally.error_rate:.1f}",
                f"{tally.luck:+z.2f}",
                *map(str, (tally.decisions, *(tally.marks[mark] for mark in MARKS))),
            ]
            for tally in players
        ),
    ]


def leaders_text(players: list[Tally], language: str) -> str:
    """Who played better and who was luckier, if there are two players."""
    if (found := leaders(players)) is None:
        return ""
    return " ".join(
        message(f"verdict.{what}.neither", language)
        if who is None
        else message(f"verdict.{what}", language, name=players[who].name)
        for what, who in found._asdict().items()
    )


def totals_heading(totals: Totals, language: str) -> str:
    """How many matches the totals are of."""
    heading = message("review.totals", language, count=totals.matches)
    repeats = totals.files - totals.matches
    return (
        f"{heading} ({message('review.repeats', language, count=repeats)})" if repeats else heading
    )


def game_heading(game: Game, language: str) -> str:
    """A game's number, the score before it, and how it ended."""
    parts = [message("match.game", language, number=game.number)]
    if game.score:
        parts.append("{}–{}".format(*game.score))
    if game.result:
        winner, points = game.result
        parts.append(message("review.won", language, name=game.names[winner], count=points))
    else:
        parts.append(
            message(
                "files.winner_unknown" if game.winner_unknown else "review.unfinished", language
            )
        )
    return " · ".join(parts)


def cube_text(games: list[GameReview], language: str) -> str:
    """What the players' figures leave out, if the cube was ever live."""
    is_due = any(one.stakes(turn).is_live for one in games for turn in range(len(one.verdicts)))
    return message("files.live_cube", language) if is_due else ""


def stakes_text(game: Game, stakes: Stakes, language: str) -> str:
    """How a western play was judged, which its game's heading does not show."""
    if game.variant is not WESTERN:
        return ""
    own, other = stakes.away or (0, 0)
    score = [message("analysis.away", language, own=own, other=other)] if own else []
    cube = [message("files.cube_left_out", language)] if stakes.is_live else []
    return f"({'; '.join(score + cube)})" if score or cube else ""


def problem_text(problem: Problem, language: str) -> str:
    """A problem's line and game, the text that is there, and what is wrong with it."""
    reason = problem.reason(language)
    key = "review.problem" if problem.line else "review.problem_in_game"
    return message(key, language, line=problem.line, game=problem.game, reason=reason)


def play_text(play: Play, language: str) -> str:
    """A play in notation, or the words for "no play"."""
    return str(play) or message("turn.no_play", language)


def mars_counts(away: tuple[int, int] | None, side: int) -> bool:
    """Whether a mars is worth more than a win to the mover (0) or the opponent (1)."""
    return away is None or away[side] > 1
