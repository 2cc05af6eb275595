from playwright.sync_api import expect


def test_settings_apply_at_once_and_are_remembered(visit, server):
    player = visit().sit(server.table())
    page = player.page
    assert player.place(1)[0] > player.place(12)[0]
    player.button("Settings").click()
    for label in ("Black, home left", "Dark"):
        page.get_by_role("radio", name=label, exact=True).check()
    for label in ("Point numbers", "Pip counts"):
        page.get_by_label(label).uncheck()
    page.get_by_label("Türkçe", exact=True).check()
    player.sees("Ayarlar", "dialog")
    for when in ("at once", "after a reload"):
        player.sees("Kim başlıyor?")
        assert player.place(1)[0] < player.place(12)[0]
        expect(page.locator('.black[data-at^="0:"]')).to_have_count(15)
        expect(page.locator(".numbers text, .pips")).to_have_count(0)
        expect(page.locator("body")).to_have_css("color", "rgb(243, 232, 212)")
        if when == "at once":
            player.reload()


def test_a_match_starts_in_a_browser_whose_storage_is_off(visit):
    player = visit()
    player.altered_page().add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Off"); } });""")
    player.go().button("Play").click()
    assert player.settle() == "opening"
