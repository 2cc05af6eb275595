import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.alone import Alone
from support.file_host import FileHost

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def site(request, tmp_path_factory, require):
    """The folder of a site that is built from the sources as they are now. Do not change it."""
    if built := request.config.getoption("--site"):
        return built.resolve()
    require(shutil.which("node") and (ROOT / "node_modules" / "pyodide").exists(), "Node")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "tools.site", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def file_host(site):
    """The site in a sub-folder of a plain host, which can be stopped and started again."""
    with FileHost(site) as running:
        yield running


@pytest.fixture
def alone(browser, file_host):
    """Open the site in a new profile, with these settings. A console error fails the test."""
    people = []

    def open_page(**options):
        people.append(Alone(browser, file_host, **options))
        return people[-1]

    yield open_page
    for person in people:
        person.context.close()
    assert [problem for person in people for problem in person.problems] == []
