"""The manual's commands run, and its links lead somewhere. test_install.py runs its Python."""

import re
import shlex
from pathlib import Path

import pytest
import typer.main

from tavla.cli.main import app

from support.matches import SLOPPY_GAME

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
NEEDS_MORE = {"serve", "play", "copy", "backup", "restore", "--scheduler", "my_bot:choose"}


def pages_with(pattern):
    paths = [path for path in sorted(PAGES) if re.search(pattern, PAGES[path], re.M)]
    return pytest.mark.parametrize("page", paths, ids=lambda path: path.name)


@pages_with("^tavla ")
def test_the_commands_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    record = Path(__file__).with_name("released").joinpath("0.1.0", "match.json").read_text("utf-8")
    for name, text in (
        ("match.mat", SLOPPY_GAME),
        ("other.sgf", "(;FF[4]GM[6];W[31hefe])"),
        ("match.json", record),
    ):
        Path(name).write_text(text, "utf-8")
    for line in re.findall("^tavla (.*)", PAGES[page], re.M):
        assert not re.search(r"[#'$&|<>^%\\]", line), "cmd.exe reads this differently"
        line = line.replace("HASH", re.search("[0-9a-f]{64}", record)[0])
        name, *arguments = shlex.split(re.sub(r"--games \d+", "--games 4", line))
        command = typer.main.get_command(app).commands[name]
        assert command.make_context(name, list(arguments)).params
        if not NEEDS_MORE & {name, *arguments}:
            assert not command.main(arguments, standalone_mode=False), line
            assert capsys.readouterr().out


@pages_with(r"\]\(")
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
