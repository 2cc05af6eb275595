"""What each release stored in a browser still works."""

import json

from support.browser import SETTINGS
from support.released import releases_with


@releases_with("browser.json")
def test_the_dice_key_and_the_settings_cookie(visit, renew, release):
    stored = json.loads((release / "browser.json").read_text("utf-8"))
    del stored["localStorage"][SETTINGS]  # so that they come from the cookie
    server, player = renew(release / "tavla.sqlite3"), visit(token=None)
    player.profile.reset(stored["localStorage"])
    cookies = stored["cookies"].items()
    player.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    player.sit(stored["table"]).sees("Geri al")
    player.take_turn()
    view = server.view(stored["table"])
    assert (view["roll"], view["chains"]["uncovered"]) == (stored["next_roll"], 0)
