"""What each release stored in a browser still works."""

import json
import shutil

from support.released import releases_with
from support.server import ServerProcess


@releases_with("browser.json")
def test_the_dice_key_and_the_settings_cookie(visit, release, tmp_path):
    stored = json.loads((release / "browser.json").read_text("utf-8"))
    del stored["localStorage"]["tavla.settings.1"]  # so that they come from the cookie
    with ServerProcess(shutil.copy(release / "tavla.sqlite3", tmp_path)) as server:
        player = visit(at=server, token=None)
        items = json.dumps(stored["localStorage"])
        player.page.add_init_script(f"localStorage.clear(); Object.assign(localStorage, {items})")
        cookies = stored["cookies"].items()
        player.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
        player.sit(stored["table"]).sees("Geri al")
        player.take_turn()
        view = server.view(stored["table"])
        assert (view["roll"], view["chains"]["uncovered"]) == (stored["next_roll"], 0)
        player.context.close()
