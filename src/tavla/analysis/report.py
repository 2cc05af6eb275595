"""Reviews as one HTML file, which has no script and loads nothing."""

import html
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tavla.analysis.reasons import reasons_text
from tavla.analysis.review import SIGNS, GameReview, Review, Tally
from tavla.analysis.review_text import (
    cube_text,
    game_heading,
    leaders_text,
    mars_counts,
    play_text,
    problem_text,
    stakes_text,
    summary_rows,
    totals_heading,
)
from tavla.analysis.totals import Totals
from tavla.analysis.verdict import Verdict
from tavla.formats.transcript import WESTERN
from tavla.rules.diagram import diagram
from tavla.text import message
from tavla.text.user_text import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_FILES_IN_FULL, _WORST_SHOWN = 10, 3
_GRAPH_WIDTH, _GRAPH_HEIGHT = 800, 120
_DOTS = {"doubtful": 3.5, "bad": 5, "very_bad": 7}


def report(files: Sequence[tuple[str, Review]], totals: Totals, language: str) -> Iterator[str]:
    """The page for named reviews, in pieces. Of many it shows only the worst plays."""

    def say(key: str, **details: object) -> str:
        return _escaped(message(key, language, **details))

    style = Path(__file__).with_name("report.css").read_text("utf-8")
    yield (
        f'<!doctype html>\n<html lang="{language}"><meta charset="utf-8">'
        f'<meta http-equiv="content-security-policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Tavla · {say('review.title')}</title><style>{style}</style><main>"
    )
    if any(review.game.variant is WESTERN for _, file in files for review in file.games):
        yield f'<p class="note">{say("files.western")}</p>'
    is_brief, (_, first) = len(files) > _FILES_IN_FULL, files[0]
    yield (
        f'<p class="aside">{say("review.explanation")} {say("review.marks")} '
        f"{say('review.judge', count=first.plies, network=first.network)} "
        f"{say('review.brief', most=_FILES_IN_FULL) if is_brief else ''}</p>"
    )
    if len(files) > 1:
        yield f"<h1>{_escaped(totals_heading(totals, language))}</h1>"
        yield _summary(totals.players(), language)
    for number, (name, file) in enumerate(files):
        yield f"<h1>{_escaped(Path(name).name)}</h1>"
        for problem in file.problems:
            yield f'<p class="note problem">{_escaped(problem_text(problem, language))}</p>'
        yield _summary(players := file.players, language)
        yield f"<p>{_escaped(leaders_text(players, language))}</p>"
        if cube := cube_text(file.games, language):
            yield f'<p class="note">{_escaped(cube)}</p>'
        if is_brief:
            yield from _worst_plays(file, language)
        else:
            for index, review in enumerate(file.games):
                yield from _game(review, f"f{number}g{index}p", language)
    yield "</main></html>\n"


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _row(cells: Iterable[str], tag: str = "td", attributes: str = "") -> str:
    return f"<tr{attributes}>{''.join(f'<{tag}>{_escaped(cell)}</{tag}>' for cell in cells)}</tr>\n"


def _summary(players: list[Tally], language: str) -> str:
    headings, *rows = summary_rows(players, language)
    return f'<table class="summary">{_row(headings, "th")}{"".join(map(_row, rows))}</table>'


def _game(review: GameReview, anchor: str, language: str) -> Iterator[str]:
    game = review.game
    yield f"<h2>{_escaped(game_heading(game, language))}</h2>"
    if not review.verdicts:
        return
    caption = _escaped(message("review.graph", language, name=game.names[0]))
    yield f"<figure>{_graph(review.verdicts, anchor)}<figcaption>{caption}</figcaption></figure>"
    turns = range(len(review.verdicts))
    yield from _plays([(review, turn, f' id="{anchor}{turn}"') for turn in turns], language)


