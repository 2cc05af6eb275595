"""The manual's links lead somewhere, and its examples run, as do those of each release."""

import doctest
import re
import runpy
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.main

from tavla.cli.main import app

from support.command import tavla
from support.matches import SLOPPY_GAME
from support.released import releases_with
from support.server import BY_LINK, TABLES

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RELEASED_MANUALS = sorted(RELEASED.glob("*/manual.md"))
NEEDS_MORE = {"serve", "play", "copy", "backup", "restore", "--scheduler", "my_bot:choose"}


def pages_with(pattern, pages):
    paths = [path for path in pages if re.search(pattern, path.read_text("utf-8"), re.M)]
    return pytest.mark.parametrize("page", paths, ids=lambda path: "/".join(path.parts[-2:]))


@pages_with("^tavla ", [*MANUAL, *RELEASED_MANUALS])
def test_the_commands_run(page, tmp_path):
    (tmp_path / "match.mat").write_text(SLOPPY_GAME, "utf-8")
    (tmp_path / "other.sgf").write_text("(;FF[4]GM[6];W[31hefe])")
    record = Path(shutil.copy(RELEASED / "0.1.0" / "match.json", tmp_path)).read_text("utf-8")
    for line in re.findall("^tavla (.*)", page.read_text("utf-8"), re.M):
        if page in MANUAL:
            assert not re.search(r"[#'$&|<>^%\\]", line), "cmd.exe reads this differently"
        line = line.replace("HASH", re.search("[0-9a-f]{64}", record)[0])
        name, *arguments = shlex.split(re.sub(r"--games \d+", "--games 4", line), comments=True)
        command = typer.main.get_command(app).commands[name]
        assert command.make_context(name, list(arguments)).params
        if not NEEDS_MORE & {name, *arguments}:
            done = tavla(name, *arguments, cwd=tmp_path)
            assert (done.returncode, bool(done.stdout)) == (0, True), line


@pages_with("^>>> ", [*MANUAL, *RELEASED_MANUALS])
def test_the_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8", verbose=False)
    assert failed == 0 < tried


def program(path):
    """An example's functions, with a token of its own."""
    return SimpleNamespace(**runpy.run_path(path))


@releases_with("examples/bot.py")
def test_a_released_bot_plays_the_computer(release, own_server):
    bot = program(release / "examples" / "bot.py")
    table = bot.play(own_server.url, bot.new_table(own_server.url))
    assert max(table["score"]) >= 3


@releases_with("examples/bot.py")
def test_a_released_bot_takes_the_invitation_of_todays(release, own_server):
    host, guest = (program(folder / "examples" / "bot.py") for folder in (ROOT, release))
    setup = {"seats": BY_LINK, "length": 3}
    table = own_server.plain.post(TABLES, json=setup, headers=host.HEADERS).json()["id"]
    pool = ThreadPoolExecutor()  # is not waited for: stopping the server ends a bot that is left
    matches = [pool.submit(bot.play, own_server.url, table) for bot in (host, guest)]
    for match in as_completed(matches, timeout=120):
        assert max(match.result()["score"]) >= 3


@releases_with("examples/learning_agent.py")
def test_a_released_agent_learns_and_plays(release):
    agent = program(release / "examples" / "learning_agent.py")
    weights = agent.learn(8)
    assert weights.any()
    agent.win_rate(weights, 2)


@pytest.mark.parametrize("examples", [ROOT / "examples", RELEASED / "0.2.0" / "examples"])
def test_the_example_of_statistics_adds_up_a_folder(examples, tmp_path, capsys):
    (tmp_path / "match.mat").write_text(SLOPPY_GAME, "utf-8")
    (tmp_path / "notes.txt").write_text("no match")
    program(examples / "match_statistics.py").main(tmp_path)
    printed = capsys.readouterr()
    assert re.search(r"'Ayşe' +1 +1 +0.0% +\d+", printed.out)
    assert printed.err.startswith("Skipped notes.txt")


@pages_with(r"\]\(", MANUAL)
def test_the_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
