"""The dialog that saves decisions as an Anki deck or a CSV file."""

from playwright.sync_api import expect

from support.browser import PHONE, downloaded
from support.exports import Anki, rows_of
from support.matches import SLOPPY_GAME
from support.reviews import reviewed

OPEN = "This review", "Export to Anki or CSV"
DECK, CSV = "Anki deck (.apkg)", "Spreadsheet (.csv)"


def test_a_review_is_saved_as_a_deck_and_as_her_devices_csv(visit, server, tmp_path):
    owner = server.stranger()
    review = reviewed(owner, SLOPPY_GAME)
    options = {"locale": "nl-NL"}
    player = visit(PHONE, token=owner.token, settings={"language": "en"}, options=options)
    page = player.go(f"reviews/{review}").page
    player.choose(*OPEN)
    hers = rows_of(downloaded(page, player.button(CSV)), ";")
    assert {row["player"] for row in hers} == {"Ayşe"}
    assert all("," in row["loss"] for row in hers)

    marks = sum(bool(row["mark"]) for row in hers)
    deck = downloaded(page, player.button(DECK))
    assert downloaded(page, page.get_by_role("link", name=f"tavla-{review[:8]}.apkg")) == deck
    with Anki(tmp_path) as anki:
        assert anki.load(deck) == (marks, 0) != (0, 0)

    page.get_by_label("Whose plays").select_option(label="Everyone")
    rows = rows_of(downloaded(page, player.button(CSV)), ";")
    assert {row["player"] for row in rows} == {"Ayşe", "Daan"}
    player.back()
    expect(page.locator("dialog")).to_have_count(0)
    assert review in page.url


def test_a_failure_is_told_and_one_file_is_made_at_a_time(visit, server):
    owner, held = server.stranger(), []
    player = visit(token=owner.token).go(f"reviews/{reviewed(owner, SLOPPY_GAME)}")
    page = player.altered_page()
    page.route("**/api/export", lambda route: held.append(route))
    player.choose(*OPEN)
    with page.expect_request("**/api/export"):
        player.choose(DECK)
    player.choose(CSV)
    expect(page.locator("dialog progress")).to_be_visible()
    (request,) = held
    request.abort()
    expect(page.locator(".decision-export .notice p")).to_be_visible()
    expect(page.locator("dialog progress")).to_be_hidden()
    player.forget("ERR_FAILED")
    page.unroute("**/api/export")
    assert rows_of(downloaded(page, player.button(CSV)))
    expect(page.locator(".decision-export .notice p")).to_have_count(0)
