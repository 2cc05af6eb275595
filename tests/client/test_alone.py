"""What the screens expect of a device is what a device has."""

import re
from pathlib import Path

import pytest

import tavla
from tavla.device import analysis, backup, course, storage
from tavla.device.study import collections, exporting
from tavla.device.study import routes as study
from tavla.device.tables import routes as tables
from tavla.text import catalogue

CLIENT = Path(tavla.__file__).with_name("client") / "js"
CLUB_FEATURES = {"account", "calls", "lobby", "owner", "players", "tournament", "offline", "push"}
CLUB_FEATURES |= {"club", "season"}
CLUB_MODULES = {
    "me",
    "offers",
    "company",
    "tournament-list",
    "your-turns",
    "share-link",
    "settings",
}
# Named by modules that a device uses too, in the parts that it does not show.
CLUB_ROUTES = {
    "POST /api/owner/access",
    "GET /api/v1/tables/{table_id}/remarks",
    "POST /api/v1/tables/{table_id}/remarks",
    "POST /api/v1/tables/{table_id}/recovery",
}
ANSWERED_BY_THE_PAGE = {"GET /api/v1/tables", "FOLLOW turns"}
CLUB_TEXTS = re.compile(
    r"error\.(limit_|foreign_|internal|barred|set_at_start|device_alone|push_|tournament_)"
    r"|dice\.(unseeded|chained|early|gap_detail|get_key|type_key|hash$)|offline\.clock"
)


def solo_sources():
    paths = [path for path in CLIENT.rglob("*.js") if path.parent.name != "app"]
    return "".join(
        path.read_text("utf-8")
        for path in paths
        if path.parent.name not in CLUB_FEATURES and path.stem not in CLUB_MODULES
    )


def test_a_device_answers_every_route_that_its_screens_name():
    source = solo_sources()
    named = set(re.findall(r'"((?:GET|POST|PUT|PATCH|DELETE) /[^"]*)"', source))
    named |= {f"FOLLOW {topic}" for topic in re.findall(r'topic: "(\w+)"', source)}
    answered = {
        *tables.routes,
        *analysis.routes,
        *course.routes,
        *study.routes,
        *collections.routes,
        *backup.routes,
        *exporting.routes,
    } | ANSWERED_BY_THE_PAGE
    assert named - answered == CLUB_ROUTES


def test_the_page_reads_the_format_that_python_stores():
    assert f'FORMAT = "{storage.FORMAT}";' in (CLIENT / "device/stored-views.js").read_text()


@pytest.mark.parametrize(
    ("language", "word"), [("en", "server"), ("tr", "sunucu"), ("nl", "server")]
)
def test_no_text_on_a_device_speaks_of_a_server(language, word):
    texts, source = catalogue(language), solo_sources()
    groups = {*re.findall(r'\bt\(\s*["`](\w+)\.', source), "away", "starting"} - {"account"}
    shown = {
        key: texts.get(f"alone.{key}", text)
        for key, text in texts.items()
        if key.partition(".")[0] in groups and not CLUB_TEXTS.match(key)
    }
    assert {"home.dice_detail", "error.offline", "dice.failed"} <= set(shown)
    assert [key for key, text in shown.items() if word in text.lower()] == []
