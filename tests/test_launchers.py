"""The ways to install: the start script, `uv tool` and `pipx`, and the hints that each prints."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from support.command import run_process
from support.hosting import Desktop
from support.server import against

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="runs the script for Linux")

ROOT = Path(__file__).parent.parent
TOOLS = Path(sysconfig.get_path("scripts"))
NEEDS_POSTGRES = ("matches", "--database", "postgresql://127.0.0.1:1/x")


@pytest.fixture
def download(tmp_path):
    """Tavla as a user unpacks it."""
    folder = tmp_path / "İndirilenler" / "tavla main (1)"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, folder)
    return folder


def bare_machine(folder, **scripts):
    """A path without Python or uv, with these stand-ins for other programs."""
    (path := folder / "path").mkdir()
    for name in {"sh", "dirname", "uname", "mkdir", "cp", "realpath", "true"} - set(scripts):
        (path / name).symlink_to(shutil.which(name))
    for name, script in scripts.items():
        (path / name).write_text(f"#!/bin/sh\n{script}\n")
        (path / name).chmod(0o755)
    return {"PATH": str(path), "UV_PYTHON": os.path.realpath(sys.executable)}


@pytest.mark.parametrize(
    ("typed", "scripts", "status", "says"),
    [
        ("n\n", {}, 1, "Nothing was downloaded"),
        ("", {}, 1, "Nothing was downloaded"),
        ("evet\n", {"curl": "exit 6"}, 2, "uv could not be downloaded"),
        ("\n", {"uname": "echo Darwin", "sysctl": "exit 1"}, 2, "a Mac with an Intel processor"),
    ],
)
def test_the_script_asks_first_and_says_why_it_stops(download, typed, scripts, status, says):
    machine = bare_machine(download, **scripts)
    done = run_process(command=[download / "start-mac.command"], typed=typed, **machine)
    assert (done.returncode, says in done.stdout + done.stderr) == (status, True)
    assert not any(download.glob(".runtime/*"))


@pytest.mark.thorough
def test_the_script_leads_to_a_match_and_needs_no_network_the_second_time(download, tmp_path):
    installer = f'cp {shlex.quote(str(TOOLS / "uv"))} "$UV_UNMANAGED_INSTALL"'
    machine = bare_machine(tmp_path, curl=f"echo {shlex.quote(installer)}")
    script = [download / "start-linux.sh"]
    first = run_process(*NEEDS_POSTGRES, command=script, typed="\n", **machine)
    assert re.findall(r"\d/3", first.stdout) == ["1/3", "2/3", "3/3"]
    python, *words = shlex.split(first.stderr.partition("; run: ")[2])
    assert (Path(python).parents[2], words[:3]) == (download / ".runtime", ["-m", "pip", "install"])
    offline = [shutil.which("env"), *map("=".join, machine.items()), "UV_OFFLINE=1", *script]
    with Desktop(tmp_path / "tavla.db", offline) as desktop:
        table = desktop.create(against(1)).json()["id"]
        desktop.act(table, "sit", seed="00")
        assert desktop.act(table, "throw")["opening_throws"]


@pytest.mark.thorough
@pytest.mark.parametrize("source", ["folder", "wheel", "git"])
@pytest.mark.parametrize("tool", ["uv tool", "pipx"])
def test_a_tool_installs_it_and_its_hint_adds_an_extra(tool, source, tmp_path):
    homes = {name: str(tmp_path / "tools") for name in ("UV_TOOL_DIR", "PIPX_HOME", "PIPX_MAN_DIR")}
    homes |= {name: str(tmp_path) for name in ("UV_TOOL_BIN_DIR", "PIPX_BIN_DIR")}
    homes |= {"PATH": os.pathsep.join([str(tmp_path), str(TOOLS), os.environ["PATH"]])}

    def run(*command):
        subprocess.run(command, env=os.environ | homes, check=True, cwd=tmp_path)

    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    sources = {"folder": ROOT, "wheel": next(tmp_path.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
    run(*tool.split(), "install", sources[source])
    hint = run_process(*NEEDS_POSTGRES, command=["tavla"], **homes).stderr.partition("; run: ")[2]
    assert hint.startswith(tool)
    run(*shlex.split(hint))
    assert "; run: " not in run_process(*NEEDS_POSTGRES, command=["tavla"], **homes).stderr
    misuse = run_process("--port", 1, "serve", command=["tavla"], **homes).stderr
    assert misuse.endswith("as in: tavla serve --port 8000\n")
