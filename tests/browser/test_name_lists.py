"""A list of names on its way into a new tournament."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import PHONE
from support.players import new_player

EXPORT = "No;Soyad;Ad;Kulüp\n1;Işık;Çağrı;Moda\n2;Kaya;Ali;Moda\n3;KAYA;ALİ;Şile\n4;Su;Ece;Şile\n"
PASTE_AND_PRESS = """(field, text) => {
    field.value = text;
    field.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
    document.querySelector("main .primary").click();
}"""


@pytest.fixture
def organiser(visit, server):
    return visit(PHONE, token=new_player(server).token).go("tournaments/new")


def created_by(organiser, press):
    with organiser.page.expect_request("**/api/v1/tournaments") as sent:
        press()
    organiser.page.wait_for_url("**/tournament/*")
    return json.loads(sent.value.post_data)["entrants"]


def test_a_files_ticks_outlive_a_reload_and_give_the_names_that_were_shown(organiser):
    page, names = organiser.page, organiser.page.locator(".name-preview .name-items li")
    file = {"name": "üyeler.csv", "mimeType": "text/csv", "buffer": EXPORT.encode("cp1254")}
    page.set_input_files(".names-field input[type=file]", file)
    expect(names).to_have_text(["Çağrı Işık", "Ali Kaya", "Ece Su"])
    organiser.sees("ALİ KAYALeft out: it is on the list twice", ".name-notes")
    page.get_by_label("Column 4").check()
    page.get_by_label("Row 4", exact=True).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    shown = ["Çağrı Işık Moda", "Ali Kaya Moda", "ALİ KAYA Şile"]
    expect(names).to_have_text(shown)
    expect(page.get_by_label("Row 5", exact=True)).to_be_focused()
    organiser.reload()
    expect(names).to_have_text(shown)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert created_by(organiser, organiser.button("Create the tournament").click) == shown


def test_a_press_before_the_preview_goes_on_only_if_nothing_is_left_out(organiser):
    field = organiser.page.locator(".names-field textarea")
    field.evaluate(PASTE_AND_PRESS, "Turnuva:\nEce\nCan")
    organiser.sees("look at how the names were read", "main")
    organiser.button("Use Turnuva:").click()
    organiser.sees("3 names", ".name-preview")
    entrants = created_by(organiser, lambda: field.evaluate(PASTE_AND_PRESS, "Turnuva:\nEce\nOya"))
    assert entrants == ["Turnuva:", "Ece", "Oya"]
