"""What an Anki card shows of a decision. The front has nothing that hints at the answer."""

import hashlib
import html
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from tavla.analysis.exporting.entry import Entry
from tavla.analysis.facts import kind_of
from tavla.analysis.reasons import reasons_for, reasons_text
from tavla.analysis.review import SIGNS
from tavla.analysis.review_text import mars_counts, play_text
from tavla.formats.position_ids import full_xgid
from tavla.formats.position_text import Situation
from tavla.rules.diagram import diagram
from tavla.rules.play import Step
from tavla.text import message
from tavla.text.user_text import one_line

if TYPE_CHECKING:
    from tavla.engine import RankedPlay

# Anki updates no note whose type has other fields than it had, so these can never change.
FIELDS = ("ID", "Position", "Question", "Solution", "Best", "Reasons", "Note", "Plays", "Source")
FRONT = '{{Position}}<div class="question">{{Question}}</div>'
BACK = (
    '{{Solution}}<div class="question">{{Question}}</div><h1>{{Best}}</h1>'
    "{{#Reasons}}<p>{{Reasons}}</p>{{/Reasons}}"
    '{{#Note}}<blockquote dir="auto">{{Note}}</blockquote>{{/Note}}'
    "{{Plays}}<footer>{{Source}}<code>{{ID}}</code></footer>"
)

_ANKIS_SIGNS = re.compile(r"[\[\]{}]")  # of sounds, LaTeX, typed answers and fields


class Card(NamedTuple):
    """The HTML of the `FIELDS`, the pictures that it names, and the tags."""

    fields: list[str]
    pictures: dict[str, bytes]
    tags: list[str]


def card_of(entry: Entry, language: str) -> Card:
    """The card of a decision."""
    verdict, pictures = entry.verdict, dict[str, bytes]()
    position, roll = verdict.turn.position, verdict.turn.roll

    def picture(steps: Sequence[Step] = ()) -> str:
        svg = diagram(position.mover, position.opponent, title=position.id, roll=roll, steps=steps)
        name = f"tavla-{hashlib.sha256(svg.encode()).hexdigest()[:20]}.svg"
        pictures[name] = svg.encode()
        return f'<img src="{name}" alt="{position.id}">'

    fields = [
        _text(full_xgid(Situation(position, roll, *entry.stakes))),
        picture(),
        _question(entry, language),
        picture(verdict.best.play.steps),
        _text(play_text(verdict.best.play, language)),
        _text(_reasons(entry, language)),
        "<br>".join(map(_text, (entry.note or "").splitlines())),
        _ranking(entry, language),
        _source(entry, language),
    ]
    kind = [f"tavla::kind::{kind_of(verdict.facts)}"] if verdict.mark else []
    return Card(fields, pictures, [f"tavla::phase::{verdict.phase}", *kind])


def _text(text: str) -> str:
    """One line, in which neither a browser nor Anki finds anything to do."""
    escaped = _ANKIS_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", html.escape(one_line(text)))
    # MathJax looks for \( in the page's text, where an entity hides nothing, but an element does.
    return escaped.replace("\\", "<span>&#92;</span>").encode(errors="replace").decode()


def _dotted(parts: Iterable[str | None]) -> str:
    return " · ".join(f"<bdi>{_text(part)}</bdi>" for part in parts if part)


def _question(entry: Entry, language: str) -> str:
    turn, (away, is_live) = entry.verdict.turn, entry.stakes
    own, other = away or (0, 0)
    pips = {"own": turn.position.mover.pips, "other": turn.position.opponent.pips}
    terms = (
        message("analysis.away" if away else "analysis.no_score", language, own=own, other=other),
        message("files.cube_left_out", language) if is_live else None,
        message("card.pips", language, **pips),
        message("setup.hit_and_run" if entry.rules.hit_and_run else "card.ban", language),
    )
    asked = message("card.question", language, roll="{}-{}".format(*turn.roll))
    return f"<b>{_text(asked)}</b><small>{_dotted(terms)}</small>"


def _ranking(entry: Entry, language: str) -> str:
    """The best plays, and the one that was made."""
    verdict, away = entry.verdict, entry.stakes.away
    chances = ["win", *["win_mars"] * mars_counts(away, 0), *["lose_mars"] * mars_counts(away, 1)]

    def figure(text: str) -> str:
        return text if language == "en" else text.replace(".", ",")

    def row(ranked: "RankedPlay") -> str:
        is_made = entry.is_played and ranked.play == verdict.turn.play
        play = f"{play_text(ranked.play, language)} {SIGNS[verdict.mark] if is_made else ''}"
        labels = [message("review.played", language)] if is_made else []
        if ranked.plies != verdict.best.plies:
            labels.append(message("hint.depth", language, count=ranked.plies))
        loss = verdict.loss if is_made else verdict.best.equity - ranked.equity
        cells = [
            f"{_text(play)}<small>{_dotted(labels)}</small>",
            figure(f"{ranked.equity:+z.3f}"),
            "" if ranked.play == verdict.best.play else figure(f"{loss:z.3f}"),
            *(figure(f"{100 * getattr(ranked.chances, chance):.1f}") for chance in chances),
        ]
        opening = '<tr class="played">' if is_made else "<tr>"
        return f"{opening}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"

    headings = [message(f"ranking.{key}", language) for key in ("play", "equity", "loss")]
    headings += [f"{message(f'ranking.{key}', language)} %" for key in chances]
    return (
        f"<table><tr>{''.join(f'<th>{_text(heading)}</th>' for heading in headings)}</tr>"
        f"{''.join(map(row, verdict.comparison.ranked))}</table>"
    )


def _reasons(entry: Entry, language: str) -> str:
    """Why the best play beats the one that was made. If that was the best, then the second."""
    verdict, (ranked, played, _) = entry.verdict, entry.verdict.comparison
    if verdict.facts:
        return reasons_text(verdict.facts, language, played.play)
    other = ranked[min(1, len(ranked) - 1)] if played.play == ranked[0].play else played
    facts = reasons_for(verdict.turn.position, other, ranked[0], entry.rules, entry.stakes.away)
    return reasons_text(facts, language, other.play)


def _source(entry: Entry, language: str) -> str:
    parts = [entry.day, entry.file and PurePath(entry.file).name]
    if game := entry.game:
        seat = entry.verdict.turn.player
        own, other = game.names[seat], game.names[1 - seat]
        players = message("card.players", language, own=own, other=other)
        place = message("card.place", language, game=game.number, turn=entry.number + 1)
        parts = [players, place, *parts]
    return _dotted([*parts, message("review.depth", language, count=entry.verdict.best.plies)])
