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
MANUAL = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
RELEASED_PAGES = {
    f"{path.parent.name}/{page.split()[0]}": page
    for path in sorted(RELEASED.glob("*/manual.md"))
    for page in path.read_text("utf-8").split("\n## ")[1:]
}
NEEDS_MORE = {"serve", "play", "bot", "copy", "backup", "restore", "--scheduler", "my_bot:choose"}
COMMAND = re.compile("^tavla (.*)", re.M)
PYTHON = re.compile("^```python\n(.*?)^```", re.M | re.S)


def examples_of_each_page(pattern):
    """A release's page is left out for as long as it has just today's examples."""
    names = {}
    for name, page in (MANUAL | RELEASED_PAGES).items():
        if examples := tuple(pattern.findall(page)):
            names.setdefault(examples, name)
    return pytest.mark.parametrize("examples", list(names), ids=names.values())


@examples_of_each_page(COMMAND)
def test_the_commands_run(examples, tmp_path):
    (tmp_path / "match.mat").write_text(SLOPPY_GAME, "utf-8")
    (tmp_path / "other.sgf").write_text("(;FF[4]GM[6];W[31hefe])")
    record = Path(shutil.copy(RELEASED / "0.1.0" / "match.json", tmp_path)).read_text("utf-8")
    for example in examples:
        line = example.replace("HASH", re.search("[0-9a-f]{64}", record)[0])
        name, *arguments = shlex.split(re.sub(r"--games \d+", "--games 4", line), comments=True)
        command = typer.main.get_command(app).commands[name]
        assert command.make_context(name, list(arguments)).params
        if not NEEDS_MORE & {name, *arguments}:
            done = tavla(name, *arguments, cwd=tmp_path)
            assert (done.returncode, bool(done.stdout)) == (0, True), line


def test_no_command_has_a_sign_that_cmd_exe_reads_differently():
    lines = COMMAND.findall("\n".join(MANUAL.values()))
    assert lines
    assert [line for line in lines if re.search(r"[#'$&|<>^%\\]", line)] == []


@pytest.mark.thorough
@examples_of_each_page(PYTHON)
def test_the_python_runs(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(examples), {}, "the manual", None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(session)
    assert failed == 0 < tried


def program(path):
    """An example's functions, with a token of its own."""
    return SimpleNamespace(**runpy.run_path(path))


@pytest.mark.thorough
@releases_with("examples/bot.py")
def test_a_released_bot_plays_the_computer(release, own_server):
    bot = program(release / "examples" / "bot.py")
    table = bot.play(own_server.url, bot.new_table(own_server.url))
    assert max(table["score"]) >= 3


@pytest.mark.thorough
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


@pytest.mark.parametrize("name", [name for name, text in MANUAL.items() if "](" in text])
def test_the_links_lead_somewhere(name):
    page, text = ROOT / name, MANUAL[name]
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
