import pytest
from playwright.sync_api import sync_playwright

from support.browser import DESKTOP, Visitor, find_chromium, launch


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright, require):
    found = find_chromium("chromium-headless-shell")  # it has no windows of its own to draw
    require(found, "Chromium or Chrome on the PATH, or its path in TAVLA_CHROMIUM")
    return launch(playwright, "--force-device-scale-factor=0.25", program=found)  # fewer pixels


@pytest.fixture
def visit(browser, server, request):
    """Open a fresh profile. A console error, or a request to another host, fails the test."""
    for name in {"own_server", "home_network"} & set(request.fixturenames):
        request.getfixturevalue(name)  # so that it outlives the pages
    visitors = []

    def open_profile(device=DESKTOP, at=server, **options):
        visitors.append(Visitor(browser, at, device, **options))
        return visitors[-1]

    yield open_profile
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
