"""`tavla hint`."""

import dataclasses
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tavla.analysis.facts import Fact
from tavla.analysis.reasons import reasons_in, reasons_text
from tavla.analysis.review_json import reasons_json
from tavla.analysis.review_text import mars_counts, play_text
from tavla.cli.common.options import HitAndRun, Plies, Scheduler, Seed
from tavla.cli.common.output import aligned
from tavla.cli.common.progress import announcing_compilation, progress_bar
from tavla.cli.roll_map import map_json, map_text
from tavla.formats.position_text import read_situation
from tavla.rules.dice import parse_roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules
from tavla.rules.position import Position, require_unfinished
from tavla.text import message

if TYPE_CHECKING:
    from tavla.engine import Engine, RankedPlay

_SHOWN = 8
_ROLLED_OUT = 4


def hint(
    position_id: Annotated[
        str, typer.Argument(metavar="ID", help="A GNU ID, an XGID or an OpenGammon ID.")
    ],
    roll: Annotated[
        str | None, typer.Argument(metavar="[ROLL]", help="Such as 6-5 or 65, if the ID has none.")
    ] = None,
    rolls: Annotated[
        bool, typer.Option("--rolls", help="Show each of the 21 rolls with its play and equity.")
    ] = False,
    plies: Plies = 2,
    deep: Annotated[
        bool, typer.Option("--deep", help="The strongest judgement, in place of --plies.")
    ] = False,
    away: Annotated[
        str | None,
        typer.Option(
            metavar="M,O", help="The points that mover and opponent still need, if not the ID's."
        ),
    ] = None,
    hit_and_run: HitAndRun = False,
    rollout: Annotated[
        int | None,
        typer.Option(
            min=2, max=10**7, metavar="N", help=f"Play the best {_ROLLED_OUT} out, N games each."
        ),
    ] = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
    weights: Annotated[Path | None, typer.Option(help="A network of your own.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print all plays as JSON.")] = False,
) -> None:
    """Rank the plays of a position and a roll, or show all its rolls."""
    position, dice, score, is_cube_live = read_situation(position_id)
    is_cube_left_out = is_cube_live and away is None
    caveat = {"cube_left_out": True} if is_cube_left_out else {}
    note = f"\n{message('hint.cube_left_out', 'en')}" if is_cube_left_out else ""
    score, rules = _parse_away(away) or score, Rules(hit_and_run=hit_and_run)
    if rolls:
        _refuse_beside_rolls(roll, deep=deep, rollout=rollout, seed=seed, scheduler=scheduler)
        require_unfinished(position)
        with announcing_compilation():
            found = _engine(rules, weights).roll_map(position, plies=plies, away=score)
        as_data = {"position": position.id, "plies": plies} | map_json(found) | caveat
        print(json.dumps(as_data) if as_json else map_text(found, plies) + note)
        return
    dice = dice if roll is None else parse_roll(roll)
    if dice is None:
        raise TavlaError("this ID has no roll: give one after it, such as 6-5, or add --rolls")
    require_unfinished(position)
    if scheduler and not rollout:
        raise TavlaError("--scheduler is for rollouts: add --rollout N")
    with announcing_compilation():
        from tavla.engine.workers import workers_at

        engine = _engine(rules, weights)
        shown = _ROLLED_OUT if rollout else _SHOWN
        ranked: list[RankedPlay]
        ranked = engine.rank_plays(position, dice, plies=plies, deep=deep, away=score, shown=shown)
        if rollout:
            plays = [entry.play for entry in ranked[:shown]]
            # Without a cluster, the engine's own threads share each round.
            with workers_at(scheduler, threads=1) as workers:
                rounds = engine.roll_out_in_rounds(
                    position, plays, games=rollout, seed=seed, away=score, workers=workers
                )
                ranked = _last_ranking(rounds, rollout)
    if as_json:
        reasons = reasons_in(position, ranked, engine.rules, score)
        entries = list(map(_as_json, ranked, reasons))
        print(json.dumps({"position": position.id, "roll": dice, "plays": entries} | caveat))
    else:
        print(ranking_text(position, ranked[:_SHOWN], engine.rules, score, "en") + note)


def _engine(rules: Rules, weights: Path | None) -> "Engine":
    from tavla.engine import Engine

    return Engine(rules, weights=weights)


def _refuse_beside_rolls(roll: str | None, **options: object) -> None:
    if roll is not None:
        raise TavlaError(f"--rolls shows all 21 rolls: leave out {quoted(roll)}")
    for name, value in options.items():
        if value:
            raise TavlaError(f"--{name} does not go with --rolls, whose depth is set by --plies")


def _last_ranking(
    rounds: "Iterable[tuple[int, list[RankedPlay]]]", games: int
) -> "list[RankedPlay]":
    with progress_bar() as progress:
        task = progress.add_task("Rolling out", total=games)
        for played, ranked in rounds:  # noqa: B007 - the last ranking counts
            progress.update(task, completed=played)
    return sorted(ranked, key=lambda entry: -entry.equity)


def ranking_text(
    position: Position,
    ranked: "list[RankedPlay]",
    rules: Rules,
    away: tuple[int, int] | None,
    language: str,
) -> str:
    """A table of plays, and under it a line for each that says why the best play beats it."""
    reasons = zip(ranked, reasons_in(position, ranked, rules, away), strict=True)
    lines = [reasons_text(facts, language, entry.play) for entry, facts in reasons]
    return "\n".join([_ranking_table(ranked, language, away), *lines]).rstrip()


def _ranking_table(ranked: "list[RankedPlay]", language: str, away: tuple[int, int] | None) -> str:
    """Plays with their equity, their loss against the first, and the chances that count."""
    depth = "plies" if ranked[0].standard_error is None else "standard_error"
    marses = [
        kind for side, kind in enumerate(("win_mars", "lose_mars")) if mars_counts(away, side)
    ]
    columns = ("play", "equity", "loss", "win", *marses, depth)
    rows = [[message(f"ranking.{column}", language) for column in columns]]
    for entry in ranked:
        error = entry.standard_error
        rows.append(
            [
                play_text(entry.play, language),
                f"{entry.equity:+z.3f}",
                f"{ranked[0].equity - entry.equity:z.3f}",
                *(f"{getattr(entry.chances, kind):.1%}" for kind in ("win", *marses)),
                str(entry.plies) if error is None else f"{error:.4f}",
            ]
        )
    return aligned(rows)


def _as_json(entry: "RankedPlay", reasons: list[Fact]) -> dict[str, Any]:
    fields = {"play": str(entry.play), "equity": entry.equity, "plies": entry.plies}
    error = {} if entry.standard_error is None else {"standard_error": entry.standard_error}
    chances = dataclasses.asdict(entry.chances)
    return fields | {"chances": chances, "reasons": reasons_json(reasons)} | error


def _parse_away(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*[-, ]\s*([0-9]{1,4})\s*", text)
    if not found:
        raise TavlaError(f"--away takes two numbers, such as 2,3, not {quoted(text)}")
    return int(found[1]), int(found[2])
