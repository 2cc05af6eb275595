import gc
import json
import os
import random
import secrets
import signal
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tavla.server.common.settings import Settings

from support.browser import find_chromium, launch
from support.postgres import Postgres, find_postgres
from support.server import ENGINE, TABLES, Server, ServerProcess

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin when the cores are shared
for name in Settings.model_fields:  # a developer's own database and limits stay out of the tests
    os.environ.pop(f"TAVLA_{name.upper()}", None)
# A background job ignores Ctrl-C, and `nohup` a closed window. The commands that tests start would
# inherit that, but they do not inherit a handler.
signal.signal(signal.SIGINT, signal.default_int_handler)
if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

ROOT = Path(__file__).parent.parent
os.environ["TAVLA_SITE"] = str(ROOT / "tests")  # no site, whether or not one has been built
# Of the slow checks, CI has those that guard against a loss, a broken promise or a broken screen.
THOROUGH_IN_CI = (
    "tests/server/",
    "tests/cli/",
    "tests/test_docs.py",
    "tests/test_extras.py",
    "tests/browser/test_every_screen.py",
    "tests/site/",
)


def pytest_addoption(parser):
    parser.addoption(
        "--reference",
        type=Path,
        default=ROOT.parent / "shared" / "reference",
        help="the folder with plays.jsonl and decisions.jsonl",
    )
    parser.addoption(
        "--matches",
        type=Path,
        default=ROOT.parent / "shared" / "matches",
        help="a folder of other programs' match files, with an expected.tsv",
    )
    parser.addoption("--site", type=Path, help="a site that was just built, instead of a new one")
    parser.addoption("--kills", type=int, default=2, help="how often the crash test kills")


def pytest_collection_modifyitems(items):
    """The longest tests go first, or the run would end with one of them and an idle core."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/site/", "tests/test_simul")))
    for item in items:
        if item.get_closest_marker("thorough") and not item.nodeid.startswith(THOROUGH_IN_CI):
            item.add_marker("before_release")


def pytest_collection_finish():
    """All that is imported stays, so the collector need not walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter, config):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    for reason, count in reasons.items():
        terminalreporter.line(f"Skipped {count}: {reason}.")
    if config.option.markexpr == "not thorough":
        left_out = "Left out" if reasons else "No test was skipped. Left out"
        terminalreporter.line(f"{left_out}: installers and other slow checks. Run `make test-all`.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every test must run."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def reference(request):
    def read(name):
        path = request.config.getoption("--reference") / name
        if not path.exists():
            pytest.skip(f"no reference data at {path}; give its folder with --reference")
        return [json.loads(line) for line in path.read_text().splitlines()]

    return read


@pytest.fixture(scope="session")
def require():
    """Skip for want of a tool."""

    def check(found, what):
        if not found:
            pytest.skip(f"it needs {what}, which `.ci/run` installs on Debian and Ubuntu")
        return found

    return check


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright, require):
    found = find_chromium("chromium-headless-shell")  # it has no windows of its own to draw
    require(found, "Chromium or Chrome on the PATH, or its path in TAVLA_CHROMIUM")
    return launch(playwright, "--force-device-scale-factor=0.25", program=found)  # fewer pixels


@pytest.fixture(scope="session")
def loaded_engine():
    """The servers' engine, once it is compiled. A server process then finds it in the cache."""
    ENGINE.loading.result()
    return ENGINE


@pytest.fixture(scope="session")
def server(tmp_path_factory, loaded_engine):
    """One server for most tests. Others' tables and players are on it too."""
    with Server(tmp_path_factory.mktemp("server") / "tavla.db", engine=loaded_engine) as running:
        yield running


@pytest.fixture
def own_server(tmp_path, loaded_engine):
    """A server with nothing on it, to stop or to skip the time of."""
    with Server(tmp_path / "tavla.db", engine=loaded_engine) as running:
        yield running


@pytest.fixture(scope="session")
def postgres(require):
    with Postgres(require(find_postgres(), "PostgreSQL's server programs")) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A database of each kind, with nothing in it."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'tavla.db'}"
    return request.getfixturevalue("postgres").migrated_database()


@pytest.fixture
def either_server(location, loaded_engine):
    """As `own_server`, on each kind of database."""
    with Server(location, engine=loaded_engine) as running:
        yield running


@pytest.fixture
def server_process(location, loaded_engine):  # noqa: ARG001
    """A server to kill, on each kind of database."""
    with ServerProcess(location) as running:
        yield running


@pytest.fixture(autouse=True)
def _repeat_draws(request, monkeypatch):
    """A server in this process draws a test's tournaments the same way in every run."""
    monkeypatch.setattr(secrets, "randbits", random.Random(request.node.name).getrandbits)


@pytest.fixture(autouse=True)
def _leave_live_matches(request):
    """The engine refuses the positions of a visitor's live matches, also in a later test."""
    shared = request.getfixturevalue("server") if "server" in request.fixturenames else None
    yield
    if shared:
        for table in shared.http.get(TABLES, params={"finished": False, "limit": 10}).json():
            if any(seat["invite"] for seat in table["setup"]["seats"]):
                shared.http.delete(f"{TABLES}/{table['id']}")
