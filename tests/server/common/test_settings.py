import re
from pathlib import Path

import pytest

from tavla import TavlaError
from tavla.server.common.settings import Settings, load_settings

from support.command import start_tavla, tavla

DOCS = Path(__file__).parents[3] / "docs"


def test_a_flag_goes_before_a_variable_and_an_empty_variable_is_unset(monkeypatch):
    for name, value in {"PORT": "8001", "HOST": "0.0.0.0", "MAX_SOCKETS": ""}.items():
        monkeypatch.setenv(f"TAVLA_{name}", value)
    settings = load_settings(port=0, host=None, public_url="https://tavla.example.org/")
    assert (settings.port, settings.host, settings.max_sockets) == (0, "0.0.0.0", 10_000)
    assert settings.public_url == "https://tavla.example.org"


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("TAVLA_PORT", "http", "it should be a valid integer"),
        ("TAVLA_PORT", "70000", "it should be less than or equal to 65535"),
        ("TAVLA_MAX_SOCKETS", "0", "it should be greater than 0"),
        ("TAVLA_CLAIM_SECONDS", "nan", "it should be a finite number"),
        ("TAVLA_MAX_UPLOAD_MEGABYTES", "33", "it should be less than or equal to 32"),
        ("TAVLA_TRUSTED_PROXIES", "proxy.lan", "it should be IP addresses or networks"),
        ("TAVLA_PUBLIC_URL", "https://example.org/tavla", "the public URL must be like"),
    ],
)
def test_a_bad_value_is_refused_with_its_variable(monkeypatch, name, value, reason):
    monkeypatch.setenv(name, value)
    with pytest.raises(TavlaError, match=f"^{name} cannot be '{value}': {reason}"):
        load_settings()


def test_other_commands_use_the_database_of_the_variable(tmp_path):
    done = tavla("matches", TAVLA_DATABASE=str(tmp_path / "absent.db"))
    assert done.stderr == f"tavla: there is no database at {tmp_path / 'absent.db'}\n"


def test_tavla_without_a_command_stays_on_this_machine(tmp_path):
    variables = {"TAVLA_HOST": "127.0.0.2", "TAVLA_PORT": "0", "BROWSER": "true"}
    with start_tavla(TAVLA_DATABASE=str(tmp_path / "tavla.db"), **variables) as process:
        announcement = process.stdout.readline()
        process.kill()
    assert announcement.startswith("Tavla is at http://127.0.0.1:")
    assert (tmp_path / "tavla.db").exists()


def test_the_manual_has_every_setting_and_the_default_of_every_number():
    manual = "".join((DOCS / page).read_text("utf-8") for page in ("hosting.md", "studying.md"))
    rows = dict(re.findall(r"^\| `TAVLA_(\w+)`[^|]*\| (.*?) \|", manual, re.M))
    defaults = {name.upper(): value for name, value in Settings()}
    assert rows.keys() == defaults.keys()
    numbers = {name: value for name, value in defaults.items() if isinstance(value, int | float)}
    assert {name: float(rows[name]) for name in numbers} == numbers
