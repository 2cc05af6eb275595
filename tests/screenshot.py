"""Makes the README's picture from a real game: `make screenshot`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from support.browser import Visitor, launch
from support.server import Server, against

with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder, "tavla.db")) as server,
    sync_playwright() as playwright,
):
    player = Visitor(launch(playwright), server, {"viewport": {"width": 1440, "height": 860}})
    player.sit(server.table(against(5), secret=b"tavla"))
    while len(server.view(player.table_id)["turns"]) < 6 or player.settle() != "play":
        if player.movable():
            player.do("Hint")
            player.button("Play this").click()
        player.take_turn()
    player.do("Hint")
    player.page.mouse.move(0, 0)
    player.page.screenshot(path=sys.argv[1], quality=86)
