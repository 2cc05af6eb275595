"""Chromium stands in for an iPhone. tests/client/iphone.test.js has the other places."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def test_safari_and_its_home_screen_app_each_have_a_hint_until_it_is_dismissed(alone):
    player = alone()
    page, hint = player.altered_page(), player.page.locator(".iphone-hint")
    page.add_init_script("navigator.standalone = localStorage.app === 'yes'")
    player.go().sees("after seven days without a visit", ".iphone-hint")
    player.choose("Got it")
    expect(hint).to_have_count(0)
    page.evaluate("localStorage.app = 'yes'")
    player.reload()
    player.sees("This app starts empty", ".iphone-hint")
    player.press(hint.get_by_role("link", name="Save or restore"))
    expect(player.button("Save everything")).to_be_visible()
