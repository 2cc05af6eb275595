"""Notifications in Chromium. `PushManager` is replaced, so it reaches no real push service."""

import json

import pytest
from playwright.sync_api import expect

from support.accounts import devices_of
from support.browser import HOME_NETWORK, PHONE, Profile, Visitor, launch
from support.players import new_player, resign, table_for
from support.push import PUSH, PushService, challenge, play_turn, slow_table
from support.server import eventually

# The subscription is kept in the page's storage, and each request for permission is counted there.
STAND_IN = """(made) => {
    const subscription = { toJSON: () => made, unsubscribe: async () => delete localStorage.made };
    PushManager.prototype.getSubscription = async () => (localStorage.made ? subscription : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.made = applicationServerKey;
        return subscription;
    };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => {
        localStorage.asked = Number(localStorage.asked ?? 0) + 1;
        return ask();
    };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body }) => [title, body])"""
# Playwright's pages always count as visible, and a visible page closes notifications.
HIDEABLE = 'Object.defineProperty(document, "hidden", { get: () => !!localStorage.hidden })'
NOTE_SHOWN = """() => {
    self.isShown = false;
    registration.showNotification = async (...given) => {
        await ServiceWorkerRegistration.prototype.showNotification.apply(registration, given);
        self.isShown = true;
    };
}"""
# Only a person's own press may focus a page.
PRESS = """async () => {
    WindowClient.prototype.focus = async () => {};
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    await new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
}"""


def deliver(player, message):
    """Hand the service worker a message, as the browser does once it has decrypted one."""
    tools, registrations = player.tools(), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    eventually(lambda: player.page.evaluate("true") and registrations)
    target = {"origin": player.url, "registrationId": registrations[0]["registrationId"]}
    (worker := player.context.service_workers[0]).evaluate(NOTE_SHOWN)
    tools.send("ServiceWorker.deliverPushMessage", target | {"data": json.dumps(message)})
    eventually(lambda: worker.evaluate("isShown"))  # asking for the list earlier can lose it
    return player.page.evaluate(SHOWN)


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def whole_chromium(playwright, browser):  # noqa: ARG001
    """The headless shell has no notifications."""
    yield (started := launch(playwright))
    started.close()


def test_from_the_offer_to_a_notification_and_to_the_sign_out(whole_chromium, renew, service):
    server, inbox = renew(**service.settings), service.inbox()
    ayse, daan = new_player(server), new_player(server, "Daan <b>")
    table = slow_table(daan, ayse)
    allowed = {"service_workers": "allow", "permissions": ["notifications"]}
    profile = Profile(whole_chromium, server.url, **PHONE | allowed)
    made = {"endpoint": inbox.endpoint, "keys": inbox.keys}
    profile.context.add_init_script(f"({STAND_IN})({json.dumps(made)}); {HIDEABLE}")
    player = Visitor(profile, server, PHONE, token=ayse.token).go()
    page, offer = player.page, player.page.locator(".push-offer")

    def subscription():
        page.evaluate("true")
        return ayse.request("POST", PUSH).json()["subscription"] or {}

    page.locator(".hero .checker").first.wait_for()
    expect(offer).to_have_count(0)
    player.go(f"table/{table}").sees("when it is your turn?", ".push-offer")
    assert page.evaluate("localStorage.asked") is None
    player.choose("Notify me")
    player.sees("Notifications are on.", ".push-offer")
    inbox.server_key = page.evaluate("localStorage.made")
    player.choose("Choose")
    page.get_by_label("A challenge, or").uncheck()
    eventually(lambda: subscription()["kinds"] == ["turn", "pairing", "deadline"])

    page.evaluate("localStorage['tavla.settings.1'] = JSON.stringify({ language: 'nl' })")
    ayse.request("DELETE", PUSH)  # as after the service's 410
    player.reload()
    eventually(lambda: subscription().get("language") == "nl")
    assert subscription()["kinds"] == ["turn", "pairing", "deadline"]

    player.leave()
    challenge(daan, ayse)
    play_turn(daan, table)
    eventually(lambda: server.clock.skip(1) or inbox.posts)  # she has only just left
    message = inbox.next()
    profile.blank.evaluate("localStorage.hidden = true")
    player.go("rules")
    page.locator(".top-bar .call").wait_for()
    shown = deliver(player, message)
    assert shown == [["Jij bent aan de beurt tegen Daan <b>", "Match tot 1 · 0–0"]]
    profile.context.service_workers[0].evaluate(PRESS)
    page.wait_for_url(f"**/#/table/{table}")
    expect(offer).to_have_count(0)
    eventually(lambda: not page.evaluate(SHOWN))

    assert deliver(player, message) == shown
    page.evaluate("delete localStorage.hidden")
    player.go("rules")
    eventually(lambda: not page.evaluate(SHOWN))
    ayse.request("DELETE", f"/api/v1/me/devices/{devices_of(ayse)[0]['id']}")
    page.wait_for_function("() => !localStorage.made && !localStorage['tavla.push.1']")
    player.forget("status of 401")
    assert player.problems == []


@pytest.mark.thorough
@pytest.mark.before_release
def test_her_page_says_why_a_browser_cannot_have_them(visit, server, renew):
    renew(public_url=(url := f"http://{HOME_NETWORK}:{server.port}"))
    ayse = new_player(server)
    player = visit(url=url, token=ayse.token).go("me")
    player.sees("only from an HTTPS address", ".notifications")
    player = visit(PHONE, token=ayse.token)
    player.altered_page().add_init_script("navigator.standalone = false")
    player.go(f"table/{slow_table(ayse, new_player(server))}").choose("Notify me")
    player.sees("Add to Home Screen", "dialog")


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_pressed_notification_takes_her_out_of_a_match_only_if_she_agrees(visit, server):
    ayse, daan = new_player(server), new_player(server)
    slow, live = slow_table(ayse, daan), table_for(ayse, daan, length=5)
    for _ in range(2):  # so the game has begun
        play_turn((ayse, daan)[ayse.view(live)["player"]], live)
    player = visit(token=ayse.token).go(f"table/{live}")
    player.page.locator(".stage[data-sequence]").wait_for()
    press = """(open) => navigator.serviceWorker.dispatchEvent(
        new MessageEvent("message", { data: { open } }))"""
    for address in ("#/lobby", f"#/table/{slow}"):
        player.page.evaluate(press, address)
    player.sees(daan.name, "dialog")
    assert player.table_id == live


@pytest.mark.thorough
@pytest.mark.before_release
def test_one_who_plays_only_live_is_asked_after_her_first_match(visit, server):
    ayse, daan = new_player(server), new_player(server)
    player, table = visit(PHONE, token=ayse.token), table_for(ayse, daan)
    player.altered_page().add_init_script("navigator.standalone = false")
    player.go(f"table/{table}").sees(daan.name)
    expect(player.page.locator(".push-offer")).to_have_count(0)
    resign(daan, table)
    player.sees("Be told when somebody challenges you?", ".push-offer")
