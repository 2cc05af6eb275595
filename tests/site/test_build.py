"""What `make site` writes."""

import gzip
import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tools.site import __main__ as builder
from tools.site import cache, packs
from tools.site.cache import ROOT, read_folder
from tools.site.modules import chosen, is_within
from tools.site.pieces import MOST_BYTES

from support.alone import first_screen

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def files(site):
    return read_folder(site)


@pytest.fixture(scope="module")
def imports(site):
    """What Pyodide finds after each pack."""
    here = Path(__file__).parent
    command = ["node", here / "packs.js", site, here / "in_pyodide.py"]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return dict(zip(("table", "engine", "study"), map(json.loads, lines), strict=True))


def listing_of(files):
    return json.loads(files["site.json"])


def test_the_whole_site_is_at_most_12_mb_compressed(files):
    sizes = [min(len(content), len(gzip.compress(content))) for content in files.values()]
    assert 5e6 < sum(sizes) <= 12e6


def test_the_first_screen_is_under_150_kb_from_a_host_that_compresses_nothing(browser, file_host):
    with browser.new_context(locale="nl-NL") as context:  # whose texts are the longest
        paths = first_screen(context.new_page(), file_host)
    assert 50_000 < sum((file_host.folder / path).stat().st_size for path in paths) < 150_000


def test_a_browser_that_cannot_start_the_interpreter_says_why(alone):
    def without_memory(route):
        failing = """WebAssembly.instantiate = ((usual) => async (code, imports) => {
            if (code.length > 1e6) throw new RangeError("No memory");
            return usual(code, imports);
        })(WebAssembly.instantiate);"""
        route.fulfill(response=(found := route.fetch()), body=failing + found.text())

    player = alone()
    player.context.route("**/device/worker.js", without_memory)
    player.go().press(player.page.locator(".invitation .primary"))
    player.sees("RangeError: No memory", "body")
    player.leave()
    player.forget("No memory")


def test_the_listing_has_each_file_that_the_page_needs(files):
    listing = listing_of(files)
    assert {one["path"]: (one["bytes"], one["sha256"]) for one in listing["files"]} == {
        path: (len(content), hashlib.sha256(content).hexdigest())
        for path, content in files.items()
        if path not in ("site.json", "licences.txt", ".nojekyll")
    }
    assert (
        max(len(files[path]) for pack in listing["packs"].values() for path in pack) <= MOST_BYTES
    )


def test_no_file_has_a_name_that_a_host_would_hide_or_misread(files):
    endings = "bin|css|html|js|json|png|svg|txt|webmanifest"
    usual = re.compile(rf"([a-z0-9]\w*/)*[a-zA-Z0-9][\w.-]*\.({endings})")
    assert [path for path in files if not usual.fullmatch(path)] == [".nojekyll"]


def test_it_carries_the_licence_of_each_library(files):
    text = files["licences.txt"].decode()
    lines = re.sub("#.*|==.*", "", (ROOT / "tools/site/requirements.txt").read_text()).split()
    for name in lines:
        assert re.search(rf"(?mi)^{name.replace('-', '_')}-[\d.]+: LICENSE", text), name
    assert "Mozilla Public License" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text


@pytest.mark.before_release
def test_our_code_is_built_the_same_again_and_changes_one_piece_alone(files, monkeypatch, tmp_path):
    def compile_ours_anew(step, key, make):
        found = cache.cached(step, key, make)
        if "tavla/__init__.pyc" not in found:
            return found
        make(tmp_path)
        return read_folder(tmp_path)

    with monkeypatch.context() as patch:
        patch.setattr("tools.site.bytecode.cached", compile_ours_anew)
        assert builder.site() == files
    assert any(tmp_path.iterdir())

    before, own = listing_of(files), packs._own
    for pattern, path, pack in (
        ("*.css", "tavla/new.css", "table"),
        ("*.py", "tavla/device/study/new.py", "study"),
    ):
        added = {pattern: {path: b"a = {}"}}
        monkeypatch.setattr(packs, "_own", lambda one, added=added: own(one) | added.get(one, {}))
        after = listing_of(builder.site())
        assert after["version"] != before["version"]
        old = {piece for pieces in before["packs"].values() for piece in pieces}
        new = [name for name, pieces in after["packs"].items() for one in pieces if one not in old]
        assert new == [pack]


def test_a_folder_with_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    command = [sys.executable, "-m", "tools.site", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "holds other files" in done.stderr) == (1, True)
    assert read_folder(tmp_path) == {"thesis.txt": b"mine"}


def test_every_shipped_module_can_be_imported(imports):
    assert imports["study"]["failures"] == {}
    for pack in ("table", "engine"):  # only ours may wait for a later pack
        assert [name for name in imports[pack]["failures"] if not name.startswith("tavla.")] == []


def test_a_match_does_not_wait_for_the_studys_modules(site):  # noqa: ARG001 - it fills the cache
    found = chosen(packs.all_modules())
    later = "tavla.study.store", "tavla.study.search", "tavla.analysis.exporting", "genanki"
    assert set(later) < found["study"]
    assert [name for name in found["table"] if is_within(name, later)] == []


def test_the_device_has_what_our_modules_import_in_their_functions(imports):
    modules, present = packs.all_modules(), set(imports["study"]["imported"])
    ours = [name for pack in chosen(modules).values() for name in pack if name.startswith("tavla")]
    named = {one for name in ours for one in modules[name].imports}
    # `from a import b` is listed as `a.b`, whether b is a module or not.
    missing = {one for one in named if present.isdisjoint([one, one.rpartition(".")[0]])}
    never_reached = ["distributed", "platformdirs", "tavla.engine.compiler.native"]
    never_reached += ["tavla.installation", "tavla.rl"]
    assert [one for one in missing if not is_within(one, never_reached)] == []
    sources = b"".join((ROOT / "src" / modules[name].path[:-1]).read_bytes() for name in ours)
    assert re.findall(rb"\bnp\.(fft|linalg|poly|testing)", sources) == []
