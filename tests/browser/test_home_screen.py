"""Tavla as an app on a phone: installed, without its server, upgraded, and in older browsers."""

import re

import pytest
from playwright.sync_api import expect

from tavla.server.web.page import files, texts
from tavla.text import catalogue

from support.browser import ARGUMENTS, PHONE, find_chromium
from support.positions import START
from support.relay import CountingRelay
from support.server import eventually

WITH_WORKER = {"service_workers": "allow"}
KEPT = "async () => (await caches.match('/')) && await caches.keys()"


def kept_versions(page, unlike=None):
    return eventually(lambda: (kept := page.evaluate(KEPT)) and unlike not in kept and kept, 60)


@pytest.mark.thorough
def test_chromium_would_install_it(playwright, browser, server, tmp_path):  # noqa: ARG001
    with playwright.chromium.launch_persistent_context(  # a private window installs nothing
        tmp_path, executable_path=find_chromium(), args=ARGUMENTS
    ) as profile:
        page = profile.new_page()
        page.goto(server.url)
        tools = profile.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}


def test_the_first_screen_takes_under_150_kb_on_the_wire_and_a_match_under_300(visit, server):
    with CountingRelay(server.port) as relay:
        player = visit(PHONE, url=relay.url, token=None, options=WITH_WORKER | {"locale": "tr-TR"})
        kept_versions(player.go().page)
        expect(player.page.locator(".hero .checker")).to_have_count(30)
        first = relay.received
        player.reload()
        expect(player.page.locator(".hero .checker")).to_have_count(30)
        again = relay.received - first
        player.choose("Oyna")  # in the browser's language
        player.settle()
        whole = relay.received - again
        manifest = player.tools().send("Page.getAppManifest")
        player.leave()
    print(f"first visit: {first} bytes; the next: {again}; up to the first match: {whole}")
    assert (20_000 < first < 150_000, again < 15_000, first < whole < 300_000) == (True,) * 3
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Tavla")


def test_the_rules_open_without_the_server_and_an_upgrade_leaves_no_old_file(
    visit, own_server, monkeypatch
):
    player = visit(PHONE, options=WITH_WORKER).go()
    (old,) = kept_versions(page := player.page)
    left_open = player.new_tab()
    left_open.goto(f"{own_server.url}/#/lobby")
    left_open.locator(".lobby").wait_for()
    own_server.stop()
    player.tools().send("Network.clearBrowserCache")
    page.evaluate("localStorage['tavla.settings.1'] = JSON.stringify({ language: 'nl' })")
    player.reload()  # in the one language that it has kept
    player.sees("The server does not answer", "h1")
    page.get_by_text("Read the rules meanwhile").click()
    expect(page.locator(".rules figure")).to_have_count(5)
    page.evaluate("localStorage['tavla.settings.1'] = JSON.stringify({ language: 'en' })")
    player.back()

    def upgraded(language):
        return {key: text.replace("Learn", "Lore") for key, text in catalogue(language).items()}

    with monkeypatch.context() as patch, left_open.expect_response(re.compile("/api/")):
        patch.setattr(texts, "catalogue", upgraded)
        patch.setattr("tavla.server.app.ClientFiles", files.ClientFiles)  # read anew
        own_server.start()
    player.sees("Lore", "nav")
    expect(player.button("Play")).to_be_visible()
    assert len(kept_versions(page, unlike=old)) == 1
    left_open.get_by_role("link", name="Study").click()
    expect(left_open.locator(".masthead")).to_contain_text("Lore")
    assert own_server.http.get(f"/client/{old}/js/main.js").status_code == 404
    assert own_server.http.get(f"/client/{old}/icon.svg").status_code == 200  # open pages draw it
    player.forget_stopped_server()


def test_a_screen_that_could_not_be_fetched_comes_once_the_network_is_back(visit):
    player = visit(options={"offline": False}).go()  # a new profile, which has no screen yet
    expect(player.button("Play")).to_be_visible()
    player.context.set_offline(True)
    player.page.get_by_role("link", name="Learn", exact=True).click()
    player.sees("The server does not answer", "h1")
    player.context.set_offline(False)
    player.page.locator("main a[href='#/glossary']").wait_for()
    player.forget("DISCONNECTED")


def test_settings_come_back_after_the_browser_has_erased_them(visit):
    player = visit().go()
    player.button("Settings").click()
    with player.page.expect_response(lambda answer: "%22dark" in (answer.request.post_data or "")):
        player.page.get_by_label("Dark").check()
    player.page.evaluate("localStorage.clear()")
    player.reload()
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_match_keeps_the_screen_awake_and_a_link_goes_to_the_share_sheet(visit, renew):
    spies = """window.calls = [];
        navigator.share = async ({ url }) => calls.push(url);
        navigator.wakeLock.request = async () =>
            calls.push("awake") && { release: () => calls.push("asleep") };"""
    table = renew(public_url="https://tavla.example").create(start=START.id).json()["id"]
    player = visit(PHONE).go()
    player.page.evaluate(f"() => {{ {spies} }}")
    player.go(f"table/{table}").choose("Share…")
    expect(player.go().button("Play")).to_be_visible()
    calls = player.page.evaluate("calls")
    assert calls == ["awake", f"https://tavla.example/#/table/{table}", "asleep"]


def test_a_browser_that_is_too_old_is_told_so(visit):
    player = visit(PHONE)
    player.altered_page().add_init_script("delete Array.prototype.toSorted")
    expect(player.go().page.get_by_text("This browser is too old")).to_be_visible()
    expect(player.button("Play")).to_have_count(0)
