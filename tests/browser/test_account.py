"""A player's own page and the owner's, each as one whole flow."""

import json

from playwright.sync_api import expect

from support.accounts import ME, Owner
from support.browser import PHONE, downloaded
from support.players import new_player
from support.positions import START
from support.server import against, code

BOT = "Bot: a program, not a person"


def type_in(visitor, label, text):
    field = visitor.page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def in_dialog(visitor, name):
    visitor.press(visitor.page.locator("dialog").get_by_role("button", name=name, exact=True))


def test_a_player_goes_on_from_a_second_device_and_comes_back_by_her_key(server, visit):
    client, taken = server.stranger(), new_player(server).name
    table = client.create(against(1), start=START.id).json()["id"]
    laptop = visit(token=client.token).sit(table)
    laptop.take_turn()  # she has rolled, and is yet to move
    rolled = client.view(table)
    laptop.go("me")
    type_in(laptop, "Your name", taken.upper())
    laptop.sees("is taken", "main")
    type_in(laptop, "Your name", "Gülşen <i>")
    laptop.page.get_by_label("Moustache").check()
    laptop.press(laptop.button("Make a recovery key"))
    key = laptop.shared()
    assert key in downloaded(laptop.page, laptop.button("Save as a file")).decode()
    laptop.page.mouse.click(1, 1)
    laptop.go("rules").go("me")  # the key cannot be shown again, so only she closes it
    in_dialog(laptop, "I have saved it")
    laptop.press(laptop.button("Add a device"))

    phone = visit(PHONE, token=None)
    phone.open(laptop.shared())
    phone.button("Continue as Gülşen <i>").wait_for()
    phone.reload()
    phone.press(phone.button("Continue as Gülşen <i>"))
    phone.press(phone.page.locator(f'main a[href="#/table/{table}"]').first)
    assert phone.settle() == "play"
    assert sorted(phone.faces()[:2]) == sorted(rolled["roll"])
    phone.take_turn()
    assert client.view(table)["turns"][0]["roll"] == rolled["roll"]
    expect(laptop.page.locator("dialog")).to_have_count(0)

    phone.go("me").press(phone.button("Sign out").first)
    in_dialog(phone, "Sign out")
    expect(phone.button("Sign out")).to_have_count(1)
    laptop.sees("This device was signed out", "dialog")
    in_dialog(laptop, "Close")
    type_in(laptop, "Link or recovery key", key.lower().replace("-", " "))
    laptop.press(laptop.button("Continue as Gülşen <i>"))
    laptop.page.locator(f'main a[href="#/table/{table}"]').first.wait_for()

    data = json.loads(downloaded(laptop.go("me").page, laptop.button("Download my data")))
    assert (data["player"]["avatar"], data["matches"][0]["id"]) == (7, table)
    other_tab = laptop.new_tab()
    other_tab.goto(laptop.page.url)
    other_tab.get_by_role("button", name="Delete me").click()
    laptop.press(laptop.button("Delete me"))
    in_dialog(laptop, "Delete for good")
    laptop.sees("You have been deleted", "dialog")
    assert server.http.get(f"/api/v1/players/{data['player']['id']}").status_code == 404
    # Its question would have deleted the browser's next player.
    expect(other_tab.locator("dialog")).to_have_count(0)
    expect(other_tab.locator("main")).to_contain_text("Choose a name")
    for device in (laptop, phone):
        device.forget("status of 40[134] .*/(me|blocks|turns|pairings)")  # reads raced the news
    laptop.assert_only_refusals(409)


def test_the_owner_invites_renames_marks_and_bars(server, visit):
    owner, newcomer = Owner(server), server.stranger()
    admin = visit(token=None).go(f"owner/{owner.key}")
    try:
        admin.page.get_by_label("By invitation").check()
        admin.press(admin.button("Invite someone"))
        guest = visit(PHONE, token=newcomer.token).go("me")
        guest.sees("This club is by invitation", "main")
        expect(guest.page.get_by_role("link", name="Club", exact=True)).to_have_count(0)
        for route in ("lobby", "tournaments/new"):
            guest.go(route).sees("By invitationThis club is by invitation: ask", "main")
        guest.open(admin.shared())
        guest.sees("You are invited", "main")
        guest.go("rules").go("me")
        type_in(guest, "Your name", "Davetli")
        guest.page.wait_for_url("**/#/lobby")
    finally:
        owner.do("club", by_invitation=False)
    guest.go("rules")
    in_dialog(admin, "Close")
    type_in(admin, "Find a name", "DAVETLİ")
    admin.press(admin.button("Manage Davetli"))
    in_dialog(admin, "Rename")
    type_in(admin, "New name", "Davetli Bey")
    admin.press(admin.button("Manage Davetli Bey"))
    expect(admin.page.get_by_role("img", name=BOT)).to_have_count(0)
    guest.go("me")
    for _ in ("the command", "its question"):
        in_dialog(admin, "Mark as a bot")
    for page in (admin.page, guest.page):
        expect(page.get_by_role("link", name=f"{BOT} Davetli Bey")).to_be_visible()
    guest.go("rules")
    admin.press(admin.button("Manage Davetli Bey"))
    in_dialog(admin, "Bar")
    admin.sees("Bar Davetli Bey?", "dialog[open]")
    admin.page.locator("dialog[open] .commands button").first.press("Enter")
    admin.sees("Barred", ".rows:has(.player-label)")
    assert code(newcomer.request("GET", ME)) == (403, "barred")
    guest.sees("You have been barred", "main")
    guest.go("lobby").sees("You have been barred", "main")
    guest.press(guest.button("Delete me"))
    in_dialog(guest, "Delete for good")
    guest.sees("You have been deleted", "dialog")
    guest.sees("Two players, two dice", "main")
    guest.forget("status of 40[13]")


def test_a_calendar_link_is_made_and_turned_off(server, visit):
    player = visit(token=new_player(server).token).go("me")
    player.choose("Make a calendar link")
    link = player.shared()
    assert server.plain.get(link).text.startswith("BEGIN:VCALENDAR")
    subscribe = player.page.get_by_role("link", name="Add to my calendar")
    expect(subscribe).to_have_attribute("href", link.replace("http:", "webcal:"))
    player.sees("It cannot be shown again.", "main")
    player.page.keyboard.press("Escape")
    expect(player.button("Make a new link")).to_be_focused()

    player.choose("Turn off the link")
    in_dialog(player, "Turn off the link")
    expect(player.button("Make a calendar link")).to_be_focused()
    assert code(server.plain.get(link)) == (404, "unknown_key")