def _worst_plays(file: Review, language: str) -> Iterator[str]:
    marked = [(r, n, "") for r in file.games for n, one in enumerate(r.verdicts) if one.mark]
    if worst := sorted(marked, key=lambda entry: -entry[0].verdicts[entry[1]].loss)[:_WORST_SHOWN]:
        yield from _plays(worst, language)


def _plays(plays: list[tuple[GameReview, int, str]], language: str) -> Iterator[str]:
    """A table of plays, each given as its game, its turn's index and its row's attributes."""
    keys = ("review.player", "review.roll", "ranking.play", "ranking.loss", "review.luck")
    yield f'<table class="plays">{_row((message(key, language) for key in keys), "th")}'
    for review, number, attributes in plays:
        game, verdict, stakes = review.game, review.verdicts[number], review.stakes(number)
        turn, loss = verdict.turn, verdict.loss
        cells = (
            game.names[turn.player],
            "{}-{}".format(*turn.roll),
            f"{play_text(turn.play, language)} {SIGNS[verdict.mark]}",
            f"{loss:.3f}" if loss else "",
            f"{verdict.luck:+z.3f}",
        )
        yield _row(cells, attributes=f'{attributes} class="{verdict.mark or ""}"')
        if verdict.mark:
            diagrams = _diagrams(verdict, stakes.away, language)
            said = reasons_text(verdict.facts, language), stakes_text(game, stakes, language)
            reasons = _escaped(" ".join(filter(None, said)))
            yield f'<tr><td colspan="5">{reasons}<div>{diagrams}</div></td></tr>\n'
    yield "</table>"


def _diagrams(verdict: Verdict, away: tuple[int, int] | None, language: str) -> str:
    position, figures = verdict.turn.position, []
    played, best = verdict.comparison.played, verdict.best
    for key, entry in (("review.played", played), ("hint.best", best)):
        win, mars = f"{entry.chances.win:.1%}", f"{entry.chances.win_mars:.1%}"
        caption = f"{message(key, language)}: {entry.play}"
        chances = message(
            "hint.chances" if mars_counts(away, 0) else "hint.win", language, win=win, mars=mars
        )
        board = diagram(
            position.mover,
            position.opponent,
            title=position.id,
            roll=verdict.turn.roll,
            steps=entry.play.steps,
        )
        figures.append(
            f"<figure>{board}<figcaption><b>{_escaped(caption)}</b> · {_escaped(chances)}"
            "</figcaption></figure>"
        )
    return "".join(figures)


def _graph(verdicts: list[Verdict], anchor: str) -> str:
    """The graph of winning chances. Each turn's strip links to its row."""
    width = _GRAPH_WIDTH / len(verdicts)
    places = [
        (round((index + 0.5) * width, 1), round(_GRAPH_HEIGHT * (1 - verdict.win_chance(0)), 1))
        for index, verdict in enumerate(verdicts)
    ]
    outline = [(0, _GRAPH_HEIGHT), (0, places[0][1]), *places]
    outline += [(_GRAPH_WIDTH, places[-1][1]), (_GRAPH_WIDTH, _GRAPH_HEIGHT)]
    parts = [
        f'<polygon points="{" ".join(f"{x},{y}" for x, y in outline)}"/>',
        f'<path d="M0 {_GRAPH_HEIGHT / 2}H{_GRAPH_WIDTH}"/>',
    ]
    for index, ((x, y), verdict) in enumerate(zip(places, verdicts, strict=True)):
        if verdict.mark:
            parts.append(f'<circle cx="{x}" cy="{y}" r="{_DOTS[verdict.mark]}"/>')
        parts.append(
            f'<a href="#{anchor}{index}" tabindex="-1"><title>{verdict.win_chance(0):.1%}</title>'
            f'<rect x="{index * width:.1f}" width="{width:.1f}" height="{_GRAPH_HEIGHT}"/></a>'
        )
    box = f"0 0 {_GRAPH_WIDTH} {_GRAPH_HEIGHT}"
    return f'<svg class="graph" viewBox="{box}">{"".join(parts)}</svg>'
