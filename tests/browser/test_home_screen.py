"""Tavla as an app on a phone: installed, without its server, upgraded, and in older browsers."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tavla

from support.browser import PHONE, QUIET, find_chromium
from support.positions import START
from support.relay import CountingRelay
from support.server import ServerProcess

KEPT = "async () => (await caches.match('/')) && await caches.keys()"
SOURCE = Path(tavla.__file__).parent


def kept_versions(page, unlike=None):
    while not (versions := page.evaluate(KEPT)) or unlike in versions:
        assert page.evaluate("performance.now()") < 60_000
        page.wait_for_timeout(100)
    return versions


def test_chromium_would_install_it(playwright, browser, server, tmp_path):  # noqa: ARG001
    with playwright.chromium.launch_persistent_context(  # a private window installs nothing
        tmp_path, executable_path=find_chromium(), args=QUIET
    ) as profile:
        page = profile.new_page()
        page.goto(server.url)
        tools = profile.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_the_first_screen_takes_under_150_kb_on_the_wire(visit, server):
    with CountingRelay(server.port) as relay:
        player = visit(PHONE, url=relay.url, token=None, locale="tr", service_workers="allow").go()
        kept_versions(player.page)
        expect(player.page.locator(".hero .checker")).to_have_count(30)
        first = relay.received
        player.page.reload()
        expect(player.page.locator(".hero .checker")).to_have_count(30)
        player.context.close()
    print(f"first visit: {first} bytes; the next: {relay.received - first}")
    assert 20_000 < first < 150_000
    assert relay.received - first < 15_000


def test_the_rules_open_without_the_server_and_an_upgrade_leaves_no_old_file(visit, tmp_path):
    shutil.copytree(SOURCE, tmp_path / "tavla", ignore=shutil.ignore_patterns("__pycache__"))
    own = ServerProcess(tmp_path / "tavla.db", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    with own:
        player = visit(PHONE, at=own, service_workers="allow").go()
        (old,) = kept_versions(page := player.page)
        left_open = player.context.new_page()
        left_open.goto(f"{own.url}/#/lobby")
        left_open.locator(".lobby").wait_for()
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate("localStorage['tavla.settings.1'] = JSON.stringify({ language: 'nl' })")
    page.reload()  # in the one language that it has kept
    player.sees("The server does not answer", "h1")
    page.get_by_text("Read the rules meanwhile").click()
    expect(page.locator(".rules figure")).to_have_count(5)
    page.evaluate("localStorage['tavla.settings.1'] = JSON.stringify({ language: 'en' })")
    page.go_back()

    texts = tmp_path / "tavla" / "text" / "en" / "common.json"
    texts.write_text(texts.read_text("utf-8").replace('"Rules"', '"Laws"'), "utf-8")
    with own:
        for tab in (page, left_open):
            with tab.expect_response(re.compile("/api/")):
                tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(player.button("Play")).to_be_visible(timeout=30_000)
        player.sees("Laws", "nav")
        assert len(kept_versions(page, unlike=old)) == 1
        left_open.get_by_role("link", name="Study").click()
        expect(left_open.locator(".masthead")).to_contain_text("Laws")
        assert own.http.get(f"/client/{old}/js/main.js").status_code == 404
        assert own.http.get(f"/client/{old}/icon.svg").status_code == 200  # an open page draws it
        player.context.close()
    player.forget_killed_server()


def test_a_screen_that_could_not_be_fetched_comes_once_the_network_is_back(visit):
    player = visit().go()
    expect(player.button("Play")).to_be_visible()
    player.context.set_offline(True)
    player.page.get_by_role("link", name="Learn", exact=True).click()
    player.sees("The server does not answer", "h1")
    player.context.set_offline(False)
    player.page.locator(".stage").wait_for()
    player.forget("DISCONNECTED")


def test_settings_come_back_after_the_browser_has_erased_them(visit):
    player = visit().go()
    player.button("Settings").click()
    with player.page.expect_response(lambda answer: "%22dark" in (answer.request.post_data or "")):
        player.page.get_by_label("Dark").check()
    player.page.evaluate("localStorage.clear()")
    player.page.reload()
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_match_keeps_the_screen_awake_and_a_link_goes_to_the_share_sheet(visit, tmp_path):
    spies = """window.calls = [];
        navigator.share = async ({ url }) => calls.push(url);
        navigator.wakeLock.request = async () =>
            calls.push("awake") && { release: () => calls.push("asleep") };"""
    with ServerProcess(
        tmp_path / "tavla.db", settings={"public_url": "https://tavla.example"}
    ) as club:
        player, table = visit(PHONE, at=club), club.create(start=START.id).json()["id"]
        player.context.add_init_script(spies)
        player.go(f"table/{table}").press(player.button("Share…"))
        expect(player.go().button("Play")).to_be_visible()
        calls = player.page.evaluate("calls")
        player.context.close()
    assert calls == ["awake", f"https://tavla.example/#/table/{table}", "asleep"]


def test_a_browser_that_is_too_old_is_told_so(visit):
    player = visit(PHONE)
    player.context.add_init_script("delete Array.prototype.toSorted")
    expect(player.go().page.get_by_text("This browser is too old")).to_be_visible()
    expect(player.button("Play")).to_have_count(0)


@pytest.mark.parametrize(
    "too_new",
    [r"light-dark\(#", r"\(\?<[=!]", r"AbortSignal\.any\(", r"\dlh\b", r"color-mix\(", r"\n +&"],
)
def test_the_client_has_nothing_that_is_known_to_fail_on_ios_16(too_new):
    files = [*SOURCE.glob("client/**/*.js"), *SOURCE.glob("client/**/*.css")]
    assert files
    assert [file.name for file in files if re.search(too_new, file.read_text("utf-8"))] == []
