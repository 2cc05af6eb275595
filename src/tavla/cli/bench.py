"""`tavla bench`."""

import json
from typing import Annotated

import typer

from tavla.cli.common.options import Threads
from tavla.cli.common.progress import announcing_compilation


def bench(
    decisions: Annotated[int, typer.Option(min=1, max=10**6, help="How many to time.")] = 1000,
    threads: Threads = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Time the engine on a fixed set of decisions."""
    with announcing_compilation():
        from tavla.training.bench import measure

        figures = measure(decisions, threads)
    if as_json:
        print(json.dumps(figures))
        return
    for name, value in figures.items():
        shown = f"{value:,.3f}" if isinstance(value, float) else value
        print(f"{name.replace('_', ' '):<44}{shown:>16}")
