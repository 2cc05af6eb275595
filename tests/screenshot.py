"""`make screenshot`: the icons, and from a real game the README's picture and the preview."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.browser import PLAY_HINT, Profile, Visitor, launch
from support.server import Server, against

ROOT = Path(__file__).parents[1]
CLIENT = ROOT / "src" / "tavla" / "client"


def draw_icon(page, name, size, margin=0):
    """A phone cuts its own shape from an icon with a margin, so that one has no round corners."""
    ground = "#54301a" if margin else "none"
    page.set_viewport_size({"width": size, "height": size})
    picture = (CLIENT / "icon.svg").read_text()
    page.set_content(f"<body style='margin:{margin}px;background:{ground};line-height:0'>{picture}")
    page.screenshot(path=CLIENT / "icons" / name, omit_background=True)


with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder, "tavla.db")) as server,
    sync_playwright() as playwright,
):
    window = {"viewport": {"width": 1440, "height": 860}}
    player = Visitor(Profile(launch(playwright), server.url), server, window, painted=True)
    player.sit(server.table(against(5), secret=b"zar"))
    while len(server.view(player.table_id)["turns"]) < 5 or len(player.movable()) < 4:
        if player.movable():
            player.do("Hint")
            player.button(PLAY_HINT).click()
        player.take_turn()
    player.do("Hint")
    player.page.mouse.move(0, 0)
    player.page.screenshot(path=ROOT / "docs" / "board.jpg", quality=86)
    player.page.set_viewport_size({"width": 1600, "height": 840})
    for _ in range(2):  # the board is drawn in the frame after the resize
        player.sides()
    player.page.screenshot(path=CLIENT / "icons" / "preview.jpg", quality=50)
    for icon in (("192.png", 192), ("512.png", 512), ("maskable.png", 512, 40)):
        draw_icon(player.context.new_page(), *icon)
