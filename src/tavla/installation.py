"""The commands that fit the way in which this Tavla was installed, for the hints that it prints."""

import importlib.util
import json
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path


def _typed(*words: str) -> str:
    if sys.platform == "win32":  # cmd.exe reads > as a redirection, unless it is in quotes
        return " ".join(f'"{w}"' if ">" in w else subprocess.list2cmdline([w]) for w in words)
    return shlex.join(words)


def tavla_command(*arguments: str) -> str:
    """How to run this Tavla. The `tavla` on the path may be missing, or be another."""
    script = shutil.which("tavla", path=sysconfig.get_path("scripts"))
    if not script:
        return _typed(sys.executable, "-m", "tavla", *arguments)
    on_path = shutil.which("tavla")
    is_same = on_path and Path(on_path).read_bytes() == Path(script).read_bytes()  # or a copy
    return _typed("tavla" if is_same else script, *arguments)


def install_command(extra: str, present: list[str]) -> str:
    """How to add an extra to this Tavla, and keep those that are `present`."""
    own = metadata.distribution("tavla")
    specified = (line.partition(";") for line in own.requires or [])
    packages = [package for package, _, marker in specified if f"'{extra}'" in marker]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return _typed("pipx", "inject", "tavla", *packages)
    if Path(sys.prefix, "uv-receipt.toml").exists():
        extras = ",".join([*present, extra])
        return _typed("uv", "tool", "install", f"tavla[{extras}] @ {_source(own)}")
    if importlib.util.find_spec("pip"):
        return _typed(sys.executable, "-m", "pip", "install", *packages)
    return _typed("uv", "pip", "install", "--python", sys.executable, *packages)


def _source(own: metadata.Distribution) -> str:
    """The folder, wheel or repository that was installed, as a URL."""
    origin = json.loads(own.read_text("direct_url.json") or "{}")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        return f"git+{origin['url']}@{commit}"
    return str(origin.get("url", "."))
