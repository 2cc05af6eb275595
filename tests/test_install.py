"""The installed package plays from any folder, and writes nothing among its own files."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.command import run_process
from support.positions import START
from support.server import ServerProcess, against

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parent.parent


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", *map(str, arguments)], check=True, capture_output=True
    )


def files_in(folder):
    return {
        path.relative_to(folder) for path in folder.rglob("*") if "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    pip("install", "--no-deps", "--target", folder / "site", *folder.glob("*.whl"))
    return folder / "site"


def test_the_wheel_has_every_file_and_serves(installed, tmp_path):
    assert files_in(installed / "tavla") == files_in(ROOT / "src" / "tavla")
    environment = {"PYTHONPATH": str(installed), "TAVLA_CACHE_DIR": str(tmp_path / "cache")}
    with ServerProcess(tmp_path / "tavla.db", cwd=tmp_path, env=os.environ | environment) as server:
        assert server.act(server.table(start=START.id, rolls=[(3, 1)]), "throw")["roll"] == [3, 1]
        assert server.http.get("/js/main.js").status_code == 200


def test_the_manuals_examples_run_from_the_wheel(installed, tmp_path):
    def python(*arguments):
        return run_process(
            *arguments, command=[sys.executable], cwd=tmp_path, PYTHONPATH=str(installed)
        )

    assert python("-c", "import tavla; print(tavla.__file__)").stdout.startswith(str(installed))
    pages = [page for page in ROOT.glob("docs/*.md") if ">>> " in page.read_text("utf-8")]
    done = python("-m", "doctest", ROOT / "README.md", *pages)
    assert (done.returncode, done.stdout, len(pages) > 1) == (0, "", True)


def test_a_read_only_wheel_plays_from_any_folder(installed, tmp_path):
    for path in [*installed.rglob("*"), installed]:
        path.chmod(path.stat().st_mode & ~0o222)
    before = set(installed.rglob("*"))  # root may write anyway, so look as well
    environment = {"PYTHONPATH": str(installed), "TAVLA_CACHE_DIR": str(tmp_path / "cache")}
    command = (sys.executable, str(installed / "bin" / "tavla"))
    where = run_process(
        "-c", "import tavla; print(tavla.__file__)", command=command[:1], **environment
    )
    assert where.stdout.startswith(str(installed))
    with ServerProcess(
        tmp_path / "tavla.db", command, cwd=tmp_path, env=os.environ | environment
    ) as server:
        table = server.table(against(4)[::-1], start=START.id, rolls=[(3, 1)])
        assert server.view_when(table, lambda view: view["turns"])["turns"][0]["play"] == "8/5 6/5"
        assert server.http.get("/js/main.js").status_code == 200
    # The server has cached only what its first play needed.
    hint = run_process(
        "hint", START.id, 31, "--plies", 0, command=command, cwd=tmp_path, **environment
    )
    assert ("8/5 6/5" in hint.stdout, hint.stderr) == (True, "")
    assert set(installed.rglob("*")) == before


def test_an_install_from_git_has_the_wheels_files(installed, tmp_path, require):
    require(shutil.which("git") and (ROOT / ".git").exists(), "git, and a git checkout")
    pip("install", "--no-deps", "--target", tmp_path, f"git+{ROOT.as_uri()}")
    assert files_in(tmp_path / "tavla") == files_in(installed / "tavla")
