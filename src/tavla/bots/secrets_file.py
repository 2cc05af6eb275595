"""The file in which a bot keeps its token and its dice key, one for each server and name."""

import hashlib
import json
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from tavla.api.credentials import TOKEN
from tavla.club.names import name_key
from tavla.rules.errors import FileError

FORMAT, VERSION = "tavla-bot", 1


@dataclass(frozen=True)
class Secrets:
    """The server knows the token, and so the chains come from a key that it is never sent."""

    token: str = field(repr=False)
    dice_key: bytes = field(default_factory=secrets.token_bytes, repr=False)


def path_for(url: str, name: str) -> Path:
    """Names that are one player to the server have one file."""
    digest = hashlib.sha256(f"{url} {name_key(name)}".encode()).hexdigest()[:16]
    return platformdirs.user_data_path("tavla", appauthor=False) / "bots" / f"{digest}.json"


def read_secrets(path: Path) -> Secrets | None:
    """What a file holds, or None if there is none."""
    try:
        stored = json.loads(path.read_bytes())
        is_newer = stored["format"] == FORMAT and stored["version"] > VERSION
        if not is_newer and stored["format"] == FORMAT and TOKEN.fullmatch(stored["token"]):
            return Secrets(stored["token"], bytes.fromhex(stored["dice_key"]))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError):
        is_newer = False
    fault = "is from a newer Tavla" if is_newer else "is damaged"
    raise FileError(f"{path}, which keeps the bot's token, {fault}")


def keep_secrets(path: Path, url: str, name: str, own: Secrets) -> None:
    """Write a new file, which only its user can read. One that is there is never replaced."""
    stored = {"format": FORMAT, "version": VERSION, "server": url, "name": name}
    stored |= {"token": own.token, "dice_key": own.dice_key.hex()}
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                print(json.dumps(stored, ensure_ascii=False, indent=2), file=file, flush=True)
                os.fsync(descriptor)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise FileError(f"cannot keep the bot's token in {path}: {error.strerror}") from error
