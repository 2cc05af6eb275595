"""The engine in a browser's worker, beside the native one and GNU Backgammon.

Linux only. Run `make site` first.
"""

import argparse
import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from browser_site import ROOT, SITE, Chromium, FileHost
from playwright.sync_api import sync_playwright

from tavla import Position

from peers import GnuBackgammon
from support import engine_answers as native
from support.other_browsers import Firefox, WebKit
from support.two_engines import ANSWERS, disagreements, self_play

Ask = Callable[..., Any]
Decisions = list[tuple[str, tuple[int, int]]]

_SEARCHES = {"2 plies": {"plies": 2}, "Level 5": {"level": 5}}
_TURN = 100
_SLOWING = 4
_PAGE = """<!doctype html><script>
    const worker = new Worker("worker.js", { type: "module" });
    window.ask = (question) => new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve({ error: message });
        worker.postMessage(question);
    });
</script>"""


def lay_out(folder: Path) -> Path:
    """The site's packs, with a page whose worker only asks the engine."""
    folder.mkdir()
    for path in (SITE / "packs", SITE / "site.json", ANSWERS):
        (folder / path.name).symlink_to(path)
    (folder / "index.html").write_text(_PAGE)
    bundle = ["--bundle", "--format=esm", "--external:node:*", "--external:ws", "--log-level=error"]
    esbuild, script = ROOT / "node_modules" / ".bin" / "esbuild", Path(__file__).with_suffix(".js")
    subprocess.run([esbuild, script, *bundle, f"--outfile={folder / 'worker.js'}"], check=True)
    return folder


def warmed_up(evaluate: Callable[[str], Any]) -> Ask:
    """Calls `engine_answers` in a page's worker, once that has played for a while.

    A browser first runs WebAssembly unoptimized, and then compiles what is used most again.
    """

    def ask(*question: Any) -> Any:
        reply = evaluate(f"ask({json.dumps(json.dumps(question))})")
        if "error" in reply:
            sys.exit(f"The worker has failed: {reply['error']}")
        return json.loads(reply["answer"])

    question = self_play(_TURN, seed=1, hit_and_run=True), True, {"plies": 2}
    ask("plays", *question)
    native.plays(*question)
    return ask


def print_cpu_times(browser: Chromium, ask: Ask, decisions: Decisions) -> None:
    """The engines take turns, so that a busy moment slows them all alike."""
    gnubg, ours, theirs = (
        GnuBackgammon(2),
        defaultdict[str, float](float),
        defaultdict[str, float](float),
    )
    for first in range(0, len(decisions), _TURN):
        some = decisions[first : first + _TURN]
        for name, options in _SEARCHES.items():
            before = time.thread_time()
            native.plays(some, True, options)
            ours[name] += time.thread_time() - before
            before = browser.cpu_seconds()
            ask("plays", some, True, options)
            theirs[name] += browser.cpu_seconds() - before
        for position, roll in some:
            gnubg(Position.from_id(position), roll)
    each = 1000 / len(decisions)
    print(f"\n| CPU time of {len(decisions):,} decisions | Native, ms | Chromium, ms | Ratio |")
    print("|---|---|---|---|")
    rows = {name: (ours[name], theirs[name]) for name in _SEARCHES}
    rows["2 plies, with GNU Backgammon's as the native"] = gnubg.cpu_seconds, theirs["2 plies"]
    for name, (one, other) in rows.items():
        print(f"| {name} | {one * each:.1f} | {other * each:.1f} | {other / one:.2f} |")


def print_waits(browser: Chromium, ask: Ask, decisions: Decisions) -> None:
    """By the worker's own clock, so the last column shows that the slowing reaches it."""
    print("\n| Wall time in Chromium, ms: mean, longest | As it is | Slowed | Ratio |")
    print("|---|---|---|---|")
    for name, options in _SEARCHES.items():
        runs = []
        for slowing in (1, _SLOWING):
            with browser.slowed(slowing):
                runs.append([1000 * took for _, took in ask("plays", decisions, True, options)])
        cells = (f"{statistics.mean(run):.0f}, {max(run):.0f}" for run in runs)
        print(f"| {name} | {' | '.join(cells)} | {sum(runs[1]) / sum(runs[0]):.1f} |")


def print_hints(ask: Ask, decisions: Decisions) -> None:
    """What its reasons add to the time of a hint."""
    print("\n| A hint, ms | The search | The reasons |\n|---|---|---|")
    runs = {"Native": native.hint_seconds(decisions), "Chromium": ask("hint_seconds", decisions)}
    for name, seconds in runs.items():
        print(f"| {name} | {' | '.join(f'{1000 * s / len(decisions):.1f}' for s in seconds)} |")


def print_agreement(browser: str, ask: Ask, decisions: Decisions, source: str) -> bool:
    """A row for each depth. Whether it chose the native play each time, but for ties."""
    agrees = True
    for plies in (0, 2):
        ties, others = [], []
        for first in range(0, len(decisions), _TURN):  # a driver does not wait long for an answer
            found = disagreements(ask, decisions[first : first + _TURN], True, {"plies": plies})
            ties += found[0]
            others += found[1]
        same = len(decisions) - len(ties) - len(others)
        print(f"| {browser}, {source}, {plies} plies | {same:,} | {len(ties)} | {len(others)} |")
        agrees &= not others
    return agrees


def report(count: int = 300, reference: Path | None = None) -> bool:
    """Print all tables. Whether every browser chose the native plays."""
    if not GnuBackgammon.PROGRAM:
        sys.exit("This needs Debian's gnubg package.")
    decisions = self_play(count, seed=0, hit_and_run=True, apart=3)
    with tempfile.TemporaryDirectory() as scratch, FileHost(lay_out(Path(scratch, "site"))) as host:
        with sync_playwright() as playwright, Chromium(playwright, Path(scratch, "own")) as browser:
            browser.page.goto(host.url)
            ask = warmed_up(browser.page.evaluate)
            browser.rest()
            print_cpu_times(browser, ask, decisions)
            print_waits(browser, ask, decisions[:_TURN])
            print_hints(ask, decisions)
            print("\n| Beside the native play | The same | A tie | Another |\n|---|---|---|---|")
            agreed = [print_agreement("Chromium", ask, decisions, "self-play")]
            if reference:
                cases = map(json.loads, reference.read_text().splitlines())
                given = [(case["position"], case["roll"]) for case in cases]
                agreed.append(print_agreement("Chromium", ask, given, reference.name))
        waits = []
        for kind in (Firefox, WebKit):
            if not kind.program:
                print(f"| {kind.__name__} is not installed | | | |")
                continue
            with contextlib.ExitStack() as stack:
                other = kind(stack, Path(tempfile.mkdtemp(dir=scratch)))
                other.open(host.url)
                ask = warmed_up(other.evaluate)
                agreed.append(print_agreement(kind.__name__, ask, decisions, "self-play"))
                times = ask("plays", decisions[:_TURN], True, {"plies": 2})
                mean = statistics.mean([took for _, took in times])
                waits.append(f"In {kind.__name__}, 2 plies take {1000 * mean:.0f} ms of wall time.")
    print("", *waits, sep="\n")
    return all(agreed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=300, help="from the engine's own games")
    parser.add_argument("--reference", type=Path, help="more to compare on, as decisions.jsonl")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(not report(options.decisions, options.reference))
